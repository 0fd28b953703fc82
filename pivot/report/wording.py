"""Phrases and orderings that the terminal and the page share."""

import unicodedata
from collections.abc import Iterable

from pivot.engine.finding import Finding, Status
from pivot.report.model import Report

STATUSES: tuple[Status, ...] = ("violated", "supported", "uncertain")
# Every status and verdict has a shape as well as a colour.
MARKS = {
    "violated": "✗",
    "supported": "✓",
    "uncertain": "?",
    "implausible": "✗",
    "plausible": "✓",
    "inconclusive": "?",
}
_IMPLIED_BY_TIME = ("shot", "run", "segment")
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """One line in which control characters are spelt out, so that a file name cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES
        else char
        for char in text
    )


def counted(count: int, noun: str) -> str:
    """`1 law`, `2 laws`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def span(window: tuple[float, float]) -> str:
    """A time window, or an instant if its ends round alike."""
    return "–".join(dict.fromkeys(f"{time:.2f}" for time in window)) + " s"


def place(finding: Finding) -> str:
    """Where to look: the times, the source frames and the object. Empty for a table with none of them."""
    parts = [span(finding.window)] if finding.window else []
    if finding.frames:
        first, last = finding.frames
        parts.append(f"frame {first}" if first == last else f"frames {first}–{last}")
    parts += [f"{key} {value}" for key, value in finding.group.items() if key not in _IMPLIED_BY_TIME]
    return ", ".join(parts or (f"{key} {value}" for key, value in finding.group.items()))


def caveat(report: Report) -> str:
    """What follows a verdict that is not PIVOT's own, wherever it stands without its report."""
    if report.llm and report.llm.baseline:
        return " (BASELINE)"
    return " (corrected)" if report.corrections else ""


def set_aside(report: Report, finding: Finding) -> bool:
    """Whether the numbers show a violation that a language model talked down. It must stay in sight."""
    review = report.llm and report.llm.review_of(finding)
    return bool(review and review.numeric == "violated" != finding.status)


def by_law(report: Report) -> list[list[Finding]]:
    """The findings of each law. Violations come first, the weightiest and least probable leading."""

    def gravity(finding: Finding) -> tuple[float, ...]:
        evidence, chance = finding.evidence, 1.0 if finding.probability is None else finding.probability
        if finding.status == "supported":
            return 1, not evidence.decisive, -evidence.weight, -finding.checks
        rank = 0.5 if set_aside(report, finding) else STATUSES.index(finding.status)
        return rank, not evidence.convicts, -evidence.weight, chance

    laws: dict[str, list[Finding]] = {}
    for finding in sorted(report.findings, key=gravity):
        laws.setdefault(finding.law, []).append(finding)
    return list(laws.values())


def tally(findings: Iterable[Finding]) -> str:
    """`2 violated, 5 supported`."""
    statuses = [finding.status for finding in findings]
    return ", ".join(f"{statuses.count(status)} {status}" for status in STATUSES if status in statuses)
