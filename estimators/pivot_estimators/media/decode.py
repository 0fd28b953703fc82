"""Streaming decode, with picture and sound on one clock that starts when the file does."""

from collections.abc import Iterator
from dataclasses import dataclass

import av
import cv2
import numpy as np
from numpy.typing import NDArray

from pivot.estimator import Clip

Image = NDArray[np.uint8]


@dataclass(frozen=True)
class View:
    """The part of the upright, square-pixel picture that is analysed."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Frame:
    """A decoded frame. Its pixels are converted only when asked for."""

    number: int
    time: float
    view: View
    raw: av.VideoFrame

    def image(self, width: int, height: int) -> Image:
        """The view as BGR pixels, scaled to this size."""
        turns = round(self.raw.rotation / 90) % 4
        size = (height, width) if turns % 2 else (width, height)
        pixels = self.raw.to_ndarray(width=size[0], height=size[1], format="bgr24", interpolation="AREA")
        codes = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
        return np.asarray(cv2.rotate(pixels, codes[turns]) if turns else pixels, dtype=np.uint8)


def frames(clip: Clip) -> Iterator[Frame]:
    """The clip's frames in order of time."""
    with av.open(clip.path) as container:
        stream = container.streams.video[0]
        stream.thread_type = "AUTO"
        origin = (container.start_time or 0) / av.time_base
        for number, raw in enumerate(container.decode(stream)):
            time = number / float(stream.guessed_rate or 25) if raw.time is None else raw.time - origin
            sideways = round(raw.rotation / 90) % 2
            view = View(0, 0, raw.height, raw.width) if sideways else View(0, 0, raw.width, raw.height)
            yield Frame(number, time, view, raw)
