"""From a clip's sound to the `sounds` and `envelope` tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pivot.estimator import Clip
from pivot.record import Limit, Record, Table, table_of
from pivot_estimators.media import Sound, read_sound
from pivot_estimators.sound.analysis import Analysis
from pivot_estimators.sound.onsets import find_onsets
from pivot_estimators.sound.proposals import PEAK_FLOOR, Region, baseline, spectral_regions
from pivot_estimators.sound.runs import MIN_IMPACT, run_columns
from pivot_estimators.sound.shape import abruptness, apartness, shape_columns
from pivot_estimators.sound.spectrum import decibels
from pivot_estimators.sound.tails import repetition, reverberation
from pivot_estimators.sound.timbre import RINGING_COLUMNS, SPECTRAL_COLUMNS, Attacks, ringing_columns, treble

SHORTEST = 0.05  # s of sound in which an onset can be told from its background.
MIN_RATE = 4000  # Hz. Half a telephone's: below it no attack survives.
ENVELOPE_FRAMES = 2  # Frames of the coarse analysis to a row of `envelope`: 20 ms, finer than a video frame.
HISS = 2000.0  # Hz above which escaping air is heard, and little else that lasts.
RISE_FLOOR = PEAK_FLOOR - 15  # dB. A fainter band holds only dither, whose rises say nothing.


def sound_events(clip: Clip, analysis: Analysis, regions: Sequence[Region]) -> Table:
    """The `sounds` table: every onset in these regions, from whichever detectors, timed and described."""
    onsets = find_onsets(analysis.sound, analysis.fine, regions)
    times = onsets.times
    if not len(times):
        return table_of(
            "sounds", {name: [] for name in ("t", "run", "impact", "peak_level", "rms_level", "rise")}
        )
    attacks = Attacks(analysis.sound, times)
    shape = shape_columns(analysis, onsets)
    apart = apartness(analysis.tones, times, shape["rms_level"])
    columns: dict[str, Any] = (
        {"t": times, "t_sd": onsets.sd} | shape | {"treble": treble(analysis.sound, times)}
    )
    columns |= run_columns(times, abruptness(shape), apart, *attacks.levels())
    impacts = columns["impact"] >= MIN_IMPACT
    columns["repetition"] = np.full(len(times), np.nan)
    if impacts.any():
        columns["repetition"][impacts] = repetition(analysis.sound, times[impacts])
    if clip.wants("sounds.reverberation"):
        columns["reverberation"] = np.where(impacts, reverberation(analysis.coarse, times), np.nan)
    if clip.wants(*(f"sounds.{name}" for name in SPECTRAL_COLUMNS)):
        columns |= attacks.columns()
    if clip.wants(*(f"sounds.{name}" for name in RINGING_COLUMNS)):
        columns |= ringing_columns(analysis.sound, times)
    proposers = [[regions[index] for index in indices] for indices in onsets.regions]
    columns["sources"] = ["+".join(sorted({region.source for region in found})) for found in proposers]
    columns["label"] = [next((region.label for region in found if region.label), None) for found in proposers]
    return table_of("sounds", columns)


def envelope(analysis: Analysis) -> Table:
    """The `envelope` table: the sound's level through time, whether or not it holds events."""
    bands, tones = analysis.coarse, analysis.tones
    rows = np.arange(0, len(bands.times) - ENVELOPE_FRAMES + 1, ENVELOPE_FRAMES)
    pooled = rows[:, None] + np.arange(ENVELOPE_FRAMES)
    times, power = bands.times[pooled].mean(axis=1), bands.power[pooled].mean(axis=1)
    rise = np.where(analysis.levels > RISE_FLOOR, analysis.levels - baseline(analysis.levels, bands.hop), 0)
    return table_of(
        "envelope",
        {
            "t": times.round(3),
            "level": decibels(power.sum(axis=1)).round(1),
            "hiss_level": decibels(power[:, bands.edges[:-1] >= HISS].sum(axis=1)).round(1),
            "rise": rise[pooled].max(axis=(1, 2)).round(1),
            "tonality": np.interp(times, tones.times, tones.tonality).round(2),
        },
    )


def measure_sound(clip: Clip, sound: Sound | None, proposed: Sequence[Region] = ()) -> Record:
    """Both tables. Another detector adds its regions to the spectral ones through `proposed`."""
    if sound is None or sound.end - sound.start < SHORTEST or sound.rate < MIN_RATE:
        return Record()
    analysis = Analysis(sound)
    if analysis.levels.max() <= PEAK_FLOOR:
        return Record(limits=[Limit(kind="silent", message="The sound track is silent.")])
    spectral = [] if "spectral" in clip.settings.without else spectral_regions(analysis.coarse)
    events = sound_events(clip, analysis, [*spectral, *proposed])
    return Record(tables={"sounds": events, "envelope": envelope(analysis)})


class SoundEstimator:
    """Finds and describes sound events, with no model weights."""

    version = "1"

    def measure(self, clip: Clip, known: Record) -> Record:
        """The `sounds` and `envelope` tables; neither if the clip has no sound or a silent track."""
        return measure_sound(clip, None if "sound" in clip.settings.without else read_sound(clip))
