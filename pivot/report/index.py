"""The sortable index page of a batch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pivot.files import write_text
from pivot.report.model import Report
from pivot.report.wording import by_law, caveat, tally


@dataclass(frozen=True)
class IndexEntry:
    """One input's row. `page` is the POSIX path of its page, relative to the index."""

    path: str
    page: str | None = None
    verdict: str = "error"
    caveat: str = ""
    score: float | None = None
    violations: int = 0
    findings: str = ""
    grounds: str = ""
    error: str | None = None


def entry_of(report: Report, page: str | None) -> IndexEntry:
    """The little that the index needs of a report."""
    laws = by_law(report)
    return IndexEntry(
        path=report.input.path or "record",
        page=page,
        verdict=report.verdict,
        caveat=caveat(report),
        score=report.score,
        violations=sum(finding.status == "violated" for finding in report.findings),
        findings=tally(report.findings),
        grounds=laws[0][0].summary if laws else "No law applied.",
    )


def write_index(entries: Sequence[IndexEntry], path: Path) -> None:
    """Write the index atomically, with the most suspect clips first."""
    from pivot.report.templates import rendered

    ordered = sorted(entries, key=lambda entry: (entry.score is None, -(entry.score or 0), entry.path))
    counts = Counter(entry.verdict for entry in ordered)
    write_text(path, rendered("index.html.jinja", ("index.js",), entries=ordered, counts=counts))
