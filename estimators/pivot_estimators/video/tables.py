"""Tracks and frames as tables of the record, in source pixels."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pivot.errors import PivotError
from pivot.record import Floats, Limit, Record, Table, table_of, table_of_rows
from pivot.record.settings import Box, Point, Settings
from pivot_estimators.video.camera import LOST_DOUBT, displacement, moved
from pivot_estimators.video.colour import colour_name
from pivot_estimators.video.edit_notes import edit_limits, edit_table
from pivot_estimators.video.footage import Stretch
from pivot_estimators.video.roles import prominence
from pivot_estimators.video.track import COLOUR, TINTS, TRUSTED, Track

Columns = dict[str, Floats]

AS_MEASURED = (
    "quality",
    "visibility",
    "rim",
    "pusher_gap",
    "stir_gap",
    *COLOUR,
    *TINTS,
    *(f"{name}_sd" for name in TINTS),
    "tint_spread",
    "unturned",
    "spin",
    "spin_sd",
    "turn_rate",
    "turn_rate_sd",
)
POOR_SHARE = 0.6  # A main object with fewer trusted samples than this was poorly followed.
ADRIFT_QUALITY = 0.3  # Of a sample whose camera was lost: too low to trust.
LATE_MARK = 0.5  # s past the last frame, within which a mark is taken to mean that frame.


def _joined(parts: list[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _window(columns: Columns) -> dict[str, Any]:
    (t_start, t_end), (frame_start, frame_end) = columns["t"][[0, -1]], columns["frame"][[0, -1]]
    return {"t_start": t_start, "t_end": t_end, "frame_start": frame_start, "frame_end": frame_end}


def _stretching(poses: Floats, points: Floats) -> NDArray[np.complex128]:
    """Each pose's magnification and turn at a point, as a complex factor."""
    here, across, down = (moved(poses, points + step) @ [1, 1j] for step in ((0, 0), (1, 0), (0, 1)))
    return np.asarray((across - here + (down - here) / 1j) / 2)


def _frame_columns(stretch: Stretch) -> Columns:
    to_source = stretch.to_source
    poses = to_source @ stretch.poses @ np.linalg.inv(to_source)
    middle = moved(to_source, np.array(stretch.extent) / 2)
    factor = _stretching(poses, middle)
    corner = moved(poses, middle) @ [1, 1j] - factor * complex(*middle)
    return {
        "shot": np.full(len(stretch), stretch.shot),
        "t": stretch.times,
        "frame": np.array([still.number for still in stretch.stills]),
        "repeated": np.array(stretch.repeats(), float),
        "camera_x": corner.real.round(3),
        "camera_y": corner.imag.round(3),
        "camera_roll": np.angle(factor).round(7),
        "camera_scale": np.abs(factor),
        "background_warp": np.array([still.warp for still in stretch.stills]).round(3) * to_source[0, 0],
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
    zoomed = scale * np.abs(_stretching(stretch.poses[shown[kept]], centres))
    columns = {name: frames[name][kept] for name in ("shot", "t", "frame")}
    columns["x"], columns["y"] = moved(to_source @ stretch.poses[shown[kept]], centres).T
    columns["image_x"], columns["image_y"] = moved(to_source, centres).T
    columns |= {
        name: np.hypot(rows[name] * zoomed, frames["camera_doubt"][kept]) for name in ("x_sd", "y_sd")
    }
    columns |= {name: rows[name] * zoomed for name in ("size", "size_sd", "clear_length", "clear_width")}
    columns |= {name: rows[name] * scale for name in ("length", "width")}
    columns |= {
        "area": rows["area"] * scale**2,
        "orientation": (rows["orientation"] + np.pi / 2) % np.pi - np.pi / 2,
    }
    pushers = moved(to_source, np.stack([rows["pusher_x"], rows["pusher_y"]], axis=1)).round(1)
    columns["pusher_x"], columns["pusher_y"] = pushers.T
    columns["pusher_frame"] = np.interp(rows["pusher_index"], np.arange(len(stretch)), frames["frame"])
    adrift = np.array([stretch.stills[index].doubt >= 2 * LOST_DOUBT for index in kept], bool)
    rows["quality"][adrift] = np.minimum(rows["quality"][adrift], ADRIFT_QUALITY)
    return columns | {name: rows[name].round(3) for name in AS_MEASURED}


@dataclass
class _Object:
    """One object's tracks and columns, a stretch each."""

    tracks: list[Track] = field(default_factory=list)
    columns: list[Columns] = field(default_factory=list)
    outlines: list[Columns] = field(default_factory=list)
    prominences: list[float] = field(default_factory=list)

    @property
    def main(self) -> Track:
        return self.tracks[int(np.argmax(self.prominences))]

    @property
    def given(self) -> bool:
        return any(track.given for track in self.tracks)

    def row(self, columns: Columns) -> dict[str, Any]:
        trusted = columns["quality"] >= min(TRUSTED, columns["quality"].max())
        absent = next((track.absent for track in self.tracks if track.absent[0] > 0), self.main.absent)
        return {
            "shot": columns["shot"][0],
            **_window(columns),
            "kind": self.main.kind,
            "size": np.median(columns["size"][trusted]),
            "roundness": round(self.main.roundness, 3),
            "quality": columns["quality"].mean().round(3),
            "colour": colour_name(*(np.median(columns[name][trusted]) for name in COLOUR)),
            "texture": round(self.main.texture, 3),
            "attached": round(self.main.attached, 2),
            "absent": absent[0],
            "absent_sd": absent[1],
            "begins": self.tracks[0].begins,
            "ends": self.tracks[-1].ends,
        } | ({"name": self.tracks[0].name} if self.tracks[0].name else {})


@dataclass
class Tables:
    """Gathers the tracks of a clip stretch by stretch, keeping no pixels."""

    settings: Settings
    _frames: dict[int, list[Columns]] = field(default_factory=lambda: defaultdict(list))
    _edits: dict[int, str] = field(default_factory=dict)
    _overlaid: list[float] = field(default_factory=list)
    _objects: dict[Track, _Object] = field(default_factory=dict)

    def add(self, stretch: Stretch, tracks: list[Track], unexplained: Floats) -> None:
        """Take the next stretch, its tracks, and the share of each frame that changed outside them."""
        frames = _frame_columns(stretch) | {"background_change": unexplained.round(5)}
        self._frames[stretch.shot].append(
            {name: cells[int(stretch.continues) :] for name, cells in frames.items()}
        )
        if stretch.edit:
            self._edits[stretch.shot] = stretch.edit
        for track in tracks:
            whole = self._objects.pop(track.earlier) if track.earlier else _Object()
            whole.tracks.append(track)
            whole.columns.append(_track_columns(stretch, frames, track))
            whole.prominences.append(prominence(track, stretch.poses))
            for index, vertices in track.outlines.items():
                if index >= stretch.continues:
                    x, y = moved(stretch.to_source, vertices).round(1).T
                    whole.outlines.append(
                        {"frame": np.full(len(x), frames["frame"][index]), "image_x": x, "image_y": y}
                    )
            self._objects[track] = whole
            if track.earlier:
                track.earlier.appearance = None

    def note_overlay(self, times: Floats) -> None:
        """Take the times at which a sticker was painted out."""
        self._overlaid += times[[0, -1]].tolist()

    def _ranked(self) -> list[_Object]:
        """Given objects first, then bodies, then pushers; the most prominent first."""
        return sorted(
            self._objects.values(),
            key=lambda whole: (
                (0, 0) if whole.given else (1 + (whole.main.kind != "body"), -sum(whole.prominences))
            ),
        )

    def _limits(self, tables: dict[str, Table]) -> Iterator[Limit]:
        shots, objects, tracks = tables["shots"], tables["objects"], tables["tracks"]
        yield from edit_limits(tables.get("edits", Table()))
        if self._overlaid:
            message = "A moving graphic, such as a sticker, lies over the picture. It counts neither way."
            yield Limit(kind="overlay", message=message, window=(min(self._overlaid), max(self._overlaid)))
        start, end = shots["t_start"][0], shots["t_end"][-1]
        marks: tuple[Point | Box, ...] = (*self.settings.points, *self.settings.boxes)
        if late := [mark.t for mark in marks if mark.t > end + LATE_MARK]:
            raise PivotError(f"an object is marked at {late[0]:g} s, but the picture ends at {end:.2f} s")
        if objects.text("kind")[:1] != ["body"]:
            yield Limit(
                kind="no_track",
                message="No free object was seen to move.",
                window=(start, end),
            )
        elif (share := np.mean(tracks["quality"][tracks["object"] == 0] >= TRUSTED)) < POOR_SHARE:
            message = f"The main object was followed well in only {share:.0%} of its frames."
            yield Limit(
                kind="poor_track", message=message, window=(objects["t_start"][0], objects["t_end"][0])
            )

    def record(self) -> Record:
        """The tables and their limits; nothing if there was no picture."""
        if not self._frames:
            return Record()
        frames = [_joined(parts) for parts in self._frames.values()]
        shots = [
            {"shot": f["shot"][0], **_window(f), "camera_motion": f["camera_shift"].max()} for f in frames
        ]
        samples, objects, outlines, ranked = [], [], [], self._ranked()
        for number, whole in enumerate(ranked):
            columns = _joined(whole.columns)
            samples.append({"object": np.full(len(columns["t"]), number)} | columns)
            share = sum(whole.prominences) / max(sum(ranked[0].prominences), 1e-9)
            objects.append(
                {"object": number, "prominence": 1 if whole.given else round(min(share, 1), 3)}
                | whole.row(columns)
            )
            outlines += [{"object": np.full(len(part["frame"]), number)} | part for part in whole.outlines]
        tables = {
            "tracks": table_of("tracks", _joined(samples)) if samples else Table(),
            "objects": table_of_rows("objects", objects),
            "frames": table_of("frames", _joined(frames)),
            "shots": table_of_rows("shots", shots),
        }
        if self._edits:
            tables["edits"] = edit_table(self._edits, tables["shots"])
        if outlines:
            tables["outlines"] = table_of("outlines", _joined(outlines))
        return Record(tables=tables, limits=list(self._limits(tables)))
