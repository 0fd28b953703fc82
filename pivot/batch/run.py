"""Verifying a batch: results stream out in the order of the inputs, and are saved as soon as they exist."""

import errno
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pivot.batch.folder import ReportFolder
from pivot.batch.inputs import Item
from pivot.batch.summary import Summary
from pivot.batch.task import Examined, Task, examine, fingerprint
from pivot.batch.workers import Failure, Workers, in_processes
from pivot.errors import PivotError
from pivot.fingerprint import all_code
from pivot.pipeline import Job
from pivot.report.model import Report


@dataclass(frozen=True)
class Outcome:
    """An input's report, or the one line that says why it has none."""

    item: Item
    report: Report | None = None
    error: str | None = None
    page: str | None = None
    """Where its HTML page lies in the output folder."""
    reused: bool = False


def verify_all(
    items: Sequence[Item],
    job: Job,
    workers: Workers,
    *,
    out: Path | None = None,
    pages: bool = False,
    progress: Callable[[int], None] = lambda done: None,
) -> Generator[Outcome]:
    """One outcome for each input. A report in `out` that still holds is not made again."""
    if out is None:
        yield from _in_order(items, job, workers, None, progress)
        return
    folder = ReportFolder(out, items, pages=pages)
    summary = Summary(out)
    try:
        with closing(_in_order(items, job, workers, folder, progress)) as outcomes:
            for name, outcome in zip(folder.names, outcomes, strict=True):
                if outcome.report:
                    summary.add(name.as_posix(), outcome.report)
                else:
                    summary.add_error(name.as_posix(), outcome.item.shown, str(outcome.error))
                yield outcome
    except BaseException:
        with suppress(PivotError):  # The disk may be full. What stopped the batch is the error to report.
            summary.save()
        raise
    summary.save()


def _in_order(
    items: Sequence[Item],
    job: Job,
    workers: Workers,
    folder: ReportFolder | None,
    progress: Callable[[int], None],
) -> Generator[Outcome]:
    reusable = {index for index, item in enumerate(items) if folder and _holds(folder, index, item, job)}
    finished = {
        index: Outcome(item, error=f"{item.shown}: {item.fault}")
        for index, item in enumerate(items)
        if item.fault
    }
    tasks = [
        Task(index, item, Path(item.path))
        for index, item in enumerate(items)
        if index not in reusable and index not in finished
    ]
    done = len(items) - len(tasks)
    with closing(
        _results(tasks, job, workers, bool(folder and folder.pages), lambda: progress(done))
    ) as results:
        for index, item in enumerate(items):
            if folder and index in reusable:
                yield Outcome(
                    item, Report.load(folder.file(index, ".json")), page=folder.page(index), reused=True
                )
                continue
            while index not in finished:
                task, result = next(results)
                finished[task.index] = _settled(task, result, folder)
                done += 1
            yield finished.pop(index)


def _holds(folder: ReportFolder, index: int, item: Item, job: Job) -> bool:
    saved = folder.earlier.get(index)
    return (
        job.cached
        and saved is not None
        and saved.path == item.shown
        and saved.fingerprint == fingerprint(saved.sha256, item.settings, job)
        and (not folder.pages or folder.file(index, ".html").is_file())
    )


def _results(
    tasks: Sequence[Task], job: Job, workers: Workers, pages: bool, tick: Callable[[], None]
) -> Generator[tuple[Task, Examined | Failure]]:
    all_code()  # Taken before the work, because the files may change while it runs.
    work = partial(examine, job, pages)
    jobs, timeout = workers.allowance(
        [task.item.settings for task in tasks], job.llm.model if job.llm else None
    )
    if workers.cluster:
        from pivot.batch.cluster import on_cluster

        return on_cluster(workers.cluster, work, tasks, timeout=timeout, tick=tick)
    return in_processes(work, tasks, jobs=jobs, timeout=timeout, tick=tick)


def _settled(task: Task, result: Examined | Failure, folder: ReportFolder | None) -> Outcome:
    if isinstance(result, Failure):
        return Outcome(task.item, error=result.about(task.item.shown, read_as=task.file))
    try:
        if folder:
            folder.save(task.index, result.report, result.page)
    except PivotError as error:
        if getattr(error.__cause__, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            raise PivotError(f"{error}. Make room, and the same command goes on from here") from error
        return Outcome(task.item, error=f"{task.item.shown}: {error}")
    return Outcome(task.item, result.report, page=folder.page(task.index) if folder else None)
