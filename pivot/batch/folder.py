"""The output folder: where each input's report goes, and which saved reports still hold."""

import json
import os
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path, PurePath
from typing import NamedTuple

from pivot.batch.inputs import Item, folded, mirrored
from pivot.errors import PivotError
from pivot.files import atomic_path, sha256_of
from pivot.report.digests import edited_places
from pivot.report.model import Report

INDEX = PurePath("index")


class Saved(NamedTuple):
    """What a report from an earlier run was about, and how it was made. An edited one has no fingerprint."""

    path: str | None
    sha256: str | None
    fingerprint: str | None


class ReportFolder:
    """Gives each input a name that no other input has, in this run or an earlier one."""

    def __init__(self, out: Path, items: Sequence[Item], *, pages: bool) -> None:
        self.out = out
        self.pages = pages
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise PivotError(f"cannot make the folder {out}: {str(error.strerror).lower()}") from error
        if not os.access(out, os.W_OK):
            raise PivotError(f"cannot write to {out}: permission denied")
        self._taken = {folded(INDEX)}
        self._inputs = {os.path.realpath(item.path) for item in items}
        self.earlier: dict[int, Saved] = {}
        """By input, the saved report on the same content."""
        self.names = [self._claim(*found) for found in zip(count(), items, mirrored(items))]

    def file(self, index: int, suffix: str) -> Path:
        """Where an input's `.json` or `.html` goes."""
        return self.out / f"{self.names[index]}{suffix}"

    def page(self, index: int) -> str | None:
        """An input's HTML page, relative to the folder, if pages are saved."""
        return f"{self.names[index].as_posix()}.html" if self.pages else None

    def save(self, index: int, report: Report, page: str | None) -> None:
        """Write a report and its page. Neither replaces an older one until both are written in full."""
        with ExitStack() as files:
            files.enter_context(atomic_path(self.file(index, ".json"))).write_bytes(
                report.model_dump_json().encode()
            )
            if page is None:
                self.file(index, ".html").unlink(missing_ok=True)  # It shows the report that is replaced.
            else:
                files.enter_context(atomic_path(self.file(index, ".html"))).write_bytes(page.encode())

    def _claim(self, index: int, item: Item, wished: PurePath) -> PurePath:
        for number in count(1):
            name = wished if number == 1 else wished.with_name(f"{wished.name}~{number}")
            file = self.out / f"{name}.json"
            if folded(name) in self._taken or os.path.realpath(file) in self._inputs:
                continue
            saved = _read(file)
            if saved and saved.sha256 and saved.sha256 == _content(item):
                self.earlier[index] = saved
            elif saved and saved.path != item.shown:
                continue
            self._taken.add(folded(name))
            break
        return name


def _read(file: Path) -> Saved | None:
    try:
        document = json.loads(file.read_bytes())
        fingerprint = None if edited_places(document) else document.get("fingerprint")
        return Saved(document["input"]["path"], document["input"]["sha256"], fingerprint)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def _content(item: Item) -> str | None:
    try:
        return sha256_of(Path(item.path)) if Path(item.path).is_file() else None
    except OSError:
        return None
