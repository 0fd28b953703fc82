"""Tracks with known events, for tests of event finding."""

from pathlib import Path

import numpy as np

from pivot.estimator import Clip
from pivot.record import Record, Source, table_of
from pivot_estimators.events import EventEstimator

SIZE = 20.0


def bouncing(t, *, restitution=0.8, gravity=2000.0, height=400.0):
    """The heights of a ball dropped at time 0, and the times of its contacts."""
    speed = np.sqrt(2 * gravity * height)
    speeds = speed * restitution ** np.arange(1, 40)
    contacts = speed / gravity + np.r_[0, np.cumsum(2 * speeds / gravity)][:-1]
    flight = np.searchsorted(contacts, t) - 1
    age = t - contacts[flight]
    rebound = np.maximum(0, speeds[flight] * age - gravity * age**2 / 2)
    return np.where(flight < 0, height - gravity * t**2 / 2, rebound), contacts


def events_of(t, *paths, noise=0.3, seed=0, **columns):
    """The record with events for objects that follow these `(x, y)` paths, filmed with some noise."""
    rng, count = np.random.default_rng(seed), len(t) * len(paths)
    tracks = {
        "object": np.repeat(np.arange(len(paths)), len(t)),
        "t": np.tile(t, len(paths)),
        "frame": np.tile(np.arange(len(t)), len(paths)),
        "size": np.full(count, SIZE),
        "pusher_gap": np.full(count, 10.0),
    }
    for axis, name in enumerate("xy"):
        exact = np.concatenate([np.broadcast_to(path[axis], t.shape) for path in paths])
        tracks |= {name: exact + rng.normal(0, noise, count), f"{name}_sd": np.full(count, noise)}
    frames = {"shot": np.zeros(len(t)), "t": t, "frame": np.arange(len(t))}
    known = Record(
        source=Source(width=1280, height=1000),
        tables={"tracks": table_of("tracks", tracks | columns), "frames": table_of("frames", frames)},
    )
    return known.merged(EventEstimator().measure(Clip(Path()), known))


def of_kind(table, kind):
    return table.take(np.array([word == kind for word in table.text("kind")], bool))
