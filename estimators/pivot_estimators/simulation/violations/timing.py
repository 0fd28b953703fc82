"""Violations made by playing a lawful motion on a wrong clock."""

from dataclasses import replace

import numpy as np

from pivot_estimators.simulation.dynamics import run
from pivot_estimators.simulation.motion import TICK, Motion
from pivot_estimators.simulation.stage import Stage
from pivot_estimators.simulation.violations.registry import violation


def _held(motion: Motion, start: float, length: float) -> Motion:
    """The main body stands still from `start`, and then goes on."""
    motion.retime(motion.t - np.clip(motion.t - start, 0, length), [0])
    return motion


@violation(0.6, "throw", "ball_bounce")
def hovering(stage: Stage, size: float) -> Motion:
    """The body hangs at its first apex for this many seconds."""
    motion = run(replace(stage, duration=stage.duration + size))
    rising = np.diff(motion.position[:, 0, 2]) > 0
    return _held(motion, float(np.argmax(rising[:-1] & ~rising[1:]) * TICK), size)


@violation(5.0, "ball_bounce", "drop", "throw")
def slow_gravity(stage: Stage, size: float) -> Motion:
    """Gravity is 1 + size times too weak."""
    motion = run(replace(stage, duration=stage.duration * 1.5))
    motion.retime(motion.t / np.sqrt(1 + size))
    return motion


@violation(3, "ball_bounce")
def freezing(stage: Stage, size: float) -> Motion:
    """The ball stops dead on the floor at this bounce, counted from 1."""
    motion = run(stage)
    last = motion.impacts[min(max(round(size), 1), len(motion.impacts)) - 1]
    return _held(motion, last.t + TICK / 10, stage.duration)


@violation(0.3, "catapult", "slingshot")
def early_launch(stage: Stage, size: float) -> Motion:
    """The launcher moves this many seconds after the projectile has left."""
    motion = run(stage)
    motion.retime(motion.t - size, [1])
    return motion


@violation(0.5, "pendulum", "spring")
def drifting_period(stage: Stage, size: float) -> Motion:
    """The period grows by this share over the clip."""
    motion = run(stage)
    motion.retime(np.cumsum(1 / (1 + size * motion.t / stage.duration)) * TICK)
    return motion


@violation(1.0, "coin_drop", "ball_bounce")
def spreading_impacts(stage: Stage, size: float) -> Motion:
    """Each wait between impacts is longer than the last, by a quarter of this share."""
    motion = run(replace(stage, duration=stage.duration * 1.5))
    lawful = np.array([impact.t for impact in motion.impacts])
    waits = (lawful[1] - lawful[0]) * (1 + size / 4) ** np.arange(len(lawful) - 1)
    shown = lawful[0] + np.append(0, np.cumsum(waits))
    motion.retime(np.interp(motion.t, [0, *shown, shown[-1] + 100], [0, *lawful, lawful[-1] + 100]))
    return motion
