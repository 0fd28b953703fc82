"""Trains of impacts that sound alike. Their rhythm plays no part in that, so a law can test it."""

from itertools import count

import numpy as np

from pivot.record import Floats
from pivot_estimators.sound.analysis import ramp

MIN_IMPACT = 0.5  # Of `impact`: the middle of its range, as the laws read it.
MAX_PAUSE = 3.0  # s. A ball in the air for longer would have risen 11 m.
MAX_DIFFERENCE = 5.5  # dB between spectra. One ball's bounces differ by 1 to 4.
MAX_FADE = 13.0  # dB from one impact to the next; the echo of an impact, or a creak, is fainter still.
MEMORY = 3  # A sound is compared with this many of a run's latest.

CLEAR = 6.0  # dB above its background at which a band shows the event itself.
DEPTH = 35.0  # dB under an event's strongest band, below which codecs keep little.


# Each pair is the value that counts for nothing, and the one that counts in full.
APART = (0.5, 0.9)  # A train's mean apartness from speech and music.
# Bounces under a radio or a voice stand less apart, but are most of the onsets around them, which the
# drums of a band or the consonants of a speaker are not. Their share of those onsets is added.
APART_PLUS_SHARE = (0.9, 1.2)
MIN_TRAIN, LEAST_APART = 3, 0.2  # Sounds, and mean apartness, from which that share counts.
BEAT_ONSETS = 24  # Onsets that are tested for a beat together: a bar or two.
BEAT_RATES = np.arange(4.0, 12.0, 0.025)  # Hz. Any tempo has a subdivision in this range.
BEAT_LOCKING = (6.5, 9.5)  # Rayleigh's statistic. Onsets at random pass 8 at some rate once in fifty tries.
ON_BEAT = (0.3, 0.8)  # Cosine of an onset's phase in the beat.
ON_BEAT_SHARE = 0.6  # Mean `beat` of a train that follows it. By chance it is 0.3.
BAND_RATE = 2.5  # Other onsets a second. A train among so many, and on their beat, is a drum in a band.

SURROUNDINGS = 0.5  # s before and after a train.


def _difference(levels: Floats, clear: Floats, one: int, others: list[int]) -> Floats:
    """How far these events' spectra differ in shape from one's, in dB; infinite past MAX_FADE.

    A band hidden by the background is an upper bound: it counts only where it is too low.
    """
    gap = levels[one] - levels[others]
    both = clear[one] * clear[others]
    gain = (gap * both).sum(axis=1) / np.maximum(both.sum(axis=1), 1)
    gap = gap - gain[:, None]
    counted = np.where(gap > 0, clear[one], clear[others])
    shown = np.maximum(np.maximum(clear[one], clear[others]).sum(axis=1), 1)
    shape = np.sqrt((gap**2 * counted).sum(axis=1) / shown)
    return np.where(both.any(axis=1) & (np.abs(gain) <= MAX_FADE), shape, np.inf)


def _trains(
    times: Floats, events: list[int], levels: Floats, background: Floats
) -> tuple[list[list[int]], Floats]:
    """These events in groups that sound alike, and how much each differs from the latest of its group."""
    levels = np.maximum(levels, levels.max(axis=1, keepdims=True) - DEPTH)
    clear = (levels > background + CLEAR).astype(np.float64)
    change = np.full(len(times), np.nan)
    trains: list[list[int]] = []
    live: list[list[int]] = []
    for event in events:
        live = [train for train in live if times[event] - times[train[-1]] <= MAX_PAUSE]
        # The longest train has the first claim, so that one odd bounce does not split it in two.
        for train in sorted(live, key=len, reverse=True):
            least = _difference(levels, clear, event, train[-MEMORY:]).min()
            if least <= MAX_DIFFERENCE:
                train.append(event)
                change[event] = least
                break
        else:
            trains.append([event])
            live.append(trains[-1])
    return trains, change


def _beat(times: Floats) -> Floats:
    """0 to 1: how surely each onset falls on an even grid with those around it (Rayleigh's test)."""
    beat = np.empty(len(times))
    for first in range(0, len(times), BEAT_ONSETS // 2):
        start = max(0, min(first - BEAT_ONSETS // 4, len(times) - BEAT_ONSETS))
        around, own = times[start : start + BEAT_ONSETS], slice(first, first + BEAT_ONSETS // 2)
        resultants = np.exp(2j * np.pi * np.outer(BEAT_RATES, around)).sum(axis=1)
        best = np.abs(resultants).argmax()
        in_phase = np.cos(2 * np.pi * BEAT_RATES[best] * times[own] - np.angle(resultants[best]))
        locking = np.abs(resultants[best]) ** 2 / len(around)
        beat[own] = ramp(locking, *BEAT_LOCKING) * ramp(in_phase, *ON_BEAT)
    return beat


def _own_source(times: Floats, train: list[int], apart: Floats, beat: Floats) -> float:
    """0 to 1: how sure it is that a train is no part of speech or music."""
    start, end = times[train[0]] - SURROUNDINGS, times[train[-1]] + SURROUNDINGS
    around = int(np.diff(np.searchsorted(times, [start, end]))[0])
    mean = apart[train].mean()
    accompanied = mean < APART[0] or (around - len(train)) / (end - start) >= BAND_RATE
    if accompanied and beat[train].mean() >= ON_BEAT_SHARE:
        return 0.0
    share = len(train) / around if len(train) >= MIN_TRAIN and mean >= LEAST_APART else 0.0
    return float(max(ramp(mean, *APART), ramp(mean + share, *APART_PLUS_SHARE)))


def run_columns(
    times: Floats, abrupt: Floats, apart: Floats, levels: Floats, background: Floats
) -> dict[str, Floats]:
    """The columns `impact`, `beat`, `run` and `timbre_change`.

    An impact is `abrupt`, and its train stands `apart` from speech and music. `levels` and `background`
    are by event and band.
    """
    trains, change = _trains(times, np.flatnonzero(abrupt >= MIN_IMPACT).tolist(), levels, background)
    impact, run = np.minimum(abrupt, apart), np.full(len(times), np.nan)
    beat, names = _beat(times), count()
    for train in trains:
        impact[train] = np.minimum(abrupt[train], _own_source(times, train, apart, beat))
        if impact[train[0]] >= MIN_IMPACT:
            run[train] = next(names)
    return {
        "impact": impact,
        "beat": beat,
        "run": run,
        "timbre_change": np.where(np.isnan(run), np.nan, change),
    }
