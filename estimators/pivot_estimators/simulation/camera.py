"""Pinhole cameras, and how a clip is filmed. Pixels run right and down from the picture's corner."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from pydantic import BaseModel, ConfigDict, Field

from pivot.record import Floats
from pivot_estimators.simulation.motion import Motion, rotation_of

# Azimuth and elevation in degrees.
CAMERAS = {"front": (0.0, 6.0), "left": (-28.0, 12.0), "right": (24.0, 4.0), "high": (10.0, 28.0)}
# Degrees across the picture's longer side: from a phone's 2x lens to its main one.
FIELD_OF_VIEW = (40.0, 70.0)
# The share of the picture that the action fills.
FILL = 0.86
# Hz. The band of a hand's sway and tremor.
SHAKE_BAND = (0.3, 3.0)


class Filming(BaseModel):
    """The camera, the microphone and the file."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    duration: float | None = Field(None, ge=2, le=30, description="Seconds; by default, the scene's own.")
    width: int = Field(480, ge=64, le=1920, multiple_of=2)
    height: int = Field(320, ge=64, le=1920, multiple_of=2)
    fps: int = Field(30, ge=5, le=240)
    exposure: float = Field(0.25, ge=0, le=1, description="Share of a frame's time that the shutter is open.")
    readout: float = Field(0.0, ge=0, le=1, description="Share of a frame's time from top row to bottom row.")
    shake: float = Field(0.0, ge=0, le=0.03, description="Typical sway of the picture, in widths.")
    shadows: bool = True
    clutter: int = Field(4, ge=0, le=40, description="Things that stand in the background.")
    noise: float = Field(1.0, ge=0, le=30, description="Sensor noise, in grey levels.")
    crf: int = Field(23, ge=1, le=51, description="H.264 quality; higher is more compressed.")
    sound: bool = True
    sound_offset: float = Field(0.0, ge=-1, le=1, description="Seconds by which the sound track is late.")


@dataclass(frozen=True)
class Camera:
    """`rotation` takes world directions to the camera's: x right, y down, z forward."""

    intrinsics: Floats
    rotation: Floats
    position: Floats
    width: int
    height: int

    def project(self, points: Floats) -> Floats:
        """Pixel x, pixel y and depth in metres, for world points (..., 3)."""
        seen: Floats = (points - self.position) @ (self.intrinsics @ self.rotation).T
        seen[..., :2] /= np.maximum(seen[..., 2:], 1e-3)
        return seen

    @property
    def rays(self) -> Floats:
        """The matrix that takes a pixel (x, y, 1) to the world direction that gains a metre of depth."""
        return np.asarray(np.linalg.inv(self.intrinsics @ self.rotation), dtype=np.float64)

    def padded(self, margin: int) -> "Camera":
        """The same camera, seeing this many more pixels on every side."""
        intrinsics = self.intrinsics.copy()
        intrinsics[:2, 2] += margin
        size = (self.width + 2 * margin, self.height + 2 * margin)
        return Camera(intrinsics, self.rotation, self.position, *size)


def action_of(motion: Motion) -> Floats:
    """World points (n, 3) that a camera should keep in view."""
    stage = motion.stage
    t = np.arange(0, stage.framed or stage.duration, 0.02, dtype=np.float64)
    corners = np.concatenate([np.eye(3), -np.eye(3)])
    points = [
        (motion.centre(index, t)[:, None] + corners * stage.bodies[index].diameter * 0.7).reshape(-1, 3)
        for index in stage.objects
        if not stage.bodies[index].pusher
    ]
    return np.concatenate([*points, np.reshape(stage.landmarks, (-1, 3))])


def aim(name: str, motion: Motion, filming: Filming, rng: Generator) -> Camera:
    """The named camera, moved back until the action fits."""
    azimuth, elevation = np.radians(CAMERAS[name] + rng.uniform(-3, 3, 2)) + np.array(
        [0, motion.stage.elevation]
    )
    forward = np.array([math.sin(azimuth), math.cos(azimuth), -math.tan(elevation)]) * math.cos(elevation)
    right = np.array([math.cos(azimuth), -math.sin(azimuth), 0.0])
    rotation = np.stack([right, np.cross(forward, right), forward])
    half = np.array([filming.width, filming.height]) / 2
    focal = half.max() / math.tan(math.radians(rng.uniform(*FIELD_OF_VIEW)) / 2)
    points = action_of(motion) @ rotation.T
    slope = FILL * half / focal
    # Each pair of opposite sides of the view's pyramid is pushed in until it touches the action.
    upper = (points[:, :2] - slope * points[:, 2:]).max(axis=0)
    lower = (points[:, :2] + slope * points[:, 2:]).min(axis=0)
    position = np.array([*(upper + lower) / 2, ((lower - upper) / (2 * slope)).min()]) @ rotation
    intrinsics = np.array([[focal, 0, half[0]], [0, focal, half[1]], [0, 0, 1]])
    return Camera(intrinsics, rotation, position, filming.width, filming.height)


def sway(camera: Camera, t: Floats, shake: float, rng: Generator) -> Floats:
    """Rotations (n, 3, 3) of a handheld camera from where it pointed at time 0."""
    rate = np.geomspace(*SHAKE_BAND, 6)[:, None] * rng.uniform(0.8, 1.2, (6, 3))
    phase = rng.uniform(0, 2 * np.pi, (6, 3))
    waves = (np.sin(2 * np.pi * rate * t[:, None, None] + phase) - np.sin(phase)) * SHAKE_BAND[0] / rate
    return rotation_of(waves.sum(axis=1) * shake * camera.width / camera.intrinsics[0, 0] * (1, 1, 0.5))
