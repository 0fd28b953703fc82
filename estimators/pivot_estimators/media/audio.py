"""Decoding the sound to one channel at its own rate, on the picture's clock."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from pivot.estimator import Clip
from pivot_estimators.media.container import MAX_DURATION, opened, origin, packets, sound_stream

Samples = NDArray[np.float32]

# s. Containers round and jitter their timestamps by less; a lost packet moves them by more.
TIMESTAMP_JITTER = 0.015
MIX_BLOCK = 5.0  # s of separate channels held at a time.
OPPOSED = -0.3  # Channels that correlate below this would largely cancel, so one is inverted.
MAX_AMPLITUDE = 16.0  # Of full scale. Floating-point files go a little over 1, and damaged ones anywhere.


@dataclass(frozen=True)
class Sound:
    """Mono samples, with full scale at 1. The first sample falls at time `start` on the clip's clock."""

    samples: Samples
    rate: int
    start: float = 0.0

    @property
    def end(self) -> float:
        """The time just after the last sample."""
        return self.start + len(self.samples) / self.rate


def _pieces(
    container: InputContainer, stream: av.AudioStream, start: float
) -> Iterator[tuple[float | None, int, Samples]]:
    """Each decoded frame's time, rate and samples by channel, all in the first frame's rate and layout."""
    zero, shape, target = origin(container), None, None
    for packet in packets(container, stream):
        if packet.pts is not None and packet.time_base and packet.pts * packet.time_base - zero < start - 1:
            continue  # The second before `start` primes the decoder.
        with suppress(av.FFmpegError):
            for frame in stream.decode(packet):
                target = target or (frame.layout, frame.rate)
                if shape != (shape := (frame.format.name, frame.layout.name, frame.rate)):
                    resampler = av.AudioResampler("flt", *target)
                time = None if frame.time is None else frame.time - zero
                for piece in resampler.resample(frame):
                    yield time, piece.rate, piece.to_ndarray().reshape(piece.samples, -1).astype(np.float32)


class _Mixer:
    """Averages channels block by block, inverting those that are out of phase with the loudest."""

    def __init__(self, channels: int) -> None:
        self._products = np.zeros((channels, channels))

    def __call__(self, pieces: list[Samples]) -> Samples:
        block = np.clip(np.nan_to_num(np.concatenate(pieces), copy=False), -MAX_AMPLITUDE, MAX_AMPLITUDE)
        self._products += block.T @ block
        power = self._products.diagonal()
        loudest = power.argmax()
        opposed = self._products[loudest] < OPPOSED * np.sqrt(power * power[loudest])
        mixed: Samples = block @ (np.where(opposed, -1, 1) / len(power)).astype(np.float32)
        return mixed


def read_sound(clip: Clip) -> Sound | None:
    """The sound from the settings' start to their end, or None if there is none. Gaps are silent."""
    start = clip.settings.start or 0.0
    end = min(clip.settings.end or math.inf, start + MAX_DURATION)
    blocks: list[Samples] = []
    held: list[Samples] = []
    first = mix = None
    count = mixed = rate = 0
    drift = 0.0
    with opened(clip.path) as container:
        stream = sound_stream(container)
        if stream is None or stream.codec_context is None:
            return None
        for time, rate, piece in _pieces(container, stream, start):
            if first is None or mix is None:
                first, mix = time or 0.0, _Mixer(piece.shape[1])
            due = first + count / rate
            if max(due, time or 0.0) > end:
                break
            late = 0.0 if time is None else time - due
            # A slow drift between the timestamps and the samples is no gap, and filling it would be a step.
            gap = round((late - drift) * rate) if min(late, late - drift) > TIMESTAMP_JITTER else 0
            drift = late - gap / rate
            if held and (gap or count - mixed > MIX_BLOCK * rate):
                blocks += [mix(held), np.zeros(gap, np.float32)]
                held, mixed = [], count + gap
            held.append(piece)
            count += gap + len(piece)
    if first is None or mix is None or not held:
        return None
    skip = max(0, round((start - first) * rate))
    samples = np.concatenate([*blocks, mix(held)])[skip : round((end - first) * rate)]
    return Sound(samples, rate, first + skip / rate) if len(samples) else None
