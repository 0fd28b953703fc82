import numpy as np
import pytest
from motions import SIZE, events_of

T = np.arange(0, 4, 1 / 30)


def test_a_pendulum_swings_and_never_bounces():
    angle = 0.5 * np.exp(-0.1 * T) * np.cos(2 * np.pi * T / 1.2)
    record = events_of(T, (300 * np.sin(angle), 300 * np.cos(angle)))
    swings = record.table("swings")
    assert swings["duration"] == pytest.approx([0.6] * 5, abs=0.01)
    assert (np.diff(swings["travel"]) < 0).all()
    assert (swings["sag"] > 0.05).all()
    assert not {"flights", "contacts"} & set(record.tables)


def test_a_hanging_spring_is_not_taken_for_bouncing():
    record = events_of(T, (0.0, 60 * np.cos(2 * np.pi * T / 0.7)))
    assert set(record.table("segments").text("kind")) == {"swing"}
    assert record.table("swings")["tilt"] == pytest.approx(0, abs=0.05)


def test_a_level_roll_from_rest_is_no_flight():
    segments = events_of(T, (200 * np.maximum(T - 1.01, 0), 0.0)).table("segments")
    assert segments.text("kind") == ["rest", "glide"]
    assert segments["t_start"][1] == pytest.approx(1.01, abs=0.004)
    assert segments["descent"][1] == pytest.approx(0, abs=0.01)


def test_a_collision_has_both_velocities_before_and_after():
    after = np.maximum(T - 2.01, 0)
    record = events_of(T, (200 * (T - 2.01) - 150 * after, 0.0), (SIZE + 150 * after, 0.0))
    collisions = record.table("collisions")
    assert collisions["t"] == pytest.approx([2.01], abs=0.004)
    speeds = [collisions[name][0] for name in ("a_vx_in", "a_vx_out", "b_vx_in", "b_vx_out")]
    assert speeds == pytest.approx([200, 50, 0, 150], abs=8)
    assert record.table("contacts").text("kind") == ["collision", "collision"]
    pairs = record.table("pairs")
    assert np.median(pairs["closing_speed"][pairs["t"] < 2]) == pytest.approx(200 / SIZE, rel=0.05)


def test_the_throw_before_a_flight_is_held():
    t = np.arange(0, 1.5, 1 / 30)
    free = np.maximum(t - 0.5, 0)
    height = 1000 * np.minimum(t, 0.5) ** 2 + 1000 * free - 1000 * free**2
    record = events_of(t, (0.0, -height), pusher_gap=np.where(t < 0.52, 0.0, 5.0))
    assert record.table("segments").text("kind") == ["held", "flight"]
    assert record.table("flights")["acceleration"] == pytest.approx([2000 / SIZE], rel=0.02)


def test_velocity_is_never_smoothed_across_a_contact():
    motion = events_of(T, (150 * np.abs(T - 2.01), 0.0)).table("motion")
    assert motion["vx"] == pytest.approx(150 * np.sign(motion["t"] - 2.01), abs=5)


def test_a_lasting_change_of_area_is_an_event_and_a_stray_outline_is_not():
    size = np.interp(T, [1, 2], [40, 20])
    size[100] = 60
    changes = events_of(T, (50 * T, 0.0), size=size).table("area_changes")
    assert changes["ratio"] == pytest.approx([0.25], abs=0.01)
    assert (changes["t_start"][0], changes["t_end"][0]) == pytest.approx((1, 2), abs=0.1)


@pytest.mark.parametrize("seed", range(6))
def test_coarse_frames_still_tell_a_spring_from_a_bounce(seed):
    rng = np.random.default_rng(seed)
    phase = (T + rng.uniform(-0.3, 0.3, len(T)) / 30) / 0.235
    spring = events_of(T, (0.0, 30 * np.cos(2 * np.pi * phase)), seed=seed)
    ball = events_of(T, (0.0, -240 * (phase % 1) * (1 - phase % 1)), seed=seed)
    assert "bounce" not in spring.table("contacts").text("kind")
    assert ball.table("contacts").text("kind").count("bounce") >= 12


def test_swings_are_not_compared_across_a_jump_cut():
    angle = 0.3 * np.cos(2 * np.pi * np.where(T < 2.03, T, T + 0.33) / 0.7)
    swings = events_of(T, (300 * np.sin(angle), 300 * np.cos(angle))).table("swings")
    assert len(np.unique(swings["train"])) == 2
    assert swings["duration"] == pytest.approx(0.35, abs=0.01)


def test_a_sudden_change_of_speed_is_an_event_and_a_steady_pull_is_not():
    changes = events_of(T, (40 * np.minimum(T, 2), -400 * np.maximum(T - 2, 0))).table("speed_changes")
    assert changes["t_start"] == pytest.approx([2], abs=0.05)
    assert (changes["speed_before"][0], changes["speed_after"][0]) == pytest.approx((2, 20), rel=0.1)
    assert (changes["descent"][0], changes["turn"][0]) == pytest.approx((-np.pi / 2, np.pi / 2), abs=0.05)
    assert "speed_changes" not in events_of(T, (100 * T**2, 0.0)).tables


def test_a_steady_roll_down_the_picture_is_not_airborne():
    after = np.maximum(T - 2.01, 0)
    record = events_of(T, (0.0, 200 * (T - 2.01) + T**2 - 4 - 150 * after), (0.0, SIZE + 150 * after))
    assert record.table("collisions")["airborne"].tolist() == [0]
