"""The camera's motion, read from corners of the background."""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats

CORNERS = 70  # Enough to average a shift to a few hundredths of a pixel.
MIN_CORNERS = 8  # Fewer agree on some motion by chance.
MIN_CORNER_STRENGTH = 2e-4  # OpenCV's smaller eigenvalue; compression noise on a plain wall stays below it.
MIN_SPREAD = 0.12  # Share of the picture. Corners that agree within less may all lie on one object.
AGREEMENT = 0.6  # px: a corner further than this from the common motion is on something else.
STILL_SHIFT = 0.04  # px: edges that moved less than this need no new fit.
KEY_TRAVEL = 0.08  # Share of the diagonal after which corners are chosen afresh.
UNREAD_DOUBT = 1.5  # px: the doubt in a frame that changed all over but whose motion could not be read.
WIDE_CHANGE = 6  # Grey levels: a median change above this is not an object moving on a still background.


@dataclass(frozen=True)
class Pose:
    """`matrix` (3x3) takes this frame's pixels to the first frame's, to within `doubt` pixels."""

    matrix: Floats
    doubt: float


def moved(matrix: Floats, points: Floats) -> Floats:
    """Points (..., 2) after a 3x3 affine transform, or after one transform a point."""
    return np.asarray((matrix[..., :2, :2] @ points[..., None])[..., 0] + matrix[..., :2, 2])


def displacement(matrices: Floats, width: float, height: float) -> Floats:
    """How far each transform moves the corner of the picture that it moves most."""
    corners = np.array([[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]], dtype=float)
    return np.asarray(np.linalg.norm(matrices @ corners - corners, axis=-2).max(axis=-1))


class Camera:
    """Follows the background through grey frames, against a key frame so that errors do not add up."""

    def __init__(self, first: MatLike) -> None:
        self._pose = Pose(np.eye(3), 0.0)
        self._rekey(first)

    def _rekey(self, grey: MatLike) -> None:
        self._key = self._solved = grey
        self._key_pose, self._from_key = self._pose.matrix, np.eye(3)
        self._corners = np.zeros((0, 2))
        spacing = max(grey.shape) / 20
        found = cv2.goodFeaturesToTrack(grey, CORNERS, 0.002, spacing, blockSize=5)
        if found is not None:
            columns, rows = found.reshape(-1, 2).astype(int).T
            strong = cv2.cornerMinEigenVal(grey, 5)[rows, columns] > MIN_CORNER_STRENGTH
            self._corners = found.reshape(-1, 2)[strong].astype(float)
        slope = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).ravel()
        steep = np.flatnonzero(slope > max(12, np.percentile(slope[::7], 90)))
        self._edges = steep[:: len(steep) // 500 + 1]
        self._slopes = slope[self._edges] / 3

    def _is_still(self, grey: MatLike) -> bool:
        if not len(self._edges):
            return False
        change = cv2.absdiff(grey, self._solved).ravel()[self._edges]
        return bool(np.count_nonzero(change <= STILL_SHIFT * self._slopes + 0.5) > 0.6 * len(change))

    def _fit(self, grey: MatLike) -> tuple[Floats, float, float] | None:
        """The motion since the key frame, its doubt, and the share of corners that agree on it."""
        if len(self._corners) < MIN_CORNERS:
            return None
        start = self._corners.astype(np.float32)
        guess = moved(self._from_key, self._corners).astype(np.float32)
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02)
        found, status, _ = cv2.calcOpticalFlowPyrLK(
            self._key, grey, start, guess, None, None, (13, 13), 2, stop, cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        start, found = start[status.ravel() == 1], found[status.ravel() == 1]
        # A large object can outvote the background, so corners that stayed put are heard first.
        stayed = np.linalg.norm(found - start, axis=1) < AGREEMENT / 2
        for voters in (stayed, np.ones_like(stayed)) if stayed.mean() > 0.4 else (np.ones_like(stayed),):
            if voters.sum() < MIN_CORNERS:
                continue
            affine, agree = cv2.estimateAffinePartial2D(
                start[voters], found[voters], ransacReprojThreshold=AGREEMENT, maxIters=100
            )
            if affine is None or agree.sum() < max(MIN_CORNERS, 0.25 * len(start)):
                continue
            if cv2.contourArea(cv2.convexHull(start[voters][agree.ravel() == 1])) > MIN_SPREAD * grey.size:
                matrix = np.vstack([affine, [0, 0, 1]])
                misses = np.linalg.norm(moved(matrix, start.astype(float)) - found, axis=1)
                return (
                    matrix,
                    min(float(np.median(misses)) / 2, UNREAD_DOUBT),
                    agree.sum() / len(self._corners),
                )
        return None

    def see(self, grey: MatLike) -> Pose:
        """The pose of the next frame."""
        if self._is_still(grey):
            return self._pose
        fit = self._fit(grey)
        if fit is None:
            changed = np.median(cv2.absdiff(grey, self._solved)[::4, ::4]) > WIDE_CHANGE
            self._pose = Pose(self._pose.matrix, UNREAD_DOUBT if changed else 0.0)
            if changed or len(self._corners) >= MIN_CORNERS:
                self._rekey(grey)
            self._solved = grey
            return self._pose
        self._from_key, doubt, share = fit
        self._pose, self._solved = Pose(self._key_pose @ np.linalg.inv(self._from_key), doubt), grey
        height, width = grey.shape
        if share < 0.5 or displacement(self._from_key, width, height) > KEY_TRAVEL * np.hypot(width, height):
            self._rekey(grey)
        return self._pose
