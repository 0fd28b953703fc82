import cv2
import numpy as np
import pytest
from drawn_clips import ball, bouncing, measured, room, samples

from pivot.estimator import Clip
from pivot.record import Record
from pivot_estimators.video import FastEstimator, footage
from pivot_estimators.video.edits import between_edits
from pivot_estimators.video.pace import find_speed_changes

PATH = bouncing()
TAKE = [ball(room(), centre) for centre in PATH]


def edits(record):
    table = record.table("edits")
    return list(zip(table.text("kind"), table["frame_start"], strict=True))


def test_the_way_back_of_a_boomerang_is_named_and_not_followed(tmp_path):
    record = measured(tmp_path, TAKE[:30] + TAKE[28::-1])
    assert edits(record) == [("boomerang", 30)]
    assert samples(record)["frame"].tolist() == list(range(30))
    assert [limit.kind for limit in record.limits] == ["edit"]
    assert "from 1.00 s it plays its own frames backward" in record.limits[0].message


@pytest.mark.parametrize("held", [600, 60])
def test_a_slow_replay_is_passed_over_and_the_rest_is_a_new_shot(tmp_path, monkeypatch, held):
    monkeypatch.setattr(footage, "HELD_FRAMES", held)
    record = measured(tmp_path, TAKE[:28] + [image for image in TAKE[4:28] for _ in "ab"] + TAKE[28:])
    assert edits(record) == [("replay", 28)]
    assert record.table("shots")["frame_start"].tolist() == [0, 28, 76]
    assert record.table("frames")["frame"].tolist() == list(range(96))
    assert sorted(record.table("objects")["shot"]) == [0, 2]


def test_slow_motion_starts_and_ends_a_shot(tmp_path):
    record = measured(tmp_path, TAKE[:16] + [image for image in TAKE[16:32] for _ in "ab"] + TAKE[32:])
    assert [kind for kind, _ in edits(record)] == ["speed change"] * 2
    assert record.table("edits")["frame_start"] == pytest.approx([17, 48], abs=1)
    assert sorted(record.table("objects")["shot"]) == [0, 1, 2]


def blended(first, second, share=0.5):
    return cv2.addWeighted(first, 1 - share, second, share, 0)


def test_the_blended_frames_of_slow_motion_are_no_samples(tmp_path):
    slow = [blended(TAKE[n], TAKE[n + 1], step / 4) for n in range(16, 28) for step in range(4)]
    record = measured(tmp_path, TAKE[:16] + slow + TAKE[28:])
    assert [kind for kind, _ in edits(record)] == ["speed change"] * 2
    assert record.table("edits")["frame_start"] == pytest.approx([18, 64], abs=2)
    assert np.flatnonzero(record.table("frames")["repeated"][:66] == 0)[16:-1].tolist() == [*range(16, 65, 4)]


def test_a_clip_that_repeats_frames_throughout_changes_no_speed(tmp_path):
    record = measured(tmp_path, (image for image in TAKE[:32] for _ in "ab"))
    assert not edits(record)
    assert record.table("frames")["repeated"][2:-2].tolist() == [0, 1] * 30


def with_person(image, left):
    return cv2.rectangle(image.copy(), (left, 90), (left + 35, 230), (90, 50, 40), -1)


def test_a_jump_cut_is_found_where_all_that_moves_skips_ahead(tmp_path):
    take = [with_person(image, 10 + n // 2) for n, image in enumerate(TAKE)]
    assert edits(measured(tmp_path, take[:20] + take[32:])) == [("cut", 20)]


def test_a_jump_cut_is_found_by_the_cameras_drift(tmp_path):
    take = [
        cv2.warpAffine(image, np.array([[1, 0, -n / 6], [0, 1, 0]]), (300, 240))
        for n, image in enumerate(TAKE)
    ]
    assert edits(measured(tmp_path, take[:20] + take[32:])) == [("cut", 20)]


@pytest.mark.parametrize(
    "places", [(20, 220), (20, -99), (-99, 20)], ids=["teleports", "vanishes", "appears"]
)
def test_one_thing_that_jumps_while_the_rest_goes_on_is_no_cut(tmp_path, places):
    take = (with_person(image, places[n >= 24] + n // 4) for n, image in enumerate(TAKE))
    assert not edits(measured(tmp_path, take))


def test_a_lone_ball_that_skips_ahead_is_no_cut(tmp_path):
    assert not edits(measured(tmp_path, TAKE[:20] + TAKE[32:]))


def test_a_flicker_is_no_cut(tmp_path):
    assert not edits(
        measured(tmp_path, (cv2.add(image, (12 * (n >= 24),) * 3) for n, image in enumerate(TAKE)))
    )


@pytest.mark.parametrize(
    ("left", "kinds"), [(220, ["cross-fade"]), (-99, [])], ids=["takes", "one dissolves"]
)
def test_a_fade_on_one_background_changes_more_places_than_one(tmp_path, left, kinds):
    shares = np.clip((np.arange(len(PATH)) - 18) / 12, 0, 1)
    take = (blended(with_person(a, 20), with_person(a, left), s) for a, s in zip(TAKE, shares, strict=True))
    assert [kind for kind, _ in edits(measured(tmp_path, take))] == kinds


def test_a_dribble_that_settles_into_its_rhythm_is_no_replay(tmp_path):
    frames = np.arange(90)
    phase = (frames / 18.07 + 0.3 * np.exp(-frames / 9)) % 1
    assert not edits(measured(tmp_path, (ball(room(), (160, 205 - 500 * p * (1 - p)), 14) for p in phase)))


def test_the_frames_of_a_cross_fade_are_not_followed(tmp_path):
    shares = np.clip((np.arange(len(PATH)) - 18) / 12, 0, 1)
    other = [ball(room(seed=1), centre) for centre in PATH[::-1]]
    record = measured(tmp_path, map(blended, TAKE, other, shares))
    assert [kind for kind, _ in edits(record)] == ["cross-fade"]
    assert not {*record.table("tracks")["frame"]} & {*range(20, 29)}


def test_motion_that_repeats_exactly_and_without_a_jump_is_no_edit(tmp_path):
    heights = 120 + 30 * np.sin(np.arange(80) * np.pi / 10)
    assert not edits(measured(tmp_path, (ball(room(), (160 + (y - 120) ** 2 / 30, y)) for y in heights)))


def test_a_real_pendulum_whose_first_swings_mirror_each_other_is_no_boomerang(clips):
    clip = Clip(clips / "real/pendulum/habib256-pendulesimpleamorti-38cm1.mp4")
    assert not edits(FastEstimator().measure(clip, Record()))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("ball_bounce/fernandovilla11-pv-2.mp4", id="a codec's pulse and key frame"),
        pytest.param("slope/19c5a3703bb0.mp4", id="slow rolling between B-frames"),
        pytest.param("drop/97de9e21d06a.mp4", id="a brief rhythm"),
        pytest.param("projectile/a5f8f3e6a6b7.mp4", id="a jolt"),
        pytest.param("ball_bounce/andwel11-ping-pong-ball-at-height-3-1.mp4", id="a drifting camera"),
        pytest.param("strike/a5f8efdfa3bc.mp4", id="a change of focus"),
    ],
)
def test_no_edit_is_named_in_one_real_take(clips, name):
    parts = between_edits(footage.stretches(Clip(clips / "real" / name)))
    assert {part.edit for part in parts} == {None}


@pytest.mark.parametrize(
    ("slowed", "full_step", "changes"),
    [(12, 300, [11]), (12, 120, []), (6, 300, [])],
    ids=["slow motion", "a rhythm that fades from sight", "too brief"],
)
def test_slow_motion_lasts_and_keeps_the_steps_of_full_speed(slowed, full_step, changes):
    times = np.r_[0, np.repeat([1, 2], [10, slowed]).cumsum()] / 30
    steps = np.repeat([0, full_step, 300], [1, 10, slowed])
    assert list(find_speed_changes(times, steps)) == changes


def test_a_jolt_of_the_camera_is_no_cut(tmp_path):
    assert not edits(measured(tmp_path, [room()[:, 2:302]] * 24 + [room()[:, :300]] * 24))


def test_a_swing_that_retraces_its_path_is_no_edit(tmp_path):
    frames = np.arange(120)
    across = 160 + 100 * np.exp(-frames / 900) * np.cos(frames / 5.9)
    assert not edits(measured(tmp_path, (ball(room(), (x, 150)) for x in across)))
