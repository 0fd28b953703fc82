import numpy as np
from drawn_clips import RATE, WIDTH, ball, bouncing, measured, misses, room, samples

from pivot.estimator import Clip
from pivot.record import Record
from pivot_estimators.media import write_clip
from pivot_estimators.video import FastEstimator

PATH = bouncing()
DRIFT = np.stack([280 - 3 * np.arange(len(PATH)), np.full(len(PATH), 24)], axis=1)


def face(image, centre, turn=0.0):
    image = ball(image, centre, 18, (20, 210, 250))
    for x, y, radius in ((-6, -5, 3), (6, -5, 3), (0, 7, 5)):
        place = complex(x, y) * np.exp(1j * turn)
        image = ball(image, centre + np.array([place.real, place.imag]), radius, (20, 20, 20))
    return image


def test_a_sliding_emoji_is_neither_an_object_nor_a_pusher(tmp_path):
    record = measured(tmp_path, (face(ball(room(), c), at) for c, at in zip(PATH, DRIFT, strict=True)))
    assert record.table("objects").text("colour") == ["red"]
    assert misses(samples(record), PATH).max() < 1
    assert samples(record)["pusher_gap"].min() > 5
    assert [limit.kind for limit in record.limits] == ["overlay"]


def test_a_ball_with_a_face_that_turns_is_an_object(tmp_path):
    record = measured(tmp_path, (face(room(), at, -n / 6) for n, at in enumerate(DRIFT)))
    assert record.table("objects").text("kind") == ["body"]
    assert not record.limits


def test_a_small_hopping_emoji_is_found_through_a_repost_s_compression(tmp_path):
    hops = np.stack([40 + 5 * np.arange(48), 150 - 100 * np.abs(np.sin(np.arange(48) / 6))], axis=1).round()
    write_clip(tmp_path / "clip.mp4", ((n / RATE, face(room(), at)) for n, at in enumerate(hops)), crf=28)
    record = FastEstimator().measure(Clip(tmp_path / "clip.mp4"), Record())
    assert "overlay" in [limit.kind for limit in record.limits]
    assert not len(record.table("objects"))


def test_a_sliding_ball_with_a_face_is_an_object_if_the_light_on_it_changes(tmp_path):
    light = np.linspace(0.6, 1, WIDTH)[:, None]
    record = measured(tmp_path, ((face(room(), at) * light).astype(np.uint8) for at in DRIFT))
    assert record.table("objects").text("kind") == ["body"]
