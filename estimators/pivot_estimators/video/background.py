"""What each frame would show with nothing moving in it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import cycle

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.camera import displacement, moved
from pivot_estimators.video.footage import FROM_HALF, TO_HALF, Stretch, halved
from pivot_estimators.video.series import early, spread

SAMPLES = 13  # Frames in a median.
PLATE_TRAVEL = 0.1  # Share of the longer side that the camera may move before a new plate is made.
MIN_PLATE_FRAMES = 16  # Fewer would leave a slow object in the median.
WITNESS_FRAMES = 3  # From a frame that uncovers a ghost, to the one that must show the same.
EDGE_SLACK = 0.2  # Share of an edge's height that jitter and compression alone can change.
MAX_NOISE = 16  # Levels of contrast. A pixel that varies more is being crossed by something.
GHOST_LEVELS = (45, 16)  # Contrasts at which ghosts are sought: without their shadows, then with them.

GHOST_VOTES = 4  # A ghost's outline is in the plate at this many times as many points as in the frame.
# From a YCrCb difference to its whole contrast and to that of its colour, which shadows hardly change.
CONTRASTS = np.array([[1, 1.5, 1.5], [0, 2.5, 2.5], [0, 0, 0]], np.float32)
SQUARE = np.ones((3, 3), np.uint8)
MIN_GHOST = 12  # px of outline.
MAX_GHOSTS = 12  # Looked into at each level, the largest first.
STEEPER = 1.5  # Times as steep, and
STEEPER_LEVELS = 6  # levels more: an edge that one picture has and the other lacks.
GHOST_SHARE = 0.3  # Of a ghost's outline, which only the plate shows.
WAVERING = 0.35  # Of a ghost's contrast: how much the frames that uncover it may differ there.
GHOST_MARGIN = 4  # px round a ghost: room to read its edge and to paint over it.
SPECKLE = (3, 3)  # px: the blur that takes the codec's specks out of a contrast or a mask.
NOISE_BLUR = (5, 5)  # px over which noise is averaged, since so few frames measure it poorly.
QUIET = 3  # One sample in so many is taken to show a pixel with nothing crossing it.
EXPOSURE_ROWS = 12  # Points across the shorter side, of which the median gives a frame's exposure.
FINEST = 3  # Readings across each pixel of a patch, at most: more no longer lessen aliasing.
NEUTRAL = 128  # Cr and Cb of a grey.
SHAKEN = 2  # Times EDGE_SLACK for a moving camera, whose plate never lines up exactly.


def contrasts(first: MatLike, second: MatLike) -> tuple[MatLike, MatLike]:
    """How much two pictures differ at each pixel: in all, and in colour alone."""
    whole, colour, _ = cv2.split(cv2.transform(cv2.absdiff(first, second), CONTRASTS))
    return whole, colour


def slopes(picture: MatLike) -> MatLike:
    """The contrast among each pixel's neighbours."""
    return contrasts(cv2.dilate(picture, SQUARE), cv2.erode(picture, SQUARE))[0]


def novelty(picture: MatLike, other: MatLike, reach: int) -> MatLike:
    """How far each pixel of a picture lies outside the range of the other's within this reach."""
    near = np.ones((2 * reach + 1,) * 2, np.uint8)
    return contrasts(picture, cv2.min(cv2.max(picture, cv2.erode(other, near)), cv2.dilate(other, near)))[0]


def mutual_novelty(first: MatLike, second: MatLike) -> MatLike:
    """How much each pixel differs between two pictures, beyond what a shift of one pixel would do."""
    return cv2.max(novelty(first, second, 1), novelty(second, first, 1))


def _ranked(pictures: list[MatLike], rank: int) -> MatLike:
    """Each pixel's value of this rank, from 0. Ten times as fast as NumPy on so few pictures."""
    lowest: list[MatLike] = []
    for picture in pictures:
        rising = picture.copy()
        for place, kept in enumerate(lowest):
            lowest[place] = cv2.min(kept, rising)
            cv2.max(kept, rising, rising)
        if len(lowest) <= rank:
            lowest.append(rising)
    return lowest[rank]


def _heal(plate: MatLike, sample: MatLike, witness: Callable[["Window"], MatLike]) -> None:
    """Paint out of the plate whatever rested long enough to enter it and has left in `sample`.

    Such a ghost's outline is in the plate and not in the sample. `witness`, a frame near by, must show the
    same there, or a blurred object over a busy background would pass for one.
    """
    contrast = None
    for level in GHOST_LEVELS:
        contrast = cv2.blur(contrasts(sample, plate)[0], SPECKLE) if contrast is None else contrast
        apart = cv2.threshold(contrast, level, 255, cv2.THRESH_BINARY)[1]
        outlines = cv2.findContours(apart, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        for outline in sorted((o for o in outlines if len(o) >= MIN_GHOST), key=len, reverse=True)[
            :MAX_GHOSTS
        ]:
            left, top, width, height = cv2.boundingRect(outline)
            corner = np.array([max(left - GHOST_MARGIN, 0), max(top - GHOST_MARGIN, 0)])
            part = np.s_[corner[1] : top + height + GHOST_MARGIN, corner[0] : left + width + GHOST_MARGIN]
            columns, rows = (outline[:, 0] - corner).T
            old, new = (
                cv2.dilate(slopes(picture[part]), SQUARE)[rows, columns].astype(float)
                for picture in (plate, sample)
            )
            stale = np.count_nonzero(old > STEEPER * new + STEEPER_LEVELS)
            if stale < GHOST_SHARE * len(old) or stale < GHOST_VOTES * np.count_nonzero(
                new > STEEPER * old + STEEPER_LEVELS
            ):
                continue
            inside = cv2.fillPoly(np.zeros(plate[part].shape[:2], np.uint8), [outline - corner], (1,))
            nearby = witness(Window(*corner.tolist(), *inside.shape[::-1]))
            wavering, standing = (
                cv2.mean(contrasts(sample[part], other)[0], inside)[0] for other in (nearby, plate[part])
            )
            if wavering < WAVERING * standing:
                cv2.copyTo(sample[part], cv2.dilate(inside, SQUARE, iterations=2), plate[part])
                contrast = None


@dataclass(frozen=True)
class Window:
    """A rectangle of a frame from its pixel (`left`, `top`), read at every `step`-th pixel."""

    left: int
    top: int
    columns: int
    rows: int
    step: int = 1

    @classmethod
    def around(cls, centre: Floats, reach: Floats, step: int = 1) -> "Window":
        """The window that reaches this far across and down from a point."""
        across, down = int(reach[0] / step) + 1, int(reach[1] / step) + 1
        x, y = centre.tolist()
        return cls(
            round(x) - across * step,
            round(y) - down * step,
            2 * across + 1,
            2 * down + 1,
            step,
        )

    @property
    def matrix(self) -> Floats:
        """Takes the window's pixels to the frame's."""
        return np.array([[self.step, 0, self.left], [0, self.step, self.top], [0, 0, 1]], float)

    def read(
        self, picture: MatLike, matrix: Floats | None = None, border: int = cv2.BORDER_REPLICATE
    ) -> MatLike:
        """The window of a picture; with a `matrix`, from wherever that takes the window's pixels."""
        if matrix is None and self.step == 1 and min(self.left, self.top) >= 0:
            part = picture[self.top : self.top + self.rows, self.left : self.left + self.columns]
            if part.shape[:2] == (self.rows, self.columns):
                return part
        flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_NEAREST if matrix is None else cv2.INTER_LINEAR)
        matrix = self.matrix if matrix is None else matrix
        if matrix[2, 0] or matrix[2, 1]:
            return cv2.warpPerspective(
                picture, matrix, (self.columns, self.rows), flags=flags, borderMode=border
            )
        affine = matrix[:2] / matrix[2, 2]
        return cv2.warpAffine(picture, affine, (self.columns, self.rows), flags=flags, borderMode=border)


@dataclass(frozen=True)
class Plate:
    """The empty scene, and the contrast that noise alone gives each of its pixels."""

    pixels: MatLike
    noise: MatLike

    @cached_property
    def halves(self) -> tuple[MatLike, MatLike]:
        """Both at half the width."""
        return halved(self.pixels), halved(self.noise)

    def repaint(self, part: tuple[slice, slice], pixels: MatLike, mask: MatLike) -> None:
        """Put these pixels in a part of the scene, where the mask is set."""
        cv2.copyTo(pixels, mask, self.pixels[part])
        self.__dict__.pop("halves", None)


class Background:
    """The empty scene behind every frame of a stretch. A travelling camera gets several plates."""

    def __init__(self, stretch: Stretch) -> None:
        self.frames = [still.pixels for still in stretch.stills]
        self.extent = stretch.extent
        self.times = stretch.times
        self.poses = poses = stretch.poses
        self.moving = bool((poses != poses[0]).any())
        self.plates: list[Plate] = []
        self.to_plate = np.empty_like(poses)
        reach = PLATE_TRAVEL * max(self.extent)
        while stop := len(poses) - len(self.plates):  # From the end, which trimming the start leaves alone.
            back = np.linalg.inv(poses[stop - 1]) @ poses[stop - 1 :: -1]
            far = displacement(back, *self.extent) > 2 * reach
            start = stop - max(int(far.argmax()), MIN_PLATE_FRAMES) if far.any() else 0
            start = 0 if start < MIN_PLATE_FRAMES else start
            chosen = (start + spread(np.arange(start, stop), SAMPLES)).tolist()
            middle = np.linalg.inv(poses[chosen[len(chosen) // 2]]) @ poses[start:stop]
            margin = int(min(displacement(middle, *self.extent).max(), 2 * reach) + 1) if self.moving else 0
            self.to_plate[start:stop] = (
                np.array([[1, 0, margin], [0, 1, margin], [0, 0, 1]]) @ middle if self.moving else np.eye(3)
            )
            self.plates[:0] = [self._plate(early(list(range(start, stop))), chosen, margin)] * (stop - start)
        self._offsets = self._exposures()

    def _unseen(self, index: int, canvas: Window) -> MatLike:
        """A mask of the plate's canvas where a frame saw nothing."""
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * np.subtract(self.extent, 1)
        outline = moved(self.to_plate[index], corners).round().astype(np.int32)
        return cv2.fillConvexPoly(np.ones((canvas.rows, canvas.columns), np.uint8), outline, (0,))

    def on_plate(self, index: int, window: Window) -> MatLike:
        """What a frame shows of a window of its plate."""
        matrix = np.linalg.inv(self.to_plate[index]) @ window.matrix if self.moving else None
        return window.read(self.frames[index], matrix)

    def _plate(self, start: int, chosen: list[int], margin: int) -> Plate:
        """The median of the `chosen` frames, less the ghosts that they or the frame `start` uncover."""
        canvas = Window(0, 0, self.extent[0] + 2 * margin, self.extent[1] + 2 * margin)
        samples = [self.on_plate(index, canvas) for index in chosen]
        masks = [self._unseen(index, canvas) for index in chosen] if self.moving else []
        middle = samples[len(samples) // 2].copy()
        # Unseen pixels are black and white by turns, which leaves the median to the frames that saw them.
        fills = cycle(np.full_like(middle, level) for level in (0, 255))
        for mask, sample, fill in zip(masks, samples, fills, strict=False):
            cv2.copyTo(fill, mask, sample)
        pixels = _ranked(samples, len(samples) // 2)
        unseen = cv2.erode(cv2.inRange(pixels, np.array([0, 1, 1]), np.array([255, 254, 254])), SQUARE) == 0
        cv2.copyTo(middle, unseen.view(np.uint8), pixels)
        for mask, sample in zip(masks, samples, strict=False):
            cv2.copyTo(pixels, mask, sample)
        first = self.on_plate(start, canvas)
        if self.moving:
            cv2.copyTo(pixels, self._unseen(start, canvas), first)
        noise = cv2.min(
            _ranked([contrasts(s, pixels)[0] for s in samples], len(samples) // QUIET) * 2, MAX_NOISE
        )
        # The two ends are likeliest to uncover a ghost, and heal first.
        shown = [(start, first), *list(zip(chosen, samples, strict=True))[::-2]]
        for index, sample in sorted(shown, key=lambda pair: min(abs(pair[0] - start), chosen[-1] - pair[0])):
            witness = index + WITNESS_FRAMES * (1 if index < chosen[len(chosen) // 2] else -1)
            _heal(pixels, sample, partial(self.on_plate, min(max(witness, chosen[0]), chosen[-1])))
        slack = EDGE_SLACK * (SHAKEN if self.moving else 1)
        noise = cv2.addWeighted(cv2.blur(noise, NOISE_BLUR), 1, slopes(pixels), slack, 0)
        noise[unseen] = 255
        return Plate(pixels, noise)

    def _exposures(self) -> list[tuple[float, ...]]:
        """How much brighter and more coloured each whole frame is than its plate."""
        step = max(min(self.extent) // EXPOSURE_ROWS, 1)
        grid = Window(0, 0, self.extent[0] // step, self.extent[1] // step, step)
        pairs = np.array(
            [(self.seen(i, grid), self._warped(i, grid)[0]) for i in range(len(self.frames))], np.int16
        )
        excess = np.sort((pairs[:, 0] - pairs[:, 1]).reshape(len(pairs), -1, 3).swapaxes(1, 2))
        return [(*offset, 0) for offset in excess[..., excess.shape[2] // 2].tolist()]

    def _warped(self, index: int, window: Window) -> tuple[MatLike, MatLike]:
        plate, matrix = self.plates[index], self.to_plate[index] @ window.matrix if self.moving else None
        return window.read(plate.pixels, matrix), window.read(plate.noise, matrix)

    def empty(self, index: int, window: Window | None = None) -> tuple[MatLike, MatLike]:
        """The empty scene and its noise, as a frame or a window of it would show them."""
        pixels, noise = self._warped(index, window or Window(0, 0, *self.extent))
        return self._exposed(index, pixels), noise

    def halved_empty(self, index: int) -> tuple[MatLike, MatLike]:
        """The same for a whole frame at half its width."""
        window = Window(0, 0, self.extent[0] // 2, self.extent[1] // 2)
        matrix = TO_HALF @ self.to_plate[index] @ FROM_HALF if self.moving else None
        pixels, noise = (window.read(picture, matrix) for picture in self.plates[index].halves)
        return self._exposed(index, pixels), noise

    def _exposed(self, index: int, pixels: MatLike) -> MatLike:
        offset = self._offsets[index]
        return cv2.add(pixels, offset) if max(map(abs, offset)) > 1 else pixels

    def seen(self, index: int, window: Window) -> MatLike:
        """A window of a frame."""
        return window.read(self.frames[index])

    def patch(self, index: int, centre: Floats, scale: float, side: int) -> MatLike:
        """A square of a frame round a point, `side` pixels wide, each covering `scale` of the frame's."""
        fine = min(int(scale) + 1, FINEST)
        step, (left, top) = scale / fine, centre - (side - 1 / fine) * scale / 2
        matrix = np.array([[step, 0, left], [0, step, top], [0, 0, 1]])
        square = Window(0, 0, fine * side, fine * side).read(self.frames[index], matrix)
        return cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA)

    def seen_from(self, index: int, window: Window, other: int) -> MatLike:
        """What another frame shows of the same part of the scene."""
        matrix = np.linalg.inv(self.poses[other]) @ self.poses[index] @ window.matrix
        return window.read(self.frames[other], matrix if self.moving else None)

    def sample(self, index: int, points: MatLike) -> tuple[MatLike, MatLike]:
        """A frame and its empty scene at float32 points of shape (rows, columns, 2)."""
        on_plate = cv2.perspectiveTransform(points, self.to_plate[index]) if self.moving else points
        seen, empty = (
            cv2.remap(picture, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            for picture, at in ((self.frames[index], points), (self.plates[index].pixels, on_plate))
        )
        return seen, cv2.add(empty, self._offsets[index])
