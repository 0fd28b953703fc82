"""Pairs of objects: how near they come, and what happens to their velocities when they meet."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from pivot_estimators.events.contact import Contact
from pivot_estimators.events.curve import SHORTEST_PIECE, Piece, fit_curve
from pivot_estimators.events.mover import Mover, Row, measured, samples_of
from pivot_estimators.events.refits import Side
from pivot_estimators.events.turns import turning_points

# Sizes. Outlines taken as circles may be this far apart when boxes or carts touch.
MEETING_GAP = 0.45
# Sizes. The gap closes by this much before a meeting, and opens or holds after it.
LEAST_APPROACH = 0.3
# Sizes. A gap this near to its least is the same gap.
GAP_JITTER = 0.05
# Steps. A contact this close in time to a meeting is that collision.
SAME_MOMENT = 2.5
# Sizes. Objects further apart than this are not listed as a pair.
NEAR_PAIR = 3.0
# Velocities are read from this many samples, or seconds if that is more, clear of the meeting itself.
SIDE_SAMPLES = 5
SIDE_SECONDS = 0.15
CLEAR_STEPS = 0.75
# While one body hides the other there are no samples, so the fewest are sought this many times as far off.
HIDDEN_REACH = 6
# Sizes. Outlines that overlap by more misplace each other, so velocities are read once they have parted,
COVERING = 0.5
# if they do within this many seconds.
LONGEST_HIDDEN = 0.6
# Of its top speed: the least that the velocity of a body in the air is seen to change.
LEAST_GAIN = 0.15
SIDES = ("a_in", "a_out", "b_in", "b_out")
AXES = dict(zip("xy", np.eye(2), strict=True))


@dataclass(frozen=True)
class Meeting:
    """Two bodies that come to touch in the picture. For `hidden` seconds more, one covers the other."""

    a: Mover
    b: Mover
    t: float
    least_gap: float
    hidden: float = 0.0


def find_meetings(bodies: list[Mover]) -> Iterator[Meeting]:
    """Each time that the gap between two bodies closes."""
    for a, b in combinations(bodies, 2):
        if not (a.sized and b.sized):
            yield from _joint_knocks(a, b)
            continue
        gap = a.gaps_to(b, a.seen.t)
        t, gap = a.seen.t[np.isfinite(gap)], gap[np.isfinite(gap)]
        # Ending on a wide gap makes a turning point of bodies that stay together.
        edges = [0, *turning_points(np.r_[gap, np.inf], LEAST_APPROACH)]
        for widest, closest in pairwise(edges):
            if gap[closest] < min(MEETING_GAP, gap[widest]):
                touching = widest + int(np.argmax(gap[widest:] <= max(0.0, gap[closest] + GAP_JITTER)))
                moment, parted = _moment(a, b, float(t[touching])), t[closest:][gap[closest:] > 0]
                hidden = parted[0] - moment if gap[closest] < -COVERING and len(parted) else 0.0
                yield Meeting(a, b, moment, float(gap[closest]), hidden if hidden < LONGEST_HIDDEN else 0.0)


def _joint_knocks(a: Mover, b: Mover) -> Iterator[Meeting]:
    """With no sizes to show a touch, bodies meet where both are knocked at once, and away from each other."""
    for _, knock, _ in a.joints():
        at = np.array([knock.t])
        apart = (b.position(at) - a.position(at))[0]
        if any(knock.normal @ apart < 0 < other.normal @ apart for other in _contacts_near(b, knock.t)):
            yield Meeting(a, b, _moment(a, b, knock.t), np.nan)


def _contacts_near(mover: Mover, t: float) -> list[Contact]:
    return [c for _, c, _ in mover.joints() if abs(c.t - t) < SAME_MOMENT * mover.path.step]


def _moment(a: Mover, b: Mover, t: float) -> float:
    """The best-timed contact of either body near `t`, or else `t`."""
    near = _contacts_near(a, t) + _contacts_near(b, t)
    return min(near, key=lambda contact: contact.t_sd).t if near else t


def _sides(mover: Mover, meeting: Meeting) -> list[Side]:
    """Lines through the samples just before and after it, short of any other contact; none if too few."""
    step, t, parted = mover.path.step, meeting.t, meeting.t + meeting.hidden
    clear, reach = CLEAR_STEPS * step, max(SIDE_SECONDS, (SIDE_SAMPLES + CLEAR_STEPS) * step)
    same = SAME_MOMENT * step
    others = [contact.t for _, contact, _ in mover.joints() if not t - same <= contact.t <= parted + same]
    start = max([t - HIDDEN_REACH * reach, *(other for other in others if other < t)])
    end = min([parted + HIDDEN_REACH * reach, *(other for other in others if other > t)])
    before, after = mover.path.between(start, t - clear), mover.path.between(parted + clear, end)
    if min(len(before), len(after)) < SHORTEST_PIECE:
        return []
    back, ahead = (
        max(SHORTEST_PIECE, int(n.sum())) for n in (before.t >= t - reach, after.t <= parted + reach)
    )
    return [Side(fit_curve(before[-back:], 1), before, t), Side(fit_curve(after[:ahead], 1), after, t)]


def _is_falling(mover: Mover, t: float) -> bool:
    """A steady run straight down the picture passes for a flight, but may be a roll seen from above."""
    flights = [Piece(s.path) for s in mover.segments if s.kind == "flight" and s.t_start <= t <= s.t_end]
    return any(np.hypot(*f.acceleration) * np.ptp(f.path.t) > LEAST_GAIN * f.top_speed for f in flights)


def collision_row(meeting: Meeting) -> Row | None:
    """Both bodies' velocities before and after, if enough of all four was seen."""
    a, b, t = meeting.a, meeting.b, meeting.t
    sides = dict(zip(SIDES, _sides(a, meeting) + _sides(b, meeting), strict=False))
    if len(sides) < len(SIDES):
        return None
    lines = {name: side.curve for name, side in sides.items()}
    size = (a.path.diameter + b.path.diameter) / 2
    moment = np.array([t])
    thirds = [mover.gaps_to(other, moment) for mover in (a, b) for other in a.neighbours if other is not b]
    apart = lines["b_in"].at(t) - lines["a_in"].at(t)
    row = {
        "shot": a.shot,
        "object": a.object,
        "other": b.object,
        "t": t,
        "frame": a.frame_at(t),
        "size": size,
        "size_ratio": lines["b_in"].path.diameter / lines["a_in"].path.diameter,
        "dx": apart[0],
        "dy": apart[1],
        "gap": meeting.least_gap,
        "miss": max(np.hypot(*(lines[f"{name}_out"].at(t) - lines[f"{name}_in"].at(t))) for name in "ab")
        / size,
        "airborne": _is_falling(a, t) or _is_falling(b, t),
        "pusher_gap": np.fmin(a.pusher_gap(t, t), b.pusher_gap(t, t)),
        "body_gap": np.fmin.reduce(np.ravel(thirds), initial=np.nan),
    }
    for name, side in sides.items():
        body, way = name.split("_")
        row |= measured(**{f"{body}_v{axis}_{way}": side.velocity(unit) for axis, unit in AXES.items()})
        row |= samples_of(side.curve.path, name)
    return row


def pair_rows(movers: list[Mover]) -> Iterator[Row]:
    """For each two objects, every frame in which they are within a few sizes of each other."""
    for a, b in combinations(movers, 2):
        gap = a.gaps_to(b, a.path.t)
        closing = -np.gradient(gap, a.path.t)
        for index in np.flatnonzero(gap < NEAR_PAIR):
            yield {
                "shot": a.shot,
                "object": a.object,
                "other": b.object,
                "t": a.path.t[index],
                "frame": a.path.frame[index],
                "gap": gap[index],
                "closing_speed": closing[index],
            }
