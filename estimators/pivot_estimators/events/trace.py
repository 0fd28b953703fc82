"""One object's trusted samples, and how much they scatter."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import attrgetter
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from pivot.record import Floats, Table

Index = NDArray[np.intp]

# Below the middle of its range, the tracker itself doubts a sample.
TRUSTED_QUALITY = 0.5
# A partly hidden object has a biased centre.
TRUSTED_VISIBILITY = 0.8
# Sizes. No centre is known better than this, whatever the tracker says.
LEAST_SCATTER = 0.002
# Sizes. Outlines wobble this much in real footage, and a wobble is no event.
WOBBLE = 0.012
# Sizes. How far off the centre of an outline may be in the frame of an impact.
SQUEEZED_SD = 0.12
# A step this small a share of both its neighbours is a repeated picture, not a pause.
REPEAT_STEP = 0.08
# A table gives no object size, so its track is measured against this share of its own extent.
NOMINAL_SIZE = 0.04
# Scatter is read from this quantile of the misses, which ignores the windows that straddle a contact.
SCATTER_QUANTILE = 1 / 3
# An object moves while it has this share of its top speed, taken as this quantile so that a slip is ignored.
MOVING_SHARE, TOP_QUANTILE = 0.1, 0.95
# Windows faster than this quantile show the scatter of timing, and the others that of position.
FAST_QUANTILE = 0.65
# Samples: the fewest through which no quadratic must pass.
WINDOW = 4
# A window spans three steps, or four where a frame is missing.
UNBROKEN_STEPS = 4.8


@dataclass(frozen=True)
class Trace:
    """Samples in order of time. `xy`, `sd` and `noise` have shape (samples, 2).

    `sd` is the whole uncertainty of a centre. `noise` is the part that changes from sample to sample,
    against which a change of motion must stand out. `picture_row` runs from 0 at the top of the picture
    to 1 at its bottom, and `struck` marks the samples at which an analyst saw a contact.
    """

    t: Floats
    t_raw: Floats
    frame: Floats
    xy: Floats
    sd: Floats
    noise: Floats
    size: Floats
    pusher_gap: Floats
    stir_gap: Floats
    picture_row: Floats
    struck: NDArray[np.bool_]
    row: Index

    def __len__(self) -> int:
        return len(self.t)

    def __getitem__(self, index: slice | Index | NDArray[np.bool_]) -> "Trace":
        return Trace(*[cells[index] for cells in _columns(self)])

    @cached_property
    def step(self) -> float:
        """The usual time between samples."""
        return float(np.median(np.diff(self.t)))

    @cached_property
    def diameter(self) -> float:
        return float(np.median(self.size))

    @cached_property
    def main_axis(self) -> Floats:
        """The direction in which the velocity varies most, which a steady drift does not change."""
        velocity = np.diff(self.xy, axis=0) / np.diff(self.t)[:, None]
        axis: Floats = np.linalg.eigh(np.cov(velocity.T))[1][:, -1]
        return axis

    def between(self, start: float, end: float) -> "Trace":
        return self[np.searchsorted(self.t, start) : np.searchsorted(self.t, end, side="right")]

    @property
    def growth(self) -> float:
        """Apparent size in the last third over that in the first."""
        third = max(1, len(self) // 3)
        return float(np.median(self.size[-third:]) / np.median(self.size[:third]))

    @property
    def extent(self) -> float:
        """The diagonal of the box that holds every sample."""
        return float(np.hypot(*np.ptp(self.xy, axis=0)))


_columns = attrgetter(*(field.name for field in fields(Trace)))


def joined(paths: Sequence[Trace]) -> Trace:
    """Several paths as one."""
    return Trace(*map(np.concatenate, zip(*map(_columns, paths), strict=True)))


def path_of(tracks: Table, rows: Index, picture_height: float | None) -> Trace:
    """These rows of `tracks`, once for each time."""
    rows = rows[np.isfinite(tracks["t"][rows] + tracks["x"][rows] + tracks["y"][rows])]
    rows = rows[np.unique(tracks["t"][rows], return_index=True)[1]]
    xy = np.column_stack([tracks["x"][rows], tracks["y"][rows]])
    sd = np.nan_to_num(np.column_stack([tracks.sd("x")[rows], tracks.sd("y")[rows]]))
    size = tracks["size"][rows]
    if (size > 0).any():
        usual = float(np.median(size[size > 0]))
    else:
        usual = NOMINAL_SIZE * np.hypot(*np.ptp(xy, axis=0)) if len(rows) else 0.0
    return Trace(
        t=tracks["t"][rows],
        t_raw=tracks["t"][rows],
        frame=tracks["frame"][rows],
        xy=xy,
        sd=sd,
        noise=sd,
        size=np.where(size > 0, size, usual or 1.0),
        pusher_gap=tracks["pusher_gap"][rows],
        stir_gap=tracks["stir_gap"][rows],
        picture_row=tracks["image_y"][rows] / (picture_height or np.nan),
        struck=tracks["struck"][rows] == 1,
        row=rows,
    )


def trusted(path: Trace, tracks: Table, repeated_frames: Floats) -> Trace:
    """The path less the samples that the tracker doubts and those that repeat a picture."""
    doubted = (tracks["quality"] < TRUSTED_QUALITY) | (tracks["visibility"] < TRUSTED_VISIBILITY)
    path = path[~np.isin(path.frame, repeated_frames) | path.struck]
    doubts = doubted[path.row]
    struck = _at_impacts(path, doubts) | path.struck
    widened = np.hypot(path.sd, (SQUEEZED_SD * path.size * struck)[:, None])
    path = replace(path, sd=widened, noise=widened)[~doubts | struck]
    return _without_repeats(path) if len(path) >= WINDOW else path


def _at_impacts(path: Trace, doubts: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The lone doubted samples toward which the object heads, and from which it comes back.

    An impact squeezes and shades an outline. Without that sample, two flights would pass for one.
    """
    struck = np.zeros(len(path), bool)
    for index in np.flatnonzero(doubts[2:-2]) + 2:
        if doubts[index - 2 : index + 3].sum() == 1:
            heading, arrival, departure, onward = np.diff(path.xy[index - 2 : index + 3], axis=0)
            struck[index] = arrival @ departure < 0 < min(heading @ arrival, departure @ onward)
    return struck


def _without_repeats(path: Trace) -> Trace:
    steps = np.diff(path.xy, axis=0)
    length = np.hypot(*steps.T)
    onward = (steps[:-2] * steps[2:]).sum(axis=1) > 0
    stalled = onward & (length[1:-1] < REPEAT_STEP * np.minimum(length[:-2], length[2:]))
    return path[~np.r_[False, False, stalled, False] | path.struck]


def windows(path: Trace) -> Index:
    """Every four neighbouring samples with no long gap among them, as indices of shape (windows, 4)."""
    index = np.arange(len(path) - WINDOW + 1)[:, None] + np.arange(WINDOW)
    unbroken: Index = index[np.ptp(path.t[index], axis=1) < UNBROKEN_STEPS * path.step]
    return unbroken


def roughness(t: Floats, xy: Floats) -> Floats:
    """Third divided differences, scaled so that noise of sd 1 in each sample gives sd 1.

    They vanish for any motion whose acceleration changes little over four samples, lawful or not.
    `t` has shape (..., windows, 4) and `xy` (windows, 4, 2); the result has (..., windows, 2).
    """
    a, b, c, d = np.moveaxis(t, -1, 0)
    ab, ac, ad, bc, bd, cd = a - b, a - c, a - d, b - c, b - d, c - d
    weights = (bc * bd * cd, -ac * ad * cd, ab * ad * bd, -ab * ac * bc)
    norm = np.sqrt(sum(weight**2 for weight in weights)) + np.finfo(float).tiny
    total = sum((weight / norm)[..., None] * xy[:, i] for i, weight in enumerate(weights))
    return np.asarray(total)


def with_scatter(path: Trace) -> Trace:
    """Widen each sample's uncertainty to the scatter that the track shows.

    Scatter has two parts: one of position, and one of timing that grows with speed, as uneven frames cause.
    """
    least = LEAST_SCATTER * path.diameter
    index = windows(path)
    if len(index) < WINDOW:
        sd = np.maximum(path.sd, WOBBLE * path.diameter)
        return replace(path, sd=sd, noise=sd)
    rough = np.abs(roughness(path.t[index], path.xy[index]))
    speed = np.abs(path.xy[index[:, -1]] - path.xy[index[:, 0]]) / np.ptp(path.t[index], axis=1)[:, None]
    moving = np.hypot(*speed.T) > MOVING_SHARE * np.quantile(np.hypot(*speed.T), TOP_QUANTILE)
    onward = np.ptp(np.sign(np.diff(path.xy[index] @ path.main_axis)), axis=1) == 0
    for chosen in (moving & onward, moving):
        if chosen.sum() >= WINDOW:
            rough, speed = rough[chosen], speed[chosen]
            break
    # A table of one coordinate has a constant for the other, which says nothing of scatter.
    given = (np.ptp(path.xy, axis=0) > 0) | (path.extent == 0)
    rough, speed = rough[:, given], speed[:, given]
    fast = speed > np.quantile(speed, FAST_QUANTILE)
    position = max(least, _robust_sd(rough[~fast]))
    timing = 0.0
    if fast.any():
        timing = np.sqrt(max(0.0, _robust_sd(rough[fast]) ** 2 - position**2)) / np.median(speed[fast])
    velocity = np.gradient(path.xy, path.t, axis=0)
    doubt = np.maximum(1.0, path.sd / max(least, np.median(path.sd[:, given])))
    return replace(
        path,
        sd=np.hypot(np.maximum(path.sd, position), timing * velocity),
        noise=np.hypot(np.hypot(doubt * position, timing * velocity), WOBBLE * path.diameter),
    )


def _robust_sd(magnitudes: Floats) -> float:
    return float(np.quantile(magnitudes, SCATTER_QUANTILE) / NormalDist().inv_cdf((1 + SCATTER_QUANTILE) / 2))
