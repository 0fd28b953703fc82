"""Asks Pint and SymPy all that the built-in laws and the record need, so that a first run imports neither.

`python -m pivot.law.answers` writes pivot/answers.json. A question that the file lacks only costs time.
"""

import json
import sys
from pathlib import Path

from pivot import cache
from pivot.law.library import load_laws
from pivot.law.symbolic import derivative, gradient
from pivot.record import catalogue
from pivot.record.units import parse_unit

# Besides the catalogue's: those of sentences, of `--object-size`, and of most tables of positions.
USUAL_UNITS = ("deg", "%", "ms", "mm", "cm", "m", "in", "g", "kg")


def _ask_everything() -> None:
    units = {field.unit for table in catalogue().values() for field in table.fields.values()}
    for unit in (*USUAL_UNITS, *units - {"text"}):
        parse_unit(unit)
    for law in load_laws():
        for fit in law.fits:
            for residual in fit.residuals:
                gradient(residual, tuple(parameter.symbol for parameter in fit.parameters.values()))
        for whole in (law.constraint, *law.definitions.values()):
            for term in whole.walk():
                if term.op == "diff":
                    derivative(term)


def _write(path: Path) -> None:
    cache.answers().clear()
    parse_unit.cache_clear()
    _ask_everything()
    entries = sorted(cache.answers().items())
    lines = (f'"{name}":{json.dumps(answer, separators=(",", ":"))}' for name, answer in entries)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    _write(Path(sys.argv[1]) if sys.argv[1:] else cache.SHIPPED_ANSWERS)
