"""A verdict and its grounds in plain words. They are quoted on their own, so they give no advice."""

from collections.abc import Sequence

from pivot.engine.finding import Edit, Finding
from pivot.record import Limit
from pivot.record.settings import Settings

# By setting, what the analyst vouched for.
HINTS = {
    "real_time": "that the clip plays at its true speed",
    "object_size": "on the object's size",
    "untouched": "that nothing touched the object",
}


def about_a_table(verdict: str, findings: Sequence[Finding]) -> str:
    """Measurements that are not of a clip say nothing of origin."""
    if violated := [finding for finding in findings if finding.status == "violated"]:
        doubt = "" if verdict == "implausible" else ", though too weakly to be sure"
        return f"The measurements break {_count_laws(violated)} by more than their uncertainty allows{doubt}."
    if supported := [finding for finding in findings if finding.status == "supported"]:
        doubt = "" if verdict == "plausible" else " No test that they passed could really have failed."
        return f"The measurements support {_count_laws(supported)} and break none.{doubt}"
    return (
        "The measurements are too uncertain to settle any law."
        if findings
        else "No law applies to the table."
    )


def accusation(grounds: Finding, edits: Sequence[Edit], limits: Sequence[Limit], untried: bool) -> str:
    """The fault, and what follows from it."""
    if any(limit.kind == "edit" for limit in limits):
        origin = "The editing may account for that; otherwise the clip was generated or manipulated."
    elif edits:
        origin = f"A plain edit could explain it ({' or '.join(edits)}); otherwise the clip was generated."
    else:
        origin = "So the clip was probably generated or manipulated."
    caution = f" This rests on an untried law, {grounds.law}: how often real clips break it is not known."
    return f"{grounds.summary} {origin}{caution if untried else ''}"


def acquittal(passed: Sequence[Finding]) -> str:
    """What was passed, and how little that proves."""
    return (
        f"The clip passed {_count_laws(passed)} that it could have failed, and broke none. "
        "This is no proof of origin."
    )


def suspicion(grounds: Finding) -> str:
    """A fault that falls short of a conviction."""
    return f"{grounds.summary} That is too little to accuse the clip."


def what_was_lacking(findings: Sequence[Finding], passed: Sequence[Finding]) -> str:
    """Why a clip with no fault is not plausible."""
    if passed:
        return "No law was broken, but generated clips often keep the laws as well as this one does."
    if any(finding.status == "supported" for finding in findings):
        return "No law was broken, but no test that the clip passed could really have failed."
    if findings:
        return "The measurements were too uncertain to settle any law."
    return "No event was found that a law can test."


def edits_seen(limits: Sequence[Limit]) -> list[str]:
    """The first kind of edit that the frames show, or else their cuts, and a count of any other kinds."""
    seen = [limit.message for kind in ("edit", "cut") for limit in limits if limit.kind == kind]
    return [seen[0], f"It has {len(seen)} kinds of edit."] if seen[1:] else seen


def hints_given(settings: Settings) -> list[str]:
    """The names of the settings by which the analyst vouched for something."""
    return [name for name in HINTS if getattr(settings, name)]


def resting_on(hints: Sequence[str], otherwise: str) -> str:
    """Says that a verdict depends on the analyst's word."""
    vouched = " and ".join(HINTS[name] for name in hints)
    return f"This rests on the analyst's word {vouched}; without that, the verdict is {otherwise}."


def _count_laws(findings: Sequence[Finding]) -> str:
    count = len({finding.law for finding in findings})
    return "1 law" if count == 1 else f"{count} laws"
