"""What each frame would show with nothing moving in it."""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.camera import displacement
from pivot_estimators.video.footage import Stretch

SAMPLES = 13  # Frames in a median.
PLATE_TRAVEL = 0.1  # Share of the longer side that the camera may move before a new plate is made.
MIN_PLATE_FRAMES = 16  # Fewer would leave a slow object in the median.
EDGE_SLACK = 0.2  # Share of an edge's height that jitter and compression alone can change.
MAX_NOISE = 16  # Levels of contrast. A pixel that varies more is being crossed by something.
GHOST_LEVELS = (45, 16)  # Contrasts at which ghosts are sought: without their shadows, then with them.
FILL_SIDE = 48  # px: what was never uncovered is guessed at this resolution.
GHOST_VOTES = 4  # A ghost's outline is in the plate at this many times as many points as in the frame.
# From a YCrCb difference to its whole contrast and to that of its colour, which shadows hardly change.
CONTRASTS = np.array([[1, 1.5, 1.5], [0, 2.5, 2.5], [0, 0, 0]], np.float32)
SQUARE = np.ones((3, 3), np.uint8)


def contrasts(first: MatLike, second: MatLike) -> tuple[MatLike, MatLike]:
    """How much two pictures differ at each pixel: in all, and in colour alone."""
    whole, colour, _ = cv2.split(cv2.transform(cv2.absdiff(first, second), CONTRASTS))
    return whole, colour


def _slopes(picture: MatLike) -> MatLike:
    return contrasts(cv2.dilate(picture, SQUARE), cv2.erode(picture, SQUARE))[0]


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


def _heal(plate: MatLike, sample: MatLike, witness: MatLike) -> None:
    """Paint out of the plate whatever rested long enough to enter it and has left in `sample`.

    Such a ghost's outline is in the plate and not in the sample. `witness`, a frame near by, must show the
    same there, or a blurred object over a busy background would pass for one.
    """
    for level in GHOST_LEVELS:
        apart = cv2.threshold(cv2.blur(contrasts(sample, plate)[0], (3, 3)), level, 255, cv2.THRESH_BINARY)[1]
        outlines = cv2.findContours(apart, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        for outline in sorted((o for o in outlines if len(o) >= 12), key=len, reverse=True)[:12]:
            left, top, width, height = cv2.boundingRect(outline)
            corner = np.array([max(left - 4, 0), max(top - 4, 0)])
            part = np.s_[corner[1] : top + height + 4, corner[0] : left + width + 4]
            columns, rows = (outline[:, 0] - corner).T
            old, new = (
                cv2.dilate(_slopes(picture[part]), SQUARE)[rows, columns].astype(float)
                for picture in (plate, sample)
            )
            stale = np.count_nonzero(old > 1.5 * new + 6)
            if stale < max(0.3 * len(old), GHOST_VOTES * np.count_nonzero(new > 1.5 * old + 6)):
                continue
            inside = cv2.fillPoly(np.zeros(plate[part].shape[:2], np.uint8), [outline - corner], (1,))
            wavering, standing = (
                cv2.mean(contrasts(sample[part], other[part])[0], inside)[0] for other in (witness, plate)
            )
            if wavering < 0.35 * standing:
                cv2.copyTo(sample[part], cv2.dilate(inside, SQUARE, iterations=2), plate[part])


def _filled(picture: MatLike, hole: MatLike) -> MatLike:
    """The picture with a hole painted over from its rim."""
    scale = min(1.0, FILL_SIDE / max(hole.shape))
    size = (max(round(hole.shape[1] * scale), 2), max(round(hole.shape[0] * scale), 2))
    small, gap = (cv2.resize(p, size, interpolation=cv2.INTER_AREA) for p in (picture, hole * 255))
    return cv2.copyTo(cv2.resize(cv2.inpaint(small, gap, 2, cv2.INPAINT_NS), hole.shape[::-1]), hole, picture)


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
        return cls(
            round(centre[0]) - across * step,
            round(centre[1]) - down * step,
            2 * across + 1,
            2 * down + 1,
            step,
        )

    @property
    def matrix(self) -> Floats:
        """Takes the window's pixels to the frame's."""
        return np.array([[self.step, 0, self.left], [0, self.step, self.top], [0, 0, 1]], float)

    def read(self, picture: MatLike, matrix: Floats, border: int = cv2.BORDER_REPLICATE) -> MatLike:
        """The window's worth of `picture`, where `matrix` takes the window's pixels to the picture's."""
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        return cv2.warpAffine(picture, matrix[:2], (self.columns, self.rows), flags=flags, borderMode=border)


@dataclass(frozen=True)
class Plate:
    """The empty scene, and the contrast that noise alone gives each of its pixels."""

    pixels: MatLike
    noise: MatLike


class Background:
    """The empty scene behind every frame of a stretch. A travelling camera gets several plates."""

    def __init__(self, stretch: Stretch) -> None:
        self.frames = [still.pixels for still in stretch.stills]
        self.extent = stretch.extent
        self.poses = poses = stretch.poses
        self.moving = bool((poses != poses[0]).any())
        self.plates: list[Plate] = []
        self.to_plate = np.empty_like(poses)
        reach = PLATE_TRAVEL * max(self.extent)
        while (start := len(self.plates)) < len(poses):
            far = displacement(np.linalg.inv(poses[start]) @ poses[start:], *self.extent) > 2 * reach
            stop = start + max(int(far.argmax()), MIN_PLATE_FRAMES) if far.any() else len(poses)
            stop = len(poses) if len(poses) - stop < MIN_PLATE_FRAMES else stop
            middle = np.linalg.inv(poses[(start + stop) // 2]) @ poses[start:stop]
            margin = int(min(displacement(middle, *self.extent).max(), 2 * reach) + 1) if self.moving else 0
            self.to_plate[start:stop] = np.array([[1, 0, margin], [0, 1, margin], [0, 0, 1]]) @ middle
            self.plates += [self._plate(start, stop, margin)] * (stop - start)
        self._offsets = [self._exposure(index) for index in range(len(poses))]

    def _aligned(self, index: int, margin: int, fill: MatLike) -> MatLike:
        """A frame on the plate's canvas, with `fill` where it saw nothing."""
        if not self.moving:
            return self.frames[index]
        size = (self.extent[0] + 2 * margin, self.extent[1] + 2 * margin)
        matrix = self.to_plate[index, :2]
        return cv2.warpAffine(
            self.frames[index], matrix, size, fill.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )

    def _plate(self, start: int, stop: int, margin: int) -> Plate:
        chosen = np.unique(np.linspace(start, stop - 1, SAMPLES).round().astype(int)).tolist()
        # Unseen pixels are black and white by turns, which leaves the median to the frames that saw them.
        shape = (self.extent[1] + 2 * margin, self.extent[0] + 2 * margin, 3)
        fills = [np.full(shape, level, np.uint8) for level in (0, 255)]
        samples = [self._aligned(index, margin, fills[turn % 2]) for turn, index in enumerate(chosen)]
        pixels = _ranked(samples, len(samples) // 2)
        if self.moving:
            samples = [self._aligned(index, margin, pixels) for index in chosen]
        noise = cv2.min(_ranked([contrasts(s, pixels)[0] for s in samples], len(samples) // 3) * 2, MAX_NOISE)
        for turn in sorted(range(len(chosen)), key=lambda turn: -abs(2 * turn - len(chosen))):
            index = chosen[turn]
            witness = min(index + 3, stop - 1) if 2 * index < start + stop else max(index - 3, start)
            if turn in (0, len(chosen) - 1) or turn % 2:
                _heal(pixels, samples[turn], self._aligned(witness, margin, pixels))
        slack = EDGE_SLACK * (2 if self.moving else 1)
        unseen = cv2.dilate(~cv2.inRange(pixels, (0, 1, 1), (255, 254, 254)), SQUARE) if self.moving else 0
        return Plate(pixels, cv2.addWeighted(cv2.blur(noise, (5, 5)), 1, _slopes(pixels), slack, 0) | unseen)

    def _exposure(self, index: int) -> tuple[float, ...]:
        """How much brighter and more coloured the whole frame is than its plate."""
        grid = Window(8, 8, max(self.extent[0] // 20, 1), max(self.extent[1] // 20, 1), 20)
        seen = grid.read(self.frames[index], grid.matrix)
        empty = grid.read(self.plates[index].pixels, self.to_plate[index] @ grid.matrix)
        excess = np.sort((seen.astype(np.int16) - empty).reshape(-1, 3), axis=0)
        return (*excess[len(excess) // 2].tolist(), 0)

    def empty(self, index: int, window: Window | None = None) -> tuple[MatLike, MatLike]:
        """The empty scene and its noise, as a frame or a window of it would show them."""
        plate = self.plates[index]
        if window is None and not self.moving:
            pixels, noise = plate.pixels, plate.noise
        else:
            window = window or Window(0, 0, *self.extent)
            matrix = self.to_plate[index] @ window.matrix
            pixels, noise = window.read(plate.pixels, matrix), window.read(plate.noise, matrix)
        offset = self._offsets[index]
        return (cv2.add(pixels, offset) if max(map(abs, offset)) > 1 else pixels), noise

    def seen(self, index: int, window: Window) -> MatLike:
        """A window of a frame."""
        return window.read(self.frames[index], window.matrix)

    def sample(self, index: int, points: MatLike) -> tuple[MatLike, MatLike]:
        """A frame and its empty scene at float32 points of shape (rows, columns, 2)."""
        on_plate = cv2.transform(points, self.to_plate[index, :2]) if self.moving else points
        seen, empty = (
            cv2.remap(picture, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
            for picture, at in ((self.frames[index], points), (self.plates[index].pixels, on_plate))
        )
        return seen, cv2.add(empty, self._offsets[index])

    def erase(self, outlines: list[tuple[int, MatLike]]) -> None:
        """Take out of the plates an object that hardly leaves its place, given its outline in some frames."""
        for plate in {id(self.plates[index]): self.plates[index] for index, _ in outlines}.values():
            placed = [
                (i, cv2.transform(o, self.to_plate[i, :2])) for i, o in outlines if self.plates[i] is plate
            ]
            left, top, columns, rows = cv2.boundingRect(np.concatenate([outline for _, outline in placed]))
            rim = int(np.sqrt(cv2.contourArea(placed[0][1])) / 12) + 2
            left, top = max(left - 3 * rim, 0), max(top - 3 * rim, 0)
            part = plate.pixels[top : top + rows + 6 * rim, left : left + columns + 6 * rim]
            if not part.size:
                continue
            window = Window(left, top, part.shape[1], part.shape[0])
            covered, alike = np.zeros((2, *part.shape[:2]), np.float32)
            views = []
            for index, outline in placed:
                seen = window.read(self.frames[index], np.linalg.inv(self.to_plate[index]) @ window.matrix)
                mask = cv2.fillPoly(np.zeros(part.shape[:2], np.uint8), [outline], (1,), offset=(-left, -top))
                covered += mask
                alike += mask & (contrasts(seen, part)[0] < GHOST_LEVELS[0])
                views.append((seen, 1 - cv2.dilate(mask, SQUARE, iterations=rim)))
            lingering = covered > len(placed) / 2
            if (
                lingering.sum() < 0.3 * covered.sum() / len(placed)
                or alike[lingering].sum() < covered[lingering].sum() / 2
            ):
                continue
            total, clear = np.zeros(part.shape, np.float32), np.zeros(part.shape[:2], np.float32)
            for seen, outside in views:
                cv2.accumulate(seen, total, outside)
                clear += outside
            painted = cv2.convertScaleAbs(total / np.maximum(clear, 1)[..., None])
            stale = (clear <= 0.7 * len(placed)).astype(np.uint8)
            cv2.copyTo(_filled(painted, (clear == 0).astype(np.uint8)), stale, part)
