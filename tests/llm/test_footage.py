import io
import wave
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np

from pivot.record import Record, table_of
from pivot_llm.footage import Still, recording, sheet


def pixels(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).astype(int)


def test_a_sheet_holds_the_nearest_frames_in_the_order_asked(footage, bounces):
    page = pixels(sheet(footage, bounces(), [Still(99.0), Still(0.51)]))
    assert page[200, 280].min() > 200
    assert page[50, 322 + 70].min() > 200


def test_a_sheet_has_a_bounded_size_however_many_frames_it_holds(footage, bounces):
    assert max(pixels(sheet(footage, bounces(), [Still(t / 10) for t in range(40)])).shape) <= 1024


def test_the_track_is_drawn_only_within_the_window(footage, bounces):
    page = pixels(sheet(footage, bounces(), [Still(1.5, "f1", (1.0, 2.0))]))
    columns = np.flatnonzero((page[..., 2] - page[..., 1] > 40).any(axis=0))
    assert abs(columns.min() - 100) <= 3
    assert abs(columns.max() - 160) <= 3


def test_a_long_sound_is_cut_to_ten_seconds_from_just_before_its_first_event(footage):
    samples = np.zeros(60 * 8000, np.float32)
    samples[30 * 8000] = 1
    long = replace(footage, sound=lambda: SimpleNamespace(samples=samples, rate=8000, start=0.0))
    record = Record(tables={"sounds": table_of("sounds", {"t": [30.0]})})
    with wave.open(io.BytesIO(recording(long, record))) as file:
        heard = np.frombuffer(file.readframes(10**7), "<i2")
    assert (len(heard), heard.argmax()) == (160_000, 16_000)
