"""The camera's motion, read from corners of the background."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats

CORNERS = 70  # One a cell of a grid: enough to average a shift to a few hundredths of a pixel.
MARGIN = 4  # px: corners nearer the rim soon leave the picture.
STILL_NOISE = 0.7  # Grey levels by which a motionless corner changes.
MIN_CORNERS = 7  # Fewer agree on some motion by chance.
MIN_CORNER_STRENGTH = 4e-5  # OpenCV's smaller eigenvalue; compression noise on a plain wall stays below it.
FIRM_CORNER = 3e-4  # A corner of this strength counts for half, as noise moves weak ones most.
MIN_SPREAD = 0.1  # Share of the picture. Corners that agree within less may all lie on one object.
AGREEMENT = 0.6  # px: a corner further than this from the common motion is on something else.
STILL_SHIFT = 0.04  # px: edges that moved less than this need no new fit.
KEY_TRAVEL = 0.08  # Share of the diagonal after which corners are chosen afresh.
UNREAD_DOUBT = 1.5  # px: the most doubt that corners can state.
LOST_DOUBT = 4.0  # px: the doubt in a frame that changed all over but whose motion could not be read.
PATIENCE = 8  # Unread frames after which corners are chosen afresh.
FOCAL = 0.9  # Longer sides of the picture: a phone's main lens.
CORNER_NOISE = 0.05  # px, at least.
PROBES = np.array([[0, 0], [-0.3, -0.3], [0.3, -0.3], [-0.3, 0.3], [0.3, 0.3]])  # Extents from the middle.
STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02)
WIDE_CHANGE = 6  # Grey levels: a median change above this is not an object moving on a still background.
STEADY_SHARE = 0.4  # Of the corners: if so many went on as before, they vote first.
AGREEING_SHARE = 0.25  # Of the corners, which must agree on a motion.
LEAST_TRAVEL = 1e-4  # Longer sides. Of the travel from the key frame,
SKEW, KEYSTONE = 0.1, 0.8  # these shares are how much squeeze or shear, and keystone, a turn may bring.
CORNER_SIDE = 5  # px of the square in which a corner's strength, and its stillness, are read.
FLOW_WINDOW = (11, 11)  # px that are matched round a corner.
FLOW_FLOOR = 1e-5  # A corner's strength, below which it is lost. OpenCV's default drops those of dim walls.
SLOW_LEVELS, FAST_LEVELS = 1, 3  # Of the pyramid, for a camera that moves under and over a pixel a frame.
TRIALS = 100  # Of RANSAC: enough to draw two of the corners that agree, if a quarter do.
WARP_CORNERS = 3 * MIN_CORNERS  # Fewer fit a homography too closely to show that the background bends.
CHANGE_STRIDE = 4  # Pixels between those from which a whole frame's change is read.
SCATTERED = 3  # Corners. More, spread widely, bound a motion that could not be read,
SLOWEST_PERCENT = 20  # by the shift of this share of them. The others may be on objects.


@dataclass(frozen=True)
class Pose:
    """`matrix` (3x3) takes this frame's pixels to the first frame's, to within `doubt` pixels.

    `warp` is how far, in pixels, the typical corner lies from where that puts it; NaN if there are too few.
    """

    matrix: Floats
    doubt: float = 0.0
    warp: float = np.nan


def moved(matrix: Floats, points: Floats) -> Floats:
    """Points (..., 2) after a 3x3 homography, or after one homography a point."""
    lifted = (matrix[..., :2] @ points[..., None])[..., 0] + matrix[..., 2]
    return np.asarray(lifted[..., :2] / lifted[..., 2:])


def displacement(matrices: Floats, width: float, height: float) -> Floats:
    """How far each transform moves the corner of the picture that it moves most."""
    corners = np.array([[0, 0], [width, 0], [0, height], [width, height]], dtype=float)
    return np.asarray(
        np.linalg.norm(moved(matrices[..., None, :, :], corners) - corners, axis=-1).max(axis=-1)
    )


def _design(start: Floats, found: Floats) -> Floats:
    """How shift (2), zoom, roll, squeeze, shear and keystone (2) move each point: shape (points, 2, 8)."""
    (x, y), (u, v), one = start.T, found.T, np.ones(len(start))
    rows = [[one, 0 * x, x, -y, x, y, -u * x, -u * y], [0 * x, one, y, x, -y, x, -v * x, -v * y]]
    return np.array(rows).transpose(2, 0, 1)


def _homography(
    start: Floats, found: Floats, trust: Floats, rough: Floats, extent: Floats
) -> tuple[Floats, float]:
    """The homography between corners near a `rough` one, and its doubt at the picture's middle and rim.

    Where the corners leave it open, it is that of a camera turning behind an ordinary lens.
    """
    side, middle = extent.max(), extent / 2
    centred = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, side]]) / [[side], [side], [side]]
    shift = (moved(rough, middle) - middle) / side
    misses = np.linalg.norm(moved(rough, start) - found, axis=1)
    start, found = (start - middle) / side, (found - middle) / side
    design, travel = _design(start, found), np.linalg.norm(shift) + LEAST_TRAVEL
    prior = np.array([0, 0, 0, 0, 0, 0, *(-shift / FOCAL**2)])
    firmness = np.array([1, 1, 1, 1, *[SKEW * travel] * 2, *[KEYSTONE * travel] * 2]) ** -2.0
    for tolerance in (AGREEMENT, AGREEMENT / 2):
        weights = trust / trust.mean() / (1 + (misses / tolerance) ** 4)
        noise = max(math.sqrt(weights @ misses**2 / weights.sum()), CORNER_NOISE) / side
        weighted = (design * (weights / noise**2)[:, None, None]).reshape(-1, 8).T
        covariance = np.linalg.inv(weighted @ design.reshape(-1, 8) + np.diag(firmness))
        terms = covariance @ (weighted @ (found - start).ravel() + firmness * prior)
        misses = side * np.linalg.norm(design @ terms - (found - start), axis=1)
    right, down, zoom, roll, squeeze, shear, *keystone = terms
    matrix = np.array(
        [[1 + zoom + squeeze, shear - roll, right], [shear + roll, 1 + zoom - squeeze, down], [*keystone, 1]]
    )
    probes = _design(PROBES * extent / side, PROBES * extent / side)
    spread = side * np.sqrt(((probes @ covariance) * probes).sum(axis=-1).mean())
    matrix = np.linalg.inv(centred) @ matrix @ centred
    return matrix / matrix[2, 2], float(min(math.hypot(2 * spread, side * noise / 2), UNREAD_DOUBT))


class Camera:
    """Follows the background through grey frames, against a key frame so that errors do not add up."""

    def __init__(self, first: MatLike) -> None:
        self._pose, self._pace = Pose(np.eye(3)), math.inf  # px a frame
        self._rekey(first)

    def _rekey(self, grey: MatLike) -> None:
        self._key, self._failures = grey, 0
        self._key_pose, self._from_key = self._pose.matrix, np.eye(3)
        strengths = cv2.cornerMinEigenVal(grey, CORNER_SIDE)[MARGIN:-MARGIN, MARGIN:-MARGIN]
        cell = max(round(math.sqrt(strengths.size / CORNERS)), 1)
        down, across = strengths.shape[0] // cell, strengths.shape[1] // cell
        grid = strengths[: down * cell, : across * cell].reshape(down, cell, across, cell)
        cells = grid.swapaxes(1, 2).reshape(down, across, cell * cell)
        rows, columns = np.mgrid[:down, :across] * cell + np.divmod(cells.argmax(axis=2), cell) + MARGIN
        strong = cells.max(axis=2) > MIN_CORNER_STRENGTH
        self._corners = np.stack([columns[strong], rows[strong]], axis=1).astype(float)
        self._trust = (cells.max(axis=2) / (cells.max(axis=2) + FIRM_CORNER))[strong]
        self._watch(grey)

    def _watch(self, grey: MatLike) -> None:
        """Note the pixels round each corner in this frame, and how much they may change at rest."""
        height, width = grey.shape
        columns, rows = moved(self._from_key, self._corners).round().astype(int).T[..., None, None]
        near = np.arange(CORNER_SIDE) - CORNER_SIDE // 2
        self._solved = grey
        self._patches = (
            np.clip(rows + near[:, None], 0, height - 1) * width + np.clip(columns + near, 0, width - 1)
        ).reshape(-1, CORNER_SIDE**2)
        self._allowed = CORNER_SIDE**2 * (STILL_NOISE + STILL_SHIFT * grey.ravel()[self._patches].std(axis=1))

    def _is_still(self, grey: MatLike) -> bool:
        change = cv2.absdiff(grey, self._solved).ravel()[self._patches].sum(axis=1)
        return bool(np.count_nonzero(change <= self._allowed) > len(change) / 2)

    def _rough(self, start: Floats, found: Floats) -> Floats | None:
        """The motion that enough corners agree on, spread widely enough to be the background."""
        # A large object can outvote the background, so corners that went on as before are heard first.
        steady = np.linalg.norm(found - moved(self._from_key, start), axis=1) < AGREEMENT / 2
        for voters in ([steady] if steady.mean() > STEADY_SHARE else []) + [np.ones_like(steady)]:
            if voters.sum() < MIN_CORNERS:
                continue
            guess = moved(self._from_key, start[voters])
            affine, agree = cv2.estimateAffinePartial2D(
                guess, found[voters], ransacReprojThreshold=AGREEMENT, maxIters=TRIALS
            )
            if affine is None or agree.sum() < max(MIN_CORNERS, AGREEING_SHARE * len(start)):
                continue
            hull = cv2.convexHull(guess[agree.ravel() == 1].astype(np.float32))
            if cv2.contourArea(hull) > MIN_SPREAD * self._key.size:
                return np.asarray(np.vstack([affine, [0, 0, 1]]) @ self._from_key)
        return None

    def _tracked(self, grey: MatLike) -> tuple[Floats, Floats, Floats]:
        """The key frame's corners that can be found in this frame: there, here, and the trust in each."""
        if not len(self._corners):
            return self._corners, self._corners, self._trust
        start, guess = (
            self._corners.astype(np.float32),
            moved(self._from_key, self._corners).astype(np.float32),
        )
        levels = SLOW_LEVELS if self._pace < 1 else FAST_LEVELS
        found, status, _ = cv2.calcOpticalFlowPyrLK(
            self._key,
            grey,
            start,
            guess,
            None,
            None,
            FLOW_WINDOW,
            levels,
            STOP,
            cv2.OPTFLOW_USE_INITIAL_FLOW,
            FLOW_FLOOR,
        )
        kept = status.ravel() == 1
        return self._corners[kept], found[kept].astype(float), self._trust[kept]

    def see(self, grey: MatLike) -> Pose:
        """The pose of the next frame."""
        if self._is_still(grey):
            return self._pose
        start, found, trust = self._tracked(grey)
        rough = self._rough(start, found) if len(start) else None
        extent = np.array(grey.shape[::-1], float)
        if rough is None:
            return self._unread(grey, start, found)
        self._pace = float(np.abs(moved(rough, extent) - moved(self._from_key, extent)).max())
        self._from_key, doubt = _homography(start, found, trust, rough, extent)
        misses = np.linalg.norm(moved(self._from_key, start) - found, axis=1)
        matrix = self._key_pose @ np.linalg.inv(self._from_key)
        self._pose = Pose(
            matrix / matrix[2, 2],
            doubt,
            float(np.sort(misses)[len(misses) // 2]) if len(start) >= WARP_CORNERS else np.nan,
        )
        few = np.count_nonzero(misses < AGREEMENT) < len(self._corners) / 2
        if few or displacement(self._from_key, *extent) > KEY_TRAVEL * np.hypot(*extent):
            self._rekey(grey)
        else:
            self._watch(grey)
        return self._pose

    def _unread(self, grey: MatLike, start: Floats, found: Floats) -> Pose:
        """Keep the last pose, doubted by as much as a few scattered corners seem to have moved."""
        changed = np.median(cv2.absdiff(grey, self._solved)[::CHANGE_STRIDE, ::CHANGE_STRIDE]) > WIDE_CHANGE
        doubt = 0.0
        if len(start) > SCATTERED and np.ptp(start, axis=0).prod() > 2 * MIN_SPREAD * grey.size:
            shifts = np.linalg.norm(found - moved(self._from_key, start), axis=1)
            doubt = min(float(np.percentile(shifts, SLOWEST_PERCENT)), UNREAD_DOUBT)
        self._pose = Pose(self._pose.matrix, 0.0 if changed else doubt)
        self._failures, self._pace = self._failures + 1, math.inf
        if changed or self._failures >= PATIENCE:
            self._rekey(grey)
        return Pose(self._pose.matrix, LOST_DOUBT) if changed else self._pose
