"""The patch of a ball's colours round each of its samples, found with no guess at its size or shape.

A follower expects its object to look much as it did, and so misplaces the very outlines that do not.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from pivot_estimators.video.appearance import STRANGE, density, likeness, lookup
from pivot_estimators.video.background import SPECKLE, Background, Window
from pivot_estimators.video.blobs import Blob
from pivot_estimators.video.track import Track

SEEN_SIZE = 24  # px: windows are thinned until the ball is about this wide.
REACH = 1.5  # Lengths from the sample's centre, within which its patch must lie whole.
LESSONS = 7  # Frames from which the colours of the ball and of its surroundings are learned.
OWN_MARGIN, OTHERS_MARGIN = 0.95, 1.15  # Of the ball's extent: its colours lie within, the scene's beyond.
LIKELY = 100  # Of 255: a pixel that the ball half covers still counts as its own.
FILLED = 0.9  # Share of the ellipse with its moments that a ball's patch fills.
SAME_SIZE = 0.2  # The logarithm of a patch's width over that of the clear sample that it shows.
FAITHFUL = 0.5  # Share of the lessons in which a patch must show the ball, if colour is to find it.


def _window(track: Track, index: int) -> Window:
    length = float(track["length"][index])
    return Window.around(track.centre(index), np.full(2, REACH * length), max(1, round(length / SEEN_SIZE)))


@dataclass(frozen=True)
class Patches:
    """`colours` gives, by colour, the share of such pixels near the ball that are its own."""

    background: Background
    colours: MatLike

    def under(self, track: Track, index: int) -> Blob | None:
        """The largest patch at a sample, if it is a whole ellipse. Its outline is in a window's pixels."""
        window = _window(track, index)
        seen = window.read(self.background.frames[index], border=cv2.BORDER_CONSTANT)
        shares = cv2.blur(likeness(seen, self.colours), SPECKLE)
        mask = cv2.threshold(shares, LIKELY, 255, cv2.THRESH_BINARY)[1]
        if not (outlines := cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]):
            return None
        patch = Blob.of_outline(index, max(outlines, key=cv2.contourArea))
        filled = patch.area > FILLED * np.pi / 4 * patch.length * patch.width
        patch.x, patch.y = window.left + patch.x * window.step, window.top + patch.y * window.step
        patch.length, patch.width = patch.length * window.step, patch.width * window.step
        centre = np.array([patch.x, patch.y])
        whole = min(*centre, *(self.background.extent - centre)) > patch.length / 2 + window.step
        return patch if filled and whole and track.covers(index, centre) else None


def find_patches(background: Background, track: Track, clear: NDArray[np.intp]) -> Patches | None:
    """The patches of a ball that the `clear` frames show plainly. None if its colours do not mark it out."""
    lessons = clear[np.linspace(0, len(clear) - 1, LESSONS).astype(int)].tolist()
    own, others = [], []
    for index in lessons:
        window = _window(track, index)
        seen = background.seen(index, window)
        inside, outside = np.zeros(seen.shape[:2], np.uint8), np.ones(seen.shape[:2], np.uint8)
        track.draw(inside, index, window, 1, OWN_MARGIN)
        track.draw(outside, index, window, 0, OTHERS_MARGIN)
        own.append(seen[inside > 0])
        others.append(seen[outside > 0])
    ball = density(np.concatenate(own))
    scene = density(np.concatenate(others)) * sum(map(len, others)) / sum(map(len, own))
    patches = Patches(background, lookup(ball / (ball + scene + STRANGE)))
    found = filter(None, (patches.under(track, index) for index in lessons))
    faithful = sum(abs(np.log(patch.width / track["width"][patch.index])) < SAME_SIZE for patch in found)
    return patches if faithful >= FAITHFUL * LESSONS else None
