import os
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

from pivot.estimator import Clip
from pivot_estimators.media import frames, read_sound
from pivot_estimators.simulation import CAMERAS, simulate

BARE = {"shadows": False, "noise": 0, "clutter": 0}


def centroid(weights):
    y, x = np.indices(weights.shape) + 0.5
    return np.array([(x * weights).sum(), (y * weights).sum()]) / weights.sum()


def frame_of(episode, number):
    return next(islice(episode.film.frames(), number, None)).astype(float)


@pytest.mark.parametrize("camera", CAMERAS)
def test_masks_and_depth_maps_agree_with_the_true_centres_under_shake_and_rolling_shutter(camera):
    episode = simulate("drop", camera=camera, shake=0.01, readout=0.8)
    truth = episode.truth
    labels, depth = episode.film.layers(12)
    for body in (0, 1):
        mask = labels == body
        assert centroid(mask) == pytest.approx(truth.centre[12, body], abs=0.35)
        assert 2 * np.sqrt(mask.sum() / np.pi) == pytest.approx(truth.size[12, body], rel=0.05)
        assert depth[mask].min() == pytest.approx(truth.depth[12, body] - 0.06, abs=0.005)
    assert np.abs(truth.centre - truth.steady_centre).max() > 2


@pytest.mark.parametrize("scene", ["coin_drop", "cart_ramp"])
def test_cylinders_and_boxes_are_drawn_where_they_are(scene):
    episode = simulate(scene)
    mask = episode.film.layers(3)[0] == 0
    assert centroid(mask) == pytest.approx(episode.truth.centre[3, 0], abs=0.15 * episode.truth.size[3, 0])


def test_blur_lengthens_a_ball_by_its_travel_during_the_exposure():
    def extent(exposure):
        episode = simulate("ball_bounce", seed=6, exposure=exposure, **BARE)
        changed = np.abs(frame_of(episode, 10) - frame_of(episode, 0)).max(axis=2) > 2
        return changed[int(episode.truth.centre[6, 0, 1]) :].any(axis=1).sum()

    travel = np.diff(simulate("ball_bounce", seed=6).truth.centre[[9, 11], 0, 1])[0] / 2
    assert extent(0.8) - extent(0) == pytest.approx(0.8 * travel, abs=4)


def test_a_rolling_shutter_sees_the_lower_rows_later():
    whole, rolling = (simulate("ball_bounce", seed=6, readout=readout).truth for readout in (0, 1))
    lead = rolling.centre[:12, 0, 1] - whole.centre[:12, 0, 1]
    assert lead[4] < -0.5
    assert lead[11] > 2


def test_a_shadow_lies_on_the_floor_under_the_ball():
    lit, shaded = (frame_of(simulate("roll", **BARE | {"shadows": on}), 0) for on in (False, True))
    truth = simulate("roll").truth
    assert centroid((lit - shaded).sum(axis=2))[1] > truth.centre[0, 0, 1] + truth.size[0, 0] / 4


def test_the_file_holds_each_knock_at_its_true_onset(tmp_path):
    episode = simulate("ball_bounce", sound_offset=0.05, width=160, height=120)
    path = episode.write(tmp_path / "bounce.mp4")
    truth, sound = episode.truth, read_sound(Clip(path))
    assert [frame.time for frame in frames(Clip(path))] == pytest.approx(truth.t, abs=1e-4)
    assert truth.onset_t[0] - truth.contact_t[0] == pytest.approx(0.05 + truth.depth[0, 0] / 343, abs=0.001)
    t, peaks = sound.start + np.arange(len(sound.samples)) / sound.rate, []
    for onset in truth.onset_t:
        level = np.abs(sound.samples) * (np.abs(t - onset) < 0.05)
        peaks.append(level.max())
        assert t[np.argmax(level > level.max() / 4)] == pytest.approx(onset, abs=0.0003)
    assert peaks[0] > 1.5 * peaks[-1]


def test_one_seed_gives_one_episode():
    first, other, again = (simulate("throw", seed=seed, shake=0.01) for seed in (1, 2, 1))
    assert np.array_equal(frame_of(first, 5), frame_of(again, 5))
    assert np.array_equal(first.sound().samples, again.sound().samples)
    assert not np.array_equal(frame_of(first, 5), frame_of(other, 5))


def test_a_seed_gives_the_same_file_whatever_the_heap_held(tmp_path):
    code = "import sys, pivot_estimators.simulation as s; s.simulate('ball_collision').write(sys.argv[1])"
    for junk in ("1", "170"):  # glibc fills the memory that it hands out from this byte.
        environment = os.environ | {"MALLOC_PERTURB_": junk}
        subprocess.run([sys.executable, "-c", code, tmp_path / f"{junk}.mp4"], env=environment, check=True)
    assert (tmp_path / "1.mp4").read_bytes() == (tmp_path / "170.mp4").read_bytes()
