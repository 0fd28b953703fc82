"""Sound shows real time only if it is the contacts' own, and has not been slowed."""

from fractions import Fraction

import av
import numpy as np
import pytest

from pivot.record import table_of
from pivot_estimators.events.sync import sync_table

RATE = 48_000
BOUNCES = np.array([0.5, 1.4, 2.1, 2.65])


def live(sounds, contacts, seconds, **picture):
    table = sync_table(
        table_of(
            "contacts", {"shot": np.zeros(len(contacts)), "t": contacts, "kind": ["bounce"] * len(contacts)}
        ),
        sounds,
        table_of("scene", {"shot": [0], "t_start": [0], "t_end": [seconds]}),
        **picture,
    )
    return table["live"].max() if table else 0


def filtered(samples, *filters):
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono", time_base=Fraction(1, RATE))
    graph.link_nodes(source, *(graph.add(*one) for one in filters), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(np.float32(samples)[None], "flt", "mono")
    frame.rate, frame.pts = RATE, 0
    graph.push(frame)
    graph.push(None)
    pieces = []
    while True:
        try:
            pieces.append(graph.pull().to_ndarray()[0])
        except av.EOFError:
            return np.concatenate(pieces)


@pytest.mark.parametrize("offset", [-0.1, 0.01, 0.2])
def test_crisp_impacts_in_step_with_the_contacts_are_live(synth, offset):
    assert live(synth.events(synth.claps(BOUNCES + offset, 3.5)), BOUNCES, 3.5) == 1


def test_no_sound_is_live_if_the_picture_changes_speed(synth):
    assert live(synth.events(synth.claps(BOUNCES, 3.5)), BOUNCES, 3.5, retimed=True) == 0


@pytest.mark.parametrize(
    "filters",
    [[("aresample", "44100"), ("asetrate", "22050"), ("aresample", "48000:cutoff=0.9")], [("atempo", "0.5")]],
    ids=["pitch lowered", "pitch kept"],
)
def test_sound_slowed_with_the_picture_is_not_live(synth, filters):
    sounds = synth.events(filtered(synth.claps(BOUNCES, 3.5, reverberation=0.25), *filters))
    assert (sounds["impact"] >= 0.5).sum() >= len(BOUNCES)
    assert live(sounds, 2 * BOUNCES, 7) == 0


def test_sound_laid_over_slow_motion_is_not_live(synth):
    rng = np.random.default_rng(0)
    for overlay in (synth.notes(4), synth.syllables(4), synth.claps(np.sort(rng.uniform(0, 4, 12)), 4, 0.15)):
        sounds = synth.events(overlay)
        assert max(live(sounds, np.sort(rng.uniform(0.3, 3.7, 3)), 4) for _ in range(10)) < 0.5


def test_one_sound_on_one_contact_shows_nothing(synth):
    assert live(synth.events(synth.claps([1.0], 9)), np.array([1.0]), 9) == 0
