"""The centre and size of a round object, from its edge found along rays to a fraction of a pixel."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.video.background import Background
from pivot_estimators.video.track import Track

RAYS = 32
RADII = np.linspace(0.3, 1.7, 29, dtype=np.float32)  # Along each ray, in radii of the expected outline.
ANGLES = np.arange(RAYS) * 2 * np.pi / RAYS
DIRECTIONS = np.stack([np.cos(ANGLES), np.sin(ANGLES)], axis=1)
# A near circle's radius by angle: its mean, the centre's offset and two terms of elongation.
HARMONICS = np.column_stack([np.ones(RAYS), DIRECTIONS, np.cos(2 * ANGLES), np.sin(2 * ANGLES)])
MIN_CONTRAST = 10  # Levels: a weaker edge is not used.
EDGE_SCATTER = 0.05  # Radii, and
EDGE_FLOOR = 0.3  # px: how far a good edge point may lie from the ellipse.
INDEPENDENT_RAYS = 0.2  # Neighbouring rays share their errors, so each counts for this much.


@dataclass(frozen=True)
class Ellipses:
    """One ellipse a frame: `axes` (n, 2, 2) is symmetric and takes the unit circle to it.

    `support` is the share of the outline that lies on the ellipse, and `spread` (n, 3) the standard
    uncertainty of the radius, x and y.
    """

    centres: Floats
    axes: Floats
    support: Floats
    spread: Floats


def _contrast(background: Background, indices: NDArray[np.intp], points: Floats) -> tuple[Floats, Floats]:
    """At points (frames, rays, radii, 2): the change in brightness, and the change in colour beyond a shadow's."""
    seen, empty = np.empty((2, *points.shape[:3], 3), np.uint8)
    for row, index in enumerate(indices.tolist()):
        seen[row], empty[row] = background.sample(index, points[row])
    light, behind = seen[..., 0].astype(np.float32), empty[..., 0].astype(np.float32)
    shade = np.minimum((light + 8) / (behind + 8), 1)
    red, blue = (seen[..., c] - np.float32(128) - (empty[..., c] - np.float32(128)) * shade for c in (1, 2))
    return light - behind, red * red + blue * blue


def _edges(
    background: Background, indices: NDArray[np.intp], centres: Floats, axes: Floats, blur: Floats
) -> Floats:
    """Where each ray's contrast falls to half, in radii; NaN if it never does."""
    spokes = (DIRECTIONS @ axes).astype(np.float32)
    points = centres[:, None, None].astype(np.float32) + spokes[:, :, None] * RADII[:, None]
    brighter, colour = _contrast(background, indices, points)
    core = RADII < 0.8
    # A shadow darkens and hardly tints, so darkening counts only for an object with little else to show.
    other = np.sqrt(np.median((9 * colour + np.maximum(brighter, 0) ** 2)[:, ::2, core], axis=(1, 2)))
    darkening = np.clip(1.3 - other / 45, 0.15, 1).astype(np.float32)[:, None, None]
    contrast = np.sqrt(4 * colour + np.maximum(brighter, -darkening * brighter) ** 2)
    lengths = np.linalg.norm(spokes, axis=2)
    smear = np.abs(np.einsum("nrc,nc->nr", spokes, blur)) / lengths**2
    inner = np.clip(0.8 - 1.5 / lengths - 0.5 * smear, RADII[0], 1)[..., None] - 0.01
    level = np.where((inner <= RADII) & (RADII < 1), contrast, 0).max(axis=2)
    share = contrast / np.maximum(level, 1)[..., None]
    passed = np.maximum.accumulate((share > 0.75) & (inner <= RADII), axis=2)
    cover = np.minimum.accumulate(np.where(passed, np.clip(2.5 * share - 0.75, 0, 1), 1), axis=2)
    radius = RADII[0] + (cover.sum(axis=2) - 0.5) * (RADII[1] - RADII[0])
    ends = centres[:, None] + spokes * radius[..., None]
    inside = ((ends > 0.5) & (ends < np.array(background.extent) - 1.5)).all(axis=2)
    return np.where(inside & (level > MIN_CONTRAST) & (cover[..., -1] < 0.05), radius, np.nan)


def _fit(edges: Floats, radius: Floats) -> tuple[Floats, Floats, Floats]:
    """Harmonics of each outline, robust to a hand or shadow on one side; their support and spread."""
    found = ~np.isnan(edges)
    excess = np.where(found, edges - 1, 0)
    tolerance = (EDGE_SCATTER + EDGE_FLOOR / radius)[:, None]
    weights = found.astype(float)
    products = (HARMONICS[:, :, None] * HARMONICS[:, None]).reshape(RAYS, -1)
    for widening, stiffness in ((4, 8), (2.5, 4), (1.5, 1), (1, 0.3), (1, 0.3)):
        normal = (weights @ products).reshape(-1, 5, 5) + np.diag([0.05, 0.02, 0.02, stiffness, stiffness])
        terms = np.linalg.solve(normal, ((weights * excess) @ HARMONICS)[..., None])[..., 0]
        misses = excess - terms @ HARMONICS.T
        weights = found / (1 + (misses / (widening * tolerance)) ** 4)
    total = weights.sum(axis=1)
    scatter = ((weights * misses**2).sum(axis=1) + 2 * tolerance[:, 0] ** 2) / np.maximum(total - 3, 1)
    variances = np.diagonal(np.linalg.inv(normal), axis1=1, axis2=2)[:, :3]
    return terms, total / RAYS, np.sqrt(variances * scatter[:, None] / INDEPENDENT_RAYS) * radius[:, None]


def fit_ellipses(background: Background, track: Track, indices: NDArray[np.intp], steps: Floats) -> Ellipses:
    """Refine the track's outlines in these frames. `steps` (n, 2) is its motion in a frame, which bounds blur."""
    rows = track.samples[indices]
    centres = track.centres[indices]
    cos, sin = np.cos(rows["orientation"]), np.sin(rows["orientation"])
    turn = np.array([[cos, -sin], [sin, cos]]).transpose(2, 0, 1)
    axes = turn * np.stack([rows["length"], rows["width"]], axis=1)[:, None] / 2 @ turn.transpose(0, 2, 1)
    for _ in range(2):
        radius = np.sqrt(np.linalg.det(axes))
        terms, support, spread = _fit(_edges(background, indices, centres, axes, steps), radius)
        mean, right, down, plus, cross = np.clip(terms, -0.3, 0.3).T
        centres = centres + (axes @ np.stack([right, down], axis=1)[..., None])[..., 0]
        axes = axes @ np.array([[1 + mean + plus, cross], [cross, 1 + mean - plus]]).transpose(2, 0, 1)
        squares, turn = np.linalg.eigh(axes @ axes.transpose(0, 2, 1))
        axes = turn * np.sqrt(np.maximum(squares, 1))[:, None] @ turn.transpose(0, 2, 1)
    return Ellipses(centres, axes, support, spread)
