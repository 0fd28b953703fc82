"""Foreground that is only scenery: fixtures shifted by parallax, and ghosts of what lingered in the plate.

It shows what the empty scene shows close by and, unlike a hand, stays behind when the object moves.
"""

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot_estimators.video.background import SPECKLE, Background, Window, novelty
from pivot_estimators.video.camera import moved
from pivot_estimators.video.foreground import Foreground
from pivot_estimators.video.track import Track

TRAVEL = 0.4  # Sizes, and
TRAVEL_STEPS = 4  # pixels of the window, that the object covers between two frames that are compared.
SOONEST = 0.15  # s between them: a bat far slower than the ball still drives it.
LATEST = 0.7  # s: an object that has not gone so far by then may be held still.
# By a pixel's brightness, the contrast that noise and changing shade do not reach.
CHANGE = np.clip(np.arange(256) / 6, 5, 20).astype(np.uint8)
DISPLACED = 14  # px: how far from its place in the plate a fixture is looked for.
LIMB = np.ones((7, 7), np.uint8)  # Window pixels. Only a plain limb's edges change as it moves.
OWN_RADIUS, OWN_RIM = 0.6, 2  # Lengths and pixels of the window, within which the object itself changes.


def _unlike(picture: MatLike, other: MatLike, reach: int) -> MatLike:
    noise = cv2.LUT(cv2.extractChannel(picture, 0), CHANGE)
    return cv2.compare(novelty(picture, other, reach), noise, cv2.CMP_GT)


def _witnesses(background: Background, track: Track, index: int, travel: float) -> list[int]:
    """The nearest frames, before and after, in which the object is this many pixels away."""
    times, poses, seen = background.times, background.poses, track.seen
    wait = np.abs(times[seen] - times[index])
    near = seen[(wait >= SOONEST) & (wait <= LATEST)]
    here = moved(poses[index], track.centre(index))
    away = near[np.linalg.norm(moved(poses[near], track.centres[near]) - here, axis=1) > travel]
    return [*away[away < index][-1:].tolist(), *away[away > index][:1].tolist()]


def lively(background: Background, track: Track, index: int, window: Window, front: Foreground) -> MatLike:
    """A mask of the window without what is shown to be scenery."""
    travel = max(TRAVEL * track["size"][index], TRAVEL_STEPS * window.step)
    witnesses = _witnesses(background, track, index, travel)
    changed: MatLike = np.full_like(front.lit, 0 if witnesses else 255)
    for other in witnesses:
        then = cv2.GaussianBlur(background.seen_from(index, window, other), SPECKLE, 0)
        differs = cv2.max(_unlike(front.seen, then, 1), _unlike(then, front.seen, 1))
        for frame in (index, other):
            to_window = np.linalg.inv(background.poses[index] @ window.matrix) @ background.poses[frame]
            centre = moved(to_window, track.centre(frame)).round().astype(int).tolist()
            cv2.circle(
                differs, centre, int(OWN_RADIUS * track["length"][frame] / window.step) + OWN_RIM, (0,), -1
            )
        changed = cv2.max(changed, differs)
    new = _unlike(front.seen, front.empty, DISPLACED // window.step)
    return cv2.dilate(cv2.max(changed, new), LIMB)
