"""What a frame shows that the empty scene does not, and whether a sighting is part of something larger."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot_estimators.video.background import SPECKLE, SQUARE, Background, Window, novelty, slopes
from pivot_estimators.video.blobs import Blob
from pivot_estimators.video.track import Track

# By the brightness behind it, the levels above noise at which a pixel shows something new.
CHANGED = np.clip(np.arange(256) / 8, 7, 15).astype(np.uint8)
DEEP = 0.6  # Share of the light: what is darker may be a black sleeve as well as a shadow.
JOINED = 2.2  # Times its own area: a sighting's piece of foreground is then something larger.
ENCLOSING = 8  # Times its own area: such a piece encloses it if it fills
RING_SHARE = 0.6  # this share of a ring round it.
SHADE_LIT = 0.25  # Share of a shadow that may be more than a darkening.
COLOUR_WEIGHT = 2.5  # Levels of contrast for each of Cr or Cb that no shade explains.
NOISE_WEIGHT = 0.6  # Of the empty scene's noise, which is left after blurring.
SHADE_TINT = 0.15  # Of the light that a shadow takes: the contrast that its own colour may add.
SEEN_SIZE = 12  # px: windows are thinned until a sighting is about this large.
BODY_MARGIN = 1.2  # Of a known body's extent: its blur, which joins nothing to it.
RING = (0.25, 0.75)  # Sizes, and
RING_FLOOR = (2, 4)  # px from a sighting's outline: the ring round it, clear of its own blur.
REACH = 2  # Sizes round a sighting: room for what it is joined to.


@dataclass(frozen=True)
class Foreground:
    """A window of a frame. No shadow could make the `lit` pixels; a deep one could make the `dark` ones."""

    lit: MatLike
    dark: MatLike
    seen: MatLike
    empty: MatLike

    @property
    def solid(self) -> MatLike:
        """All that is new, but for soft shadows."""
        return cv2.max(self.lit, self.dark)

    def within(self, part: tuple[slice, slice]) -> "Foreground":
        """These rows and columns of it."""
        return Foreground(self.lit[part], self.dark[part], self.seen[part], self.empty[part])

    @cached_property
    def novel(self) -> MatLike:
        """The contrast with the empty scene that no shift of a pixel explains."""
        return novelty(self.seen, self.empty, 1)

    @cached_property
    def new_edges(self) -> MatLike:
        """The contrast of each edge that the empty scene lacks."""
        return cv2.min(slopes(self.seen), cv2.dilate(self.novel, SQUARE))

    @classmethod
    def of(cls, background: Background, index: int, window: Window) -> "Foreground":
        """Sort the pixels that differ from the empty scene."""
        seen, (empty, noise) = background.seen(index, window), background.empty(index, window)
        # A fine texture never lines up exactly, and would differ in specks.
        seen, empty = (cv2.GaussianBlur(picture, SPECKLE, 0) for picture in (seen, empty))
        (light, *colours), (behind, *colours_behind) = cv2.split(seen), cv2.split(empty)
        loss, kept = (
            cv2.subtract(behind, light),
            cv2.divide(cv2.min(light, behind), cv2.max(behind, 1), scale=255),
        )
        contrast = cv2.subtract(light, behind)
        for colour, colour_behind in zip(colours, colours_behind, strict=True):
            # Shade draws a colour toward grey, by anything up to the share of the light that it takes.
            greyed = cv2.add(
                cv2.multiply(colour_behind, kept, scale=1 / 255),
                cv2.convertScaleAbs(kept, alpha=-0.5, beta=127.5),
            )
            low, high = cv2.min(greyed, colour_behind), cv2.max(greyed, colour_behind)
            contrast = cv2.addWeighted(
                contrast, 1, cv2.max(cv2.subtract(low, colour), cv2.subtract(colour, high)), COLOUR_WEIGHT, 0
            )
        floor = cv2.addWeighted(noise, NOISE_WEIGHT, cv2.LUT(behind, CHANGED), 1, 0)
        lit = cv2.compare(contrast, cv2.addWeighted(floor, 1, loss, SHADE_TINT, 0), cv2.CMP_GT)
        dark = cv2.min(
            cv2.compare(loss, floor, cv2.CMP_GT),
            cv2.threshold(kept, 255 * DEEP, 255, cv2.THRESH_BINARY_INV)[1],
        )
        return cls(lit, dark, seen, empty)


@dataclass(frozen=True)
class Attachment:
    """Shares of sightings `joined` to something larger, `enclosed` by it like a marking, or a `shade`."""

    joined: float
    enclosed: float
    shade: float


def attachment(background: Background, sightings: list[Blob], tracks: list[Track]) -> Attachment:
    """How the sightings stand to the rest of the foreground, leaving out the known bodies."""
    found = []
    for blob in sightings:
        size = np.sqrt(blob.area)
        window = Window.around(
            np.array([blob.x, blob.y]), np.array(blob.box[2:]) / 2 + REACH * size, int(size / SEEN_SIZE) + 1
        )
        front = Foreground.of(background, blob.index, window)
        own = cv2.fillPoly(
            np.zeros_like(front.lit), [(blob.outline - [window.left, window.top]) // window.step], (255,)
        )
        solid = cv2.morphologyEx(front.solid, cv2.MORPH_CLOSE, SQUARE)
        for track in tracks:
            if track.kind == "body":
                track.draw(solid, blob.index, window, 0, BODY_MARGIN)
        labels = cv2.connectedComponents(cv2.max(solid, own))[1]
        area = cv2.countNonZero(own)
        whole = np.count_nonzero(labels == labels[own > 0].max()) / area
        away = cv2.distanceTransform(cv2.bitwise_not(own), cv2.DIST_L2, 3) * window.step
        inner, outer = np.multiply(RING, size) + RING_FLOOR
        ring = solid[(away > inner) & (away < outer)]
        enclosed = whole > ENCLOSING and np.count_nonzero(ring) > RING_SHARE * len(ring)
        found.append((whole > JOINED, enclosed, cv2.countNonZero(cv2.min(front.lit, own)) < SHADE_LIT * area))
    return Attachment(*np.array(found, float).mean(axis=0))
