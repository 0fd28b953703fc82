"""Synthesises what a microphone at the camera hears: knocks, rolling, hiss and the room."""

import numpy as np
from numpy.random import Generator

from pivot.record import Floats
from pivot_estimators.simulation.motion import Knock, Motion

RATE = 48_000  # Hz
SPEED_OF_SOUND = 343.0  # m/s
# Resonances as multiples of the lowest, with their strengths. Like a shell's, they are not harmonic.
MODES = ((1.0, 1.0), (1.59, 0.6), (2.33, 0.4), (3.17, 0.25))
CLICK_DECAY = 0.0015  # s
ECHO_DECAY = 0.04  # s, a small furnished room
# Of full scale: the loudest knock, the noise of rolling at 1 m/s, a balloon's jet, and the room.
KNOCK_LEVEL, ROLLING_LEVEL, HISS_LEVEL, ROOM_LEVEL = 0.6, 0.02, 0.05, 0.0004
# m/s. Gentler scenes are not turned up any further.
FULL_SPEED = 1.0


def _band_noise(count: int, low: float, high: float, rng: Generator) -> Floats:
    frequency = np.fft.rfftfreq(count, 1 / RATE)
    gain = frequency / np.hypot(frequency, low) / (1 + (frequency / high) ** 2)
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) * gain, count)
    return np.asarray(noise / noise.std(), dtype=np.float64)


def _ring(knock: Knock, t: Floats, rng: Generator) -> Floats:
    """A knock of about unit peak, `t` seconds after its onset."""
    ring = sum(
        strength
        * np.sin(2 * np.pi * knock.voice.pitch * mode * t)
        * np.exp(-t * mode**0.5 / knock.voice.decay)
        for mode, strength in MODES
        if knock.voice.pitch * mode < RATE / 2
    )
    noise = rng.standard_normal(len(t)) * (0.4 * np.exp(-t / CLICK_DECAY) + 0.015 * np.exp(-t / ECHO_DECAY))
    return np.asarray((ring + noise) / 2, dtype=np.float64)


def soundtrack(motion: Motion, delay: float, rng: Generator) -> Floats:
    """Mono samples at RATE, in which everything is heard `delay` seconds after it happens."""
    count = round(motion.stage.duration * RATE)
    t = np.arange(count) / RATE - delay
    samples = ROOM_LEVEL * rng.standard_normal(count)
    for envelope, level, band in (
        (motion.rolling, ROLLING_LEVEL, (150, 1200)),
        (motion.hiss, HISS_LEVEL, (2500, 9000)),
    ):
        if envelope.any():
            samples += level * np.interp(t, motion.t, envelope) * _band_noise(count, *band, rng)
    fastest = max([FULL_SPEED, *(knock.speed for knock in motion.knocks)])
    for knock in motion.knocks:
        start, end = np.searchsorted(t, [knock.t, knock.t + 6 * max(knock.voice.decay, ECHO_DECAY)])
        samples[start:end] += KNOCK_LEVEL * knock.speed / fastest * _ring(knock, t[start:end] - knock.t, rng)
    return np.clip(samples, -1, 1)
