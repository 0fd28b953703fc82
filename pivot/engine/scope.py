"""Evaluates terms on rows."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from pivot.engine.aggregates import statistic
from pivot.engine.arithmetic import apply, holds
from pivot.engine.groups import Groups, Index, Mask
from pivot.engine.odds import ALPHA, Assessor
from pivot.engine.value import Value, choose
from pivot.law.functions import FUNCTIONS
from pivot.law.symbolic import derivative
from pivot.law.term import OPPOSITES, Term
from pivot.record import Floats


class Words(dict[str, float]):
    """A number for each word, so that text is compared, shifted and grouped like any other cell."""

    def __missing__(self, word: str) -> float:
        self[word] = float(len(self))
        return self[word]

    def word(self, code: float) -> str:
        return list(self)[int(code)]


class Scope:
    """The values of terms on one set of rows, each computed once.

    `given` supplies the symbols, and may supply any other term in place of its formula.
    """

    def __init__(self, groups: Groups, words: Words, given: Callable[[Term], Value | None]) -> None:
        self.groups = groups
        self.words = words
        self._given = given
        self._values: dict[Term, Value] = {}

    @cached_property
    def conditions(self) -> Assessor:
        """The odds of conditions on these rows, to first order."""
        return Assessor(self)

    def __getitem__(self, term: Term) -> Value:
        value = self._values.get(term)
        if value is None:
            value = self._values[term] = self._given(term) or self._compute(term)
        return value

    def within(self, groups: Groups, given: Callable[[Term], Value | None]) -> "Scope":
        """A scope with the same words and other symbols."""
        return Scope(groups, self.words, given)

    def by_group(self, term: Term) -> Floats:
        """The measured value of a term that is the same on all the rows of a group."""
        return self[term].x[self.groups.starts]

    def _exact(self, x: Floats | Mask | Index | float) -> Value:
        return Value(self.groups, np.zeros(self.groups.rows) + x)

    def _compute(self, term: Term) -> Value:
        if term.op == "diff":
            return self[derivative(term)]
        args = [self[arg] for arg in term.args]
        if term.op in FUNCTIONS:
            return apply(term.op, args)
        match term.op:
            case "number":
                return self._exact(float(term.literal))
            case "word":
                return self._exact(self.words[str(term.literal)])
            case "definition":
                return args[0]
            case "index":
                return self._exact(self.groups.position)
            case "magnitude":
                return args[0].scaled(np.copysign(1.0, args[0].x))
            case "sd":
                return self._exact(np.where(np.isinf(args[0].sd), np.nan, args[0].sd))
            case "exact":
                return args[0].exact()
            case "missing":
                return self._exact(~args[0].present)
            case "default":
                return choose(self._exact(args[0].present), *args)
            case "if":
                return self._branch(term, *args)
            case "shift":
                return args[0].take(*self.groups.shifted(int(term.literal)))
            case "count":
                return self._count(term, *args)
        if term.op in (*OPPOSITES, "and", "or", "not", "any", "all"):
            truth = self._truth(term.op, [arg.x for arg in args])
            return Value(self.groups, truth, curved=not all(arg.is_exact for arg in args))
        return statistic(term.op, args[:-1], args[-1])

    def _truth(self, op: str, args: list[Floats]) -> Floats:
        if op in OPPOSITES:
            return holds(op, args[0], args[1], args[2] if args[2:] else 0.0)
        if op == "not":
            return 1 - args[0]
        if op in ("any", "all"):
            cells = np.where(args[1] == 1, args[0], np.nan)
            return (self.groups.max if op == "any" else self.groups.min)(cells)[self.groups.of_row]
        # Kleene's logic: a missing cell is one half.
        truth: Floats = (np.min if op == "and" else np.max)(np.where(np.isnan(args), 0.5, args), axis=0)
        return np.where(truth == 0.5, np.nan, truth)

    def _doubtful(self, condition: Term) -> Mask:
        """The rows where noise may have decided a condition."""
        odds, least = self.conditions.odds(condition), ALPHA / self.groups.sizes[self.groups.of_row]
        return self[condition].present & (odds.high >= least) & (odds.low <= 1 - least)

    def _branch(self, term: Term, test: Value, yes: Value, no: Value) -> Value:
        value = choose(test, yes, no)
        if not test.curved or term.kind != "number":
            return value
        other = self._doubtful(term.args[0]) * (np.where(test.x == 1, no.x, yes.x) - value.x)
        return value.widened(np.fmax(-other, 0), np.fmax(other, 0))

    def _count(self, term: Term, cells: Value, where: Value) -> Value:
        is_condition = term.args[0].kind == "condition"
        counted = (cells.x == 1 if is_condition else cells.present) & (where.x == 1)
        count = self._exact(self.groups.sum(counted)[self.groups.of_row])
        if not (where.curved or (is_condition and cells.curved)):
            return count
        subject = term.args[0] if is_condition else Term("not", (Term("missing", term.args[:1]),))
        doubtful = self._doubtful(Term("and", (subject, term.args[1]), kind="condition"))
        return count.widened(*self.groups.sum(doubtful * [counted, ~counted])[:, self.groups.of_row])
