"""Breaks at which a body is seen in one place, and one of its size in another a frame later."""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from pivot_estimators.events.curve import fit_curve
from pivot_estimators.events.mover import Mover, Row, measured
from pivot_estimators.events.segments import Segment
from pivot_estimators.events.trace import Trace

# Steps between the two samples, at most: one sample may be left out at a break.
NEXT_FRAMES = 2.5
# Sizes, beyond what so many steps cover.
LEAST_JUMP = 0.25
# On each side, the fewest and the most samples from which the motion is read.
FEWEST_SAMPLES, MOST_SAMPLES = 6, 15
# The logarithm of the ratio of the two sizes, at most.
ALIKE = 0.2


def _row(old: Mover, before: Segment, new: Mover, after: Segment) -> Row:
    leaving, arriving = before.path[-MOST_SAMPLES:], after.path[:MOST_SAMPLES]
    start, end, size = leaving.t[-1], arriving.t[0], leaving.diameter
    came, went = fit_curve(leaving), fit_curve(arriving)
    middle = (start + end) / 2
    leap = went.at(middle) - came.at(middle)
    distance = np.hypot(*leap)
    pull, pull_sd = came.along(leap / max(distance, 1e-9), start, 2)
    return {
        "shot": old.shot,
        "object": old.object,
        "other": new.object,
        "t": end,
        "frame": arriving.frame[0],
        "cut": old.shot != new.shot,
        "before": before.kind,
        "interval": end - start,
        "speed": np.hypot(*came.at(middle, 1)) / size,
        "pusher_gap": np.fmin(old.pusher_gap(start, start), new.pusher_gap(end, end)),
    } | measured(
        distance=(distance / size, np.hypot(*np.hypot(came.sd(middle), went.sd(middle))) / size),
        speed_change=(
            np.hypot(*(went.at(middle, 1) - came.at(middle, 1))) / size,
            np.hypot(*np.hypot(came.sd(middle, 1), went.sd(middle, 1))) / size,
        ),
        pull=(pull / size, pull_sd / size),
    )


def _is_jump(leaving: Trace, arriving: Trace) -> bool:
    """Whether a like body is seen a frame later, much further off than its steps on either side."""
    if not 0 < arriving.t[0] - leaving.t[-1] < NEXT_FRAMES * leaving.step:
        return False
    out, across, onward = np.hypot(*np.diff([*leaving.xy[-2:], *arriving.xy[:2]], axis=0).T)
    alike = abs(np.log(leaving.size[-1] / arriving.size[0])) < ALIKE
    return bool(alike and across > NEXT_FRAMES * max(out, onward) + LEAST_JUMP * leaving.diameter)


def jump_rows(earlier: list[Mover], bodies: list[Mover]) -> Iterator[Row]:
    """Each jump within a track, or from the end of one to the start of another.

    `earlier` are the bodies of the shot before, since a large body that jumps passes for a cut.
    """
    for old, new in product([*earlier, *bodies], bodies):
        pairs = pairwise(old.segments) if old is new else product(old.segments[-1:], new.segments[:1])
        for before, after in pairs if old.sized and new.sized else ():
            if min(len(before.path), len(after.path)) >= FEWEST_SAMPLES and _is_jump(before.path, after.path):
                yield _row(old, before, new, after)
