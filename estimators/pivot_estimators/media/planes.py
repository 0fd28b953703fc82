"""From the planes in which most video is stored straight to YCrCb pixels, with no detour through BGR."""

from functools import cache

import av
import cv2
import numpy as np
from av.video.plane import VideoPlane
from av.video.reformatter import ColorRange, ColorTrc
from cv2.typing import MatLike

from pivot.record import Floats

FORMATS = ("yuv420p", "yuvj420p")
BT601 = (0.299, 0.114)  # The shares of red and blue in brightness. OpenCV's YCrCb has these.
# The same, by a colour matrix's code in ITU-T H.273. FFmpeg reads 2, "unspecified", as BT.601.
SHARES = {1: (0.2126, 0.0722), 2: BT601, 5: BT601, 6: BT601, 9: (0.2627, 0.0593)}
STUDIO_BLACK, STUDIO_SPANS = 16, (219, 224, 224)  # Levels of Y, Cr and Cb in video of limited range.


def _from_rgb(red: float, blue: float) -> Floats:
    luma = np.array([red, 1 - red - blue, blue])
    return np.array([luma, ([1, 0, 0] - luma) / (2 - 2 * red), ([0, 0, 1] - luma) / (2 - 2 * blue)])


@cache
def _to_ycrcb(colorspace: int, full_range: bool) -> Floats:
    """The 3x4 matrix from a stream's own Y, Cr and Cb to OpenCV's."""
    black, spans = (0, (255,) * 3) if full_range else (STUDIO_BLACK, STUDIO_SPANS)
    linear = _from_rgb(*BT601) @ np.linalg.inv(_from_rgb(*SHARES[colorspace])) * 255 / spans
    return np.column_stack([linear, [0, 128, 128] - linear @ [black, 128, 128]])


def _scaled(plane: VideoPlane, width: int, height: int) -> MatLike:
    """Halved for as long as it can be, since interpolating skips pixels and OpenCV's averaging is slow."""
    stored = np.frombuffer(memoryview(plane), np.uint8, plane.height * plane.line_size)
    rows = stored.reshape(plane.height, -1)
    levels: MatLike = rows[:, : plane.width]
    while (size := levels.shape[::-1]) != (width, height):
        levels = cv2.resize(levels, (max(-(-size[0] // 2), width), max(-(-size[1] // 2), height)))
    return levels


def is_plain(raw: av.VideoFrame) -> bool:
    """Whether `ycrcb` can read the frame."""
    return raw.format.name in FORMATS and raw.colorspace in SHARES and raw.color_trc != ColorTrc.SMPTE2084


def ycrcb(raw: av.VideoFrame, width: int, height: int) -> MatLike:
    """The frame at this size, in the YCrCb that OpenCV makes from BGR."""
    luma, blue, red = (_scaled(plane, width, height) for plane in raw.planes)
    full_range = raw.color_range == ColorRange.JPEG or raw.format.name == "yuvj420p"
    return cv2.transform(cv2.merge([luma, red, blue]), _to_ycrcb(raw.colorspace, full_range))
