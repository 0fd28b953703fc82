import numpy as np
import pytest


@pytest.mark.parametrize("intervals", [[0.5, 0.4, 0.3, 0.2], [0.2, 0.3, 0.4, 0.5], [0.5, 0.1, 0.6, 0.2]])
def test_like_sounds_make_one_run_whatever_their_rhythm(synth, intervals):
    sounds = synth.events(synth.knocks(np.cumsum([0.2, *intervals]), 2))
    assert sounds["run"].tolist() == [0] * 5
    assert (sounds["impact"] > 0.9).all()


def test_two_sources_make_two_runs(synth):
    samples = synth.knocks([0.2, 0.8, 1.4], 2, pitch=400) + synth.knocks([0.5, 1.1, 1.7], 2, pitch=3000)
    assert synth.events(samples)["run"].tolist() == [0, 1] * 3


def test_a_long_pause_ends_a_run(synth):
    assert synth.events(synth.knocks([0.2, 0.6, 4.0, 4.4], 5))["run"].tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("kind", ["notes", "syllables"])
def test_music_and_speech_have_onsets_but_no_impacts(synth, kind):
    sounds = synth.events(getattr(synth, kind)(3))
    assert len(sounds) >= 6
    assert (sounds["impact"] < 0.5).all()
    assert np.isnan(sounds["run"]).all()


def test_bounces_over_soft_music_are_still_impacts(synth):
    times = [0.22, 1.19, 1.81, 2.33, 2.66]
    sounds = synth.events(synth.knocks(times, 3, level=0.8) + 0.05 * synth.notes(3))
    assert sounds["t"][sounds["impact"] >= 0.5] == pytest.approx(times, abs=0.001)


def test_impacts_played_backwards_are_no_impacts(synth):
    assert not (synth.events(synth.knocks([0.3, 0.9, 1.4], 2, decay=0.04)[::-1])["impact"] >= 0.5).any()
