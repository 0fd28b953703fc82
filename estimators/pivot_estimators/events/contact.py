"""Telling an abrupt change of velocity from a smooth one, and timing it more finely than a frame."""

from dataclasses import dataclass

import numpy as np

from pivot.record import Floats
from pivot_estimators.events.curve import SHORTEST_PIECE, Curve, Piece, fit_curve
from pivot_estimators.events.path import Path

# Samples on each side that say how the object arrived and how it left.
NEAR_SAMPLES = 10
# An abrupt change is at least this share of the fastest speed nearby, and this many standard deviations.
ABRUPT_SHARE = 0.12
ABRUPT_SIGMAS = 3.0
# Samples on each side over which a corner is compared with a smooth turn.
CORNER_SAMPLES = 5
# Chi-squared by which a corner must beat a smooth turn. It needs less where the acceleration on both
# sides opposes the change, since a smooth turn would then have to reverse twice.
CORNER_MARGIN = 10.0
OPPOSED_CORNER_MARGIN = 1.0
# Steps. Exposure, rolling shutter and the squeeze of an impact blur any contact time by about this much.
LEAST_TIME_SD = 0.03


@dataclass(frozen=True, eq=False)
class Contact:
    """An abrupt change of velocity, in the direction `normal`.

    `miss` is how far apart the paths before and after pass, and `unseen` the time between them.
    """

    t: float
    t_sd: float
    xy: Floats
    normal: Floats
    before: Curve
    after: Curve
    miss: float
    unseen: float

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

    def rebounds(self, down: Floats) -> bool:
        """Whether a fall along `down` became a rise."""
        return bool(self.velocity_in @ down > 0 > self.velocity_out @ down and self.normal @ down < -0.5)


def contact_between(first: Piece, second: Piece, path: Path) -> Contact | None:
    """Where two pieces of `path` meet, if the velocity changes abruptly there."""
    before, after = fit_curve(first.path[-NEAR_SAMPLES:]), fit_curve(second.path[:NEAR_SAMPLES])
    last_seen, next_seen = float(first.path.t[-1]), float(second.path.t[0])
    t = (last_seen + next_seen) / 2
    for _ in range(4):
        change = after.at(t, 1) - before.at(t, 1)
        jump = float(np.hypot(*change))
        if jump <= ABRUPT_SHARE * max(first.top_speed, second.top_speed):
            return None
        t -= float((after.at(t) - before.at(t)) @ change) / jump**2
        t = min(max(t, last_seen - path.step), next_seen + path.step)
    normal = change / jump
    opposed = max(first.acceleration @ normal, second.acceleration @ normal) < 0
    halves = [max(SHORTEST_PIECE, len(piece.path) // 2 + 1) for piece in (first, second)]
    reaches = [[min(CORNER_SAMPLES, half) for half in halves]]
    # A soft rebound is round from close by, and a corner at the scale of the motion on either side.
    if before.at(t, 1) @ after.at(t, 1) < 0 or opposed:
        reaches.append(halves)
    if not any(
        _is_corner(
            path.between(first.path.t[-back:][0], second.path.t[:ahead][-1]),
            t,
            OPPOSED_CORNER_MARGIN if opposed else CORNER_MARGIN,
        )
        for back, ahead in reaches
    ):
        return None
    miss = float(np.hypot(*(after.at(t) - before.at(t))))
    blur = np.hypot(before.along(normal, t)[1], after.along(normal, t)[1])
    return Contact(
        t=t,
        t_sd=float(np.hypot(np.hypot(blur, miss / 2) / jump, LEAST_TIME_SD * path.step)),
        xy=(before.at(t) + after.at(t)) / 2,
        normal=normal,
        before=before,
        after=after,
        miss=miss,
        unseen=next_seen - last_seen,
    )


def _is_corner(path: Path, t: float, margin: float) -> bool:
    """Whether a curve with a corner at `t` fits better than a smooth one with as many terms."""
    tau = (path.t - t) / np.ptp(path.t)
    past = np.maximum(tau, 0)
    weight = 1 / path.noise.mean(axis=1, keepdims=True)

    def misfit(*terms: Floats) -> float:
        design = np.column_stack([tau**0, tau, tau**2, *terms]) * weight
        target = path.xy * weight
        return float(((design @ np.linalg.lstsq(design, target)[0] - target) ** 2).sum())

    corner = misfit(past, past**2)
    return misfit(past**2) - corner > ABRUPT_SIGMAS**2 and misfit(tau**3, tau**4) > 1.3 * corner + margin
