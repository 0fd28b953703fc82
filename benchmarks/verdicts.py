"""The figures of docs/accuracy.md that `pivot eval` does not give.

    python benchmarks/verdicts.py rates CLIPS SCRATCH [--sample N]
    python benchmarks/verdicts.py first-frame CLIPS [--sample N]
    python benchmarks/verdicts.py simulated SCRATCH [--seeds N] [--first-seed N]
    python benchmarks/verdicts.py lawful [--seeds N] [--first-seed N]

CLIPS holds manifest.csv. Clips that are made are kept in SCRATCH, so each is encoded once.
"""

import argparse
import os
import sys
from collections import Counter
from dataclasses import replace
from itertools import compress
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import av
import numpy as np
from editing import Edit, write_edited

from pivot.batch.inputs import Item
from pivot.batch.workers import Failure, Workers, cores, in_processes
from pivot.cache import key
from pivot.cli.output import Meter
from pivot.engine import evaluate
from pivot.estimator import Clip
from pivot.evaluation.accuracy import Assessor
from pivot.evaluation.dataset import Labelled, read_dataset
from pivot.evaluation.results import Result, Runner
from pivot.evaluation.sheets import counts, decimal
from pivot.judge.verdict import decide
from pivot.measurement.perception import measure_clip
from pivot.pipeline import job_of
from pivot.record.settings import Settings

USUAL_RATES = (23.9, 30.1)  # Frames a second.
ONE_RATE = 24
TO_ONE_RATE = Edit(lambda original: [f"fps={ONE_RATE}"])


def frame_rate(clip: Labelled) -> float:
    with av.open(clip.item.path) as file:
        return next((float(video.average_rate or video.guessed_rate) for video in file.streams.video), 0.0)


def out_of_fold(options: argparse.Namespace) -> tuple[list[Labelled], list[Result]]:
    clips = read_dataset(options.clips / "manifest.csv", Settings())
    runner = Runner(Workers(options.jobs), Meter, clips)
    return clips, runner.results("Verifying", [clip.item for clip in clips], job_of())


def drawn_core(clips: list[Labelled], sample: int | None) -> list[int]:
    core = [place for place, clip in enumerate(clips) if clip.cells["set"] == "core"]
    return sorted(core, key=lambda place: key(clips[place].cells["file"]))[:sample]


def again(items: list[Item], before: list[Result], jobs: int) -> list[Result]:
    """Changed clips, each under the out-of-fold weights of its original."""
    results = Runner(Workers(jobs), Meter).results("Verifying again", items, job_of())
    return [result.weighed(old.weights) for result, old in zip(results, before, strict=True)]


def print_row(name: str, clips: list[Labelled], results: list[Result]) -> None:
    found = Assessor(clips, seed=0, fixed_rate=0.01).figures(results, np.ones(len(clips), bool))
    print(f"| {name} | {counts(found.recall)} | {counts(found.false_accusations)} | {decimal(found.auc)} |")


def convert(paths: tuple[Path, Path]) -> bool:
    source, target = paths
    write_edited(source, measure_clip(Clip(source, wanted=job_of().wanted)), TO_ONE_RATE, target, 0)
    return True


def rates(options: argparse.Namespace) -> None:
    clips, results = out_of_fold(options)
    print("| Core clips | Generated convicted | Real accused | AUC |\n|---|---|---|---|")
    usual = [c.cells["set"] == "core" and USUAL_RATES[0] < frame_rate(c) < USUAL_RATES[1] for c in clips]
    print_row("24 to 30 frames a second", list(compress(clips, usual)), list(compress(results, usual)))
    if not (drawn := drawn_core(clips, options.sample)):
        return
    clips, results = [clips[place] for place in drawn], [results[place] for place in drawn]
    print_row("Those to convert, as published", clips, results)
    files = {
        source: source if abs(frame_rate(clip) - ONE_RATE) < 0.1 else options.scratch / clip.cells["file"]
        for clip in clips
        for source in [Path(clip.item.path)]
    }
    files = {old: new if new == old else new.with_name(f"{new.name}.mp4") for old, new in files.items()}
    unbuilt = [paths for paths in files.items() if not paths[1].exists()]
    for paths, built in in_processes(convert, unbuilt, jobs=options.jobs, timeout=3600):
        if isinstance(built, Failure):
            print(f"error: {built.about(str(paths[0]))}")
    items = [Item(str(file), Settings()) for file in files.values()]
    print_row(f"The same at {ONE_RATE} frames a second", clips, again(items, results, options.jobs))


def first_frame(options: argparse.Namespace) -> None:
    clips, results = out_of_fold(options)
    drawn = drawn_core(clips, options.sample)
    later = [replace(clips[i].item, settings=Settings(start=0.5 / frame_rate(clips[i]))) for i in drawn]
    before = [results[place] for place in drawn]
    changes: Counter[str] = Counter()
    for item, old, new in zip(later, before, again(later, before, options.jobs), strict=True):
        if old.verdict != new.verdict:
            changes[f"{old.verdict} to {new.verdict}"] += 1
            print(f"{item.path}: {old.verdict} ({old.evidence}) to {new.verdict} ({new.evidence})")
    print(f"{changes.total()} of {len(drawn)} verdicts change: {dict(changes)}")


def film(filming) -> bool:
    take, file = filming
    take.episode().write(file)
    return True


def simulated(options: argparse.Namespace) -> None:
    from pivot_estimators.simulation.collection import plan
    from pivot_estimators.simulation.violations import VIOLATIONS

    visible = {
        name: None for name, found in VIOLATIONS.items() if not found.tamper.__module__.endswith("sounds")
    }
    takes = plan([], range(options.first_seed, options.first_seed + options.seeds), ["front"], visible)
    files = [options.scratch / f"{take.name}.mp4" for take in takes]
    options.scratch.mkdir(parents=True, exist_ok=True)
    unbuilt = [filming for filming in zip(takes, files, strict=True) if not filming[1].exists()]
    for (_, file), built in in_processes(film, unbuilt, jobs=options.jobs, timeout=3600):
        if isinstance(built, Failure):
            print(f"error: {built.about(str(file))}")
    items = [Item(str(file), Settings()) for file in files]
    results = Runner(Workers(options.jobs), Meter).results("Verifying", items, job_of())
    tally: Counter[tuple[bool, bool]] = Counter()
    for take, result in zip(takes, results, strict=True):
        unlawful, accused = take.violation is not None, result.verdict == "implausible"
        tally[unlawful, accused] += 1
        if unlawful != accused:
            print(f"{take.name}: {result.verdict} ({result.evidence}) {result.laws('violated')}")
    for unlawful, name in ((True, "Unlawful clips convicted"), (False, "Lawful clips accused")):
        print(f"{name}: {tally[unlawful, True]} of {tally[unlawful, True] + tally[unlawful, False]}")


def lawful(options: argparse.Namespace) -> None:
    tests = Path(__file__).parents[1] / "tests"
    sys.path += [str(tests), str(tests / "laws")]
    from test_lawful_motion import filmed, test_lawful_motion_is_not_accused

    job, seeds = job_of(), range(options.first_seed, options.first_seed + options.seeds)
    for motion in test_lawful_motion_is_not_accused.pytestmark[0].args[1]:
        found = (evaluate(job.laws, filmed(motion, seed)).findings for seed in seeds)
        accused = sum(decide(findings, job.weights).verdict == "implausible" for findings in found)
        print(f"{motion.__name__}: {accused} of {len(seeds)} accused")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    takes = {rates: ("clips", "scratch"), first_frame: ("clips",), simulated: ("scratch",), lawful: ()}
    for run, paths in takes.items():
        command = commands.add_parser(run.__name__.replace("_", "-"))
        command.set_defaults(run=run)
        command.add_argument("--jobs", type=int, default=cores())
        for name in paths:
            command.add_argument(name, type=Path)
        if run in (simulated, lawful):
            command.add_argument("--seeds", type=int, default=3 if run is simulated else 100)
            command.add_argument("--first-seed", type=int, default=100)
        else:
            command.add_argument("--sample", type=int, help="change only N core clips")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
