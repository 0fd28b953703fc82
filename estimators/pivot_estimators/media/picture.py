"""From a decoded frame to the picture that a viewer sees: upright, square-pixel, 8-bit BGR."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, partial

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, ColorTrc, VideoReformatter
from numpy.typing import NDArray

from pivot.errors import ClipError
from pivot.estimator import Clip
from pivot_estimators.media import planes

Image = NDArray[np.uint8]

MIN_SIDE = 16  # px: nothing can be followed in less.
MAX_PIXEL_ASPECT = 4  # Anamorphic formats stay within 2; a larger claim is a faulty header.
BLOCKY_SCALE = 0.6  # Colour is stored at half size. Above this scale its blocks would pass for edges.
PQ_WHITE = 203.0  # cd/m², the reference white of ITU-R BT.2408.
# Colour matrices by their codes in ITU-T H.273. FFmpeg's scaler refuses all but the first group.
SCALER_MATRICES = (0, 1, 2, 4, 5, 6, 7, 9)
YCGCO = 8
YCGCO_TO_BGR = np.array([[1, -1, -1, 256], [1, 1, 0, -128], [1, -1, 1, 0]], np.float32)


@dataclass(frozen=True)
class View:
    """The part of the upright, square-pixel picture that is analysed."""

    x: int
    y: int
    width: int
    height: int


@cache
def _pq_to_display() -> Image:
    """A look-up table that gives HDR10's flat-looking code values an ordinary contrast (SMPTE ST 2084)."""
    power = np.linspace(0, 1, 256) ** (1 / 78.84375)
    light = 10_000 * (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578)
    return np.asarray(np.round(255 * np.tanh(light / PQ_WHITE) ** (1 / 2.2)), dtype=np.uint8)


def _orientation(raw: av.VideoFrame) -> tuple[bool, bool, bool]:
    """Whether to transpose the stored picture, and then to flip its x and its y."""
    matrix = raw.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return False, False, False
    xx, xy, _, yx, yy = np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
    return (True, yx < 0, xy < 0) if abs(xy) > abs(xx) else (False, xx < 0, yy < 0)


def _bgr(scaler: VideoReformatter, raw: av.VideoFrame, width: int, height: int) -> cv2.typing.MatLike:
    """The frame at this size. A rare matrix other than YCgCo is read as BT.709, which only shifts hues."""
    matrix = None if raw.colorspace in SCALER_MATRICES else Colorspace.ITU709
    scale = partial(scaler.reformat, raw, width, height, interpolation="AREA", threads=1)
    if raw.colorspace != YCGCO:
        return scale("bgr24", matrix, matrix).to_ndarray()
    channels = scale("yuv444p", matrix, matrix, dst_color_range=ColorRange.JPEG).to_ndarray()
    return cv2.transform(np.dstack(list(channels)), YCGCO_TO_BGR)


class Picture:
    """A clip's geometry, fixed by its first frame: later frames of another size are scaled to it."""

    def __init__(self, clip: Clip, first: av.VideoFrame, pixel_aspect: float) -> None:
        self._transposed, self._flip_x, self._flip_y = _orientation(first)
        aspect = pixel_aspect if 1 / MAX_PIXEL_ASPECT <= pixel_aspect <= MAX_PIXEL_ASPECT else 1
        stored = round(first.width * aspect), first.height
        self.width, self.height = stored[::-1] if self._transposed else stored
        self._whole = View(0, 0, self.width, self.height)
        self.view = self._cropped(clip)
        # Setting a scaler up costs more than running it, so each size keeps its own.
        self._scalers: dict[tuple[int, int], VideoReformatter] = defaultdict(VideoReformatter)

    def _cropped(self, clip: Clip) -> View:
        view, crop = self._whole, clip.settings.crop
        if crop is not None:
            x, y = round(crop.x), round(crop.y)
            view = View(
                x, y, min(round(crop.width), self.width - x), min(round(crop.height), self.height - y)
            )
        if min(view.width, view.height) < MIN_SIDE:
            what = "there are" if crop is None else "the crop leaves"
            raise ClipError(
                f"{clip.path}: {what} fewer than {MIN_SIDE} pixels a side "
                f"in the {self.width}×{self.height} picture"
            )
        return view

    def image(self, raw: av.VideoFrame, width: int, height: int) -> Image:
        """The view of this frame, scaled to this size."""
        view = self.view
        if view == self._whole:
            return self._upright(raw, width, height)
        whole = self._upright(raw, self.width, self.height)
        part = whole[view.y : view.y + view.height, view.x : view.x + view.width]
        return np.asarray(cv2.resize(part, (width, height), interpolation=cv2.INTER_AREA), dtype=np.uint8)

    def ycrcb(self, raw: av.VideoFrame, width: int, height: int) -> cv2.typing.MatLike:
        """The same in YCrCb, with its colour interpolated."""
        if self.view == self._whole and planes.is_plain(raw):
            return self._turned(planes.ycrcb(raw, *self._stored(width, height)))
        pixels = cv2.cvtColor(self.image(raw, width, height), cv2.COLOR_BGR2YCrCb)
        if width > BLOCKY_SCALE * self.view.width:
            cv2.mixChannels([cv2.GaussianBlur(pixels, (3, 3), 0)], [pixels], [1, 1, 2, 2])
        return pixels

    def _stored(self, width: int, height: int) -> tuple[int, int]:
        return (height, width) if self._transposed else (width, height)

    def _turned(self, pixels: cv2.typing.MatLike) -> cv2.typing.MatLike:
        if self._transposed:
            pixels = cv2.transpose(pixels)
        if self._flip_x or self._flip_y:
            pixels = cv2.flip(pixels, -1 if self._flip_x and self._flip_y else int(self._flip_x))
        return pixels

    def _upright(self, raw: av.VideoFrame, width: int, height: int) -> Image:
        size = self._stored(width, height)
        pixels = self._turned(_bgr(self._scalers[size], raw, *size))
        if raw.color_trc == ColorTrc.SMPTE2084:
            pixels = cv2.LUT(pixels, _pq_to_display())
        return np.ascontiguousarray(pixels, dtype=np.uint8)
