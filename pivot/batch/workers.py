"""Worker processes that can be lost: a task that crashes or hangs one costs that task only."""

import errno
import gc
import multiprocessing
import os
import re
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pivot.batch.launch import cores, launch
from pivot.collector import collecting_rarely
from pivot.errors import PivotError, RepliesPendingError

if TYPE_CHECKING:
    from pivot.record.settings import Settings

__all__ = ["TICK", "Failure", "Worker", "Workers", "allow_children", "attempt", "cores", "in_processes"]

Task = TypeVar("Task")
Result = TypeVar("Result")

TICK = 0.2  # s between looks at the clock and redraws of the progress display.
TIMEOUT = 600.0  # s for one clip: the longest that is accepted, in full HD, needs about half of it.
MODEL_TIMEOUT = 3600.0  # s for one clip with a neural model, which takes seconds a frame on a CPU.
WINDOWS_JOBS = 60  # Windows waits on at most 63 pipes at once.
OUT_OF_MEMORY = "out of memory; try fewer --jobs, or choose the event with --start and --end"
# How OpenCV, C++, PyTorch and the interpreter's threads say that memory ran out.
_NO_MEMORY = re.compile(
    r"Insufficient memory|bad.alloc|can't allocate memory|out of memory"
    r"|can't start new thread|failed to map segment"
)


@dataclass(frozen=True)
class Workers:
    """Where clips are worked on, how many at a time, and for how many seconds each at most."""

    jobs: int | None = None
    timeout: float | None = None
    cluster: str | None = None

    def __post_init__(self) -> None:
        if (self.jobs is not None and self.jobs < 1) or (self.timeout is not None and not self.timeout > 0):
            raise PivotError("jobs and timeout must be above 0")

    def allowance(self, settings: Sequence["Settings"], llm: str | None = None) -> tuple[int, float]:
        """The number of processes and the timeout, for clips with these settings and this language model.

        A neural model uses every core by itself and is large, so by default one process holds it.
        """
        from pivot.record.settings import Settings

        models = any(
            given.estimator != Settings().estimator or given.also or given.models for given in settings
        )
        jobs = self.jobs or (1 if models or (llm or "").partition(":")[0] == "local" else cores())
        timeout = self.timeout or (MODEL_TIMEOUT if models or llm else TIMEOUT)
        return max(1, min(jobs, len(settings), WINDOWS_JOBS if sys.platform == "win32" else jobs)), timeout


@dataclass(frozen=True)
class Failure:
    """Why a task has no result, in one line."""

    message: str
    pending: int = 0
    """The requests to a reviewer that it waits on."""

    def about(self, name: str, *, read_as: Path | None = None) -> str:
        """The message, starting with the input's name as the user gave it."""
        cause = self.message.removeprefix(f"{read_as or Path(name)}: ")
        return f"{name}: {cause}".encode(errors="backslashreplace").decode()


def attempt(work: Callable[[Task], Result], task: Task) -> Result | Failure:
    """The result of the work, or what stopped it."""
    try:
        return work(task)
    except RepliesPendingError as error:
        return Failure(str(error), error.count)
    except PivotError as error:
        return Failure(str(error))
    except Exception as error:
        if _ran_out_of_memory(error):
            return Failure(OUT_OF_MEMORY)
        if os.environ.get("PIVOT_TRACEBACK"):
            traceback.print_exc()
        place = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
        return Failure(f"internal error ({cause}): {' '.join(str(error).split())}")


def _ran_out_of_memory(error: Exception) -> bool:
    refused = isinstance(error, OSError) and error.errno == errno.ENOMEM
    return refused or isinstance(error, MemoryError) or bool(_NO_MEMORY.search(str(error)))


def allow_children() -> None:
    """Let a daemon process start others. Python fears orphans, but workers end with their parent."""
    multiprocessing.current_process().daemon = False


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


@collecting_rarely()
def _serve(connection: Connection, work: Callable[[Any], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C, and ends its workers.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # A collection would touch, and so copy, every page that a forked worker inherited.
    allow_children()
    with suppress(OSError):  # A program with no console has no stderr.
        os.dup2(2, 1)  # Whatever a library prints must not land among the results.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            connection.send(attempt(work, connection.recv()))


class Worker(Generic[Task, Result]):
    """One process that does `work` on one task at a time."""

    def __init__(self, work: Callable[[Task], Result], threads: int) -> None:
        self.process, self.connection = launch(_serve, work, threads)
        self.started = 0.0

    def send(self, task: Task) -> None:
        """Start on a task."""
        self.started = time.monotonic()
        with suppress(OSError):  # It has died, which `outcome` reports.
            self.connection.send(task)

    def outcome(self, timeout: float, patience: float = 0.0) -> Result | Failure | None:
        """The task's outcome, or None while it is still within its time. A lost worker is stopped."""
        try:
            if self.connection.poll(patience):  # On Windows this raises too, once the worker has died.
                result: Result | Failure = self.connection.recv()
                return result
        except (EOFError, OSError):
            self.stop()
            code = self.process.exitcode
            cause = signal.strsignal(-code) if code < 0 else f"status {code}"
            return Failure(f"reading it crashed the worker ({cause}); it may be damaged, or memory ran out")
        if time.monotonic() - self.started < timeout:
            return None
        self.stop()
        return Failure(f"no result after {timeout:g} s; it may hang the decoder, or need a longer --timeout")

    def awaited(self, timeout: float, tick: Callable[[], None] = lambda: None) -> Result | Failure:
        """The task's outcome, once there is one. `tick` is called while waiting."""
        while (outcome := self.outcome(timeout, patience=TICK)) is None:
            tick()
        return outcome

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        self.process.kill()
        self.process.join()
        self.connection.close()

    @property
    def stopped(self) -> bool:
        """Whether it can take no more tasks."""
        return not self.process.is_alive()


def in_processes(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    *,
    jobs: int,
    timeout: float,
    tick: Callable[[], None] = lambda: None,
) -> Generator[tuple[Task, Result | Failure]]:
    """Each task with its outcome, in the order that they finish. `tick` is called while waiting."""
    waiting = iter(tasks)
    busy: dict[Worker[Task, Result], Task] = {}
    started: list[Worker[Task, Result]] = []

    def employ(worker: Worker[Task, Result] | None) -> None:
        task = next(waiting, None)
        if task is None:
            return
        if worker is None or worker.stopped:
            worker = Worker(work, threads=max(1, cores() // jobs))
            started.append(worker)
        worker.send(task)
        busy[worker] = task

    try:
        for _ in range(jobs):
            employ(None)
        while busy:
            wait([worker.connection for worker in busy], TICK)
            tick()
            for worker in list(busy):
                if (outcome := worker.outcome(timeout)) is not None:
                    task = busy.pop(worker)
                    employ(worker)
                    yield task, outcome
    finally:
        for worker in started:
            worker.stop()
