"""The report: one document that holds a verdict and all that is needed to recompute it."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field

from pivot.engine.finding import Finding, NotApplicable
from pivot.files import read_document, write_text
from pivot.record import Record
from pivot.verdict import Decision


class Input(BaseModel):
    """What was verified. `path` is as given, and null for a record passed from Python."""

    path: str | None
    sha256: str | None = None


class _Header(BaseModel):
    schema_version: Literal[1] = 1
    input: Input


class Report(Decision, _Header):
    """The verdict on one input, with its evidence."""

    findings: list[Finding]
    not_applicable: list[NotApplicable]
    seed: int
    laws: dict[str, str] = Field(description="By id, the text of each law that was tried.")
    record: Record

    def save(self, path: str | Path) -> None:
        """Write the report as JSON, atomically."""
        write_text(Path(path), self.model_dump_json())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a saved report."""
        return read_document(Path(path), cls)
