import cv2
import numpy as np
import pytest
from drawn_clips import HEIGHT, WIDTH, ball, bouncing, measured, misses, room, samples

from pivot_estimators.video import footage

PATH = bouncing()


def test_a_shaking_zooming_camera_is_taken_out(tmp_path):
    def picture(n):
        view = cv2.getRotationMatrix2D((160, 120), 1.5 * np.sin(n / 5), 1 + 0.002 * n)
        view[:, 2] += 6 * np.sin(n / 4), 4 * np.sin(n / 3)
        return cv2.warpAffine(ball(room(), PATH[n]), view, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)

    record = measured(tmp_path, map(picture, range(len(PATH))))
    rows = samples(record)
    assert len(rows) >= len(PATH) - 2
    assert misses(rows, PATH).mean() < 0.6
    assert misses(rows, PATH, ("image_x", "image_y")).mean() > 4
    assert np.median(rows["size"][-10:]) == pytest.approx(20, rel=0.04)
    assert record.table("frames")["camera_scale"][-1] == pytest.approx(1 / (1 + 0.002 * 47), rel=0.005)
    assert len(record.table("shots")) == 1


def test_a_pan_further_than_the_picture_is_wide_keeps_one_frame_of_reference(tmp_path):
    scene = np.hstack([room(seed) for seed in range(3)])
    shifts = np.stack([8 * np.arange(len(PATH)), np.zeros(len(PATH), int)], axis=1)
    record = measured(
        tmp_path, (ball(scene[:, x : x + WIDTH], c) for c, (x, _) in zip(PATH, shifts, strict=True))
    )
    assert len(samples(record)) >= len(PATH) - 4
    assert misses(samples(record), PATH + shifts).mean() < 2


def test_a_cut_starts_a_new_shot_with_new_objects(tmp_path):
    record = measured(tmp_path, (ball(room(seed=n // 24), centre) for n, centre in enumerate(PATH)))
    assert record.table("shots")["frame_start"].tolist() == [0, 24]
    assert sorted(record.table("objects")["shot"]) == [0, 1]
    assert [limit.kind for limit in record.limits] == ["cut"]


def test_a_title_frame_is_a_shot_of_its_own(tmp_path):
    images = [np.zeros((HEIGHT, WIDTH, 3), np.uint8), *(ball(room(), centre) for centre in PATH[:24])]
    assert measured(tmp_path, images).table("shots")["frame_start"].tolist() == [0, 1]


def test_repeated_frames_are_flagged_and_a_rest_is_not(tmp_path):
    shown = [n * 4 // 5 for n in range(35)] + [28] * 15
    record = measured(tmp_path, (ball(room(), PATH[n]) for n in shown))
    assert np.flatnonzero(record.table("frames")["repeated"]).tolist() in (
        [1, 6, 11, 16, 21, 26, 31],
        [6, 11, 16, 21, 26, 31],
    )
    assert misses(samples(record), PATH[shown]).max() < 1


def test_an_object_keeps_its_identity_through_a_clip_too_long_to_hold(tmp_path, monkeypatch):
    monkeypatch.setattr(footage, "HELD_FRAMES", 30)
    path = np.vstack([PATH, [PATH[-1]] * 50])
    record = measured(tmp_path, (ball(room(), centre) for centre in path))
    assert record.table("frames")["frame"].tolist() == list(range(len(path)))
    assert record.table("tracks")["frame"].tolist() == list(range(len(path)))
    assert record.table("objects").text("ends") == ["shot"]
    assert misses(samples(record), path).max() < 1
