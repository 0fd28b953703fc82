"""What a constraint reads: its named values, the cells behind them and the fits."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from pivot.engine.finding import Origin, Parameter, Reading
from pivot.engine.groups import Index
from pivot.engine.numbers import quantity_at
from pivot.engine.rows import Rows
from pivot.law.model import Law
from pivot.law.term import AGGREGATES, Term, negated
from pivot.record.units import Unit

# Their values cannot be worked out from one row, so they are given.
_OPAQUE = frozenset((*AGGREGATES, "shift", "diff", "sd"))
_NAMED = _OPAQUE | {"symbol", "definition"}
# A bound is worked out from the cells in floating point, and so is the parameter that was clipped to it.
ON_BOUND = 1e-9


@lru_cache(maxsize=1024)
def named_parts(formula: Term) -> list[Term]:
    """The named parts of a formula, then those inside its aggregates that are one number a group."""
    outer = [term for term in formula.walk(lambda term: term.op not in _OPAQUE) if term.op in _NAMED]
    inner = [term for term in formula.walk() if term.op in ("symbol", "definition") and not term.per_row]
    stated = (negated(term) if term.is_denial else term for term in (*outer, *inner))
    return list({term.text: term for term in stated}.values())


def reading(rows: Rows, term: Term, row: int, unit: Unit | None = None) -> Reading:
    """A term's value on one row: a number, a word or a truth."""
    value = rows[term]
    if term.kind == "number":
        return Reading(text=term.text, **vars(quantity_at(value, row, unit or rows.law.working_unit(term))))
    if not value.present[row]:
        return Reading(text=term.text, value=None)
    word = f'"{rows.words.word(value.x[row])}"' if term.kind == "text" else str(bool(value.x[row])).lower()
    return Reading(text=term.text, value=None, word=word)


@lru_cache(maxsize=1024)
def _reads(law: Law) -> dict[str, set[int | None]]:
    """By field, how many rows on from the judged one it is read; None for the whole group."""
    found: dict[str, set[int | None]] = {}
    seen = set()
    waiting: list[tuple[Term, int | None]] = [(term, None) for term in law.equations]
    waiting.append((law.constraint, 0))
    while waiting:
        term, step = entry = waiting.pop()
        if entry in seen:
            continue
        seen.add(entry)
        if term.op == "symbol" and term.literal in law.fields and not law.fields[str(term.literal)].implied:
            found.setdefault(str(term.literal), set()).add(step)
        if step is not None:
            step = None if term.op in AGGREGATES else step + int(term.literal if term.op == "shift" else 0)
        waiting += [(arg, step) for arg in reversed(term.args)]
    return found


def _runs(index: Index) -> list[tuple[int, int]]:
    """Rows of a table, numbered from 1, as the first and last of each unbroken run."""
    numbers = np.sort(index[index >= 0]) + 1
    if not len(numbers):
        return []
    ends = np.flatnonzero(numbers[1:] - numbers[:-1] > 1)
    firsts, lasts = (
        [int(numbers[0]), *numbers[ends + 1].tolist()],
        [*numbers[ends].tolist(), int(numbers[-1])],
    )
    return list(zip(firsts, lasts, strict=True))


def origins(rows: Rows, row: int) -> Iterator[Origin]:
    """The cells of the record that the constraint reads on one row."""
    span, known = rows.groups.span(rows.groups.of_row[row]), {}
    for name, steps in _reads(rows.law).items():
        field = rows.law.fields[name]
        key = field.join, frozenset(steps)
        if key not in known:
            near = [row + step for step in steps if step is not None and span.start <= row + step < span.stop]
            known[key] = _runs(rows.table_rows(field)[span if None in steps else near])
        if known[key] and field.column in rows.cells.table(field.table):
            yield Origin(symbol=name, table=field.table, column=field.column, rows=known[key])


def parameters(rows: Rows, row: int) -> Iterator[Parameter]:
    """The fitted parameters of one row's group."""
    for fit in rows.law.fits:
        for parameter in fit.parameters.values():
            found = Parameter(**vars(reading(rows, parameter.symbol, row)))
            value = rows[parameter.symbol].x[row]
            for side, bound in (("min", parameter.min), ("max", parameter.max)):
                if bound is not None and np.isclose(value, rows[bound].x[row], rtol=ON_BOUND, atol=0):
                    found.bound = f"{side}: {bound.text}"
            yield found
