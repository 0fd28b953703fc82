"""Films a motion: blur, rolling shutter, shake and sensor noise on top of the backdrop."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.media import Image
from pivot_estimators.simulation.backdrop import backdrop
from pivot_estimators.simulation.camera import Camera, Filming, sway
from pivot_estimators.simulation.canvas import JITTER, Canvas
from pivot_estimators.simulation.motion import Motion
from pivot_estimators.simulation.shapes import Pixels

# px between the poses that make up a blur. Closer than this, they do not show as separate outlines.
BLUR_STEP = 1.5
MOST_BLUR_POSES = 16
COIL_TURNS = 12


class Film:
    """One camera's view of a motion. A frame's time is the middle of its middle row's exposure."""

    def __init__(self, motion: Motion, camera: Camera, filming: Filming, seed: int) -> None:
        self.motion, self.camera, self.filming, self.seed = motion, camera, filming, seed
        self.t = np.arange(round(motion.stage.duration * filming.fps), dtype=np.float64) / filming.fps
        self.sway = sway(camera, self.t, filming.shake, default_rng([seed, 1]))
        self.seen_at = np.stack([self._row_times(body) for body in range(len(motion.stage.bodies))], axis=1)

    def project(self, points: Floats) -> Floats:
        """Pixel x, pixel y and depth of one world point (frames, 3) in each frame."""
        camera = self.camera
        turned = self.sway @ camera.rotation @ (points - camera.position)[..., None]
        return camera.project(turned[..., 0] @ camera.rotation + camera.position)

    def _row_times(self, body: int) -> Floats:
        """When, in each frame, the rolling shutter reaches a body's centre."""
        t = self.t
        for _ in range(3):
            row = np.clip(self.project(self.motion.centre(body, t))[:, 1] / self.camera.height, 0, 1)
            t = self.t + (row - 0.5) * self.filming.readout / self.filming.fps
        return t

    @cached_property
    def _backdrop(self) -> Canvas:
        """Rendered for the steady camera, with a margin for it to sway into."""
        wide = self.camera.padded(math.ceil(5 * self.filming.shake * self.camera.width))
        return backdrop(self.motion, wide, self.filming, default_rng([self.seed, 2]))

    def _swayed_backdrop(self, frame: int) -> Canvas:
        still = self._backdrop
        if not self.filming.shake:
            return still.copy()
        camera = replace(self.camera, rotation=self.sway[frame] @ self.camera.rotation)
        # OpenCV puts whole coordinates at pixel centres.
        half = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
        source = np.linalg.inv(still.camera.rays @ half) @ camera.rays @ half
        size, flags = (camera.width, camera.height), cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        image, depth = (
            cv2.warpPerspective(layer, source, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
            for layer in (still.image, still.depth)
        )
        across, down, middle = source[2].tolist()
        x, y = np.arange(camera.width, dtype=np.float32), np.arange(camera.height, dtype=np.float32)
        turned = np.asarray(depth / (across * x + (down * y + middle)[:, None]), dtype=np.float32)
        labels = np.full(turned.shape, -1, np.int8)
        return Canvas(camera, still.light, np.asarray(image, dtype=np.uint8), turned, labels)

    def _warped_backdrop(self, frame: int) -> Canvas:
        canvas = self._swayed_backdrop(frame)
        if warp := self.motion.warp[self.motion.tick(self.t[frame])]:
            y, x = np.indices(canvas.depth.shape, dtype=np.float32)
            wave, reach = 4 * math.pi / self.camera.width, float(warp) * self.camera.width
            across, down = x + reach * np.sin(wave * y), y + reach * np.sin(wave * x)
            canvas.image[:] = cv2.remap(
                canvas.image, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT
            )
        return canvas

    def _draw(self, frame: int, exposure: float) -> Canvas:
        motion, canvas = self.motion, self._warped_backdrop(frame)
        strokes = []
        for index, body in enumerate(motion.stage.bodies):
            t = self.seen_at[frame, index]
            tick = motion.tick(t)
            if not motion.scale[tick, index].all():
                continue
            label = motion.stage.objects.index(index if body.parent is None else body.parent)
            for part in (part for part in body.parts if part.seen):
                centres, axes = motion.placed(index, part, t + np.array([-0.5, 0, 0.5]) * exposure)
                path = canvas.camera.project(centres)
                if self.filming.shadows:
                    canvas.shade(part, centres[1], axes[1])
                poses = min(int(np.abs(np.diff(path[:, :2], axis=0)).sum() / BLUR_STEP) + 1, MOST_BLUR_POSES)
                if exposure and part.shape in ("box", "cylinder"):
                    poses = math.ceil(poses / len(JITTER)) * len(JITTER)
                centres, axes = motion.placed(
                    index, part, t + ((np.arange(poses) + 0.5) / poses - 0.5) * exposure
                )
                shown = axes.any(axis=(1, 2))
                pose = (centres[shown], axes[shown], label, float(motion.fade[tick, index]))
                strokes.append((-path[1, 2], part, pose))
        for cord in motion.stage.cords:
            share = np.linspace(0, 1, 2 * COIL_TURNS + 1)[:, None]
            end = motion.position[motion.tick(self.seen_at[frame, cord.body]), cord.body]
            points = (1 - share) * cord.anchor + share * end
            points[1:-3, 0] += cord.coil * (-1) ** np.arange(len(points) - 4)
            canvas.thread(points, cord.radius)
        for _, part, pose in sorted(strokes, key=lambda stroke: stroke[0]):
            canvas.paint(part, *pose)
        return canvas

    def frames(self) -> Iterator[Image]:
        """The BGR frames, in order."""
        rng, height, width = default_rng([self.seed, 3]), self.camera.height, self.camera.width
        grain = np.rint(rng.standard_normal((2 * height, width, 1), np.float32) * self.filming.noise)
        grain = np.repeat(grain.astype(np.int8), 3, axis=2)
        for frame in range(len(self.t)):
            # An exposure of zero would mean the unsmoothed edges of `layers`.
            canvas = self._draw(frame, max(self.filming.exposure / self.filming.fps, 1e-9))
            top = rng.integers(height)
            yield np.asarray(
                cv2.add(canvas.image, grain[top : top + height], dtype=cv2.CV_8U), dtype=np.uint8
            )

    def layers(self, frame: int) -> tuple[NDArray[np.int8], Pixels]:
        """At each pixel of a frame, without blur: the object seen (-1 for none) and its depth in metres."""
        canvas = self._draw(frame, 0.0)
        return canvas.labels, canvas.depth
