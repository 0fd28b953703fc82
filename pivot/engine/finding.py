"""What the engine concludes about one law."""

from typing import Literal

from pydantic import BaseModel, Field

Status = Literal["supported", "violated", "uncertain"]
Edit = Literal["reversal", "retiming", "replaced sound"]


class Quantity(BaseModel):
    """A number with its standard uncertainty and unit."""

    value: float | None
    sd: float | None = None
    unit: str = ""


class Evidence(BaseModel):
    """How a law's findings count toward the clip's verdict."""

    weight: float = Field(1.0, description="0 to 1: how far the finding moves the score.")
    witness: str = Field(description="Laws with one witness read the same measurements and count once.")
    convicts: bool = Field(True, description="Whether a violation alone makes the clip implausible.")
    decisive: bool = Field(True, description="Whether support is a test that could have failed.")
    explained_by: list[Edit] = Field([], description="Plain edits that would account for this violation.")


class Finding(BaseModel):
    """One law checked on one group of rows."""

    law: str
    title: str
    status: Status
    window: tuple[float, float] | None
    frames: tuple[int, int] | None = None
    group: dict[str, int | float | str] = {}
    summary: str
    quantities: dict[str, Quantity] = {}
    probability: float | None = Field(None, description="That the worst row holds within tolerance.")
    checks: int = Field(0, description="The number of rows that were judged.")
    doubts: list[str] = Field([], description="The law's failure conditions that could not be ruled out.")
    evidence: Evidence


class NotApplicable(BaseModel):
    """A law that could not be checked, and why."""

    law: str
    reason: str
