"""The names that a law declares, and the formulas read against them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from pivot.law.faults import MOST_FAULTS, Fault, LawError
from pivot.law.formula import parse_formula
from pivot.law.making import labelled
from pivot.law.model import Constant, Field
from pivot.law.schema import FieldSpec, LawSpec
from pivot.law.source import Text
from pivot.law.term import FAULTY, TRUE, Kind, Term
from pivot.record.units import Unit, parse_quantity, parse_unit

MAX_DEFINITION_CHAIN = 30
_KIND_ADVICE = {"number": "a number", "condition": "a condition, such as a <= b"}


class Symbols:
    """Resolves a law's names in any order, and gathers every fault."""

    def __init__(self, spec: LawSpec, file: str, dropped: set[str]) -> None:
        self.spec = spec
        self.file = file
        self.dropped = dropped
        self.faults: list[Fault] = []
        self.parsed: list[tuple[Text, Term]] = []
        self.terms: dict[tuple[Any, ...], Term] = {}
        self.fields: dict[str, Field] = {}
        self.constants: dict[str, Constant] = {}
        self.units: dict[str, Unit] = {}
        self.hidden: set[str] = set()
        self._makers: dict[str, tuple[Text, Callable[[], Term]]] = {}
        self._resolved: dict[str, Term] = {}
        self._open: list[str] = []
        for name, field in spec.fields.items():
            self.declare(name, partial(self._field, name, field))
        for name, text in spec.constants.items():
            self.declare(name, partial(self._constant, name, text))
        for name, text in spec.define.items():
            self.declare(name, partial(self._definition, name, text))

    def fault(self, text: Text, message: str, offset: int = 0) -> None:
        if text.file not in ("", self.file):
            message += f" (as {self.spec.id} uses it)"
        self.faults.append(Fault(text.file or self.file, text.place_of(offset), message))
        if len(self.faults) >= MOST_FAULTS:
            raise LawError(sorted(self.faults))

    def declare(self, name: Text, make: Callable[[], Term]) -> None:
        """Give a name its meaning, which is worked out at first use."""
        if name in self._makers:
            self.fault(name, f"'{name}' is already declared on line {self._makers[name][0].place.line}")
        elif not name.isidentifier() or name in ("and", "or", "not", "if", "else", "in"):
            self.fault(name, f"'{name}' cannot be a symbol; use letters, digits and _")
        else:
            self._makers[name] = name, make

    def declared(self) -> Iterable[str]:
        return self._makers.keys()

    def written(self, name: str) -> Text:
        """A name where it is declared."""
        return self._makers[name][0] if name in self._makers else Text(name)

    def resolve(self, name: str) -> Term | None:
        if name not in self._makers:
            return FAULTY if name in self.dropped else None
        written, make = self._makers[name]
        if name in self._open:
            self.fault(written, f"'{name}' is defined in terms of itself: {' -> '.join([*self._open, name])}")
            return FAULTY
        if len(self._open) > MAX_DEFINITION_CHAIN:
            self.fault(written, f"definitions are nested more than {MAX_DEFINITION_CHAIN} deep")
            return FAULTY
        if name not in self._resolved:
            self._open.append(name)
            self._resolved[name] = make()
            self._open.pop()
        return self._resolved[name]

    def unit(self, text: Text) -> Unit | None:
        """A unit; None after a fault."""
        try:
            return parse_unit(str(text))
        except ValueError as error:
            self.fault(text, str(error))
            return None

    def symbol(self, name: str, unit: Unit | None, *, per_row: bool = False) -> Term:
        """The term of a numeric symbol."""
        if unit is None:
            return FAULTY
        self.units[str(name)] = unit
        return Term("symbol", literal=str(name), dimension=unit.dimension, text=str(name), per_row=per_row)

    def formula(self, text: Text, kind: Kind = "number", *, like: Term | None = None) -> Term:
        """A formula of this kind, with the dimension of `like` if that is given."""
        term = parse_formula(text, self)
        if FAULTY in (term, like):
            return FAULTY
        if hidden := sorted(term.reads & self.hidden):
            self.fault(text, f"'{hidden[0]}' belongs to a join with `take`, and can be read only there")
        elif term.kind != kind:
            self.fault(text, f"expected {_KIND_ADVICE[kind]}, not '{term.text}'")
        elif like and None not in (term.dimension, like.dimension) and term.dimension != like.dimension:
            self.fault(text, f"{labelled(term)} must have the dimension of {labelled(like)}")
        else:
            return term
        return FAULTY

    def condition(self, text: Text | None) -> Term:
        """A condition; true if none is written."""
        return TRUE if text is None else self.formula(text, "condition")

    def _definition(self, name: Text, text: Text) -> Term:
        term = parse_formula(text, self)
        named = Term("definition", (term,), str(name), term.kind, term.dimension, str(name))
        return FAULTY if term is FAULTY else named

    def _constant(self, name: Text, text: Text) -> Term:
        try:
            value, sd, unit = parse_quantity(text)
        except ValueError as error:
            self.fault(text, str(error))
            return FAULTY
        self.constants[str(name)] = Constant(value * unit.scale + unit.zero, sd * unit.scale)
        return self.symbol(name, unit)

    def _field(self, name: Text, spec: FieldSpec) -> Term:
        is_own = spec.table in (None, self.spec.table) and spec.table not in self.spec.joins
        join = None if is_own else spec.table
        table = (
            self.spec.table
            if join is None
            else (join in self.spec.joins and self.spec.joins[join].table) or join
        )
        is_text = spec.unit == "text"
        unit = None if is_text else self.unit(spec.unit)
        if (unit is None and not is_text) or (self.dropped and not spec.unit):
            return FAULTY
        default: float | str | None = None if spec.default is None else str(spec.default)
        if unit and spec.default is not None:
            try:
                default = float(spec.default) * unit.scale + unit.zero
            except ValueError:
                self.fault(spec.default, "a default is a plain number, in the field's unit")
        column = spec.column or name
        optional = spec.optional or default is not None
        self.fields[str(name)] = Field(
            str(table or ""), str(column), unit, join and str(join), optional, default
        )
        if is_text:
            return Term("symbol", literal=str(name), kind="text", text=str(name), per_row=True)
        return self.symbol(name, unit, per_row=True)
