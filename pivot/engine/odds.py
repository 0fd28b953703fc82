"""The probability that a condition holds, row by row."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pivot.engine.arithmetic import rounding
from pivot.engine.evaluator import Evaluator
from pivot.engine.groups import Index, Mask
from pivot.engine.montecarlo import sample
from pivot.engine.value import DOWN_UP, Value, combine
from pivot.law.term import Term
from pivot.record import Floats

ALPHA = 0.001
"""The chance of a false violation that one finding may have."""
CONFIDENCE = 0.95
"""The probability at which a row holds, or a condition is true."""
# A row this many standard deviations inside its limit holds whatever the shape of its error.
SAFE_SIGMAS = 3.0
# A row less far inside than this does not hold, and a wider error cannot change that.
HOLDING_SIGMAS = 1.64


def normal_cdf(z: Floats) -> Floats:
    """Importing SciPy's would take longer than checking all the laws."""
    p = (z > 0).astype(np.float64)
    tail = (z > -38) & (z < 9)
    p[tail] = np.fromiter(map(math.erfc, (z[tail] / -math.sqrt(2)).tolist()), np.float64) / 2
    return p


class Edge:
    """One limit of a comparison. The margin is positive on the lawful side.

    `bias` and `sd` have shape (2, rows): toward a smaller margin, then toward a larger.
    """

    def __init__(self, terms: Sequence[tuple[Term, float]], margin: Value, slack: Floats) -> None:
        self.terms = terms
        self.margin = margin
        self.slack = slack
        self.bias = np.zeros((2, len(slack))) if margin.bias is None else margin.bias.copy()
        self.sd = np.array([margin.sd, margin.sd])

    def sigmas(self) -> Floats:
        """The margin in standard deviations, taken strictly and then leniently."""
        reach = self.margin.x + self.slack + self.bias * DOWN_UP
        z: Floats = np.where(self.sd > 0, reach / self.sd, np.where(reach >= 0, np.inf, -np.inf))
        return np.where(np.isnan(z), 0, z)


@dataclass
class Odds:
    """The least and the greatest probability that the evidence allows: 0 and 1 on a missing cell.

    Support needs a high `low`, and a violation a low `high`. They differ where cells are missing, where
    noise biases a statistic, and where a tolerance is narrower than the uncertainty.
    """

    low: Floats
    high: Floats
    check: Index
    """The number of the comparison that decides each row, or -1."""
    row: Index
    """The row on which that comparison is read."""


@dataclass
class Check:
    """A comparison of numbers, with its one or two limits."""

    term: Term
    edges: list[Edge]
    odds: Odds


class Assessor:
    """Works out the odds of conditions. With a seed, it samples the comparisons that are not linear."""

    def __init__(self, scope: Evaluator, seed: int | None = None, groups: Mask | None = None) -> None:
        self.scope = scope
        self.seed = seed
        self.groups = groups
        self.checks: list[Check] = []
        self._known: dict[Term, Odds] = {}
        self._rows = np.arange(scope.groups.rows)

    def odds(self, term: Term) -> Odds:
        term = term.meaning
        if term not in self._known:
            self._known[term] = self._assess(term)
        return self._known[term]

    def _assess(self, term: Term) -> Odds:
        if self.seed is None and self.scope[term].is_exact:
            return self._certain(term)
        if term.is_comparison:
            return self._compare(term)
        if term.op in ("and", "or"):
            return self._connect(term.op, [self.odds(arg) for arg in term.args])
        if term.op in ("any", "all"):
            return self._quantify(term)
        if term.op == "shift":
            rows, inside = self.scope.groups.shifted(int(term.literal))
            return self._read(self.odds(term.args[0]), rows, inside)
        return self._certain(term)

    def _certain(self, term: Term) -> Odds:
        truth = self.scope[term].x
        return Odds(1.0 * (truth == 1), 1.0 * (truth != 0), np.full(len(truth), -1), self._rows)

    @staticmethod
    def _read(odds: Odds, rows: Index, known: Mask) -> Odds:
        low, high = np.where(known, odds.low[rows], 0), np.where(known, odds.high[rows], 1)
        return Odds(low, high, odds.check[rows], odds.row[rows])

    def _connect(self, op: str, parts: list[Odds]) -> Odds:
        lows, highs = np.array([part.low for part in parts]), np.array([part.high for part in parts])
        if op == "or":
            low, high, best = lows.max(axis=0), highs.max(axis=0), (lows + highs).argmax(axis=0)
        else:
            # Bonferroni's bounds, which need no assumption about how the parts are correlated.
            low, best = (
                np.maximum(1 - (1 - lows).sum(axis=0), 0),
                (highs + ALPHA**2 * lows * highs).argmin(axis=0),
            )
            high = np.minimum(highs.min(axis=0) * np.maximum((highs < 1 - ALPHA).sum(axis=0), 1), 1)
        return Odds(
            low,
            high,
            *(np.array(a)[best, self._rows] for a in zip(*((p.check, p.row) for p in parts), strict=True)),
        )

    def _quantify(self, term: Term) -> Odds:
        groups, inner = self.scope.groups, self.odds(term.args[0])
        rows = self.scope[term.args[0]].present & (self.scope[term.args[1]].x == 1)
        low, high = np.where(rows, inner.low, np.nan), np.where(rows, inner.high, np.nan)
        if term.op == "any":
            picked, low, high = groups.argmin(-low - high), groups.max(low), groups.max(high)
        else:
            tries = np.maximum(groups.sum(high < 1 - ALPHA), 1)
            picked, low, high = groups.argmin(high), groups.min(low), np.minimum(groups.min(high) * tries, 1)
        whole = Odds(low, high, inner.check[picked], inner.row[picked])
        return self._read(whole, groups.of_row, groups.any(rows)[groups.of_row])

    def _edges(self, term: Term) -> list[Edge]:
        small, large = term.args[1::-1] if term.op in (">", ">=") else term.args[:2]
        if term.op in ("==", "!="):
            sums = [[(large, 1.0), (small, -1.0)], [(small, 1.0), (large, -1.0)]]
        elif small.meaning.op == "abs":
            sums = [[(large, 1.0), (small.meaning.args[0], sign)] for sign in (-1.0, 1.0)]
        else:
            sums = [[(large, 1.0), (small, -1.0)]]
        groups = self.scope.groups
        slack = rounding(self.scope[small].x, self.scope[large].x)
        # A sum that cancels to zero keeps the rounding of its parts, which are as large as other rows.
        slack += groups.max(slack)[groups.of_row] / 100
        edges = []
        for terms in sums:
            terms += [(tolerance, 1.0) for tolerance in term.args[2:]]
            parts = [(self.scope[part], sign) for part, sign in terms]
            margin = combine(sum((value.x * sign for value, sign in parts), np.zeros(1)), parts)
            is_strict = term.op in ("<", ">")
            edges.append(Edge(terms, margin, np.nextafter(-slack, -1) if is_strict else slack))
        return edges

    def _compare(self, term: Term) -> Odds:
        edges = self._edges(term)
        for edge in edges:
            if self.seed is not None and edge.margin.curved:
                self._resample(edge, self.seed)
        sigmas = [edge.sigmas() for edge in edges]
        low, high = normal_cdf(np.minimum(sigmas[0], sigmas[-1]))
        if len(edges) == 2:
            # Two limits give noise two ways out. Counting both keeps a tolerance of zero honest.
            far = normal_cdf(-np.maximum(*sigmas))
            low, high = np.maximum(low - far[0], 0), np.minimum(high + np.minimum(high, far[1]), 1)
        if term.op == "!=":
            low, high = 1 - high, 1 - low
        whole = Odds(low, high, np.full(len(low), len(self.checks)), self._rows)
        self.checks.append(Check(term, edges, self._read(whole, self._rows, edges[0].margin.present)))
        return self.checks[-1].odds

    def _resample(self, edge: Edge, seed: int) -> None:
        """Widen the first-order error by Monte Carlo, in the groups where that could change the status."""
        groups, (strict, lenient) = self.scope.groups, edge.sigmas()
        is_narrow = (strict > HOLDING_SIGMAS) & ((strict < SAFE_SIGMAS) | (edge.margin.sd == 0))
        matters = groups.any(edge.margin.present & ((lenient < -SAFE_SIGMAS) | is_narrow))
        for group in np.flatnonzero(matters if self.groups is None else matters & self.groups).tolist():
            rows = groups.span(group)
            bias, sd = sample(self.scope, edge.terms, edge.margin.x[rows], group, seed)
            edge.bias[:, rows] = np.fmax(edge.bias[:, rows], bias)
            edge.sd[:, rows] = np.fmax(edge.sd[:, rows], sd)
