"""Patches of a frame that differ from the empty scene."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.background import Background, contrasts
from pivot_estimators.video.footage import halved

FAINT, STRONG, COLOURED = 12, 45, 20  # Levels of contrast above noise; the last in colour alone.
MIN_AREA = 7  # px^2: a smaller patch cannot be told from noise.
COARSE_SIDE = 10  # Pixels of the half-width picture, from which they show a patch's shape well enough.
MAX_SHARE = 0.3  # Of the picture: a larger patch is a change of light or of scene.
BLOBS_A_LEVEL = 9  # The largest few; foliage gives hundreds.
MIN_COMPACTNESS = 0.007  # Area over perimeter squared: a disc has 0.08, and a rod 30 times its width 0.008.
SAME_AREA = 0.6  # A patch that keeps this share of its area at another level is the same thing.
FULL_CONTRAST = 60  # Levels, and
FULL_WIDTH = 8  # px, at which a blob has its full merit.
CLIPPED_MERIT = 0.4  # Of a blob that the picture's edge cuts.
WHOLE_AREA = 1.6  # Times a patch's area: a blob round it is the whole if it has
WHOLE_MERIT = 0.75  # this share of its merit, and the patch keeps
HIGHLIGHT_MERIT = 0.4  # this share.
PERSON_AREA = 6  # Times its area: a blob round it is a person, and the patch keeps
LIMB_MERIT = 0.6  # this share.
STOUT = 1.5  # Length over width, up to which a blob has its full merit.
SOLIDITY_POWER = 3  # Limbs and merged shadows are only a little less convex than an object.
CORE_INSET = 4  # A blob's colour is read one part in so many inside its box, clear of the background.
BETTER = 1.05  # Times a blob's merit, with which its outline at another level replaces it.
VERTICES = 24  # Of the polygon that stands for an ellipse.


@dataclass(slots=True)
class Blob:
    """A patch in frame `index`, with the extents of the ellipse that has its moments."""

    index: int
    x: float
    y: float
    area: float
    length: float
    width: float
    angle: float
    outline: MatLike
    box: tuple[int, int, int, int]
    colour: tuple[float, ...] = ()
    merit: float = 0.0
    clipped: bool = False

    @classmethod
    def of_outline(cls, index: int, outline: MatLike) -> "Blob":
        """The blob inside an OpenCV contour."""
        moments = cv2.moments(outline)
        left, top, columns, rows = cv2.boundingRect(outline)
        box, mass = (left, top, columns, rows), moments["m00"]
        if not mass:
            return cls(
                index, left + columns / 2, top + rows / 2, columns * rows, columns, rows, 0, outline, box
            )
        xx, yy, xy = moments["mu20"] / mass, moments["mu02"] / mass, moments["mu11"] / mass
        split = math.hypot(xx - yy, 2 * xy)
        # A contour runs through the centres of the outermost pixels, half a pixel inside the patch.
        length, width = (math.sqrt(8 * max(xx + yy + sign * split, 0)) + 1 for sign in (1, -1))
        area = mass + (length + width) * math.pi / 4
        x, y = moments["m10"] / mass, moments["m01"] / mass
        return cls(index, x, y, area, length, width, math.atan2(2 * xy, xx - yy) / 2, outline, box)

    @classmethod
    def of_ellipse(cls, index: int, centre: Floats, length: float, width: float, angle: float) -> "Blob":
        """The blob that fills an ellipse."""
        turns = np.linspace(0, 2 * np.pi, VERTICES, endpoint=False)
        rim = ((length - 1) * np.cos(turns) + 1j * (width - 1) * np.sin(turns)) / 2 * np.exp(1j * angle)
        return cls.of_outline(
            index, (np.stack([rim.real, rim.imag], axis=1) + centre).round().astype(np.int32)[:, None]
        )

    @property
    def solidity(self) -> float:
        """The share of its convex hull that the blob fills."""
        return (cv2.contourArea(self.outline) + 2) / (cv2.contourArea(cv2.convexHull(self.outline)) + 2)

    def holds(self, other: "Blob") -> bool:
        """Whether the other's centre lies in this blob's box."""
        left, top, columns, rows = self.box
        return left <= other.x < left + columns and top <= other.y < top + rows


def _appraise(blob: Blob, frame: MatLike, contrast: MatLike) -> None:
    """Note the blob's colour, and its merit: how much it looks like one whole, solid thing.

    The pictures are of half the width.
    """
    left, top, columns, rows = blob.box
    height, width = contrast.shape
    blob.clipped = min(left, top, 2 * width - left - columns, 2 * height - top - rows) <= 1
    core = np.s_[
        (top + rows // CORE_INSET) // 2 : (top + rows - rows // CORE_INSET + 1) // 2,
        (left + columns // CORE_INSET) // 2 : (left + columns - columns // CORE_INSET + 1) // 2,
    ]
    blob.colour = tuple(cv2.mean(frame[core])[:3])
    strength = min(1.0, cv2.mean(contrast[core])[0] / FULL_CONTRAST)
    stoutness = min(1.0, STOUT * blob.width / blob.length) ** 0.5
    blob.merit = (
        blob.solidity**SOLIDITY_POWER
        * strength
        * stoutness
        * min(1.0, blob.width / FULL_WIDTH)
        * (CLIPPED_MERIT if blob.clipped else 1)
    )


def _enlarged(outline: MatLike, contrast: MatLike, level: int) -> MatLike:
    """An outline from the half-width contrast, in working pixels. A small one is traced anew."""
    left, top, columns, rows = cv2.boundingRect(outline)
    if min(columns, rows) > COARSE_SIDE:
        return 2 * outline + (2 * outline + 1 >= (2 * left + columns, 2 * top + rows)).astype(np.int32)
    near = contrast[max(top - 1, 0) : top + rows + 1, max(left - 1, 0) : left + columns + 1]
    mask = cv2.threshold(cv2.resize(near, None, fx=2, fy=2), level, 255, cv2.THRESH_BINARY)[1]
    corner = (2 * max(left - 1, 0), 2 * max(top - 1, 0))
    traced = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=corner)[0]
    return max(traced, key=cv2.contourArea, default=2 * outline)


def _outlines(contrast: MatLike, level: int) -> list[MatLike]:
    """The largest compact patches above a level of the half-width contrast, in working pixels."""
    mask = cv2.threshold(contrast, level, 255, cv2.THRESH_BINARY)[1]
    sized = [
        (area, outline)
        for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        if len(outline) > 2 and 0 < (area := cv2.contourArea(outline)) < MAX_SHARE * mask.size
    ]
    sized.sort(key=lambda pair: -pair[0])
    outlines = (_enlarged(outline, contrast, level) for _, outline in sized)
    # Ragged patches are limbs, foliage or the edges of a shaking background.
    compact = (
        o
        for o in outlines
        if cv2.contourArea(o) >= max(MIN_AREA, MIN_COMPACTNESS * cv2.arcLength(o, True) ** 2)
    )
    return list(islice(compact, BLOBS_A_LEVEL))


def find_blobs(background: Background, index: int) -> list[Blob]:
    """A frame's blobs at three thresholds, so that one of them parts an object from its shadow or hand."""
    frame, (empty, noise) = halved(background.frames[index]), background.halved_empty(index)
    whole, colour = (cv2.subtract(contrast, noise) for contrast in contrasts(frame, empty))
    blobs: list[Blob] = []
    for contrast, level in ((whole, FAINT), (whole, STRONG), (colour, COLOURED)):
        earlier = list(enumerate(blobs))
        for outline in _outlines(contrast, level):
            blob = Blob.of_outline(index, outline)
            _appraise(blob, frame, whole)
            for place, other in earlier:
                if SAME_AREA < blob.area / other.area < 1 / SAME_AREA and other.holds(blob):
                    if blob.merit > BETTER * blobs[place].merit:
                        blobs[place] = blob
                    break
            else:
                blobs.append(blob)
    for blob in blobs:
        # A patch within a larger one is a highlight if that is as well formed, and a limb if it is huge.
        wholes = [other for other in blobs if other.area > WHOLE_AREA * blob.area and other.holds(blob)]
        if any(other.merit > WHOLE_MERIT * blob.merit for other in wholes):
            blob.merit *= HIGHLIGHT_MERIT
        elif any(other.area > PERSON_AREA * blob.area for other in wholes):
            blob.merit *= LIMB_MERIT
    return blobs


class Blobs(Mapping[int, list[Blob]]):
    """The blobs of each of these frames, found when first asked for."""

    def __init__(self, background: Background, indices: list[int]) -> None:
        self._background = background
        self._found: dict[int, list[Blob] | None] = dict.fromkeys(indices)

    def __getitem__(self, index: int) -> list[Blob]:
        found = self._found[index]
        self._found[index] = found = find_blobs(self._background, index) if found is None else found
        return found

    def known(self, index: int) -> list[Blob]:
        """The frame's blobs if they have been found already, else none."""
        return self._found[index] or []

    def __iter__(self) -> Iterator[int]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)
