"""Anything at all that stirs near an object as it leaves rest, however thin, faint or brief."""

import cv2
import numpy as np

from pivot_estimators.video.background import Background, Window, contrasts, slopes
from pivot_estimators.video.camera import moved
from pivot_estimators.video.track import Track

LEAD = 0.4  # s before the object leaves rest in which its surroundings are watched.
FIRST_MOVES = 3  # Samples after.
RESTING = 0.04  # Sizes, and
JITTER = 0.5  # px that a resting object may seem to move over
REST_SAMPLES = 3  # this many samples.
REACH = 4.0  # Sizes: gaps are reported up to this.
WINDOW_SIZE = 24  # px across, at most, to which the object is thinned.
STIR = 10  # Levels of contrast between two frames, beyond what their edges explain.
EDGE_JITTER = 0.12  # Share of an edge's contrast by which it flickers at rest.
SHADOW_MARGIN = 2.5  # Of the object's extent: where its own shadow moves with it, and changes colour by
SHADOW_TINT = 0.4  # this share of its whole contrast.
OWN_MARGIN = 1.15  # Of the object's extent, and
OWN_RIM = 2  # px: its own blur.


def _watched(background: Background, track: Track, size: float) -> list[tuple[int, bool]]:
    """Places among the track's samples round each departure from rest, and whether it is under way there."""
    seen = track.seen
    path, times = moved(background.poses[seen], track.centres[seen]), background.times[seen]
    travel = np.linalg.norm(path[REST_SAMPLES - 1 :] - path[: 1 - REST_SAMPLES], axis=1)
    resting = np.r_[np.zeros(REST_SAMPLES - 1, bool), travel < RESTING * size + JITTER]
    watched = np.zeros(len(seen), bool)
    for last in np.flatnonzero(resting[:-1] & ~resting[1:]):
        watched[np.searchsorted(times, times[last] - LEAD) : last + 1 + FIRST_MOVES] = True
    steps = np.linalg.norm(np.diff(path, axis=0), axis=1)
    return [(place, steps[place - 1] > JITTER) for place in np.flatnonzero(watched).tolist() if place]


def measure_nearby_motion(background: Background, track: Track) -> None:
    """Fill in `stir_gap` just before and as the object leaves rest."""
    seen, size = track.seen, float(np.nanmedian(track["size"]))
    for place, under_way in _watched(background, track, size):
        index, before = int(seen[place]), int(seen[place - 1])
        window = Window.around(
            track.centre(index), np.full(2, (REACH + 0.5) * size), int(size / WINDOW_SIZE) + 1
        )
        now, then = background.seen(index, window), background.seen_from(index, window, before)
        whole, colour = contrasts(cv2.blur(now, (2, 2)), cv2.blur(then, (2, 2)))
        if under_way:  # Close by, its own shadow has started to move, so only a change of colour tells.
            close = np.zeros_like(whole)
            track.draw(close, index, window, 1, SHADOW_MARGIN)
            whole = np.where(
                close, cv2.subtract(colour, cv2.convertScaleAbs(whole, alpha=SHADOW_TINT, beta=STIR)), whole
            )
        stirred = cv2.compare(
            whole, cv2.convertScaleAbs(slopes(then), alpha=EDGE_JITTER, beta=STIR), cv2.CMP_GT
        )
        for frame in (index, before):
            track.draw(stirred, frame, window, 0, OWN_MARGIN, OWN_RIM)
        points = cv2.findNonZero(cv2.erode(stirred, np.ones((2, 2), np.uint8)))
        gap = REACH * size
        if points is not None:
            found = points.reshape(-1, 2) * float(window.step) + (window.left, window.top)
            gap = min(
                gap, track.gaps(seen[place : place + 1], found)[0] - OWN_RIM - (OWN_MARGIN - 1) / 2 * size
            )
        track["stir_gap"][index] = max(gap / size, 0)
