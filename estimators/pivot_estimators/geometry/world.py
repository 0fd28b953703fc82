"""From the camera's frame in diameters to a fixed world frame in metres, and the tables in that frame.

The world's origin is the camera. x is level and to the right, y level and forward, and z up, as the camera
stood in the shot's first frame.
"""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pivot.record import Floats, Table
from pivot_estimators.geometry.lens import Lens, world_axes
from pivot_estimators.geometry.ruler import Ruler
from pivot_estimators.geometry.sightings import Sightings
from pivot_estimators.geometry.trajectory import Trajectory
from pivot_estimators.geometry.vectors import Rows, Vectors

LENS_ERRORS = {
    "focal_length": "The lens's focal length, which stretches every depth alike.",
    "camera_tilt": "How far the camera looks down.",
    "camera_roll": "How far the camera is turned about its axis.",
}
LENGTH_SCALE, SIGHT_ANGLE = "length_scale", "sight_angle"
SAMPLE_KEYS = ("shot", "object", "run", "segment", "t", "frame")
FLIGHT_KEYS = ("shot", "object", "run", "segment", "t_start", "t_end", "frame_start", "frame_end")
LENS_DRAWS = 400


def _lens_changes(lens: Lens) -> dict[str, Floats]:
    """Three independent errors that together make up the lens's covariance."""
    return dict(zip(LENS_ERRORS, np.linalg.cholesky(lens.covariance).T, strict=True))


def camera_rows(frames: Table, lens: Lens, principal: Floats, side: float) -> Rows:
    """The lens and where it points in each frame, reading the background's motion as a turn and a zoom."""
    roll, zoom = np.nan_to_num(frames["camera_roll"]), np.nan_to_num(frames["camera_scale"], nan=1.0)
    corner = np.nan_to_num(frames["camera_x"] + 1j * frames["camera_y"])
    centre = corner + (zoom * np.exp(1j * roll) - 1) * complex(*principal)

    def pose(mean: Floats) -> Floats:
        focal = side * math.exp(mean[0])
        right, forward, up = world_axes(*mean[1:]) @ [centre.real, centre.imag, np.full(len(frames), focal)]
        angles = np.arctan2(right, forward), -np.arctan2(up, np.hypot(right, forward)), mean[2] + roll
        return np.column_stack([focal / zoom, 2 * np.arctan(side * zoom / (2 * focal)), *angles])

    value = pose(lens.mean)
    shared = {name: pose(lens.mean + change) - value for name, change in _lens_changes(lens).items()}
    doubt = np.nan_to_num(frames["camera_doubt"]) / value[:, 0]
    own = np.diag([0.0, 0, 1, 1, 1]) * doubt[:, None, None] ** 2
    return Rows(
        {key: frames[key] for key in ("shot", "t", "frame")},
        {"focal_length field_of_view pan tilt roll": Vectors(value, own, shared)},
    )


def lens_in(camera: Table, side: float) -> Lens:
    """The lens that `camera_rows` wrote into a table."""
    names = ("focal_length", "tilt", "roll")
    mean = np.array([camera[name][0] for name in names])
    changes = np.array(
        [[camera.columns[name].shared.get(error, [0])[0] for error in LENS_ERRORS] for name in names]
    )
    changes[0], mean[0] = np.log1p(changes[0] / mean[0]), math.log(mean[0] / side)
    return Lens(mean, changes @ changes.T)


@dataclass(frozen=True)
class Placed:
    """One object in the world. `scale_sd` is the relative doubt that every length in the shot shares."""

    object: int
    seen: Sightings
    trajectory: Trajectory
    lens: Lens
    ruler: Ruler
    scale_sd: float

    def _in_metres(self, vectors: Vectors, matrix: Floats, changed: Mapping[str, Floats]) -> Vectors:
        """Apply `matrix`, which becomes `changed` under each lens error, and the object's diameter."""
        diameter, own_sd = self.ruler.diameters[self.object]
        result = vectors.times(diameter * matrix)
        shared = {LENGTH_SCALE: self.scale_sd * result.value}
        if own_sd:
            shared[f"size_of_object_{self.object}"] = own_sd * result.value
        for name, change in _lens_changes(self.lens).items():
            longer = math.exp(change[0])
            stretch = np.array([1, 1, longer]) / (longer if self.ruler.by_depth else 1)
            shared[name] = vectors.times(diameter * changed.get(name, matrix) * stretch).value - result.value
        return replace(result, shared=shared)

    def _in_world(self, vectors: Vectors) -> Vectors:
        mean = self.lens.mean
        changed = {
            name: world_axes(*(mean + change)[1:]) for name, change in _lens_changes(self.lens).items()
        }
        return self._in_metres(vectors, world_axes(*mean[1:]), changed)

    def _diameters(self, count: int) -> Vectors:
        across = Vectors(np.tile([1.0, 0, 0], (count, 1)), np.zeros((count, 3, 3)))
        return self._in_metres(across, np.eye(3)[:1], {})

    @cached_property
    def position(self) -> Vectors:
        return self._in_world(self.trajectory.position)

    def samples(self) -> Rows:
        """Rows of `world`."""
        path = self.trajectory
        return Rows(
            {key: self.seen.motion[key] for key in SAMPLE_KEYS},
            {
                "x y z": self.position,
                "depth": self._in_metres(path.position, np.eye(3)[2:], {}),
                "diameter": self._diameters(len(self.seen)),
                "vx vy vz": self._in_world(path.velocity),
                "ax ay az": self._in_world(path.acceleration),
                "smooth_vx smooth_vy smooth_vz": self._in_world(path.smooth_velocity),
                "smooth_ax smooth_ay smooth_az": self._in_world(path.smooth_acceleration),
            },
        )

    def _foreshortening(self, sight: Floats) -> Vectors:
        """Drawn over the lens's uncertainty, because a cosine is far from linear about the level."""
        draws = np.random.default_rng(0).multivariate_normal(self.lens.mean, self.lens.covariance, LENS_DRAWS)
        rays = np.repeat(sight[:, None], LENS_DRAWS, axis=1)
        rays[..., 2] *= np.exp(draws[:, 0] - self.lens.mean[0])
        rise = (rays * world_axes(draws[:, 1], draws[:, 2])[:, 2]).sum(axis=2) / np.linalg.norm(rays, axis=2)
        cosine = np.sqrt(1 - rise**2)[..., None]
        return Vectors(cosine.mean(axis=1), np.zeros((len(sight), 1, 1)), {SIGHT_ANGLE: cosine.std(axis=1)})

    def falls(self, flights: Table) -> Rows:
        """Rows of `falls`: each flight across the line of sight, where errors of depth matter least."""
        path, segment = self.trajectory, self.seen.motion["segment"]
        flights = flights.take(np.isin(flights["segment"], segment))
        spans = [np.flatnonzero(segment == flight) for flight in flights["segment"]]
        middle = np.array([rows[len(rows) // 2] for rows in spans], np.intp)
        sight = np.reshape([path.position.value[rows].mean(axis=0) for rows in spans], (-1, 3))
        sight /= np.linalg.norm(sight, axis=1, keepdims=True)
        across = np.eye(3) - sight[:, :, None] * sight[:, None]
        speeds = np.hypot(*path.velocity.value[:, :2].T)
        fastest = np.array([rows[np.argmax(speeds[rows])] for rows in spans], np.intp)

        def size_across(vectors: Vectors) -> Vectors:
            return self._in_metres(vectors.times(across), np.eye(3), {}).length()

        return Rows(
            {key: flights[key] for key in FLIGHT_KEYS},
            {
                "acceleration": size_across(path.acceleration[middle]),
                "foreshortening": self._foreshortening(sight),
                "middle_speed": size_across(path.velocity[middle]),
                "top_speed": size_across(path.velocity[fastest]),
                "diameter": self._diameters(len(flights)),
            },
        )


def distance_rows(placed: list[Placed]) -> list[Rows]:
    """Rows of `distances`, for every two objects in every frame that shows both."""
    parts = []
    for first, second in itertools.combinations(placed, 2):
        frames = first.seen.motion["frame"], second.seen.motion["frame"]
        _, here, there = np.intersect1d(*frames, return_indices=True)
        exact = {key: first.seen.motion[key][here] for key in ("shot", "object", "t", "frame")}
        distance = (first.position[here] - second.position[there]).length()
        parts.append(Rows(exact | {"other": second.seen.motion["object"][there]}, {"distance": distance}))
    return parts
