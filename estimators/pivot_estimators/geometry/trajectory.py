"""One object's motion in the camera's frame (x right, y down, z forward), in its own diameters.

Depth comes from apparent size alone, so no law of motion shapes it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.geometry.sightings import Sightings
from pivot_estimators.geometry.vectors import Vectors, stacked

# Changing backgrounds shift an outline by this share of its size, for about this many seconds. Blur adds
# up to the second share, which is reached at one size a frame.
SIZE_DRIFT, BLUR_DRIFT, DRIFT_TIME = 0.02, 0.05, 0.15
# Motion that is not a flight is cut into pieces of this many seconds, over which a cubic holds.
PIECE_TIME = 0.35
FEWEST_SAMPLES, MOST_SAMPLES = 7, 240
STRAY_SD = 2.5  # A size further than this from the fit is trusted less.
REWEIGHTINGS = 3  # Fits in turn, each doubting the strays of the last.
# Weights of the newest difference in the moving averages. The paper names these and we chose the values.
VELOCITY_WEIGHT, ACCELERATION_WEIGHT = 0.5, 0.3
# Samples in which the filters' response to one blip dies away, and the blip's place, past their first gaps.
RESPONSE_SAMPLES, BLIP = 40.0, 4


@dataclass(frozen=True)
class Trajectory:
    """One row for each sighting. Positions lie on each frame's own line of sight, at the fitted depth."""

    position: Vectors
    velocity: Vectors
    acceleration: Vectors
    smooth_velocity: Vectors
    smooth_acceleration: Vectors


def _least_squares(design: Floats, values: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """The matrix that takes values to coefficients, and their covariance, widened by any misfit."""
    weighted = np.linalg.solve(noise, design).T
    covariance = np.linalg.inv(weighted @ design)
    residual = values - design @ covariance @ weighted @ values
    misfit = residual @ np.linalg.solve(noise, residual) / max(len(values) - design.shape[1], 1)
    return covariance @ weighted, covariance * max(misfit, 1.0)


def _on_rays(rays: Floats, ray_sd: Floats, depth: Floats, depth_variance: Floats) -> Vectors:
    along = rays[:, :, None] * rays[:, None] * depth_variance[:, None, None]
    return Vectors(rays * depth[:, None], along + np.eye(3) * (ray_sd * depth[:, None])[:, None] ** 2)


def _fit_piece(
    degree: int, t: Floats, rays: Floats, ray_sd: Floats, depth: Floats, depth_sd: Floats
) -> list[Vectors]:
    """Position, velocity and acceleration. A derivative that too few samples leave open is missing."""
    terms, lag = min(degree + 1, max(len(t) - 1, 1)), t - t.mean()
    design = np.vander(lag, terms, increasing=True)
    usual = np.median(depth)
    steps = np.linalg.norm(np.diff(rays, axis=0), axis=1) * usual
    wander = usual * (SIZE_DRIFT + BLUR_DRIFT * np.minimum(np.fmax(np.r_[0, steps], np.r_[steps, 0]), 1))
    drift = np.outer(wander, wander) * np.exp(-(((t[:, None] - t) / DRIFT_TIME) ** 2) / 2)
    sd = depth_sd * usual
    for _ in range(REWEIGHTINGS):
        solver, depth_covariance = _least_squares(design, depth, drift + np.diag(sd**2))
        fitted = design @ solver @ depth
        sd = np.maximum(depth_sd * usual, np.abs(depth - fitted) / STRAY_SD)
    coefficients, covariance = np.zeros((3, terms)), np.zeros((3, terms, 3, terms))
    by_depth = np.stack([np.eye(terms)] * 3)
    coefficients[2] = solver @ depth
    for axis in range(2):
        across = rays[:, axis] * fitted
        solver, covariance[axis, :, axis] = _least_squares(
            design, across, np.diag((ray_sd[:, axis] * usual) ** 2)
        )
        coefficients[axis], by_depth[axis] = solver @ across, solver * rays[:, axis] @ design
    covariance += np.einsum("aik,kl,bjl->aibj", by_depth, depth_covariance, by_depth)
    found = [_on_rays(rays, ray_sd, fitted, np.einsum("ni,ij,nj->n", design, depth_covariance, design))]
    for order in (1, 2):
        factors = [math.perm(power, order) if order < terms else np.nan for power in range(terms)]
        basis = factors * lag[:, None] ** np.maximum(np.arange(terms) - order, 0)
        found.append(Vectors(basis @ coefficients.T, np.einsum("ni,aibj,nj->nab", basis, covariance, basis)))
    return found


def _pieces(seen: Sightings, flights: Floats) -> Iterator[tuple[int, NDArray[np.intp]]]:
    """The degree of each fit, and its rows. None spans a contact."""
    segment = seen.motion["segment"]
    for rows in np.split(np.arange(len(seen)), np.flatnonzero(np.diff(segment)) + 1):
        brief = min(math.ceil(np.ptp(seen.t[rows]) / PIECE_TIME), len(rows) // FEWEST_SAMPLES)
        whole = segment[rows[0]] in flights or not brief
        count = max(1 if whole else brief, math.ceil(len(rows) / MOST_SAMPLES))
        yield from ((2 if whole else 3, piece) for piece in np.array_split(rows, count))


def _smoothed_difference(values: Floats, t: Floats, weight: float) -> Floats:
    """Backward differences under an exponential moving average. The first is missing."""
    rates = np.full_like(values, np.nan)
    rates[1:] = np.diff(values, axis=0) / np.diff(t)[:, None]
    for row in range(1, len(t)):
        if not np.isnan(rates[row - 1, 0]):
            rates[row] += (1 - weight) * (rates[row - 1] - rates[row])
    return rates


def _papers_derivatives(raw: Vectors, t: Floats) -> list[Vectors]:
    """Velocity and acceleration as the paper finds them, with the noise that the filters let through."""
    step = np.diff(t, prepend=np.nan)[:, None, None]
    values, beats = raw.value, np.arange(RESPONSE_SAMPLES)
    response, found = (beats == BLIP).astype(float)[:, None], []
    for order, weight in enumerate((VELOCITY_WEIGHT, ACCELERATION_WEIGHT), 1):
        values, response = (
            _smoothed_difference(values, t, weight),
            _smoothed_difference(response, beats, weight),
        )
        found.append(Vectors(values, raw.covariance * np.nansum(response**2) / step ** (2 * order)))
    return found


def trajectory_of(seen: Sightings, size: Floats, focal: float, flights: Floats) -> Trajectory:
    """Back-project sightings of these apparent sizes. `flights` holds the segments to fit whole."""
    rays = np.column_stack([seen.offset / focal, np.ones(len(seen))])
    ray_sd = np.column_stack([seen.offset_sd / focal, np.zeros(len(seen))])
    depth, depth_sd = focal / size, seen.size_sd
    fits = [
        _fit_piece(degree, seen.t[rows], rays[rows], ray_sd[rows], depth[rows], depth_sd[rows])
        for degree, rows in _pieces(seen, flights)
    ]
    raw = _on_rays(rays, ray_sd, depth, (depth * depth_sd) ** 2)
    return Trajectory(*map(stacked, zip(*fits, strict=True)), *_papers_derivatives(raw, seen.t))
