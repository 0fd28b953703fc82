"""Breaks at which a body is seen in one place, and one of its size in another a frame later."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from pivot_estimators.events.curve import fit_curve
from pivot_estimators.events.mover import Mover, Row, measured
from pivot_estimators.events.segments import Segment

# Steps between the two samples, at most.
NEXT_FRAME = 1.5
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


def _loose_ends(mover: Mover) -> tuple[list[Segment], list[Segment]]:
    """The segments that nothing continues, and those that continue nothing."""
    continued = [segment.follows for segment in mover.segments[1:]] + [False]
    long = [
        (s, goes_on)
        for s, goes_on in zip(mover.segments, continued, strict=False)
        if len(s.path) >= FEWEST_SAMPLES
    ]
    return [s for s, goes_on in long if not goes_on], [s for s, _ in long if not s.follows]


def jump_rows(earlier: list[Mover], bodies: list[Mover]) -> Iterator[Row]:
    """Each break in a track, and each time that one track ends just as a like one begins.

    `earlier` are the bodies of the shot before, since a large body that jumps passes for a cut.
    """
    loose = {mover: _loose_ends(mover) for mover in [*earlier, *bodies] if mover.sized}
    for old, new in product(loose, (mover for mover in bodies if mover.sized)):
        for before, after in product(loose[old][0], loose[new][1]):
            if (
                0 < after.path.t[0] - before.path.t[-1] < NEXT_FRAME * old.path.step
                and abs(np.log(before.path.size[-1] / after.path.size[0])) < ALIKE
            ):
                yield _row(old, before, new, after)
