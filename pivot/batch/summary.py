"""A folder of reports at a glance: a spreadsheet of verdicts, one of findings, and a page of links."""

from contextlib import suppress
from pathlib import Path

from pivot.batch.folder import INDEX
from pivot.batch.manifest import read_rows
from pivot.errors import PivotError
from pivot.report.index import IndexEntry, entry_of, write_index
from pivot.report.model import Report
from pivot.report.spreadsheet import Cell, write_csv

VERDICTS, FINDINGS = "verdicts.csv", "findings.csv"
VERDICT_COLUMNS = (
    "path",
    "verdict",
    "score",
    "violated",
    "could_be_explained_by",
    "sha256",
    "report",
    "error",
)
FINDING_COLUMNS = ("path", "law", "status", "start", "end", "group", "probability", "excess", "summary")


class Summary:
    """Keeps a few cells of each report, so that a large batch needs little memory."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._names: set[str] = set()
        self._verdicts: list[list[Cell]] = []
        self._findings: list[list[Cell]] = []
        self._entries: list[IndexEntry] = []

    def add_error(self, name: str, path: str, error: str) -> None:
        """Take in an input that has no report. One from an earlier run no longer speaks for it."""
        self._names.add(name)
        self._verdicts.append([path, *[None] * (len(VERDICT_COLUMNS) - 2), error])
        self._entries.append(IndexEntry(path=path, error=error))

    def add(self, name: str, report: Report) -> None:
        """Take in the report that is saved as `name`, less the suffix."""
        self._names.add(name)
        page = f"{name}.html"
        self._entries.append(entry_of(report, page if (self._out / page).exists() else None))
        violated = dict.fromkeys(finding.law for finding in report.findings if finding.status == "violated")
        self._verdicts.append(
            [
                *(report.input.path, report.verdict, report.score),
                *("; ".join(violated), "; ".join(report.could_be_explained_by)),
                *(report.input.sha256, f"{name}.json", None),
            ]
        )
        self._findings += [
            [
                *(report.input.path, finding.law, finding.status, *(finding.window or (None, None))),
                "; ".join(f"{key} {value}" for key, value in finding.group.items()),
                *(finding.probability, finding.excess, finding.summary),
            ]
            for finding in report.findings
        ]

    def save(self) -> None:
        """Write the summaries. The reports that earlier runs listed stay listed, after those of this run."""
        for name in self._listed_before():
            if name not in self._names:
                with suppress(PivotError):
                    self.add(name, Report.load(self._out / f"{name}.json"))
        write_csv(self._out / VERDICTS, VERDICT_COLUMNS, self._verdicts)
        write_csv(self._out / FINDINGS, FINDING_COLUMNS, self._findings)
        index = self._out / f"{INDEX}.html"
        if index.exists() or (len(self._entries) > 1 and any(entry.page for entry in self._entries)):
            write_index(self._entries, index)

    def _listed_before(self) -> list[str]:
        try:
            rows = read_rows(self._out / VERDICTS)
        except PivotError:
            return []
        files = [dict(zip(VERDICT_COLUMNS, cells, strict=False)).get("report", "") for _, cells in rows[1:]]
        # A name that looks like a formula was written after an apostrophe.
        names = [name for file in files if file for name in (file, file.removeprefix("'"))]
        return [name.removesuffix(".json") for name in names]
