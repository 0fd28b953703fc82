import numpy as np
import pytest

from pivot.estimator import Clip
from pivot.record import Record
from pivot_estimators.media import Sound, write_clip
from pivot_estimators.sound import SoundEstimator

TIMES = np.array([0.3137, 0.8071, 1.2049, 1.5283])


@pytest.mark.parametrize("rate", [8000, 16000, 44100, 96000])
def test_onsets_are_found_within_a_millisecond_at_any_rate(synth, rate):
    sounds = synth.events(synth.knocks(TIMES, 2, rate=rate), rate, start=5.0)
    assert sounds["t"] == pytest.approx(5 + TIMES, abs=0.001)


def test_the_last_bounces_survive_though_they_share_one_region(synth):
    times = 0.2 + np.cumsum(0.2 * 0.88 ** np.arange(17))
    assert np.diff(times).min() < 0.03
    assert synth.events(synth.knocks(times, 2, decay=0.005))["t"] == pytest.approx(times, abs=0.001)


def test_compression_does_not_move_an_onset(synth, tmp_path):
    blank = [(time, np.zeros((16, 16, 3), np.uint8)) for time in (0, 1)]
    write_clip(tmp_path / "a.mp4", blank, Sound(synth.knocks(TIMES, 2), 48000))
    sounds = SoundEstimator().measure(Clip(tmp_path / "a.mp4"), Record()).table("sounds")
    assert sounds["t"] == pytest.approx(TIMES, abs=0.001)


def test_the_stated_uncertainty_covers_the_error(synth):
    rng, errors, sds = np.random.default_rng(0), [], []
    for seed in range(150):
        at = rng.uniform(0.2, 0.21)
        samples = synth.room(0.4, 10 ** rng.uniform(-3.5, -1.7), seed=seed)
        sounds = synth.events(synth.knock(samples, at, 0.3, rng.uniform(300, 4000), rng.uniform(0.004, 0.03)))
        nearest = np.abs(sounds["t"] - at).argmin()
        errors.append(sounds["t"][nearest] - at)
        sds.append(sounds.sd("t")[nearest])
    assert np.mean(np.abs(errors) <= 1.96 * np.array(sds)) >= 0.9
    assert np.median(sds) < 0.0006


def test_a_faint_click_is_found_over_loud_rumble(synth):
    rumble = np.convolve(synth.room(2, 0.01, seed=1), np.hanning(400), "same")
    sounds = synth.events(rumble + synth.knocks(TIMES, 2, level=0.03, pitch=3500))
    assert sounds["t"][sounds["rise"] > 15] == pytest.approx(TIMES, abs=0.001)


def test_steady_noise_holds_no_impact(synth):
    assert not (synth.events(synth.room(20, 0.05))["impact"] >= 0.5).any()
