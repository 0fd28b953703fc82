"""Edits that people make before sharing a clip: stickers, boomerangs, replays, ramps, fades and jump cuts."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.ndimage import median_filter

from pivot.record import Floats
from pivot_estimators.media.picture import Image

STICKER_SIDE = 192  # px at which a sticker is drawn, before it is scaled down.
STICKER_SHARES = (0.1, 0.2)  # Of the picture's shorter side.
FADES = (0.3, 0.8)  # s
JUMPS = (0.2, 0.6)  # s that a jump cut drops.


@dataclass(frozen=True)
class Take:
    """A clip's pictures, the first and last frame of its action, and a seeded generator."""

    images: list[Image]
    fps: float
    action: tuple[int, int]
    random: np.random.Generator

    def moment(self, earliest: float, latest: float) -> int:
        """A frame between these shares of the action."""
        return round(np.interp(self.random.uniform(earliest, latest), [0, 1], self.action))

    def frames(self, start: int = 0, stop: int | None = None, speed: float = 1) -> Floats:
        """The source positions of a part played at this speed."""
        return np.arange(start, len(self.images) if stop is None else stop, speed)

    def shown(self, *parts: Floats) -> "Cut":
        """The parts one after another."""
        order = np.concatenate(parts)
        return Cut([self.images[int(place)] for place in order], order, (len(parts[0]), len(parts[0])))


@dataclass(frozen=True)
class Cut:
    """The edited pictures, the source position of each, and the frames between which the first edit lies."""

    images: list[Image]
    order: Floats
    edit: tuple[int, int]

    def source_times(self, times: Floats, fps: float) -> Floats:
        """When the sound at these times of the edited clip was made."""
        frame = np.minimum(times * fps, len(self.order) - 1).astype(int)
        speed = median_filter(np.diff(self.order, append=self.order[-1]), 5, mode="nearest")
        return (self.order[frame] + speed[frame] * (times * fps - frame)) / fps


Montage = Callable[[Take], Cut]


def boomerang(take: Take) -> Cut:
    forward = take.frames(0, take.moment(0.4, 0.9))
    return take.shown(forward, forward[::-1][take.random.integers(2) :])


def replay(take: Take) -> Cut:
    start, stop = take.moment(0, 0.3), take.moment(0.6, 0.9)
    again = take.frames(start, stop, take.random.choice([0.5, 1]))
    return take.shown(take.frames(0, stop), again, take.frames(stop))


def _retimed(take: Take, speeds: list[float]) -> Cut:
    start, stop = take.moment(0.2, 0.4), take.moment(0.6, 0.8)
    middle = take.frames(start, stop, take.random.choice(speeds))
    cut = take.shown(take.frames(0, start), middle, take.frames(stop))
    return replace(cut, edit=(start, start + len(middle)))


def speed_ramp(take: Take) -> Cut:
    """Slow motion by repeating frames."""
    return _retimed(take, [0.25, 0.5])


def blended_ramp(take: Take) -> Cut:
    """Slow motion by blending each frame into the next."""
    cut, onward = _retimed(take, [0.25, 0.5]), [*take.images[1:], take.images[-1]]
    images = [
        cv2.addWeighted(image, 1 - place % 1, onward[int(place)], place % 1, 0)
        for image, place in zip(cut.images, cut.order, strict=True)
    ]
    return replace(cut, images=images)


def fast_forward(take: Take) -> Cut:
    """A part sped up by dropping frames."""
    return _retimed(take, [2, 3])


def jump_cut(take: Take) -> Cut:
    stop = take.moment(0.3, 0.5)
    dropped = min(round(take.random.uniform(*JUMPS) * take.fps), (len(take.images) - stop) // 2)
    return take.shown(take.frames(0, stop), take.frames(stop + dropped))


def _faded(take: Take, first: Cut, second: Cut) -> Cut:
    count = min(
        round(take.random.uniform(*FADES) * take.fps), len(first.images) // 2, len(second.images) // 2
    )
    kept = len(first.images) - count
    blend = [
        cv2.addWeighted(old, 1 - share, new, share, 0)
        for old, new, share in zip(first.images[kept:], second.images, np.arange(count) / count, strict=False)
    ]
    images = first.images[:kept] + blend + second.images[count:]
    return Cut(images, np.r_[first.order[:kept], second.order], (kept, kept + count))


def fade_to_itself(take: Take) -> Cut:
    return _faded(
        take, take.shown(take.frames(0, take.moment(0.7, 1))), take.shown(take.frames(take.moment(0, 0.2)))
    )


def fade_to_earlier(take: Take) -> Cut:
    """The second half fades into the first: two takes on one background, which share no frame."""
    middle = take.moment(0.4, 0.6)
    return _faded(take, take.shown(take.frames(middle, take.action[1])), take.shown(take.frames(0, middle)))


def fade_to_another_view(take: Take) -> Cut:
    whole = take.shown(take.frames())
    mirrored = replace(whole, images=[cv2.flip(image, 1) for image in whole.images])
    return _faded(take, take.shown(take.frames(0, take.moment(0.7, 1))), mirrored)


def _sticker(random: np.random.Generator) -> Image:
    """A shaded face, or a lettered badge, with its alpha."""
    image, middle = np.zeros((STICKER_SIDE, STICKER_SIDE, 4), np.uint8), (STICKER_SIDE // 2,) * 2
    if random.random() < 0.3:
        cv2.circle(image, middle, 92, (*random.permutation([30, 70, 220]).tolist(), 255), -1)
        return cv2.putText(image, "WOW", (22, 116), cv2.FONT_HERSHEY_DUPLEX, 2, (255,) * 4, 7)
    for radius in range(92, 0, -4):
        cv2.circle(image, middle, radius, (50 - radius // 2, 235 - radius // 2, 255, 255), -1)
    ink = (10, 40, 80, 255)
    for x in (64, 128):
        cv2.ellipse(image, (x, 72), (11, 18), 0, 0, 360, ink, -1)
    return cv2.ellipse(image, (96, 108), (52, 44), 0, 10, 170, ink, int(random.choice([-1, 9])))


def _stuck(take: Take, path: Callable[[Floats], tuple[Floats, Floats]]) -> Cut:
    """The take with a sticker on a path, which maps seconds to shares of the picture's width and height."""
    height, width = take.images[0].shape[:2]
    side = round(take.random.uniform(*STICKER_SHARES) * min(height, width))
    sticker = cv2.resize(_sticker(take.random), (side, side), interpolation=cv2.INTER_AREA)
    images = [image.copy() for image in take.images]
    for image, across, down in zip(images, *path(take.frames() / take.fps), strict=True):
        left, top = round(across * (width - side)), round(down * (height - side))
        under = image[top : top + side, left : left + side]
        under[:] = np.minimum(under * (1 - sticker[..., 3:] / 255) + sticker[..., :3], 255)
    return Cut(images, take.frames(), (0, len(images)))


def hopping_sticker(take: Take) -> Cut:
    period = take.random.uniform(0.6, 1.4)
    return _stuck(take, lambda t: (0.05 + 0.5 * t / t[-1], 0.5 - 0.4 * np.abs(np.sin(np.pi * t / period))))


def sliding_sticker(take: Take) -> Cut:
    period, level = take.random.uniform(2, 4), take.random.uniform(0.05, 0.9)
    return _stuck(take, lambda t: (0.5 - 0.4 * np.cos(2 * np.pi * t / period), np.full(len(t), level)))
