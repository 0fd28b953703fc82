"""A ball's extents in the frames that show its whole edge against the empty scene."""

import numpy as np
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.video.background import Background
from pivot_estimators.video.blobs import Blob
from pivot_estimators.video.outline import axes_of, extents_of, fit_ellipses
from pivot_estimators.video.patches import Patches, find_patches
from pivot_estimators.video.track import TRUSTED, Track

CLEAR_RIM = 0.8  # Share of an outline that must be a true edge. Below it, real balls seem to change size.
CONFIRMED_RIM = 0.45  # The same, for an outline that the ball's colours fill, to within
AGREEMENT = 0.15  # this logarithm of either extent.
MISFITTED = 0.25  # The same logarithm, beyond which the followed outline is not the ball's.
MIN_WIDTH = 10  # px: a narrower outline is mostly blur.
MIN_CLEAR = 8  # Samples, from which the ball's colours are learned.
LEARNED_RIM = 0.6  # Of those samples.
MAX_STEP = 0.6  # Widths a frame: faster, blur narrows the outline.


def _is_new(patch: Blob, track: Track) -> bool:
    """Whether a patch shows another outline than the follower's, or a true edge that the follower doubts."""
    row = track.samples[patch.index]
    misfit = max(abs(np.log(patch.length / row["length"])), abs(np.log(patch.width / row["width"])))
    return bool(misfit > MISFITTED or row["rim"] >= CLEAR_RIM)


def _refit(background: Background, track: Track, patches: Patches, doubted: NDArray[np.intp]) -> None:
    """Outline the ball afresh from its patch in these frames."""
    found = [p for index in doubted.tolist() if (p := patches.under(track, index)) and _is_new(p, track)]
    if not found:
        return
    frames = np.array([patch.index for patch in found])
    rough: Floats = np.array([(patch.length, patch.width, patch.angle) for patch in found]).T
    centres = np.array([(patch.x, patch.y) for patch in found])
    steps = track.steps[np.searchsorted(track.seen, frames)]
    fitted = fit_ellipses(background, frames, centres, axes_of(*rough), steps)
    extents = np.array(extents_of(fitted.axes)[:2])
    sure = (fitted.support >= CONFIRMED_RIM) & (np.abs(np.log(extents / rough[:2])).max(axis=0) < AGREEMENT)
    track["clear_length"][frames[sure]], track["clear_width"][frames[sure]] = extents[:, sure]


def measure_clear_outlines(background: Background, track: Track) -> None:
    """Fill in `clear_length` and `clear_width`, for an object whose outline is an ellipse."""
    trusted = (track["quality"] >= TRUSTED) & (track["width"] >= MIN_WIDTH)
    if len(lessons := np.flatnonzero(trusted & (track["rim"] >= LEARNED_RIM))) < MIN_CLEAR:
        return
    clear, seen = trusted & (track["rim"] >= CLEAR_RIM), track.seen
    track["clear_length"][clear], track["clear_width"][clear] = track["length"][clear], track["width"][clear]
    if len(doubted := seen[~clear[seen]]) and (patches := find_patches(background, track, lessons)):
        _refit(background, track, patches, doubted)
    widths = track["clear_width"][seen]
    blurred = seen[(np.linalg.norm(track.steps, axis=1) > MAX_STEP * widths) | (widths < MIN_WIDTH)]
    track["clear_length"][blurred] = track["clear_width"][blurred] = np.nan
