"""How far an object travels while it shows the same markings in the same places."""

import numpy as np

from pivot.record import Floats

HIGHLIGHT = 1.15  # Of a face's median brightness. A glint stays put on a ball that turns, so it is cut off.
MARKED = 0.1  # Of that brightness: how much a face with dark markings varies round a ring.
SAME_FACE = 0.5  # The correlation between two views of a face that has turned less than about 30 degrees.


def unturned(rings: Floats, places: Floats) -> Floats:
    """At each sample, the distance back to the first that shows the same face; NaN if it has no markings.

    `rings` (samples, rings, angles) is the brightness round the face, and `places` (samples, 2) its centre.
    """
    level = np.median(rings, axis=(1, 2), keepdims=True) + 1
    waves = np.fft.rfft(np.minimum(rings / level, HIGHLIGHT))
    waves[..., :2] = 0  # Shading makes one side of a ring darker, and no more.
    marks = np.fft.irfft(waves).reshape(len(rings), -1)
    contrast = marks.std(axis=1)
    faces = marks / np.maximum(np.linalg.norm(marks, axis=1, keepdims=True), 1e-9)
    differs = np.tril(faces @ faces.T < SAME_FACE, -1)
    first = (differs * np.arange(1, len(rings) + 1)).max(axis=1)
    return np.where(contrast > MARKED, np.linalg.norm(places - places[first], axis=1), np.nan)
