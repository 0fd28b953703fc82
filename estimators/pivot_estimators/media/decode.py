"""Streaming decode of the picture, on a clock that starts when the file does."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import av
from av.container import InputContainer
from av.filter import Graph

from pivot.estimator import Clip
from pivot_estimators.media.container import MAX_PIXELS, opened, origin, packets, picture_stream
from pivot_estimators.media.picture import Image, Picture, View

__all__ = ["Frame", "Image", "View", "frames"]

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


def _from_keyframe(
    source: Iterator["av.Packet[Any]"], start: float
) -> tuple[list[int], Iterable["av.Packet[Any]"]]:
    """Pass over the packets that no frame from `start` on depends on. Returns their timestamps and the rest."""
    passed: list[int] = []
    held: list[av.Packet[Any]] = []
    for packet in source:
        if packet.pts is None or packet.time_base is None or packet.pts * packet.time_base > start:
            return passed, chain(held, [packet], source)
        if packet.is_keyframe:
            passed += [earlier.pts or 0 for earlier in held if not earlier.is_discard]
            held.clear()
        held.append(packet)
    return passed, held


def _decoded(stream: av.VideoStream, source: Iterable["av.Packet[Any]"]) -> Iterator[av.VideoFrame]:
    """Every frame that decodes: a damaged packet costs only itself."""
    for packet in chain((packet for packet in source if not packet.is_corrupt), [None]):
        with suppress(av.FFmpegError):
            yield from stream.codec_context.decode(packet)


def _timed(
    container: InputContainer, stream: av.VideoStream, start: float
) -> Iterator[tuple[int, float, av.VideoFrame]]:
    """Frames from the last keyframe before `start`, with their numbers and strictly rising times."""
    shift = -origin(container)
    passed, source = _from_keyframe(packets(container, stream), start - shift)
    step = 1 / float(stream.guessed_rate or ASSUMED_RATE)
    tick = float(stream.time_base or 0)
    time = -math.inf
    for number, raw in enumerate(_decoded(stream, source), len(passed)):
        expected = time + step if math.isfinite(time) else 0.0
        stamped = expected if raw.pts is None else raw.pts * tick + shift
        time = stamped if stamped > time else expected
        yield number, time, raw


def _one_field(raw: av.VideoFrame) -> av.VideoFrame:
    """An interlaced frame's top field. Its two fields show different moments, and would double a fast object."""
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
        stream.thread_type = "AUTO"
        stream.codec_context.options["max_pixels"] = str(MAX_PIXELS)
        picture = None
        for number, time, raw in _timed(container, stream, start):
            picture = picture or Picture(clip, raw, stream.sample_aspect_ratio)
            if time > end + TIME_SLACK:
                return
            if time >= start - TIME_SLACK and not raw.is_corrupt:
                yield Frame(number, time, picture, _one_field(raw) if raw.interlaced_frame else raw)
