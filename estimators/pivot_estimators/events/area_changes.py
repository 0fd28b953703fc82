"""Stretches in which an object grows or shrinks in the picture, whatever the cause."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pivot_estimators.events.mover import Mover, Row
from pivot_estimators.events.segments import stretches
from pivot_estimators.events.turns import turning_points

# Samples in the running median that takes out a blurred or squeezed frame.
STEADYING = 7
# The logarithm of a change of area. Outlines wander by less.
LEAST_CHANGE = 0.35
# An event covers the time in which all but this share of its change happens, at either end.
END_SHARE = 0.05


def area_change_rows(mover: Mover) -> Iterator[Row]:
    """Each sustained growth or shrinking of the object's apparent area."""
    for stretch in stretches(mover.path):
        if len(stretch) < 2 * STEADYING:
            continue
        sizes = sliding_window_view(np.pad(stretch.size, STEADYING // 2, mode="reflect"), STEADYING)
        area = 2 * np.log(np.median(sizes, axis=1))
        for first, last in pairwise([0, *turning_points(area, LEAST_CHANGE), len(area) - 1]):
            change = area[last] - area[first]
            if abs(change) < LEAST_CHANGE:
                continue
            done = (area[first : last + 1] - area[first]) / change
            end = int(np.argmax(done >= 1 - END_SHARE))
            start = int(np.flatnonzero(done[:end] <= END_SHARE)[-1])
            event = stretch[first + start : first + end + 1]
            yield {
                "shot": mover.shot,
                "object": mover.object,
                "t_start": event.t[0],
                "t_end": event.t[-1],
                "frame_start": event.frame[0],
                "frame_end": event.frame[-1],
                "ratio": np.exp(change),
            }
