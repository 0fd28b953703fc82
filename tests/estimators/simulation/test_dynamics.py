import math
import sys
from dataclasses import replace

import numpy as np
import pytest

from pivot.errors import MissingExtraError
from pivot_estimators.simulation import SCENES, simulate
from pivot_estimators.simulation.dynamics import run
from pivot_estimators.simulation.stage import Body, Part, Stage

STEEL = Body("ball", (Part("sphere", (0.02,), (1, 1, 1)),), (0, 0, 0.52), mass=0.26, restitution=0.8)


def test_a_heavy_ball_lands_when_and_as_fast_as_galileo_says():
    first, second, *_ = run(Stage((STEEL,))).impacts
    assert first.t == pytest.approx(math.sqrt(2 * 0.5 / 9.81), abs=0.0015)
    assert first.speed == pytest.approx(math.sqrt(2 * 0.5 * 9.81), rel=0.01)
    assert second.speed / first.speed == pytest.approx(0.8, abs=0.03)


def test_a_contact_is_timed_where_the_paths_before_and_after_meet():
    motion = run(Stage((STEEL,)))
    for impact in motion.impacts[:4]:
        lag = motion.t - impact.t
        before, after = (
            np.polyfit(lag[side], motion.position[side, 0, 2], 2)
            for side in ((lag > -0.1) & (lag < -0.005), (lag > 0.005) & (lag < 0.1))
        )
        assert np.abs(np.roots(before - after)).min() < 0.0003


def test_air_slows_a_light_ball():
    heavy, light = (run(Stage((replace(STEEL, mass=mass),))).impacts[0] for mass in (0.26, 0.0027))
    drag = 0.5 * 1.2 * 0.47 * math.pi * 0.02**2 / 0.0027
    assert light.speed / heavy.speed == pytest.approx(1 - drag * 0.5 / 2, abs=0.005)


def test_a_ball_rolls_down_a_slope_at_five_sevenths_of_the_pull():
    motion = simulate("slope").film.motion
    early = motion.t < 0.9
    acceleration = np.linalg.norm(2 * np.polyfit(motion.t[early], motion.position[early, 0], 2)[0])
    pull = 9.81 * math.sin(motion.stage.fixtures[0].turn[1])
    assert acceleration == pytest.approx(5 / 7 * pull, rel=0.06)


def test_a_collision_keeps_momentum():
    motion = simulate("ball_collision").film.motion
    (hit,) = (impact for impact in motion.impacts if (impact.body, impact.other) == (0, 1))
    velocity = np.diff(motion.position[:, :2].sum(axis=1), axis=0)
    before, after = velocity[motion.tick(hit.t + np.array([-0.004, 0.004]))]
    assert after[:2] == pytest.approx(before[:2], abs=0.04 * before[0])


@pytest.mark.parametrize("seed", range(3))
def test_a_hand_keeps_a_dribble_going(seed):
    truth = simulate("dribble", seed=seed).truth
    on_floor = truth.contact_speed[truth.contact_objects[:, 1] == -1]
    assert len(on_floor) >= 5
    assert on_floor.min() > 0.9 * on_floor.max()


@pytest.mark.parametrize("scene", SCENES)
def test_the_main_object_moves_or_shrinks_in_view(scene):
    truth = simulate(scene, seed=1, camera="left").truth
    centre, size = truth.centre[:45, 0], truth.size[:, 0]
    assert ((centre > 0) & (centre < (480, 320))).all()
    assert np.ptp(centre, axis=0).max() > 2 * size[0] or size[-1] < size[0] / 2


def test_without_mujoco_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "mujoco", None)
    with pytest.raises(MissingExtraError, match="'sim' extra"):
        run(Stage((STEEL,)))
