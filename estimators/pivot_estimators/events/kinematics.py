"""Describing segments as wholes, and sample by sample."""

import numpy as np

from pivot.record import Floats
from pivot_estimators.events.curve import REST_EXTENT
from pivot_estimators.events.mover import Mover, Row
from pivot_estimators.events.segments import Segment

# Steps. Samples further apart than this leave time for an unseen dash.
NEIGHBOURING_STEPS = 3.5
# Whatever strikes a body is on its way within this time.
STIR_SECONDS = 0.3


def segment_row(
    mover: Mover, segment: Segment, before: Segment | None, after: Segment | None, down: Floats
) -> Row:
    """The shape of a segment's path, and what lies at either end of it."""
    path, size = segment.path, mover.path.diameter
    chord = path.xy[-1] - path.xy[0]
    length = float(np.hypot(*chord)) or np.nan
    nearby = _nearby_motion(mover, before) if before and before.kind == "rest" else {}
    return (
        mover.row(segment)
        | nearby
        | {
            "kind": segment.kind,
            "before": before.kind if before and segment.follows else "unseen",
            "after": after.kind if after and after.follows else "unseen",
            "starts_abruptly": segment.start is not None,
            "ends_abruptly": segment.end is not None,
            "samples": len(path),
            "x_start": path.xy[0, 0],
            "y_start": path.xy[0, 1],
            "jump": _jump(before, segment) / size if before else np.nan,
            "travel": np.nan_to_num(length) / size,
            "bend": np.abs((path.xy - path.xy[0]) @ np.array([-chord[1], chord[0]])).max() / length / size,
            "descent": np.arcsin(np.clip(chord @ down / length, -1, 1)),
            "growth": path.growth,
            "pusher_gap": mover.pusher_gap(segment.t_start, segment.t_end),
            "body_gap": mover.body_gap(segment.t_start, segment.t_end),
            "start_pusher_gap": mover.pusher_gap(segment.t_start, segment.t_start),
            "start_body_gap": mover.body_gap(
                segment.t_start - mover.path.step, segment.t_start + mover.path.step
            ),
        }
    )


def _nearby_motion(mover: Mover, rest: Segment) -> Row:
    """How near anything moved at the end of a rest. Until the object leaves, its own shadow is still too."""
    near = mover.seen.between(rest.t_end - STIR_SECONDS, rest.t_end + STIR_SECONDS)
    place = np.median(rest.path.between(rest.path.t[-1] - STIR_SECONDS, np.inf).xy, axis=0)
    moves = np.cumsum(np.hypot(*(near.xy - place).T) > REST_EXTENT * mover.path.diameter)
    return {
        name: np.fmin.reduce(near.stir_gap[moves <= frames], initial=np.nan)
        for name, frames in (("start_stir_gap", 0), ("leaving_stir_gap", 1))
    }


def _jump(before: Segment, after: Segment) -> float:
    """How far the object moved between two neighbouring frames, beyond what its speed there gives."""
    last, first = before.pieces[-1], after.pieces[0]
    elapsed = first.path.t[0] - last.path.t[-1]
    if elapsed > NEIGHBOURING_STEPS * last.path.step:
        return np.nan
    moved = np.hypot(*(first.path.xy[0] - last.path.xy[-1]))
    return float(max(0.0, moved - elapsed * max(last.top_speed, first.top_speed)))


def motion_columns(mover: Mover, segment: Segment) -> dict[str, Floats]:
    """A segment's samples, with velocities and accelerations from its own pieces only."""
    path = segment.path
    chord = path.xy[-1] - path.xy[0]
    heading = chord / np.hypot(*chord) if chord.any() else chord
    ones = np.ones(len(path))
    columns = {
        "shot": mover.shot * ones,
        "object": mover.object * ones,
        "run": segment.run * ones,
        "segment": segment.id * ones,
        "t": path.t,
        "t_raw": path.t_raw,
        "frame": path.frame,
        "size": path.size,
        "pusher_gap": path.pusher_gap,
        "distance": (path.xy - path.xy[0]) @ heading / mover.path.diameter,
        "distance_sd": np.hypot(*(path.sd * heading).T) / mover.path.diameter,
    }
    for axis, name in enumerate("xy"):
        columns |= {name: path.xy[:, axis], f"{name}_sd": path.sd[:, axis]}
    for derivative, prefix in enumerate(("fit_", "v", "a")):
        values = np.concatenate([piece.curve.at(piece.path.t, derivative) for piece in segment.pieces])
        sd = np.concatenate([piece.curve.sd(piece.path.t, derivative) for piece in segment.pieces])
        for axis, name in enumerate("xy"):
            columns |= {prefix + name: values[:, axis], f"{prefix}{name}_sd": sd[:, axis]}
    return columns
