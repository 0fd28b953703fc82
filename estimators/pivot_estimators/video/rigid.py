"""The motion of an object of any shape, from its corners or its whole look: far steadier than an outline."""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.video.appearance import MOVING
from pivot_estimators.video.background import SPECKLE, Background, Window, contrasts
from pivot_estimators.video.camera import STOP
from pivot_estimators.video.track import Track

SEEN_SIZE = 28  # px: windows are thinned until the object is about this large.
CORNERS = 16  # At most: an object of that size shows no more.
MIN_CORNERS = 4  # Two fix a motion, and two more confirm it.
AGREEMENT = 0.7  # px of a window: a corner further from the common motion is on something else.
MIN_SHARE = 0.45  # Of the corners: if fewer agree, the object did not move as one piece.
RENEWED = 0.7  # Share of the corners left, at which they are chosen afresh.
MAX_MISMATCH = 25  # Grey levels between a corner's two views.
MARGIN = 1.15  # Of the track's extent, within which corners are chosen. A box's lie outside its ellipse.
STRAYED = 1.3  # Times that, beyond which a corner has left the object.
REACH, REACH_FLOOR = 0.6, 8  # Extents, and pixels of a window, from its middle: room to match those corners.
WEAKEST, SPACING = 0.05, 3  # A corner's least strength against the best, and its least distance in pixels.
FLOW_WINDOW, FLOW_LEVELS = (9, 9), 2  # Pixels matched round a corner, and levels of the pyramid.
TRIALS = 30  # Of RANSAC: enough to draw two of the corners that agree, if MIN_SHARE do.
TEMPLATE_MARGIN = 1.1  # Of the track's extent: a template takes in the object's edge.
SEARCH, SEARCH_FLOOR = 1.6, 3  # Times a template's reach, and pixels, within which it is sought.


@dataclass(frozen=True)
class RigidSteps:
    """From each sample to the next: a 2x3 matrix (NaN if unread) and the share of corners that agree."""

    matrices: Floats
    shares: Floats


def _cut_out(background: Background, index: int, window: Window, blank: int) -> tuple[MatLike, MatLike]:
    """A grey window with the empty scene blanked, whose corners would stay behind, and a mask of the rest."""
    seen, (empty, noise) = background.seen(index, window), background.empty(index, window)
    weight = cv2.LUT(cv2.subtract(cv2.blur(contrasts(seen, empty)[0], SPECKLE), noise), MOVING)
    grey = cv2.multiply(cv2.extractChannel(seen, 0), weight, scale=1 / 255)
    return cv2.addWeighted(grey, 1, weight, -blank / 255, blank), weight


def rigid_steps(background: Background, track: Track, margin: float = MARGIN) -> RigidSteps:
    """Follow corners within `margin` of the track's outline between its samples, from the last one back."""
    seen, centres = track.seen[::-1], track.centres
    step = max(1, round(float(np.nanmedian(track["area"])) ** 0.5 / SEEN_SIZE))
    length, width, angle = (np.nanmedian(track[name]) for name in ("length", "width", "orientation"))
    reach = REACH * np.hypot(length * np.array([np.cos(angle), np.sin(angle)]), width) + REACH_FLOOR * step
    windows = [Window.around(centres[index], reach, step) for index in seen]
    blank = int(background.empty(seen[len(seen) // 2], windows[len(seen) // 2])[0][..., 0].mean())
    greys, masks = zip(
        *(_cut_out(background, i, w, blank) for i, w in zip(seen, windows, strict=True)), strict=True
    )
    origins = np.array([(window.left, window.top) for window in windows])
    matrices, shares = np.full((len(seen) - 1, 2, 3), np.nan), np.zeros(len(seen) - 1)
    points, wanted = np.zeros((0, 2)), 1.0
    for place, index in enumerate(seen[:-1].tolist()):
        if len(points) < wanted:
            mask = np.zeros_like(masks[place])
            track.draw(mask, index, windows[place], 255, margin)
            corners = cv2.goodFeaturesToTrack(
                greys[place], CORNERS, WEAKEST, SPACING, mask=mask & masks[place]
            )
            points = np.zeros((0, 2)) if corners is None else corners[:, 0] * step + origins[place]
            wanted = max(RENEWED * len(points), MIN_CORNERS)
        if len(points) < MIN_CORNERS:
            continue
        start = ((points - origins[place]) / step).astype(np.float32)
        found, status, error = cv2.calcOpticalFlowPyrLK(
            greys[place], greys[place + 1], start, None, None, None, FLOW_WINDOW, FLOW_LEVELS, STOP
        )
        kept = (status.ravel() == 1) & (error.ravel() < MAX_MISMATCH)
        before, matrix = found[kept] * step + origins[place + 1], None
        if len(before) >= MIN_CORNERS:
            matrix, agree = cv2.estimateAffinePartial2D(
                before, points[kept], ransacReprojThreshold=AGREEMENT * step, maxIters=TRIALS, refineIters=1
            )
        if matrix is None:
            points = points[:0]
            continue
        shares[place] = agree.sum() / len(points)
        if shares[place] >= MIN_SHARE and agree.sum() >= MIN_CORNERS:
            matrices[place] = matrix
        points = before[agree.ravel() == 1]
        points = points[track.covers(seen[place + 1], points, STRAYED * margin)]
    return RigidSteps(matrices[::-1], shares[::-1])


def template_path(
    background: Background, track: Track, model: int, indices: NDArray[np.intp]
) -> tuple[Floats, Floats]:
    """Where each of these frames best matches the object as frame `model` shows it, and that correlation.

    It cannot drift, and holds while the object merges with a spring or another cart, but not if it turns.
    """
    row, centres = track.samples[model], track.centres
    step = max(1, round(row["area"] ** 0.5 / SEEN_SIZE))
    half = np.array(track.blob(model).box[2:]) / 2 + 2 * step
    window = Window.around(centres[model], half, step)
    mask = np.zeros((window.rows, window.columns), np.uint8)
    track.draw(mask, model, window, 255, TEMPLATE_MARGIN, step)
    blank = int(background.empty(model, window)[0][..., 0].mean())
    grey = _cut_out(background, model, window, blank)[0]
    template = np.where(mask, grey, np.uint8(blank))
    path, scores = centres[indices], np.zeros(len(indices))
    for place, index in enumerate(indices.tolist()):
        area = Window.around(centres[index], SEARCH * half + SEARCH_FLOOR * step, step)
        match = cv2.matchTemplate(_cut_out(background, index, area, blank)[0], template, cv2.TM_CCOEFF_NORMED)
        _, best, _, (column, line) = cv2.minMaxLoc(match[1:-1, 1:-1])
        sides = match[line + 1, column : column + 3 : 2], match[line : line + 3 : 2, column + 1]
        fraction = [
            (after - before) / max(2 * (2 * best - before - after), abs(after - before), 1e-6)
            for before, after in sides
        ]
        corner = (np.array([column, line]) + 1 + fraction) * step + (
            area.left - window.left,
            area.top - window.top,
        )
        path[place], scores[place] = centres[model] + corner, best
    return path, scores
