"""What an episode really shows, to score measurements against."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pivot.files import atomic_path
from pivot.record import Floats
from pivot_estimators.simulation.film import Film
from pivot_estimators.simulation.motion import NO_BODY, TICK


@dataclass(frozen=True)
class Truth:
    """Arrays are indexed by frame, then object. Object 0 is the main one; a hidden object's cells are NaN.

    Pixels run right and down from the picture's corner, so the first pixel's centre is (0.5, 0.5).
    The world has x along the scene, y away from the viewer and z up, in metres.
    """

    names: NDArray[np.str_]
    pusher: NDArray[np.bool_]
    diameter: Floats
    """Each object's longest extent, in metres."""
    t: Floats
    seen_t: Floats
    """When the rolling shutter reached each object. The other arrays hold at these times."""
    centre: Floats
    """x and y as seen in each frame."""
    steady_centre: Floats
    """x and y as a camera that stayed as in the first frame would see them."""
    size: Floats
    """Diameter in pixels: focal length times diameter over depth."""
    depth: Floats
    """Along the optical axis."""
    position: Floats
    velocity: Floats
    intrinsics: Floats
    camera_rotation: Floats
    """For each frame, from world directions to the camera's: x right, y down, z forward."""
    camera_position: Floats
    contact_t: Floats
    """The middle of each impact's impulse."""
    contact_objects: NDArray[np.int64]
    """The two objects of each impact; the second is -1 for a fixed surface."""
    contact_speed: Floats
    onset_t: Floats
    """When each knock starts in the sound track."""

    @classmethod
    def of(cls, film: Film, sound_delay: float) -> "Truth":
        """The truth about a film."""
        motion, camera = film.motion, film.camera
        stage, objects = motion.stage, motion.stage.objects
        diameter = np.array([stage.bodies[body].diameter for body in objects])
        scale = np.stack([motion.scale[motion.tick(film.seen_at[:, b]), b, 0] for b in objects], axis=1)
        scale[scale == 0] = np.nan

        def centres(later: float) -> Floats:
            found = np.stack([motion.centre(b, film.seen_at[:, b] + later) for b in objects], axis=1)
            return np.where(np.isnan(scale)[..., None], np.nan, found)

        def object_of(body: int) -> int:
            parent = NO_BODY if body == NO_BODY else stage.bodies[body].parent
            return parent if parent is not None else objects.index(body)

        position = centres(0.0)
        seen = np.stack([film.project(position[:, n]) for n in range(len(objects))], axis=1)
        onsets = np.sort([knock.t + sound_delay for knock in motion.knocks if film.filming.sound])
        pairs = [(object_of(impact.body), object_of(impact.other)) for impact in motion.impacts]
        return cls(
            names=np.array([stage.bodies[body].name for body in objects]),
            pusher=np.array([stage.bodies[body].pusher for body in objects]),
            diameter=diameter,
            t=film.t,
            seen_t=film.seen_at[:, objects],
            centre=seen[..., :2],
            steady_centre=camera.project(position)[..., :2],
            size=camera.intrinsics[0, 0] * diameter * scale / seen[..., 2],
            depth=seen[..., 2],
            position=position,
            velocity=(centres(TICK) - centres(0.0)) / TICK,
            intrinsics=camera.intrinsics,
            camera_rotation=film.sway @ camera.rotation,
            camera_position=camera.position,
            contact_t=np.array([impact.t for impact in motion.impacts]),
            contact_objects=np.array(pairs, np.int64).reshape(-1, 2),
            contact_speed=np.array([impact.speed for impact in motion.impacts]),
            onset_t=onsets[(onsets >= 0) & (onsets < stage.duration)],
        )

    def save(self, path: Path, layers: Mapping[str, Any] = {}) -> None:
        """Write these arrays, and any others given, as a NumPy .npz file."""
        with atomic_path(path) as scratch, scratch.open("wb") as stream:
            np.savez_compressed(stream, **asdict(self), **layers)
