"""Frames that only repeat or blend their neighbours, and the changes of speed that they betray.

Slow motion made from ordinary footage has a rhythm: every few frames comes a new picture. A codec's refresh
can hide one repeat, but not that rhythm.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.video.footage import CHANGED_LEVEL
from pivot_estimators.video.series import neighbours

Flags = NDArray[np.bool_]

REPEAT_RATIO = 0.25  # A repeat's largest change, against that of the frames round it.
REPEAT_SPAN = 0.15  # s: a picture that stands for longer is at rest, not repeated.
LEAST_PEAK = 2  # Levels that such a change counts for, so that noise round a still frame is no motion.
NOISE = 3  # Levels by which the codec changes a pixel at rest.
MOVING = 8.0  # Levels above that, summed in quadrature: a smaller step shows no motion.
CROSSED = 8  # Levels by which a pixel changes over two steps, if something crosses it.
BEAT = 2.5  # Times the lulls on both sides of it. Generators and B-frames pulse less.
LULL = 1.5  # Times a frame between two beats, which they are at least.
KINK = 0.55  # The usual bend at the frames that were blended. Between B-frames of slow things it is less.
BLENDED = 0.28  # The usual bend of a blend, at most. A ball between quick bounces has more.
MIN_BEATS = 5  # In one rhythm.
LONGEST_BEAT = 8  # Frames: an eighth of the speed.
PACE_STEPS = 5  # New pictures at a steady rate, on either side of a change of speed.
STEADY_PACE = 1.55  # Between the intervals on one side: two frames and three by turns are one rate.
PACE_RATIO = 1.7  # Between their intervals. Converting the frame rate gives less, and half speed gives 2.
SLOWED_STEPS = 7  # New pictures that slow motion lasts at least. A codec's pulse can keep time for fewer.
SAME_STEP = 0.5  # Of the steps in slow motion, which those at full speed exceed. Unseen blends leave less.
MIN_BEND_CHANGE = 4 * MOVING  # Levels over two steps, summed in quadrature. Less bends by noise alone.


def steps_of(thumbnails: list[MatLike]) -> Floats:
    """How much each picture differs from the one before it."""
    changes = (cv2.absdiff(*pair).reshape(1, -1) for pair in pairwise(thumbnails))
    return np.array([0, *(cv2.norm(cv2.subtract(change, np.full(1, NOISE, float))) for change in changes)])


def _bend(old: MatLike, middle: MatLike, new: MatLike) -> float:
    """0 if a picture is the mean of its neighbours, and 1 if it is no nearer to that than they are."""
    change = cv2.absdiff(old, new).reshape(1, -1)
    miss = cv2.absdiff(middle, cv2.addWeighted(old, 0.5, new, 0.5, 0)).reshape(1, -1)
    crossed = cv2.threshold(change, CROSSED, 1, cv2.THRESH_BINARY)[1]
    whole = cv2.norm(change, cv2.NORM_L2, crossed)
    return min(2 * cv2.norm(miss, cv2.NORM_L2, crossed) / whole, 1) if whole > MIN_BEND_CHANGE else 0


def _rhythms(signal: Floats, least: float, deepest: float) -> Iterator[list[int]]:
    """Runs of evenly spaced peaks, usually above `least`, between lulls that are usually below `deepest`."""
    near = neighbours(signal, 2)
    lulls = np.maximum(near[:, :2].min(axis=1), near[:, 3:].min(axis=1))
    beats = np.flatnonzero((signal >= near[:, 1:4].max(axis=1)) & (signal > BEAT * lulls))
    gaps = np.diff(beats)
    for start, stop in pairwise([0, *np.flatnonzero(np.abs(np.diff(gaps)) > 1) + 1, len(gaps)]):
        run = beats[start : stop + 1]
        if (
            len(run) >= MIN_BEATS
            and gaps[start] <= LONGEST_BEAT
            and np.median(signal[run]) > least
            and np.median(lulls[run]) < deepest
        ):
            yield run.tolist()


def _between_beats(signal: Floats, least: float, deepest: float = np.inf) -> Flags:
    """The lulls of each rhythm, which is followed both ways for as long as it can be made out."""
    between = np.zeros(len(signal), bool)

    def lulled(first: int, last: int) -> bool:
        inner, ends = signal[first + 1 : last], signal[first : last + 1 : last - first]
        if first < 0 or last >= len(signal) or not len(inner) or LULL * inner.min() >= ends.min():
            return False
        between[first + 1 : last] = LULL * inner < ends.max()
        return True

    for beats in _rhythms(signal, least, deepest):
        for pair in pairwise(beats):
            lulled(*pair)
        for beat, gap in ((beats[0], beats[0] - beats[1]), (beats[-1], beats[-1] - beats[-2])):
            while lulled(*sorted((beat, beat + gap))):
                beat += gap
    return between


def _stands(times: Floats, peaks: list[float]) -> Flags:
    """The frames whose largest change is far below that of frames shortly before and after."""
    firsts, lasts = (
        np.searchsorted(times, times - REPEAT_SPAN),
        np.searchsorted(times, times + REPEAT_SPAN, "right"),
    )
    around = [
        min(max(peaks[first:index], default=0), max(peaks[index + 1 : last], default=0))
        for index, (first, last) in enumerate(zip(firsts, lasts, strict=True))
    ]
    allowed = np.minimum(REPEAT_RATIO * np.array(around), CHANGED_LEVEL)
    return np.asarray(np.maximum(peaks, LEAST_PEAK) < allowed)


def find_repeats(times: Floats, thumbnails: list[MatLike], peaks: list[float]) -> Flags:
    """The frames that show no moment of their own, while things are in motion: repeats and blends.

    `peaks` are each frame's largest change from the one before.
    """
    repeats: Flags = _stands(times, peaks) | _between_beats(steps_of(thumbnails), 2 * MOVING)
    own = np.flatnonzero(~repeats)
    if len(own) > 2:
        pictures = [thumbnails[index] for index in own]
        bends = [_bend(*three) for three in zip(pictures, pictures[1:], pictures[2:], strict=False)]
        repeats[own[1:-1]] = _between_beats(np.array(bends), KINK, BLENDED)
    return repeats


@dataclass(frozen=True)
class _Run:
    """Steps `start` up to `stop`, of these `sizes`, at one `rate` (the logarithm of their interval)."""

    start: int
    stop: int
    rate: float
    sizes: Floats


def _runs(intervals: Floats, steps: Floats) -> Iterator[_Run]:
    windows = sliding_window_view(intervals, PACE_STEPS)
    rates, least = windows.mean(axis=1), sliding_window_view(steps, PACE_STEPS).min(axis=1)
    steady = np.flatnonzero((np.ptp(windows, axis=1) < np.log(STEADY_PACE)) & (least > MOVING))
    for group in np.split(steady, np.flatnonzero(np.abs(np.diff(rates[steady])) > np.log(PACE_RATIO)) + 1):
        if len(group):
            start, stop = group[0], group[-1] + PACE_STEPS
            yield _Run(start, stop, np.median(rates[group]), steps[start:stop])


def _is_retimed(old: _Run, new: _Run) -> bool:
    """Whether one run is the other's footage slowed: its pictures come more rarely, but differ as much.

    Where a rhythm is only the codec's, or grows too faint to make out, the quicker run's steps are smaller.
    """
    sides = [(old, np.median(old.sizes[-PACE_STEPS:])), (new, np.median(new.sizes[:PACE_STEPS]))]
    (quick, quick_step), (slow, slow_step) = sorted(sides, key=lambda side: side[0].rate)
    return bool(
        slow.rate - quick.rate > np.log(PACE_RATIO)
        and len(slow.sizes) >= SLOWED_STEPS
        and quick_step > SAME_STEP * slow_step
    )


def find_speed_changes(times: Floats, steps: Floats) -> Iterator[int]:
    """The pictures from which new ones come at another steady rate, while things move on both sides."""
    if len(times) <= 2 * PACE_STEPS:
        return
    intervals = np.log(np.diff(times))
    for old, new in pairwise(_runs(intervals, steps[1:])):
        if _is_retimed(old, new):
            between = intervals[old.stop : new.start]
            lead = np.sign(np.abs(between - new.rate) - np.abs(between - old.rate))
            yield old.stop + int(np.argmax(np.r_[0, lead.cumsum()])) + 1
