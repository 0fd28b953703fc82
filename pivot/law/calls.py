"""The functions that a formula may call: their arguments, and the terms that they stand for."""

from functools import reduce

from pivot.errors import did_you_mean
from pivot.law.functions import FUNCTIONS, dimension_of
from pivot.law.making import Maker
from pivot.law.term import AGGREGATES, STATISTICS, TRENDS, TRUE, Term
from pivot.record.units import PURE

MAX_STEP = 1000
MAX_DERIVATIVE = 3
MAX_DIFFERENTIATED_TERMS = 200
_ARITIES = {
    **{name: (function.arity, function.arity) for name, function in FUNCTIONS.items() if name.isalnum()},
    **dict.fromkeys((*STATISTICS, "any", "all", "missing", "sd", "exact"), (1, 1)),
    **dict.fromkeys((*TRENDS, "default", "before"), (2, 2)),
    **{"min": (1, 9), "max": (1, 9), "hypot": (2, 9), "count": (0, 1), "index": (0, 0), "diff": (2, 3)},
    **{"next": (1, 2), "previous": (1, 2), "within": (3, 3), "during": (3, 3)},
}


def operation_of(maker: Maker, name: str, count: int, keywords: list[str]) -> str:
    """What a call with this many arguments, and these named ones, asks for. Refuses any other call."""
    if name not in _ARITIES or name in ("least", "greatest", "negative"):
        maker.refuse(f"unknown function '{name}'{did_you_mean(name, _ARITIES)}")
    fewest, most = _ARITIES[name]
    if not fewest <= count <= most:
        wanted = str(most) if fewest == most else f"{fewest} to {most}"
        maker.refuse(f"{name} takes {wanted} argument{'s' * (most != 1)}, not {count}")
    if name in ("min", "max") and count == 1:
        name = "least" if name == "min" else "greatest"
    if keywords not in ([], ["where"] * (name in AGGREGATES)):
        maker.refuse("only an aggregate takes a named argument, and it is where=")
    return name


def called(maker: Maker, op: str, args: list[Term], where: Term = TRUE) -> Term:
    """The term of a call. `where` picks the rows of an aggregate."""
    if op in AGGREGATES:
        return _aggregate(maker, op, args, where)
    if op in FUNCTIONS:
        return reduce(lambda a, b: maker.apply(op, a, b), args) if args[1:] else maker.apply(op, *args)
    return _special(maker, op, args)


def _aggregate(maker: Maker, name: str, args: list[Term], rows: Term) -> Term:
    maker.expect("condition", rows)
    if name == "count":
        return maker.make(name, (*(args or [TRUE]), rows))
    if name not in ("first", "last"):
        maker.expect("condition" if name in ("any", "all") else "number", *args)
    dimension = args[0].dimension if name != "rank_correlation" else PURE
    if name == "trend":
        dimension = dimension_of("quotient", [arg.dimension for arg in args], 1)
    if name == "rms" and args[0].meaning.op in ("abs", "hypot"):
        # The components' noise is known exactly, and that of their length is not.
        args = list(args[0].meaning.args)
    return maker.make(name, (*args, rows), kind=args[0].kind, dimension=dimension)


def _whole(maker: Maker, terms: list[Term], most: int) -> float:
    count = terms[0].meaning if terms else TRUE
    if count.op != "number" or count.literal not in range(1, most + 1):
        maker.refuse(f"'{count.text}' must be a whole number from 1 to {most}")
    return float(count.literal)


def _special(maker: Maker, name: str, args: list[Term]) -> Term:
    match name, args:
        case "index", _:
            return maker.make(name, per_row=True)
        case "missing", _:
            return maker.make(name, args, kind="condition")
        case "default", [value, _]:
            return maker.make(name, args, kind=value.kind, dimension=maker.alike("choose between", *args))
        case "next" | "previous", [value, *steps]:
            step = _whole(maker, steps, MAX_STEP) * (1 if name == "next" else -1)
            return maker.make(
                "shift", [value], literal=step, kind=value.kind, dimension=value.dimension, per_row=True
            )
        case "before", [earlier, later]:
            return maker.compare("<", earlier, later)
        case "during", [time, start, end]:
            return maker.connect("and", [maker.compare(">=", time, start), maker.compare("<=", time, end)])
        case "within", [one, other, span]:
            gap = maker.apply("-", one, other)
            size = maker.make("abs", [gap], f"abs({one.text} - {other.text})", dimension=gap.dimension)
            return maker.compare("<=", size, span)
    maker.expect("number", *args)
    return (
        _derivative(maker, *args) if name == "diff" else maker.make(name, args, dimension=args[0].dimension)
    )


def _derivative(maker: Maker, formula: Term, variable: Term, *orders: Term) -> Term:
    order = _whole(maker, list(orders), MAX_DERIVATIVE)
    inner = sum(float(term.literal) for term in formula.walk() if term.op == "diff")
    if order + inner > MAX_DERIVATIVE or formula.size > MAX_DIFFERENTIATED_TERMS:
        maker.refuse(
            f"diff takes at most {MAX_DERIVATIVE} derivatives in all, of {MAX_DIFFERENTIATED_TERMS} terms"
        )
    if variable.op not in ("symbol", "definition"):
        maker.refuse(f"diff needs a symbol to differentiate by, not '{variable.text}'")
    if formula is variable or variable not in formula.walk(
        lambda term: term.op not in (*AGGREGATES, "shift")
    ):
        maker.refuse(
            f"'{formula.text}' is not a formula in {variable.text}; for measured values use trend or next"
        )
    dimension = formula.dimension and variable.dimension and formula.dimension * variable.dimension**-order
    return maker.make("diff", (formula, variable), literal=order, dimension=dimension)
