"""The passive laws on tracks with known forces, from the cutting into stretches to the findings."""

import numpy as np
import pytest
from motions import SIZE, bouncing, events_of

from pivot.engine import evaluate
from pivot.law import load_laws

T = np.arange(90) / 30
LAWS = [law for law in load_laws() if law.id.startswith("passive.")]


def findings(x, y, t=T, **columns):
    return evaluate(LAWS, events_of(t, (x, y), **columns)).findings


def violated(*args, **columns):
    return {
        finding.law.removeprefix("passive.")
        for finding in findings(*args, **columns)
        if finding.status == "violated"
    }


def surge(t, at=1.5, seconds=0.25):
    """The distance gained from a smooth rise in speed of 1."""
    return seconds * np.logaddexp(0, (t - at) / seconds)


def test_a_slight_knock_parts_two_stretches_and_a_gradual_turn_does_not():
    knocked = events_of(T, (150 * T, 25 * np.maximum(T - 1.5, 0))).table("stretches")
    assert knocked["t_start"] == pytest.approx([0, 1.5], abs=0.15)
    assert len(events_of(T, (150 * T, 25 * surge(T))).table("stretches")) == 1


@pytest.mark.parametrize("speed", [400, 700, 1000])
@pytest.mark.parametrize("at", [1.508, 1.517, 1.525])
def test_a_ball_that_another_hits_between_two_frames_gains_no_free_speed(speed, at):
    before, after = np.minimum(T - at, 0), np.maximum(T - at, 0)
    struck, striker = 600 - 40 * before + 0.9 * speed * after, 600 - SIZE + speed * before - 20 * after
    found = evaluate(LAWS, events_of(T, (struck, 0), (striker, 0))).findings
    assert {finding.status for finding in found if "free-speed" in finding.law} <= {"supported", "uncertain"}
    assert any(excuse.id == "struck" for finding in found for excuse in finding.failure_conditions)


def test_a_touch_parts_stretches_and_an_unmeasured_one_stays_unknown():
    touched = events_of(T, (100 * T, 0), pusher_gap=np.where(T < 1, 0.0, 10.0)).table("stretches")
    assert touched["pusher_gap"].tolist() == [0, 10]
    assert not violated(100 * T - 200 * surge(T), 0, pusher_gap=np.full(len(T), np.nan))


@pytest.mark.parametrize(
    "path",
    [
        (60 * T, -bouncing(T)[0]),
        (300 * (1 - np.exp(-T)), 0),
        (200 * T - 70 * T**2, -40 * T + 14 * T**2),
        (150 * np.cos(2 * T), -30 * np.cos(2 * T) ** 2),
        (80 * T, 600 * np.maximum(T - 2.2, 0) ** 2),
    ],
    ids=["bounces", "drag", "up a ramp and back", "a swing", "off a table"],
)
def test_passive_motion_is_explained(path):
    assert {finding.status for finding in findings(*path) if "unexplained" in finding.law} == {"supported"}
    assert not violated(*path)


@pytest.mark.parametrize(
    ("law", "path"),
    [
        ("gravity-acts", (0, 150 * (T - surge(T, 0.8, 0.12) + surge(T, 2, 0.12)))),
        ("unexplained-force", (150 * T - 300 * surge(T), 0)),
        ("self-propulsion", (60 * T + 12 * T**2, 0)),
        ("gravity-acts", (0, 60 * T)),
        ("gravity-acts", (0, -60 * T)),
        ("no-free-speed", (80 * T - 240 * np.maximum(T - 1.5, 0), 0)),
    ],
    ids=["hovering", "a rounded turn", "speeding up", "a steady fall", "a steady rise", "a lively wall"],
)
def test_a_force_with_no_source_is_found(law, path):
    assert law in violated(*path)


def test_a_force_that_reverses_at_once_is_found_unless_the_course_bends_there():
    since = np.maximum(T - 1.5, 0)
    run = 200 * T - 40 * T**2 + 90 * since**2
    assert "lasting-force" in violated(run, 0)
    assert not violated(run, 0.3 * (run - run[45]) * (T > 1.5))


def test_steady_motion_up_the_picture_may_be_seen_from_above_if_it_also_runs_across():
    assert not violated(80 * np.minimum(T, 1), -60 * np.maximum(T - 1, 0))


@pytest.mark.parametrize("rate", [15, 30, 120])
def test_the_missing_force_has_its_time_and_direction_at_any_frame_rate(rate):
    t = np.arange(3 * rate) / rate
    (turn,) = (f for f in findings(150 * t - 300 * surge(t), 0, t) if "unexplained" in f.law)
    assert (turn.status, turn.moment) == ("violated", pytest.approx(1.5, abs=0.2))
    assert -300 / SIZE < turn.quantities["force_x"].value < -2 * abs(turn.quantities["force_y"].value)


def test_a_lost_frame_parts_stretches_and_is_no_force():
    path = 150 * (T + (T > 1.5) / 30), 0
    assert events_of(T, path).table("stretches")["t_start"] == pytest.approx([0, 1.53], abs=0.04)
    assert not violated(*path)


def test_gentle_turns_at_both_ends_tell_a_swing_from_bounces():
    swing, bounces = (150 * np.cos(3 * T), 0), (0, -bouncing(T)[0])
    turns = [events_of(T, path).table("stretches")["soft_turns"].max() for path in (swing, bounces)]
    assert turns == [1, 0]


def test_travel_in_depth_is_read_from_the_apparent_size():
    distance = 1280 / SIZE + 4 * (T - T.mean())
    (travel,) = events_of(T, (100 * T, 0), size=1280 / distance).table("stretches")["depth_travel"]
    assert travel == pytest.approx(4 * np.ptp(T), rel=0.05)


def test_a_change_of_speed_alone_may_be_the_clip_s():
    assert "no-free-speed" not in violated(60 * T + 120 * np.maximum(T - 1.5, 0), 0)
