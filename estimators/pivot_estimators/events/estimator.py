"""Runs the stages of event finding on each shot, and writes the tables."""

from collections import defaultdict
from itertools import count

import numpy as np

from pivot.estimator import Clip
from pivot.record import Column, Floats, Limit, Record, Table, catalogue, table_of, table_of_rows
from pivot_estimators.events.area_changes import area_change_rows
from pivot_estimators.events.cadence import fit_cadence
from pivot_estimators.events.climbs import climb_rows
from pivot_estimators.events.collisions import Meeting, collision_row, find_meetings, pair_rows
from pivot_estimators.events.falls import fall_rows, metres_per_pixel
from pivot_estimators.events.flights import acceleration_range, find_flights, flight_row
from pivot_estimators.events.gravity import find_down
from pivot_estimators.events.holds import find_holds
from pivot_estimators.events.impacts import contact_row
from pivot_estimators.events.jumps import jump_rows
from pivot_estimators.events.kinematics import motion_columns, segment_row
from pivot_estimators.events.mover import Mover, Role, Row
from pivot_estimators.events.resizings import resizing_rows
from pivot_estimators.events.speed_changes import speed_change_rows
from pivot_estimators.events.surfaces import surface_rows
from pivot_estimators.events.swings import find_swings
from pivot_estimators.events.sync import sync_table
from pivot_estimators.events.trace import NOMINAL_SIZE, WINDOW, Trace, path_of, trusted, with_scatter

# A track below either of these may be a patch of something else, so its motion is given no name.
BODY_QUALITY = 0.5
BODY_PROMINENCE = 0.15
# Sizes. The gap that trackers report when they look for a hand and find none.
CLEAR_GAP = 10.0


class EventEstimator:
    """Reads only the record, so it also serves a table of `t, x, y` and a corrected track."""

    version = "1"

    def measure(self, clip: Clip, known: Record) -> Record:
        tracks = _untouched(known.table("tracks")) if clip.settings.untouched else known.table("tracks")
        shots = np.nan_to_num(tracks["shot"])
        rows: dict[str, list[Row]] = defaultdict(list)
        motion: list[dict[str, Floats]] = []
        limits = []
        if len(tracks) and not (tracks["size"] > 0).any():
            message = (
                f"The track gives no object size, so a diameter here is {NOMINAL_SIZE:.0%} of its extent."
            )
            limits.append(Limit(kind="nominal-size", message=message))
        ids = count(), count()
        earlier: list[Mover] = []
        for shot in np.unique(shots):
            own = tracks.take(shots == shot)
            movers, ratio = _movers(known, own, float(shot))
            if not movers:
                continue
            window = min(mover.path.t[0] for mover in movers), max(mover.path.t[-1] for mover in movers)
            if ratio:
                message = f"The frames were resampled from {ratio:.3g} times as many; that was undone."
                limits.append(Limit(kind="resampled", message=message, window=window))
            bodies = [mover for mover in movers if mover.role == "body"]
            down, shown = find_down(bodies, upright="frames" in known.tables)
            rows["scene"].append(
                {
                    "shot": shot,
                    "t_start": window[0],
                    "t_end": window[1],
                    "down_x": down[0],
                    "down_y": down[1],
                    "down_shown": shown,
                    "cadence": ratio or 1.0,
                    "real_time": clip.settings.real_time,
                    "object_size": clip.settings.object_size,
                }
            )
            for mover in bodies:
                rows["swings"] += find_swings(mover, down)
                find_holds(mover, down)
                find_flights(mover, down)
            for mover in movers:
                for segment in mover.segments if mover.role != "body" else ():
                    segment.kind = "rest" if segment.kind == "rest" else "other"
            meetings = list(find_meetings(bodies))
            for mover in movers:
                _number(mover, *ids)
                _describe(clip, mover, down, meetings, rows)
                motion += [motion_columns(mover, segment) for segment in mover.segments]
            rows["collisions"] += filter(None, map(collision_row, meetings))
            rows["jumps"] += jump_rows(earlier, bodies)
            earlier = bodies
            for mover in bodies:
                rows["resizings"] += resizing_rows(mover, own)
                rows["climbs"] += climb_rows(mover, own, _repeated_frames(known), down)
            if _wanted(clip, "pairs"):
                rows["pairs"] += pair_rows(movers)
            if pixel := metres_per_pixel(known, movers[0], clip.settings.object_size):
                rows["falls"] += [row for mover in bodies for row in fall_rows(mover, down, pixel)]
        tables = {name: table_of_rows(name, found) for name, found in rows.items() if found}
        if motion:
            columns = {name: np.concatenate([part[name] for part in motion]) for name in motion[0]}
            tables["motion"] = table_of("motion", columns)
        retimed = "speed change" in known.table("edits").text("kind")
        if "contacts" in tables and (
            sync := sync_table(tables["contacts"], known.table("sounds"), tables["scene"], retimed=retimed)
        ):
            tables["sync"] = sync
        if _wanted(clip, "stretches") or _wanted(clip, "paths"):
            from pivot_estimators.passive import stretch_tables  # It builds on this package.

            tables |= stretch_tables(known.merged(Record(tables=tables)))
        return Record(tables=tables, limits=limits)


def _untouched(tracks: Table) -> Table:
    clear = Column(unit="size", values=np.full(len(tracks), CLEAR_GAP))
    return Table(columns=tracks.columns | {"pusher_gap": clear})


def _roles(objects: Table) -> dict[float, Role]:
    roles: dict[float, Role] = defaultdict(lambda: "body")
    faint = (objects["quality"] < BODY_QUALITY) | (objects["prominence"] < BODY_PROMINENCE)
    for object_id, kind, is_faint in zip(objects["object"], objects.text("kind"), faint, strict=True):
        roles[object_id] = "pusher" if kind == "pusher" else "clutter" if is_faint else "body"
    return roles


def _repeated_frames(known: Record) -> Floats:
    frames = known.table("frames")
    return np.extract(frames["repeated"] == 1, frames["frame"])


def _movers(known: Record, tracks: Table, shot: float) -> tuple[list[Mover], float | None]:
    """The shot's objects on their true clock, and the ratio of any frame-rate conversion."""
    frames, roles = known.table("frames"), _roles(known.table("objects"))
    ids = np.nan_to_num(tracks["object"])
    found: dict[float, tuple[Trace, Trace]] = {}
    for object_id in np.unique(ids):
        seen = path_of(
            tracks, np.flatnonzero(ids == object_id), known.source.height if known.source else None
        )
        path = trusted(seen, tracks, _repeated_frames(known))
        if len(path) > WINDOW:
            found[float(object_id)] = path, seen
    if not found:
        return [], None
    times = (
        frames["t"][frames["shot"] == shot]
        if len(frames)
        else np.unique(tracks["t"][np.isfinite(tracks["t"])])
    )
    timed = [path for object_id, (path, _) in found.items() if roles[object_id] == "body"]
    cadence = fit_cadence(timed, times) if timed else None
    movers = [
        Mover(
            shot,
            object_id,
            roles[object_id],
            with_scatter(cadence.undo(path) if cadence else path),
            seen,
            sized=bool((tracks["size"][seen.row] > 0).any()),
        )
        for object_id, (path, seen) in found.items()
    ]
    for mover in movers:
        mover.neighbours = [other for other in movers if other is not mover]
    return movers, cadence.ratio if cadence else None


def _number(mover: Mover, segment_ids: "count[int]", run_ids: "count[int]") -> None:
    """Give ids to the segments. A gap, a rest, a hold or a push starts a new run."""
    last = None
    for segment in mover.segments:
        passive = (
            last is not None
            and segment.follows
            and not {last.kind, segment.kind} & {"rest", "held"}
            and not (segment.start and mover.is_pushed(segment.start))
        )
        segment.id = next(segment_ids)
        segment.run = last.run if last and passive else next(run_ids)
        last = segment


def _describe(
    clip: Clip, mover: Mover, down: Floats, meetings: list[Meeting], rows: dict[str, list[Row]]
) -> None:
    whole = {"handled": mover.handled, "acceleration_range": acceleration_range(mover, down)}
    padded = [None, *mover.segments, None]
    for before, segment, after in zip(padded, mover.segments, padded[2:], strict=False):
        rows["segments"].append(segment_row(mover, segment, before, after, down))
        if segment.kind == "flight":
            rows["flights"].append(flight_row(mover, segment, down) | whole)
    contacts = [contact_row(mover, *joint, down, meetings) | whole for joint in mover.joints()]
    rows["contacts"] += contacts
    on_request = {
        "surfaces": surface_rows(mover, contacts, down),
        "area_changes": area_change_rows(mover),
        "speed_changes": speed_change_rows(mover, down),
    }
    for name, found in on_request.items():
        if mover.role == "body" and _wanted(clip, name):
            rows[name] += found


def _wanted(clip: Clip, table: str) -> bool:
    """Whether a law, or an estimator that runs later, may read this table."""
    return bool(clip.settings.also) or clip.wants(*(f"{table}.{name}" for name in catalogue()[table].fields))
