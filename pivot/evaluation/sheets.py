"""Tables of figures as text, laid out once for the terminal and for the web page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pivot.evaluation.bootstrap import Estimate
from pivot.files import write_text
from pivot.report.wording import printable

NONE = "–"


@dataclass(frozen=True)
class Sheet:
    """A titled table. `links` gives, by row, the page that its first cell leads to."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    links: Sequence[str | None] = field(default_factory=list)


def percent(figure: Estimate, sign: str = "") -> str:
    """`53% (41 to 66)`."""
    if figure.value is None:
        return NONE
    interval = "" if figure.low is None else f" ({100 * figure.low:.0f} to {100 * (figure.high or 0):.0f})"
    return f"{100 * figure.value:{sign}.1f}%{interval}"


def decimal(figure: Estimate, form: str = ".2f") -> str:
    """`0.82 (0.74 to 0.90)`."""
    if figure.value is None:
        return NONE
    return f"{figure.value:{form}}" + (
        "" if figure.low is None else f" ({figure.low:{form}} to {figure.high:{form}})"
    )


def counts(figure: Estimate) -> str:
    """`40/75`."""
    return f"{figure.count}/{figure.of}" if figure.of else NONE


def counted_percent(figure: Estimate) -> str:
    """`40/75 53% (41 to 66)`, or with no counts just the percentage."""
    return f"{counts(figure)} {percent(figure)}" if figure.of else percent(figure)


def terminal(sheets: Sequence[Sheet]) -> RenderableType:
    """The sheets that have rows."""
    return Group(*(part for sheet in sheets if sheet.rows for part in _drawn(sheet)))


def _drawn(sheet: Sheet) -> Iterator[RenderableType]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in sheet.header:
        table.add_column(Text(printable(name)), overflow="fold")
    for row in sheet.rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    yield Text(printable(sheet.title), "bold")
    yield table
    if sheet.note:
        yield Text(printable(sheet.note), "dim")
    yield ""


def write_page(path: Path, title: str, sheets: Sequence[Sheet], plot: str) -> None:
    """Write the sheets as a web page, with the picture file `plot` after the first."""
    from jinja2 import Environment, PackageLoader

    templates = Environment(loader=PackageLoader("pivot.evaluation", "."), autoescape=True, trim_blocks=True)
    shown = [sheet for sheet in sheets if sheet.rows]
    write_text(path, templates.get_template("page.jinja").render(title=title, sheets=shown, plot=plot))
