"""What a model is shown of a clip: one sheet of labelled frames, and a stretch of sound.

One sheet a request keeps the cost of pictures fixed, on servers that charge a thousand tokens for each.
Both are encoded afresh from pixels and samples, so no name or metadata of the file goes with them.
"""

import io
import math
import wave
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from pivot.record import Record, Table

Pixels = NDArray[np.uint8]

SHEET_SIDE = 1024  # px
JPEG_QUALITY = 80
GAP = 2  # px between frames on a sheet.
SOUND_SECONDS = 10.0
SOUND_LEAD = 1.0  # s heard before the first event.
SOUND_RATE = 16_000  # Hz, what speech and audio models resample to.
FONT = cv2.FONT_HERSHEY_SIMPLEX
TRACK_COLOURS = ((255, 0, 255), (255, 255, 0), (0, 255, 255), (0, 255, 0))  # BGR


class Frame(Protocol):
    """A decoded frame. `view` has the `x`, `y`, `width` and `height` of its part of the whole picture."""

    @property
    def time(self) -> float: ...
    @property
    def view(self) -> Any: ...
    def image(self, width: int, height: int) -> Pixels: ...


class Sound(Protocol):
    """Mono samples with full scale at 1, the first at time `start`."""

    @property
    def samples(self) -> NDArray[np.float32]: ...
    @property
    def rate(self) -> int: ...
    @property
    def start(self) -> float: ...


@dataclass(frozen=True)
class Footage:
    """A clip's picture and sound, with no way to learn its name."""

    frames: Callable[[], Iterable[Frame]]
    sound: Callable[[], Sound | None]


@dataclass(frozen=True)
class Still:
    """A frame to show. With a `window`, the tracks within it are drawn in."""

    time: float
    label: str = ""
    window: tuple[float, float] | None = None


def span_of(record: Record) -> tuple[float, float]:
    """The times at which the measured part of the clip starts and ends."""
    times = record.table("frames")["t"]
    if len(times):
        return float(times.min()), float(times.max())
    duration = (record.source and record.source.duration) or 0.0
    return record.settings.start or 0.0, min(record.settings.end or math.inf, duration)


def sheet(footage: Footage, record: Record, stills: Sequence[Still]) -> bytes | None:
    """A JPEG of these frames in reading order; None if the clip has no picture."""
    if "picture" in record.settings.without:
        return None
    tiles = {}
    for index, frame in _nearest(footage.frames(), [still.time for still in stills]):
        columns, width, height = _grid(len(stills), frame.view.width, frame.view.height)
        tile, still = frame.image(width, height).copy(), stills[index]
        if still.window:
            _draw_tracks(tile, frame, record.table("tracks"), still.window)
        label = f"{still.label} {frame.time:.2f}s".strip()
        (length, _), _ = cv2.getTextSize(label, FONT, 0.5, 1)
        tile[:18, : length + 6] = 0
        cv2.putText(tile, label, (3, 14), FONT, 0.5, (255, 255, 255), 1, cv2.LINE_AA)
        tiles[index] = tile
    if not tiles:
        return None
    page = np.zeros((math.ceil(len(stills) / columns) * (height + GAP), columns * (width + GAP), 3), np.uint8)
    for index, tile in tiles.items():
        top, left = index // columns * (height + GAP), index % columns * (width + GAP)
        page[top : top + height, left : left + width] = tile
    return cv2.imencode(".jpg", page, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


def recording(footage: Footage, record: Record) -> bytes | None:
    """A WAV of the sound from just before its first event; None if the clip has no sound."""
    sound = None if "sound" in record.settings.without else footage.sound()
    if sound is None:
        return None
    from scipy.signal import resample_poly

    onsets, length = record.table("sounds")["t"], round(SOUND_SECONDS * sound.rate)
    first = round((onsets[0] - SOUND_LEAD - sound.start) * sound.rate) if len(onsets) else 0
    first = max(0, min(first, len(sound.samples) - length))
    samples = resample_poly(sound.samples[first : first + length], SOUND_RATE, sound.rate)
    encoded = io.BytesIO()
    with wave.open(encoded, "wb") as file:
        file.setparams((1, 2, SOUND_RATE, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
    return encoded.getvalue()


def _nearest(frames: Iterable[Frame], times: Sequence[float]) -> Iterator[tuple[int, Frame]]:
    """Each time's index with the frame nearest to it, decoding no further than the last."""
    waiting = sorted(range(len(times)), key=lambda index: -times[index])
    before = None
    for frame in frames:
        while waiting and times[waiting[-1]] <= frame.time:
            index = waiting.pop()
            yield index, before if before and times[index] < (before.time + frame.time) / 2 else frame
        if not waiting:
            return
        before = frame
    if before:
        yield from ((index, before) for index in waiting)


def _grid(count: int, width: int, height: int) -> tuple[int, int, int]:
    """The number of columns that makes frames largest without enlarging them, and a frame's size there."""

    def scale(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min((SHEET_SIDE // columns - GAP) / width, (SHEET_SIDE // rows - GAP) / height, 1.0)

    columns = max(range(1, count + 1), key=lambda columns: (scale(columns), columns))
    return columns, max(1, int(width * scale(columns))), max(1, int(height * scale(columns)))


def _draw_tracks(tile: Pixels, frame: Frame, tracks: Table, window: tuple[float, float]) -> None:
    """A ring round each object seen in this frame, and its path through the window."""
    if not len(tracks):
        return
    view, times = frame.view, tracks["t"]
    scale = tile.shape[1] / view.width
    steady = np.column_stack([tracks["x"], tracks["y"]])
    seen = np.column_stack([tracks["image_x"], tracks["image_y"]])
    seen = np.where(np.isfinite(seen), seen, steady)
    placed = np.isfinite(steady).all(axis=1)
    for identity in np.unique(tracks["object"][placed]):
        rows = np.flatnonzero(placed & (tracks["object"] == identity))
        now = rows[np.abs(times[rows] - frame.time).argmin()]
        colour = TRACK_COLOURS[int(identity) % len(TRACK_COLOURS)]
        # The path is kept free of camera motion, so it is moved to where this frame sees the object.
        points = np.rint((steady + seen[now] - steady[now] - (view.x, view.y)) * scale)
        path = points[rows[(times[rows] >= window[0]) & (times[rows] <= window[1])]].astype(np.int32)
        if len(path):
            cv2.polylines(tile, [path], False, colour, 1, cv2.LINE_AA)
        if math.isclose(times[now], frame.time, abs_tol=1e-3):
            x, y = map(int, points[now])
            radius = round(np.nan_to_num(tracks["size"][now]) * scale / 2) + 4
            cv2.circle(tile, (x, y), radius, colour, 1, cv2.LINE_AA)
            cv2.putText(tile, f"{identity:.0f}", (x + radius, y), FONT, 0.4, colour)
