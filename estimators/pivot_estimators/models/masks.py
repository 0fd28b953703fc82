"""Square crops of a picture, and object masks held as outlines.

Coordinates are continuous: the picture's top left corner is (0, 0), and its first pixel's centre (0.5, 0.5).
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from pivot.record import Floats
from pivot_estimators.media import Image

TRACE_SIDE = 448  # px at which a crop's logits are traced: eight times their own grid.
EDGE = 0.5  # Logit. At zero, masks of simulated objects come out 3 % too large.
DOUBT = 2.0  # Logits. Between minus and plus this, a pixel's probability runs from 0.12 to 0.88.
SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Crop:
    """A square of whole pixels. It may reach outside the picture."""

    left: int
    top: int
    side: int

    @classmethod
    def around(cls, centre: Floats, side: float) -> "Crop":
        """The square of about this side round this point."""
        whole = math.ceil(side)
        return cls(round(centre[0] - whole / 2), round(centre[1] - whole / 2), whole)

    def inward(self, points: Floats, side: int) -> Floats:
        """Points of the picture, in the crop as scaled to this side."""
        return (points - (self.left, self.top)) * (side / self.side)

    def of(self, image: Image, side: int) -> Image:
        """The crop's pixels, scaled to this side. Outside the picture lies its mean colour."""
        height, width = image.shape[:2]
        left, top = np.clip(self.left, 0, width - 1), np.clip(self.top, 0, height - 1)
        part = image[top : max(self.top + self.side, top + 1), left : max(self.left + self.side, left + 1)]
        square = np.empty((self.side, self.side, 3), np.uint8)
        square[:] = cv2.mean(part)[:3]
        x, y = left - self.left, top - self.top
        if 0 <= x < self.side and 0 <= y < self.side:
            square[y : y + part.shape[0], x : x + part.shape[1]] = part
        method = cv2.INTER_AREA if self.side > side else cv2.INTER_CUBIC
        return np.asarray(cv2.resize(square, (side, side), interpolation=method), np.uint8)


@dataclass(frozen=True)
class Mask:
    """An object's outline in one frame, with what the model said of it."""

    outline: Floats
    trust: float = 1.0
    """0 to 1: how sure it is that this is the object, and the whole of it."""
    softness: float = 0.0
    """px. The mean width of the band round the outline that the model doubts."""
    cut_by_crop: bool = False
    cut_by_picture: bool = False

    @classmethod
    def of_box(cls, box: ArrayLike) -> "Mask":
        """The ellipse within a box given as left, top, right and bottom."""
        corners, turn = np.reshape(box, (2, 2)), np.linspace(0, 2 * np.pi, 24, endpoint=False)
        radii = np.maximum(np.ptp(corners, axis=0) / 2, 1)
        return cls(corners.mean(axis=0) + radii * np.stack([np.cos(turn), np.sin(turn)], axis=1))

    @cached_property
    def _moments(self) -> dict[str, float]:
        return cv2.moments(self.outline.astype(np.float32))

    @property
    def area(self) -> float:
        """px²."""
        return self._moments["m00"]

    @property
    def centre(self) -> Floats:
        """The centroid."""
        return np.array([self._moments[key] / self.area for key in ("m10", "m01")])

    @property
    def diameter(self) -> float:
        """Of the disc with the same area."""
        return 2 * math.sqrt(self.area / math.pi)

    @property
    def extent(self) -> float:
        """The side of the least upright square about the centre that holds the mask."""
        return 2 * float(np.abs(self.outline - self.centre).max())

    @property
    def ellipse(self) -> tuple[float, float, float]:
        """Length, width and direction of the ellipse with the same second moments."""
        xx, xy, yy = (self._moments[key] / self.area for key in ("mu20", "mu11", "mu02"))
        mean, split = (xx + yy) / 2, math.hypot((xx - yy) / 2, xy)
        return (
            4 * math.sqrt(mean + split),
            4 * math.sqrt(max(mean - split, 0)),
            math.atan2(2 * xy, xx - yy) / 2,
        )

    @property
    def compactness(self) -> float:
        """1 for a disc, 0.8 for a cube or a blurred ball, and less for anything with limbs."""
        outline = self.outline.astype(np.float32)
        hull = cv2.convexHull(outline)
        return float(
            (self.area / cv2.contourArea(hull)) ** 2
            * 4
            * math.pi
            * self.area
            / cv2.arcLength(hull, True) ** 2
        )

    def moved(self, shift: Floats) -> "Mask":
        """The same mask elsewhere."""
        return replace(self, outline=self.outline + shift)

    def drawn(self, crop: Crop, side: int) -> NDArray[np.uint8]:
        """1 inside and 0 outside, on the crop as scaled to this side."""
        canvas = np.zeros((side, side), np.uint8)
        points = np.round((crop.inward(self.outline, side) - 0.5) * 2**SUBPIXEL_BITS).astype(np.int32)
        cv2.fillPoly(canvas, [points], (1,), shift=SUBPIXEL_BITS)
        return canvas

    def depth_of(self, point: Floats) -> float:
        """How far inside the outline a point lies; negative outside."""
        return cv2.pointPolygonTest(self.outline.astype(np.float32), (point[0], point[1]), True)


def mask_of(
    logits: NDArray[np.float32], overlap: float, presence: float, crop: Crop, picture: tuple[int, ...]
) -> Mask | None:
    """The largest piece of what a crop's logits mark, within a picture of this shape.

    `overlap` is the model's prediction of the mask's intersection over union with the truth, and `presence`
    its logit for the object being there at all.
    """
    fine = cv2.resize(logits, (TRACE_SIDE, TRACE_SIDE), interpolation=cv2.INTER_CUBIC)
    pieces, _ = cv2.findContours((fine > EDGE).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    areas = [cv2.contourArea(piece) for piece in pieces]
    if not any(areas):
        return None
    piece, scale = pieces[int(np.argmax(areas))], crop.side / TRACE_SIDE
    traced = cv2.approxPolyDP(piece, 0.7, True)[:, 0] + 0.5
    outline = traced * scale + (crop.left, crop.top)
    margin = crop.side / len(logits)
    limit = np.array([picture[1], picture[0]])
    mask = Mask(
        outline=np.clip(outline, 0, limit),
        trust=overlap / (1 + math.exp(-presence)) * max(areas) / sum(areas),
        softness=np.count_nonzero(np.abs(fine) < DOUBT) / cv2.arcLength(piece, True) * scale,
        cut_by_crop=bool(traced.min() < 2 or traced.max() > TRACE_SIDE - 2),
        cut_by_picture=bool((outline < margin).any() or (outline > limit - margin).any()),
    )
    return mask if mask.area >= 1 else None
