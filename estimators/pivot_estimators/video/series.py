"""Soft thresholds and running statistics along a track."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from pivot.record import Floats

EARLY_FRAMES = 7  # Little happens within so many, unless a shot is only a few times as long.
GOLDEN = (5**0.5 - 1) / 2  # Of all ratios, its multiples leave the most even gaps.


def ramp(values: ArrayLike, zero: float, one: float) -> Floats:
    """0 at `zero`, 1 at `one`, and level beyond them."""
    return np.asarray(np.clip((np.asarray(values) - zero) / (one - zero), 0, 1))


def thinned(frames: list[int], step: int) -> list[int]:
    """Every `step`-th frame, counted from the last, so that trimming a clip's start picks the same ones."""
    return frames[::-step][::-1]


def spread(frames: NDArray[np.intp], count: int, weights: Floats | float = 1.0) -> NDArray[np.intp]:
    """The places of `count` of these rising frames, about evenly apart and with the last among them.

    Each frame's claim depends only on its distance from the last, so trimming the start keeps the choice.
    Where `weights` are greater, the choice is denser.
    """
    return np.sort(np.argsort((frames[-1] - frames) * GOLDEN % 1 / weights)[:count])


def early(frames: list[int]) -> int:
    """One of the first few frames, which trimming the start seldom changes."""
    return thinned(frames, EARLY_FRAMES if len(frames) > EARLY_FRAMES**2 // 2 else 1)[0]


def neighbours(values: Floats, reach: int) -> Floats:
    """Each row with `reach` rows on either side, along a new last axis. The ends are mirrored."""
    padded = np.pad(values, [(reach, reach)] + [(0, 0)] * (values.ndim - 1), mode="symmetric")
    return sliding_window_view(padded, 2 * reach + 1, axis=0)


def running_median(values: Floats, reach: int) -> Floats:
    """The median of each row and `reach` rows on either side."""
    return np.sort(neighbours(values, reach), axis=-1)[..., reach]
