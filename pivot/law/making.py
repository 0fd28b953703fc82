"""Makes the terms of one formula, checking kinds, dimensions and size at each step."""

import ast
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, Protocol

import numpy as np

from pivot.law.functions import FUNCTIONS, dimension_of
from pivot.law.source import Text
from pivot.law.syntax import FormulaError, Syntax
from pivot.law.term import Kind, Term, mentions_pi
from pivot.record.units import PURE, Dimension, Unit

# With definitions written out, a perspective parabola has 60 terms and is 10 deep.
MAX_TERMS = 3000
MAX_DEPTH = 60
MAX_POWER = 12
_KINDS = {"number": "a number", "text": "text", "condition": "a condition"}


class Names(Protocol):
    """What a formula needs from the law around it."""

    terms: dict[tuple[Any, ...], Term]
    parsed: list[tuple[Text, Term]]
    units: dict[str, Unit]

    def resolve(self, name: str) -> Term | None: ...
    def declared(self) -> Iterable[str]: ...
    def fault(self, text: Text, message: str, offset: int = 0) -> None: ...


def labelled(term: Term) -> str:
    """A term and its unit, for a message."""
    return f"{term.text} [{term.dimension}]" if term.dimension != PURE else f"{term.text} (no unit)"


class Maker:
    """`open` holds the syntax that is being read, innermost last. A fault is placed at that one."""

    def __init__(self, syntax: Syntax, names: Names) -> None:
        self.syntax = syntax
        self.names = names
        self.open: list[ast.expr] = []
        self.made: list[Term] = []

    def refuse(self, message: str) -> NoReturn:
        raise FormulaError(self.syntax.start(self.open[-1]), message)

    def make(self, op: str, args: Sequence[Term] = (), text: str = "", **traits: Any) -> Term:
        text = text or " ".join(self.syntax.source(self.open[-1]).split())
        key = (op, *args, text, traits.get("literal"))
        if key not in self.names.terms:
            term = Term(op, tuple(args), text=text, **traits)
            if term.size > MAX_TERMS or term.depth > MAX_DEPTH:
                self.refuse("this formula is too large once its definitions are written out")
            self.names.terms[key] = term
        self.made.append(self.names.terms[key])
        return self.made[-1]

    def expect(self, kind: Kind, *terms: Term) -> None:
        for term in terms:
            if term.kind != kind:
                self.refuse(f"'{term.text}' is {_KINDS[term.kind]}, and {_KINDS[kind]} is needed here")

    def alike(self, verb: str, *terms: Term) -> Dimension | None:
        self.expect(terms[0].kind, *terms)
        known = [term for term in terms if term.dimension is not None]
        for term in known[1:]:
            if term.dimension != known[0].dimension:
                link = "to" if verb == "add" else "and"
                self.refuse(f"cannot {verb} {labelled(known[0])} {link} {labelled(term)}")
        return known[0].dimension if known else None

    def number(self, value: float, dimension: Dimension | None) -> Term:
        if not math.isfinite(value):
            self.refuse("this is not a finite number")
        return self.make("number", literal=value, dimension=dimension)

    def apply(self, op: str, *args: Term) -> Term:
        self.expect("number", *args)
        function = FUNCTIONS[op]
        if function.rule in ("same", "ratio"):
            self.alike({"+": "add", "-": "subtract"}.get(op, f"take {op} of"), *args)
        exponent = args[-1].meaning
        for arg in {"pure": args, "power": args[1:]}.get(function.rule, ()):
            if arg.dimension not in (PURE, None):
                self.refuse(f"{'an exponent' if op == '^' else op} needs a pure number, not {labelled(arg)}")
        if op == "^" and exponent.op != "number" and args[0].dimension not in (PURE, None):
            self.refuse(f"{labelled(args[0])} has a unit, so its exponent must be a plain number")
        power = float(exponent.literal) if exponent.op == "number" else 1.0
        if op == "^" and args[0].dimension not in (PURE, None) and abs(power) > MAX_POWER:
            self.refuse(f"{labelled(args[0])} has a unit, so its exponent must lie within ±{MAX_POWER}")
        dimension = dimension_of(function.rule, [arg.dimension for arg in args], power)
        if all(arg.op == "number" for arg in args):
            with np.errstate(all="ignore"):
                return self.number(float(function.compute(*(arg.literal for arg in args))), dimension)
        return self.make(op, args, dimension=dimension)

    def count_alike(self, *terms: Term) -> None:
        """Refuse turns beside hertz: the first are held in radians, so the two differ by 2 pi."""
        names = set()
        for part in (part for term in terms for part in term.walk() if not part.args):
            if part.op == "symbol" and part.literal in self.names.units:
                names.add(self.names.units[str(part.literal)].name)
            elif part.op == "number":
                names.update(re.findall(r"\[([^\]]*)\]", part.text))
        units = {Unit(name, PURE).counts: name for name in sorted(names)}
        if {"turns", "cycles"} <= units.keys() and not mentions_pi(*terms):
            self.refuse(
                f"{units['turns']} counts as radians here, and {units['cycles']} as cycles; "
                "write both in one unit, since a column converts as it is read"
            )

    def compare(self, op: str, left: Term, right: Term) -> Term:
        self.expect("text" if left.kind == "text" and op in ("==", "!=") else "number", left, right)
        dimension = self.alike("compare", left, right)
        self.count_alike(left, right)
        return self.make(
            op, (left, right), f"{left.text} {op} {right.text}", kind="condition", dimension=dimension
        )

    def connect(self, op: str, parts: Sequence[Term]) -> Term:
        self.expect("condition", *parts)
        return parts[0] if len(parts) == 1 else self.make(op, parts, kind="condition")
