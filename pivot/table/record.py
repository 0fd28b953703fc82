"""The record that a table stands for."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pivot.errors import FormatError
from pivot.files import sha256_of
from pivot.law import BUILTIN, Law
from pivot.law.library import law_files
from pivot.record import Limit, Record, Source, Table, catalogue
from pivot.record.catalogue import COMMON_FIELDS
from pivot.table.reader import Columns
from pivot.table.track import add_scatter, time_name, tracks_table


def _required(law: Law) -> list[str]:
    return [field.column for field in law.fields.values() if field.table == law.table and not field.optional]


def _table(columns: Columns, name: str, laws: Sequence[Law]) -> Table:
    """The columns that these laws read. The others may hold anything."""
    fields = [field for law in laws for field in law.fields.values() if field.table == name]
    keys = [
        key for law in laws for join in law.joins.values() for pair in (join.by or {}).items() for key in pair
    ]
    return columns.table(
        numbers=[field.column for field in fields if field.unit],
        words=[field.column for field in fields if not field.unit],
        labels=[*COMMON_FIELDS, *keys, *(str(column) for law in laws for column in law.spec.group)],
    )


def _check_fit(columns: Columns, table: Table, laws: Sequence[Law]) -> None:
    """Refuse a table that none of the laws can read, since its report would say nothing."""
    problems = []
    for law in laws:
        absent = [name for name in _required(law) if name not in table]
        unitless = [
            field
            for field in law.fields.values()
            if field.unit
            and field.unit.dimension.powers
            and field.column in table
            and not table.columns[field.column].unit
        ]
        if absent:
            problems.append(f"{law.id} needs a column '{absent[0]}'{columns.hint(absent[0])}")
        elif unitless and unitless[0].unit:
            name, unit = unitless[0].column, unitless[0].unit.name
            problems.append(
                f"'{name}' has no unit; write one as in '{name} [{unit}]', or pass --unit {name}={unit}"
            )
    if laws and len(problems) == len(laws):
        raise FormatError(f"{columns.path}: {problems[0]}")


def record_from_table(
    path: str | Path, laws: Sequence[Law], units: Mapping[str, str] | None = None
) -> Record:
    """A CSV or TSV file as the record that these laws check. Raises FormatError.

    The file stands for the table of each of the user's laws. If it has `t, x, y` and a law needs events, it
    becomes `tracks`, in px, and the caller runs event finding on the record.
    """
    columns = Columns(Path(path), units or {})
    time, built_in = time_name(columns), set(map(str, law_files([BUILTIN])))

    def stands_for(law: Law) -> bool:
        has_all = all(columns.find(name) is not None for name in _required(law))
        if law.file in built_in:
            return not time and has_all and not COMMON_FIELDS.keys() >= set(_required(law))
        return has_all or not (time and law.table in catalogue())

    direct = [law for law in laws if law.table and stands_for(law)]
    tables: dict[str, Table] = {}
    limits: list[Limit] = []
    if time and len(direct) < len(laws):
        tables["tracks"], limits = tracks_table(columns, time)
    elif not direct:
        raise FormatError(
            f"{path}: these laws need a track, with columns t, x and y, and the columns are "
            f"{', '.join(filter(None, columns.names))}; for other measurements, name your law with --laws"
        )
    for name in dict.fromkeys(law.table for law in direct):
        tables[name] = _table(columns, name, direct)
        limits += add_scatter(columns, time, tables[name]) if time else []
    for law in direct:
        for key in (
            key for key in law.spec.group if key not in tables[law.table] and key not in COMMON_FIELDS
        ):
            message = f"The table has no column '{key}', so {law.id} does not tell its rows apart by it."
            limits.append(Limit(kind="missing group", message=message))
    if len(direct) == len(laws):
        _check_fit(
            columns, Table(columns={n: c for t in tables.values() for n, c in t.columns.items()}), direct
        )
    notes = {(limit.kind, limit.message): limit for limit in limits}
    return Record(source=Source(sha256=sha256_of(Path(path))), tables=tables, limits=list(notes.values()))
