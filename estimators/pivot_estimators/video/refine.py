"""From rough outlines to samples with a size, an uncertainty and a quality."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pivot.record import Floats
from pivot_estimators.video.background import Background
from pivot_estimators.video.outline import fit_ellipses
from pivot_estimators.video.track import Track

ROUND_SUPPORT = 0.7  # Share of the outline on one ellipse, in most frames, for an object to count as round.
ROUGH_SD = 0.06  # Sizes: the error of a thresholded outline's centre.
SIZE_FRAMES = 7  # On either side: a size is judged against the median of these.


def ramp(values: Floats, zero: float, one: float) -> Floats:
    """0 at `zero`, 1 at `one`, and level beyond them."""
    return np.clip((values - zero) / (one - zero), 0, 1)


def running_median(values: Floats, reach: int) -> Floats:
    """The median of each value and `reach` on either side."""
    padded = np.pad(values, reach, mode="symmetric")
    return np.asarray(np.median(sliding_window_view(padded, 2 * reach + 1), axis=1))


def _steps(track: Track) -> Floats:
    """At each sample, the longer of the steps into and out of it, in pixels a frame."""
    seen = track.seen
    steps = np.pad(np.diff(track.centres[seen], axis=0) / np.diff(seen)[:, None], ((1, 1), (0, 0)))
    lengths = np.linalg.norm(steps, axis=1, keepdims=True)
    return np.where(lengths[1:] > lengths[:-1], steps[1:], steps[:-1])


def _unblurred(length: Floats, width: Floats, orientation: Floats, steps: Floats) -> tuple[Floats, Floats]:
    """The diameter and the shorter over the longer extent, less what motion blur can explain.

    At half contrast a disc of diameter D smeared over L is max(D, L) long, and sqrt(D^2 - min(D, L)^2 / 4) wide.
    """
    smear = np.abs(steps[:, 0] * np.cos(orientation) + steps[:, 1] * np.sin(orientation))
    shorter = np.minimum(length, width / np.sqrt(1 - np.minimum(smear / width, 1) ** 2 / 4))
    longer = np.maximum(length - ramp(smear / length, 0.2, 0.6) * smear, shorter)
    return np.sqrt(shorter * longer), shorter / longer


def _visibility(track: Track, usual: Floats, extent: tuple[int, int]) -> Floats:
    """The share of the object inside the picture, had it its usual size."""
    rows = track.samples[track.seen]
    share = np.ones(len(rows))
    for name, side, wave in (("x", extent[0], np.cos), ("y", extent[1], np.sin)):
        along = wave(rows["orientation"]) ** 2
        span = np.sqrt(along * rows["length"] ** 2 + (1 - along) * rows["width"] ** 2)
        span = np.maximum(span, usual * track.roundness**0.5)
        share *= np.clip(0.5 + (np.minimum(rows[name], side - 1 - rows[name]) - 0.5) / span, 0, 1)
    return share


def refine(background: Background, track: Track, *, edges: bool = True) -> None:
    """Fill in the track's sizes, uncertainties and qualities. With `edges`, a round object's outline is refitted."""
    seen, steps = track.seen, _steps(track)
    rows = track.samples[seen]
    rows["x_sd"] = rows["y_sd"] = rows["size_sd"] = ROUGH_SD * np.sqrt(rows["area"]) + 0.3
    form = np.ones(len(seen))
    fitted = fit_ellipses(background, track, seen, steps)
    support = float(np.percentile(fitted.support, 70))
    if edges and support > ROUND_SUPPORT:
        good = fitted.support > 0.35
        radii, turn = np.linalg.eigh(fitted.axes[good])
        rows["x"][good], rows["y"][good] = fitted.centres[good].T
        rows["width"][good], rows["length"][good] = 2 * radii.T
        rows["orientation"][good] = np.arctan2(turn[:, 1, 1], turn[:, 0, 1])
        rows["area"][good] = np.pi * radii.prod(axis=1)
        rows["size_sd"][good], rows["x_sd"][good], rows["y_sd"][good] = (fitted.spread[good] * [2, 1, 1]).T
        form = ramp(fitted.support, 0.3, 0.7)
    rows["size"], stoutness = _unblurred(rows["length"], rows["width"], rows["orientation"], steps)
    track.roundness = float(np.median(stoutness) * min(support / 0.85, 1))
    track.samples[seen] = rows
    usual = running_median(rows["size"], SIZE_FRAMES)
    rows["visibility"] = _visibility(track, usual, background.extent)
    steadiness = ramp(np.abs(np.log(rows["size"] / usual)) - 0.5 / usual, 0.35, 0.1)
    checks = [form, steadiness, ramp(rows["match"], 0.15, 0.55), ramp(rows["visibility"], 0.7, 1)]
    rows["quality"] = np.min(checks, axis=0)
    track.samples[seen] = rows
