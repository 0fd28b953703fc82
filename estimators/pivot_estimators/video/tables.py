"""Tracks and frames as tables of the record, in source pixels."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pivot.record import Floats, Limit, Record, Table, table_of, table_of_rows
from pivot_estimators.video.camera import displacement, moved
from pivot_estimators.video.footage import Stretch
from pivot_estimators.video.track import Track

Columns = dict[str, Floats]
TRUSTED = 0.5  # The quality below which no law relies on a sample.


def _joined(parts: list[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _window(columns: Columns) -> dict[str, Any]:
    (t_start, t_end), (frame_start, frame_end) = columns["t"][[0, -1]], columns["frame"][[0, -1]]
    return {"t_start": t_start, "t_end": t_end, "frame_start": frame_start, "frame_end": frame_end}


def _frame_columns(stretch: Stretch) -> Columns:
    to_source = stretch.to_source
    poses = to_source @ stretch.poses @ np.linalg.inv(to_source)
    return {
        "shot": np.full(len(stretch), stretch.shot),
        "t": stretch.times,
        "frame": np.array([still.number for still in stretch.stills]),
        "repeated": np.array(stretch.repeats(), float),
        "camera_x": poses[:, 0, 2].round(4),
        "camera_y": poses[:, 1, 2].round(4),
        "camera_roll": np.arctan2(poses[:, 1, 0], poses[:, 0, 0]).round(8),
        "camera_scale": np.hypot(poses[:, 1, 0], poses[:, 0, 0]),
        "camera_shift": displacement(stretch.poses, *stretch.extent) * to_source[0, 0],
        "camera_doubt": np.array([still.doubt for still in stretch.stills]) * to_source[0, 0],
    }


def _track_columns(stretch: Stretch, frames: Columns, track: Track) -> Columns:
    """A repeated frame takes the sample of the frame that it repeats."""
    shown = np.maximum.accumulate(np.where(frames["repeated"], 0, np.arange(len(stretch))))
    kept = np.flatnonzero(~np.isnan(track["x"][shown]))
    kept = kept[kept >= stretch.continues]
    rows, centres, to_source = track.samples[shown[kept]], track.centres[shown[kept]], stretch.to_source
    scale = np.sqrt(to_source[0, 0] * to_source[1, 1])
    zoomed = scale * frames["camera_scale"][kept]
    columns = {name: frames[name][kept] for name in ("shot", "t", "frame")}
    columns["x"], columns["y"] = moved(to_source @ stretch.poses[shown[kept]], centres).T
    columns["image_x"], columns["image_y"] = moved(to_source, centres).T
    columns |= {
        name: np.hypot(rows[name] * zoomed, frames["camera_doubt"][kept]) for name in ("x_sd", "y_sd")
    }
    columns |= {name: rows[name] * zoomed for name in ("size", "size_sd")}
    columns |= {name: rows[name] * scale for name in ("length", "width")}
    columns |= {
        "area": rows["area"] * scale**2,
        "orientation": (rows["orientation"] + np.pi / 2) % np.pi - np.pi / 2,
    }
    return columns | {name: rows[name].round(3) for name in ("quality", "visibility", "pusher_gap")}


@dataclass
class Tables:
    """Gathers the tracks of a clip stretch by stretch, keeping no pixels."""

    _frames: dict[int, list[Columns]] = field(default_factory=lambda: defaultdict(list))
    _objects: dict[Track, list[tuple[Track, Columns]]] = field(default_factory=lambda: defaultdict(list))

    def add(self, stretch: Stretch, tracks: list[Track]) -> None:
        """Take the next stretch and its tracks. A track with an `earlier` one continues that object."""
        frames = _frame_columns(stretch)
        self._frames[stretch.shot].append(
            {name: cells[int(stretch.continues) :] for name, cells in frames.items()}
        )
        for track in tracks:
            first = track
            while first.earlier:
                first = first.earlier
            if len((columns := _track_columns(stretch, frames, track))["t"]):
                self._objects[first].append((track, columns))

    def record(self) -> Record:
        """The tables `tracks`, `objects`, `frames` and `shots`, and their limits; nothing if there was no picture."""
        if not self._frames:
            return Record()
        frames = [_joined(parts) for parts in self._frames.values()]
        shots = [
            {"shot": f["shot"][0], **_window(f), "camera_motion": f["camera_shift"].max()} for f in frames
        ]
        samples, objects = [], []
        ranked = sorted(
            self._objects.values(), key=lambda parts: -sum(track.prominence for track, _ in parts)
        )
        for number, parts in enumerate(ranked):
            columns = _joined([columns for _, columns in parts])
            samples.append({"object": np.full(len(columns["t"]), number)} | columns)
            objects.append({"object": number} | _object_row([track for track, _ in parts], columns))
        tables = {
            "tracks": table_of("tracks", _joined(samples)) if samples else Table(),
            "objects": table_of_rows("objects", objects),
            "frames": table_of("frames", _joined(frames)),
            "shots": table_of_rows("shots", shots),
        }
        limits = [
            Limit(
                kind="cut",
                message=f"The picture cuts at {shot['t_start']:.2f} s; each shot is measured alone.",
            )
            for shot in shots[1:]
        ]
        return Record(tables=tables, limits=limits)


def _object_row(tracks: list[Track], columns: Columns) -> dict[str, Any]:
    main = max(tracks, key=lambda track: track.prominence)
    trusted = columns["quality"] >= min(TRUSTED, columns["quality"].max())
    return {
        "shot": columns["shot"][0],
        **_window(columns),
        "kind": main.kind,
        "size": np.median(columns["size"][trusted]),
        "roundness": main.roundness,
        "quality": columns["quality"].mean(),
    }
