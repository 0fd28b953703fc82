"""The reviewer's accuracy, cost and ablation: python benchmarks/reviewer.py CLIPS WORK [--keep]

CLIPS holds manifest.csv. The real pipeline runs with WORK as its batch folder, on the replies in
reviewer_replies.jsonl and in any WORK/results*.jsonl. After a change to a prompt, a picture or a finding that
is shown, the new requests wait in WORK/requests.jsonl. `--keep` stores the replies that were used.
Each clip's outcome is written to WORK/outcomes.json.
"""

import argparse
import base64
import csv
import json
import os
import shutil
from functools import partial
from multiprocessing import Pool
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import cv2
import numpy as np
import reviewer_controls
from scipy.stats import mannwhitneyu

from pivot.consultation import LlmOptions
from pivot.engine.finding import Evaluation
from pivot.errors import RepliesPendingError
from pivot.judge.conclusion import conclude
from pivot.judge.verdict import decide
from pivot.pipeline import job_of, verify_clip
from pivot.record.settings import Settings

KEPT = Path(__file__).with_name("reviewer_replies.jsonl")
TUNED_ON = "12"
# The replies came with no counts. Pictures are charged as Anthropic documents, and text on the dear side.
PIXELS_A_TOKEN = 750
CHARACTERS_A_TOKEN = 3.5
SCHEMA_TOKENS = 400


def tokens(llm):
    total = 0
    for exchange in llm.exchanges:
        for name in filter(None, (exchange.picture, *exchange.further_pictures)):
            grey = cv2.imdecode(
                np.frombuffer(base64.b64decode(llm.pictures[name]), np.uint8), cv2.IMREAD_GRAYSCALE
            )
            total += grey.size / PIXELS_A_TOKEN
        total += (
            SCHEMA_TOKENS + len(exchange.instructions + exchange.prompt + exchange.reply) / CHARACTERS_A_TOKEN
        )
    return round(total)


def ablated(report, laws, *, certain=(), second_look=True):
    """The verdict without the numbers. Claims of the `certain` confidences are taken at their word."""
    llm = report.llm.model_copy(update={"inspection": report.llm.inspection.model_copy(deep=True)})
    for claim in llm.inspection.claims:
        claim.confidence = "unmistakable" if claim.confidence in certain else claim.confidence
        claim.second_look = claim.second_look if second_look else None
        claim.followed = None
    llm.inspection.settlements = []
    return conclude(Evaluation(), llm, decide, report.record, laws, seed=0).decision.verdict


def outcome(job, path):
    try:
        report = verify_clip(path, Settings(), job, name=path.name, sealed=False)
    except RepliesPendingError:
        return None
    llm, verdict_with = report.llm, partial(ablated, report, job.laws)
    grounds = report.findings[report.grounds] if report.grounds is not None else None
    return {
        "all": report.verdict,
        "numbers alone": llm.numeric_verdict,
        "first look, unmistakable": verdict_with(second_look=False),
        "first look, probable": verdict_with(certain=["probable"], second_look=False),
        "first look, any claim": verdict_with(certain=["probable", "suspicious"], second_look=False),
        "both looks": verdict_with(),
        "score": report.score,
        "headline": report.headline,
        "grounds": grounds and grounds.model_dump(include={"law", "source", "moment", "window", "summary"}),
        "calls": llm.usage.calls,
        "tokens": tokens(llm),
        "failures": [failure.reason for failure in llm.failures],
        "exam": llm.inspection.exam and llm.inspection.exam.sentence,
        "used": [f"{exchange.stage}-{exchange.key[:32]}" for exchange in llm.exchanges],
    }


def share(rows, verdict, by="all"):
    count = sum(row[by] == verdict for row in rows)
    return f"{count} of {len(rows)} ({100 * count / max(len(rows), 1):.0f} %)"


def kinds(rows):
    """Generated core, other generated, real core, and all real."""
    real, generated = ([row for row in rows if row["label"] == label] for label in ("real", "generated"))
    core, other = ([row for row in generated if (row["set"] == "core") == wanted] for wanted in (True, False))
    return core, other, [row for row in real if row["set"] == "core"], real


def print_figures(rows):
    parts = {
        "all folds": rows,
        "folds 1 and 2": [row for row in rows if row["fold"] in TUNED_ON],
        "folds 3 to 5": [row for row in rows if row["fold"] not in TUNED_ON],
    }
    for name, part in parts.items():
        core, other, real_core, real = kinds(part)
        print(f"{name}: implausible: core {share(core, 'implausible')}, other {share(other, 'implausible')},")
        print(f"  real {share(real, 'implausible')}; plausible: real core {share(real_core, 'plausible')},")
        wins = mannwhitneyu(*([row["score"] for row in side] for side in (core, real_core))).statistic
        auc = wins / len(core) / len(real_core)
        print(f"  generated core {share(core, 'plausible')}; AUC on core {auc:.3f}")
    core, other, _, real = kinds(rows)
    for by in list(rows[0])[:6]:
        print(f"{by}: " + ", ".join(share(part, "implausible", by) for part in (core, other, real)))
    for cost in ("calls", "tokens"):
        spent = [row[cost] for row in rows]
        print(f"{cost}: mean {np.mean(spent):.2f}, most {max(spent)}")
    print(
        "exam:", rows[0]["exam"], "| clips with a failed stage:", sum(bool(row["failures"]) for row in rows)
    )


def keep(work, used):
    lines = {
        json.loads(line)["custom_id"]: line
        for file in sorted(work.glob("results*.jsonl"))
        for line in file.read_text("utf-8").splitlines()
    }
    KEPT.write_text(
        "".join(f"{lines[name]}\n" for name in sorted(lines) if name in used or "exam" in name), "utf-8"
    )


def main():
    cv2.setNumThreads(1)  # Before any picture is made: a worker that is forked from OpenCV's threads hangs.
    parser = argparse.ArgumentParser()
    parser.add_argument("clips", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--keep", action="store_true")
    given = parser.parse_args()
    (controls := given.work / "controls").mkdir(parents=True, exist_ok=True)
    if KEPT.exists():
        shutil.copy(KEPT, given.work / "results-0-kept.jsonl")
    with (given.clips / "manifest.csv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest))
    lawful, worded = (
        list(reviewer_controls.lawful(controls)),
        list(reviewer_controls.worded(controls, given.clips, rows)),
    )
    paths = [*(given.clips / row["file"] for row in rows), *lawful, *(path for path, _ in worded)]
    with Pool() as pool:
        job = job_of(llm=LlmOptions(model="reviewer", batch=given.work))
        outcomes = dict(zip(paths, pool.map(partial(outcome, job), paths, chunksize=8), strict=True))
    (given.work / "outcomes.json").write_text(json.dumps({str(path): one for path, one in outcomes.items()}))
    if waiting := sum(one is None for one in outcomes.values()):
        raise SystemExit(f"{waiting} clips wait for replies to {given.work / 'requests.jsonl'}")
    print_figures([outcomes[given.clips / row["file"]] | row for row in rows])
    print("lawful simulated clips accused:", share([outcomes[path] for path in lawful], "implausible"))
    changed = [
        f"{row['file']}: {outcomes[given.clips / row['file']]['all']} to {outcomes[path]['all']}"
        for path, row in worded
        if outcomes[path]["all"] != outcomes[given.clips / row["file"]]["all"]
    ]
    print(f"verdicts changed by words in the frame: {len(changed)} of {len(worded)}", *changed, sep="\n  ")
    if given.keep:
        keep(given.work, {name for one in outcomes.values() for name in one["used"]})


if __name__ == "__main__":
    main()
