"""Frames that show earlier frames again: forward in a replay or a loop, backward in a boomerang.

A pendulum also comes back to where it was, but between frames and for part of a swing. A copy is exact, and
starts at an edit.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from pivot.record import Floats

COMPARED = 4000  # Values of a thumbnail, those that vary most. The rest add only the codec's noise.
NOISE = 3  # Levels by which a pixel at rest differs from its median.
MOVING = 15.0  # Levels, summed in quadrature: frames that differ less show the same picture.
# A frame's distance from its source, over that from the next frame,
ALIKE = 0.5  # up to which it may be a copy;
CLOSE = 0.4  # as the median of a run;
EXACT = 0.13  # as that of a backward run which does not last to the shot's end; and
UNLIKE = 0.9  # beyond which it shows another moment.
IN_STEP = 0.1  # Frames by which most copies seem to lag their sources, at most. A swing drifts further.
LOCKED = 0.045  # The same, for a replay that does not start with a jump.
MIN_COPIES = 9  # Moving frames. Fewer match by chance round the top of a bounce.
SKIPPED = 2  # Moving frames within a run that may fail to match.
LOOSE = 1.8  # Times the distance of a run's poorest copies, within which a frame still belongs to it.
LEAD_IN = 25  # Frames before a replay that would match too, if the motion were only periodic.
SEAM = 1.3  # Times any step near by: the jump at which a loop starts again.
RETURNED = 0.8  # Share of the frames after a boomerang's turn that mirror those before it.
BLENDED = (0.08, 0.92)  # The opacities between which a frame is seen to fade in.
MIN_BLENDED = 3  # Such frames, through which a line is fitted.
MEDIAN_FRAMES = 9  # From which the picture at rest is taken.
LAG_PERCENT = 75  # Of a run's frames, which must be in step.
POOREST_PERCENT = 90  # Of a run's distances: that of its poorest copies, with a few misfits left aside.


@dataclass(frozen=True)
class Copy:
    """Frames `start` up to `stop` are copies, and those from `fade` up to `start` blend into them."""

    fade: int
    start: int
    stop: int
    backward: bool


class _Likeness:
    """The `distances` between all frames, and each frame's `steps` to the nearer of its neighbours."""

    def __init__(self, thumbnails: list[MatLike], first: int) -> None:
        values = np.array(thumbnails).reshape(len(thumbnails), -1)
        own = values[first:]
        varied = np.argsort(~np.ptp(own, axis=0), kind="stable")[:COMPARED]
        changes = values.take(varied, axis=1).astype(np.float32)
        changes -= np.median(changes[first :: len(own) // MEDIAN_FRAMES + 1], axis=0)
        changes -= np.clip(changes, -NOISE, NOISE)
        self.first, self.products = first, (changes @ changes.T).astype(float)
        squares = np.diag(self.products)
        self.distances = np.sqrt(np.maximum(squares[:, None] + squares - 2 * self.products, 0) + NOISE**2)
        onward = np.diag(self.distances, 1)
        self.steps = np.minimum(np.r_[onward[0], onward], np.r_[onward, onward[-1]])

    def ratios(self, frames: NDArray[np.intp], sources: NDArray[np.intp]) -> Floats:
        return np.asarray(
            self.distances[frames, sources] / np.minimum(self.steps[frames], self.steps[sources])
        )

    def lags(self, frames: NDArray[np.intp], sources: NDArray[np.intp]) -> Floats:
        """How far each frame lies from its source toward a neighbour, in frames. Noise adds nothing."""
        before, after, squares = np.maximum(sources - 1, 0), sources + 1, self.distances**2
        own, copied = (squares[of, before] - squares[of, after] for of in (sources, frames))
        return np.asarray(np.abs(copied - own) / squares[before, after])

    def has_seam(self, frame: int) -> bool:
        """Whether the picture jumps at about this frame. A steady dribble repeats itself without a jump."""
        onward = np.diag(self.distances, 1)[max(frame - 2 * SKIPPED - 1, 0) : frame + 2 * SKIPPED]
        return bool(frame == self.first or onward.max() > SEAM * np.sort(onward)[-2])

    def runs(self) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """Runs of moving frames that are like successive earlier frames, and those sources."""
        count, moving = len(self.steps), self.steps > MOVING
        sources = np.where(np.tri(count, k=-2, dtype=bool), self.distances, np.inf).argmin(axis=1)
        frames = np.flatnonzero(moving & (self.ratios(np.arange(count), sources) < ALIKE))
        frames = frames[frames >= max(self.first, 2)]
        broken = (np.diff(moving.cumsum()[frames]) > SKIPPED + 1) | (
            np.abs(np.diff(sources[frames])) > np.diff(frames) + SKIPPED
        )
        for run in np.split(frames, np.flatnonzero(broken) + 1):
            if len(run) >= MIN_COPIES:
                yield run, sources[run]


def _leading(flags: NDArray[np.bool_]) -> int:
    return int(np.argmin(np.r_[flags, False]))


def _fade_frames(likeness: _Likeness, frames: NDArray[np.intp], sources: NDArray[np.intp]) -> int:
    """How many of these frames, counted back from a replay's start, hold a fading share of their sources."""
    opacity = likeness.products[frames, sources] / np.maximum(likeness.products[sources, sources], MOVING**2)
    fading = _leading((opacity > BLENDED[0]) & (np.diff(opacity, prepend=np.inf) < BLENDED[0]))
    if np.count_nonzero(opacity[:fading] < BLENDED[1]) < MIN_BLENDED:
        return 0
    slope, top = np.polyfit(np.arange(fading), opacity[:fading], 1)
    return min(int(top / -slope) + 1, LEAD_IN) if slope < -1 / LEAD_IN / 2 else 0


def _is_boomerang(likeness: _Likeness, copy: Copy, turn: int, allowed: float) -> bool:
    """Whether all that follows mirrors most of what went before. Mirrored frames add up to `turn`."""
    count = len(likeness.steps)
    way = np.arange(copy.start, min(count, turn))
    mirrored = likeness.distances[way[:, None], turn - way[:, None] + [-1, 0, 1]].min(axis=1) < allowed
    # A boomerang that loops goes on copying. A swing stays near its earlier frames, but falls between them.
    later = turn + np.flatnonzero(likeness.steps[turn:] > MOVING)
    lags = likeness.lags(later, likeness.distances[later, : copy.start].argmin(axis=1))
    return bool(
        copy.start <= turn / 2 + 1 + SKIPPED
        and copy.stop >= count - SKIPPED
        and 2 * (copy.stop - copy.start) > copy.start - likeness.first
        and mirrored.mean() > RETURNED
        and (len(lags) < MIN_COPIES or np.percentile(lags, LAG_PERCENT) <= IN_STEP)
    )


def _copy(likeness: _Likeness, run: NDArray[np.intp], sources: NDArray[np.intp]) -> Copy | None:
    """The whole of the copy that holds a run, or None if the run is the scene repeating itself."""
    distances, typical = likeness.distances, np.median(likeness.ratios(run, sources))
    if typical > CLOSE or (lag := np.percentile(likeness.lags(run, sources), LAG_PERCENT)) > IN_STEP:
        return None
    allowed, step = (
        LOOSE * np.percentile(distances[run, sources], POOREST_PERCENT),
        np.median(likeness.steps[run]),
    )
    backward = bool(sources[-1] < sources[0])
    room = (run[0] - sources[0] - 1) // 2 if backward else sources[0]
    back = np.arange(1, min(room, run[0] - likeness.first) + 1)
    before = run[0] - back, sources[0] + back * (1 if backward else -1)
    matched = _leading(distances[before] < allowed)
    start = int(run[0]) - matched
    later = distances[run[-1] + 1 :, :start].min(axis=1)
    stop = int(run[-1]) + 1 + _leading(later < np.maximum(allowed, ALIKE * likeness.steps[run[-1] + 1 :]))
    if backward:
        copy = Copy(start, start, stop, backward)
        # A swing slows before it turns back, and an edit does not.
        abrupt = typical < EXACT and likeness.steps[start] > ALIKE * step
        turn = int(np.median(run + sources))
        return copy if abrupt or _is_boomerang(likeness, copy, turn, allowed) else None
    lead_in = before[0][matched:][:LEAD_IN], before[1][matched:][:LEAD_IN]
    # A dribble settles into its rhythm by degrees, as a fade does, but never keeps time so well.
    unlike = distances[lead_in][: None if lag < LOCKED else 1 + SKIPPED]
    if not (unlike.max() > UNLIKE * step if len(unlike) else likeness.has_seam(start)):
        return None
    return Copy(max(start - _fade_frames(likeness, *lead_in), likeness.first), start, stop, backward)


def find_copies(thumbnails: list[MatLike], first: int) -> Iterator[Copy]:
    """The copies among the frames from `first` on, in order. No frame may repeat the one before it."""
    if len(thumbnails) - first < MIN_COPIES:
        return
    likeness, done = _Likeness(thumbnails, first), 0
    for run, sources in likeness.runs():
        if run[0] >= done and (copy := _copy(likeness, run, sources)):
            yield Copy(max(copy.fade, done), max(copy.start, done), copy.stop, copy.backward)
            done = copy.stop
