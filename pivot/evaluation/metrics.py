"""How well verdicts and scores match labels. Fake is the positive class, and `inconclusive` is "not fake"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel, Field

from pivot.evaluation.bootstrap import Estimate, Flags, estimate, rate, ratio, share
from pivot.record import Floats


class Figures(BaseModel):
    """The figures of one set of clips."""

    clips: int
    groups: int
    accuracy: Estimate
    balanced_accuracy: Estimate
    precision: Estimate
    recall: Estimate
    f1: Estimate
    auc: Estimate
    recall_at_fixed_rate: Estimate = Field(
        description="At the best threshold within the false-accusation rate."
    )
    false_accusations: Estimate
    inconclusive: Estimate
    real_plausible: Estimate
    fake_plausible: Estimate


@dataclass(frozen=True)
class Roc:
    """In each resample (rows), the shares of real and fake clips at or above each score, from the highest."""

    real: Floats
    fake: Floats

    @classmethod
    def of(cls, weights: Floats, fake: Flags, scores: Floats) -> "Roc":
        """The curve from (0, 0) to (1, 1). Tied scores make one step."""
        order = np.argsort(-scores)
        step_ends = np.flatnonzero(np.diff(scores[order], append=np.nan) != 0)

        def reached(members: Flags) -> Floats:
            running = np.cumsum((weights * members)[:, order], axis=1)[:, step_ends]
            return ratio(np.pad(running, ((0, 0), (1, 0))), (weights @ members)[:, None])

        return cls(reached(~fake), reached(fake))

    @property
    def auc(self) -> Floats:
        """The chance that a fake clip outscores a real one, a tie counting half."""
        return np.where(self._defined, np.trapezoid(self.fake, self.real, axis=1), np.nan)

    def recall_at(self, false_accusation_rate: float) -> Floats:
        """The most that any threshold catches while accusing at most this share of real clips."""
        allowed = self.real <= false_accusation_rate + 1e-12
        return np.where(self._defined, np.where(allowed, self.fake, 0.0).max(axis=1), np.nan)

    @property
    def _defined(self) -> Flags:
        defined: Flags = ~np.isnan(self.real[:, 0] + self.fake[:, 0])
        return defined


def balanced_accuracy(weights: Floats, fake: Flags, accused: Flags) -> Floats:
    """In each resample, the mean of the accuracies on real and on fake clips."""
    return (rate(weights, accused, fake) + rate(weights, ~accused, ~fake)) / 2


def figures(
    weights: Floats, fake: Flags, verdicts: Sequence[str], scores: Floats, *, groups: int, fixed_rate: float
) -> Figures:
    """Every figure, for clips with these resampling weights, labels, verdicts and scores."""
    said = np.array(verdicts)
    accused, plausible, every = said == "implausible", said == "plausible", np.ones(len(fake), bool)
    roc = Roc.of(weights, fake, scores)
    return Figures(
        clips=len(fake),
        groups=groups,
        accuracy=share(weights, accused == fake, every),
        balanced_accuracy=estimate(balanced_accuracy(weights, fake, accused)),
        precision=share(weights, fake, accused),
        recall=share(weights, accused, fake),
        f1=estimate(ratio(2 * weights @ (accused & fake), weights @ accused + weights @ fake)),
        auc=estimate(roc.auc),
        recall_at_fixed_rate=estimate(roc.recall_at(fixed_rate)),
        false_accusations=share(weights, accused, ~fake),
        inconclusive=share(weights, said == "inconclusive", every),
        real_plausible=share(weights, plausible, ~fake),
        fake_plausible=share(weights, plausible, fake),
    )
