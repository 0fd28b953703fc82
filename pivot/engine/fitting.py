"""Fits a law's model to all its groups at once, by Levenberg-Marquardt with bounds."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from pivot.engine.arithmetic import FLATTENING_MARGIN, VIOLATION_SIGMAS
from pivot.engine.groups import Groups, Mask
from pivot.engine.scope import Scope
from pivot.engine.tape import Tape
from pivot.engine.value import Source, Total, Value, total
from pivot.law.model import Fit
from pivot.law.symbolic import gradient
from pivot.law.term import Term
from pivot.record import Floats

MOST_STEPS = 60
# The search stops when a full step would lower chi-square by less than this much, plus this share of it.
SETTLED = (1e-3, 1e-6)
# After the last step, a fit further than this from its minimum has failed.
ACCEPTED = (0.05, 1e-3)
FIRST_DAMPING = 1e-6
# Added to the scaled normal matrix. A combination of parameters that the data leave open gets an
# uncertainty of 1 / sqrt(RIDGE) times the usual, in place of none.
RIDGE = 1e-10
# An exact equation is weighted as if known to this share of its size.
EXACT_SHARE = 1e-7
# Weights depend on the parameters when both sides are uncertain. A change beyond this share refits.
REWEIGHT_SHARE = 0.1
MOST_REWEIGHTINGS = 3
# In standard deviations of a parameter.
NEGLIGIBLE_BIAS = 0.02
# Beyond this many rows a group, one matrix product a group beats summing every row's outer product.
LONG_GROUP = 100


class Fitted(NamedTuple):
    """The parameters, and by group whether there were too few rows or the search failed."""

    parameters: dict[str, Value]
    too_few: Mask
    failed: Mask
    equations: Floats


@lru_cache(maxsize=4096)
def _data(formula: Term, parameters: frozenset[str]) -> list[Term]:
    """The largest parts of a formula that hold no parameter."""
    parts = formula.walk(lambda term: not parameters.isdisjoint(term.reads))
    return [term for term in parts if parameters.isdisjoint(term.reads)]


class _Problem:
    """Arrays are (groups, parameters) or ([parameters,] equations, rows)."""

    def __init__(self, fit: Fit, scope: Scope) -> None:
        self.fit = fit
        self.scope = scope
        self.groups = scope.groups
        self.names = frozenset(fit.parameters)
        self.symbols = tuple(parameter.symbol for parameter in fit.parameters.values())
        self.identity = np.eye(len(self.names))
        self.usable = np.array([self._has_data(residual) for residual in fit.residuals])
        bounds = [(parameter.min, parameter.max) for parameter in fit.parameters.values()]
        self.low = np.array([self._limit(low, -np.inf) for low, _ in bounds]).T
        self.high = np.array([self._limit(high, np.inf) for _, high in bounds]).T

    @cached_property
    def columns(self) -> list[tuple[Term, ...]]:
        """Each equation's slope by each parameter and, last, its residual."""
        return [(*gradient(residual, self.symbols), residual) for residual in self.fit.residuals]

    @cached_property
    def tape(self) -> Tape:
        return Tape([term for terms in self.columns for term in terms], self.names, self.scope)

    def _limit(self, term: Term | None, absent: float) -> Floats:
        return np.full(self.groups.count, absent) if term is None else self.scope.by_group(term)

    def _has_data(self, residual: Term) -> Mask:
        parts = _data(residual, self.names)
        usable: Mask = np.all(
            [self.scope[self.fit.where].x == 1, *(self.scope[t].present for t in parts)], axis=0
        )
        return usable

    def at(self, point: Floats, *, exact: bool = True) -> Scope:
        """The model with its parameters fixed."""
        values = dict(zip(self.fit.parameters, point.T[:, self.groups.of_row], strict=True))

        def given(term: Term) -> Value | None:
            if self.names.isdisjoint(term.reads):
                return self.scope[term].exact() if exact else self.scope[term]
            return Value(self.groups, values[str(term.literal)]) if term.op == "symbol" else None

        return self.scope.within(self.groups, given)

    def weights(self, point: Floats) -> Floats:
        """One over each equation's standard uncertainty, leaving out the errors that all rows share."""
        model, weights = self.at(point, exact=False), []
        for residual, usable in zip(self.fit.residuals, self.usable, strict=True):
            own = [variance for source, variance in model[residual].variances.items() if not source.shared]
            sd = np.sqrt(np.nan_to_num(sum(own, np.zeros(self.groups.rows))))
            size = self.groups.max(usable * np.fmax(*(np.abs(model[side].x) for side in residual.args)))
            floor = np.fmax(EXACT_SHARE * np.where(size > 0, size, 1), self.groups.max(usable * sd) / 1000)
            weights.append(usable / np.maximum(sd, floor[self.groups.of_row]))
        return np.array(weights)

    def linearise(self, point: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """The weighted Jacobian, and by group the products of its columns and, last, the residuals."""
        cells = self.tape.run(self.at(point))
        columns = [[cells[term] for term in terms] for terms in self.columns]
        stack = np.where(weights > 0, np.array(columns).swapaxes(0, 1) * weights, 0)
        # A slope can be 0 * inf where the model itself is fine, as for t^p at t = 0.
        stack[:-1][np.isnan(stack[:-1])] = 0
        if self.groups.rows > LONG_GROUP * self.groups.count:
            blocks = (
                stack[..., self.groups.span(g)].reshape(len(stack), -1) for g in range(self.groups.count)
            )
            return stack[:-1], np.array([block @ block.T for block in blocks])
        return stack[:-1], self.groups.sum(np.einsum("aer,ber->abr", stack, stack)).transpose(2, 0, 1)

    def free(self, point: Floats, products: Floats) -> Mask:
        """The parameters that no bound holds back."""
        slope = products[:, :-1, -1]
        return ~(((point <= self.low) & (slope > 0)) | ((point >= self.high) & (slope < 0)))

    def inverse(self, products: Floats, free: Mask, damping: Floats | float = 0.0) -> tuple[Floats, Floats]:
        """The inverse of the normal matrix in the free parameters, and the length of each one's column."""
        normal = np.where(np.isfinite(products).all(axis=(1, 2), keepdims=True), products[:, :-1, :-1], 0)
        lengths = np.sqrt(np.diagonal(normal, axis1=1, axis2=2))
        lengths = np.where(lengths > 0, lengths, 1)
        scales = (free / lengths)[:, :, None] * (free / lengths)[:, None, :]
        return np.linalg.inv(
            normal * scales + np.multiply.outer(damping + RIDGE, self.identity)
        ) * scales, lengths

    def descend(self, point: Floats, weights: Floats, wanted: Mask) -> tuple[Floats, Floats]:
        """The nearest minimum and its chi-square, which is infinite where the search failed."""
        products, damping = self.linearise(point, weights)[1], np.full(len(point), FIRST_DAMPING)
        for steps_left in reversed(range(MOST_STEPS if self.fit.steps is None else self.fit.steps + 1)):
            cost, slope, free = products[:, -1, -1], products[:, :-1, -1:], self.free(point, products)
            step = self.inverse(products, free)[0] @ slope
            gain = (step * slope).sum(axis=(1, 2))
            moving = wanted & (gain > SETTLED[0] + SETTLED[1] * cost) & (damping < 1 / RIDGE)
            if not steps_left or not moving.any():
                break
            trial = np.clip(
                point - (self.inverse(products, free, damping)[0] @ slope)[..., 0], self.low, self.high
            )
            tried = self.linearise(trial, weights)[1]
            better = moving & (tried[:, -1, -1] < cost)
            point, products = (
                np.where(better[:, None], trial, point),
                np.where(better[:, None, None], tried, products),
            )
            damping = np.where(
                better, damping / 10, np.where(moving, np.maximum(damping * 10, 1e-4), damping)
            )
        # The last step is free, and takes exact data to rounding error. It is kept only where it helps.
        trial = np.clip(point - step[..., 0], self.low, self.high)
        model = self.at(trial)
        misses = np.where(weights > 0, [model[residual].x for residual in self.fit.residuals] * weights, 0)
        point = np.where((self.groups.sum((misses**2).sum(axis=0)) < cost)[:, None], trial, point)
        accepted = (gain <= ACCEPTED[0] + ACCEPTED[1] * cost) | (self.fit.steps is not None)
        return point, np.where(wanted & accepted, cost, np.inf)

    def search(self, wanted: Mask) -> tuple[Floats, Floats, Mask]:
        """The best minimum from any start, its weights, and whether one was found."""
        starts = [parameter.starts for parameter in self.fit.parameters.values()]
        points = [
            np.clip(np.array([self.scope.by_group(s[k % len(s)]) for s in starts]).T, self.low, self.high)
            for k in range(max(map(len, starts)))
        ]
        weights = self.weights(points[0])
        minima, costs = (
            np.array(a) for a in zip(*(self.descend(p, weights, wanted) for p in points), strict=True)
        )
        point, cost = minima[costs.argmin(axis=0), np.arange(self.groups.count)], costs.min(axis=0)
        for _ in range(MOST_REWEIGHTINGS if self.fit.steps is None else 0):
            updated = self.weights(point)
            changed = (
                self.groups.any(np.any(np.abs(updated - weights) > REWEIGHT_SHARE * weights, axis=0)) & wanted
            )
            if not changed.any():
                break
            weights = np.where(changed[self.groups.of_row], updated, weights)
            refitted, new_cost = self.descend(point, weights, changed)
            point, cost = np.where(changed[:, None], refitted, point), np.where(changed, new_cost, cost)
        return point, weights, np.isfinite(cost)

    def flattening(self, point: Floats, inverse: Floats) -> Floats:
        """How far noise in what the parameters multiply may have pulled them, as noise in x flattens a slope.

        The pull is the covariance of the parameters times the slope of each equation's log uncertainty.
        """
        slopes = [term for terms in self.columns for term in terms[:-1]]
        if all(self.scope[part].is_exact for slope in slopes for part in _data(slope, self.names)):
            return np.zeros_like(point)
        sd = np.sqrt(np.diagonal(inverse, axis1=1, axis2=2))
        weights = self.weights(point)
        growth = [
            self.groups.sum(np.nan_to_num(np.log(weights / self.weights(point + sd * step))).sum(axis=0))
            for step in self.identity
        ]
        pull: Floats = np.einsum("gab,gb->ga", inverse, np.nan_to_num(np.array(growth).T / sd))
        # The uncertainty is flattened too, which tells most in the tail where a violation is decided.
        tail = 1 + VIOLATION_SIGMAS**2 / self.groups.sum(self.usable.sum(axis=0))
        return np.where(np.abs(pull) > NEGLIGIBLE_BIAS * sd, FLATTENING_MARGIN * pull * tail[:, None], 0)

    def parameters(self, point: Floats, weights: Floats, found: Mask) -> dict[str, Value]:
        """The parameters as values, whose errors follow from those of the cells."""
        jacobian, products = self.linearise(point, weights)
        free = self.free(point, products)
        inverse, lengths = self.inverse(products, free)
        model = self.at(point, exact=False)
        residuals = [model[residual] for residual in self.fit.residuals]
        # What the data leave open, and the play of a parameter that rests on its bound.
        unseen = np.sqrt(RIDGE) * inverse * lengths[:, None, :]
        unseen *= (np.abs(unseen) * lengths[:, :, None] > 1).any(axis=(1, 2))[:, None, None]
        if not (free.all() or all(residual.is_exact for residual in residuals)):
            play = np.diagonal(self.inverse(products, np.ones_like(free))[0], axis1=1, axis2=2)
            unseen += np.sqrt(play * ~free)[:, :, None] * self.identity
        source = Source("the fit", Groups.even(*point.shape))
        values, flattening = {}, self.flattening(point, inverse)
        for number, name in enumerate(self.fit.parameters):
            pull = -np.einsum("ra,aer->er", inverse[self.groups.of_row, number], jacobian) * weights
            value = total(np.where(found, point[:, number], np.nan), zip(residuals, pull, strict=True))
            if unseen[found, number].any():
                value.errors[Total({source: unseen[:, number].ravel()})] = np.ones(self.groups.rows)
            if flattening[found, number].any():
                lift = flattening[self.groups.of_row, number]
                value.bias = np.fmax([-lift, lift], 0) + (0 if value.bias is None else value.bias)
            values[name] = value
        return values


def solve(fit: Fit, scope: Scope, wanted: Mask) -> Fitted:
    """Fit the wanted groups. The parameters of any other, and of a fit that fails, are missing."""
    problem = _Problem(fit, scope)
    equations = scope.groups.sum(problem.usable.sum(axis=0))
    too_few = equations < len(fit.parameters) + fit.spare
    wanted = wanted & ~too_few
    if not wanted.any():
        missing = Value(scope.groups, np.full(scope.groups.rows, np.nan))
        return Fitted(dict.fromkeys(fit.parameters, missing), too_few, wanted, equations)
    point, weights, found = problem.search(wanted)
    if fit.steps is None:
        parameters = problem.parameters(point, weights, found)
    else:
        cells = np.where(found, point.T, np.nan)[:, scope.groups.of_row]
        parameters = {name: Value(scope.groups, x) for name, x in zip(fit.parameters, cells, strict=True)}
    return Fitted(parameters, too_few, wanted & ~found, equations)
