"""Finding motion to and fro, and measuring each swing from one turning point to the next."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from pivot.record import Floats
from pivot_estimators.events.curve import CLEAR_SIGMAS, Measured, fit_curve
from pivot_estimators.events.mover import REACH_STEPS, Mover, Row, measured, scaled
from pivot_estimators.events.segments import stretches
from pivot_estimators.events.trace import WINDOW, Trace
from pivot_estimators.events.turns import around, refine_turn, turning_points

# A swing is at least this many sizes long, and this share of the whole range of motion.
LEAST_SWING = 0.3
LEAST_SWING_SHARE = 0.12
# Turning points: one whole cycle.
FEWEST_TURNS = 3
# A turning point is a rebound if a contact lies within this many steps, or this share of a swing.
REBOUND_STEPS = 1.5
REBOUND_SHARE = 0.15
# With more than this share of rebounds at one end, the motion is bouncing whose other contacts were missed.
BOUNCING_SHARE = 1 / 3
# A turning point is read from this share of a swing on each side.
TURN_SHARE = 0.25
# A polynomial of this degree follows a pendulum through one swing, to a thousandth of its width.
ARC_DEGREE = 6
# Points for each sample at which that polynomial is searched for its extremes.
ARC_POINTS = 4


def find_swings(mover: Mover, down: Floats) -> Iterator[Row]:
    """The object's swings. The segments that they cover become of kind `swing`."""
    # A knock, or a jump where two takes were joined, ends a train.
    breaks = np.array([s.t_start for s in mover.segments[1:] if s.start or not s.follows])
    for stretch in stretches(mover.path):
        if len(stretch) < WINDOW * FEWEST_TURNS:
            continue
        axis = stretch.main_axis
        along = stretch.xy @ axis
        turns = turning_points(along, max(LEAST_SWING * stretch.diameter, LEAST_SWING_SHARE * np.ptp(along)))
        if len(turns) < FEWEST_TURNS or _rebounds(mover, stretch.t[turns], axis):
            continue
        covered = [
            s for s in mover.segments if s.t_end > stretch.t[turns[0]] and s.t_start < stretch.t[turns[-1]]
        ]
        for segment in covered:
            segment.kind = "swing" if segment.kind == "glide" else segment.kind
        reach = max(1, round(TURN_SHARE * float(np.median(np.diff(turns)))))
        margin = REACH_STEPS * stretch.step
        ends = [refine_turn(around(stretch, turn, reach), stretch.t[turn], axis) for turn in turns]
        for (first, last), ((start, here), (end, there)) in zip(pairwise(turns), pairwise(ends), strict=True):
            swing = stretch[first : last + 1]
            earlier, by_its_end = np.searchsorted(breaks, [start[0] - margin, end[0] + margin])
            if earlier != by_its_end:
                continue
            yield (
                {
                    "shot": mover.shot,
                    "object": mover.object,
                    "train": float(
                        stretch.row[np.searchsorted(stretch.t, breaks[earlier - 1]) if earlier else 0]
                    ),
                    "t_start": start[0],
                    "t_end": end[0],
                    "frame_start": swing.frame[0],
                    "frame_end": swing.frame[-1],
                    "samples": len(swing),
                    "tilt": np.arccos(min(1.0, abs(float(axis @ down)))),
                    "sag": _sag(swing, down),
                    "growth": swing.growth,
                    "pusher_gap": mover.pusher_gap(start[0], end[0]),
                    "body_gap": mover.body_gap(start[0], end[0]),
                }
                | _arc(swing, down, stretch.diameter)
                | measured(
                    duration=(end[0] - start[0], float(np.hypot(start[1], end[1]))),
                    travel=scaled(
                        (abs(there[0] - here[0]), float(np.hypot(here[1], there[1]))), 1 / stretch.diameter
                    ),
                )
            )


def _rebounds(mover: Mover, times: Floats, axis: Floats) -> bool:
    """Whether many turning points at one end are abrupt, as in bouncing."""
    contacts = np.array(
        [
            contact.t
            for _, contact, _ in mover.joints()
            if (contact.velocity_in @ axis) * (contact.velocity_out @ axis) < 0
        ]
    )
    near = max(REBOUND_STEPS * mover.path.step, REBOUND_SHARE * float(np.median(np.diff(times))))
    abrupt = (np.abs(times[:, None] - contacts) < near).any(axis=1)
    return bool(max(abrupt[::2].mean(), abrupt[1::2].mean()) > BOUNCING_SHARE)


def _arc(swing: Trace, down: Floats, size: float) -> Row:
    """The radius of a swing's path, how far it drops, and its top speed."""
    curve = fit_curve(swing, ARC_DEGREE)
    t = np.linspace(swing.t[0], swing.t[-1], ARC_POINTS * len(swing))
    velocity = curve.at(t, 1)
    fastest, lowest = np.hypot(*velocity.T).argmax(), (curve.at(t) @ down).argmax()
    (top, top_sd), (bottom, bottom_sd) = curve.along(down, t[0]), curve.along(down, t[lowest])
    return measured(
        length=scaled(_radius(swing), 1 / size),
        drop=scaled((bottom - top, float(np.hypot(top_sd, bottom_sd))), 1 / size),
        peak_speed=scaled(
            curve.along(velocity[fastest] / np.hypot(*velocity[fastest]), t[fastest], 1), 1 / size
        ),
    )


def _radius(swing: Trace) -> Measured:
    """Of the best circle, in a form that stays linear for a shallow arc. Missing for a straight path."""
    places = (swing.xy - swing.xy.mean(axis=0)) @ [1, 1j]
    places *= np.exp(-1j * np.angle(places[-1] - places[0]))
    design = np.column_stack([np.abs(places) ** 2, places.real, np.ones(len(swing))])
    inverse = np.linalg.pinv(design)
    bend, slope, offset = inverse @ places.imag
    scatter = max(np.std(places.imag - design @ [bend, slope, offset]), float(np.mean(swing.sd)))
    doubt = scatter * float(np.linalg.norm(inverse[0]))
    if abs(bend) <= CLEAR_SIGMAS * doubt:
        return np.nan, np.nan
    radius = np.sqrt(1 + slope**2 - 4 * bend * offset) / (2 * abs(bend))
    return radius, radius * doubt / abs(bend)


def _sag(swing: Trace, down: Floats) -> float:
    """How far the path hangs below the line between its ends, as a share of that line."""
    chord = swing.xy[-1] - swing.xy[0]
    across = np.array([-chord[1], chord[0]]) / (chord @ chord)
    offsets = (swing.xy - swing.xy[0]) @ across * np.sign(across @ down)
    return float(offsets[np.abs(offsets).argmax()])
