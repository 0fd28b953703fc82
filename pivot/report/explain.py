"""Findings' working, laid out so that a reader can redo it with a calculator. It computes no result."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from pivot.engine.finding import Comparison, Finding, Quantity, Reading, Working
from pivot.engine.numbers import format_quantity
from pivot.engine.odds import ALPHA, CONFIDENCE
from pivot.report.wording import printable

Line = tuple[str, str]
_COLOURS = {"violated": "bold red", "supported": "bold green", "uncertain": "bold yellow"}
# A calculator needs more digits than a sentence does.
SD_DIGITS = 3
# In standard deviations: too little to show in a probability's three digits.
NEGLIGIBLE_BIAS = 0.001


def _number(quantity: Quantity) -> str:
    return format_quantity(quantity, sd_digits=SD_DIGITS)


def _reading(reading: Reading) -> str:
    number = _number(reading)
    return (
        number
        if reading.text.replace("[", "").replace("]", "") in (number, "0")
        else f"{reading.text} = {number}"
    )


def _signed(number: float | None) -> str:
    return "missing" if number is None else f"({number:g})" if number < 0 else f"{number:g}"


def _margin(comparison: Comparison) -> str:
    left, right, tolerance = (
        _signed(r.value) for r in (comparison.left, comparison.right, comparison.tolerance)
    )
    if comparison.relation in ("==", "!="):
        sum_ = f"{tolerance} - |{left} - {right}|"
    else:
        sum_ = (
            f"{right} + {tolerance} - {left}"
            if "<" in comparison.relation
            else f"{left} + {tolerance} - {right}"
        )
    return f"{sum_} = {_number(comparison.margin)} ({comparison.method})"


def _probability(comparison: Comparison) -> Iterator[Line]:
    margin, far, (low, high) = comparison.margin, comparison.far_margin, comparison.probability
    below, above = comparison.bias
    if margin.value is None:
        return
    if any(bias is None or bias > NEGLIGIBLE_BIAS * (margin.sd or 0) for bias in (below, above)):
        reach = ["any amount" if bias is None else f"{bias:.3g}" for bias in (below, above)]
        yield (
            "noise bias",
            f"noise alone may have moved the margin: up to {reach[0]} less, or {reach[1]} more",
        )
    span = (
        f"{high:.3g}" if f"{low:.3g}" == f"{high:.3g}" else f"{low:.3g} for support, {high:.3g} for violation"
    )
    bias = above if margin.value < 0 else below
    if not margin.sd or bias is None:
        yield "probability", span
        return
    shifted = margin.value + (bias if margin.value < 0 else -bias)
    tails = f"Φ({shifted:.4g} / {margin.sd:.4g}) = Φ({shifted / margin.sd:.2f})"
    if far and far.value is not None and far.sd and far.value < 5 * far.sd + max(shifted, 0):
        tails += f", with Φ({-far.value / far.sd:.2f}) from the other limit"
    yield "probability", f"{tails}: {span}"


def _comparison(comparison: Comparison) -> Iterator[Line]:
    yield "left", _reading(comparison.left)
    yield "right", _reading(comparison.right)
    yield (
        "tolerance",
        _reading(comparison.tolerance) + (f", because {comparison.because}" if comparison.because else ""),
    )
    for number, reading in enumerate(comparison.inputs):
        yield "" if number else "where", _reading(reading)
    yield "margin", _margin(comparison)
    yield from _probability(comparison)
    if comparison.budget:
        yield "budget", ", ".join(f"{name} {share:.0%}" for name, share in comparison.budget.items())


def _working(finding: Finding, working: Working) -> Iterator[Line]:
    yield "constraint", working.constraint
    if working.row is not None:
        yield "worst row", f"{working.row}" + ("" if working.time is None else f", at {working.time:g} s")
    for comparison in working.comparisons:
        if len(working.comparisons) > 1:
            yield "comparison", f"{comparison.left.text} {comparison.relation} {comparison.right.text}"
        yield from _comparison(comparison)
    yield (
        "violation",
        (
            f"needs a probability below {ALPHA} / {finding.checks} = {working.threshold:.3g}; "
            f"this row has {working.probability:.3g}, and {working.failed} of {finding.checks} rows fail"
        ),
    )
    yield (
        "support",
        f"needs {working.needed} of {finding.checks} rows at {CONFIDENCE} or more; {working.held} do",
    )
    if working.flip_tolerance:
        side = "below" if finding.status == "supported" else "above"
        yield (
            "would flip",
            f"to {working.flip_status} with a tolerance {side} {_number(working.flip_tolerance)}",
        )


def lines(finding: Finding) -> Iterator[Line]:
    if finding.basis:
        yield "basis", " ".join(finding.basis.split())
    if finding.window:
        frames = f" (frames {finding.frames[0]} to {finding.frames[1]})" if finding.frames else ""
        yield "window", f"{finding.window[0]:g} s to {finding.window[1]:g} s{frames}"
    if finding.working:
        yield from _working(finding, finding.working)
    for number, (name, quantity) in enumerate(finding.quantities.items()):
        yield "" if number else "quantities", f"{name} = {_number(quantity)}"
    for number, condition in enumerate(finding.failure_conditions):
        yield "" if number else "unless", f"{condition.because} ({condition.state})"
    for number, reference in enumerate(finding.references):
        yield "" if number else "references", reference


def explain_finding(finding: Finding) -> RenderableType:
    """One finding's working."""
    group = ", ".join(f"{name} {key}" for name, key in finding.group.items())
    name = printable(finding.law + (f" ({group})" if group else ""))
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, words in lines(finding):
        grid.add_row(label, Text(printable(words)))
    heading = Text.assemble((name, "bold"), ": ", (finding.status, _COLOURS[finding.status]))
    return Group(heading, Text(printable(finding.summary)), Padding(grid, (0, 0, 0, 2)), Text())


def explain(findings: Iterable[Finding]) -> RenderableType:
    """The working of these findings, to print on a Rich console."""
    return Group(*map(explain_finding, findings))
