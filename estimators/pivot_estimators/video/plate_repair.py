"""Taking a followed object out of the background's plates, which it entered by lingering."""

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot_estimators.video.background import SQUARE, Background, Plate, Window, contrasts
from pivot_estimators.video.blobs import Blob
from pivot_estimators.video.camera import moved

ALIKE = 40  # Levels of contrast within which the plate shows the object itself.
FILL_SIDE = 48  # px: what was never uncovered is guessed at this resolution.
OVERLAP = 0.7  # Extents within which two sightings are at one place.
LINGERED = 0.3  # Share of the sightings at one place, with which an object may be in the plate.
RIM_PARTS, RIM_FLOOR = 12, 2  # An object's blurred rim is one part in so many of its size, and these px.
SHADOW_RIMS = 3  # Rims round a ghost that are repainted too, for its contact shadow.
GHOST_AREA = 0.1  # Of the object's area, which the plate must show to be repainted;
FEW, FEW_GHOST_AREA = 4, 0.5  # and with fewer sightings than this, which agree by chance.
VIEW_BLUR = (7, 7)  # px over which views are compared, so that neighbouring pixels come from the same one.


def _filled(picture: MatLike, hole: MatLike) -> MatLike:
    """The picture with a hole painted over from its rim."""
    scale = min(1.0, FILL_SIDE / max(hole.shape))
    size = (max(round(hole.shape[1] * scale), 2), max(round(hole.shape[0] * scale), 2))
    small, gap = (cv2.resize(p, size, interpolation=cv2.INTER_AREA) for p in (picture, hole * 255))
    return cv2.copyTo(cv2.resize(cv2.inpaint(small, gap, 2, cv2.INPAINT_NS), hole.shape[::-1]), hole, picture)


def _erase_from(plate: Plate, background: Background, sightings: list[Blob]) -> None:
    outlines = [
        moved(background.to_plate[b.index], b.outline.astype(float)).round().astype(np.int32)
        for b in sightings
    ]
    boxes = np.array([cv2.boundingRect(outline) for outline in outlines])
    middles, sides = boxes[:, :2] + boxes[:, 2:] / 2, boxes[:, 2:]
    crowded = (np.abs(middles[:, None] - middles) < OVERLAP * sides).all(axis=2).mean(axis=1) > LINGERED
    if not crowded.any():
        return
    rim = int(np.sqrt(sightings[0].area) / RIM_PARTS) + RIM_FLOOR
    left, top = np.maximum(boxes[crowded, :2].min(axis=0) - SHADOW_RIMS * rim, 0).tolist()
    right, bottom = np.maximum((boxes[crowded, :2] + sides[crowded]).max(axis=0) + SHADOW_RIMS * rim, 0)
    place = np.s_[top:bottom, left:right]
    if not (part := plate.pixels[place]).size:
        return
    window = Window(left, top, part.shape[1], part.shape[0])
    covered, alike, clear = np.zeros((3, *part.shape[:2]), np.uint8)
    views = []
    for blob, outline in zip(sightings, outlines, strict=True):
        seen = background.on_plate(blob.index, window)
        mask = cv2.fillPoly(np.zeros_like(covered), [outline], (1,), offset=(-left, -top))
        covered += mask
        alike += np.where(contrasts(seen, part)[0] < ALIKE, mask, 0)
        views.append((seen, cv2.dilate(mask, SQUARE, iterations=rim)))
        clear += views[-1][1] == 0
    ghost = ((covered > LINGERED * len(sightings)) & (alike > LINGERED * covered)).astype(np.uint8)
    if cv2.countNonZero(ghost) < (FEW_GHOST_AREA if len(sightings) < FEW else GHOST_AREA) * sightings[0].area:
        return
    stale = np.where(
        clear < len(sightings), cv2.dilate(ghost, SQUARE, iterations=SHADOW_RIMS * rim), 0
    ).astype(np.uint8)
    # Of the views that uncover a pixel, the one most like the surroundings has no shadow or hand in it.
    guess = _filled(part.copy(), stale)
    painted, least = guess.copy(), np.full(stale.shape, 255, np.uint8)
    for seen, hidden in views:
        unlike = np.where(
            hidden, 255, np.minimum(cv2.blur(contrasts(seen, guess)[0], VIEW_BLUR), 254)
        ).astype(np.uint8)
        cv2.copyTo(seen, cv2.compare(unlike, least, cv2.CMP_LT), painted)
        least = np.minimum(least, unlike)
    plate.repaint(place, _filled(painted, (clear == 0).astype(np.uint8)), stale)


def erase(background: Background, sightings: list[Blob]) -> None:
    """Repaint what the plates show of an object, from up to 255 sightings of it."""
    for plate in {id(background.plates[b.index]): background.plates[b.index] for b in sightings}.values():
        _erase_from(plate, background, [blob for blob in sightings if background.plates[blob.index] is plate])
