"""Finding free flight, on positive evidence, and measuring each flight."""

import numpy as np

from pivot.record import Floats
from pivot_estimators.events.curve import CLEAR_SIGMAS, Piece, fit_curve
from pivot_estimators.events.mover import TOUCHING_GAP, Mover, Row, measured, samples_of, scaled, share_within
from pivot_estimators.events.segments import LONGEST_GAP, Segment
from pivot_estimators.events.trace import WINDOW
from pivot_estimators.events.turns import around, refine_turn, turning_points

# Sizes. An apex needs this much rise before it and fall after it.
LEAST_ARC = 0.25
# Sizes. A hop lower than this is not told from a rolling body's jitter.
LEAST_HOP = 0.08
# Radians. A kink in mid-air that turns the path less than this does not end the flight.
GLANCING_TURN = 0.5
# Nor does one that changes the speed by under this share of the flight's, as frames lost at the apex do.
FAINT_JUMP = 0.25
# Cosine. An acceleration this near to straight down may be a fall.
FALLING = 0.8
# Sizes. A lone fall shorter than this could be anything.
LEAST_FALL = 1.0
# Half an arc sags this share of its height (from rest, a quarter), unless it is this near to plumb.
LEAST_CURVE = 0.07
PLUMB = 0.98
# An apex is read from this share of the flight's samples on each side.
APEX_SHARE = 0.2
# Sizes. A piece that sags less than this below its chord gives no acceleration worth comparing.
LEAST_SAG = 0.15


def find_flights(mover: Mover, down: Floats) -> None:
    """Give the kind `flight` to the segments that rise and fall, rebound, or drop straight down."""
    segments = _across_kinks(mover, down)
    mover.segments[:] = [part for segment in segments for part in _classified(segment, down)]


def _across_kinks(mover: Mover, down: Floats) -> list[Segment]:
    """Join what lies next to a rebound across slight kinks and slips, which nothing was seen to cause."""
    chains: list[list[Segment]] = []
    for segment in mover.segments:
        if chains and _is_slight(mover, chains[-1][-1], segment, down):
            chains[-1].append(segment)
        else:
            chains.append([segment])
    merged = []
    for chain in chains:
        start, end = chain[0].start, chain[-1].end
        if len(chain) > 1 and any(contact and contact.rebounds(down) for contact in (start, end)):
            pieces = [piece for segment in chain for piece in segment.pieces]
            merged.append(Segment(pieces, "glide", chain[0].follows, start, end, kinks=len(chain) - 1))
        else:
            merged += chain
    return merged


def _is_slight(mover: Mover, before: Segment, after: Segment, down: Floats) -> bool:
    gap = after.path.t[0] - before.path.t[-1]
    if not before.kind == after.kind == "glide" or gap > LONGEST_GAP * mover.path.step:
        return False
    kink = after.start
    if not kink:
        return True
    if kink.marked or kink.rebounds(down) or mover.is_pushed(kink):
        return False
    faint = kink.jump < FAINT_JUMP * max(Piece(side.path).top_speed for side in (before, after))
    return faint or kink.turn < GLANCING_TURN


def _classified(segment: Segment, down: Floats) -> list[Segment]:
    """The segment, with any flight in it set apart from a throw before it or a catch after it."""
    pulls = [piece.acceleration @ down if piece.falls(down) else 0.0 for piece in segment.pieces]
    falling = [index for index, pull in enumerate(pulls) if pull > 0]
    if segment.kind != "glide" or not falling:
        return [segment]
    rebounded = bool(segment.start and segment.start.rebounds(down))
    lands = bool(segment.end and segment.end.pushes_up(down))
    first = 0 if rebounded else falling[0]
    stop = len(segment.pieces) if lands else falling[-1] + 1
    while stop < len(segment.pieces) and _may_fall(segment.pieces[stop], down, float(pulls[falling[-1]])):
        stop += 1
    flight = Segment(
        segment.pieces[first:stop],
        "flight",
        segment.follows or first > 0,
        segment.start if first == 0 else None,
        segment.end if stop == len(segment.pieces) else None,
        segment.kinks,
    )
    depth = flight.path.xy @ down / flight.path.diameter
    turns = turning_points(depth, LEAST_ARC)
    arcs = len(turns) == 1 and depth[turns[0]] < depth[0]
    rebounds = np.ptp(depth) > LEAST_HOP and (rebounded or bool(flight.end and flight.end.rebounds(down)))
    drop, extent = depth[-1] - depth[0], flight.path.extent / flight.path.diameter
    drops = drop > max(LEAST_FALL, FALLING * extent)
    whole = Piece(flight.path)
    pull = whole.acceleration
    downward = pull @ down > FALLING * np.hypot(*pull) or (rebounded and lands)
    curved = whole.sag(down) / flight.path.diameter > LEAST_CURVE * np.ptp(depth) or drop > PLUMB * extent
    if not (downward and (arcs or (curved and not turns and (rebounds or drops)))):
        return [segment]
    parts = [
        Segment(segment.pieces[:first], "glide", segment.follows, start=segment.start),
        flight,
        Segment(segment.pieces[stop:], "glide", True, end=segment.end),
    ]
    return [part for part in parts if part.pieces]


def _may_fall(piece: Piece, down: Floats, pull: float) -> bool:
    """Whether a piece that is too brief to show a pull of its own goes on down, and may feel this one."""
    own, sd = piece.curve.along(down, piece.curve.centre, 2)
    return bool(own + CLEAR_SIGMAS * sd > pull / 2 and (piece.path.xy[-1] - piece.path.xy[0]) @ down > 0)


def acceleration_range(mover: Mover, down: Floats) -> float:
    """The strongest downward acceleration over the weakest, among its flights' clearly curved pieces."""
    pieces = [piece for segment in mover.segments if segment.kind == "flight" for piece in segment.pieces]
    pulls = [
        piece.acceleration @ down
        for piece in pieces
        if len(piece.path) > WINDOW
        and piece.falls(down)
        and piece.sag(down) > LEAST_SAG * piece.path.diameter
    ]
    return float(max(pulls) / min(pulls)) if pulls else 1.0


def flight_row(mover: Mover, flight: Segment, down: Floats) -> Row:
    """A flight's heights, times and acceleration. Heights share the object's usual size as their unit."""
    path, usual = flight.path, mover.path.diameter
    curve = fit_curve(path)
    acceleration = curve.along(down, curve.centre, 2)
    depth = path.xy @ down
    row = mover.row(flight) | {
        "samples": len(path),
        "kinks": flight.kinks,
        "rebounded": bool(flight.start and flight.start.rebounds(down)),
        "rebounds": bool(flight.end and flight.end.rebounds(down)),
        "scale": path.diameter / usual,
        "growth": path.growth,
        "extent": path.extent / usual,
        "misfit": np.sqrt(np.mean(((path.xy - curve.at(path.t)) @ down) ** 2)) / usual,
        "rise_seen": (depth[0] - depth.min()) / usual,
        "fall_seen": (depth[-1] - depth.min()) / usual,
        "pusher_gap": np.fmin.reduce(path.pusher_gap, initial=np.nan),
        "touched": share_within(path.pusher_gap, TOUCHING_GAP),
        "body_gap": mover.body_gap(flight.t_start, flight.t_end),
        **measured(
            acceleration=scaled(acceleration, 1 / path.diameter),
            sideways_speed=scaled(curve.along(np.array([down[1], -down[0]]), curve.centre, 1), 1 / usual),
        ),
    }
    if flight.start and flight.end:
        duration = flight.t_end - flight.t_start
        row |= measured(duration=(duration, float(np.hypot(flight.start.t_sd, flight.end.t_sd))))
    top = int(depth.argmin())
    if not 0 < top < len(path) - 1:
        return row
    near = around(path, top, max(2, int(APEX_SHARE * len(path))))
    apex_time, (apex, apex_sd) = refine_turn(near, path.t[top], down)
    row |= samples_of(near, "apex") | measured(
        t_apex=apex_time, apex_level=scaled((apex, apex_sd), -1 / usual)
    )
    ends = {name: contact for name, contact in (("rise", flight.start), ("fall", flight.end)) if contact}
    sds = {name: contact.place_sd(down) for name, contact in ends.items()}
    for name, contact in ends.items():
        height = float(contact.xy @ down) - apex, float(np.hypot(apex_sd, sds[name]))
        row |= measured(**{name: scaled(height, 1 / usual)})
    if floors := [name for name, contact in ends.items() if contact.pushes_up(down)] or list(ends):
        # Over a floor that slopes or recedes, this is the height above the line between the contacts.
        above = np.mean([np.sqrt(max(0.0, row[name])) for name in floors]) ** 2
        sd = np.hypot(apex_sd, np.linalg.norm([sds[name] for name in floors]) / len(floors))
        row |= measured(apex_height=(above, sd / usual))
    return row
