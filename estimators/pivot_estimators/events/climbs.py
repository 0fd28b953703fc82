"""How high an object comes back up after it has gone down, read from its turning points alone.

No curve is fitted, so motion that is too erratic to be cut into flights is measured too.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from pivot.record import Floats, Table
from pivot_estimators.events.mover import Mover, Row
from pivot_estimators.events.segments import JUMP
from pivot_estimators.events.slips import unbroken
from pivot_estimators.events.trace import WINDOW, WOBBLE, Trace
from pivot_estimators.events.turns import turning_points

# Blur and a changing outline lower a sample's quality, but leave its height good enough down to this.
LEAST_QUALITY = 0.25
# Sizes. A lesser change of height is no turn.
LEAST_TURN = 0.15
# Sizes. The path is cut where a hand or tool comes nearer.
CLEAR_GAP = 0.5
# A drop or a rise is timed at these shares from each end. The smaller leaves out any wait there.
NEAR_SHARES = np.array([0.025, 0.1])


def _free_parts(path: Trace) -> Iterator[Trace]:
    """The unbroken parts of a path with no pusher near."""
    for part in unbroken(path, JUMP):
        near = part.pusher_gap < CLEAR_GAP
        for start, stop in pairwise([0, *(np.flatnonzero(np.diff(near)) + 1), len(part)]):
            if not near[start] and stop - start > WINDOW:
                yield part[start:stop]


def _extremes(depth: Floats) -> list[int]:
    """The turning points, between the furthest samples before the first and after the last."""
    turns = turning_points(depth, LEAST_TURN)
    if not turns:
        return []
    first, last = turns[0], turns[-1]
    return [
        int(abs(depth[:first] - depth[first]).argmax()),
        *turns,
        last + int(abs(depth[last:] - depth[last]).argmax()),
    ]


def _passing(t: Floats, depth: Floats, start: int, stop: int) -> Floats:
    """When the object passes each of the near shares of the way between two samples, from either end."""
    t, share = t[start : stop + 1], (depth[start : stop + 1] - depth[start]) / (depth[stop] - depth[start])
    # Jitter during a wait must not count: it leaves for the last time, and arrives for the first.
    leaving, arriving = np.minimum.accumulate(share[::-1])[::-1], np.maximum.accumulate(share)
    return np.append(np.interp(NEAR_SHARES, leaving, t), np.interp(1 - NEAR_SHARES[::-1], arriving, t))


def climb_rows(mover: Mover, tracks: Table, repeated_frames: Floats, down: Floats) -> Iterator[Row]:
    """One row for each way down and up again. `tracks` are those of the mover's shot."""
    seen, diameter = mover.seen, mover.path.diameter
    usable = ~(tracks["quality"][seen.row] < LEAST_QUALITY) & ~np.isin(seen.frame, repeated_frames)
    for part in _free_parts(seen[usable]) if usable.sum() > WINDOW else ():
        t, depth, across = part.t, part.xy @ down / diameter, part.xy @ [down[1], -down[0]] / diameter
        errors = np.hypot(part.sd @ abs(down) / diameter, WOBBLE)
        marks = _extremes(depth)
        for top, bottom, peak, after in zip(marks, marks[1:], marks[2:], [*marks[3:], None], strict=False):
            if (drop := depth[bottom] - depth[top]) < 0:
                continue
            stirred, left, landed, _ = _passing(t, depth, top, bottom)
            _, lifted, arrived, peaked = _passing(t, depth, bottom, peak)
            whole = part[top : peak + 1]
            # The true top of a parabola lies up to this far above its highest sample.
            unsampled = drop / (2 * (bottom - top)) ** 2
            yield {
                "shot": mover.shot,
                "object": mover.object,
                "t_start": t[top],
                "t_end": t[peak],
                "frame_start": part.frame[top],
                "frame_end": part.frame[peak],
                "drop": drop,
                "drop_sd": np.hypot(errors[top], unsampled),
                "rise": depth[bottom] - depth[peak],
                "rise_sd": errors[peak],
                "next_drop": np.nan if after is None else depth[after] - depth[peak],
                "breadth": np.ptp(across[top : peak + 1]),
                "top_time": left - stirred,
                "drop_time": landed - left,
                "bottom_time": lifted - landed,
                "rise_time": arrived - lifted,
                "peak_time": peaked - arrived,
                "growth": part[bottom : peak + 1].growth,
                "rim": np.median(np.nan_to_num(tracks["rim"][whole.row]))
                if "rim" in tracks.columns
                else np.nan,
                "pusher_gap": whole.pusher_gap.min(),
                "body_gap": mover.body_gap(t[top], t[peak]),
            }
