"""Measuring a lone clip on one core while the engine and the laws load on another.

Nothing heavy is imported here, so that the worker starts first.
"""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from pivot.batch.launch import cores
from pivot.batch.workers import Failure, Worker

if TYPE_CHECKING:
    from pivot.record import Record

# NumPy imports these only when the engine first sorts out groups or draws.
_LOADED_ON_USE = ("numpy.ma", "numpy.random")


class EarlyMeasurement:
    """A worker that has begun on the clip. An estimator that asks what is wanted waits until it is told."""

    def __init__(self, path: str, settings: Mapping[str, Any], *, cached: bool) -> None:
        # The reading end stays open here too, so that telling a worker that has crashed does not fail.
        self._theirs, self._answers = Pipe(duplex=False)
        self._worker = Worker(partial(_measure, self._theirs, cached, path), threads=cores())
        self._worker.send(settings)

    def record(
        self, wanted: frozenset[str], timeout: float, tick: Callable[[], None] = lambda: None
    ) -> "Record | Failure":
        """Say which `table.column` names the laws read, and wait for the measurements."""
        self._answers.send(wanted)

        def meanwhile() -> None:
            _get_ready()
            tick()

        return self._worker.awaited(timeout, meanwhile)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.stop()


def _get_ready() -> None:
    """Do now what judging and sealing would do first. A clip that is in the cache leaves no time for it."""
    from pivot.report.software import software

    for module in _LOADED_ON_USE:
        import_module(module)
    software()


def _measure(answers: Connection, cached: bool, path: str, settings: Mapping[str, Any]) -> "Record":
    from pivot.estimator import Clip
    from pivot.measurement.hints import settings_from
    from pivot.measurement.perception import WatchedClip, measure_clip

    told = ThreadPoolExecutor(1).submit(answers.recv)

    def wants(*fields: str) -> bool:
        return Clip(Path(), wanted=told.result()).wants(*fields)

    return measure_clip(WatchedClip(Path(path), settings_from(settings), answer=wants), cached=cached)
