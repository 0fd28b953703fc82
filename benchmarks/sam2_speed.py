"""CPU time of `sam2` against SAM 2 on whole frames at 1024 px, with the same weights and precision.

python benchmarks/sam2_speed.py CLIPS [--sample 10]

The sample is drawn by seed from the core clips of CLIPS/manifest.csv.
Whole-frame SAM 2 costs the same for any frame once its memory is full, so it is timed on a few frames of the
first clip, for one object, and scaled by each clip's length. `sam2` is timed in full, for all its objects.
"""

import argparse
import csv
import time
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from pivot.estimator import Clip
from pivot.record import Record
from pivot_estimators.media import frames
from pivot_estimators.models.masks import Crop, Mask
from pivot_estimators.models.sam2 import Sam2Estimator
from pivot_estimators.models.segmenter import Memory, load_follower, load_prompter

SIDE = 1024
FILLING, TIMED = 7, 3  # Frames.


def whole_frame_seconds(clip):
    memory, crop = Memory(load_follower(clip.settings, SIDE)), Crop(0, 0, SIDE)
    first, *images = (frame.image(SIDE, SIDE) for frame in islice(frames(clip), FILLING + TIMED))
    memory.learn(first, crop, Mask.of_box((480, 480, 544, 544)))
    seconds = []
    for image in images:
        start = time.process_time()
        memory.find(image, crop)
        memory.keep()
        seconds.append(time.process_time() - start)
    return np.mean(seconds[-TIMED:])


def main():
    torch.set_num_threads(1)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--sample", type=int, default=10)
    options = parser.parse_args()
    with (options.clips / "manifest.csv").open(encoding="utf-8") as stream:
        core = [row["file"] for row in csv.DictReader(stream) if row["set"] == "core"]
    names = np.random.default_rng(0).choice(core, options.sample, replace=False)
    clips = [Clip(options.clips / name) for name in names]
    print(*load_follower(clips[0].settings).stamp.values())
    load_prompter(clips[0].settings)
    whole = whole_frame_seconds(clips[0])
    print(f"whole frames: {whole:.2f} CPU-s each\nframes  CPU-s  share of whole-frame time")
    for clip in clips:
        start = time.process_time()
        count = len(Sam2Estimator().measure(clip, Record()).table("frames"))
        spent = time.process_time() - start
        print(f"{count:6} {spent:6.1f} {spent / (whole * count):6.1%}  {clip.path.name}")


if __name__ == "__main__":
    main()
