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
TRACE = 0.15  # Of its size squared: what noise and a shadow may leave in an empty place.
OTHER_MARGIN = 1.2  # Of another body's extent: its blur, which is no trace of this one.
OTHER_SHADOW = 2.2  # And its shadow.
DISTINCT = 40  # Levels by which the object stood out from the place that it left.
CLEAR_SHARE = 0.7  # Of the frames after two bodies meet, in which the one that is left is plainly seen.
ALIKE = 1.5  # Sizes: a larger body could hide this one, and so could any that travels less far.
MAX_SPEED = 0.5  # Sizes a frame: a faster object can be lost in its own blur.
SLOW = 0.35  # Sizes a frame, at which no edge covers it within one frame.
WHOLE_SAMPLES = 3  # At a track's end, in which a ball that vanishes must be whole.
WHOLE_RIM = 0.7  # Share of an outline that is a true edge. A shadow takes some from a ball on the ground.
UNCUT = 0.06  # The logarithm of a width: one that changes less has not begun to sink or pass behind anything.
LARGE = 20  # px: a smaller ball may be far off, and drop out of sight within a frame.
AT_REST = 0.03  # Sizes a frame.
TRACE_SD = TRACE / 3  # Of the share that is absent: the largest trace is three standard errors.
CORE = 0.3  # Widths from the centre: a square that lies inside the object.
LAST_SAMPLES = 3  # From which the speed and the nearest pusher at an end are read.
WATCHED = 4  # Sizes round the last place, beyond its travel, in which the object must not show again.
MEETING = 1.3  # Sizes that widen another body's outline. A track that ends within it ends at that body.
PLACE = 0.7  # Sizes from the last centre, within which an edge could hide the object.
STEEPEST_PERCENT = 99.5  # Of the slopes there: the steepest but for specks.
UNFADED = 0.75  # Of the usual match, which an object has just before it vanishes at once.
OTHER_RIM = 2  # px on top of OTHER_MARGIN and OTHER_SHADOW.
SETTLING = 2  # Frames past a track's end, from which nothing of the object may be left.


def _stays_empty(
    background: Background, track: Track, others: list[Track], window: Window, frames: range
) -> bool:
    """Whether these frames show nothing of the object in a window. If so, note how much of it is `absent`."""
    area, left = float(np.nanmedian(track["size"])) ** 2, []
    for index in frames:
        front = Foreground.of(background, index, window)
        for other in others:
            other.draw(front.lit, index, window, 0, OTHER_MARGIN, OTHER_RIM)
            other.draw(front.dark, index, window, 0, OTHER_SHADOW, OTHER_RIM)
        left.append(cv2.countNonZero(front.solid) * window.step**2 / area)
        if left[-1] > TRACE:
            return False
    track.absent = (1 - float(np.mean(left)), float(np.hypot(np.std(left), TRACE_SD)))
    return True


def _was_distinct(background: Background, track: Track, index: int, later: int) -> bool:
    """Whether the place where the object was seen in one frame looks quite different in another."""
    window = Window.around(track.centres[index], np.full(2, CORE * track["width"][index]))
    now, then = background.seen(index, window), background.seen_from(index, window, later)
    return bool(contrasts(now, then)[0].mean() > DISTINCT)


def _was_whole(track: Track, seen: NDArray[np.intp]) -> bool:
    """Whether the last samples show a large ball's edge all round, with nothing yet cut from it."""
    last = track.samples[seen[-WHOLE_SAMPLES:]]
    return bool(
        (last["rim"] >= WHOLE_RIM).all()
        and (last["width"] >= LARGE).all()
        and np.ptp(np.log(last["width"])) < UNCUT
    )


def _travels_alone(track: Track, index: int, way: int) -> bool:
    """Whether a body goes on in plain view, so far that nothing its size could stay hidden behind it."""
    after = np.arange(index, len(track.samples) if way > 0 else -1, way)[MERGE_FRAMES:ALONE_FRAMES]
    clear = after[track["quality"][after] > SURE]
    if (
        len(clear) <= max(SURE_SAMPLES, CLEAR_SHARE * len(after))
        or np.median(track["pusher_gap"][clear]) < NEAR_PUSHER
    ):
        return False
    return bool(
        np.linalg.norm(np.ptp(track.centres[clear], axis=0)) > ALIKE * np.median(track["size"][clear])
    )


def _ending(
    background: Background, track: Track, others: list[Track], seen: NDArray[np.intp], way: int
) -> str:
    """How the track ends, with `seen` in the order of time (`way` 1) or against it (-1)."""
    last, count = int(seen[-1]), len(background.frames)
    if not 0 <= last + SETTLING * way < count:
        return "shot"
    size, centres = float(np.nanmedian(track["size"])), track.centres
    speed = float(np.linalg.norm(track.steps[::way][-LAST_SAMPLES:], axis=1).max())
    if min(*centres[last], *(background.extent - centres[last])) < size + 2 * speed:
        return "edge"
    if track.kind == "body" and track["pusher_gap"][seen[-LAST_SAMPLES:]].min() < NEAR_PUSHER:
        return "pusher"
    sure = seen[track["quality"][seen] > SURE]
    watched = range(last + SETTLING * way, last + (SETTLING + WATCH_FRAMES) * way, way)
    certain = (
        track.kind == "body"
        and size >= MIN_SIZE
        and len(sure) >= SURE_SAMPLES
        and abs(last - sure[-1]) <= FADE_FRAMES
        and 0 <= watched[-1] < count
        and _was_distinct(background, track, int(sure[-1]), watched[-1])
    )
    wide = Window.around(centres[last], np.full(2, WATCHED * size + WATCH_FRAMES * speed), 2)
    for other in others:
        if other.covers(last, centres[last], 1 + MEETING * size / np.nanmedian(other["size"])):
            later = range(watched[0] + MERGE_FRAMES * way, watched[-1] + (MERGE_FRAMES + 1) * way, way)
            alike = (
                min(track.roundness, other.roundness) > BALL and np.nanmedian(other["size"]) < ALIKE * size
            )
            lone = certain and alike and 0 <= later[-1] < count and _travels_alone(other, last, way)
            return "fused" if lone and _stays_empty(background, track, others, wide, later) else "object"
    if not certain or speed > MAX_SPEED * size:
        return "lost"
    near = Window.around(centres[last], np.full(2, PLACE * size + 2 * speed))
    place = background.seen(watched[-1], near)
    steepest = np.percentile(slopes(place).astype(float), STEEPEST_PERCENT)
    # Nothing can cover a slow object within a frame, unless it drops into a hole, which has a sharp rim.
    abrupt = abs(last - sure[-1]) <= 1 and speed < SLOW * size and track["match"][sure[-1]] > UNFADED
    plain = steepest < (RIM if abrupt else PLAIN) or (abrupt and _was_whole(track, seen))
    resting = np.linalg.norm(np.ptp(centres[seen[-SURE_SAMPLES:]], axis=0)) < AT_REST * SURE_SAMPLES * size
    return "open" if (plain or resting) and _stays_empty(background, track, others, wide, watched) else "lost"


def mark_ends(background: Background, tracks: list[Track]) -> None:
    """Set `begins` and `ends` on every track."""
    for track in tracks:
        others = [other for other in tracks if other is not track and other.kind == "body"]
        track.begins = _ending(background, track, others, track.seen[::-1], -1)
        track.ends = _ending(background, track, others, track.seen, 1)
