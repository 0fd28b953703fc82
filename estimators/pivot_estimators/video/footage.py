"""The picture at working size, cut into shots and held one bounded stretch at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.estimator import Clip
from pivot.record import Floats
from pivot_estimators.media import View, frames
from pivot_estimators.video.camera import Camera, displacement

WORKING_PIXELS = 640 * 360  # A basketball across a court is still 8 px wide.
NATIVE_PIXELS = 350_000  # Pictures up to this size are not worth resampling.
HELD_BYTES = 280_000_000  # Frames in memory at once: 13 s of 30 fps video.
HELD_FRAMES = 600  # Bounds a stretch of small frames, whose light and layout drift all the same.
NEIGHBOURS = 5  # Frames on either side that a cut must stand out from.
CHANGED_LEVEL = 20  # Grey levels: above compression noise.
CHANGED_COLOUR = 10  # Levels of Cr or Cb, likewise.
CUT_SHARE = 0.3  # Of the picture, changed at once.
CUT_RATIO = 2.5  # Times the change in any frame near by; a dropped frame only doubles it.
STEADY = 0.5  # px: a camera that stays this near one pose is on a tripod, and its fitted motion is noise.
STEADY_PERCENTILE = 90  # Of the frames. The others may be misread as something large passes.
HANDED_ON = 5 / 6  # Of a full buffer. What stays is long enough to stand alone.
BORROWED = ("cross-fade", "boomerang", "replay")  # Edits whose frames are made from other frames.
# Takes pixels of the working picture to those of the half-size one on which the camera is read.
TO_HALF = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]])
FROM_HALF = np.linalg.inv(TO_HALF)


@dataclass(frozen=True)
class Still:
    """One frame at working size. `pixels` are YCrCb; `pose` takes them to the shot's first frame.

    `grey` is its brightness at half the width, and the `thumbnail` is a quarter as wide. Until the edits are
    found, no frame is `repeated` or has a pose.
    """

    number: int
    time: float
    pixels: MatLike
    grey: MatLike
    thumbnail: MatLike
    changed_share: float
    peak_change: float
    repeated: bool = False
    pose: Floats = field(default_factory=lambda: np.eye(3))
    doubt: float = 0.0
    warp: float = math.nan


@dataclass(frozen=True)
class Stretch:
    """Consecutive frames of one shot. One that `continues` starts with the last frame of the one before.

    `span` holds the times that lie nearer to its frames than to another stretch's, and `edit` is the kind of
    edit with which its shot starts.
    """

    continues: bool
    view: View
    stills: list[Still]
    span: tuple[float, float]
    shot: int = 0
    edit: str | None = None

    @property
    def judged(self) -> bool:
        """Whether the frames are footage of their own, and no blend or copy of others."""
        return self.edit not in BORROWED

    def __len__(self) -> int:
        return len(self.stills)

    def holds(self, time: float) -> bool:
        """Whether this stretch has the frame nearest to a time."""
        return self.span[0] <= time < self.span[1]

    @property
    def extent(self) -> tuple[int, int]:
        """Width and height of the working picture."""
        height, width = self.stills[0].pixels.shape[:2]
        return width, height

    @cached_property
    def times(self) -> Floats:
        """Each frame's time in seconds."""
        return np.array([still.time for still in self.stills])

    @cached_property
    def poses(self) -> Floats:
        """Each frame's pose, shape (frames, 3, 3)."""
        return np.array([still.pose for still in self.stills])

    @property
    def to_source(self) -> Floats:
        """The 3x3 transform from working pixel indices to source pixels, counted from the top left corner."""
        across, down = self.view.width / self.extent[0], self.view.height / self.extent[1]
        return np.array([[across, 0, self.view.x + across / 2], [0, down, self.view.y + down / 2], [0, 0, 1]])

    @cached_property
    def distinct(self) -> list[int]:
        """Indices of the frames that are no repeats."""
        return [index for index, repeated in enumerate(self.repeats()) if not repeated]

    def repeats(self) -> list[bool]:
        """For each frame, whether it only repeats the one before, or blends that into the next."""
        return [index > 0 and still.repeated for index, still in enumerate(self.stills)]


def _working_size(view: View) -> tuple[int, int]:
    pixels = view.width * view.height
    scale = 1.0 if pixels <= NATIVE_PIXELS else math.sqrt(WORKING_PIXELS / pixels)
    return max(2, round(view.width * scale / 2) * 2), max(2, round(view.height * scale / 2) * 2)


def halved(picture: MatLike) -> MatLike:
    """The mean of each square of four pixels."""
    rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
    return cv2.resize(picture[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA)


def _stills(clip: Clip) -> Iterator[tuple[View, Still]]:
    before = None
    for frame in frames(clip):
        pixels = frame.ycrcb(*_working_size(frame.view))
        half = halved(pixels)
        change = cv2.absdiff(half, half if before is None else before)
        light, red, blue = cv2.split(change)
        changed = cv2.max(
            cv2.threshold(light, CHANGED_LEVEL, 1, cv2.THRESH_BINARY)[1],
            cv2.threshold(cv2.max(red, blue), CHANGED_COLOUR, 1, cv2.THRESH_BINARY)[1],
        )
        share = cv2.countNonZero(changed) / changed.size
        peak, before = cv2.norm(change, cv2.NORM_INF), half
        grey = cv2.extractChannel(half, 0)
        yield frame.view, Still(frame.number, frame.time, pixels, grey, halved(half), share, peak)


def posed(stills: list[Still], origin: Floats) -> list[Still]:
    """The frames with their poses, of which the first is `origin`.

    The camera is followed from the last frame back, so that trimming a clip's start changes no other frame's.
    """
    camera = Camera(stills[-1].grey)
    read = [camera.see(still.grey) for still in reversed(stills)][::-1]
    poses = FROM_HALF @ np.array([pose.matrix for pose in read]) @ TO_HALF
    doubts = 2 * np.array([pose.doubt for pose in read])
    height, width = stills[0].pixels.shape[:2]
    shifts = displacement(poses, width, height)
    if np.percentile(shifts, STEADY_PERCENTILE) < STEADY + min(np.median(doubts), STEADY):
        poses[:] = origin
        doubts = doubts if np.median(doubts) > STEADY else np.minimum(doubts, shifts / 2)
    else:
        poses = origin @ np.linalg.inv(poses[0]) @ poses
    return [
        replace(still, pose=matrix / matrix[2, 2], doubt=doubt, warp=2 * pose.warp)
        for still, matrix, doubt, pose in zip(stills, poses, doubts, read, strict=True)
    ]


def _is_cut(held: list[Still], index: int) -> bool:
    """Whether far more of the picture changes into this frame than into those round it."""
    if (share := held[index].changed_share) <= CUT_SHARE:
        return False
    near = held[max(0, index - NEIGHBOURS) : index] + held[index + 1 : index + 1 + NEIGHBOURS]
    usual = sorted(still.changed_share for still in near)
    # The next largest change may be the other end of a title frame or a flash.
    return len(usual) > 1 and share > CUT_RATIO * usual[-2]


class _FrameBuffer:
    """The frames in memory, handed on as soon as a cut or the memory limit ends a stretch."""

    def __init__(self, view: View) -> None:
        self.held: list[Still] = []
        self._view, self._continues = view, False
        self._judged, self._since = 1, -math.inf

    def take(self, count: int, *, cut: bool) -> Stretch:
        """The first frames as a stretch. Unless a cut follows, the last of them stays to start the next."""
        stills = self.held[:count]
        until = (stills[-1].time + self.held[count].time) / 2 if count < len(self.held) else math.inf
        stretch = Stretch(self._continues, self._view, stills, (self._since, until))
        gone = count if cut else count - 1
        self.held, self._judged, self._since = self.held[gone:], max(self._judged - gone, 1), until
        self._continues = not cut
        return stretch

    def shots(self, ahead: int) -> Iterator[Stretch]:
        """The stretches that end at cuts, leaving the last `ahead` frames unjudged."""
        while self._judged < len(self.held) - ahead:
            if _is_cut(self.held, self._judged):
                yield self.take(self._judged, cut=True)
            else:
                self._judged += 1


def stretches(clip: Clip) -> Iterator[Stretch]:
    """Decode the clip once, and yield it in stretches that end at cuts and fit in memory."""
    buffer = None
    for view, still in _stills(clip):
        buffer = buffer or _FrameBuffer(view)
        buffer.held.append(still)
        yield from buffer.shots(NEIGHBOURS)
        if len(buffer.held) >= min(HELD_FRAMES, HELD_BYTES / still.pixels.nbytes):
            yield buffer.take(int(HANDED_ON * len(buffer.held)), cut=False)
    if buffer:
        yield from buffer.shots(0)
        yield buffer.take(len(buffer.held), cut=True)
