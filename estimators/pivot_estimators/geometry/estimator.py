"""Writes the tables of the main object's shot in metres."""

import math
from dataclasses import replace

import numpy as np

from pivot.estimator import Clip
from pivot.record import Limit, Record
from pivot_estimators.geometry.calibration import Calibration, calibration_of, depth_features
from pivot_estimators.geometry.ruler import MAIN, ruler_of
from pivot_estimators.geometry.survey import Survey, survey
from pivot_estimators.geometry.trajectory import trajectory_of
from pivot_estimators.geometry.vectors import table_from
from pivot_estimators.geometry.world import (
    LENGTH_SCALE,
    LENS_ERRORS,
    SIGHT_ANGLE,
    Placed,
    camera_rows,
    distance_rows,
    lens_in,
)

# Relative. Shading, blur and compression make a whole track's outline too large or too small by this.
OUTLINE_SD = 0.05


def reconstruct(found: Survey, calibration: Calibration) -> Record:
    """The tables `camera`, `world`, `falls` and `distances`; only the first if nothing gives a scale."""
    known, adapter = found.known, calibration.depth
    lens = calibration.lens_for(found.lens)
    focal, shown, flights = found.side * math.exp(lens.mean[0]), known.table("frames"), known.table("flights")
    parts = {
        "camera": [camera_rows(shown.take(shown["shot"] == found.shot), lens, found.principal, found.side)]
    }
    record = Record(estimators=dict(found.stamp), shared_errors=LENS_ERRORS)
    if ruler := ruler_of(known, found.seen, focal, found.depths, found.metric_depths):
        outline_sd = adapter.sd if adapter else OUTLINE_SD
        scale_sd = outline_sd if adapter and ruler.by_depth else math.hypot(ruler.sd, outline_sd)
        placed = []
        for object_id in ruler.diameters:
            seen = found.seen[object_id]
            size = seen.size / np.exp(depth_features(seen, focal) @ adapter.weights) if adapter else seen.size
            path = trajectory_of(seen, size, focal, flights["segment"])
            placed.append(Placed(object_id, seen, path, lens, ruler, scale_sd))
        parts["world"] = [one.samples() for one in placed]
        parts["falls"] = [one.falls(flights) for one in placed if one.object in flights["object"]]
        parts["distances"] = distance_rows(placed)
        record.shared_errors |= {
            LENGTH_SCALE: f"Every length in metres, from the {ruler.source} and the outline.",
            SIGHT_ANGLE: "How steeply the camera sees a flight.",
            **{f"size_of_object_{n}": f"How far away object {n} is." for n in ruler.diameters if n != MAIN},
        }
    else:
        message = "Nothing gives a scale in metres: give --object-size, or a Metric depth model."
        record.limits.append(Limit(kind="no scale", message=message))
    record.tables = {
        name: table for name, rows in parts.items() if rows and len(table := table_from(name, rows))
    }
    return record


class MetricEstimator:
    """Needs the tables of `events`. It opens the clip for one frame, and a few more for a depth model.

    A record that already has a `camera` keeps it and needs no clip, as after a track has been corrected.
    """

    version = "1"

    def measure(self, clip: Clip, known: Record) -> Record:
        found, camera = survey(known), known.table("camera")
        if found and len(camera):
            again = reconstruct(replace(found, lens=lens_in(camera, found.side)), Calibration())
            del again.tables["camera"]
            return again
        if found and "metric" not in known.estimators:
            from pivot_estimators.geometry.pictures import with_pictures

            calibration = calibration_of(clip.settings)
            return reconstruct(with_pictures(clip, found), calibration)
        message = "No main object was followed, so nothing was measured in metres."
        return Record(limits=[Limit(kind="no scale", message=message)])
