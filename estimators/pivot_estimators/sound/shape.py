"""How each event's level runs its course, and how much that looks like an impact."""

import numpy as np

from pivot.record import Floats
from pivot_estimators.sound.analysis import Analysis, Tones, ramp
from pivot_estimators.sound.onsets import Onsets
from pivot_estimators.sound.spectrum import SILENCE, decibels, windows

BODY = 0.024  # s after the onset within which an impact peaks.
LONGEST = 1.0  # s that an event is followed.
END_FALL = 30.0  # dB under its peak at which an event has ended, unless it meets the background first.
FALL_TIME = 0.1  # s in which an impact has fallen clearly even in a hall, and a syllable or a note has not.
FALLEN_FROM = 0.7  # Of FALL_TIME. The level is averaged from here on, since single frames flutter.
BACKGROUND_FRAMES = (10, 2)  # Before the onset. Nearer ones hear the attack through their window.
NEAR_BACKGROUND = 3.0  # dB above the background at which the event has no more power than it.
QUIET_FRAMES = 3  # In a row, to end an event: beating resonances dip for less.
FEWEST_DECAY_FRAMES = 3  # A line through two would fit any decay.
CLIPPING = 0.95  # Of full scale.

# Each pair is the value that counts for nothing, and the one that counts in full.
IMPACT_RISE = (8.0, 16.0)  # dB
IMPACT_FALL = (2.0, 7.0)  # dB within FALL_TIME
# dB by which the event tops the tones heard before it. The beats of music and the consonants of
# speech stand among tones about as loud as they are.
ABOVE_EARLIER_TONES = (10.0, 20.0)
# The same for tones after it, which may be its own ringing, but then are weaker.
ABOVE_LATER_TONES = (0.0, 8.0)
TONE_CONTEXT = (0.06, 0.6)  # s from the onset, each way, in which tones are looked for.


def _tone_level(tones: Tones, times: Floats, side: int) -> Floats:
    """The mean level of held tones on one side of each time."""
    total = np.append(0, np.cumsum(tones.tonality**2 * tones.power))
    near, far = (np.searchsorted(tones.times, times + side * offset) for offset in TONE_CONTEXT)
    return decibels(np.abs(total[far] - total[near]) / np.maximum(np.abs(far - near), 1))


def _course(analysis: Analysis, onsets: Onsets) -> tuple[Floats, Floats]:
    """Each event's level in the bands that it stands out in, frame by frame, and that level before it.

    The level is NaN from the next onset on.
    """
    bands = analysis.fine
    first = bands.at(onsets.times)
    stop = np.append(first[1:] - 1, len(bands.times))
    course = np.full((len(first), round(LONGEST / bands.hop)), np.nan)
    background = np.empty(len(first))
    for row, (start, end, chosen) in enumerate(zip(first, stop, onsets.bands, strict=True)):
        power = bands.power[start : min(max(end, start + 2), start + course.shape[1])] @ chosen
        course[row, : len(power)] = power
        earliest, latest = start - BACKGROUND_FRAMES[0], start - BACKGROUND_FRAMES[1]
        background[row] = (bands.power[max(0, earliest) : max(1, latest)] @ chosen).mean()
    return decibels(course), decibels(background)


def _decay(levels: Floats, background: Floats, hop: float) -> tuple[Floats, Floats, Floats]:
    """Each event's duration, its fall within FALL_TIME, and the time in which its amplitude drops by 1/e."""
    frame = np.arange(levels.shape[1])
    count = np.isfinite(levels).sum(axis=1)
    summit = np.nanargmax(levels[:, : round(BODY / hop)], axis=1)
    peak = levels[np.arange(len(levels)), summit]
    power = np.nan_to_num(10 ** (levels / 10))
    reach = np.minimum(count, round(FALL_TIME / hop))[:, None]
    tail = (frame >= FALLEN_FROM * reach - 1) & (frame < reach)
    fall = peak - decibels((power * tail).sum(axis=1) / tail.sum(axis=1))
    held = np.maximum.reduce([np.roll(power, -shift, axis=1) for shift in range(QUIET_FRAMES)])
    floor = np.maximum(peak - END_FALL, background + NEAR_BACKGROUND)
    over = (frame > summit[:, None]) & (decibels(held) < floor[:, None])
    end = np.minimum(np.where(over.any(axis=1), over.argmax(axis=1), count), count)
    fitted = (frame >= summit[:, None]) & (frame < end[:, None])
    with np.errstate(all="ignore"):
        offset = np.where(
            fitted, frame - (frame * fitted).sum(axis=1, keepdims=True) / fitted.sum(axis=1, keepdims=True), 0
        )
        slope = (offset * np.nan_to_num(levels)).sum(axis=1) / (offset**2).sum(axis=1) / hop
        decay = np.where(
            (slope < 0) & (fitted.sum(axis=1) >= FEWEST_DECAY_FRAMES), -20 / np.log(10) / slope, np.nan
        )
    return end * hop, fall, decay


def shape_columns(analysis: Analysis, onsets: Onsets) -> dict[str, Floats]:
    """The columns of `sounds` that describe level and course."""
    sound, times = analysis.sound, onsets.times
    duration, fall, decay = _decay(*_course(analysis, onsets), analysis.fine.hop)
    starts = np.round((times - sound.start) * sound.rate).astype(np.intp)
    length = max(1, round(BODY * sound.rate))
    own = np.arange(length) < np.diff(starts, append=len(sound.samples) + length)[:, None]
    body = windows(sound.samples, starts, length) * own
    peak = np.abs(body).max(axis=1)
    level = decibels((body**2).sum(axis=1) / own.sum(axis=1))
    return {
        "t_start": times,
        "t_end": times + duration,
        "duration": duration,
        "peak_level": decibels(peak**2 + SILENCE),
        "rms_level": level,
        "clipped": (peak >= CLIPPING).astype(np.float64),
        "rise": onsets.rise,
        "fall": fall,
        "attack_time": onsets.attack,
        "decay_time": decay,
    }


def abruptness(columns: dict[str, Floats]) -> Floats:
    """0 to 1: how far each event starts at once and dies away, from its `shape_columns`."""
    return np.minimum(ramp(columns["rise"], *IMPACT_RISE), ramp(columns["fall"], *IMPACT_FALL))


def apartness(tones: Tones, times: Floats, level: Floats) -> Floats:
    """0 to 1: how far each event stands apart from speech and music around it."""
    earlier, later = (level - _tone_level(tones, times, side) for side in (-1, 1))
    return np.minimum(ramp(earlier, *ABOVE_EARLIER_TONES), ramp(later, *ABOVE_LATER_TONES))
