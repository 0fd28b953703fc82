"""One smooth stretch of a body's motion, and what can be said of it without assuming any law."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pivot.record import Floats, Table
from pivot_estimators.events.trace import WINDOW, roughness

# Velocities and accelerations come from quadratics under a Gaussian window of this standard deviation.
SMOOTHING_SECONDS = 0.085
SMOOTHING_STEPS = 1.5
# Sizes. No centre is known better than this.
LEAST_SCATTER = 0.003
# More samples than this add nothing to a fit of nine parameters but time.
MOST_SAMPLES = 40


@dataclass(frozen=True)
class Stretch:
    """Some rows of `motion`. `diameter` is the object's usual one, and `down` the direction of gravity."""

    motion: Table
    rows: np.ndarray[tuple[int], np.dtype[np.intp]]
    diameter: float
    down: Floats

    def __getitem__(self, name: str) -> Floats:
        return self.motion[name][self.rows]

    @cached_property
    def xy(self) -> Floats:
        """In sizes."""
        return np.column_stack([self["x"], self["y"]]) / self.diameter

    @cached_property
    def extent(self) -> float:
        return float(np.hypot(*np.ptp(self.xy, axis=0)))

    @property
    def mean_speed(self) -> float:
        return self.extent / float(np.ptp(self["t"]))

    @cached_property
    def scatter(self) -> float:
        """In sizes, from third differences, which no smooth motion shows in."""
        windows = np.arange(len(self.rows) - WINDOW + 1)[:, None] + np.arange(WINDOW)
        rough = roughness(self["t"][windows], self.xy[windows])
        return max(LEAST_SCATTER, float(np.sqrt((rough**2).sum(axis=1).mean())))

    @property
    def scatter_sd(self) -> float:
        """How far chance may part it from the misfit of a true model, with the samples' own uncertainty."""
        stated = float(np.median(self.motion.sd("x")[self.rows])) / self.diameter
        return float(np.hypot(self.scatter, stated) / np.sqrt(len(self.rows)))

    @cached_property
    def kept(self) -> np.ndarray[tuple[int], np.dtype[np.intp]]:
        """The samples that are written out, evenly spread."""
        return np.linspace(0, len(self.rows) - 1, min(len(self.rows), MOST_SAMPLES)).round().astype(np.intp)

    @cached_property
    def _smoother(self) -> Floats:
        """For each kept sample, the weights of all samples in its position, velocity and acceleration."""
        t = self["t"]
        width = max(SMOOTHING_SECONDS, SMOOTHING_STEPS * float(np.median(np.diff(t))))
        u = (t - t[self.kept, None]) / width
        basis = u[..., None] ** np.arange(3)
        weighted = (basis * np.exp(-(u**2) / 2)[..., None]).swapaxes(1, 2)
        smoother: Floats = np.linalg.pinv(weighted @ basis, hermitian=True) @ weighted
        smoother *= np.array([1, 1 / width, 2 / width**2])[:, None]
        return smoother

    def derivative(self, order: int) -> tuple[Floats, Floats]:
        """At the kept samples, in sizes and seconds, with the uncertainty of each component."""
        weights = self._smoother[:, order]
        return weights @ (self.xy - self.xy.mean(axis=0)), self.scatter * np.linalg.norm(weights, axis=1)

    def steady_gain(self, direction: Floats) -> tuple[float, float]:
        """The best steady acceleration along a direction, in sizes and seconds, and its uncertainty."""
        weights = 2 * np.linalg.pinv(np.vander(self["t"] - self["t"].mean(), 3))[0]
        return float(weights @ self.xy @ direction), self.scatter * float(np.linalg.norm(weights))

    @property
    def distance_terms(self) -> tuple[float, float]:
        """The linear and quadratic terms of the distance from the camera, as the apparent size gives it.

        They are shares of its middle value, with the stretch's duration as the unit of time.
        """
        distance = self.diameter / self["size"]
        bend, slope, middle = np.polyfit((self["t"] - self["t"].mean()) / np.ptp(self["t"]), distance, 2)
        return float(slope / middle), float(bend / middle)

    @property
    def run(self) -> Floats:
        """Sizes along the smoothed path, at the kept samples."""
        return np.insert(np.hypot(*np.diff(self.derivative(0)[0], axis=0).T), 0, 0).cumsum()

    @property
    def sweeps(self) -> tuple[float, float]:
        """How many times it covers its range along its main axis, and when it is furthest out."""
        smooth = self.derivative(0)[0]
        along = smooth @ np.linalg.svd(smooth, full_matrices=False)[2][0]
        covered = np.abs(np.diff(along)).sum() / max(float(np.ptp(along)), LEAST_SCATTER)
        return float(covered), float(self["t"][self.kept][np.abs(along).argmax()])
