"""The ROC plot of an evaluation, and the plot of a comparison."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from pivot.evaluation.accuracy import Evaluation
from pivot.evaluation.bootstrap import Estimate
from pivot.evaluation.comparison import Comparison
from pivot.evaluation.sheets import decimal
from pivot.files import atomic_path
from pivot.report.wording import printable

LAWS_PLOTTED = 12  # The most often broken. The tables hold the rest.
# A dollar sign in a folder's name is not mathematics.
_style = matplotlib.rc_context(
    {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
)


@_style
def plot_roc(evaluation: Evaluation, path: Path) -> None:
    """Recall against false accusations, for the score and for each baseline, with the verdict marked."""
    figure = Figure(figsize=(6, 5.5), layout="constrained")
    axes = figure.add_subplot(
        xlabel="Real clips accused", ylabel="Fake clips caught", xlim=(-0.01, 1), ylim=(0, 1.01)
    )
    axes.set_title(printable(f"Clips: {evaluation.headline_clips}"))
    axes.plot([0, 1], [0, 1], ":", color="grey", label="chance")
    own = "PIVOT" if evaluation.judge == "laws" else f"baseline ({evaluation.judge})"
    curves = [(own, evaluation.roc, evaluation.headline.auc)]
    curves += [(name, rival.roc, rival.auc) for name, rival in evaluation.baselines.items()]
    for name, points, auc in curves:
        if points:
            axes.plot(*zip(*points, strict=True), label=printable(f"{name}: AUC {decimal(auc)}"))
    accused, caught = evaluation.headline.false_accusations.value, evaluation.headline.recall.value
    if accused is not None and caught is not None:
        axes.plot(accused, caught, "o", color="black", label=f"{own}: the verdict")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower right")
    _save(figure, path)


@_style
def plot_comparison(comparison: Comparison, path: Path) -> None:
    """Each model's shares of testable and implausible clips, and its violation rate on each law."""
    models = comparison.models
    broken = {name: 0 for model in models for name in model.laws}
    for model in models:
        for name, law in model.laws.items():
            broken[name] += law.rate.count or 0
    laws = sorted((name for name in broken if broken[name]), key=lambda name: -broken[name])[:LAWS_PLOTTED]
    labels = ["Testable clips", "Implausible among testable", *laws]
    figure = Figure(figsize=(9, 1.5 + len(labels) * (0.2 + 0.12 * len(models))), layout="constrained")
    axes = figure.add_subplot(
        xlim=(-0.02, 1.02), xlabel="Share of clips (for a law: violating), 95 % interval"
    )
    for place, model in enumerate(models):
        rates = [model.laws[law].rate if law in model.laws else Estimate() for law in laws]
        shift = 0.7 * ((place + 0.5) / len(models) - 0.5)
        label = printable(f"{model.rank or '–'}. {model.name}")
        _dots(axes, [model.testable, model.implausible, *rates], shift, f"C{place}", label)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.hlines([row + 0.5 for row in range(len(labels) - 1)], 0, 1, color="#dddddd", linewidth=0.8)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=min(len(models), 4), frameon=False)
    _save(figure, path)


def _dots(axes: Axes, figures: Sequence[Estimate], shift: float, colour: str, label: str) -> None:
    known = [(row + shift, found) for row, found in enumerate(figures) if found.value is not None]
    rows = [row for row, _ in known]
    axes.hlines(
        rows, [found.low or 0 for _, found in known], [found.high or 0 for _, found in known], color=colour
    )
    axes.plot([found.value or 0 for _, found in known], rows, "o", color=colour, label=label)


def _save(figure: Figure, path: Path) -> None:
    with atomic_path(path) as scratch:
        figure.savefig(scratch, format="png", dpi=130)
