"""Reads a formula's syntax into terms, allowing only the language's own forms."""

import ast
import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise

from pivot.errors import did_you_mean
from pivot.law.calls import called, operation_of
from pivot.law.making import MAX_DEPTH, Maker, Names
from pivot.law.source import Text
from pivot.law.syntax import FormulaError, Syntax
from pivot.law.term import FALSE, FAULTY, TRUE, Term, negated

KNOWN_NAMES = {"pi": Term("number", literal=math.pi, text="pi"), "true": TRUE, "false": FALSE}
_OPERATORS: dict[type[ast.AST], str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_RELATIONS: dict[type[ast.AST], str] = {
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
}
_SYNONYMS = {
    "Abs": "abs",
    "Min": "min",
    "Max": "max",
    "ln": "log",
    "True": "true",
    "False": "false",
    "π": "pi",
}

# Shared conditions put the same formulas in many laws.
_parsed = lru_cache(maxsize=2048)(Syntax)


def parse_formula(text: Text, names: Names, *, start: int = 0, end: int | None = None) -> Term:
    """The term for a formula, or for part of a text. Faults go to `names`, and give FAULTY."""
    try:
        syntax = _parsed(text[start:end])
    except FormulaError as error:
        names.fault(text, str(error), start + error.offset)
        return FAULTY
    builder = _Builder(syntax, names, lambda message, offset: names.fault(text, message, start + offset))
    whole = builder.build(syntax.tree)
    names.parsed += [(text, term) for term in builder.made]
    return whole


class _Reported(Exception):
    """An argument's fault has been reported already."""


class _Builder(Maker):
    def __init__(self, syntax: Syntax, names: Names, fault: Callable[[str, int], None]) -> None:
        super().__init__(syntax, names)
        self.fault = fault

    def build(self, node: ast.expr) -> Term:
        self.open.append(node)
        try:
            if len(self.open) > MAX_DEPTH:
                self.refuse("this formula is nested too deeply")
            return self.form(node)
        except FormulaError as error:
            self.fault(str(error), error.offset)
        except _Reported:
            pass
        finally:
            self.open.pop()
        return FAULTY

    def each(self, nodes: Iterable[ast.expr]) -> list[Term]:
        terms = [self.build(node) for node in nodes]
        if FAULTY in terms:
            raise _Reported
        return terms

    def form(self, node: ast.expr) -> Term:
        match node:
            case ast.Name():
                return self.name(node)
            case ast.Constant(value=str()):
                return self.make("word", literal=self.syntax.source(node)[1:-1], kind="text")
            case ast.BinOp() if type(node.op) in _OPERATORS:
                return self.apply(_OPERATORS[type(node.op)], *self.each([node.left, node.right]))
            case ast.UnaryOp(op=ast.USub()):
                return self.apply("negative", *self.each([node.operand]))
            case ast.UnaryOp(op=ast.UAdd()):
                return self.build(node.operand)
            case ast.UnaryOp(op=ast.Not()):
                return negated(self.connect("and", self.each([node.operand])))
            case ast.BoolOp():
                return self.connect("and" if isinstance(node.op, ast.And) else "or", self.each(node.values))
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.List() | ast.Tuple() as options]):
                left, *rights = self.each([node.left, *options.elts])
                found = self.connect("or", [self.compare("==", left, right) for right in rights] or [FALSE])
                return found if isinstance(node.ops[0], ast.In) else negated(found)
            case ast.Compare() if all(type(op) in _RELATIONS for op in node.ops):
                pairs = zip(node.ops, pairwise(self.each([node.left, *node.comparators])), strict=True)
                return self.connect("and", [self.compare(_RELATIONS[type(op)], *pair) for op, pair in pairs])
            case ast.IfExp():
                test, *branches = self.each([node.test, node.body, node.orelse])
                self.expect("condition", test)
                dimension = self.alike("choose between", *branches)
                return self.make("if", (test, *branches), kind=branches[0].kind, dimension=dimension)
            case ast.Call(func=ast.Name()):
                return self.call(node)
            case ast.Call():
                self.each([node.func])
            case ast.Attribute():
                self.refuse("a formula cannot use '.'; declare the column under `fields`")
            case ast.Subscript():
                self.refuse("a unit in brackets must follow a number, as in 2 [m]; for other rows use next()")
        self.refuse(f"'{self.syntax.source(node)[:40]}' is not part of the formula language")
        return None

    def name(self, node: ast.Name) -> Term:
        if number := self.syntax.numbers.get(self.syntax.start(node)):
            value, unit = number
            if unit.zero:
                self.refuse(f"write a temperature in {unit.name} under `constants`, and a difference in K")
            return self.number(value * unit.scale, None if value == 0 and not unit.name else unit.dimension)
        name = self.syntax.source(node)
        term = self.names.resolve(name) or KNOWN_NAMES.get(_SYNONYMS.get(name, name))
        if term is None:
            hint = did_you_mean(name, self.names.declared())
            self.refuse(
                f"unknown name '{name}'{hint or '; declare it under `fields`, or quote it if it is text'}"
            )
        return term

    def call(self, node: ast.Call) -> Term:
        name, count = self.syntax.source(node.func), len(node.args)
        op = operation_of(
            self, _SYNONYMS.get(name, name), count, list(map(self.syntax.keyword, node.keywords))
        )
        args = self.each([*node.args, *(keyword.value for keyword in node.keywords)])
        return called(self, op, args[:count], *args[count:])
