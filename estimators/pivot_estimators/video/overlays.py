"""Stickers and emoji that move over the picture. They obey no law, and are painted out before measuring.

A thing in the scene turns and passes through changing light, so its look drifts along its path. A sticker's
only flickers with the codec, which averages out. Colour is left aside, because codecs smear it.
"""

from itertools import combinations

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.background import Background, Window
from pivot_estimators.video.track import TRUSTED, Track

MIN_SIZE = 14  # px: a smaller sticker shows no drawing.
MIN_TRAVEL = 1.0  # Sizes. Over less, a real thing's light hardly changes either.
MIN_SAMPLES = 9  # Trusted ones.
PROBES, LEGS = 15, 3  # Frames spread along its travel, and the parts of it whose usual looks are compared.
FACE = 0.8  # Of the object's width: the disc inside its outline.
SIDE = 42  # px at which that disc is compared, after shifts of up to
SHIFT = 5  # px.
SOFTENING = 1.2  # px of that disc: finer changes are the codec's,
SHADING = 3.0  # and coarser ones no drawing.
DRAWING = 9  # Levels of contrast that its drawing has, at least. A plain ball never changes either.
UNCHANGED = 0.22  # Of that contrast: the drift along its path. Carts and glossy balls drift by 0.26 or more.
COVER = 1.3  # Of its extent: what is painted out, corners and the codec's halo included.
DISC = np.hypot(*np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2) < SIDE / 2


def _face(background: Background, track: Track, index: int, width: float) -> MatLike:
    patch = background.patch(index, track.centre(index), FACE * width / SIDE, SIDE + 2 * SHIFT)
    return cv2.GaussianBlur(cv2.extractChannel(patch, 0), (0, 0), SOFTENING)


def _aligned(face: MatLike, usual: MatLike) -> MatLike:
    left, top = cv2.minMaxLoc(cv2.matchTemplate(face, usual, cv2.TM_SQDIFF))[2]
    return face[top : top + SIDE, left : left + SIDE]


def _drift(first: Floats, second: Floats) -> float:
    """How much two looks differ, in levels, beyond a shift of part of a pixel."""
    slopes = np.stack([np.gradient(first + second, axis=axis)[DISC] for axis in (0, 1)], axis=-1)
    change = (first - second)[DISC]
    return float(np.sqrt(np.mean((change - slopes @ np.linalg.lstsq(slopes, change)[0]) ** 2)))


def is_overlay(background: Background, track: Track) -> bool:
    """Whether a track has a drawing that looks the same all along its path."""
    good = np.flatnonzero(track["quality"] >= TRUSTED)
    if track.given or len(good) < MIN_SAMPLES or (width := float(np.median(track["width"][good]))) < MIN_SIZE:
        return False
    path = track.centres[good]
    progress = np.r_[0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum()]
    probes = good[np.unique(np.searchsorted(progress, np.linspace(0, progress[-1], PROBES)))]
    if np.linalg.norm(np.ptp(path, axis=0)) < MIN_TRAVEL * width or len(probes) < LEGS:
        return False
    faces = [_face(background, track, index, width) for index in probes.tolist()]
    usual = np.median(faces, axis=0)[SHIFT:-SHIFT, SHIFT:-SHIFT]
    drawing = np.sqrt(np.mean((usual - cv2.GaussianBlur(usual, (0, 0), SHADING))[DISC] ** 2))
    if drawing < DRAWING:
        return False
    aligned = np.array([_aligned(face, usual.astype(np.uint8)) for face in faces])
    looks = [np.median(leg, axis=0) for leg in np.array_split(aligned, LEGS)]
    return bool(max(_drift(*pair) for pair in combinations(looks, 2)) < UNCHANGED * drawing)


def paint_out(background: Background, overlay: Track) -> None:
    """Put the empty scene in the overlay's place in every frame."""
    for name in ("length", "width"):
        overlay[name][overlay.seen] = np.nanmedian(overlay[name])
    whole = Window(0, 0, *background.extent)
    for index in overlay.seen.tolist():
        mask = np.zeros(background.extent[::-1], np.uint8)
        overlay.draw(mask, index, whole, 255, COVER, 1)
        cv2.copyTo(background.empty(index)[0], mask, background.frames[index])


def doubt_covered(tracks: list[Track], overlay: Track) -> None:
    """Doubt each sample that the overlay may hide, and any start or end of a track beside it."""
    for track in tracks:
        apart = np.linalg.norm(track.centres - overlay.centres, axis=1)
        reach = (track["length"] + COVER * overlay["length"]) / 2
        track["quality"][apart < reach] = 0
        near = apart[track.seen] < 2 * reach[track.seen]
        track.begins, track.ends = "lost" if near[0] else track.begins, "lost" if near[-1] else track.ends
