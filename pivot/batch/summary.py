"""A batch at a glance: a spreadsheet of verdicts, one of findings, and a page that links to every report."""

from pivot.batch.folder import INDEX, ReportFolder
from pivot.batch.inputs import Item
from pivot.report.index import IndexEntry, entry_of, write_index
from pivot.report.model import Report
from pivot.report.spreadsheet import Cell, write_csv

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
FINDING_COLUMNS = ("path", "law", "status", "start", "end", "group", "probability", "summary")


class Summary:
    """Keeps a few cells of each report, so that a large batch needs little memory."""

    def __init__(self, folder: ReportFolder) -> None:
        self._folder = folder
        self._verdicts: list[list[Cell]] = []
        self._findings: list[list[Cell]] = []
        self._entries: list[IndexEntry] = []

    def add(self, index: int, item: Item, report: Report | None, error: str | None) -> None:
        """Take in one input's report, or its error."""
        if report is None:
            self._verdicts.append([item.shown, *[None] * (len(VERDICT_COLUMNS) - 2), error])
            self._entries.append(IndexEntry(path=item.shown, error=error))
            return
        self._entries.append(entry_of(report, self._folder.page(index)))
        violated = dict.fromkeys(finding.law for finding in report.findings if finding.status == "violated")
        self._verdicts.append(
            [
                item.shown,
                report.verdict,
                report.score,
                "; ".join(violated),
                "; ".join(report.could_be_explained_by),
                report.input.sha256,
                f"{self._folder.names[index].as_posix()}.json",
                None,
            ]
        )
        self._findings += [
            [
                item.shown,
                finding.law,
                finding.status,
                *(finding.window or (None, None)),
                "; ".join(f"{key} {value}" for key, value in finding.group.items()),
                finding.probability,
                finding.summary,
            ]
            for finding in report.findings
        ]

    def save(self) -> None:
        """Write `verdicts.csv` and `findings.csv`, and for several inputs `index.html`."""
        write_csv(self._folder.out / "verdicts.csv", VERDICT_COLUMNS, self._verdicts)
        write_csv(self._folder.out / "findings.csv", FINDING_COLUMNS, self._findings)
        index = self._folder.out / f"{INDEX}.html"
        if self._folder.pages and (len(self._entries) > 1 or index.exists()):
            write_index(self._entries, index)
