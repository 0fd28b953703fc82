"""A camera's focal length, tilt and roll, from the straight edges of a built scene.

Most edges in a room or a street run in three perpendicular directions, and where their vanishing points
fall depends on the lens. Edges that say little leave the answer at its prior, with the prior's doubt.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from pivot.record import Floats
from pivot_estimators.geometry.lens import PRIOR, PRIOR_SD, UNKNOWN_LENS, Lens, world_axes
from pivot_estimators.media import Image

# What edges cannot see: distortion, a picture cropped off centre, and furniture a little askew.
LEAST_SD = np.array([0.03, 0.015, 0.005])
SHORTEST_EDGE = 0.03  # of the picture's longer side
MOST_EDGES = 120
FAINTEST = 1.0  # Grey levels. Any lower, and the borders of compression blocks pass for edges.
EDGE_SD = 0.7  # px, of each point along an edge
# Compression pulls an edge that climbs less than a pixel onto the grid, so it is doubted this much more.
GRID_DOUBT = 3.0
ASKEW_SD = 0.002  # rad, of an edge that does follow an axis
ALIGNED_SHARE = 0.6  # Of the edges, taken to follow one of the three axes.
GUESSES, STARTS, RESAMPLES = 1500, 8, 12
# Extra doubt in radians at each step of the search, so that a rough guess finds the edges near it.
ANNEALING = (0.04, 0.03, 0.02, 0.012, 0.007, 0.004, 0.002, 0.0, 0.0, 0.0)
LONGEST_STEP = 0.2  # In radians, or log focal length. Further off, other edges would take over.
NUDGE = 1e-5  # The same units, for finite differences.
WORST_MISS = 100  # Squared standard deviations. The odds are nil there, and exp is slow where it underflows.


@dataclass(frozen=True)
class _Edges:
    """Straight edges, in longer sides of the picture from its principal point."""

    middle: Floats
    direction: Floats
    sd: Floats
    prior: Floats

    def misses(self, cameras: Floats) -> Floats:
        """The sine of the angle by which each edge misses each vanishing point: (cameras, 3, edges)."""
        axes = world_axes(cameras[:, 1], cameras[:, 2], cameras[:, 3])[..., None]
        focal = np.exp(cameras[:, 0, None, None])
        x, y = (focal * axes[:, :, n] - axes[:, :, 2] * self.middle[:, n] for n in (0, 1))
        return np.asarray((x * self.direction[:, 1] - y * self.direction[:, 0]) / np.sqrt(x * x + y * y))

    def odds(self, misses: Floats, slack: float) -> Floats:
        """How much likelier each miss is for an edge along that axis than for one that points anywhere."""
        sd = np.hypot(self.sd, slack)
        density = np.exp(-np.minimum((misses / sd) ** 2, WORST_MISS) / 2) / (sd * math.sqrt(2 * math.pi))
        return np.asarray(ALIGNED_SHARE / 3 * density / ((1 - ALIGNED_SHARE) / math.pi))

    def merit(self, cameras: Floats, slack: float, weights: Floats | float = 1.0) -> Floats:
        """Each camera's log posterior, up to a constant."""
        fit = (np.log1p(self.odds(self.misses(cameras), slack).sum(axis=1)) * weights).sum(axis=1)
        return np.asarray(fit - (((cameras - self.prior) / PRIOR_SD) ** 2).sum(axis=1) / 2)

    def refined(self, cameras: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """The nearest best cameras and their information matrices, by reweighted Gauss-Newton steps."""
        for slack in ANNEALING:
            misses = self.misses(cameras)
            odds = self.odds(misses, slack)
            weight = weights[:, None] * odds / (1 + odds.sum(axis=1, keepdims=True)) / (self.sd**2 + slack**2)
            slopes = np.stack([self.misses(cameras + nudge) - misses for nudge in NUDGE * np.eye(4)], axis=1)
            slopes = slopes.reshape(len(cameras), 4, -1) / NUDGE
            weighted = slopes * weight.reshape(len(cameras), 1, -1)
            information = weighted @ slopes.mT + np.diag(PRIOR_SD**-2)
            pull = (
                weighted @ misses.reshape(len(cameras), -1, 1)
                + ((cameras - self.prior) / PRIOR_SD**2)[..., None]
            )
            cameras = cameras - np.clip(
                np.linalg.solve(information, pull)[..., 0], -LONGEST_STEP, LONGEST_STEP
            )
        return cameras, information


def _edges(image: Image, principal: Floats, side: float, prior: Floats) -> _Edges | None:
    found = cv2.createLineSegmentDetector(quant=FAINTEST).detect(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))[0]
    ends = np.reshape([] if found is None else found, (-1, 2, 2)).astype(np.float64) + 0.5
    run = ends[:, 1] - ends[:, 0]
    length = np.hypot(*run.T)
    kept = np.argsort(-length)[: min(MOST_EDGES, int((length > SHORTEST_EDGE * side).sum()))]
    if len(kept) < len(PRIOR):
        return None
    doubt = np.where(np.abs(run[kept]).min(axis=1) < 1, GRID_DOUBT, 1.0)
    sd = np.hypot(doubt * EDGE_SD * np.sqrt(12 / length[kept] ** 3), ASKEW_SD)
    return _Edges((ends[kept].mean(axis=1) - principal) / side, run[kept] / length[kept, None], sd, prior)


def find_lens(image: Image, principal: Floats, side: float, roll: float = 0.0) -> Lens:
    """The lens of a BGR picture. `principal` and the whole picture's longer `side` are in its pixels.

    `roll` is roughly known: edges cannot tell a sideways picture from an upright one.
    """
    prior = PRIOR + np.array([0, 0, roll, 0])
    edges = _edges(image, principal, side, prior)
    if edges is None:
        return Lens(prior[:3], UNKNOWN_LENS.covariance)
    rng, count = np.random.default_rng(0), len(edges.sd)
    guesses = rng.normal(prior, PRIOR_SD, (GUESSES, 4))
    guesses[:, 3] = rng.uniform(-math.pi / 4, math.pi / 4, GUESSES)
    starts = guesses[np.argsort(-edges.merit(guesses, ANNEALING[0]))[:STARTS]]
    # Refitting with the edges reweighted at random shows an answer that hangs on a few of them.
    resampled = np.vstack([np.ones(count), rng.exponential(size=(RESAMPLES, count))])
    weights = np.repeat(resampled, STARTS, axis=0)
    cameras, information = edges.refined(np.tile(starts, (len(resampled), 1)), weights)
    merit = edges.merit(cameras, 0.0, weights).reshape(-1, STARTS)
    best = merit.argmax(axis=1) + STARTS * np.arange(len(resampled))
    fitted, scatter = np.linalg.inv(information[best[0]])[:3, :3], np.cov(cameras[best, :3].T)
    lens = Lens(cameras[best, :3].mean(axis=0), fitted + scatter + np.diag(LEAST_SD**2))
    # The more the refits disagree, the further the focal length falls back on its prior.
    trust = PRIOR_SD[0] ** 2 / (PRIOR_SD[0] ** 2 + scatter[0, 0])
    variance = min(lens.covariance[0, 0] - (1 - trust) * scatter[0, 0], PRIOR_SD[0] ** 2)
    return lens.with_focal(PRIOR[0] + trust * (lens.mean[0] - PRIOR[0]), variance)
