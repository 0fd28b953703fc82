"""The centre and size of a round object, from its edge found along rays to a fraction of a pixel."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.video.background import NEUTRAL, Background
from pivot_estimators.video.series import ramp

RAYS = 32  # Enough to outvote a hand or a shadow on one side.
STEP = 0.05  # Radii between the readings on a ray: a pixel, on a ball 40 px wide.
RADII = np.arange(0.3, 1.71, STEP, dtype=np.float32)  # Along each ray, in radii of the expected outline.
ANGLES = np.arange(RAYS) * 2 * np.pi / RAYS
DIRECTIONS = np.stack([np.cos(ANGLES), np.sin(ANGLES)], axis=1)
# A near circle's radius by angle: its mean, the centre's offset and two terms of elongation.
HARMONICS = np.column_stack([np.ones(RAYS), DIRECTIONS, np.cos(2 * ANGLES), np.sin(2 * ANGLES)])
MIN_CONTRAST = 10  # Levels: a weaker edge is not used.
EDGE_SCATTER = 0.04  # Radii, and
EDGE_FLOOR = 0.3  # px: how far a good edge point may lie from the ellipse.
INDEPENDENT_RAYS = 0.2  # Neighbouring rays share their errors, so each counts for this much.
ROUNDNESS_PRIOR = 0.3  # The weight, in rays, that holds an outline to its expected elongation.
NEAR_EXPECTED = 0.13  # Radii from the expected outline, over which a steep edge is preferred.
CORE_CONTRAST = 45  # Levels of colour or light in an object, with which darkening hardly counts as its edge.
COVERED = 0.75  # Of a ray's greatest contrast: from here on it is inside the object.
LEAST_DARKENING, MOST_DARKENING = 0.15, 1.3  # What darkening counts for then, and with none; 1 at most.
VEIL = 8  # Levels of stray light, which keep the ratio of two blacks finite.
CORE = np.s_[:10:2, :, ::2]  # Every other radius up to 0.7, on every other ray: surely on the object.
CORE_COLOUR, FADING_COLOUR, STEEP_COLOUR = 9, 4, 1.5  # Weights of squared Cr and Cb, against 1 for Y.
WITHIN = RADII < 1 - STEP / 2  # Where a ray's greatest contrast is sought,
INNERMOST, BLUR = 0.8, 1.5  # from this many radii out, less these px and half the smear.
COVER_SLOPE, COVER_OFFSET = 2.5, 0.75  # A share of that contrast from 0.3 to 0.7 is a cover from 0 to 1.
UNCOVERED = 0.05  # The cover at a ray's end, above which it never left the object.
STEEP_FROM, STEEP_TO = 8, 21  # Places in RADII, 0.7 to 1.3, between which a steep edge is sought.
WHOLE_EDGE = 5  # Such places to either side, over which an edge's whole contrast is read.
CRISP = (0.3, 0.55)  # Shares of that contrast in its steepest step, and
CRISP_RADII = (4, 8)  # px of radius, at which an edge is not crisp and fully so.
PEAK = 0.9  # Of the slope beside it: a gentler one is the flank of an edge further off.
CRISP_PREFERENCE = 0.8  # Of its weight, which a fading edge yields to a crisp one on its ray.
PLACE_PRIOR = (0.05, 0.02, 0.02)  # The weights, in rays, that hold the radius, x and y when no edge shows.
WIDENINGS = ((4.0, 2.5, 1.5, 1.0), (2.0, 1.0, 1.0))  # Of the tolerance, in each round of two readings.
MAX_CHANGE = 0.3  # Radii by which one reading may move any harmonic. The rays see no further.

# Y, Cr and Cb at each radius of each ray of each frame: (3, radii, frames, rays).
Planes = NDArray[np.float32]


@dataclass(frozen=True)
class Ellipses:
    """One ellipse a frame: `axes` (n, 2, 2) is symmetric and takes the unit circle to it.

    `support` is the share of it that parts the object from the empty scene, and `spread` (n, 3) the standard
    uncertainty of the radius, x and y.
    """

    centres: Floats
    axes: Floats
    support: Floats
    spread: Floats


def axes_of(length: Floats, width: Floats, orientation: Floats) -> Floats:
    """The symmetric matrices that take the unit circle to these ellipses."""
    cos, sin = np.cos(orientation), np.sin(orientation)
    turn = np.array([[cos, -sin], [sin, cos]]).transpose(2, 0, 1)
    return np.asarray(turn * np.stack([length, width], axis=1)[:, None] / 2 @ turn.transpose(0, 2, 1))


def extents_of(axes: Floats) -> tuple[Floats, Floats, Floats]:
    """Length, width and orientation of the ellipses to which any 2x2 matrices take the unit circle."""
    squares, turn = np.linalg.eigh(axes @ axes.transpose(0, 2, 1))
    width, length = 2 * np.sqrt(np.maximum(squares, 1)).T
    return length, width, np.arctan2(turn[:, 1, 1], turn[:, 0, 1])


def _fading_edges(seen: Planes, empty: Planes, inner: Floats) -> Floats:
    """Where each ray's contrast with the empty scene falls to half, which blur does not move; else NaN."""
    brighter = seen[0] - empty[0]
    shade = np.minimum((seen[0] + VEIL) / (empty[0] + VEIL), 1)
    red, blue = seen[1:] - NEUTRAL - (empty[1:] - NEUTRAL) * shade
    colour = red * red + blue * blue
    # A shadow darkens and hardly tints, so darkening counts only for an object with little else to show.
    other = np.sqrt(np.median(CORE_COLOUR * colour[CORE] + np.maximum(brighter[CORE], 0) ** 2, axis=(0, 2)))
    darkening = np.clip(MOST_DARKENING - other / CORE_CONTRAST, LEAST_DARKENING, 1).astype(np.float32)[
        :, None
    ]
    contrast = np.sqrt(FADING_COLOUR * colour + np.maximum(brighter, -darkening * brighter) ** 2)
    contrast *= RADII[:, None, None] >= inner.astype(np.float32)
    level = contrast[WITHIN].max(axis=0)
    contrast /= np.maximum(level, 1)
    cover, covered, passed = np.ones_like(level), np.zeros_like(level), np.zeros(level.shape, bool)
    for share in contrast:
        passed |= share > COVERED
        np.minimum(cover, np.maximum(COVER_SLOPE * share - COVER_OFFSET, 0), out=cover, where=passed)
        covered += cover
    return np.where((level > MIN_CONTRAST) & (cover < UNCOVERED), RADII[0] + (covered - 0.5) * STEP, np.nan)


def _steep_edges(seen: Planes, lengths: Floats) -> tuple[Floats, Floats]:
    """Each ray's steepest change near the expected outline, and from 0 to 1 how crisp it is."""

    def change(reach: int) -> Planes:
        outer, inner = (seen[:, STEEP_FROM + shift : STEEP_TO + shift] for shift in (reach, -reach))
        light, red, blue = outer - inner
        return np.asarray(np.sqrt(light * light + STEEP_COLOUR * (red * red + blue * blue)))

    slopes, radii = change(1), RADII[STEEP_FROM:STEEP_TO]
    nearness = np.exp(-0.5 * ((radii[1:-1] - 1) / NEAR_EXPECTED) ** 2)[:, None, None]
    peak = (slopes[1:-1] * nearness).argmax(axis=0)[None] + 1
    before, at, after = (np.take_along_axis(slopes, peak + shift, 0)[0] for shift in (-1, 0, 1))
    radius = radii[peak[0]] + STEP * np.clip(
        (after - before) / np.maximum(2 * (2 * at - before - after), 1e-3), -1, 1
    )
    steepness = at / np.maximum(np.take_along_axis(change(WHOLE_EDGE), peak, 0)[0], at + 1)
    crisp = (
        ramp(steepness, *CRISP) * ramp(at, MIN_CONTRAST / 2, 2 * MIN_CONTRAST) * ramp(lengths, *CRISP_RADII)
    )
    return radius, crisp * (at >= PEAK * np.maximum(before, after))


def find_edges(
    background: Background, indices: NDArray[np.intp], centres: Floats, axes: Floats, steps: Floats
) -> tuple[Floats, Floats]:
    """Two readings of the edge on each ray, in radii, and the weight of each: shapes (frames, 2 * rays)."""
    spokes = DIRECTIONS @ axes
    points = np.empty((len(indices), len(RADII), RAYS, 2), np.float32)
    points[:] = spokes.astype(np.float32)[:, None]
    points *= RADII[:, None, None]
    points += np.tile(centres.astype(np.float32), RAYS).reshape(-1, 1, RAYS, 2)
    sampled = np.array(
        [background.sample(index, at) for index, at in zip(indices.tolist(), points, strict=True)]
    )
    seen, empty = np.ascontiguousarray(sampled.transpose(1, 4, 2, 0, 3)).astype(np.float32)
    lengths = np.linalg.norm(spokes, axis=2)
    smear = np.abs(np.einsum("nrc,nc->nr", spokes, steps)) / lengths**2
    fading = _fading_edges(seen, empty, INNERMOST - BLUR / lengths - smear / 2)
    steep, crisp = _steep_edges(seen, lengths)
    radii = np.hstack([np.nan_to_num(fading, nan=1), steep])
    ends = centres[:, None] + np.tile(spokes, (1, 2, 1)) * radii[..., None]
    inside = ((ends > 0.5) & (ends < np.array(background.extent) - 1.5)).all(axis=2)
    return radii, inside * np.hstack([np.isfinite(fading) * (1 - CRISP_PREFERENCE * crisp), crisp])


def _fit(
    radii: Floats, trust: Floats, radius: Floats, widenings: tuple[float, ...]
) -> tuple[Floats, Floats, Floats]:
    """Harmonics of each outline, robust to a hand or shadow on one side; their support and spread."""
    harmonics = np.tile(HARMONICS, (2, 1))
    products = (harmonics[:, :, None] * harmonics[:, None]).reshape(2 * RAYS, -1)
    tolerance = (EDGE_SCATTER + EDGE_FLOOR / radius)[:, None]
    misses = excess = radii - 1
    for widening in widenings:
        agreement = 1 / (1 + np.square(np.square(misses / (widening * tolerance))))
        weights, stiffness = trust * agreement, ROUNDNESS_PRIOR * widening**2
        normal = np.einsum("nr,rp->np", weights, products).reshape(-1, 5, 5)
        normal += np.diag([*PLACE_PRIOR, stiffness, stiffness])
        terms = np.linalg.solve(normal, np.einsum("nr,rp->np", weights * excess, harmonics)[..., None])[
            ..., 0
        ]
        misses = excess - np.einsum("np,rp->nr", terms, harmonics)
    scatter = ((weights * misses**2).sum(axis=1) + 2 * tolerance[:, 0] ** 2) / np.maximum(
        weights.sum(axis=1) - 3, 1
    )
    variances = np.diagonal(np.linalg.inv(normal), axis1=1, axis2=2)[:, :3]
    support = (agreement * (trust > 0))[:, :RAYS].mean(axis=1)
    return terms, support, np.sqrt(variances * scatter[:, None] / INDEPENDENT_RAYS) * radius[:, None]


def fit_ellipses(
    background: Background, indices: NDArray[np.intp], centres: Floats, axes: Floats, steps: Floats
) -> Ellipses:
    """Refine outlines in these frames. `steps` (n, 2), the motion in a frame, bounds the blur."""
    for widenings in WIDENINGS:
        edges = find_edges(background, indices, centres, axes, steps)
        terms, support, spread = _fit(*edges, np.sqrt(np.linalg.det(axes)), widenings)
        mean, right, down, plus, cross = np.clip(terms, -MAX_CHANGE, MAX_CHANGE).T
        centres = centres + (axes @ np.stack([right, down], axis=1)[..., None])[..., 0]
        stretch = np.array([[1 + mean + plus, cross], [cross, 1 + mean - plus]]).transpose(2, 0, 1)
        axes = axes_of(*extents_of(axes @ stretch))
    return Ellipses(centres, axes, support, spread)
