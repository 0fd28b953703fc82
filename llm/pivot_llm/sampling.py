"""Six deterministic policies that say which moments of a record matter most."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, zip_longest

import numpy as np

from pivot.record import Floats, Record, Table
from pivot_llm.footage import span_of

HALVINGS = 5  # Uniform coverage then offers 33 moments, more than any caller takes.
MOST_OBJECTS = 4  # The most prominent ones. Pairs grow with the square of their number.


def _paths(record: Record) -> Iterator[Table]:
    tracks = record.table("tracks")
    for identity in np.unique(tracks["object"])[:MOST_OBJECTS]:
        yield tracks.take(tracks["object"] == identity)


def _peaks(times: Floats, values: Floats) -> list[float]:
    """The times of the local maxima, highest first."""
    inner = values[1:-1]
    rows = np.flatnonzero((inner > values[:-2]) & (inner >= values[2:])) + 1
    return [float(time) for time in times[rows[np.argsort(-values[rows], kind="stable")]]]


def _in_turn(rankings: Iterable[Iterable[float]]) -> list[float]:
    """The best of each ranking, then the second best of each, and so on."""
    return [time for rank in zip_longest(*rankings) for time in rank if time is not None and time == time]


def _relation(record: Record) -> list[float]:
    """Closest approaches of two objects, or of an object and a hand."""
    paths = list(_paths(record))
    rankings = [_peaks(path["t"], -path["pusher_gap"]) for path in paths]
    for one, other in combinations(paths, 2):
        times, here, there = np.intersect1d(one["t"], other["t"], return_indices=True)
        gap = np.hypot(one["x"][here] - other["x"][there], one["y"][here] - other["y"][there])
        rankings.insert(0, _peaks(times, -gap))
    return _in_turn(rankings)


def _kinematic(record: Record) -> list[float]:
    """The sharpest changes of velocity, and the highest points."""
    rankings = []
    for path in _paths(record):
        with np.errstate(all="ignore"):
            velocity = np.diff(path["x"] + 1j * path["y"]) / np.diff(path["t"])
        rankings += [_peaks(path["t"][1:-1], np.abs(np.diff(velocity))), _peaks(path["t"], -path["y"])]
    return _in_turn(rankings)


def _area_change(record: Record) -> list[float]:
    """The fastest changes of area, and its extremes."""
    rankings = []
    for path in _paths(record):
        times, area = path["t"], path["area"]
        rankings += [_peaks(times[1:], np.abs(np.diff(area))), _peaks(times, area), _peaks(times, -area)]
    return _in_turn(rankings)


def _sound_onset(record: Record) -> list[float]:
    """The onsets of sounds, loudest first."""
    sounds = record.table("sounds")
    return _in_turn([sounds["t"][np.argsort(-sounds["peak_level"], kind="stable")].tolist()])


def _hybrid_event(record: Record) -> list[float]:
    """Contacts and the other policies' moments, in turn."""
    policies = (_kinematic, _sound_onset, _relation, _area_change)
    return _in_turn([record.table("contacts")["t"].tolist(), *(policy(record) for policy in policies)])


def _uniform(record: Record) -> list[float]:
    """The ends, the middle, then the middle of each gap that is left."""
    start, end = span_of(record)
    shares = [0, 1, *(odd / 2**level for level in range(1, HALVINGS + 1) for odd in range(1, 2**level, 2))]
    return [start + share * (end - start) for share in shares]


POLICIES: dict[str, Callable[[Record], list[float]]] = {
    "relation": _relation,
    "kinematic": _kinematic,
    "area change": _area_change,
    "sound onset": _sound_onset,
    "hybrid event": _hybrid_event,
    "uniform": _uniform,
}

POLICY_OF_EVENT = {
    "collision": "relation",
    "flight": "kinematic",
    "rolling": "kinematic",
    "oscillation": "kinematic",
    "deformation": "area change",
    "strike": "sound onset",
    "bounce": "hybrid event",
    "several": "hybrid event",
    "none": "uniform",
}


def policy_for(events: Iterable[str | None]) -> str:
    """The policy for the events that the captions name; the broadest if they differ or name none."""
    policies = {POLICY_OF_EVENT[event] for event in events if event}
    return policies.pop() if len(policies) == 1 else "hybrid event"


def moments(record: Record, policy: str, focus: Sequence[tuple[float, float]] = ()) -> list[float]:
    """Times in order of importance: the best in each `focus` window, the policy's own, then even coverage."""
    ranked = POLICIES[policy](record) + _uniform(record)
    inside = [next((t for t in ranked if start <= t <= end), (start + end) / 2) for start, end in focus]
    return inside + ranked


def spaced(times: Iterable[float], gap: float, count: int) -> list[float]:
    """The first `count` of these that lie more than `gap` from every one taken before."""
    taken: list[float] = []
    for time in times:
        if len(taken) < count and all(abs(time - other) > gap for other in taken):
            taken.append(time)
    return taken
