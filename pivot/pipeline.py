"""Composes the stages: clip -> measure -> record -> check -> report."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from pivot.engine import evaluate
from pivot.estimator import Clip, load_estimator
from pivot.files import sha256_of
from pivot.law import Law, load_laws
from pivot.record import Record
from pivot.report.model import Input, Report
from pivot.settings import Settings
from pivot.verdict import decide

LawSources = Sequence[str | Path]


def measure(path: str | Path, **settings: Any) -> Record:
    """Measure everything in a clip. The keywords are the fields of `Settings`."""
    return measure_clip(Clip(Path(path), Settings(**settings)))


def check(record: Record | str | Path, *, laws: LawSources = (), seed: int = 0) -> Report:
    """Judge a record by the laws in these files or folders; by default, the built-in library."""
    path = None if isinstance(record, Record) else str(record)
    loaded = record if isinstance(record, Record) else Record.load(record)
    return judge(loaded, load_laws(laws), path=path, seed=seed)


def verify(path: str | Path, *, laws: LawSources = (), seed: int = 0, **settings: Any) -> Report:
    """Measure a clip and judge it."""
    library = load_laws(laws)
    return judge(measure(path, **settings), library, path=str(path), seed=seed)


def measure_clip(clip: Clip) -> Record:
    """Run the estimators that the clip's streams and settings call for."""
    settings = clip.settings
    record = _extended(Record(settings=settings), "media", clip)
    assert record.source is not None
    record.source.sha256 = sha256_of(clip.path)
    senses = []
    if record.source.has_picture and "picture" not in settings.without:
        senses.append(settings.estimator)
    if record.source.has_sound and "sound" not in settings.without:
        senses.append("sound")
    with ThreadPoolExecutor() as pool:
        for part in [pool.submit(_extended, record, name, clip) for name in senses]:
            record = record.merged(part.result())
    metric = ["metric"] if settings.object_size else []
    for name in dict.fromkeys(["events", *metric, *settings.also]):
        record = _extended(record, name, clip)
    return record


def judge(record: Record, laws: Sequence[Law], *, path: str | None, seed: int) -> Report:
    """Check a record against loaded laws."""
    evaluation = evaluate(laws, record, seed=seed)
    return Report(
        input=Input(path=path, sha256=record.source.sha256 if record.source else None),
        **dict(decide(evaluation.findings)),
        findings=evaluation.findings,
        not_applicable=evaluation.not_applicable,
        seed=seed,
        laws={law.id: law.text for law in laws},
        record=record,
    )


def _extended(known: Record, name: str, clip: Clip) -> Record:
    estimator = load_estimator(name)
    return known.merged(Record(estimators={name: estimator.version})).merged(estimator.measure(clip, known))
