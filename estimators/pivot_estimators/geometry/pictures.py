"""All that the `metric` estimator reads from the clip itself: the lens, and a model's depths."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from pivot.estimator import Clip
from pivot_estimators.geometry.edges import find_lens
from pivot_estimators.geometry.ruler import MAIN, Depths
from pivot_estimators.geometry.sightings import Sightings
from pivot_estimators.geometry.survey import Survey
from pivot_estimators.media import Frame, Image, frames

DEPTH_FRAMES = 6
LONGEST_SIDE = 960  # px, of the pictures that edges and depth are read from
MIDDLE = 0.25  # Sizes from the centre within which depth is read. A depth map blurs across the outline.
EARLY = 0.001  # s. A time in the record is rounded, and must not miss its frame.


def _picture_of(frame: Frame) -> tuple[Image, float]:
    """A frame's view at working size, and its pixels for each source pixel."""
    scale = min(1.0, LONGEST_SIDE / max(frame.view.width, frame.view.height))
    return frame.image(round(frame.view.width * scale), round(frame.view.height * scale)), scale


def _read_depths(clip: Clip, seen: Mapping[int, Sightings]) -> tuple[Depths, bool, Mapping[str, str]]:
    """A model's inverse depth on each object in a few frames, whether it is in 1/m, and the model's stamp."""
    from pivot_estimators.models.depth import depth_map

    numbers = seen[MAIN].motion["frame"]
    chosen = {int(numbers[int((n + 0.5) * len(numbers) / DEPTH_FRAMES)]) for n in range(DEPTH_FRAMES)}
    depths: Depths = {object_id: [] for object_id in seen}
    for frame in frames(clip):
        if frame.number not in chosen:
            continue
        image, scale = _picture_of(frame)
        found = depth_map(image, clip.settings)
        # A relative map has an unknown offset too. Its furthest pixel is taken to be very far away.
        inverse = found.inverse if found.metric else found.inverse - found.inverse.min()
        y, x = (np.indices(inverse.shape) + 0.5) / scale
        for object_id, sightings in seen.items():
            for row in np.flatnonzero(sightings.motion["frame"] == frame.number):
                centre_x, centre_y = (sightings.tracks[name][row] for name in ("image_x", "image_y"))
                off = np.hypot(x + frame.view.x - centre_x, y + frame.view.y - centre_y)
                middle = off <= max(MIDDLE * sightings.size[row], off.min())
                depths[object_id].append((int(row), float(np.median(inverse[middle]))))
        if frame.number == max(chosen):
            break
    return depths, found.metric, found.stamp


def with_pictures(clip: Clip, found: Survey) -> Survey:
    """The survey with the lens of its shot's first frame, and the depths of any model that is named."""
    shown, scene = found.known.table("frames"), found.known.table("scene")
    start = float(np.min(shown["t"][shown["shot"] == found.shot], initial=found.seen[MAIN].t[0]))
    clip = replace(clip, settings=clip.settings.model_copy(update={"start": max(start - EARLY, 0.0)}))
    first = next(frames(clip))
    image, scale = _picture_of(first)
    (down,) = np.arctan2(scene["down_x"], scene["down_y"])[scene["shot"] == found.shot]
    principal, roll = (
        found.principal - (first.view.x, first.view.y),
        round(down / (math.pi / 2)) * math.pi / 2,
    )
    found = replace(found, lens=find_lens(image, principal * scale, found.side * scale, roll))
    if "depth" not in clip.settings.models:
        return found
    depths, metric, stamp = _read_depths(clip, found.seen)
    return replace(found, depths=depths, metric_depths=metric, stamp=stamp)
