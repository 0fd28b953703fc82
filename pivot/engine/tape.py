"""A fit's formulas as a flat list of NumPy calls. A search evaluates them many times, with no uncertainty."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from pivot.engine.evaluator import Evaluator
from pivot.law.functions import FUNCTIONS
from pivot.law.term import Term
from pivot.record import Floats


class Tape:
    """The steps that lead to some terms. What holds none of the `parameters` is read from `data`, once."""

    def __init__(self, terms: Iterable[Term], parameters: frozenset[str], data: Evaluator) -> None:
        self._fixed: dict[Term, Floats] = {}
        self._steps: dict[Term, Callable[..., Any] | None] = {}

        def add(term: Term) -> None:
            if parameters.isdisjoint(term.reads):
                self._fixed[term] = data[term].x
            elif term not in self._steps:
                function = FUNCTIONS.get(term.op)
                compute = function.compute if function else np.positive if term.op == "definition" else None
                for arg in term.args if compute else ():
                    add(arg)
                self._steps[term] = compute

        for term in terms:
            add(term)

    def run(self, model: Evaluator) -> dict[Term, Floats]:
        """Each term's cells. `model` gives the parameters, and any term that is not a row-by-row function."""
        cells = self._fixed.copy()
        for term, compute in self._steps.items():
            if compute is None:
                cells[term] = model[term].x
            else:
                x = cells[term] = compute(*map(cells.__getitem__, term.args))
                x[np.isinf(x)] = np.nan
        return cells
