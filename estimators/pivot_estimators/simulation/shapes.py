"""Rays against convex shapes, in each shape's own frame. Vectors lie along the first axis."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pivot_estimators.simulation.stage import Part

Pixels = NDArray[np.floating]
"""Single precision, for speed."""
TINY = np.float32(1e-12)


class Hit(NamedTuple):
    """For each ray: the share of its pixel that the shape covers, how far along, and the surface normal."""

    cover: Pixels
    distance: Pixels
    normal: Pixels


def dot(first: Pixels, second: Pixels) -> Pixels:
    """Dot products along the first axis."""
    product: Pixels = (first * second).sum(axis=0)
    return product


def _round(part: Part, origin: Pixels, ray: Pixels, pixel: float) -> Hit:
    """A capsule is met as the sphere on its axis that is nearest to the ray."""
    radius = part.size[0]
    if part.shape == "capsule":
        nearest = -dot(origin[:2], ray[:2]) / (dot(ray[:2], ray[:2]) + TINY)
        along = np.clip(origin[2] + nearest * ray[2], -part.size[1], part.size[1])
        origin = np.stack(np.broadcast_arrays(origin[0], origin[1], origin[2] - along))
    square = dot(ray, ray)
    closest = -dot(origin, ray) / square
    miss = origin + closest * ray
    off = np.sqrt(dot(miss, miss))
    inside = np.sqrt(np.maximum(radius**2 - off**2, 0) / square)
    cover = np.clip((radius - off) / pixel + 0.5, 0, 1)
    return Hit(cover, closest - inside, (miss - inside * ray) / np.maximum(off, radius))


def _slabs(origin: Pixels, ray: Pixels, half: Pixels) -> tuple[Pixels, Pixels]:
    inverse = 1 / (ray + TINY)
    middle, reach = -origin * inverse, np.abs(half * inverse)
    return middle - reach, middle + reach


def _box(part: Part, origin: Pixels, ray: Pixels) -> Hit:
    enter, leave = _slabs(origin, ray, np.array(part.size, np.float32)[:, None, None])
    distance = enter.max(axis=0)
    normal = np.copysign(enter == distance, -ray, dtype=np.float32)
    return Hit((distance < leave.min(axis=0)).astype(np.float32), distance, normal)


def _cylinder(part: Part, origin: Pixels, ray: Pixels) -> Hit:
    radius = part.size[0]
    enter, leave = _slabs(origin[2], ray[2], np.array(part.size[1], np.float32))
    square = dot(ray[:2], ray[:2]) + TINY
    closest = -dot(origin[:2], ray[:2]) / square
    miss = origin[:2] + closest * ray[:2]
    inside = np.sqrt(np.maximum(radius**2 - dot(miss, miss), 0) / square)
    distance = np.maximum(enter, closest - inside)
    cap = enter == distance
    side = (miss - inside * ray[:2]) * ~cap / radius
    normal = np.concatenate([side, np.copysign(cap, -ray[2], dtype=np.float32)[None]])
    return Hit((distance < np.minimum(leave, closest + inside)).astype(np.float32), distance, normal)


def meet(part: Part, origin: Pixels, ray: Pixels, pixel: float) -> Hit:
    """Where rays (3, samples, n) meet a part. Round outlines fade over `pixel` metres."""
    if part.shape == "box":
        return _box(part, origin, ray)
    if part.shape == "cylinder":
        return _cylinder(part, origin, ray)
    return _round(part, origin, ray, pixel)
