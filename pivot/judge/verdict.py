"""From findings to the clip's verdict and score."""

import math
from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import BaseModel, Field

from pivot.engine.finding import Edit, Finding
from pivot.judge import headline, unweighed
from pivot.judge.weighing import (
    PLAIN_STRAIN,
    Entry,
    in_words,
    is_accusing,
    is_passed,
    ledger_of,
    strain_of,
    total,
)
from pivot.judge.weights import Weights
from pivot.record import Limit

Verdict = Literal["implausible", "plausible", "inconclusive"]

# Any clip that is implausible scores at least this much (0.95), and any other clip less.
CONVICTION_LOG_ODDS = 3.0


class Decision(BaseModel):
    """What the findings say about the clip as a whole."""

    verdict: Verdict
    score: float = Field(
        ge=0, le=1, description="Higher means more evidence against the clip; none gives 0.5."
    )
    headline: str = Field(description="The verdict and its grounds in plain words.")
    grounds: int | None = Field(None, description="The index in `findings` of the one in the headline.")
    could_be_explained_by: list[Edit] = Field(
        description="Plain edits that would account for every violation."
    )
    without_hints: Verdict | None = Field(None, description="The verdict without the hints, if it differs.")
    support_rate: float | None = Field(description="Weighted share of the checked laws that are supported.")
    violation_rate: float | None = Field(description="Weighted share of the checked laws that are violated.")
    evidence: float | None = Field(None, description="The sum of the ledger's counted entries, as log-odds.")
    evidence_needed: float | None = Field(None, description="What it must exceed to convict.")
    likelihood_ratio: float | None = Field(
        None, description="How many times likelier these strains are in a generated clip than in a real one."
    )
    strength: str = Field("", description="That ratio on the verbal scale of forensic laboratories.")
    ledger: list[Entry] = []
    untried: list[str] = Field([], description="Laws with a finding, and with neither a weight nor a trial.")
    weights: Weights | None = Field(None, description="Null for a table and in format 1: no law is weighed.")


def decide(
    findings: Sequence[Finding],
    weights: Weights | None = None,
    *,
    of_a_clip: bool = True,
    limits: Sequence[Limit] = (),
) -> Decision:
    """Weigh the findings. Those of laws that have no weight are decided by the `unweighed` rule.

    `limits` are the record's: a headline leads with any edit that they name.
    """
    fitted = weights.laws if weights else {}
    plain = [finding for finding in findings if finding.law not in fitted]
    ledger = ledger_of(findings, weights) if weights else []
    evidence = total(ledger)
    violated = _gravest_first([finding for finding in findings if finding.status == "violated"], ledger)
    weighed = [finding for finding in violated if finding.law in fitted and is_accusing(finding)]
    needed = weights.needed if weights else math.inf
    convicting = (weighed if evidence > needed else []) or unweighed.convicting(plain)
    strained = violated or [finding for finding in plain if of_a_clip and unweighed.nearly_convicts(finding)]
    passed = list(filter(is_passed, findings))
    acquitted = any(
        evidence < weights.plausible_below if weights and finding.law in fitted else evidence <= 0
        for finding in passed
    )
    verdict: Verdict = (
        "implausible" if convicting else "plausible" if acquitted and not strained else "inconclusive"
    )
    edits = [
        edit
        for edit in get_args(Edit)
        if convicting and all(edit in finding.evidence.explained_by for finding in violated)
    ]
    # An excused finding that does not plainly fail is nothing to put in a headline.
    suspect = [
        findings[entry.finding]
        for entry in ledger
        if entry.evidence > 0 and entry.strain > (PLAIN_STRAIN if entry.excused else 0)
    ]
    grounds = next(iter(convicting or strained or (suspect if verdict == "inconclusive" else [])), None)
    untried = {f.law for f in plain if weights and f.source != "seen" and not f.evidence.tried}
    if not of_a_clip:
        said = headline.about_a_table(verdict, findings)
    elif convicting:
        said = headline.accusation(convicting[0], edits, limits, convicting[0].law in untried)
    elif grounds:
        said = headline.suspicion(grounds)
    elif verdict == "plausible":
        said = headline.acquittal(passed)
    else:
        said = headline.what_was_lacking(findings, passed)
    decision = Decision(
        verdict=verdict,
        score=_score(plain, evidence, convicted=bool(convicting)),
        headline=" ".join([*headline.edits_seen(limits), said]),
        grounds=next((index for index, finding in enumerate(findings) if finding is grounds), None),
        could_be_explained_by=edits,
        support_rate=_rate(findings, "supported"),
        violation_rate=_rate(findings, "violated"),
        ledger=ledger,
        untried=sorted(untried),
        weights=weights,
    )
    if weights and ledger:
        decision.evidence, decision.evidence_needed = evidence, round(needed, 2)
        decision.likelihood_ratio, decision.strength = float(f"{math.exp(evidence):.2g}"), in_words(evidence)
    return decision


def _gravest_first(findings: Sequence[Finding], ledger: Sequence[Entry]) -> list[Finding]:
    evidence = {entry.law: entry.evidence for entry in ledger}
    return sorted(
        findings,
        key=lambda f: (f.evidence.convicts, evidence.get(f.law, 0.0), strain_of(f) or 0.0),
        reverse=True,
    )


def _score(plain: Sequence[Finding], evidence: float, *, convicted: bool) -> float:
    against, support = unweighed.log_odds(plain)
    if convicted:
        log_odds = CONVICTION_LOG_ODDS + (against + max(evidence, 0.0)) / 2
    else:
        log_odds = CONVICTION_LOG_ODDS * math.tanh((against + support + evidence) / CONVICTION_LOG_ODDS)
    return round(1 / (1 + math.exp(-log_odds)), 4)


def _rate(findings: Sequence[Finding], status: str) -> float | None:
    """The paper's diagnostic. A law with several findings takes the gravest status among them."""
    gravity = ("uncertain", "supported", "violated")
    by_law = {finding.law: finding for finding in sorted(findings, key=lambda f: gravity.index(f.status))}
    whole = sum(finding.evidence.weight for finding in by_law.values())
    share = sum(finding.evidence.weight for finding in by_law.values() if finding.status == status)
    return round(share / whole, 4) if whole else None
