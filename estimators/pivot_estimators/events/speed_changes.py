"""Finding where an object that kept one speed for a while takes up a very different one."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from pivot.record import Floats
from pivot_estimators.events.curve import Measured
from pivot_estimators.events.mover import Mover, Row, measured
from pivot_estimators.events.slips import unbroken
from pivot_estimators.events.trace import Trace
from pivot_estimators.events.turns import turning_points

# Seconds on each side of a sample over which its speed is read, if that is more than one step.
READING = 0.04
# Sizes a second. It is added to both speeds before they are compared, so that a creep counts as rest.
CREEP = 1.0
LEAST_RATIO = 2.0
# Shares of the change. It lasts from the first to the second. Speed is steady within the third.
BEGUN, DONE, STEADY = 0.2, 0.8, 0.4
FEWEST_SAMPLES = 3


def speed_change_rows(mover: Mover, down: Floats) -> Iterator[Row]:
    """Each change that is over sooner than the steady speed before it had lasted."""
    for stretch in unbroken(mover.path):
        reach = max(1, round(READING / mover.path.step))
        if len(stretch) < 2 * (reach + FEWEST_SAMPLES):
            continue
        early, path, late = stretch[: -2 * reach], stretch[reach:-reach], stretch[2 * reach :]
        scale = (late.t - early.t) * mover.path.diameter
        speed = np.hypot(*(late.xy - early.xy).T) / scale
        sd = np.hypot(late.sd, early.sd).max(axis=1) / scale
        level = np.log(speed + CREEP)
        for start, end in pairwise([0, *turning_points(level, np.log(LEAST_RATIO) / 2), len(path) - 1]):
            part = level[start : end + 1]
            first, last = sorted((start + int(part.argmin()), start + int(part.argmax())))
            if abs(level[last] - level[first]) < np.log(LEAST_RATIO):
                continue
            before, after = _steady_spans((speed - speed[first]) / (speed[last] - speed[first]), first, last)
            old, new = path[before], path[after]
            if min(len(old), len(new)) >= FEWEST_SAMPLES and np.ptp(old.t) > new.t[0] - old.t[-1]:
                yield _row(mover, old, new, down) | measured(
                    speed_before=_usual(speed[before], sd[before]),
                    speed_after=_usual(speed[after], sd[after]),
                )


def _steady_spans(progress: Floats, first: int, last: int) -> tuple[slice, slice]:
    """The samples at the old speed and at the new, where `progress` is 0 at `first` and 1 at `last`."""
    end = first + int(np.argmax(progress[first : last + 1] > DONE))
    start = first + int(np.flatnonzero(progress[first:end] < BEGUN)[-1])
    earlier = np.flatnonzero(np.abs(progress[:start]) > STEADY)
    later = np.flatnonzero(np.abs(progress[end:] - 1) > STEADY)
    return (
        slice(earlier[-1] + 1 if len(earlier) else 0, start + 1),
        slice(end, end + later[0] if len(later) else None),
    )


def _usual(speeds: Floats, sd: Floats) -> Measured:
    """The median of some readings, which is a quarter less certain than their mean."""
    return float(np.median(speeds)), float(np.sqrt(np.pi / 2) * np.median(sd) / np.sqrt(len(sd)))


def _row(mover: Mover, old: Trace, new: Trace, down: Floats) -> Row:
    start, end = float(old.t[-1]), float(new.t[0])
    onward = new.xy[-1] - old.xy[-1]
    travel = float(np.hypot(*onward)) or np.nan
    turn = np.angle(complex(*onward) * complex(*(old.xy[-1] - old.xy[0])).conjugate())
    return {
        "shot": mover.shot,
        "object": mover.object,
        "t_start": start,
        "t_end": end,
        "frame_start": old.frame[-1],
        "frame_end": new.frame[0],
        "before": mover.kind_at(float(np.median(old.t))) or "unseen",
        "after": mover.kind_at(float(np.median(new.t))) or "unseen",
        "time_before": np.ptp(old.t),
        "time_after": np.ptp(new.t),
        "travel": np.nan_to_num(travel) / mover.path.diameter,
        "descent": np.arcsin(np.clip(onward @ down / travel, -1, 1)),
        "turn": abs(turn),
        "growth_before": old.growth,
        "pusher_gap": mover.pusher_gap(start, end),
        "body_gap": mover.body_gap(start - mover.path.step, end),
    }
