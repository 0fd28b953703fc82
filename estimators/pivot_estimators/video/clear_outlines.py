"""A ball's extents in the frames that show its whole edge against the empty scene."""

import numpy as np
from numpy.typing import NDArray

from pivot_estimators.video.background import Background
from pivot_estimators.video.blobs import Blob
from pivot_estimators.video.outline import axes_of, extents_of, fit_ellipses
from pivot_estimators.video.patches import find_patches
from pivot_estimators.video.track import TRUSTED, Track

EXTENTS = ("length", "width")
CLEAR_RIM = 0.8  # Share of an outline that must be a true edge. Below it, real balls seem to change size.
CONFIRMED_RIM = 0.45  # The same, for an outline that the ball's colours fill, to within
AGREEMENT = 0.15  # this logarithm of either extent.
UNUSUAL = 0.25  # The same logarithm, against the ball's other outlines: a lesser change is not fitted again.
MIN_WIDTH = 10  # px: a narrower outline is mostly blur.
MIN_CLEAR = 5  # Samples, from which the ball's colours are learned.
MAX_STEP = 0.6  # Widths a frame: faster, blur narrows the outline.


def _unusual_patches(background: Background, track: Track, clear: NDArray[np.bool_]) -> list[Blob]:
    """The ball's patch at each sample that is not clear, if that has an unusual size or shape."""
    doubted, usual = track.seen[~clear[track.seen]], [np.median(track[name][clear]) for name in EXTENTS]
    if not len(doubted) or not (patches := find_patches(background, track, np.flatnonzero(clear))):
        return []
    found = filter(None, (patches.under(track, index) for index in doubted.tolist()))
    return [p for p in found if np.abs(np.log(np.divide([p.length, p.width], usual))).max() > UNUSUAL]


def _refit(background: Background, track: Track, frames: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Fit the edge round the track's rough outlines in these frames. Returns which of them it confirms."""
    rows, steps = track.samples[frames], track.steps[np.searchsorted(track.seen, frames)]
    axes = axes_of(rows["length"], rows["width"], rows["orientation"])
    fitted = fit_ellipses(background, frames, track.centres[frames], axes, steps)
    track["length"][frames], track["width"][frames], _ = extents_of(fitted.axes)
    misfit = np.max([np.abs(np.log(track[name][frames] / rows[name])) for name in EXTENTS], axis=0)
    return np.asarray((fitted.support >= CONFIRMED_RIM) & (misfit < AGREEMENT))


def measure_clear_outlines(background: Background, track: Track) -> None:
    """Fill in `clear_length` and `clear_width`, for an object whose outline is an ellipse."""
    clear = (track["quality"] >= TRUSTED) & (track["width"] >= MIN_WIDTH) & (track["rim"] >= CLEAR_RIM)
    if clear.sum() < MIN_CLEAR:
        return
    redrawn = Track(track.samples.copy())
    if patches := _unusual_patches(background, track, clear):
        for patch in patches:
            redrawn.note(patch, 1)
        frames = np.array([patch.index for patch in patches])
        clear[frames] = _refit(background, redrawn, frames)
    widths = redrawn["width"][track.seen]
    clear[track.seen] &= (np.linalg.norm(redrawn.steps, axis=1) < MAX_STEP * widths) & (widths >= MIN_WIDTH)
    for name in EXTENTS:
        track[f"clear_{name}"][clear] = redrawn[name][clear]
