"""Terms as SymPy expressions, for derivatives. SymPy is imported only by a law that needs one.

Whatever does not depend on the variables reaches SymPy as one opaque symbol. It has no numbers to expand,
and cannot cancel a cell that may be missing.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any

from pivot.law.functions import FUNCTIONS
from pivot.law.term import Term

MAX_EXACT_EXPONENT = 12


def _number(value: float) -> Term:
    return Term("number", literal=value)


class _Translation:
    def __init__(self, variables: Sequence[Term]) -> None:
        import sympy

        self.sympy = sympy
        self.variables = set(variables)
        self.expressions: dict[Term, Any] = {}
        self.terms: dict[Any, Term] = {}

    def opaque(self, term: Term) -> Any:
        symbol = self.sympy.Symbol(f"s{len(self.terms)}")
        self.terms[symbol] = term
        return symbol

    def expression(self, term: Term) -> Any:
        if term not in self.expressions:
            is_leaf = term in self.variables or self.variables.isdisjoint(term.walk())
            self.expressions[term] = self.opaque(term) if is_leaf else self.expand(term)
        return self.expressions[term]

    def expand(self, term: Term) -> Any:
        if term.op == "definition":
            return self.expression(term.args[0])
        if term.op == "diff":
            return self.expression(derivative(term))
        if term.op == "if":
            chosen = self.opaque(Term("if", (term.args[0], _number(1.0), _number(0.0))))
            return chosen * self.expression(term.args[1]) + (1 - chosen) * self.expression(term.args[2])
        if term.op not in FUNCTIONS or term.op == "sign":
            return self.opaque(term)
        a, b = self.expression(term.args[0]), self.expression(term.args[-1])
        last = term.args[-1].meaning
        match term.op:
            case "+":
                return a + b
            case "-":
                return a - b
            case "negative":
                return -a
            case "*":
                return a * b
            case "/":
                return a / b
            case "^":
                is_whole = last.op == "number" and last.literal in range(
                    -MAX_EXACT_EXPONENT, MAX_EXACT_EXPONENT
                )
                return a ** (int(last.literal) if is_whole else b)
            case "abs":
                return a * self.opaque(Term("sign", term.args))
            case "min" | "max":
                gap = (a - b) * self.opaque(Term("sign", (Term("-", term.args),)))
                return (a + b + (gap if term.op == "max" else -gap)) / 2
            case "hypot":
                return self.sympy.sqrt(a**2 + b**2)
            case "log10":
                return self.sympy.log(a, 10)
        return getattr(self.sympy, term.op)(*map(self.expression, term.args))

    def term(self, expression: Any) -> Term:
        if expression not in self.terms:
            if expression.is_number:
                term = _number(float(expression) if expression.is_real else float("nan"))
            elif expression.is_Add or expression.is_Mul:
                op = "+" if expression.is_Add else "*"
                term = reduce(lambda a, b: Term(op, (a, b)), map(self.term, expression.args))
            else:
                op = "^" if expression.is_Pow else expression.func.__name__
                term = Term(op, tuple(map(self.term, expression.args)))
            self.terms[expression] = term
        return self.terms[expression]


@lru_cache(maxsize=1024)
def gradient(formula: Term, variables: tuple[Term, ...], order: int = 1) -> tuple[Term, ...]:
    """A formula's derivative by each variable, as terms that share their common parts."""
    translation = _Translation(variables)
    expression = translation.expression(formula)
    symbols = [translation.expression(variable) for variable in variables]
    return tuple(translation.term(expression.diff(symbol, order, simplify=False)) for symbol in symbols)


def derivative(term: Term) -> Term:
    """What a `diff` term stands for."""
    return gradient(term.args[0], (term.args[1],), int(term.literal))[0]
