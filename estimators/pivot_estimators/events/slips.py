"""Lone steps that are out of line with the motion round them. Nothing is compared across one."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.events.segments import stretches
from pivot_estimators.events.trace import Trace

# A step has slipped if it departs from both its neighbours, the same way, by this many sizes and by this
# many times what the steps around it do. `AROUND` steps on each side are asked, less the `OUTLIERS`
# that depart most, of which it is one.
LEAST_SLIP = 0.04
SLIP_RATIO = 4.0
AROUND = 6
OUTLIERS = 2


def slips(t: Floats, xy: Floats, least: float = LEAST_SLIP) -> NDArray[np.bool_]:
    """By step, whether it alone is out of line, as after a lost frame, a cut or a slip of the tracker."""
    velocity = np.pad(np.diff(xy, axis=0) / np.diff(t)[:, None], ((1, 1), (0, 0)), mode="edge")
    usual = np.median(sliding_window_view(velocity, 3, axis=0), axis=-1)
    departure = np.hypot(*(velocity[1:-1] - usual).T) * np.diff(t)
    around = np.sort(sliding_window_view(np.pad(departure, AROUND), 2 * AROUND + 1), axis=1)[:, -OUTLIERS - 1]
    slipped: NDArray[np.bool_] = departure > np.maximum(least, SLIP_RATIO * around)
    return slipped


def unbroken(path: Trace, least: float = LEAST_SLIP) -> Iterator[Trace]:
    """The parts of a path with no gap, and no slip of `least` sizes or more."""
    for stretch in stretches(path):
        if len(stretch) > 1:
            cuts = np.flatnonzero(slips(stretch.t, stretch.xy / path.diameter, least)) + 1
            yield from (stretch[start:stop] for start, stop in pairwise([0, *cuts, len(stretch)]))
