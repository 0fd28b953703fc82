"""Fitted weights as a table."""

from pivot.evaluation.sheets import Sheet
from pivot.judge.weights import LawWeights, Weights, rung_at

# Well within the limit, on it, just violated, and far past it.
SHOWN_STRAINS = (-1, 0, 1, 3)


def weights_sheet(weights: Weights) -> Sheet:
    """Each law's evidence at a few strains, and what a verdict needs."""
    note = (
        "Evidence in log-odds with no excuse, then the real and generated clips that reach the strain. "
        f"A conviction needs a total over {weights.needed:.2f}."
    )
    if weights.risk * (weights.real + 1) < 1:
        note += f" With so few real clips, up to 1 in {weights.real + 1} new ones may be accused."
    return Sheet(
        f"Weights from {weights.real} real and {weights.generated} generated clips",
        ["law", *(f"At a strain of {strain}" for strain in SHOWN_STRAINS)],
        [[name, *(_cell(law, strain) for strain in SHOWN_STRAINS)] for name, law in weights.laws.items()],
        note,
    )


def _cell(law: LawWeights, strain: float) -> str:
    rung = rung_at(law.strained, strain)
    return f"{rung.evidence + rung_at(law.clear, strain).evidence:+.1f} ({rung.real}, {rung.generated})"
