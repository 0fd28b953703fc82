"""Do harmless edits leave verdicts alone, and are harmful ones caught and named?

    python benchmarks/edits.py CLIPS SCRATCH [--sample N] [--edit NAME] [--folds 1 2]

CLIPS holds manifest.csv. Edited clips are kept in SCRATCH, so each is encoded once. A montage is made of
the `core` clips that are easiest to accuse: those with a well-followed ball. Samples take each repository in
turn.
"""

import argparse
import json
import os
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from editing import HARMFUL, HARMLESS, MONTAGES, Edit, write_edited

from pivot.batch.inputs import Item
from pivot.batch.run import verify_all
from pivot.batch.workers import Failure, Workers, cores, in_processes
from pivot.cache import key
from pivot.cli.output import Meter
from pivot.evaluation.dataset import Labelled, read_dataset
from pivot.pipeline import job_of
from pivot.record import Table
from pivot.record.settings import Settings
from pivot.report.model import Report
from pivot_estimators.video.track import TRUSTED

EDITS = HARMLESS | HARMFUL
MIN_BOUNCES = 3
MIN_FRAMES = 30  # A shorter clip leaves nothing to rearrange.
MIN_FOLLOWED = 15  # Trusted samples of a ball, which
MIN_ROUNDNESS = 0.8  # is at least this round.
FOUND_NEAR = 0.2  # s. An edit is found if the report names one this near to it.
NEAR = 0.1  # s. A window is right if it comes this near to one of the original's bounces.


@dataclass(frozen=True)
class Case:
    """One edit of one clip."""

    edit: str
    clip: Labelled
    original: Report
    file: Path

    @property
    def window_file(self) -> Path:
        """Holds the times between which the edit lies."""
        return self.file.with_suffix(".window")


def verified(items: list[Item], jobs: int) -> list[Report | None]:
    with Meter("Verifying", len(items)) as meter:
        outcomes = list(verify_all(items, job_of(), Workers(jobs), progress=meter.update))
    for outcome in outcomes:
        if outcome.error:
            print(f"error: {outcome.error}")
    return [outcome.report for outcome in outcomes]


def bounces(report: Report) -> Table:
    contacts = report.record.table("contacts")
    return contacts.take(np.array([kind == "bounce" for kind in contacts.text("kind")], bool))


def longest_train(report: Report) -> int:
    """The most bounces that one object makes with no push in between."""
    found = bounces(report)
    return max(Counter(zip(found["object"], found["run"], strict=True)).values(), default=0)


def has_followed_ball(report: Report) -> bool:
    objects, tracks = report.record.table("objects"), report.record.table("tracks")
    if len(report.record.table("frames")) < MIN_FRAMES:
        return False
    if objects.text("kind")[:1] != ["body"] or objects["roundness"][0] < MIN_ROUNDNESS:
        return False
    return np.count_nonzero((tracks["object"] == 0) & (tracks["quality"] >= TRUSTED)) >= MIN_FOLLOWED


def suits(edit: Edit, clip: Labelled, report: Report, silent: Report | None) -> bool:
    """Whether this edit of this clip is a case. `silent` is the report with the sound left out."""
    source = report.record.source
    if not source.has_picture or (edit.needs != "picture" and not source.has_sound):
        return False
    if edit.montage and not (clip.cells["set"] == "core" and has_followed_ball(report)):
        return False
    if edit.explanation:
        heard = edit.needs != "impacts" or len(report.record.table("sounds")) >= MIN_BOUNCES
        return not clip.fake and heard and longest_train(report) >= MIN_BOUNCES
    kept = silent if edit.removes_sound else report
    return not clip.fake or (kept is not None and report.verdict == kept.verdict == "implausible")


def in_turn(clips: list[Labelled], *seed: object) -> list[Labelled]:
    """The clips in a seeded order, with one from each repository before a second from any."""
    taken, turns = Counter[str](), []
    for clip in sorted(clips, key=lambda clip: key(*seed, clip.cells["file"])):
        taken[source := clip.cells.get("repo", clip.group)] += 1
        turns.append((taken[source], clip))
    return [clip for _, clip in sorted(turns, key=lambda turn: turn[0])]


def build(case: Case) -> bool:
    seed = int(key(case.edit, case.clip.cells["file"])[:8], 16)
    window = write_edited(Path(case.clip.item.path), case.original.record, EDITS[case.edit], case.file, seed)
    case.window_file.write_text(json.dumps(window))
    return True


def shortcoming(case: Case, report: Report) -> str | None:
    """What is wrong with the report on an edited clip, if anything."""
    edit, accused = EDITS[case.edit], report.verdict == "implausible"
    violated = [finding for finding in report.findings if finding.status == "violated"]
    laws = ", ".join(dict.fromkeys(finding.law for finding in violated))
    if not edit.explanation and not case.clip.fake:
        before = " (as was the original)" * (case.original.verdict == "implausible")
        return f"accused by {laws}{before}" if accused else None
    if not accused:
        return report.verdict
    if not edit.explanation:
        return None
    times = [edit.clock(time, case.original.record.source.duration) for time in bounces(case.original)["t"]]
    right = [finding for finding in violated if finding.law.partition(".")[0] in edit.families]
    if not right:
        return f"caught by the wrong law: {laws}"
    if not any(
        f.window and f.window[0] - NEAR <= time <= f.window[1] + NEAR for f in right for time in times
    ):
        return f"caught outside the bounces: {laws}"
    if edit.explanation not in report.could_be_explained_by:
        return f"{edit.explanation} is not named; caught by {laws}"
    return None


def print_figures(cases: list[Case], faults: list[str | None]) -> None:
    def tally(names: list[str], *, fake: bool, failing: bool) -> str:
        own = [
            f for case, f in zip(cases, faults, strict=True) if case.edit in names and case.clip.fake == fake
        ]
        count = sum((fault is not None) == failing for fault in own)
        return f"{count}/{len(own)} ({count / len(own):.0%})" if own else "–"

    for case, fault in zip(cases, faults, strict=True):
        if fault:
            print(f"{case.file}: {fault}")
    done = {case.edit for case in cases}
    if harmless := [name for name in HARMLESS if name in done]:
        print("\n| Harmless edit | Real clips accused | Catches kept |\n|---|---|---|")
        for label, names in [*((name, [name]) for name in harmless), ("all", harmless)]:
            accused, kept = tally(names, fake=False, failing=True), tally(names, fake=True, failing=False)
            print(f"| {label} | {accused} | {kept} |")
    if harmful := [name for name in HARMFUL if name in done]:
        print("\n| Harmful edit | Caught by the right law, in the right window, and named |\n|---|---|")
        for label, names in [*((name, [name]) for name in harmful), ("all", harmful)]:
            print(f"| {label} | {tally(names, fake=False, failing=False)} |")


def is_found(case: Case, report: Report) -> bool:
    """Whether the report names an overlay, or an edit at the right time."""
    if EDITS[case.edit].found == "overlay":
        return any(limit.kind == "overlay" for limit in report.record.limits)
    (start, end), edits = json.loads(case.window_file.read_text()), report.record.table("edits")
    return any((edits["t_start"] < end + FOUND_NEAR) & (edits["t_end"] > start - FOUND_NEAR))


def print_found(cases: list[Case], reports: list[Report | None]) -> None:
    found = Counter(
        c.edit for c, report in zip(cases, reports, strict=True) if report and is_found(c, report)
    )
    if made := Counter(case.edit for case in cases if EDITS[case.edit].found):
        print("\n| Edit | Named in the report |\n|---|---|")
        for name, count in made.items():
            print(f"| {name} | {found[name]}/{count} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clips", type=Path)
    parser.add_argument("scratch", type=Path)
    kinds = {"harmless": HARMLESS, "montage": MONTAGES, "harmful": HARMFUL}
    parser.add_argument("--edit", action="append", choices=[*EDITS, *kinds], help="only these")
    parser.add_argument("--sample", type=int, help="for each harmless edit, only N real clips and N catches")
    parser.add_argument("--seed", type=int, default=0, help="draws the sample")
    parser.add_argument("--folds", nargs="+", help="only clips of these folds")
    parser.add_argument("--real", action="store_true", help="leave out the generated clips")
    parser.add_argument("--build-only", action="store_true", help="make the edited clips and stop")
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    names = [name for given in options.edit or ("harmless", "harmful") for name in kinds.get(given, [given])]

    clips = [
        c for c in read_dataset(options.clips / "manifest.csv", Settings()) if c.cells["label"] != "dubbed"
    ]
    only_real, only_core = options.real or not {*names} & {*HARMLESS}, {*names} <= {*MONTAGES}
    clips = [
        clip
        for clip in clips
        if (not options.folds or clip.cells["fold"] in options.folds)
        and not (only_real and clip.fake)
        and not (only_core and clip.cells["set"] != "core")
    ]
    reports = verified([clip.item for clip in clips], options.jobs)
    known = [(clip, report) for clip, report in zip(clips, reports, strict=True) if report]
    caught = [clip.item for clip, report in known if clip.fake and report.verdict == "implausible"]
    unheard = [replace(item, settings=Settings(without=("sound",))) for item in caught]
    silent = dict(zip((item.path for item in caught), verified(unheard, options.jobs), strict=True))

    cases, originals = [], {clip.item.path: report for clip, report in known}
    for name in names:
        suited = [c for c, report in known if suits(EDITS[name], c, report, silent.get(c.item.path))]
        for fake in (False, True):
            drawn = in_turn([clip for clip in suited if clip.fake == fake], options.seed, name)
            cases += [
                Case(name, c, originals[c.item.path], options.scratch / name / f"{c.cells['file']}.mp4")
                for c in drawn[: options.sample if name in HARMLESS else None]
            ]
    unbuilt = [case for case in cases if not case.window_file.exists()]
    for case, built in in_processes(build, unbuilt, jobs=options.jobs, timeout=3600):
        if isinstance(built, Failure):
            print(f"error: {built.about(str(case.file))}")
    if not options.build_only:
        edited = verified([Item(str(case.file), Settings()) for case in cases], options.jobs)
        faults = [
            shortcoming(c, report) if report else "unreadable"
            for c, report in zip(cases, edited, strict=True)
        ]
        print_figures(cases, faults)
        print_found(cases, edited)


if __name__ == "__main__":
    main()
