from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from scripted_server import ScriptedServer

from pivot.consultation import LlmOptions
from pivot.law import parse_law
from pivot.pipeline import judge
from pivot.record import Record, Source, table_of
from pivot_llm import Consultant, Footage
from pivot_llm.server import server_model

LAWS = [
    """
id: heights
title: Rebounds do not grow
table: flights
fields: {h: {column: apex_height, unit: size}}
unless: [{id: stairs, because: the ball may be on steps}]
constraint: next(h) <= h
""",
    """
id: gravity
title: Arcs share one acceleration
table: flights
fields: {a: {column: acceleration, unit: size/s^2}}
unless: [{id: thread, because: it may hang on a thread}]
constraint: next(a) == a
tolerance: {relative: 0.2, because: depth}
""",
    """
id: swings
title: Swings decay
table: swings
fields: {a: {column: amplitude}}
constraint: next(a) <= a
""",
    """
id: material
title: The sound suits the materials
table: sounds
fields: {t: {unit: s}}
applies: [count(t) >= 1]
qualitative: Does the sound suit the materials?
""",
]


def height_at(t):
    return 200 - 150 * np.abs(np.sin(np.pi * t))


@pytest.fixture(autouse=True)
def _nothing_inherited(monkeypatch, tmp_path):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.setenv("PIVOT_CACHE_DIR", str(tmp_path / "cache"))
    server_model.cache_clear()


@pytest.fixture
def server():
    with ScriptedServer() as scripted:
        yield scripted


@pytest.fixture(scope="session")
def laws():
    return [parse_law(text) for text in LAWS]


@pytest.fixture(scope="session")
def bounces():
    """Four seconds of a ball that lands once a second, with apexes of the given heights."""

    def record(heights=(3.0, 2.0, 2.8, 1.0)):
        frame = np.arange(121)
        t, ones = frame / 30, np.ones(121)
        x, y, hits = 40 + 60 * t, height_at(t), np.array([1.0, 2.0, 3.0])
        track = {"object": 0 * ones, "frame": frame, "t": t, "x": x, "y": y, "size": 20 * ones}
        flights = {"t_start": np.arange(4), "t_end": np.arange(1, 5), "apex_height": heights}
        flights |= {"apex_height_sd": [0.01] * 4, "acceleration": [50] * 4, "acceleration_sd": [0.5] * 4}
        columns = {
            "frames": {"t": t, "frame": frame},
            "tracks": track | {"image_x": x, "image_y": y, "area": 314 * ones},
            "flights": flights,
            "contacts": {"t": hits, "object": [0] * 3, "kind": ["bounce"] * 3},
            "sounds": {"t": hits + 0.2, "peak_level": [-20, -6, -12]},
        }
        return Record(
            source=Source(duration=4.0, has_picture=True, has_sound=True),
            tables={name: table_of(name, table) for name, table in columns.items()},
        )

    return record


@pytest.fixture(scope="session")
def footage():
    def frame(t):
        def image(width, height):
            pixels = np.full((240, 320, 3), 90, np.uint8)
            cv2.circle(pixels, (round(40 + 60 * t), round(height_at(t))), 10, (255, 255, 255), -1)
            return cv2.resize(pixels, (width, height))

        return SimpleNamespace(time=t, view=SimpleNamespace(x=0, y=0, width=320, height=240), image=image)

    sound = SimpleNamespace(samples=np.sin(np.arange(32_000, dtype=np.float32)), rate=8000, start=0.0)
    return Footage(lambda: map(frame, np.arange(121) / 30), lambda: sound)


@pytest.fixture
def consult(server, laws, bounces, footage):
    """The report on a record, by default one with a growing rebound, after every stage has run."""

    def run(record=None, *, laws=laws, footage=footage, **options):
        record = record or bounces()
        consultant = Consultant(LlmOptions(**{"model": "m", "url": server.url} | options), footage)
        consultant.caption(record)
        record = consultant.with_priors(record)
        return judge(record, laws, path=None, seed=0, llm=consultant.consult(record, laws, seed=0))

    return run
