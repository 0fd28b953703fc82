"""The room behind a scene, rendered once: a planked floor, a wall, clutter and the stage's fixtures."""

import colorsys
import math

import cv2
import numpy as np
from numpy.random import Generator

from pivot.record import Floats
from pivot_estimators.simulation.camera import Camera, Filming, action_of
from pivot_estimators.simulation.canvas import JITTER, Canvas
from pivot_estimators.simulation.motion import Motion, rotation_of
from pivot_estimators.simulation.shapes import Pixels
from pivot_estimators.simulation.stage import Colour, Part

TEXELS = 256
PLANKS = 8


def _muted(rng: Generator, darkest: float, lightest: float) -> Colour:
    return colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.05, 0.3), rng.uniform(darkest, lightest))


def _grain(rng: Generator, across: int, down: int) -> Pixels:
    """Smooth noise that tiles, with about this many blotches each way."""
    spectrum = np.fft.rfft2(rng.normal(size=(down, across)))
    padded = np.zeros((TEXELS, TEXELS // 2 + 1), complex)
    padded[np.fft.fftfreq(down, 1 / down).astype(int), : spectrum.shape[1]] = spectrum
    grain = np.fft.irfft2(padded)
    return np.asarray(grain / grain.std(), dtype=np.float32)


def _surfaces(camera: Camera, wall: float, tile: float, rng: Generator) -> tuple[Pixels, Pixels]:
    """BGR pixels and depth of the floor and of a wall at y = `wall`. Textures repeat every `tile` metres."""
    x, y = np.arange(camera.width, dtype=np.float32) + 0.5, np.arange(camera.height, dtype=np.float32) + 0.5
    ray = [a * x + (b * y + c)[:, None] for a, b, c in camera.rays.tolist()]
    eye = camera.position.tolist()
    to_floor, to_wall = eye[2] / np.maximum(-ray[2], 1e-3), (wall - eye[1]) / np.maximum(ray[1], 1e-3)
    depth = np.minimum(to_floor, to_wall)
    along, away, up = ((start + depth * step) * (TEXELS / tile) for start, step in zip(eye, ray, strict=True))
    planks = 1 + 0.025 * _grain(rng, 64, 8) + np.repeat(rng.normal(0, 0.04, PLANKS), TEXELS // PLANKS)
    planks[:, :: TEXELS // PLANKS] *= 0.8
    plaster = 1 + 0.008 * _grain(rng, 6, 6) + 0.012 * _grain(rng, 96, 96)
    floor, back = (
        cv2.remap(texture.astype(np.float32), along, second, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
        for texture, second in ((planks, away), (plaster, up))
    )
    back *= 1 - 0.15 * np.exp(-up / 20)
    on_floor = cv2.blur((to_floor < to_wall).astype(np.float32), (3, 3))
    floor_colour = colorsys.hsv_to_rgb(rng.uniform(0.05, 0.13), rng.uniform(0.1, 0.4), rng.uniform(0.4, 0.7))
    colours = 255 * np.array([floor_colour, _muted(rng, 0.55, 0.88)], np.float32)[:, ::-1]
    return np.dstack([floor * on_floor, back * (1 - on_floor)]) @ colours, depth


def _clutter(rng: Generator, middle: float, wall: float, span: float) -> Part:
    """A box or a tin near the wall, or a picture on it."""
    x, colour = middle + span * rng.uniform(-1.4, 1.4), _muted(rng, 0.25, 0.9)
    wide, tall = (span * rng.uniform(0.04, 0.13, 2)).tolist()
    match rng.integers(3):
        case 0:
            return Part("box", (wide, span / 200, tall), colour, (x, wall, span * rng.uniform(0.35, 0.9)))
        case 1:
            return Part("cylinder", (wide / 2, tall), colour, (x, wall - wide, tall))
    return Part("box", (wide, wide / 2, tall), colour, (x, wall - wide, tall), (0.0, 0.0, rng.normal(0, 0.3)))


def backdrop(motion: Motion, camera: Camera, filming: Filming, rng: Generator) -> Canvas:
    """Everything that stands still."""
    action = action_of(motion)
    span = float(np.ptp(action, axis=0).max())
    wall = float(action[:, 1].max()) + max(0.7 * span, 0.3)
    pixels, depth = _surfaces(camera, wall, 2 * span, rng)
    light: Floats = np.array([rng.uniform(-0.35, 0.35), rng.uniform(-0.3, -0.1), 1.0])
    image = np.asarray(cv2.convertScaleAbs(pixels), dtype=np.uint8)
    canvas = Canvas(camera, light / math.hypot(*light), image, depth, np.full(depth.shape, -1, np.int8))
    clutter = [_clutter(rng, float(action[:, 0].mean()), wall, span) for _ in range(filming.clutter)]
    for part in (*clutter, *motion.stage.fixtures):
        centre, axes = np.array(part.at), rotation_of(np.array(part.turn))
        if filming.shadows:
            canvas.shade(part, centre, axes)
        canvas.paint(part, np.tile(centre, (len(JITTER), 1)), np.tile(axes, (len(JITTER), 1, 1)))
    return canvas
