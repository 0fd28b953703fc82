"""The fixed rules by which measurement and review decide together. No finding is ever removed."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

from pivot.engine import Settled, evaluate
from pivot.engine.finding import Edit, Evaluation, FailureCondition, Finding, NotApplicable
from pivot.judge import headline
from pivot.judge.claims import doubted, seen_findings
from pivot.judge.consultation import MAJORITY, Consultation, Weigh
from pivot.judge.inspection import SecondLook, Settlement
from pivot.judge.verdict import CONVICTION_LOG_ODDS, Decision, Verdict
from pivot.judge.votes import after_votes
from pivot.judge.weighing import is_accusing, is_passed
from pivot.law import Law
from pivot.record import Record

# What a review adds to the score's log-odds. They rank clips, and decide nothing.
SEEN_FAULT = 1.0
OPEN_DOUBT = 1.0
CLEAN_LOOK = -1.5
MOST_LOG_ODDS = 8.0  # A score is stored to four places, so more cannot be told apart.


class Conclusion(NamedTuple):
    """The final findings and the decision that follows."""

    findings: list[Finding]
    not_applicable: list[NotApplicable]
    decision: Decision


def conclude(
    evaluation: Evaluation,
    consultation: Consultation | None,
    weigh: Weigh,
    record: Record,
    laws: Sequence[Law],
    *,
    seed: int,
) -> Conclusion:
    """Apply what a reviewer said to `evaluation`, which is that of `laws` on `record`."""
    measured = evaluation.findings
    if consultation is None:
        return Conclusion(measured, evaluation.not_applicable, weigh(measured))
    if consultation.baseline:
        return Conclusion(measured, evaluation.not_applicable, _baseline(consultation))
    inspection = consultation.inspection
    if inspection is None:
        findings, decision = after_votes(measured, _picked(measured, consultation), consultation, weigh)
    elif inspection.counts:
        numeric = _picked(_settled(measured, inspection.settlements, laws, record, seed), consultation)
        findings = numeric + seen_findings(inspection, laws, record, numeric, seed=seed)
        numbers = weigh(numeric)
        # A reviewer's word can withdraw the numbers' accusation, but cannot then vouch for the clip.
        withdrawn = weigh(measured).verdict == "implausible" != numbers.verdict
        decision = _together(findings, numbers, consultation, record, withdrawn=withdrawn)
    else:
        findings, decision = measured, weigh(measured)
        if inspection.exam:
            decision.headline += " The model failed PIVOT's exam, so nothing that it said is counted."
    if failed := list(dict.fromkeys(failure.stage for failure in consultation.failures)):
        decision.headline += f" The language model failed at: {', '.join(failed)}."
        if decision.verdict == consultation.numeric_verdict:
            decision.headline += " The numeric verdict stands."
    answered = {finding.law for finding in findings}
    left = [_unjudged(law, consultation) for law in evaluation.not_applicable if law.law not in answered]
    return Conclusion(findings, left, decision)


def _picked(findings: Sequence[Finding], consultation: Consultation) -> list[Finding]:
    chosen = {choice.law for choice in consultation.choices}
    return [
        doubted(finding, ["the language model did not pick this law"])
        if consultation.selected_by == "llm" and finding.law not in chosen
        else finding
        for finding in findings
    ]


def _unjudged(law: NotApplicable, consultation: Consultation) -> NotApplicable:
    if law.law not in consultation.offered:
        return law
    picked = any(choice.law == law.law for choice in consultation.choices)
    return NotApplicable(law=law.law, reason=f"the language model did not {'judge' if picked else 'pick'} it")


def _settled(
    measured: list[Finding], settlements: Sequence[Settlement], laws: Sequence[Law], record: Record, seed: int
) -> list[Finding]:
    """The measured findings, with each failure condition as the reviewer saw it."""
    absent = [
        Settled(law=law.id, excuse=excuse.id, holds=False, group=one.group, window=one.window)
        for one in settlements
        for law in laws
        if law.id == one.law and one.second_look.answer != "lawful" and not one.second_look.holds
        for excuse in law.unless
        if excuse.id.lower() in one.second_look.ruled_out
    ]
    findings = evaluate(laws, record, seed=seed, settled=absent).findings if absent else measured
    looks = [next((one.second_look for one in settlements if one.is_about(f)), None) for f in findings]
    return [
        _looked_at(finding, look) if look else finding for finding, look in zip(findings, looks, strict=True)
    ]


def _looked_at(finding: Finding, look: SecondLook) -> Finding:
    if not look.holds:
        return finding.model_copy(update={"source": "both"}) if look.confirms else finding
    seen = [
        FailureCondition(id=name, because=words, state="true", settled=True, moment=look.time)
        for name, words in look.holds.items()
    ]
    others = [condition for condition in finding.failure_conditions if condition.id.lower() not in look.holds]
    explained = doubted(finding, [f"the reviewer says: {words}" for words in look.holds.values()])
    return explained.model_copy(update={"source": "both", "failure_conditions": seen + others})


def _together(
    findings: list[Finding], numbers: Decision, consultation: Consultation, record: Record, *, withdrawn: bool
) -> Decision:
    """`numbers` is the decision on the measured findings, which come first in `findings`."""
    inspection = consultation.inspection
    assert inspection
    looked = [finding for finding in findings if finding.source != "measured"]
    confirmed = sorted(filter(is_accusing, looked), key=lambda finding: finding.source != "both")
    doubts = [finding for finding in looked if "claim" in finding.group and finding.status != "supported"]
    violated = [finding for finding in findings if finding.status == "violated"]
    aside = [finding for finding in findings if consultation.set_aside(finding)]
    clean = not (inspection.claims or violated or withdrawn or consultation.failures)
    passed = [finding for finding in findings if is_passed(finding) and finding.source == "seen"]
    who, edited = f"the {inspection.by}", headline.edits_seen(record.limits)
    decision, grounds = numbers.model_copy(), None
    if confirmed:
        grounds, decision.verdict = confirmed[0], "implausible"
        edits = [edit for edit in get_args(Edit) if all(edit in f.evidence.explained_by for f in violated)]
        agrees = ", and the measurements show it too" if grounds.source == "both" else ""
        told = grounds.model_copy(
            update={"summary": f"{grounds.summary} A {inspection.by} saw this{agrees}."}
        )
        said = headline.accusation(told, edits, record.limits, untried=False)
        decision.could_be_explained_by = edits
    elif numbers.verdict == "implausible":
        said = None
    elif withdrawn:
        decision.verdict, grounds = "inconclusive", next(iter(aside), None)
        said = f"The numbers alone would accuse the clip, but {who} saw a lawful cause. Look for yourself."
    elif doubts:
        decision.verdict, grounds = "inconclusive", doubts[0]
        said = headline.suspicion(grounds)
    elif clean and passed:
        decision.verdict, decision.grounds = "plausible", None
        said = f"A {inspection.by} inspected the frames. {headline.acquittal(passed)}"
    elif inspection.claims and numbers.verdict == "inconclusive" and numbers.grounds is None:
        said = "A closer look found no fault, but a clip that raised a doubt is not called plausible."
    else:
        said = None
    if said:
        decision.headline = " ".join([*edited, said])
    if grounds:
        decision.grounds = next(index for index, finding in enumerate(findings) if finding is grounds)
    if aside:
        named = ", ".join(sorted({finding.law for finding in aside}))
        decision.headline += f" The numbers show a violation of {named}, which {who} set aside."
    lean = SEEN_FAULT * len(confirmed) or OPEN_DOUBT * bool(doubts) or CLEAN_LOOK * (clean and bool(passed))
    decision.score = _score(numbers.score, lean, decision.verdict, floor=0.5 * withdrawn)
    return decision


def _score(measured: float, lean: float, verdict: Verdict, *, floor: float) -> float:
    if not lean:
        return max(measured, floor)
    odds = (
        math.log(measured / (1 - measured))
        if 0 < measured < 1
        else math.copysign(MOST_LOG_ODDS, measured - 0.5)
    )
    if verdict == "implausible":
        log_odds = CONVICTION_LOG_ODDS + lean + max(odds, 0.0) / 2
    else:
        log_odds = CONVICTION_LOG_ODDS * math.tanh((odds + lean) / CONVICTION_LOG_ODDS)
    return max(round(1 / (1 + math.exp(-log_odds)), 4), floor)


def _baseline(consultation: Consultation) -> Decision:
    counts = Counter(opinion.label for opinion in consultation.opinions)
    fake, real = counts["fake"], counts["real"]
    needed = MAJORITY if consultation.baseline == "paper" else 1
    verdict: Verdict = "implausible" if fake >= needed else "plausible" if real >= needed else "inconclusive"
    said = f"voted {fake} fake to {real} real" if counts else "gave no usable answer"
    return Decision(
        verdict=verdict,
        score=0.5 if verdict == "inconclusive" else round((fake + 0.5) / (fake + real + 1), 4),
        headline=f"Baseline ({consultation.baseline}), for comparison only: the language model alone {said}. "
        f"The verdict from the numbers is {consultation.numeric_verdict}.",
        could_be_explained_by=[],
        support_rate=None,
        violation_rate=None,
    )
