"""How a track begins and ends. Only what the frames positively show is told apart from being lost."""

import cv2
import numpy as np
from numpy.typing import NDArray

from pivot_estimators.video.background import Background, Window, contrasts, slopes
from pivot_estimators.video.foreground import Foreground
from pivot_estimators.video.roles import BALL
from pivot_estimators.video.track import Track

SURE = 0.7  # The quality of a sample that shows the object beyond doubt.
SURE_SAMPLES = 8  # So many are needed before its absence means anything.
FADE_FRAMES = 8  # From the last sure sample to the end of the track.
WATCH_FRAMES = 6  # After the end, in which the place must stay empty.
MERGE_FRAMES = 4  # In which two bodies that become one still show as a long blob.
ALONE_FRAMES = 45  # For which the one that is left is watched.
MIN_SIZE = 12  # px: a smaller object can vanish into compression.
NEAR_PUSHER = 1.0  # Sizes.
PLAIN = 24  # Levels: a background with no steeper edge holds nothing to hide behind.
RIM = 70  # Levels: a pocket or a doorway has a steeper edge, and a wooden floor has not.
AT_REST = 0.03  # Sizes a frame.


def _stays_empty(
    background: Background, others: list[Track], window: Window, frames: range, area: float
) -> bool:
    for index in frames:
        front = Foreground.of(background, index, window)
        solid = front.solid
        for other in others:
            other.draw(solid, index, window, 0, 1.2, 2)
            other.draw(front.dark, index, window, 0, 2.2)  # Its shadow.
        solid = cv2.min(solid, front.solid)
        if cv2.countNonZero(solid) * window.step**2 > 0.15 * area:
            return False
    return True


def _was_distinct(background: Background, track: Track, index: int, later: int) -> bool:
    """Whether the place where the object was seen in one frame looks quite different in another."""
    window = Window.around(track.centres[index], np.full(2, 0.3 * track["width"][index]))
    now, then = background.seen(index, window), background.seen_from(index, window, later)
    return bool(contrasts(now, then)[0].mean() > 40)


def _travels_alone(track: Track, index: int, way: int) -> bool:
    """Whether a body goes on in plain view, so far that nothing its size could stay hidden behind it."""
    after = np.arange(index, len(track.samples) if way > 0 else -1, way)[MERGE_FRAMES:ALONE_FRAMES]
    clear = after[track["quality"][after] > SURE]
    if (
        len(clear) <= max(SURE_SAMPLES, 0.7 * len(after))
        or np.median(track["pusher_gap"][clear]) < NEAR_PUSHER
    ):
        return False
    return bool(np.linalg.norm(np.ptp(track.centres[clear], axis=0)) > 1.5 * np.median(track["size"][clear]))


def _ending(
    background: Background, track: Track, others: list[Track], seen: NDArray[np.intp], way: int
) -> str:
    """How the track ends, with `seen` in the order of time (`way` 1) or against it (-1)."""
    last, count = int(seen[-1]), len(background.frames)
    if not 0 <= last + 2 * way < count:
        return "shot"
    size, centres = float(np.nanmedian(track["size"])), track.centres
    speed = float(np.linalg.norm(track.steps[::way][-3:], axis=1).max())
    if min(*centres[last], *(background.extent - centres[last])) < size + 2 * speed:
        return "edge"
    if track.kind == "body" and track["pusher_gap"][seen[-3:]].min() < NEAR_PUSHER:
        return "pusher"
    sure = seen[track["quality"][seen] > SURE]
    watched = range(last + 2 * way, last + (2 + WATCH_FRAMES) * way, way)
    certain = (
        track.kind == "body"
        and size >= MIN_SIZE
        and len(sure) >= SURE_SAMPLES
        and abs(last - sure[-1]) <= FADE_FRAMES
        and 0 <= watched[-1] < count
        and _was_distinct(background, track, int(sure[-1]), watched[-1])
    )
    wide = Window.around(centres[last], np.full(2, 4 * size + WATCH_FRAMES * speed), 2)
    for other in others:
        if other.covers(last, centres[last], 1 + 1.3 * size / np.nanmedian(other["size"])):
            later = range(watched[0] + MERGE_FRAMES * way, watched[-1] + (MERGE_FRAMES + 1) * way, way)
            alike = min(track.roundness, other.roundness) > BALL and np.nanmedian(other["size"]) < 1.5 * size
            lone = certain and alike and 0 <= later[-1] < count and _travels_alone(other, last, way)
            return "fused" if lone and _stays_empty(background, others, wide, later, size**2) else "object"
    if not certain or speed > 0.5 * size:
        return "lost"
    near = Window.around(centres[last], np.full(2, 0.7 * size + 2 * speed))
    place = background.seen(watched[-1], near)
    steepest = np.percentile(slopes(place).astype(float), 99.5)
    # Nothing can cover a slow object within a frame, unless it drops into a hole, which has a sharp rim.
    abrupt = abs(last - sure[-1]) <= 1 and speed < 0.35 * size and track["match"][sure[-1]] > 0.75
    plain = steepest < (RIM if abrupt else PLAIN)
    resting = np.linalg.norm(np.ptp(centres[seen[-SURE_SAMPLES:]], axis=0)) < AT_REST * SURE_SAMPLES * size
    return (
        "open" if (plain or resting) and _stays_empty(background, others, wide, watched, size**2) else "lost"
    )


def mark_ends(background: Background, tracks: list[Track]) -> None:
    """Set `begins` and `ends` on every track."""
    for track in tracks:
        others = [other for other in tracks if other is not track and other.kind == "body"]
        track.begins = _ending(background, track, others, track.seen[::-1], -1)
        track.ends = _ending(background, track, others, track.seen, 1)
