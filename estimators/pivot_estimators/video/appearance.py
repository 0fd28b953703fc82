"""An object's colours, learned from a few sightings, and where a frame shows them."""

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot_estimators.video.background import NEUTRAL, SQUARE, Background, Window, contrasts
from pivot_estimators.video.blobs import Blob

BINS = [16, 48, 48]  # Of Y, Cr and Cb: shading moves brightness far more than colour.
RANGES = [0, 256] * 3
GAINS = (0.7, 0.85, 1.15, 1.3)  # The light on an object changes along its path.
SHADES = (0.5, 0.65, 0.8, 0.9)  # How much light a shadow leaves.
STRANGE = 3e-4  # A colour rarer than this in the object is taken for something else's.
STILL_WEIGHT = 0.7  # Evidence of colour alone, where the empty scene looks the same.
MOVING = np.clip((np.arange(256) - 5) * 255 / 16, 0, 255).astype(np.uint8)  # From contrast to evidence.
GREY = np.array([0, NEUTRAL, NEUTRAL], np.float32)
SEEN_WIDTH = 24  # px: sightings are thinned until the object is about this wide.
RIVAL_LEVEL = 16  # Levels of contrast above noise, at which a pixel near by is another moving thing.
SCENE_ODDS = 10  # Against a motionless pixel being the object, if the scene has its colour too.
BIN_BLUR, BRIGHTNESS_BLUR = 0.6, 0.7  # Bins: a few sightings do not show every colour of the object.
NEAR = 1.5  # Extents from a sighting's centre, and
NEAR_FLOOR = 6  # px: the surroundings whose colours are learned with it.
MIN_ERODED = 6  # px: a narrower sighting has nothing left once its mixed rim is dropped.
NEAR_STRIDE, SCENE_STRIDE = 3, 6  # Pixels between those sampled: a histogram needs few.
OPACITIES = (0.75, 0.5)  # Of an object that blur mixes with the scene.
VARIANT_WEIGHT = 0.25  # Of its relit colours, and of its blurred ones. Those that were seen have the rest.
RIVAL_WEIGHT = 0.5  # Of shadows' colours, and at most of other moving things', against the object's.


def density(pixels: MatLike) -> MatLike:
    """The smoothed share of these (n, 3) YCrCb pixels in each bin."""
    picture = np.clip(pixels, 0, 255).astype(np.uint8).reshape(-1, 1, 3)
    counts = np.asarray(cv2.calcHist([picture], [0, 1, 2], None, BINS, RANGES)) / max(len(picture), 1)
    across = cv2.GaussianBlur(counts.reshape(-1, BINS[2]), (3, 3), BIN_BLUR)
    return cv2.GaussianBlur(across.reshape(BINS[0], -1), (1, 3), BRIGHTNESS_BLUR).reshape(BINS)


def _lit(pixels: MatLike, gains: tuple[float, ...]) -> MatLike:
    return np.concatenate([(pixels - GREY) * gain + GREY for gain in gains])


def lookup(shares: MatLike) -> MatLike:
    """Shares from 0 to 1 by bin, as a table for `likeness`."""
    return cv2.Mat((255 * shares).astype(np.float32), wrap_channels=False)  # type: ignore[no-untyped-call]


def likeness(picture: MatLike, table: MatLike) -> MatLike:
    """0 to 255 at each pixel: the table's share for its colour."""
    return cv2.calcBackProject([picture], [0, 1, 2], table, RANGES, 1)


class Appearance:
    """Tells an object's pixels from other moving things, from shadows and from the scene."""

    def __init__(self, background: Background, sightings: list[Blob]) -> None:
        own, behind, near, others = [], [], [], []
        for blob in sightings:
            step = int(blob.width / SEEN_WIDTH) + 1
            window = Window.around(
                np.array([blob.x, blob.y]), np.array(blob.box[2:]) * NEAR + NEAR_FLOOR, step
            )
            seen, (empty, noise) = background.seen(blob.index, window), background.empty(blob.index, window)
            outline = (blob.outline - [window.left, window.top]) // step
            mask = cv2.fillPoly(np.zeros(seen.shape[:2], np.uint8), [outline], (1,))
            inside = (cv2.erode(mask, SQUARE) if blob.width > MIN_ERODED else mask) > 0
            inside = inside if inside.any() else mask > 0
            outside = cv2.dilate(mask, SQUARE, iterations=2) == 0
            own.append(seen[inside])
            behind.append(empty[inside])
            near.append(seen[outside][::NEAR_STRIDE])
            others.append(seen[outside & (cv2.subtract(contrasts(seen, empty)[0], noise) > RIVAL_LEVEL)])
        body, under, around, rivals = (
            np.concatenate(p).astype(np.float32) for p in (own, behind, near, others)
        )
        self.colour = np.median(body, axis=0)
        self.usual = 0.0  # How well the sightings themselves match, once a follower has tried them.
        plain = density(body)
        blurred = np.concatenate([body * share + under * (1 - share) for share in OPACITIES])
        wide = (1 - 2 * VARIANT_WEIGHT) * plain + VARIANT_WEIGHT * density(_lit(body, GAINS))
        wide += VARIANT_WEIGHT * density(blurred)
        scene = background.plates[sightings[0].index].pixels[::SCENE_STRIDE, ::SCENE_STRIDE].reshape(-1, 3)
        still = density(around) + density(scene)
        moving = RIVAL_WEIGHT * (
            density(_lit(around, SHADES)) + density(rivals) * min(len(rivals) / len(body), 1)
        )
        self._if_moving = lookup(wide / (wide + moving + STRANGE))
        self._if_still = lookup(STILL_WEIGHT * (plain / (plain + SCENE_ODDS * still + STRANGE)) ** 2)

    def evidence(self, background: Background, index: int, window: Window) -> MatLike:
        """0 to 255 at each pixel of the window: how surely it shows this object. Outside the frame, 0."""
        seen = window.read(background.frames[index], border=cv2.BORDER_CONSTANT)
        empty, noise = background.empty(index, window)
        moving = cv2.LUT(cv2.subtract(contrasts(seen, empty)[0], noise), MOVING)
        if_moving, if_still = likeness(seen, self._if_moving), likeness(seen, self._if_still)
        return cv2.max(cv2.multiply(moving, if_moving, scale=1 / 255), if_still)
