"""How near hands, feet, tools and other bodies come to each object, and where and when they were seen."""

import math
from itertools import islice, pairwise

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.background import Background, Window
from pivot_estimators.video.camera import moved
from pivot_estimators.video.foreground import Foreground
from pivot_estimators.video.pushers import FAR, Neighbourhood, Piece, margin
from pivot_estimators.video.roles import BALL
from pivot_estimators.video.scenery import lively
from pivot_estimators.video.series import thinned
from pivot_estimators.video.track import TRUSTED, Track

SECOND_LOOK = 3.0  # Sizes from an object's centre. If what lies nearer covers
SPECK = 0.1  # this many square sizes, then all within
SCENERY_REACH = 6.0  # sizes is checked for being scenery. Anything further off excuses nothing.
SAME_PLACE = 3.0  # Sizes, and
SAME_TIME = 1.5  # s, within which pieces vouch for each other
PROVEN_SHARE = 0.15  # if more than this share of them are proven.
STRIDE = 3  # Frames.
HELD_SPEED = 0.1  # Sizes a frame.
APPROACH = 4.0  # Sizes: a pusher that is further off before and after a stride did not touch within it.
TOUCHING = 0.1  # Sizes.
# A hand that pauses sinks into the background, so it counts wherever it was seen this near in time.
PAUSE = 0.18  # s
TETHERED = 0.5  # Share of frames: a thin line that stays within
TETHER_GAP = 0.7  # sizes of an object for longer is its thread or spring.
PUSHER = ("pusher_gap", "pusher_index", "pusher_x", "pusher_y")
SEEN_WIDTH = 4  # px: the frame is thinned until the smallest object is about this wide,
THINNING = (2, 5)  # by a factor within these. More would lose a finger.
SURE = 0.8  # The mean quality with which what is no ball is known to be a free body, and so no pusher.


def _overview(background: Background, tracks: list[Track]) -> Window:
    """The whole frame, thinned as far as the smallest object allows."""
    narrowest = min((np.nanmedian(track["width"]) for track in tracks), default=math.inf)
    step = int(np.clip(narrowest / SEEN_WIDTH, *THINNING))
    return Window(0, 0, background.extent[0] // step or 1, background.extent[1] // step or 1, step)


class _PusherSearch:
    """One object's pushers. By frame, the `PUSHER` cells of the nearest limb, thin line and scrap."""

    def __init__(self, background: Background, window: Window, track: Track) -> None:
        self._background, self._window, self._track = background, window, track
        self._size = float(np.nanmedian(track["size"]))
        self._limb, self._line, self._scrap = np.tile([FAR, *[np.nan] * 3], (3, len(background.times), 1))
        self._now = np.full(len(background.times), FAR)
        self._pieces: list[Piece] = []
        self._weighed = 0

    def _round(self, index: int, sizes: float) -> tuple[slice, slice]:
        """The rows and columns of the window that lie within so many sizes of the object."""
        reach, centre = sizes * self._size, self._track.centre(index)
        ends = np.maximum(np.array([centre - reach, centre + reach]) / self._window.step + [[0], [2]], 0)
        (left, top), (right, bottom) = ends.astype(int).tolist()
        return np.s_[top:bottom, left:right]

    def read(self, index: int, front: Foreground, rest: MatLike) -> None:
        """Look for pushers in the `rest` of a frame's foreground, without scenery where that matters."""
        track, window, solid = self._track, self._window, rest.copy()
        track.draw(solid, index, window, 0, margin(track), window.step)
        near = solid[self._round(index, SECOND_LOOK)]
        if np.count_nonzero(near) * window.step**2 > SPECK * self._size**2:
            part = rows, columns = self._round(index, SCENERY_REACH)
            height, width = solid[part].shape[:2]
            close = Window(columns.start * window.step, rows.start * window.step, width, height, window.step)
            solid[part] = cv2.min(
                solid[part], lively(self._background, track, index, close, front.within(part))
            )
        self._pieces += Neighbourhood(front, window, track, index, self._size).pieces(solid)

    def weigh(self) -> None:
        """Count the new pieces among which enough are proven: a hand shows poorly only in some frames."""
        if not (pieces := self._pieces):
            return
        indices, proven = [piece.index for piece in pieces], np.array([piece.proven for piece in pieces])
        points = np.array([piece.nearest for piece in pieces])
        places = moved(self._background.poses[indices], points) @ [1, 1j]
        times, lines = self._background.times[indices], np.array([piece.line for piece in pieces])
        for piece, place, time in islice(zip(pieces, places, times, strict=True), self._weighed, None):
            same = (np.abs(places - place) < SAME_PLACE * self._size) & (np.abs(times - time) < SAME_TIME)
            if piece.line or proven[same & ~lines].mean() > PROVEN_SHARE:
                self._note(piece)
        self._weighed = len(pieces)

    def _note(self, piece: Piece) -> None:
        track, times, step = self._track, self._background.times, self._window.step
        span = PAUSE if piece.limb or piece.line else 0
        near = np.flatnonzero((np.abs(times - times[piece.index]) <= span) & ~np.isnan(track["x"]))
        gaps = np.maximum((track.gaps(near, piece.rim) - 2 * step) / self._size - (margin(track) - 1) / 2, 0)
        self._now[piece.index] = min(self._now[piece.index], gaps[near == piece.index][0])
        known = self._line if piece.line else self._limb if piece.limb else self._scrap
        # Of two sightings that touch, the one nearer in time is the better to show.
        sooner = np.abs(near - piece.index) < np.abs(near - known[near, 1])
        nearer = (gaps < known[near, 0]) | ((gaps == known[near, 0]) & sooner)
        known[near[nearer], 0], known[near[nearer], 1:] = gaps[nearer], (piece.index, *piece.nearest)

    def unsettled(self, first: int, last: int) -> bool:
        """Whether a pusher could have come much nearer between two frames than is known."""
        seen = ~np.isnan(self._track["x"][first : last + 1])
        touching = np.minimum(self._limb, self._line)[first : last + 1, 0] < TOUCHING
        clear = self._now[[first, last]].min() > APPROACH and seen.all()
        return not (clear or (touching | ~seen).all())

    def finish(self) -> None:
        """At each of the track's samples, write whichever pusher could be pushing."""
        track, seen = self._track, self._track.seen
        found, line, scrap = self._limb[seen], self._line[seen], self._scrap[seen]

        def take(other: Floats, allowed: Floats | bool = True) -> None:
            nearer = allowed & (other[:, 0] < found[:, 0])
            found[nearer] = other[nearer]

        # A scrap by a fast object with no one near is its blur or contact shadow; by a slow one, a finger.
        take(
            scrap, (np.linalg.norm(track.steps, axis=1) < HELD_SPEED * self._size) | (found[:, 0] < APPROACH)
        )
        if np.sum(line[:, 0] < TETHER_GAP) <= TETHERED * np.sum(found[:, 0] >= TETHER_GAP):
            take(line)
        take(np.column_stack([track[name][seen] for name in PUSHER]))
        for name, cells in zip(PUSHER, found.T, strict=True):
            track[name][seen] = cells


def measure_gaps(background: Background, tracks: list[Track], indices: list[int]) -> Floats:
    """Fill in each body's nearest pusher. Returns the share of the picture that changed outside all bodies.

    Every `STRIDE`-th frame is read, and those between only where a pusher is approaching or leaving.
    """
    bodies = [track for track in tracks if track.kind == "body"]
    window = _overview(background, bodies)
    passive = [
        track
        for track in bodies
        if track.free and np.nanmean(track["quality"]) > (TRUSTED if track.roundness > BALL else SURE)
    ]
    searches = {track: _PusherSearch(background, window, track) for track in bodies}

    def read(index: int, wanted: list[Track]) -> float:
        front = Foreground.of(background, index, window)
        rest = front.solid
        for track in passive:
            track.draw(rest, index, window, 0, margin(track), window.step)
        for track in wanted:
            if not math.isnan(track["x"][index]):
                searches[track].read(index, front, rest)
        return float(cv2.countNonZero(rest) / rest.size)

    strides = sorted({indices[0], *thinned(indices, STRIDE)})
    changed = [read(index, bodies) for index in strides]
    for search in searches.values():
        search.weigh()
    for first, last in pairwise(strides):
        if unsettled := [track for track in bodies if searches[track].unsettled(first, last)]:
            for index in indices[indices.index(first) + 1 : indices.index(last)]:
                read(index, unsettled)
    for search in searches.values():
        search.weigh()
        search.finish()
    return np.interp(np.arange(len(background.times)), strides, changed)
