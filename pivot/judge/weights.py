"""The weights of the laws: for each, a ladder from its strain to evidence. Data that every report carries."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from pivot.errors import PivotError
from pivot.files import read_document
from pivot.law import Law

SHIPPED = Path(__file__).with_name("weights.json")
DEFAULT_RISK = 0.01
# However clean the labelled real clips were, lower odds accuse nobody.
LEAST_ODDS = 3


class Rung(NamedTuple):
    """From this strain up: how many labelled clips reach it, and the evidence as log-odds."""

    strain: float | None
    real: int
    generated: int
    evidence: float


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class LawWeights(_Data):
    """A law's evidence is the sum of two ladders. The first rung of each, with no strain, is any finding."""

    digest: str = Field(description="Of the law's formulas. An edited law has no weight.")
    strained: list[Rung] = Field(description="For the greatest strain of any finding, excused or not.")
    clear: list[Rung] = Field(description="For that of the findings that may convict and have no excuse.")

    @model_validator(mode="after")
    def _climbs(self) -> Self:
        for ladder in (self.strained, self.clear):
            strains = [-math.inf if rung.strain is None else rung.strain for rung in ladder]
            evidence = [rung.evidence for rung in ladder]
            if strains[:1] != [-math.inf] or strains != sorted(strains) or evidence != sorted(evidence):
                raise ValueError("a ladder starts with a strain of null, and its strain and evidence rise")
        return self


class Weights(_Data):
    """What labelled clips say about each law, and how much evidence a verdict needs."""

    schema_version: Literal[1] = 1
    real: int = Field(ge=1, description="The number of real clips that they were fitted on.")
    generated: int = Field(ge=1)
    risk: float = Field(DEFAULT_RISK, gt=0, lt=1, description="The share of real clips that may be accused.")
    real_evidence: list[float] = Field(
        description="From the highest, the evidence against the real clips that have a violated finding, "
        "each weighed by a fit that had not seen it."
    )
    plausible_below: float = Field(description="No clip with more evidence against it is plausible.")
    laws: dict[str, LawWeights]

    @property
    def needed(self) -> float:
        """The evidence that a clip must exceed, for a new real clip to do so with at most the `risk`."""
        rank = max(1, math.floor(self.risk * (self.real + 1) + 1e-9))
        return max([math.log(LEAST_ODDS), *self.real_evidence[rank - 1 : rank]])

    def at_risk(self, risk: float) -> Self:
        """The same weights, accusing at most this share of real clips."""
        least = min(DEFAULT_RISK, math.ceil(1e4 / (self.real + 1)) / 1e4)
        if not least <= risk < 1:
            raise PivotError(
                f"invalid risk {risk:g}: give a share from {least:g} to below 1; "
                f"the {self.real} real clips behind the weights cannot vouch for less"
            )
        return self.model_copy(update={"risk": risk})

    def of(self, laws: Iterable[Law]) -> Self:
        """The weights of those of the laws that are as they were when it was fitted."""
        fitted = [(law, self.laws[law.id]) for law in laws if law.id in self.laws]
        return self.model_copy(update={"laws": {law.id: w for law, w in fitted if w.digest == law.digest}})

    def as_text(self) -> str:
        """JSON with a ladder to a line."""
        head = self.model_dump_json(exclude={"laws"}).removesuffix("}")
        laws = (f'"{name}":{law.model_dump_json()}' for name, law in self.laws.items())
        body = ",\n".join(laws).replace(',"strained"', ',\n  "strained"').replace(',"clear"', ',\n  "clear"')
        return f'{head},"laws":{{\n{body}\n}}}}\n'


def rung_at(ladder: Sequence[Rung], strain: float) -> Rung:
    """The highest rung that a strain reaches."""
    return next(rung for rung in reversed(ladder) if rung.strain is None or strain >= rung.strain)


@cache
def shipped_weights() -> Weights:
    """The weights of the built-in laws."""
    return read_document(SHIPPED, Weights)


def load_weights(path: Path | None = None, risk: float | None = None) -> Weights:
    """The weights in a file, or the shipped ones, at their own risk or another."""
    weights = read_document(path, Weights) if path else shipped_weights()
    return weights if risk is None else weights.at_risk(risk)
