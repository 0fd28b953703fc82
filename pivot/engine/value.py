"""Numbers with first-order uncertainty, one a row, whose correlations survive every operation.

A value's error is a linear combination of independent standard normal errors. It is held as a few taps,
each reading one error a row, and a few totals, each reading all the errors of a group. So `x - mean(x)`
and the residual of a fit have exact covariances at a cost linear in the number of rows.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from pivot.engine.groups import Groups, Index, Mask
from pivot.record import Floats


@dataclass(eq=False)
class Source:
    """Independent standard normal errors, in slots that each belong to one group."""

    name: str
    slots: Groups
    shared: bool = False


@dataclass(eq=False)
class Tap:
    """The error in one slot for each row."""

    source: Source
    slot: Index


@dataclass(eq=False)
class Total:
    """For each group, a weighted sum of the errors in its slots."""

    weights: dict[Source, Floats]


DOWN_UP = np.array([[-1.0], [1.0]])
"""The direction of each of the two rows of a bias."""

Errors = dict[Tap | Total, Floats]


@dataclass(eq=False)
class Value:
    """One number a row; NaN where it is missing. A condition is 0 or 1, and a word is its code.

    Noise biases some statistics: the rms of pure noise is not zero. `bias` holds, for each row, how far
    below and how far above `x` the noise-free value may lie on that account.
    """

    groups: Groups
    x: Floats
    errors: Errors = field(default_factory=dict)
    bias: Floats | None = None
    curved: bool = False
    """Whether the value is not linear in its uncertain inputs."""

    @classmethod
    def independent(cls, name: str, groups: Groups, x: Floats, sd: Floats) -> "Value":
        """Cells with errors of their own."""
        return cls(groups, x, {Tap(Source(name, groups), np.arange(groups.rows)): sd})

    @property
    def is_exact(self) -> bool:
        return not (self.errors or self.curved)

    @property
    def present(self) -> Mask:
        return ~np.isnan(self.x)

    def exact(self) -> "Value":
        """The same numbers with no uncertainty."""
        return self if self.is_exact else Value(self.groups, self.x)

    @cached_property
    def variances(self) -> dict[Source, Floats]:
        """Each row's variance, by source."""
        taps: dict[Source, list[tuple[Index, Floats]]] = {}
        totals: dict[Source, list[tuple[Floats, Floats]]] = {}
        for error, slope in self.errors.items():
            if isinstance(error, Tap):
                taps.setdefault(error.source, []).append((error.slot, slope))
            else:
                for source, weights in error.weights.items():
                    totals.setdefault(source, []).append((weights, slope))
        return {s: self._variance(s, taps.get(s, []), totals.get(s, [])) for s in taps | totals}

    def _variance(
        self, source: Source, taps: list[tuple[Index, Floats]], totals: list[tuple[Floats, Floats]]
    ) -> Floats:
        variance = np.zeros(self.groups.rows)
        for number, (slot, slope) in enumerate(taps):
            variance += slope * slope
            for other_slot, other_slope in taps[:number]:
                variance += 2 * slope * other_slope * (slot == other_slot)
        if totals:
            weights, slopes = (np.array(parts) for parts in zip(*totals, strict=True))
            for slot, slope in taps:
                variance += 2 * slope * np.einsum("ar,ar->r", slopes, weights[:, slot])
            for own, slope in zip(weights, slopes, strict=True):
                covariance = np.repeat(source.slots.sum(own * weights), self.groups.sizes, axis=1)
                variance += slope * np.einsum("ar,ar->r", slopes, covariance)
        return np.maximum(variance, 0)

    @cached_property
    def sd(self) -> Floats:
        """Each row's standard uncertainty: infinite where a slope is, and NaN where the cell is missing."""
        if not self.errors:
            return 0 * self.x
        sd = np.sqrt(sum(self.variances.values(), np.zeros(self.groups.rows)))
        return np.where(np.isnan(sd), np.inf, sd) + 0 * self.x

    def __add__(self, other: "Value") -> "Value":
        return combine(self.x + other.x, [(self, 1.0), (other, 1.0)])

    def __sub__(self, other: "Value") -> "Value":
        return combine(self.x - other.x, [(self, 1.0), (other, -1.0)])

    def scaled(self, factor: Floats | float) -> "Value":
        """Times exact numbers."""
        return combine(self.x * factor, [(self, factor)])

    def take(self, rows: Index, keep: Mask) -> "Value":
        """Other rows of the same groups; missing outside `keep`."""
        errors: Errors = {
            Tap(error.source, error.slot[rows]) if isinstance(error, Tap) else error: slope[rows]
            for error, slope in self.errors.items()
        }
        bias = None if self.bias is None else self.bias[:, rows]
        return Value(self.groups, np.where(keep, self.x[rows], np.nan), errors, bias, self.curved)

    def widened(self, below: Floats | float, above: Floats | float) -> "Value":
        """With more room for bias."""
        bias = np.zeros((2, self.groups.rows)) if self.bias is None else self.bias.copy()
        bias[0] += below
        bias[1] += above
        return Value(self.groups, self.x, self.errors, bias, curved=True)


def _carried(bias: Floats, slope: Any) -> Floats:
    if isinstance(slope, float):
        return slope * bias if slope > 0 else -slope * bias[::-1]
    return np.where(slope > 0, slope * bias, np.where(slope < 0, -slope * bias[::-1], 0))


def combine(x: Floats, parts: Sequence[tuple[Value, Any]], *, curved: bool = False) -> Value:
    """The value `x`, whose error is the sum of each part's times its slope."""
    result = Value(parts[0][0].groups, x, curved=curved or any(value.curved for value, _ in parts))
    for value, slope in parts:
        for error, own in value.errors.items():
            change = slope * own
            result.errors[error] = result.errors[error] + change if error in result.errors else change
        if value.bias is not None:
            result.bias = _carried(value.bias, slope) + (0 if result.bias is None else result.bias)
    return result


def choose(test: Value, yes: Value, no: Value) -> Value:
    """Row by row, one value or the other; missing where the test is."""
    chosen = test.x == 1
    result = Value(test.groups, np.where(chosen, yes.x, no.x) + 0 * test.x)
    result.curved = test.curved or yes.curved or no.curved
    for error in yes.errors | no.errors:
        result.errors[error] = np.where(chosen, yes.errors.get(error, 0), no.errors.get(error, 0))
    if yes.bias is not None or no.bias is not None:
        result.bias = np.where(chosen, *(0 if value.bias is None else value.bias for value in (yes, no)))
    return result


def total(x: Floats, parts: Iterable[tuple[Value, Floats]], *, curved: bool = False) -> Value:
    """One number `x` a group, whose error is the sum over its rows of each part's times its weight."""
    weights: dict[Source, Floats] = {}
    bias = None
    for value, weight in parts:
        groups, used = value.groups, weight != 0
        curved |= value.curved
        for error, slope in value.errors.items():
            share = np.where(used, weight * slope, 0)
            if isinstance(error, Tap):
                gains: dict[Source, Any] = {
                    error.source: np.bincount(error.slot, share, error.source.slots.rows)
                }
            else:
                summed = groups.sum(share)
                gains = {
                    s: np.where(summed[s.slots.of_row] != 0, summed[s.slots.of_row] * w, 0)
                    for s, w in error.weights.items()
                }
            for source, gain in gains.items():
                weights[source] = weights.get(source, 0) + gain
        if value.bias is not None:
            bias = groups.sum(_carried(value.bias, weight))[:, groups.of_row] + (0 if bias is None else bias)
    errors: Errors = {Total(weights): np.ones(groups.rows)} if weights else {}
    return Value(groups, np.where(np.isfinite(x), x, np.nan)[groups.of_row], errors, bias, curved)


class Draws:
    """Random errors for one group, shared by every value that is drawn. Half mirror the other half."""

    def __init__(self, group: int, count: int, scale: float, random: "np.random.Generator") -> None:
        self.group = group
        self.count = count
        self.scale = scale
        self.random = random
        self._drawn: dict[Source | Total, Floats] = {}

    def _errors(self, key: Source | Total) -> Floats:
        if key not in self._drawn:
            if isinstance(key, Source):
                half = self.scale * self.random.standard_normal(
                    (self.count // 2, key.slots.sizes[self.group])
                )
                self._drawn[key] = np.concatenate([half, -half])
            else:
                sums = [self._errors(s) @ w[s.slots.span(self.group)] for s, w in key.weights.items()]
                self._drawn[key] = np.sum(sums, axis=0)[:, None]
        return self._drawn[key]

    def of(self, value: Value) -> Floats:
        """Shape (draws, rows of the group)."""
        rows = value.groups.span(self.group)
        drawn = np.tile(value.x[rows], (self.count, 1))
        for error, slope in value.errors.items():
            if isinstance(error, Tap):
                first = error.source.slots.starts[self.group]
                drawn += slope[rows] * self._errors(error.source).take(error.slot[rows] - first, axis=1)
            else:
                drawn += slope[rows] * self._errors(error)
        return drawn
