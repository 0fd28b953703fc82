"""Short polynomial curves through a path, and the cheapest way to cover a path with them.

A quadratic here is only a local approximation: motion that is not one simply takes several.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pivot.record import Floats
from pivot_estimators.events.trace import Trace

Measured = tuple[float, float]
"""A value and its standard uncertainty."""

# Samples. A quadratic needs three, and the search for pieces grows with the longest.
SHORTEST_PIECE = 3
LONGEST_PIECE = 72
# In units of chi-squared: what a further piece, and a sample left out, must gain.
PIECE_COST = 30.0
STRAY_COST = 18.0
# Sizes. An object that stays within this is at rest.
REST_EXTENT = 0.08
# Standard uncertainties by which a pull is taken as seen, and by which any other difference is taken as real.
FALL_SIGMAS = 2.0
CLEAR_SIGMAS = 3.0


@cache
def _differentiated(terms: int, times: int) -> tuple[Floats, Floats]:
    """The factor and the power of each of a polynomial's terms, once differentiated this many times."""
    factors = np.array([math.perm(power, times) for power in range(terms)], float)
    return factors, np.maximum(np.arange(terms, dtype=float) - times, 0)


@dataclass(frozen=True)
class Curve:
    """A polynomial in time through `path`. `coefficients` has shape (2 axes, terms), lowest power first."""

    path: Trace
    centre: float
    span: float
    coefficients: Floats
    covariance: Floats

    @property
    def degree(self) -> int:
        return int(self.coefficients.shape[1]) - 1

    def _basis(self, t: Floats | float, derivative: int) -> Floats:
        factors, powers = _differentiated(self.coefficients.shape[1], derivative)
        scaled = (np.asarray(t)[..., None] - self.centre) / self.span
        basis: Floats = factors / self.span**derivative * scaled**powers
        return basis

    def at(self, t: Floats | float, derivative: int = 0) -> Floats:
        """Position, or its derivative, with shape (..., 2)."""
        return self._basis(t, derivative) @ self.coefficients.T

    def sd(self, t: Floats | float, derivative: int = 0) -> Floats:
        """The standard uncertainty of `at`, on each axis."""
        basis = self._basis(t, derivative)
        sd: Floats = np.sqrt(np.abs(np.einsum("...i,aij,...j->...a", basis, self.covariance, basis)))
        return sd

    def along(self, direction: Floats, t: float, derivative: int = 0) -> Measured:
        """One component of `at`, and its standard uncertainty."""
        return float(self.at(t, derivative) @ direction), float(np.hypot(*self.sd(t, derivative) * direction))


def fit_curve(path: Trace, degree: int = 2) -> Curve:
    """Weighted least squares. Samples that miss by more than their uncertainty widen the covariance."""
    terms = min(degree + 1, len(path))
    centre, span = float(path.t[0] + path.t[-1]) / 2, float(path.t[-1] - path.t[0]) / 2
    design = np.vander((path.t - centre) / span, terms, increasing=True) / path.sd.T[:, :, None]
    target = (path.xy / path.sd).T
    covariance = np.linalg.inv(design.mT @ design)
    coefficients = (covariance @ design.mT @ target[..., None])[..., 0]
    misfit = (((design @ coefficients[..., None])[..., 0] - target) ** 2).sum(axis=1)
    widening = np.maximum(1.0, misfit / max(len(path) - terms, 1))[:, None, None]
    return Curve(path, centre, span, coefficients, covariance * widening)


@dataclass(frozen=True, eq=False)
class Piece:
    """Samples that one quadratic describes."""

    path: Trace

    @cached_property
    def curve(self) -> Curve:
        return fit_curve(self.path)

    @cached_property
    def acceleration(self) -> Floats:
        return self.curve.at(self.curve.centre, 2)

    @cached_property
    def top_speed(self) -> float:
        return float(np.hypot(*self.curve.at(self.path.t[[0, -1]], 1).T).max())

    def sag(self, direction: Floats) -> float:
        """How far its acceleration along `direction` takes the middle of the piece from its chord."""
        return float(self.acceleration @ direction * np.ptp(self.path.t) ** 2 / 8)

    def falls(self, down: Floats) -> bool:
        """Whether it clearly accelerates along `down`."""
        pull, sd = self.curve.along(down, self.curve.centre, 2)
        return pull > FALL_SIGMAS * sd

    @cached_property
    def at_rest(self) -> bool:
        travel = np.hypot(*np.ptp(self.curve.at(self.path.t), axis=0))
        return bool(travel / self.path.diameter < REST_EXTENT)


def cover(path: Trace) -> list[Piece]:
    """Split a path into the pieces that quadratics fit best. Stray samples belong to none."""
    if len(path) < SHORTEST_PIECE:
        return []
    costs = _piece_costs(path)
    best = np.zeros(len(path) + LONGEST_PIECE + 1)
    lengths = np.zeros(len(path), dtype=np.intp)
    for start in reversed(range(len(path))):
        totals = costs[start] + best[start + 1 : start + 1 + costs.shape[1]]
        lengths[start] = totals.argmin() + 1
        best[start] = totals[lengths[start] - 1]
    pieces, start = [], 0
    while start < len(path):
        stop = start + int(lengths[start])
        if stop - start >= SHORTEST_PIECE:
            pieces.append(Piece(path[start:stop]))
        start = stop
    return pieces


def _piece_costs(path: Trace) -> Floats:
    """The cost of a piece by its start and length, from running sums of the least-squares moments."""
    longest = min(LONGEST_PIECE, len(path))

    def ahead(values: Floats) -> Floats:
        return sliding_window_view(np.r_[values, np.full(longest - 1, np.nan)], longest)

    t = (ahead(path.t) - path.t[:, None]) / path.step
    costs = np.full(t.shape, PIECE_COST)
    for axis in range(2):
        weight = ahead(path.noise[:, axis] ** -2)
        x = ahead(path.xy[:, axis]) - path.xy[:, axis, None]
        s0, s1, s2, s3, s4 = (np.cumsum(weight * t**power, axis=1) for power in range(5))
        b0, b1, b2 = (np.cumsum(weight * x * t**power, axis=1) for power in range(3))
        with np.errstate(all="ignore"):
            m11, m12, m22 = s2 - s1 * s1 / s0, s3 - s1 * s2 / s0, s4 - s2 * s2 / s0
            c1, c2 = b1 - s1 * b0 / s0, b2 - s2 * b0 / s0
            explained = b0**2 / s0 + c1**2 / m11 + (c2 - m12 * c1 / m11) ** 2 / (m22 - m12**2 / m11)
        costs += np.cumsum(weight * x * x, axis=1) - explained
    costs[~np.isfinite(costs)] = np.inf
    costs[:, : SHORTEST_PIECE - 1] = np.inf
    costs[:, 0] = STRAY_COST
    return costs
