"""A camera's focal length, tilt and roll, with their uncertainty."""

import math
from dataclasses import dataclass

import numpy as np

from pivot.record import Floats

# In order: the log of focal length over the picture's longer side; then, in radians, the tilt below the
# horizon, the roll, and the pan from the scene's axes. The lens is a phone's main camera with some crop,
# 58 degrees wide, and 32 to 92 degrees within two standard deviations.
PRIOR = np.array([math.log(0.9), 0.25, 0.0, 0.0])
PRIOR_SD = np.array([0.32, 0.35, 0.06, 10.0])


@dataclass(frozen=True)
class Lens:
    """`mean` holds the first three parameters of PRIOR, and `covariance` is theirs."""

    mean: Floats
    covariance: Floats

    def with_focal(self, mean: float, variance: float) -> "Lens":
        """The lens with this log focal length. Tilt and roll follow as far as they go with it."""
        gain = self.covariance[0] / self.covariance[0, 0]
        covariance = self.covariance + np.outer(gain, gain) * (variance - self.covariance[0, 0])
        return Lens(self.mean + gain * (mean - self.mean[0]), covariance)


UNKNOWN_LENS = Lens(PRIOR[:3], np.diag(PRIOR_SD[:3] ** 2))


def world_axes(tilt: Floats | float, roll: Floats | float, pan: Floats | float = 0.0) -> Floats:
    """Rows (..., 3, 3): the world's right, forward and up, in a camera's x right, y down and z forward."""
    tilt, roll, pan = np.broadcast_arrays(tilt, roll, pan)
    right = np.stack([np.cos(roll), -np.sin(roll), np.zeros_like(roll)], axis=-1)
    down = np.stack([np.sin(roll), np.cos(roll), np.zeros_like(roll)], axis=-1)
    ahead = np.array([0.0, 0.0, 1.0])
    cos, sin = np.cos(tilt)[..., None], np.sin(tilt)[..., None]
    forward, up = cos * ahead - sin * down, -sin * ahead - cos * down
    cos, sin = np.cos(pan)[..., None], np.sin(pan)[..., None]
    return np.stack([cos * right + sin * forward, cos * forward - sin * right, up], axis=-2)
