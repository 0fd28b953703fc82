"""A picture with depth, on which parts are ray-cast inside their bounding boxes only."""

import itertools
import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.media import Image
from pivot_estimators.simulation.camera import Camera
from pivot_estimators.simulation.shapes import Pixels, dot, meet
from pivot_estimators.simulation.stage import Part

CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
# Four spots at a tetrahedron's corners, so that one or two always face the camera.
SPOTS = (CORNERS[[1, 2, 4, 7]] / math.sqrt(3)).astype(np.float32)
SPOT_COSINE = 0.88
# A rotated grid of sub-pixel offsets, which smooths the straight edges of boxes and cylinders.
JITTER = np.array([(-1, -3), (3, -1), (-3, 1), (1, 3)]) / 8
AMBIENT = 0.55
SHADOW_DARKNESS = 0.35

Window = tuple[slice, slice]


@dataclass
class Canvas:
    """BGR pixels, depth in metres, and the object seen at each pixel (-1 for none).

    `light` is the direction toward the lamp.
    """

    camera: Camera
    light: Floats
    image: Image
    depth: Pixels
    labels: NDArray[np.int8]

    def copy(self) -> "Canvas":
        """A canvas that can be painted on without changing this one."""
        return Canvas(self.camera, self.light, self.image.copy(), self.depth.copy(), self.labels.copy())

    def _window(self, points: Floats, margin: int) -> tuple[Window, Pixels] | None:
        """The pixels round these world points, and their homogeneous coordinates (3, n)."""
        seen = self.camera.project(points.reshape(-1, 3))
        left, top, nearest = seen.min(axis=0).tolist()
        right, bottom, _ = seen.max(axis=0).tolist()
        x0, x1 = max(int(left) - margin, 0), min(int(right) + 1 + margin, self.camera.width)
        y0, y1 = max(int(top) - margin, 0), min(int(bottom) + 1 + margin, self.camera.height)
        if x0 >= x1 or y0 >= y1 or nearest <= 0:
            return None
        grid = np.ones((3, y1 - y0, x1 - x0), np.float32)
        grid[0], grid[1] = np.arange(x0, x1) + 0.5, np.arange(y0, y1)[:, None] + 0.5
        return (slice(y0, y1), slice(x0, x1)), grid.reshape(3, -1)

    def _pixel_at(self, point: Floats) -> float:
        """Metres a pixel, at a point's depth."""
        return float((point - self.camera.position) @ self.camera.rotation[2] / self.camera.intrinsics[0, 0])

    def shade(self, part: Part, centre: Floats, axes: Floats) -> None:
        """Darken what lies in a part's shadow, down to the floor."""
        corners = centre + (CORNERS * part.half_extents) @ axes.T
        found = self._window(np.stack([corners, corners - self.light * corners[:, 2:] / self.light[2]]), 3)
        if found is None:
            return
        window, grid = found
        inverse, depth = np.linalg.inv(axes), self.depth[window]
        eye = (inverse @ (self.camera.position - centre)).astype(np.float32)[:, None]
        surface = eye + (inverse @ self.camera.rays).astype(np.float32) @ grid * depth.ravel()
        toward = (inverse @ self.light).astype(np.float32)[:, None, None]
        hit = meet(part, surface[:, None], toward, self._pixel_at(centre))
        dark = (hit.cover * (hit.distance > 0)).reshape(depth.shape)
        lit = 1 - SHADOW_DARKNESS * cv2.blur(dark, (5, 3))
        self.image[window] = cv2.multiply(self.image[window], cv2.merge([lit] * 3), dtype=cv2.CV_8U)

    def paint(self, part: Part, centres: Floats, axes: Floats, label: int = -1, fade: float = 0.0) -> None:
        """Draw the mean of a part's poses (n, 3) and (n, 3, 3) during one exposure."""
        found = self._window(centres[:, None] + (CORNERS * part.half_extents) @ axes.transpose(0, 2, 1), 1)
        if found is None:
            return
        window, grid = found
        inverse, count, depth = np.linalg.inv(axes), len(centres), self.depth[window]
        to_local = inverse @ self.camera.rays
        if part.shape in ("box", "cylinder") and count > 1:
            offsets = JITTER[np.arange(count) % len(JITTER)]
            to_local[:, :, 2] += (to_local[:, :, :2] @ offsets[:, :, None])[..., 0]
        rays = (to_local.transpose(1, 0, 2).reshape(-1, 3).astype(np.float32) @ grid).reshape(3, count, -1)
        eye = (inverse @ (self.camera.position - centres)[..., None]).transpose(1, 0, 2).astype(np.float32)
        pixel = self._pixel_at(centres[0]) / float(np.linalg.norm(axes[0, :, 0]))
        hit = meet(part, eye, rays, pixel)
        cover = hit.cover * (hit.distance < depth.ravel() + pixel)
        light = (inverse @ self.light).T[..., None].astype(np.float32)
        light /= np.sqrt(dot(light, light))
        facing = dot(hit.normal, light)
        lit = cover * (AMBIENT + (1 - AMBIENT) * np.clip(0.3 + 0.7 * facing, -0.2, 1))
        layers, colours = [lit], [part.colour]
        if part.marks:
            spot = (SPOTS @ hit.normal.reshape(3, -1)).max(axis=0).reshape(lit.shape)
            marked = lit * np.clip((spot - SPOT_COSINE) * 25 + 0.5, 0, 1)
            layers, colours = [lit - marked, marked], [part.colour, part.marks]
        palette = np.abs(np.array(colours) - fade)
        if part.shape == "sphere":
            layers.append(cover * np.maximum(facing * 5 - 4, 0) ** 2)
            palette = np.vstack([palette, (0.22, 0.22, 0.22)])
        colour = np.stack(layers).sum(axis=1).T @ (palette[:, ::-1] * 255 / count).astype(np.float32)
        alpha = cover.mean(axis=0).reshape(depth.shape)
        mixed = self.image[window] * (1 - alpha[..., None]) + colour.reshape(*depth.shape, 3)
        self.image[window] = cv2.convertScaleAbs(mixed)
        mean_distance = (cover * hit.distance).mean(axis=0).reshape(depth.shape) / np.maximum(alpha, 0.5)
        np.copyto(depth, mean_distance, where=alpha > 0.5)
        self.labels[window][alpha > 0.5] = label

    def thread(self, points: Floats, radius: float) -> None:
        """Draw a dark line through world points."""
        fraction_bits = 4
        seen = np.rint((self.camera.project(points)[:, :2] - 0.5) * 2**fraction_bits).astype(np.int32)
        thickness = max(round(2 * radius / self._pixel_at(points[0])), 1)
        cv2.polylines(self.image, [seen], False, (60, 60, 66), thickness, cv2.LINE_AA, fraction_bits)
