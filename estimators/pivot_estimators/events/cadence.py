"""Undoing frame-rate conversion with one cadence for a whole shot.

A converter shows, as frame k, the source frame floor(k * ratio + phase). Only those two numbers are fitted:
a free time for each frame would also erase true violations.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pivot.record import Floats
from pivot_estimators.events.trace import Trace, roughness, windows

# Source frames for each frame shown. Above 3, the timing error is under a tenth of a frame.
RATIO_RANGE = (0.3, 3.0)
# Usual conversions (24, 25, 30, 50, 60 and 20 frames a second) repeat within this many frames.
LONGEST_USUAL_CYCLE = 6
# An unusual ratio is sought at this many phases, and at these harmonics in the spectrum of the timing errors,
# padded this many times.
PHASES = 24
PADDING = 16
HARMONICS = (1, 2, 3)
# Candidates are costed in this many batches, which keeps the arrays within the processor's cache.
BATCHES = 16
# Steps. A longer wait between frames holds a dropped one.
DROPPED_GAP = 1.5
# Steps. Times closer than this belong to one source frame.
SAME_FRAME = 0.1
# The fastest windows say most about timing. This many bound the search, and fewer than six fit any cadence.
MOST_WINDOWS = 120
FEWEST_WINDOWS = 6
# Steps. No frame is further than this from the source frame that it shows.
LONGEST_LAG = 0.5
# Sizes a frame. Slower motion says nothing about timing.
LEAST_STEP = 0.04
# Roughness below this share of a step is noise, and above it is soon as bad as any contact.
TOLERATED_ROUGHNESS = 0.04
# A cadence must remove this much of the cost, in total and as a share, to be more than chance.
LEAST_GAIN = 7.0
LEAST_GAIN_SHARE = 0.2


@dataclass(frozen=True)
class Cadence:
    """`step` is the time between the frames shown, and `origin` the time of one of them."""

    ratio: float
    phase: float
    step: float
    origin: float

    def undo(self, path: Trace) -> Trace:
        """The path with each source frame once, at the time it was taken. The mean shift is zero."""
        count = np.round((path.t_raw - self.origin) / self.step)
        t = path.t_raw + self.step * _shift(count, np.asarray(self.ratio), np.asarray(self.phase))
        return replace(path, t=t)[np.diff(t, prepend=-np.inf) > SAME_FRAME * self.step]


def _shift(count: Floats, ratio: Floats, phase: Floats) -> Floats:
    shift: Floats = (0.5 - (count * ratio + phase) % 1) / ratio
    return shift


def fit_cadence(paths: Sequence[Trace], frame_times: Floats) -> Cadence | None:
    """The cadence that makes a shot's paths smoothest, or None if its timestamps do as well."""
    gaps = np.diff(frame_times)
    origin, step = float(frame_times[0]), float(np.mean(gaps[gaps < DROPPED_GAP * np.median(gaps)]))
    spans = [(path, windows(path)) for path in paths]
    clock = (np.concatenate([path.t[index] for path, index in spans]) - origin) / step
    xy = np.concatenate([path.xy[index] / path.diameter for path, index in spans])
    noise = np.concatenate([path.sd[index].mean(axis=(1, 2)) / path.diameter for path, index in spans])
    velocity = (xy[:, -1] - xy[:, 0]) / (clock[:, -1:] - clock[:, :1])
    speed = np.hypot(*velocity.T)
    best = np.argsort(-speed, kind="stable")[: min(MOST_WINDOWS, int((speed > LEAST_STEP).sum()))]
    if len(best) < FEWEST_WINDOWS:
        return None
    clock, xy, velocity, speed = clock[best], xy[best], velocity[best], speed[best]
    scale = np.hypot(TOLERATED_ROUGHNESS * speed, noise[best])
    count, moves = np.round(clock), (np.diff(xy, axis=1) ** 2).sum(axis=-1)

    def cost(times: Floats) -> Floats:
        rough = (roughness(times, xy) ** 2).sum(axis=-1)
        # Two samples of one source frame must lie in one place.
        twins = np.diff(times) < SAME_FRAME
        rough = np.where(twins.any(axis=-1), (twins * moves).sum(axis=-1) + scale**2, rough)
        total: Floats = np.log1p(rough / scale**2).sum(axis=-1)
        return total

    as_stamped = float(cost(clock))
    if as_stamped < LEAST_GAIN:
        return None
    lag = (roughness(clock, xy) * velocity).sum(axis=1) / speed**2
    ratios, phases = _candidates(count[:, 0], np.clip(lag, -LONGEST_LAG, LONGEST_LAG))
    costs = np.concatenate(
        [
            cost(clock + _shift(count, ratio[:, None, None], phase[:, None, None]))
            for ratio, phase in zip(
                np.array_split(ratios, BATCHES), np.array_split(phases, BATCHES), strict=True
            )
        ]
    )
    winner = int(np.argmin(costs))
    if as_stamped - costs[winner] < max(LEAST_GAIN, LEAST_GAIN_SHARE * as_stamped):
        return None
    return Cadence(float(ratios[winner]), float(phases[winner]), step, origin)


def _candidates(count: Floats, lag: Floats) -> tuple[Floats, Floats]:
    """The usual ratios, and those that would repeat at the strongest rhythm in the timing errors."""
    pairs = [
        (taken / shown, (phase + 0.5) / shown)
        for shown in range(2, LONGEST_USUAL_CYCLE + 1)
        for taken in range(1, round(RATIO_RANGE[1]) * shown)
        if np.gcd(taken, shown) == 1
        for phase in range(shown)
    ]
    slots = (count - count.min()).astype(np.intp)
    length = PADDING * int(slots.max() + 1)
    rhythm = np.argmax(np.abs(np.fft.rfft(np.bincount(slots, lag), length))) / length
    # A sawtooth's third difference can be strongest at a harmonic, and sampling folds that.
    beats = {abs(turn - rhythm) / harmonic for harmonic in HARMONICS for turn in (0, 1)}
    pairs += [
        (whole + sign * beat, (phase + 0.5) / PHASES)
        for beat in sorted(beats)
        for whole, sign in ((0, 1), (1, -1), (1, 1), (2, -1), (2, 1))
        for phase in range(PHASES)
    ]
    ratios, phases = np.array(pairs).T
    allowed = (ratios > RATIO_RANGE[0]) & (ratios < RATIO_RANGE[1])
    return ratios[allowed], phases[allowed]
