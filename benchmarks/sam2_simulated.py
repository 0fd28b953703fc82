"""Mask overlap, centre error and interval coverage of `sam2` on simulated episodes.

python benchmarks/sam2_simulated.py [--first-seed 9000] [--seeds 2] [--jobs 1]
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import numpy as np

from pivot.estimator import Clip
from pivot.record import Record
from pivot_estimators.models.sam2 import Sam2Estimator
from pivot_estimators.simulation import CAMERAS, SCENES, simulate

FRAME_STEP = 3
FINE = 8  # Outlines are filled this much finer than the picture, then read at the pixels' centres.


def filled(outline, shape):
    canvas = np.zeros((shape[0] * FINE, shape[1] * FINE), np.uint8)
    if len(outline):
        cv2.fillPoly(canvas, [np.round(outline * FINE).astype(np.int32)], 1)
    return canvas[FINE // 2 :: FINE, FINE // 2 :: FINE] > 0


def score(case):
    """For the main object: its IoU in every third frame that shows it, and its trusted samples' errors."""
    scene, seed = case
    rng = np.random.default_rng([seed, list(SCENES).index(scene)])
    filming = {"exposure": rng.uniform(0.05, 0.4), "shake": rng.choice([0, 0.004])}
    camera = str(rng.choice(list(CAMERAS)))
    episode = simulate(scene, seed=seed, camera=camera, width=960, height=640, sound=False, **filming)
    with tempfile.TemporaryDirectory() as folder:
        record = Sam2Estimator().measure(Clip(episode.write(Path(folder) / "clip.mp4")), Record())
    truth, tracks, outlines = episode.truth, record.table("tracks"), record.table("outlines")
    frames = tracks["frame"].astype(int)
    errors = np.stack([tracks["image_x"], tracks["image_y"]], axis=1) - truth.centre[frames, 0]
    sizes = truth.size[frames, 0]
    on_it = tracks["object"][np.hypot(*errors.T) < sizes / 2].astype(int)
    main = np.bincount(on_it, minlength=1).argmax()
    vertices = np.stack([outlines["image_x"], outlines["image_y"]], axis=1)
    overlaps = []
    for frame in range(0, len(truth.t), FRAME_STEP):
        true = episode.film.layers(frame)[0] == 0
        if true.any():
            mask = filled(vertices[(outlines["object"] == main) & (outlines["frame"] == frame)], true.shape)
            overlaps.append((mask & true).sum() / (mask | true).sum())
    trusted = (tracks["object"] == main) & (tracks["quality"] >= 0.5)
    sd = np.stack([tracks.sd("x"), tracks.sd("y")], axis=1)
    return np.array(overlaps), (np.hypot(*errors.T) / sizes)[trusted], (np.abs(errors) < 1.96 * sd)[trusted]


def line(name, results):
    overlaps, errors, covered = (np.concatenate(part) for part in zip(*results, strict=True))
    return (
        f"{name:16} {overlaps.mean():8.3f} {np.median(overlaps):10.3f} {np.mean(overlaps == 0):8.1%} "
        f"{errors.mean():12.1%} {covered.mean():8.1%}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=9000)
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    cases = [(scene, options.first_seed + n) for scene in SCENES for n in range(options.seeds)]
    with ProcessPoolExecutor(options.jobs) as pool:
        results = list(pool.map(score, cases))
    print("scene            mean IoU median IoU  no mask centre error  covered")
    for place, scene in enumerate(SCENES):
        print(line(scene, results[place * options.seeds : (place + 1) * options.seeds]))
    print(line("all", results))


if __name__ == "__main__":
    main()
