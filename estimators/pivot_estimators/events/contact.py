"""Telling an abrupt change of velocity from a smooth one, and timing it more finely than a frame."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pivot.record import Floats
from pivot_estimators.events.curve import CLEAR_SIGMAS, SHORTEST_PIECE, Curve, Piece, fit_curve
from pivot_estimators.events.trace import Trace
from pivot_estimators.events.turns import turning_points

# Samples on each side that say how the object arrived and how it left.
NEAR_SAMPLES = 9
# An abrupt change is at least this share of the fastest speed nearby.
ABRUPT_SHARE = 0.12
# Samples on each side over which a corner is compared with a smooth turn: close by, and from further off.
CORNER_REACHES = (5, 14)
# Both curves have this many terms, and the corner's misfit counts this much more.
CORNER_TERMS = 5
CORNER_HANDICAP = 1.3
# Chi-squared by which a corner must beat a smooth turn: less where the motion is already known to turn back.
CORNER_MARGIN = 12.0
REVERSAL_MARGIN = 2.0
# With no more samples in a cycle, one turn says little, but several say whether one end turns the body harder
# than the other, as a floor does and a spring does not.
COARSE_SAMPLES = 10
FEWEST_COARSE_TURNS = 3
SMOOTH_RATIO = 1.5
SHARP_RATIO = 2.5
# The least rebound that is told from jitter, in sizes and in standard deviations.
LEAST_REBOUND = 0.06
REBOUND_SIGMAS = 4.0
# Steps from a turning point at which its corner is tried.
CORNER_TIMES = np.linspace(-0.5, 0.5, 5)
# Newton's steps toward the moment at which two quadratics pass closest. The first is nearly exact.
MEETING_STEPS = 4
# Samples this near a turning point, in sizes and as a share of the rebound, may show the body squeezed.
SQUEEZE = 0.08
SQUEEZE_SHARE = 0.05
# A turn is rounded if the speed still grows this many steps from it, and further off than these sizes.
ROUNDED_STEPS = 3
DEEPEST_SQUEEZE = 0.5
# Standard uncertainties of one sample by which the steps must grow.
ROUNDED_SIGMAS = 2
# Cosine. A change of velocity this near to straight up could come from a floor.
UPWARD = 0.5
# Steps. Exposure and the squeeze of an impact blur any contact time by about this much.
LEAST_TIME_SD = 0.03


@dataclass(frozen=True, eq=False)
class Contact:
    """An abrupt change of velocity, by `jump` in the direction `normal`.

    `miss` is how far apart the paths before and after pass, and `unseen` the time between them.
    A `marked` contact is one that an analyst saw.
    """

    t: float
    t_sd: float
    xy: Floats
    normal: Floats
    jump: float
    before: Curve
    after: Curve
    miss: float
    unseen: float
    marked: bool = False

    @property
    def velocity_in(self) -> Floats:
        return self.before.at(self.t, 1)

    @property
    def velocity_out(self) -> Floats:
        return self.after.at(self.t, 1)

    @property
    def turn(self) -> float:
        """The angle between the velocities before and after, in radians."""
        (a, b), (c, d) = self.velocity_in, self.velocity_out
        return float(abs(np.arctan2(a * d - b * c, a * c + b * d)))

    def place_sd(self, direction: Floats) -> float:
        """The uncertainty of `xy` along a direction. The slower path says more about where the two cross."""
        sds = np.array([curve.along(direction, self.t)[1] for curve in (self.before, self.after)])
        speeds = np.abs([self.velocity_out @ direction, self.velocity_in @ direction]) + np.finfo(float).eps
        return float(np.hypot(np.hypot(*(sds * speeds / speeds.sum())), self.miss / 2))

    def pushes_up(self, down: Floats) -> bool:
        return bool(self.normal @ down < -UPWARD)

    def rebounds(self, down: Floats) -> bool:
        """Whether a fall along `down` became a rise."""
        return bool(self.velocity_in @ down > 0 > self.velocity_out @ down and self.pushes_up(down))


def reversals(path: Trace) -> list[tuple[slice, Contact]]:
    """The abrupt turning points along the path's main axis, each with the samples squeezed into it.

    A turn is judged over the whole motion from the turn before to the turn after, so a soft rebound counts,
    and only along that axis, so a track that slips sideways does not hide one.
    """
    along = path.xy @ path.main_axis
    least = max(LEAST_REBOUND * path.diameter, REBOUND_SIGMAS * float(np.median(path.noise)))
    edges = [0, *turning_points(along, least), len(path) - 1]
    turns = range(1, len(edges) - 1)
    sharp = {
        index for index in turns if _turn_sharpness(path, *edges[index - 1 : index + 2]) > REVERSAL_MARGIN
    }
    for coarse, ratio in _coarse_trains(path, along, edges):
        if ratio < SMOOTH_RATIO:
            sharp -= coarse
        elif ratio > SHARP_RATIO:
            sharp |= coarse
    found: dict[int, tuple[slice, Contact]] = {}
    for index in sorted(sharp):
        first, turn, last = edges[index - 1 : index + 2]
        if _is_rounded(path[first : last + 1], path.main_axis, turn - first):
            continue
        travels = np.abs(along[[first, last]] - along[turn])
        depth = min(SQUEEZE * path.diameter, SQUEEZE_SHARE * travels.min())
        inside = np.flatnonzero(np.abs(along[first : last + 1] - along[turn]) <= depth) + first
        squeeze = slice(int(inside[0]), int(inside[-1]) + 1)
        start = edges[index - 2] + 1 if index > 1 else 0
        before = path[found[index - 1][0].stop if index - 1 in found else start : squeeze.start]
        after = path[squeeze.stop : edges[index + 2] if index + 2 < len(edges) else None]
        contact = meeting(before, after, path.step)
        if contact and contact.jump > (travels / np.abs(path.t[[first, last]] - path.t[turn])).max():
            found[index] = squeeze, contact
    return list(found.values())


def _coarse_trains(path: Trace, along: Floats, edges: list[int]) -> Iterator[tuple[set[int], float]]:
    """The coarsely filmed turns at each end of a motion to and fro, and how much harder it turns there."""
    coarse = [i for i in range(1, len(edges) - 1) if edges[i + 1] - edges[i - 1] <= COARSE_SAMPLES]
    sides = [[index for index in coarse if index % 2 == side] for side in (0, 1)]
    if min(map(len, sides)) >= FEWEST_COARSE_TURNS:
        changes = np.abs(np.diff(np.diff(along) / np.diff(path.t))) / (path.t[2:] - path.t[:-2])
        first, second = (float(np.median(changes[np.take(edges, side) - 1])) for side in sides)
        yield from ((set(sides[0]), first / second), (set(sides[1]), second / first))


def _is_rounded(path: Trace, axis: Floats, turn: int) -> bool:
    """Whether the body brakes on its way into a turn and speeds up on its way out, over more than a squeeze.

    A body that rebounds is at its fastest next to the impact. A whipping pendulum's bob is not.
    """
    if not ROUNDED_STEPS <= turn < len(path) - ROUNDED_STEPS:
        return False
    along, noise = path.xy @ axis, np.sqrt(path.noise**2 @ axis**2)
    for side in (-1, 1):
        # The step next to the turning point may hold the impact itself.
        near, middle, far = turn + side * np.array([1, 2, ROUNDED_STEPS])
        inner, outer = (
            abs((along[b] - along[a]) / (path.t[b] - path.t[a])) for a, b in ((near, middle), (middle, far))
        )
        doubt = ROUNDED_SIGMAS * noise[middle] / path.step
        if outer - inner < doubt or abs(along[far] - along[turn]) < DEEPEST_SQUEEZE * path.diameter:
            return False
    return True


def _turn_sharpness(path: Trace, first: int, turn: int, last: int) -> float:
    reach = max(SHORTEST_PIECE, 2 * min(turn - first, last - turn))
    near = path[max(first, turn - reach) : min(last, turn + reach) + 1]
    times = path.t[turn] + path.step * CORNER_TIMES
    return _sharpness(near, path.main_axis, times) if len(near) >= CORNER_TERMS else -np.inf


def contact_between(first: Piece, second: Piece, path: Trace) -> Contact | None:
    """Where two pieces of `path` meet, if the velocity changes abruptly there."""
    contact = meeting(first.path, second.path, path.step)
    if not contact or contact.jump <= ABRUPT_SHARE * max(first.top_speed, second.top_speed):
        return None
    for reach in CORNER_REACHES:
        back, ahead = (min(reach, max(SHORTEST_PIECE, len(piece.path) // 2 + 1)) for piece in (first, second))
        near = path.between(first.path.t[-back], second.path.t[ahead - 1])
        if _sharpness(near, contact.normal, np.array([contact.t])) > CORNER_MARGIN:
            return contact
    return None


def meeting(first: Trace, second: Trace, step: float) -> Contact | None:
    """The moment at which the curves that end `first` and start `second` pass closest."""
    if min(len(first), len(second)) < 2:
        return None
    before, after = fit_curve(first[-NEAR_SAMPLES:]), fit_curve(second[:NEAR_SAMPLES])
    last_seen, next_seen = float(first.t[-1]), float(second.t[0])
    t = (last_seen + next_seen) / 2
    for _ in range(MEETING_STEPS):
        change = after.at(t, 1) - before.at(t, 1)
        jump = float(np.hypot(*change))
        if not jump:
            return None
        t -= float((after.at(t) - before.at(t)) @ change) / jump**2
        t = min(max(t, last_seen - step), next_seen + step)
    normal = change / jump
    miss = float(np.hypot(*(after.at(t) - before.at(t))))
    blur = np.hypot(before.along(normal, t)[1], after.along(normal, t)[1])
    return Contact(
        t=t,
        t_sd=float(np.hypot(np.hypot(blur, miss / 2) / jump, LEAST_TIME_SD * step)),
        xy=(before.at(t) + after.at(t)) / 2,
        normal=normal,
        jump=jump,
        before=before,
        after=after,
        miss=miss,
        unseen=next_seen - last_seen,
    )


def _sharpness(path: Trace, axis: Floats, times: Floats) -> float:
    """The chi-squared along `axis` by which a corner at one of these times beats a smooth curve."""
    span = np.ptp(path.t)
    tau = (path.t - times.mean()) / span
    weight = 1 / np.sqrt(path.noise**2 @ axis**2)
    target = path.xy @ axis * weight

    def misfit(*terms: Floats) -> float:
        design = np.column_stack([tau**0, tau, tau**2, *terms]) * weight[:, None]
        return float(((design @ np.linalg.lstsq(design, target)[0] - target) ** 2).sum())

    pasts = np.maximum(path.t - times[:, None], 0) / span
    corner, best = min((misfit(past, past**2), index) for index, past in enumerate(pasts))
    if misfit(pasts[best] ** 2) - corner < CLEAR_SIGMAS**2:
        return -np.inf
    return misfit(tau**3, tau**4) - CORNER_HANDICAP * corner
