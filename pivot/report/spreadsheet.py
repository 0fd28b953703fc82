"""The one CSV writer: numbers stay numbers, and text stays text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from pivot.files import write_text

Cell = str | float | None

# A spreadsheet runs a cell that starts with one of these, in their full-width forms too.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def _written(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
    if isinstance(cell, float):
        return None if cell != cell else repr(float(cell)).removesuffix(".0")
    return cell


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """The rows as CSV. None and NaN are blank, and text that looks like a formula gets a leading `'`."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_written, row) for row in chain([header], rows))
    return text.getvalue()


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write `csv_text` atomically, as UTF-8."""
    write_text(path, csv_text(header, rows))
