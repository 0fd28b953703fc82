"""Each object's diameter in metres, which turns its apparent size into depth."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pivot.record import Floats, Record
from pivot_estimators.geometry.sightings import Sightings

MAIN = 0
# All relative. An analyst's figure is a nominal size; a model's depth is as good as the paper found.
GIVEN_SD, MODEL_SD = 0.02, 0.2
# Of the depth, for an object that never comes near the main one.
APART_SD = 0.3
# Outlines closer than this share of their radii together are taken to meet.
MEETING = 1.3

Depths = dict[int, list[tuple[int, float]]]
"""By object: rows of its sightings, each with the inverse depth that a model gave there."""


@dataclass(frozen=True)
class Ruler:
    """`diameters` holds, by object, metres and the relative doubt that is that object's alone.

    `sd` is the relative doubt that they share. A `by_depth` ruler knows depths, so its diameters shrink as
    the focal length grows; the others know diameters.
    """

    source: str
    sd: float
    diameters: Mapping[int, tuple[float, float]]
    by_depth: bool = False


def _spans(seen: Sightings, depths: list[tuple[int, float]]) -> dict[float, float]:
    """By frame, apparent size over inverse depth, which is focal length times diameter."""
    return {seen.motion["frame"][row]: seen.size[row] / inverse for row, inverse in depths if inverse > 0}


def _beside(main: Sightings, other: Sightings) -> tuple[float, float, float] | None:
    """Where their outlines come closest: other's size over main's, their gap in radii, and their radii."""
    _, here, there = np.intersect1d(main.motion["frame"], other.motion["frame"], return_indices=True)
    if not len(here):
        return None
    radii: Floats = (main.size[here] + other.size[there]) / 2
    apart = np.hypot(*(main.offset[here] - other.offset[there]).T) / radii
    near = apart <= max(apart.min() + 1, MEETING)
    ratio = np.median(other.size[there][near] / main.size[here][near])
    return float(ratio), float(apart.min()), float(np.median(radii[near]))


def ruler_of(
    known: Record, seen: Mapping[int, Sightings], focal: float, depths: Depths, metric: bool
) -> Ruler | None:
    """The best source of scale on hand: the analyst's size, a metric depth model, or a captioned size."""
    spans = {object_id: _spans(seen[object_id], found) for object_id, found in depths.items()}
    priors = known.table("priors")
    captioned = priors.take(priors["object"] == MAIN)
    if known.settings.object_size:
        source, sd, diameter = "given size", GIVEN_SD, known.settings.object_size
    elif metric and spans[MAIN]:
        source, sd, diameter = "depth model", MODEL_SD, float(np.median([*spans[MAIN].values()])) / focal
    elif len(captioned):
        diameter = float(captioned["diameter"][0])
        source, sd = "captioned size", max(float(captioned.sd("diameter")[0]) / diameter, GIVEN_SD)
    else:
        return None
    diameters = {MAIN: (diameter, 0.0)}
    for object_id in sorted(seen.keys() - {MAIN}):
        own = spans.get(object_id, {})
        ratios = [span / spans[MAIN][frame] for frame, span in own.items() if frame in spans[MAIN]]
        beside = _beside(seen[MAIN], seen[object_id])
        if ratios:
            diameters[object_id] = diameter * float(np.median(ratios)), MODEL_SD
        elif beside:
            # Objects that meet are no further apart in depth than their radii.
            ratio, apart, radii = beside
            diameters[object_id] = diameter * ratio, radii / focal if apart < MEETING else APART_SD
    return Ruler(source, sd, diameters, by_depth=source == "depth model")
