"""Measuring contacts, and the collisions in which two objects share one."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from pivot.record import Floats
from pivot_estimators.events.contact import Contact
from pivot_estimators.events.curve import Measured
from pivot_estimators.events.mover import Mover, Row, measured, scaled
from pivot_estimators.events.segments import Segment

# Sizes. Outlines taken as circles may be this far apart when boxes or carts touch.
COLLISION_GAP = 0.6
# Steps. Two contacts this close in time are one.
SAME_MOMENT = 2.5
# Sizes. Objects further apart than this are not listed as a pair.
NEAR_PAIR = 3.0
AXES = dict(zip("xy", np.eye(2), strict=True))


def contact_row(mover: Mover, before: Segment, contact: Contact, after: Segment, down: Floats) -> Row:
    """Speeds are taken along `down` for a bounce or landing, and otherwise along the change of velocity."""
    size = mover.path.diameter
    reach = SAME_MOMENT * mover.path.step / 2
    body_gap = mover.body_gap(contact.t - reach, contact.t + reach)
    upward = contact.normal @ down < -0.5
    if mover.is_pushed(contact):
        kind = "push"
    elif body_gap < COLLISION_GAP and _partner(mover, contact):
        kind = "collision"
    elif contact.rebounds(down) and "flight" in (before.kind, after.kind) and after.kind != "rest":
        kind = "bounce"
    else:
        kind = "landing" if before.kind == "flight" and upward else "other"
    normal = -down if kind in ("bounce", "landing") else contact.normal
    speed_in = scaled(contact.before.along(normal, contact.t, 1), -1 / size)
    speed_out = scaled(contact.after.along(normal, contact.t, 1), 1 / size)
    row = {
        "shot": mover.shot,
        "object": mover.object,
        "run": before.run,
        "frame": mover.frame_at(contact.t),
        "kind": kind,
        "before": before.kind,
        "after": after.kind,
        "segment_before": before.id,
        "segment_after": after.id,
        "samples": min(len(before.path), len(after.path)),
        "miss": contact.miss / size,
        "unseen": contact.unseen,
        "turn": contact.turn,
        "pusher_gap": mover.pusher_gap(contact.t, contact.t),
        "body_gap": body_gap,
    } | measured(
        t=(contact.t, contact.t_sd),
        x=(contact.xy[0], contact.before.sd(contact.t)[0]),
        y=(contact.xy[1], contact.before.sd(contact.t)[1]),
        speed_in=speed_in,
        speed_out=speed_out,
        whole_speed_in=scaled(_speed(contact, "before"), 1 / size),
        whole_speed_out=scaled(_speed(contact, "after"), 1 / size),
    )
    if speed_in[0] > 3 * speed_in[1]:
        ratio = speed_out[0] / speed_in[0]
        row |= measured(restitution=(ratio, float(np.hypot(speed_out[1], ratio * speed_in[1])) / speed_in[0]))
    return row


def _speed(contact: Contact, side: str) -> Measured:
    curve = contact.before if side == "before" else contact.after
    velocity = curve.at(contact.t, 1)
    heading = velocity / np.hypot(*velocity) if velocity.any() else contact.normal
    return curve.along(heading, contact.t, 1)


def _partner(mover: Mover, contact: Contact) -> bool:
    return any(_shared(mover, contact, other) for other in mover.neighbours)


def _shared(mover: Mover, contact: Contact, other: Mover) -> Contact | None:
    """The other object's contact at the same moment and place."""
    for _, theirs, _ in other.joints():
        if abs(theirs.t - contact.t) < SAME_MOMENT * mover.path.step:
            near = np.hypot(*(theirs.xy - contact.xy)) - (mover.path.diameter + other.path.diameter) / 2
            if near < COLLISION_GAP * max(mover.path.diameter, other.path.diameter):
                return theirs
    return None


def collision_rows(movers: list[Mover]) -> Iterator[Row]:
    """Each contact that two bodies share, with both velocities before and after."""
    for a, b in combinations([mover for mover in movers if not mover.pusher], 2):
        for before, ours, after in a.joints():
            if theirs := _shared(a, ours, b):
                size = (a.path.diameter + b.path.diameter) / 2
                apart = theirs.xy - ours.xy
                others = [other for other in a.neighbours if other is not b]
                moment = np.array([ours.t])
                thirds = [mover.gaps_to(other, moment) for mover in (a, b) for other in others]
                row = {
                    "shot": a.shot,
                    "object": a.object,
                    "other": b.object,
                    "frame": a.frame_at(ours.t),
                    "size": size,
                    "dx": apart[0],
                    "dy": apart[1],
                    "samples": min(len(before.path), len(after.path)),
                    "miss": max(ours.miss, theirs.miss) / size,
                    "pusher_gap": np.fmin(a.pusher_gap(ours.t, ours.t), b.pusher_gap(ours.t, ours.t)),
                    "body_gap": np.fmin.reduce(np.ravel(thirds), initial=np.nan),
                } | measured(t=(ours.t, ours.t_sd))
                for name, contact in (("a", ours), ("b", theirs)):
                    for side, curve in (("in", contact.before), ("out", contact.after)):
                        for axis, direction in AXES.items():
                            row |= measured(
                                **{f"{name}_v{axis}_{side}": curve.along(direction, contact.t, 1)}
                            )
                yield row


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
