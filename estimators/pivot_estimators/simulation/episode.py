"""One simulated event, seen from one camera."""

import zlib
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import default_rng
from pydantic import ValidationError

from pivot.errors import PivotError
from pivot_estimators.media import Sound, write_clip
from pivot_estimators.simulation.camera import CAMERAS, Filming, aim
from pivot_estimators.simulation.dynamics import run
from pivot_estimators.simulation.film import Film
from pivot_estimators.simulation.motion import Motion
from pivot_estimators.simulation.scenes import SCENES
from pivot_estimators.simulation.soundtrack import RATE, SPEED_OF_SOUND, soundtrack
from pivot_estimators.simulation.truth import Truth
from pivot_estimators.simulation.violations import VIOLATIONS


@dataclass(frozen=True)
class Episode:
    """A film with its sound and its truth. Nothing is rendered until it is asked for."""

    film: Film

    @property
    def sound_delay(self) -> float:
        """Seconds from a contact to its sound: the travel to the camera, and the track's offset."""
        distance = np.linalg.norm(self.film.motion.position[:, 0].mean(axis=0) - self.film.camera.position)
        return float(distance) / SPEED_OF_SOUND + self.film.filming.sound_offset

    @cached_property
    def truth(self) -> Truth:
        """Positions, sizes, contacts and onsets."""
        return Truth.of(self.film, self.sound_delay)

    def sound(self) -> Sound:
        """The sound track."""
        samples = soundtrack(self.film.motion, self.sound_delay, default_rng([self.film.seed, 4]))
        return Sound(samples.astype(np.float32), RATE)

    def write(self, path: str | Path) -> Path:
        """Render the clip as an MP4 file."""
        film = self.film
        images = zip(film.t.tolist(), film.frames(), strict=True)
        write_clip(Path(path), images, self.sound() if film.filming.sound else None, crf=film.filming.crf)
        return Path(path)

    def kept_in(self, folder: Path, name: str) -> Path:
        """The clip in a folder of earlier ones, rendered unless it is there. Its name ends in a digest."""
        described = self.film.filming.model_dump_json().encode() + self.truth.centre.round(2).tobytes()
        path = folder / f"{name}-{zlib.crc32(described):08x}.mp4"
        return path if path.exists() else self.write(path)


def check_request(
    scene: str | None, violation: str | None, size: float | None, camera: str | None = None
) -> None:
    """Refuse an unknown name, a violation that does not suit the scene, or a size out of range."""
    names = (("scene", scene, SCENES), ("violation", violation, VIOLATIONS), ("camera", camera, CAMERAS))
    for kind, name, known in names:
        if name is not None and name not in known:
            raise PivotError(f"no {kind} is named '{name}'; choose from: {', '.join(known)}")
    if violation is None:
        if size is not None:
            raise PivotError("a size needs a violation to apply to")
        return
    chosen = VIOLATIONS[violation]
    if scene is not None and scene not in chosen.scenes:
        raise PivotError(f"{violation} does not suit {scene}; it suits: {', '.join(chosen.scenes)}")
    if size is not None and not 0 <= size <= chosen.largest:
        raise PivotError(f"the size of {violation} lies from 0 to {chosen.largest:g}, not {size:g}")


@lru_cache(maxsize=1)  # The cameras of one episode share its motion.
def _motion(
    scene: str, seed: int, violation: str | None, size: float | None, duration: float | None
) -> Motion:
    stage = SCENES[scene](default_rng([seed, zlib.crc32(scene.encode())]))
    stage = replace(stage, duration=duration or stage.duration)
    if violation is None:
        return run(stage)
    chosen = VIOLATIONS[violation]
    return chosen.tamper(stage, chosen.size if size is None else size)


def simulate(
    scene: str,
    *,
    seed: int = 0,
    violation: str | None = None,
    size: float | None = None,
    camera: str = "front",
    **filming: Any,
) -> Episode:
    """Simulate one of `SCENES`, lawfully or with one of `VIOLATIONS`, and film it with one of `CAMERAS`.

    The seed draws the objects, the room and the lens. Other keywords are the fields of `Filming`.
    """
    check_request(scene, violation, size, camera)
    try:
        options = Filming(**filming)
    except ValidationError as error:
        fault = error.errors()[0]
        raise PivotError(f"{fault['loc'][0]}: {fault['msg']}") from error
    motion = _motion(scene, seed, violation, size, options.duration)
    view = aim(camera, motion, options, default_rng([seed, zlib.crc32(f"{scene} {camera}".encode())]))
    return Episode(Film(motion, view, options, zlib.crc32(f"{scene} {seed}".encode())))
