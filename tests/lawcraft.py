"""Small laws and tables for the tests of the law language and the engine."""

import numpy as np
import yaml

from pivot.engine import evaluate
from pivot.law import parse_law
from pivot.record import Column, Record, Table


def column(values, sd=None, unit="", **more):
    if any(isinstance(value, str) for value in values):
        return Column(text=values)
    values = np.array(values, dtype=float)
    return Column(
        values=values, sd=None if sd is None else np.broadcast_to(sd, values.shape), unit=unit, **more
    )


def table(correlations=(), **columns):
    built = {name: cells if isinstance(cells, Column) else column(cells) for name, cells in columns.items()}
    return Table(columns=built, correlations=list(correlations))


def law(constraint, fields, **keys):
    keys = {
        "id": "test.law",
        "title": "A law",
        "table": "own",
        "fields": fields,
        "constraint": constraint,
    } | keys
    return parse_law(yaml.safe_dump(keys, sort_keys=False))


def check(constraint, own, others=None, fields=None, seed=0, **keys):
    """Evaluate a law that reads every column of `own` under its own name."""
    declared = {name: {"unit": "text" if c.text else c.unit} for name, c in own.columns.items()}
    record = Record(tables={"own": own} | (others or {}))
    return evaluate([law(constraint, declared | (fields or {}), **keys)], record, seed=seed)


def finding(*args, **keys):
    result = check(*args, **keys)
    assert len(result.findings) == 1, result.not_applicable
    return result.findings[0]


def status(*args, **keys):
    findings = check(*args, **keys).findings
    return findings[0].status if findings else "not applicable"


def measure(formula, own, **keys):
    """A formula's value and uncertainty on the first row."""
    return finding("true", own, quantities={"q": formula}, **keys).quantities["q"]


def cells(formula, own, **keys):
    """A formula's value on every row."""
    rows = {f"q{row}": f"first({formula}, where=index() == {row})" for row in range(len(own))}
    return [quantity.value for quantity in finding("true", own, quantities=rows, **keys).quantities.values()]
