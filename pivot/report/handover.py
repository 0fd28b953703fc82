"""The report's words for someone who will not read the working."""

import re
from pathlib import PurePath

from pivot.report.model import Report
from pivot.report.wording import by_law, caveat, counted, place, printable

QUOTED_FINDINGS = 2
HASH_QUOTED = 16  # Hexadecimal digits.

# By verdict: what it shows, and what it does not.
MEANINGS = {
    "implausible": (
        "As measured, what happens in the clip could not have happened in front of a camera. "
        "The gap is larger than measurement error and each law's allowance for real footage.",
        "It does not show who made the clip, how or why, and cannot tell generation from editing. "
        "A wrong track can mimic a fault, so watch the marked moments before relying on it.",
    ),
    "plausible": (
        "What could be measured obeys the laws that were tested, and at least one test could have failed.",
        "It does not show that the clip is authentic, or that it shows what it is said to. "
        "A simulation, a good generator or a careful edit can pass.",
    ),
    "inconclusive": (
        "The clip gave too little to measure, or too weak a result, to decide either way.",
        "It does not suggest that the clip is fake, nor that it is real. Many clips end here.",
    ),
}


def title(report: Report) -> str:
    """The verdict as a heading."""
    words = "Inconclusive" if report.verdict == "inconclusive" else f"Physically {report.verdict}"
    return words + caveat(report)


def file_name(report: Report) -> str:
    """The input's name without its folders, which are no business of whoever receives the page."""
    return printable(PurePath(report.input.path or "record").name)


def quotation(report: Report) -> str:
    """A paragraph that states the verdict, its grounds and its bounds, and can stand alone."""
    content = f" (source's SHA-256 {report.input.sha256[:HASH_QUOTED]}…)" if report.input.sha256 else ""
    program = f"PIVOT {report.software.get('pivot-verify', '')}".strip()
    sentences = [
        f"The result of checking “{file_name(report)}”{content} with {program}: {title(report).lower()}.",
        # An inconclusive headline goes on to advise whoever runs PIVOT.
        re.split(r"(?<=\.) (?=[A-Z])", report.headline)[0]
        if report.verdict == "inconclusive"
        else report.headline,
    ]
    grounds = "supported" if report.verdict == "plausible" else "violated"
    for finding in [law[0] for law in by_law(report) if law[0].status == grounds][:QUOTED_FINDINGS]:
        where = f" ({place(finding)})" if place(finding) else ""
        sentences.append(f"{finding.summary.rstrip('.')}{where}.")
    if report.corrections:
        sentences.append(
            f"The result rests on {counted(len(report.corrections), 'correction')} by the analyst."
        )
    if report.verdict == "implausible" and report.record.of_a_clip:
        sentences.append("The check does not show who made the clip, or how.")
    return " ".join(sentences)
