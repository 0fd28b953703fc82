"""One sound seen at three resolutions, each computed once and only if it is read."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pivot.record import Floats
from pivot_estimators.media import Sound
from pivot_estimators.sound import onsets, proposals
from pivot_estimators.sound.spectrum import (
    SILENCE,
    Bands,
    band_edges,
    band_power,
    bin_frequencies,
    decibels,
    even_length,
    power_spectra,
    windows,
)

TONE_WINDOW = 0.08  # s: long enough to part the harmonics of a voice or the notes of a chord.
TONE_HOP = 0.05  # s
TONE_RANGE = (100.0, 3500.0)  # Hz, where speech and music keep their harmonics.
TONE_NEIGHBOURHOOD = 300.0  # Hz over which a spectral line is compared with its surroundings.
# dB by which the logarithm of a spectrum averages below its local mean. Any noise gives 2.5, room
# reverberation included, and voices and instruments give 4 to 10.
NOISE_PEAKINESS, TONE_PEAKINESS = 3.4, 4.8
LOUDNESS_POWER = 0.3  # Loudness grows about as this power of intensity.
TONE_BATCH = 64  # Windows transformed at a time, so that they stay in the processor's cache.


def ramp(values: Floats, low: float, high: float) -> Floats:
    """0 up to `low`, 1 from `high`, and linear between."""
    return np.clip((values - low) / (high - low), 0, 1)


@dataclass(frozen=True)
class Tones:
    """At each time, how far the sound consists of held tones (0 to 1), and its power in their range."""

    times: Floats
    tonality: Floats
    power: Floats


@dataclass(frozen=True)
class Analysis:
    """The spectra that detectors and descriptors share."""

    sound: Sound

    @cached_property
    def coarse(self) -> Bands:
        """Band power for proposing regions, and for the envelope."""
        return band_power(self.sound, proposals.WINDOW, proposals.HOP, band_edges(self.sound.rate))

    @cached_property
    def fine(self) -> Bands:
        """Band power for finding onsets, and for following their decay."""
        edges = band_edges(self.sound.rate, onsets.BAND_EDGES)
        return band_power(self.sound, onsets.WINDOW, onsets.HOP, edges)

    @cached_property
    def tones(self) -> Tones:
        """Where voices, instruments and ringing are heard."""
        sound = self.sound
        length = even_length(TONE_WINDOW, sound.rate)
        centres = np.arange(0, len(sound.samples), round(TONE_HOP * sound.rate))
        frequencies = bin_frequencies(length, sound.rate)
        inside = (frequencies >= TONE_RANGE[0]) & (frequencies <= TONE_RANGE[1])
        parts = np.array_split(centres - length // 2, 1 + len(centres) // TONE_BATCH)
        power = np.concatenate(
            [power_spectra(windows(sound.samples, part, length))[:, inside] for part in parts]
        )
        power = power.astype(np.float64) + SILENCE / length
        width = 2 * round(TONE_NEIGHBOURHOOD / 2 / frequencies[0]) + 1
        local = np.asarray(cv2.sepFilter2D(power, -1, np.full(width, 1 / width), np.ones(1)))
        weight = local**LOUDNESS_POWER
        peakiness = (10 * np.log10(local / power) * weight).sum(axis=1) / weight.sum(axis=1)
        tonality = ramp(peakiness, NOISE_PEAKINESS, TONE_PEAKINESS)
        return Tones(sound.start + centres / sound.rate, tonality, power.sum(axis=1))

    @cached_property
    def levels(self) -> Floats:
        """`coarse` in decibels."""
        return decibels(self.coarse.power)
