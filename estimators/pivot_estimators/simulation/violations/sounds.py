"""Violations in the sound alone. The picture stays lawful."""

from dataclasses import replace

import numpy as np

from pivot_estimators.simulation.dynamics import run
from pivot_estimators.simulation.motion import Motion
from pivot_estimators.simulation.stage import Stage, Voice
from pivot_estimators.simulation.violations.registry import violation

# Multiples of the jitter for successive impacts. No offset or steady drift fits them.
JITTER_PATTERN = (0.0, 1.0, -1.0, 0.5, -0.8, 0.9, -0.4)


@violation(0.05, "ball_bounce", "dribble")
def sound_jitter(stage: Stage, size: float) -> Motion:
    """Impacts sound early or late by up to this many seconds."""
    motion = run(stage)
    shifts = size * np.resize(JITTER_PATTERN, len(motion.knocks))
    motion.knocks = [
        replace(knock, t=knock.t + shift) for knock, shift in zip(motion.knocks, shifts, strict=True)
    ]
    return motion


@violation(1.0, "ball_bounce", largest=1)
def silent_impact(stage: Stage, size: float) -> Motion:
    """The second impact loses this share of its amplitude."""
    motion = run(stage)
    second = motion.knocks.pop(1)
    if size < 1:
        motion.knocks.insert(1, replace(second, speed=second.speed * (1 - size)))
    return motion


@violation(1.0, "ball_bounce")
def extra_impact(stage: Stage, size: float) -> Motion:
    """An impact is heard at the second apex, with this share of the amplitude of the one before."""
    motion = run(stage)
    before, after = motion.knocks[1:3]
    motion.knocks.insert(2, replace(before, t=(before.t + after.t) / 2, speed=before.speed * size))
    return motion


@violation(1.0, "ball_bounce")
def inverted_loudness(stage: Stage, size: float) -> Motion:
    """Amplitude goes as speed to the power of minus this, so that softer impacts are louder."""
    motion = run(stage)
    fastest = max(knock.speed for knock in motion.knocks)
    # A cap keeps the last faint taps from drowning the rest.
    motion.knocks = [replace(knock, speed=min(fastest / knock.speed, 6) ** size) for knock in motion.knocks]
    return motion


@violation(1.5, "ball_bounce")
def changing_voice(stage: Stage, size: float) -> Motion:
    """Every second impact rings 1 + size times higher and longer."""
    motion, voice = run(stage), stage.bodies[0].voice
    other = Voice(voice.pitch * (1 + size), voice.decay * (1 + size))
    motion.knocks[1::2] = [replace(knock, voice=other) for knock in motion.knocks[1::2]]
    return motion


@violation(1.0, "roll")
def lingering_roll(stage: Stage, size: float) -> Motion:
    """The rolling noise never falls below this share of its loudest, though the ball stops."""
    motion = run(stage)
    motion.rolling = np.maximum(motion.rolling, size * motion.rolling.max())
    return motion
