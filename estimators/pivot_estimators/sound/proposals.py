"""The native-rate spectral path of the PIVOT paper (appendix F): regions that may hold a transient."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pivot.record import Floats
from pivot_estimators.sound.spectrum import Bands, decibels

# The paper's parameters.
WINDOW = 0.025  # s
HOP = 0.010  # s
BASELINE = 0.120  # s of the past whose median each band is compared with.
NOVELTY_MADS = 6.0
MIN_RISE = 6.0  # dB
PEAK_FLOOR = -75.0  # dB of full scale
PADDING = 0.020  # s
MIN_DURATION = 0.030  # s
MERGE_GAP = 0.080  # s

# dB. In a clip that is all events, the median and MAD describe the events and would hide them.
MAX_THRESHOLD = 12.0
# s. A rattle lifts the baseline that it is compared with, so a region lasts while the sound stays up.
MAX_HOLD = 2.0


@dataclass(frozen=True)
class Region:
    """A stretch of the clip's clock that a detector, named by `source`, found worth a closer look."""

    start: float
    end: float
    source: str
    label: str | None = None


def baseline(levels: Floats, hop: float) -> Floats:
    """Each band's median level over the frames just before."""
    count = round(BASELINE / hop)
    past = np.pad(levels, ((count, 0), (0, 0)), mode="symmetric")[:-1]
    return np.sort(sliding_window_view(past, count, axis=0), axis=-1)[..., count // 2]


def spectral_regions(bands: Bands) -> list[Region]:
    """Where some band jumps above its recent level, in order of time."""
    levels = decibels(bands.power)
    before = baseline(levels, bands.hop)
    novelty = levels - before
    centre = np.median(novelty, axis=0)
    threshold = centre + NOVELTY_MADS * np.median(np.abs(novelty - centre), axis=0)
    risen = (novelty >= np.clip(threshold, MIN_RISE, MAX_THRESHOLD)) & (levels > PEAK_FLOOR)
    edges = np.flatnonzero(np.diff(risen.any(axis=1), prepend=False, append=False))
    spans: list[list[float]] = []
    for first, stop in edges.reshape(-1, 2):
        band = novelty[first].argmax()
        held = levels[stop : stop + round(MAX_HOLD / bands.hop), band] > before[first, band] + MIN_RISE
        last = stop - 1 + np.append(held, False).argmin()
        start, end = bands.times[first] - PADDING, bands.times[last] + PADDING
        if spans and start - spans[-1][1] <= MERGE_GAP:
            spans[-1][1] = max(spans[-1][1], end)
        elif end - start >= MIN_DURATION:
            spans.append([start, end])
    return [Region(start, end, "spectral") for start, end in spans]
