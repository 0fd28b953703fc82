"""One bounded store for everything that PIVOT can compute again.

Entries are written whole and carry a checksum, so runs can share the cache without locks. A cache that
is damaged, full or read-only only costs time: reading misses, and writing does nothing.
"""

import functools
import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs

from pivot.errors import PivotError
from pivot.files import atomic_path, sha256_of

LIMIT_BYTES = 2**30  # About 10,000 short clips.
# Each shard is held to its share of the limit, so that a write looks at few files.
SHARDS = 32
SHIPPED_ANSWERS = Path(__file__).with_name("answers.json")
_CHECKSUM_BYTES = 32
# PIVOT_CACHE_DIR may hold the user's own files too: nothing else is ever counted or deleted.
_OWN_NAME = re.compile(r"[0-9a-f]{64}|\.[0-9a-f]{32}\.partial")


def folder() -> Path:
    """Where the cache lies: `PIVOT_CACHE_DIR`, or the system's place for a user's caches."""
    return Path(os.environ.get("PIVOT_CACHE_DIR") or platformdirs.user_cache_dir("pivot")).expanduser()


def key(*parts: object) -> str:
    """A digest of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def read(name: str) -> bytes | None:
    """What was written under this key, if it is still there and intact."""
    path = _path(name)
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return data if hashlib.sha256(data).digest() == checksum else None


def write(name: str, data: bytes) -> None:
    """Keep `data` under this key, dropping the entries that were used longest ago to make room."""
    room = LIMIT_BYTES // SHARDS
    if len(data) + _CHECKSUM_BYTES > room:
        return
    path = _path(name)
    with suppress(OSError, PivotError):
        with atomic_path(path) as scratch:
            scratch.write_bytes(hashlib.sha256(data).digest() + data)
        for entry, status in sorted(_entries(path.parent), key=lambda found: -found[1].st_mtime_ns):
            room -= status.st_size
            if room < 0:
                entry.unlink(missing_ok=True)


def memoised(ask: Callable[..., Any], *question: object, library: str) -> Any:
    """The JSON result of a pure function of JSON arguments, which asks the installed `library`.

    Importing Pint and SymPy takes longer than loading and checking all the laws, and each run asks them
    the same few questions. An answer is reused only while the asker stays the same, and one from the
    cache only while that library does too.
    """
    asked = key(ask.__name__, _code_of(ask), question)
    if asked not in answers():
        name = key(asked, _release(library))
        answer = read(name)
        if answer is None:
            answer = json.dumps(ask(*question)).encode()
            write(name, answer)
        answers()[asked] = json.loads(answer)
    return answers()[asked]


@functools.cache
def answers() -> dict[str, Any]:
    """What this process has been told, starting with what the built-in laws ask: see `pivot.law.answers`."""
    shipped: dict[str, Any] = json.loads(SHIPPED_ANSWERS.read_bytes())
    return shipped


@functools.cache
def _code_of(function: Callable[..., Any]) -> str:
    return sha256_of(Path(function.__code__.co_filename))


_release = functools.cache(version)


def usage() -> tuple[int, int]:
    """The number of entries, and their bytes."""
    sizes = [status.st_size for shard in range(SHARDS) for _, status in _entries(_shard(shard))]
    return len(sizes), sum(sizes)


def clear() -> None:
    """Delete every entry."""
    try:
        for shard in range(SHARDS):
            for entry, _ in _entries(_shard(shard)):
                entry.unlink(missing_ok=True)
    except OSError as error:
        raise PivotError(f"cannot clear {folder()}: {error.strerror}") from error


def _shard(number: int) -> Path:
    return folder() / "entries" / f"{number:02}"


def _path(name: str) -> Path:
    return _shard(int(name[:8], 16) % SHARDS) / name


def _entries(shard: Path) -> Iterator[tuple[Path, os.stat_result]]:
    for path in shard.glob("*"):
        if _OWN_NAME.fullmatch(path.name):
            with suppress(FileNotFoundError):  # Another run dropped it.
                yield path, path.stat()
