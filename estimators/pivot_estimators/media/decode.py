"""Streaming decode of the picture, on a clock that starts when the file does."""

import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeAlias

import av
from av.container import InputContainer
from av.filter import Graph
from cv2.typing import MatLike

from pivot.estimator import Clip
from pivot_estimators.media.container import (
    MAX_PIXELS,
    is_blank,
    opened,
    origin,
    packets,
    past_damage,
    picture_stream,
)
from pivot_estimators.media.picture import Image, Picture, View

__all__ = ["Frame", "Image", "View", "frames"]

Packet: TypeAlias = "av.Packet[Any]"

ASSUMED_RATE = 25  # frames/s for a bare stream that states none, as in FFmpeg.
TIME_SLACK = 1e-6  # s: a start or end typed as a frame's time includes that frame.


@dataclass(frozen=True)
class Frame:
    """A decoded frame. Its pixels are converted only when asked for."""

    number: int
    time: float
    picture: Picture
    raw: av.VideoFrame

    @property
    def view(self) -> View:
        """Where the pixels of `image` lie in the whole upright picture."""
        return self.picture.view

    def image(self, width: int, height: int) -> Image:
        """The view as BGR pixels, scaled to this size."""
        return self.picture.image(self.raw, width, height)

    def ycrcb(self, width: int, height: int) -> MatLike:
        """The view as YCrCb pixels, scaled to this size. For most video this is the quicker."""
        return self.picture.ycrcb(self.raw, width, height)


def _from_keyframe(source: Iterator[Packet], start: float, stamps: list[int]) -> Iterator[Packet]:
    """The packets from the last keyframe before `start`. `stamps` gains every timestamp read."""
    held: list[Packet] = []
    reached = False
    for packet in source:
        if packet.pts is not None and not packet.is_discard:
            stamps.append(packet.pts)
        reached = reached or packet.pts is None or packet.pts * (packet.time_base or 0) > start
        if packet.is_keyframe and not reached:
            held.clear()
        held.append(packet)
        if reached:
            yield from held
            held.clear()
    yield from held


def _decoded(stream: av.VideoStream, source: Iterable[Packet]) -> Iterator[av.VideoFrame]:
    """Every frame that decodes: a damaged packet costs only itself."""
    for packet in chain((packet for packet in source if not is_blank(packet)), [None]):
        with past_damage():
            yield from stream.codec_context.decode(packet)


def _timed(
    container: InputContainer, stream: av.VideoStream, start: float
) -> Iterator[tuple[int, float, av.VideoFrame]]:
    """Frames from shortly before `start`, with their numbers and strictly rising times."""
    # AVI stores only the order of decoding, which runs ahead of the frames shown by a constant delay.
    by_decoding = container.format.name == "avi"
    shift, tick = -origin(container), float(stream.time_base or 0)
    step = 1 / float(stream.guessed_rate or ASSUMED_RATE)
    stamps: list[int] = []
    source = _from_keyframe(packets(container, stream), -math.inf if by_decoding else start - shift, stamps)
    first, time = 0, -math.inf
    for count, raw in enumerate(_decoded(stream, source)):
        stamp = raw.dts if by_decoding else raw.pts
        if count == 0 and stamp is not None:
            if by_decoding:
                shift = -min(stamp, stream.codec_context.reorder_depth) * tick
            else:
                first = sum(earlier < stamp for earlier in stamps)
        expected = time + step if count else 0.0
        stamped = expected if stamp is None else stamp * tick + shift
        time = stamped if stamped > time else expected
        yield first + count, time, raw


def _one_field(raw: av.VideoFrame) -> av.VideoFrame:
    """An interlaced frame's top field. The other shows another moment, and would double a fast object."""
    graph = Graph()
    source = graph.add_buffer(width=raw.width, height=raw.height, format=raw.format, time_base=raw.time_base)
    graph.link_nodes(source, graph.add("field"), graph.add("buffersink")).configure()
    graph.push(raw)
    return graph.vpull()


def frames(clip: Clip) -> Iterator[Frame]:
    """The frames from the settings' start to their end, in order of time; none if the clip has no picture.

    Numbers, times and the view refer to the whole clip, whatever part the settings select.
    """
    start, end = clip.settings.start or 0.0, clip.settings.end or math.inf
    with opened(clip.path) as container:
        stream = picture_stream(container)
        if stream is None or stream.codec_context is None:
            return
        threads = os.environ.get("OMP_NUM_THREADS", "")  # A batch gives each worker its share of the cores.
        decoder = stream.codec_context
        decoder.thread_type, decoder.thread_count = "AUTO", int(threads) if threads.isdecimal() else 0
        decoder.options["max_pixels"] = str(MAX_PIXELS)
        picture = None
        for number, time, raw in _timed(container, stream, start):
            picture = picture or Picture(clip, raw, float(stream.sample_aspect_ratio or 1))
            if time > end + TIME_SLACK:
                return
            if time >= start - TIME_SLACK and not raw.is_corrupt:
                yield Frame(number, time, picture, _one_field(raw) if raw.interlaced_frame else raw)
