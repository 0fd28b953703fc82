"""A manifest: a CSV or TSV table with a row for each clip, which may give it hints and labels."""

import csv
import io
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pivot.batch.inputs import Item
from pivot.errors import FormatError, PivotError
from pivot.measurement.hints import settings_from
from pivot.record.settings import Settings

# The first of these that the table has names the clip.
FILE_COLUMNS = ("file", "clip", "path")
# Columns are named like the options. A cell of a repeatable one separates its values with semicolons.
SINGLE_HINTS = ("estimator", "start", "end", "crop", "object_size", "real_time", "untouched")
REPEATABLE_HINTS = {"point": "points", "box": "boxes", "object": "objects"}
_NUMERIC_HINTS = ("start", "end", "object_size")
# A comma that cannot mark thousands, as it could in 1,200.
_DECIMAL_COMMA = re.compile(r"(?![-+]?[1-9]\d{0,2},\d{3}(?!\d))([-+]?\d+),(\d+[^,.]*)")


@dataclass(frozen=True)
class Row:
    """A row of a manifest: the clip's path, the filled cells by column, and `file:line` for messages."""

    path: str
    cells: dict[str, str]
    place: str

    @property
    def real_path(self) -> str:
        """The same for every way of naming one file."""
        return os.path.realpath(self.path)


def read_text(path: Path) -> str:
    """A text file's content."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise FormatError(f"{path}: {str(error.strerror).lower()}") from error
    except UnicodeDecodeError as error:
        raise FormatError(f"{path}: not UTF-8 text; save it as UTF-8") from error


def read_rows(path: Path) -> list[tuple[str, list[str]]]:
    """The `file:line` and the cells of each row that is not blank."""
    text = read_text(path)
    if "\0" in text:
        raise FormatError(f"{path}: not UTF-8 text; save it as UTF-8")
    delimiter = max(",\t;", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [(f"{path}:{reader.line_num}", cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise FormatError(f"{path}:{reader.line_num}: {error}") from error


def with_decimal_point(cell: str) -> str:
    """A number such as `1,5` or `6,7 cm` as Python reads it. Any other cell is left as it is."""
    number = _DECIMAL_COMMA.fullmatch(cell)
    return f"{number[1]}.{number[2]}" if number else cell


def column_names(header: Sequence[str]) -> list[str]:
    """The names, spelt like the options."""
    return [name.strip().lower().replace("-", "_").replace(" ", "_") for name in header]


def read_manifest(path: Path) -> list[Row]:
    """The rows. Paths are relative to the manifest's folder."""
    lines = read_rows(path)
    if len(lines) < 2:
        raise FormatError(f"{path}: the table needs a header and a row for each clip")
    header = column_names(lines[0][1])
    file_column = next((name for name in FILE_COLUMNS if name in header), None)
    if file_column is None:
        raise FormatError(f"{lines[0][0]}: the header needs a column named 'file'")
    rows = []
    for place, line in lines[1:]:
        cells = {name: cell.strip() for name, cell in zip(header, line, strict=False) if cell.strip()}
        if any(line[len(header) :]):
            raise FormatError(f"{place}: more cells than columns; quote a cell that holds a comma")
        if file_column not in cells:
            raise FormatError(f"{place}: the row names no file")
        rows.append(Row(str(path.parent / cells[file_column]), cells | {"file": cells[file_column]}, place))
    return rows


def hinted(row: Row, settings: Settings) -> Settings:
    """The settings, with the row's hints taking precedence."""
    hints: dict[str, object] = {name: row.cells.get(name) for name in SINGLE_HINTS}
    hints |= {name: with_decimal_point(row.cells[name]) for name in _NUMERIC_HINTS if name in row.cells}
    for column, name in REPEATABLE_HINTS.items():
        if column in row.cells:
            hints[name] = [value.strip() for value in row.cells[column].split(";") if value.strip()]
    try:
        return settings_from(hints, settings)
    except PivotError as error:
        raise FormatError(f"{row.place}: {error}") from error


def items_of(rows: Sequence[Row], settings: Settings) -> list[Item]:
    """An input for each row, mirrored from the folder that holds them all."""
    paths = [Path(os.path.abspath(row.path)) for row in rows]  # noqa: PTH100 (links stay as they are named)
    shared = len(Path(os.path.commonpath([path.parent for path in paths])).parts)
    return [
        Item(row.path, hinted(row, settings), depth=len(path.parts) - shared - 1)
        for row, path in zip(rows, paths, strict=True)
    ]


def with_hints(items: Sequence[Item], rows: Sequence[Row]) -> list[Item]:
    """The inputs, each with the hints of the rows that name it: once for each such row."""
    by_file: dict[str, list[Row]] = {}
    for row in rows:
        by_file.setdefault(row.real_path, []).append(row)
    found = [by_file.get(os.path.realpath(item.path), []) for item in items]
    if not any(found):
        raise FormatError(
            f"{rows[0].place}: no row names one of the inputs; paths are relative to the manifest"
        )
    return [
        hinted_item
        for item, own in zip(items, found, strict=True)
        for hinted_item in [replace(item, settings=hinted(row, item.settings)) for row in own] or [item]
    ]
