"""Sticks, rods and threads that run straight out of an object, and could carry it."""

import numpy as np

from pivot_estimators.video.background import Background, contrasts
from pivot_estimators.video.series import spread
from pivot_estimators.video.track import TRUSTED, Track

PROBES = 12  # Frames looked at.
RAYS = 120  # One every 3 degrees: a thread a diameter away lies on one of them.
REACHES = np.linspace(0.75, 1.75, 9)  # Lengths of the object, from its centre.
FLANK = 8  # Rays to either side, where a stick must have ended and an arm has not.
RIDGE = 14  # Levels of contrast by which a stick stands out from both flanks, and from the empty scene,
STANDING = 4  # on top of this many times what the texture round the object gives.
SPOKES = REACHES[:, None, None] * np.stack(
    [np.cos(a := np.arange(RAYS) * 2 * np.pi / RAYS), np.sin(a)], axis=1
)
ALONG_PERCENT = 25  # Of a ray's points, which may miss the stick. The specks of a texture fill fewer.


def _has_stick(background: Background, track: Track, index: int) -> bool:
    points = track.centre(index) + SPOKES * track["length"][index]
    seen, empty = background.sample(index, points.astype(np.float32))
    left, right = (np.roll(seen, way * FLANK, axis=1) for way in (-1, 1))
    ridge = np.minimum.reduce([contrasts(seen, other)[0] for other in (left, right, empty)])
    along = np.percentile(ridge, ALONG_PERCENT, axis=0)
    return bool(along.max() > RIDGE + STANDING * np.median(ridge))


def attached_share(background: Background, track: Track) -> float:
    """The share of a few frames in which something thin, straight and not fixed runs out of the object."""
    good = np.flatnonzero(track["quality"] >= TRUSTED)
    probes = good[spread(good, PROBES)].tolist() if len(good) else []
    return float(np.mean([_has_stick(background, track, index) for index in probes])) if probes else np.nan
