"""A finding's one sentence."""

from pivot.engine.finding import Comparison, Finding, Reading
from pivot.engine.numbers import format_plain, format_quantity, quantity_at
from pivot.engine.rows import Rows
from pivot.law.model import FindingWord, Shown, Template

_SHOULD = {
    "<": "below",
    "<=": "at most",
    ">": "above",
    ">=": "at least",
    "==": "equal to",
    "!=": "other than",
}


def _seconds(time: float | None) -> str | None:
    return None if time is None else f"{time:.2f} s"


def _shown(shown: Shown, rows: Rows, row: int) -> str | None:
    value = rows[shown.term]
    if not value.present[row]:
        return None
    if shown.term.kind == "text":
        return rows.words.word(value.x[row])
    if shown.term.kind == "condition":
        return "yes" if value.x[row] else "no"
    return format_plain(quantity_at(value, row, shown.unit or rows.law.unit_of(shown.term)))


def filled(template: Template, finding: Finding, rows: Rows, row: int) -> str | None:
    """A template with its numbers; None if one is missing."""
    assert finding.working
    start, end = finding.window or (None, None)
    words = {
        "time": _seconds(start if finding.working.time is None else finding.working.time),
        "start": _seconds(start),
        "end": _seconds(end),
        "checks": str(finding.checks),
        "held": str(finding.working.held),
        "failed": str(finding.working.failed),
    }
    parts = [
        words[part.name]
        if isinstance(part, FindingWord)
        else _shown(part, rows, row)
        if isinstance(part, Shown)
        else part
        for part in template
    ]
    return None if None in parts else "".join(map(str, parts))


def _expected(reading: Reading) -> str:
    number = format_quantity(reading)
    return (
        number
        if reading.text.replace("[", "").replace("]", "") in (number, "0")
        else f"{reading.text} ({number})"
    )


def _numbers(comparison: Comparison) -> str:
    left, tolerance = comparison.left, comparison.tolerance
    allowance = f", give or take {format_plain(tolerance)}" if tolerance.value else ""
    should = f"should be {_SHOULD[comparison.relation]} {_expected(comparison.right)}"
    return f"{left.text} is {format_quantity(left)} and {should}{allowance}"


def _place(finding: Finding) -> str:
    assert finding.working
    if finding.working.time is not None:
        return f"at {_seconds(finding.working.time)}"
    if finding.working.row is not None:
        return f"on row {finding.working.row}"
    return (
        f"from {_seconds(finding.window[0])} to {_seconds(finding.window[1])}"
        if finding.window
        else "overall"
    )


def plain(finding: Finding) -> str:
    """The sentence of a law that has no template."""
    working = finding.working
    assert working
    title, place = finding.title.rstrip("."), _place(finding)
    numbers = _numbers(working.comparisons[0]) if working.comparisons else None
    if finding.status == "violated":
        others = f" ({working.failed} of {finding.checks} checks fail)" if working.failed > 1 else ""
        return f"{title}: broken {place}, where {numbers or f'{working.constraint} is false'}{others}."
    tally = f"{working.held} of {finding.checks} checks hold" if finding.checks > 1 else ""
    if finding.status == "supported":
        return f"{title}: {tally or f'holds {place}'}" + (
            f", where {numbers}." if numbers and not tally else "."
        )
    detail = f"; {place}, {numbers}" if numbers else ""
    return f"{title}: too close to call{f' (only {tally})' if tally else ''}{detail}."


def _because(reasons: list[tuple[str, bool]]) -> str:
    """The first of the surest reasons. Each comes with whether it is sure."""
    reason, is_sure = max(reasons, key=lambda pair: pair[1])
    return f"{'' if is_sure else 'it cannot be ruled out that '}{reason.rstrip('.')}."


def excused(finding: Finding, violation: str | None, reasons: list[tuple[str, bool]]) -> str:
    """The words of a violation, from the law's template if it has one, and then what may account for it."""
    assert finding.working
    numbers = "".join(f", where {_numbers(comparison)}" for comparison in finding.working.comparisons[:1])
    lead = violation or f"{finding.title.rstrip('.')}: not so {_place(finding)}{numbers}"
    return f"{lead.rstrip('.')}. But {_because(reasons)}"


def unjudged(finding: Finding, reasons: list[tuple[str, bool]]) -> str:
    """The sentence of a row that neither holds nor fails, and could not have been violated anyway."""
    return f"{finding.title.rstrip('.')}: not shown {_place(finding)}, and {_because(reasons)}"


def with_exceptions(sentence: str, count: int, reason: str) -> str:
    """A sentence of support that owns up to the rows that were excused."""
    return f"{sentence.rstrip('.')} ({count} set aside: {reason.rstrip('.')})."
