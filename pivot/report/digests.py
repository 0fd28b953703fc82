"""Digests of a report's parts, which show where it was edited. Many cells feed no law, so recomputing cannot.

They are taken of the JSON values and not of the models, so that they hold in any later version, and
whatever an editor does to spacing, key order or the spelling of numbers.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

DIGEST_LENGTH = 16  # Hexadecimal digits a part: 64 bits.
# The resume key says how a report was made, and is no part of what it states.
_UNCOVERED = ("digests", "fingerprint")
# The objects whose members each get a digest. `*` is any key.
_OPENED = [
    ("laws",),
    *((record, *rest) for record in ("record", "uncorrected") for rest in ((), ("tables",), ("tables", "*"))),
    *((record, "tables", "*", "columns") for record in ("record", "uncorrected")),
]


def digests_of(document: Mapping[str, Any]) -> dict[str, str]:
    """By place, the digest of each law, each column and each other part of a report's JSON."""
    return {
        ".".join(path): _digest(part)[:DIGEST_LENGTH]
        for key, value in document.items()
        if key not in _UNCOVERED
        for path, part in _parts((key,), value)
    }


def edited_places(document: Mapping[str, Any]) -> list[str]:
    """The parts that were changed, added or removed since the digests were taken."""
    stored, actual = document.get("digests") or {}, digests_of(document)
    if not stored:
        return ["digests"]
    return [place for place in actual | stored if stored.get(place) != actual.get(place)]


def seal_of(digests: Mapping[str, str]) -> str:
    """One short code for the whole report, to pass on by another route than the file."""
    return _digest(dict(digests))[: 2 * DIGEST_LENGTH]


def _parts(path: tuple[str, ...], value: Any) -> Iterator[tuple[tuple[str, ...], Any]]:
    opened = any(
        len(pattern) == len(path) and all(step in (key, "*") for step, key in zip(pattern, path, strict=True))
        for pattern in _OPENED
    )
    if opened and isinstance(value, dict):
        for key, member in value.items():
            yield from _parts((*path, key), member)
    elif value is not None:
        yield path, value


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(_canonical(value), sort_keys=True).encode()).hexdigest()


def _canonical(value: Any) -> Any:
    """The value with every number spelt one way. A list of numbers is hashed whole, for speed."""
    if isinstance(value, dict):
        return {key: _canonical(member) for key, member in value.items()}
    if isinstance(value, list):
        if {*map(type, value)} <= {int, float, type(None)}:
            cells = np.array(value, "<f8") + 0.0  # Adding zero turns -0 into 0.
            cells[~np.isfinite(cells)] = np.inf
            return {"numbers": hashlib.sha256(cells.tobytes()).hexdigest()}
        return [_canonical(member) for member in value]
    if isinstance(value, float):
        return int(value) if value.is_integer() else value if np.isfinite(value) else None
    return value
