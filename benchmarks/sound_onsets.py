"""Onset accuracy on simulated episodes, and the time that the sound estimator takes.

Usage: python benchmarks/sound_onsets.py [FIRST_SEED]
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from pivot.estimator import Clip
from pivot.record import Record
from pivot_estimators.media import Sound, read_sound, write_clip
from pivot_estimators.simulation import simulate
from pivot_estimators.sound import SoundEstimator, measure_sound

SCENES = ("ball_bounce", "coin_drop", "dribble", "ball_collision", "drop")
SEEDS = 10
NOISE = {"quiet room": 0.0, "noise at -50 dB": 10 ** (-50 / 20), "noise at -35 dB": 10 ** (-35 / 20)}
DISTINCT = 0.025  # s. A true onset counts if the one before it is at least this far away.
PAIRED = 0.01  # s
BLANK = [(time, np.zeros((16, 16, 3), np.uint8)) for time in (0.0, 0.04)]


def accuracy(path: Path, first_seed: int) -> None:
    """Print how many onsets are found after AAC compression, how closely, and how honestly."""
    episodes = [simulate(scene, seed=first_seed + seed) for scene in SCENES for seed in range(SEEDS)]
    print("condition        onsets  found  spurious  median error  within 1 ms  95 % interval covers")
    for name, noise in NOISE.items():
        errors, sds, wanted, spurious = [], [], 0, 0
        for index, episode in enumerate(episodes):
            sound, truth = episode.sound(), np.sort(episode.truth.onset_t)
            hiss = np.random.default_rng(index).normal(0, noise, len(sound.samples))
            write_clip(path, BLANK, Sound(sound.samples + hiss, sound.rate))
            sounds = SoundEstimator().measure(Clip(path), Record()).table("sounds")
            gaps = sounds["t"][:, None] - truth
            spurious += ((np.abs(gaps) > PAIRED).all(axis=1) & (sounds["impact"] >= 0.5)).sum()
            counted = (np.diff(truth, prepend=0) >= DISTINCT) & (truth < sound.end - DISTINCT)
            rows, columns = np.nonzero((np.abs(gaps) <= PAIRED) & counted)
            errors += gaps[rows, columns].tolist()
            sds += sounds.sd("t")[rows].tolist()
            wanted += counted.sum()
        miss = np.abs(errors)
        print(
            f"{name:16} {wanted:6} {len(miss) / wanted:6.1%} {spurious:9} {np.median(miss) * 1e3:10.2f} ms "
            f"{np.mean(miss <= 0.001):12.1%} {np.mean(miss <= 1.96 * np.array(sds)):21.1%}"
        )


def speed(path: Path) -> None:
    """Print the processor time for a short and a long sound, with every field measured."""
    sound = simulate("ball_bounce", duration=5).sound()
    for repeats in (2, 120):
        write_clip(path, BLANK, Sound(np.tile(sound.samples, repeats), sound.rate))
        clip, spent = Clip(path), []
        for _ in range(3):
            begun = time.process_time()
            decoded = read_sound(clip)
            halfway = time.process_time()
            events = len(measure_sound(clip, decoded).table("sounds"))
            spent.append((halfway - begun, time.process_time() - halfway))
        decoding, measuring = np.min(spent, axis=0) * 1e3
        print(f"{5 * repeats} s, {events} events: {decoding:.0f} ms decoding, {measuring:.0f} ms measuring")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        accuracy(Path(folder, "clip.mp4"), int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
        speed(Path(folder, "clip.mp4"))
