"""95 % intervals by resampling whole groups, because clips from one source or prompt fail together.

A resample is a weight for each clip: how often its group was drawn. Row 0 is the sample itself, so one
vectorised expression gives a figure and its interval.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from pivot.record import Floats

Flags = NDArray[np.bool_]

RESAMPLES = 2000  # The ends of an interval then vary by about a sixteenth of a standard error.
Z_95 = 1.959964
DECIMALS = 4


class Estimate(BaseModel):
    """A figure and its 95 % interval; null where the clips do not define it. A share also has its counts."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    count: int | None = None
    of: int | None = None


def resamples(groups: Sequence[str], seed: int) -> Floats:
    """Weights of shape (1 + RESAMPLES, clips). A lone group cannot be resampled, and gives row 0 only."""
    names, member = np.unique(groups, return_inverse=True)
    draws = np.ones((1, len(names)))
    if len(names) > 1:
        chances = np.full(len(names), 1 / len(names))
        draws = np.vstack([draws, np.random.default_rng(seed).multinomial(len(names), chances, RESAMPLES)])
    return draws[:, member]


def ratio(top: Floats, bottom: Floats) -> Floats:
    """`top / bottom`, and NaN where `bottom` is zero."""
    quotient: Floats = np.divide(top, bottom, out=np.full(np.shape(top), np.nan), where=bottom != 0)
    return quotient


def rate(weights: Floats, hits: Flags, among: Flags) -> Floats:
    """In each resample, the share of the clips in `among` that are hits."""
    return ratio(weights @ (hits & among), weights @ among)


def estimate(figures: Floats) -> Estimate:
    """The sample's figure and the percentile interval of the resamples that define one."""
    if np.isnan(figures[0]):
        return Estimate()
    value, drawn = round(figures[0], DECIMALS), figures[1:][~np.isnan(figures[1:])]
    if not len(drawn):
        return Estimate(value=value)
    low, high = np.percentile(drawn, [2.5, 97.5]).round(DECIMALS)
    return Estimate(value=value, low=low, high=high)


def share(weights: Floats, hits: Flags, among: Flags) -> Estimate:
    """A rate with its counts. Its interval is never narrower than Wilson's for independent clips.

    Resampling alone would give 0 of 20 the interval 0 to 0.
    """
    count, total = int((hits & among).sum()), int(among.sum())
    if not total:
        return Estimate(count=0, of=0)
    centre = (count + Z_95**2 / 2) / (total + Z_95**2)
    reach = Z_95 * np.sqrt(count * (total - count) / total + Z_95**2 / 4) / (total + Z_95**2)
    found = _widened(estimate(rate(weights, hits, among)), max(0.0, centre - reach), centre + reach)
    return found.model_copy(update={"count": count, "of": total})


def paired_difference(weights: Floats, first: Flags, second: Flags, among: Flags) -> Estimate:
    """The rate of `first` less that of `second`, on the same clips.

    A few pairs that all agree resample to one point, so the interval is never narrower than the Wald
    interval with one pair of each discordant kind added.
    """
    total = int(among.sum())
    if not total:
        return Estimate(of=0)
    more, fewer = (((a & ~b & among).sum() + 1) / (total + 2) for a, b in ((first, second), (second, first)))
    reach = Z_95 * np.sqrt((more + fewer - (more - fewer) ** 2) / (total + 2))
    drawn = estimate(rate(weights, first, among) - rate(weights, second, among))
    found = _widened(drawn, max(-1.0, more - fewer - reach), min(1.0, more - fewer + reach))
    return found.model_copy(update={"of": total})


def _widened(drawn: Estimate, low: float, high: float) -> Estimate:
    ends = [round(end, DECIMALS) for end in (low, high, drawn.low, drawn.high) if end is not None]
    return Estimate(value=drawn.value, low=min(ends), high=max(ends))
