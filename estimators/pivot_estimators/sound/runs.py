"""Trains of impacts that sound alike. Their rhythm plays no part, so that a law can test it."""

import numpy as np

from pivot.record import Floats

MIN_IMPACT = 0.5
MAX_PAUSE = 3.0  # s. A ball in the air for longer would have risen 11 m.
MAX_DIFFERENCE = 5.5  # dB between spectra. One ball's bounces differ by 1 to 4.
MAX_FADE = 15.0  # dB from one impact to the next; the echo of an impact, or a creak, is fainter still.
MEMORY = 3  # A sound is compared with this many of a run's latest.
CLEAR = 6.0  # dB above its background at which a band shows the event itself.
DEPTH = 35.0  # dB under an event's strongest band, below which codecs keep little.


def _difference(levels: Floats, clear: Floats, one: int, others: list[int]) -> tuple[Floats, Floats]:
    """How much these spectra differ from one event's in shape, and in level, in decibels.

    A band hidden by the background is an upper bound: it counts only where it is too low.
    """
    gap = levels[one] - levels[others]
    both = clear[one] * clear[others]
    gain = (gap * both).sum(axis=1) / np.maximum(both.sum(axis=1), 1)
    gap = gap - gain[:, None]
    counted = np.where(gap > 0, clear[one], clear[others])
    shape = np.sqrt(
        (gap**2 * counted).sum(axis=1) / np.maximum(np.maximum(clear[one], clear[others]).sum(axis=1), 1)
    )
    return np.where(both.any(axis=1), shape, np.inf), gain


def group_runs(times: Floats, impact: Floats, levels: Floats, background: Floats) -> tuple[Floats, Floats]:
    """Each impact's run, and how much it differs from the run's latest sounds. Other events get NaN."""
    levels = np.maximum(levels, levels.max(axis=1, keepdims=True) - DEPTH)
    clear = (levels > background + CLEAR).astype(np.float64)
    run, change = np.full(len(times), np.nan), np.full(len(times), np.nan)
    live: dict[int, list[int]] = {}
    begun = 0
    for event in np.flatnonzero(impact >= MIN_IMPACT).tolist():
        live = {
            name: latest for name, latest in live.items() if times[event] - times[latest[-1]] <= MAX_PAUSE
        }
        others = [member for latest in live.values() for member in latest]
        shape, gain = _difference(levels, clear, event, others)
        alike = (shape <= MAX_DIFFERENCE) & (np.abs(gain) <= MAX_FADE)
        if alike.any():
            # The longest-standing match wins, so that one odd bounce does not split a train in two.
            name = max(
                (int(run[member]) for member in np.compress(alike, others)),
                key=lambda name: (len(live[name]), live[name][-1]),
            )
            change[event] = shape[run[others] == name].min()
        else:
            name, begun = begun, begun + 1
        run[event] = name
        live[name] = [*live.get(name, []), event][-MEMORY:]
    return run, change
