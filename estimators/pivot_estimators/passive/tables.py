"""The `stretches` and `paths` tables, from `motion`. Nothing here asks whether the motion is lawful."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pivot.record import Floats, Record, Table, table_of, table_of_rows
from pivot_estimators.events.curve import REST_EXTENT
from pivot_estimators.events.mover import TOUCHING_GAP, measured
from pivot_estimators.events.slips import slips
from pivot_estimators.passive.corners import smooth_spans
from pivot_estimators.passive.rhythm import soft_turns
from pivot_estimators.passive.stretch import Stretch

# Fewer samples, or less travel in sizes, show nothing of a force.
FEWEST_SAMPLES = 7
LEAST_EXTENT = 0.3
# Of the samples. A steady force takes less to move a body out of its resting place.
LONG_WAIT = 0.55
# Of the whole way. An unsteady hand moves a waiting body this far.
FIDGET = 0.07
# A touch, or a break in one, that lasts under half of this many samples is a flicker of the detector.
TOUCH_SAMPLES = 5
# One knock hides no more of the track than this, and whatever gave it is near within this time.
KNOCK_SECONDS = 0.25
# Motion that is clutter or a pusher's, that goes nowhere, or that the `swings` table describes.
LEFT_OUT = ("other", "rest", "swing")


def stretch_tables(record: Record) -> dict[str, Table]:
    """The tables of a record whose events have been found; none if nothing moves."""
    rows: list[dict[str, Any]] = []
    paths: list[dict[str, Floats]] = []
    for body in np.unique(record.table("motion")["object"]):
        stretches = list(_stretches(record, body))
        whole = {
            "top_speed": max((stretch.mean_speed for stretch in stretches), default=0.0),
            "soft_turns": soft_turns(stretches[0].motion, body) if stretches else 0,
        }
        for stretch, following in zip(stretches, [*stretches[1:], None], strict=False):
            paths.append(_samples(stretch, len(rows)))
            knock = _knock(stretch, following, record) if following else {}
            rows.append(_summary(stretch, record) | knock | whole | {"stretch": len(rows)})
    if not rows:
        return {}
    columns = {name: np.concatenate([path[name] for path in paths]) for name in paths[0]}
    return {"stretches": table_of_rows("stretches", rows), "paths": table_of("paths", columns)}


def _stretches(record: Record, body: float) -> Iterator[Stretch]:
    """The body's motion, cut at breaks, slips, contacts and corners, and where a touch changes."""
    motion, segments, scene = (record.table(name) for name in ("motion", "segments", "scene"))
    rows = np.flatnonzero(motion["object"] == body)
    segment = motion["segment"][rows].astype(np.intp)
    moving = ~np.isin(np.array(segments.text("kind")), LEFT_OUT)[segment]
    parted = ((segments["starts_abruptly"] == 1) | (np.array(segments.text("before")) == "unseen"))[segment]
    near = np.pad(motion["pusher_gap"][rows] < TOUCHING_GAP, TOUCH_SAMPLES // 2, mode="edge")
    touched = sliding_window_view(near, TOUCH_SAMPLES).mean(axis=1) > 0.5
    cuts = (np.diff(segment) != 0) & parted[1:] | np.diff(moving) | np.diff(touched)
    diameter = float(np.median(motion["size"][rows]))
    cuts |= slips(motion["t"][rows], np.column_stack([motion["x"][rows], motion["y"][rows]]) / diameter)
    shot = np.flatnonzero(scene["shot"] == motion["shot"][rows[0]])[0]
    down = np.array([scene["down_x"][shot], scene["down_y"][shot]])
    for start, stop in pairwise([0, *(np.flatnonzero(cuts) + 1), len(rows)]):
        if not moving[start] or stop - start < FEWEST_SAMPLES:
            continue
        whole = Stretch(motion, rows[start:stop], diameter, down)
        weights = 1 / np.hypot(motion.sd("x"), motion.sd("y"))[whole.rows]
        for span in smooth_spans(whole["t"], whole.xy, weights):
            stretch = Stretch(motion, whole.rows[span][_under_way(whole.xy[span])], diameter, down)
            if len(stretch.rows) >= FEWEST_SAMPLES and stretch.extent >= LEAST_EXTENT:
                yield stretch


def _under_way(xy: Floats) -> slice:
    """All but a long wait at either end, which is a rest too near the end to have made a corner."""
    still = max(REST_EXTENT, FIDGET * np.hypot(*np.ptp(xy, axis=0)))
    waits = (int(np.argmax(np.hypot(*(way - way[0]).T) > still)) for way in (xy, xy[::-1]))
    first, last = (wait if wait > LONG_WAIT * len(xy) else 0 for wait in waits)
    return slice(first, len(xy) - last)


def _summary(stretch: Stretch, record: Record) -> dict[str, Any]:
    t, (sweeps, t_furthest) = stretch["t"], stretch.sweeps
    recession, recession_bend = stretch.distance_terms
    source = record.source
    focal_length = max(source.width, source.height) if source and source.width and source.height else np.nan
    drop, across = stretch.xy @ stretch.down, stretch.xy @ np.array([stretch.down[1], -stretch.down[0]])
    return {
        "shot": stretch["shot"][0],
        "object": stretch["object"][0],
        "t_start": t[0],
        "t_end": t[-1],
        "frame_start": stretch["frame"][0],
        "frame_end": stretch["frame"][-1],
        "samples": len(t),
        "diameter": stretch.diameter,
        "extent": stretch.extent,
        "height": np.ptp(drop),
        "breadth": np.ptp(across),
        "drop": drop[-1] - drop[0],
        "scatter": stretch.scatter,
        "scatter_sd": stretch.scatter_sd,
        "recession": recession,
        "recession_bend": recession_bend,
        "sweeps": sweeps,
        "t_furthest": t_furthest,
        "depth_travel": (abs(recession) + abs(recession_bend) / 4) * focal_length / stretch.diameter,
        "pusher_gap": np.median(stretch["pusher_gap"]),
        "rim": _rim(stretch, record.table("tracks")),
        "body_gap": _body_gap(stretch, record.table("tracks")),
    }


def _knock(before: Stretch, after: Stretch, record: Record) -> dict[str, float]:
    """The change of velocity from one stretch to the next, if the track runs on from one to the other."""
    motion, end, start = before.motion, before["t"][-1], after["t"][0]
    segments = record.table("segments")
    begun = range(int(before["segment"][-1]) + 1, int(after["segment"][0]) + 1)
    if start - end > KNOCK_SECONDS or any(segments.text("before")[index] == "unseen" for index in begun):
        return {}
    near = (motion["object"] == before["object"][0]) & (abs(motion["t"] - (end + start) / 2) <= KNOCK_SECONDS)
    # An impact blurs and squeezes the outermost samples.
    (arrival, arrival_sd), (leaving, leaving_sd) = (
        [part[sample] for part in stretch.derivative(1)] for stretch, sample in ((before, -2), (after, 1))
    )
    pulls = (np.hypot(*stretch.derivative(2)[0][sample]) for stretch, sample in ((before, -2), (after, 1)))
    both = np.vstack([before.xy, after.xy])
    spreads, (course, _) = np.linalg.svd(both - both.mean(axis=0), full_matrices=False)[1:]
    course *= np.sign(course @ (arrival + leaving))
    return {
        **measured(gain_in=before.steady_gain(course), gain_out=after.steady_gain(course)),
        "crookedness": spreads[1] / spreads[0],
        "course_descent": np.arcsin(np.clip(course @ before.down, -1, 1)),
        "knock_drift": min(pulls) * (after["t"][after.kept[1]] - before["t"][before.kept[-2]]),
        "speed_in": np.hypot(*arrival),
        "speed_in_sd": arrival_sd,
        "speed_out": np.hypot(*leaving),
        "speed_out_sd": leaving_sd,
        "turn": abs(np.angle(complex(*leaving) * complex(*arrival).conjugate())),
        "knock_drop": (after.xy[after.kept[1]] - before.xy[before.kept[-2]]) @ before.down,
        "knock_pusher_gap": np.fmin.reduce(motion["pusher_gap"][near], initial=np.nan),
        "knock_body_gap": _knock_body_gap(before, (end + start) / 2, record.table("tracks")),
    }


def _rim(stretch: Stretch, tracks: Table) -> float:
    """The median `rim`, where a sample with no ellipse has none. Missing if the tracker fits none at all."""
    own = (tracks["object"] == stretch["object"][0]) & np.isin(tracks["t"], stretch["t_raw"])
    return float(np.median(np.nan_to_num(tracks["rim"][own]))) if "rim" in tracks.columns else np.nan


def _body_gap(stretch: Stretch, tracks: Table) -> float:
    """The least gap to any other tracked object, in sizes, with outlines taken as circles."""
    others = np.flatnonzero(
        (tracks["object"] != stretch["object"][0]) & np.isin(tracks["t"], stretch["t_raw"])
    )
    own = stretch.xy[np.searchsorted(stretch["t_raw"], tracks["t"][others])]
    theirs = np.column_stack([tracks["x"][others], tracks["y"][others]]) / stretch.diameter
    reach = (1 + np.nan_to_num(tracks["size"][others] / stretch.diameter, nan=1.0)) / 2
    return float(np.fmin.reduce(np.hypot(*(theirs - own).T) - reach, initial=np.nan))


def _knock_body_gap(before: Stretch, time: float, tracks: Table) -> float:
    """The least gap that another object can have left round a knock, which may fall between two frames."""
    near = tracks.take(abs(tracks["t"] - time) <= KNOCK_SECONDS)
    own, places = near["object"] == before["object"][0], (near["x"] + 1j * near["y"]) / before.diameter
    gaps = []
    for other in np.unique(near["object"][~own]):
        theirs = near["object"] == other
        mine, its = np.intersect1d(near["t"][own], near["t"][theirs], return_indices=True)[1:]
        apart = abs(places[own][mine] - places[theirs][its])
        steps = np.pad(abs(np.diff(apart)), 1)
        reach = (1 + np.nan_to_num(near["size"][theirs][its] / before.diameter, nan=1.0)) / 2
        gaps += list(apart - reach - np.maximum(steps[:-1], steps[1:]) / 2)
    return float(np.fmin.reduce(gaps, initial=np.nan))


def _samples(stretch: Stretch, number: int) -> dict[str, Floats]:
    columns = {name: stretch[name][stretch.kept] for name in ("shot", "object", "t", "frame", "x", "y")}
    columns |= {f"{name}_sd": stretch.motion.sd(name)[stretch.rows[stretch.kept]] for name in "xy"}
    acceleration, acceleration_sd = (part * stretch.diameter for part in stretch.derivative(2))
    for axis, name in enumerate(("ax", "ay")):
        columns |= {name: acceleration[:, axis], f"{name}_sd": acceleration_sd}
    columns |= {"speed": np.hypot(*stretch.derivative(1)[0].T), "run": stretch.run}
    return columns | {"stretch": np.full(len(stretch.kept), float(number))}
