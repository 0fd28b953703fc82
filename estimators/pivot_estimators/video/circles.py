"""Circles in a frame's own edges, which show a ball whole where its colour shows only a part."""

from copy import copy

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.video.background import Background

UNIT = 10  # px: the expected radius in a patch.
RADII = np.array([6.5, 7.3, 8.1, 9, 10, 11, 12.1, 13.3, 14.5])  # px of a patch.
OFFSET = 8  # px of a patch: how far a centre may lie from the expected one.
HALF = OFFSET + 15
SIDE = 2 * HALF + 1
POINTS = 32  # Round a circle: about one for every two pixels of its rim.
BLOCK = 32  # Patches worked on at once: they stay in the processor's cache.
SLOPE = 6.0  # Levels a patch pixel at which an edge counts for half; a shadow's soft rim stays below it.
SKIPPING = 1.5  # px for each of a patch's, from which so many are skipped that it is read twice as finely.
ANGLES = np.arange(POINTS) * 2 * np.pi / POINTS
DIRECTIONS = np.stack([np.cos(ANGLES), np.sin(ANGLES)], axis=1)
# By angle and radius, where in a patch that point of the circle with the top left centre lies.
STARTS = (HALF - OFFSET + (DIRECTIONS[:, None] * RADII[:, None]).round().astype(int)).tolist()
SHIFTS = np.stack(np.meshgrid(*[np.arange(-OFFSET, OFFSET + 1)] * 2), axis=-1).reshape(-1, 2)
SLOPE_SCALES = (1 / 8, 1 / 4, 1 / 4)  # From Sobel's sums to levels a pixel. Cr and Cb count double.


def _directions(pictures: list[MatLike], centres: Floats, scales: Floats) -> list[MatLike]:
    """In a patch of each picture, the cosine and sine of twice each edge's angle, fading where it is weak."""
    patches = np.empty((len(pictures), SIDE, SIDE, 3), np.uint8)
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    for patch, picture, (x, y), scale in zip(
        patches, pictures, centres.tolist(), scales.tolist(), strict=True
    ):
        fine = 1 if scale < SKIPPING else 2
        step, reach = scale / fine, (SIDE - 1 / fine) * scale / 2
        matrix = np.array([[step, 0, x - reach], [0, step, y - reach]])
        square = cv2.warpAffine(picture, matrix, (fine * SIDE,) * 2, None, flags, cv2.BORDER_REPLICATE)
        cv2.resize(square, (SIDE, SIDE), patch, interpolation=cv2.INTER_AREA)
    column = patches.reshape(-1, SIDE, 3)
    xx, yy, xy = np.zeros((3, *column.shape[:2]), np.float32)
    for channel, weight in zip(cv2.split(column), SLOPE_SCALES, strict=True):
        across, down = (cv2.Sobel(channel, cv2.CV_32F, dx, 1 - dx, scale=weight) for dx in (1, 0))
        cv2.accumulateSquare(across, xx)
        cv2.accumulateSquare(down, yy)
        cv2.accumulateProduct(across, down, xy)
    energy = xx + yy + SLOPE**2
    return [
        cv2.transpose((part / energy).reshape(len(pictures), -1)).reshape(SIDE, SIDE, -1)
        for part in (xx - yy, 2 * xy)
    ]


class Circles:
    """How well every circle near an expected one lies along edges, from -1 to 1, in several frames at once.

    An edge counts for its direction far more than its strength, so a busy texture sums to nothing.
    """

    def __init__(
        self, background: Background, indices: NDArray[np.intp], centres: Floats, radii: Floats
    ) -> None:
        self._centres, self._scales = centres, radii / UNIT
        # Frames come last, so that sums over them run along memory.
        self._cos, self._sin = np.empty((2, SIDE, SIDE, len(indices)), np.float32)
        for start in range(0, len(indices), BLOCK):
            part = np.s_[start : start + BLOCK]
            pictures = [background.frames[index] for index in indices[part]]
            self._cos[..., part], self._sin[..., part] = _directions(
                pictures, centres[part], self._scales[part]
            )

    def of_frames(self, places: NDArray[np.intp]) -> "Circles":
        """The same for some of the frames."""
        part = copy(self)
        part._centres, part._scales = self._centres[places], self._scales[places]
        part._cos, part._sin = self._cos[..., places], self._sin[..., places]
        return part

    def _scores(self) -> Floats:
        """Shape (radii, rows, columns, frames)."""
        span = 2 * OFFSET + 1
        sums = np.zeros((len(RADII), span, span, self._cos.shape[2]), np.float32)
        totals, opposite = list(sums), POINTS // 2
        for turn, angle in enumerate(ANGLES[:opposite]):
            facing = self._cos * np.float32(np.cos(2 * angle)) + self._sin * np.float32(np.sin(2 * angle))
            for total, (left, top) in zip(2 * totals, STARTS[turn] + STARTS[turn + opposite], strict=True):
                total += facing[top : top + span, left : left + span]
        return np.asarray(sums / POINTS)

    def best(self, stray_cost: float) -> tuple[Floats, Floats, Floats]:
        """For each frame and each radius tried: the best circle's score, centre and radius.

        A circle one expected radius off the expected centre loses `stray_cost`.
        """
        scores = self._scores().reshape(len(RADII), len(SHIFTS), -1)
        scores -= (stray_cost * (SHIFTS**2).sum(axis=1) / UNIT**2)[:, None].astype(np.float32)
        centres = self._centres[:, None] + SHIFTS[scores.argmax(axis=1).T] * self._scales[:, None, None]
        return scores.max(axis=1).T.astype(float), centres, self._scales[:, None] * RADII

    def along(self, centres: Floats, axes: Floats) -> Floats:
        """The score of one ellipse a frame, whose `axes` take the unit circle to it."""
        points = ((centres - self._centres)[:, None] + DIRECTIONS @ axes) / self._scales[:, None, None]
        normals = DIRECTIONS @ np.linalg.inv(axes)
        twice = 2 * np.arctan2(normals[..., 1], normals[..., 0])
        columns, rows = np.clip(points.round().astype(int) + HALF, 0, SIDE - 1).transpose(2, 0, 1)
        at = (rows, columns, np.arange(len(centres))[:, None])
        return np.asarray((self._cos[at] * np.cos(twice) + self._sin[at] * np.sin(twice)).mean(axis=1))
