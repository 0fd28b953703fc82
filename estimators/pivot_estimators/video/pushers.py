"""The pieces of one frame's foreground that could push an object, and whether the frame proves them solid.

Most pieces beside an object are its shadow, its reflection, or a flaw of the empty scene. A hand has an
outline that the empty scene lacks, and a loose thing stands out from it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike, Rect

from pivot.record import Floats
from pivot_estimators.video.background import SQUARE, Window
from pivot_estimators.video.foreground import Foreground
from pivot_estimators.video.track import Track

FAR = 10.0  # Sizes: gaps are reported up to this.
MIN_PUSHER = 0.25  # Of the object's area: a fingertip.
MIN_PUSHER_SHARE = 3e-4  # Of the picture: leaves and ripples are smaller.
LARGEST_SHADOW = 4.0  # Of the object's area.
LIT = 0.4  # Share of a piece no larger than that, which must be more than a darkening.
LIMB = 3.0  # Of the object's area: a larger piece, or one that reaches in from above or aside, is a limb.
LIMB_REACH = 4.0  # Sizes from its nearest point, within which a piece shows an outline of
OUTLINE = 40  # levels of contrast. Shadows, reflections and drifting textures are softer.
OWN_EDGE = 3  # Pixels of the window past an object's margin, to which its own edge spreads.
FINGERTIP = 10  # Pixels of the window: so much outline is enough, however large the object.
FAINT_OUTLINE = 20  # Levels: gaps are measured to the parts of a piece that show this much.
VIVID = 60  # Levels of contrast by which what is no limb must also stand out from the empty scene,
VIVID_AREA = 0.3  # over this share of the object's area.
THIN, THIN_FLOOR = 0.6, 5  # Of the object's width, or pixels of the window: a thread or cue is thinner,
SLENDER, SLENDER_SLACK = 4, 10  # and this many times as long as it is wide, less these pixels for blur.
WIRY = 0.2  # Of that width: a forearm is thicker, even beside a basketball.
THINNEST = 4  # Pixels of the window, to which blur widens a thread.
AIM, AIM_FLOOR = 0.35, 3  # Sizes and px from the object's centre, within which it points.
RIM_POINTS = 150  # At most, of a piece.
TRUE_ELLIPSE = 0.85  # The form of an outline past which only blur reaches,
BLUR_MARGIN, CORNER_MARGIN = 1.15, 1.35  # to this share of its extent. Other shapes have corners.


@dataclass(frozen=True)
class Piece:
    """The `rim` of something in frame `index`, and its point `nearest` to the object, in working pixels.

    line: it is thin and points at the object, as a thread or a cue does.
    limb: it is far larger than the object, or reaches into the picture from above or aside.
    proven: this frame alone shows that it is a solid thing.
    """

    index: int
    rim: Floats
    nearest: Floats
    line: bool
    limb: bool
    proven: bool


def margin(track: Track) -> float:
    """How far past its ellipse an object's own blur, or its corners, reach."""
    return BLUR_MARGIN if track.form > TRUE_ELLIPSE else CORNER_MARGIN


def _points_at(line: Floats, size: float) -> bool:
    """Whether points along a line head for the origin, as a thread heads for the middle of what it holds."""
    across, down, x, y = cv2.fitLine(line.astype(np.float32), cv2.DIST_L2, 0, 0.01, 0.01).ravel()
    return bool(abs(across * y - down * x) < AIM * size + AIM_FLOOR)


@dataclass(frozen=True)
class Neighbourhood:
    """An object in one frame, seen through a window of the whole picture. `size` is its usual diameter."""

    front: Foreground
    window: Window
    track: Track
    index: int
    size: float

    @cached_property
    def _centre(self) -> Floats:
        return self.track.centre(self.index) / self.window.step

    @property
    def _width(self) -> float:
        return self.size / self.window.step

    @property
    def _area(self) -> float:
        return np.pi / 4 * self._width**2

    def _clear_of_object(self, mask: MatLike, box: Rect) -> MatLike:
        """A piece's mask with its edge, less the object's own edge."""
        (left, top, columns, rows), step, clear = box, self.window.step, cv2.dilate(mask, SQUARE)
        within = Window(left * step, top * step, columns, rows, step)
        self.track.draw(clear, self.index, within, 0, margin(self.track), OWN_EDGE * step)
        return clear

    def _piece(self, mask: MatLike, box: Rect, outline: MatLike) -> Piece | None:
        """The piece with this mask, unless it is a shadow or shows no edge at all."""
        (left, top, columns, rows), front, step = box, self.front, self.window.step
        part, whole = np.s_[top : top + rows, left : left + columns], cv2.countNonZero(mask)
        aside = 0 in (left, top, front.lit.shape[0] - top - rows, front.lit.shape[1] - left - columns)
        dark = cv2.countNonZero(cv2.min(mask, front.lit[part])) < LIT * whole
        if dark and whole < (1 if aside else LARGEST_SHADOW) * self._area:
            return None
        clear = self._clear_of_object(mask, box)
        edges = cv2.min(front.new_edges[part], clear)
        shown = cv2.min(
            mask, cv2.dilate((edges >= FAINT_OUTLINE).astype(np.uint8), SQUARE, iterations=OWN_EDGE)
        )
        if not (rims := cv2.findContours(shown, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE, offset=(left, top))[0]):
            return None
        rim = np.asarray(np.concatenate(rims)[:, 0], float)
        nearest = rim[((rim - self._centre) ** 2).sum(axis=1).argmin()]
        width, length = sorted(cv2.minAreaRect(outline)[1])
        thin = length > SLENDER * width - SLENDER_SLACK and whole / length < max(
            THIN * self._area**0.5, THIN_FLOOR
        )
        below = top + rows / 2 >= self._centre[1] + self._width / 2
        line = thin and _points_at((rim - self._centre) * step, self.size)
        wiry = line or (thin and whole / length < max(WIRY * self._width, THINNEST))
        limb = whole > LIMB * self._area or (aside and not wiry and not below)
        tip = Window.around(nearest - (left, top), np.full(2, LIMB_REACH * self._width))
        outlined = np.count_nonzero(tip.read(edges, border=cv2.BORDER_CONSTANT) >= OUTLINE)
        vivid = np.count_nonzero(cv2.min(front.novel[part], clear) >= VIVID) > VIVID_AREA * self._area
        return Piece(
            self.index,
            rim[:: len(rim) // RIM_POINTS + 1] * step,
            nearest * step,
            line=line,
            limb=bool(limb),
            proven=bool(outlined > min(self._width, FINGERTIP) and (limb or vivid)),
        )

    def pieces(self, solid: MatLike) -> Iterator[Piece]:
        """The pieces of this mask, nearest first, as far as the first proven limb."""
        step, reach, found = self.window.step, FAR * self.size, []
        least = max(MIN_PUSHER * self._area, MIN_PUSHER_SHARE * solid.size)
        for outline in cv2.findContours(
            cv2.dilate(solid, SQUARE), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )[0]:
            _, _, columns, rows = box = cv2.boundingRect(outline)
            if (columns - 2) * (rows - 2) >= least:
                found.append(
                    (-cv2.pointPolygonTest(outline, self._centre.tolist(), True) * step, box, outline)
                )
        for distance, box, outline in sorted(found, key=lambda piece: piece[0]):
            if distance - self.track["length"][self.index] > reach:
                break
            left, top, columns, rows = box
            mask = cv2.fillPoly(np.zeros((rows, columns), np.uint8), [outline], (255,), offset=(-left, -top))
            mask = cv2.min(mask, solid[top : top + rows, left : left + columns])
            if cv2.countNonZero(mask) >= least and (piece := self._piece(mask, box, outline)):
                yield piece
                if piece.proven and piece.limb and not piece.line:
                    reach = min(reach, float(np.linalg.norm(piece.nearest - self._centre * step)))
