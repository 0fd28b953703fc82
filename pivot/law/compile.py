"""From a law's text to a checked Law, gathering every fault on the way."""

import re
from dataclasses import replace
from typing import get_args

from pivot.errors import did_you_mean
from pivot.law.conditions import (
    ConditionFiles,
    conditions_in,
    conditions_near,
    merged,
    read_conditions,
    used_by,
    with_conditions,
)
from pivot.law.faults import Fault, LawError, Place
from pivot.law.formula import parse_formula
from pivot.law.lint import warnings_of
from pivot.law.making import labelled
from pivot.law.model import (
    FINDING_WORDS,
    Edit,
    Excuse,
    FindingWord,
    Join,
    Law,
    Requirement,
    Shown,
    Sighting,
    Template,
)
from pivot.law.parts import check_dependencies, compile_fit, compile_join, declare_results
from pivot.law.schema import AppliesSpec, LawSpec, ToleranceSpec, UnlessSpec
from pivot.law.source import MAX_CHARACTERS, Text, read_documents
from pivot.law.symbols import Symbols
from pivot.law.term import FAULTY, TRUE, Term, mentions_pi
from pivot.law.validation import validate
from pivot.record.units import TIME, parse_unit

_A_TIME = Term("number", dimension=TIME, text="a time")
_RATE = TIME**-1
_ID = re.compile(r"\w[\w.-]{0,99}")
_PLACEHOLDER = re.compile(r"\{\s*+([^{}:]*+)(?::([^{}]*+))?\}")


def _tolerance(symbols: Symbols, spec: ToleranceSpec, comparison: Term) -> Term | None:
    left, right = comparison.args
    parts = []
    if spec.relative is not None:
        share = symbols.formula(spec.relative, like=Term("number", text="a share"))
        size = Term("magnitude", (right,), text=f"|{right.text}|")
        factor = f"({share.text})" if " " in share.text else share.text
        parts.append(Term("*", (share, size), text=f"{factor} * {size.text}"))
    if spec.absolute is not None:
        parts.append(symbols.formula(spec.absolute, like=left if left.dimension else right))
    for text in filter(None, (spec.relative, spec.absolute)):
        if re.fullmatch(r"[-−]\s*[\d.]+[^-+*]*", text):
            symbols.fault(text, "a tolerance cannot be negative")
    if len(parts) == 2:
        return Term("+", tuple(parts), text=" + ".join(part.text for part in parts))
    return parts[0] if parts else None


def _constraint(symbols: Symbols, text: Text, reasons: dict[Term, str]) -> Term:
    """The constraint, with a tolerance attached to each of its numeric comparisons."""
    specs = symbols.spec.tolerance

    def loosened(term: Term) -> Term:
        term = term.meaning
        if term.is_comparison:
            spec = specs[min(len(reasons), len(specs) - 1)] if specs else ToleranceSpec()
            tolerance = _tolerance(symbols, spec, term)
            term = replace(term, args=(*term.args, tolerance) if tolerance and term.op != "!=" else term.args)
            reasons[term] = spec.because
        elif term.op in ("and", "or"):
            term = replace(term, args=tuple(map(loosened, term.args)))
        elif term.op in ("any", "all", "shift"):
            term = replace(term, args=(loosened(term.args[0]), *term.args[1:]))
        return term

    constraint = loosened(symbols.formula(text, "condition"))
    if constraint is FAULTY:
        for formula in filter(None, (part for spec in specs for part in (spec.relative, spec.absolute))):
            symbols.formula(formula)
    elif len(specs) > 1 and len(specs) != len(reasons):
        symbols.fault(text, f"the constraint has {len(reasons)} comparisons, and {len(specs)} tolerances")
    return constraint


def _shown(symbols: Symbols, term: Term, unit_name: Text | None, where: Text, offset: int = 0) -> Shown:
    unit = None if unit_name is None else symbols.unit(unit_name)
    if unit and term.dimension not in (None, unit.dimension):
        symbols.fault(where, f"{labelled(term)} cannot be shown in {unit.name}", offset)
    elif unit and unit.counts and term.dimension == _RATE:
        own = [symbols.units[name] for name in sorted(term.reads) if name in symbols.units]
        rates = [one for one in own if one.dimension == _RATE and one.counts]
        if rates and not mentions_pi(term):
            unit = replace(unit, scale=unit.scale * unit.recount(rates[0]))
    return Shown(term, unit)


def _template(symbols: Symbols, text: Text, quantities: dict[str, Shown]) -> Template:
    parts: list[str | Shown | FindingWord] = []
    position = 0
    for found in _PLACEHOLDER.finditer(text):
        name, offset = found[1].rstrip(), found.start(1)
        parts.append(re.sub(r"\s+", " ", text[position : found.start()]))
        position = found.end()
        if name in FINDING_WORDS and name not in quantities and name not in symbols.declared():
            parts.append(FindingWord(name))
            continue
        shown = quantities.get(name) or Shown(
            parse_formula(text, symbols, start=offset, end=found.end(1)), None
        )
        if found[2] is not None:
            unit = Text(found[2].strip())
            unit.place = text.place_of(found.start(2))
            shown = _shown(symbols, shown.term, unit, text, offset)
        parts.append(shown)
    return (*parts, re.sub(r"\s+", " ", text[position:]))


def _requirements(symbols: Symbols, entries: list[AppliesSpec]) -> list[Requirement]:
    return [Requirement(symbols.condition(entry.condition), entry.reason) for entry in entries]


def _excuse(symbols: Symbols, spec: UnlessSpec) -> Excuse:
    condition = symbols.condition(spec.condition) if spec.condition else None
    sighting = None
    if at := spec.at:
        pixels = Term("number", dimension=parse_unit("px").dimension, text="a place in the picture")
        point = tuple(symbols.formula(text, like=pixels) for text in (at.x, at.y) if text)
        sighting = Sighting(symbols.formula(at.time, like=_A_TIME), point)
        if len(point) == 1:
            symbols.fault(at.time, "a place needs both x and y")
    return Excuse(str(spec.id), condition, spec.because, spec.scores, sighting)


def _check_outline(symbols: Symbols) -> None:
    spec = symbols.spec
    if not _ID.fullmatch(spec.id):
        symbols.fault(spec.id, "an id holds letters, digits, '.', '-' and '_', as in bounce.height-decay")
    if spec.constraint and spec.qualitative:
        symbols.fault(spec.constraint, "a qualitative law has no constraint")
    if not (spec.constraint or spec.qualitative or "constraint" in symbols.dropped):
        symbols.fault(spec.id, "'constraint' is missing")
    if not (spec.table or "table" in symbols.dropped) and (spec.constraint or spec.fields or spec.applies):
        symbols.fault(spec.id, "'table' is missing")
    for edit in spec.explained_by:
        if edit not in get_args(Edit):
            hint = did_you_mean(edit, get_args(Edit)) or f"; use {', '.join(get_args(Edit))}"
            symbols.fault(edit, f"unknown edit '{edit}'{hint}")


def _read(text: str, file: str, near: ConditionFiles | None) -> tuple[str, LawSpec, list[Fault], set[str]]:
    """The law's text and spec, each with its conditions; its faults of shape; and the keys that they hid."""
    document, *others = read_documents(text, file)
    spec, faults, dropped = validate(document, file, LawSpec)
    carried = conditions_in(others, file)
    if not spec.use:
        return text, spec, faults, dropped
    unknown: list[Fault] = []

    def fault(name: Text, message: str) -> None:
        unknown.append(Fault(name.file, name.place, message))

    # A law that carries all its conditions, as one in a report does, reads no other file.
    used = used_by(spec, carried, fault)
    if unknown:
        unknown.clear()
        shared = read_conditions(conditions_near(None) if near is None else near)
        used = used_by(spec, {**shared, **carried}, fault)
    text = with_conditions(text, [condition for condition in used if condition.name not in carried])
    if len(text) > MAX_CHARACTERS:
        fault(spec.use[0], f"with its conditions, the law passes {MAX_CHARACTERS:,} characters")
    if unknown:
        raise LawError(sorted(faults + unknown))
    return text, merged(spec, used), faults, dropped


def _compile(text: str, file: str, near: ConditionFiles | None) -> Law:
    text, spec, faults, dropped = _read(text, file, near)
    symbols = Symbols(spec, file, dropped)
    declare_results(symbols)
    for name in symbols.declared():
        symbols.resolve(name)
    _check_outline(symbols)
    joins = {str(name): compile_join(symbols, name, join) for name, join in spec.joins.items()}
    joins |= {
        f.join: Join(f.join, f.table) for f in symbols.fields.values() if f.join and f.join not in joins
    }
    fits = [compile_fit(symbols, fit) for fit in spec.fit]
    check_dependencies(symbols, joins.values(), fits)
    # The fields of a join that aggregates have no one value on a row of the law's own table.
    symbols.hidden = {name for name, field in symbols.fields.items() if field.join and joins[field.join].take}
    quantities = {
        str(name): _shown(symbols, symbols.formula(given.value), given.unit, given.value)
        for name, given in spec.quantities.items()
    }
    reasons: dict[Term, str] = {}
    law = Law(
        file=file,
        text=text,
        spec=spec,
        fields=symbols.fields,
        constants=symbols.constants,
        definitions={str(name): symbols.resolve(name) or FAULTY for name in spec.define},
        joins=joins,
        fits=fits,
        units={name: symbols.units[name] for name in symbols.declared() if name in symbols.units},
        order=None if spec.order is None else symbols.formula(spec.order),
        keeps=_requirements(symbols, spec.where),
        picks=_requirements(symbols, spec.when),
        applies=_requirements(symbols, spec.applies),
        unless=[_excuse(symbols, entry) for entry in spec.unless],
        constraint=_constraint(symbols, spec.constraint, reasons) if spec.constraint else TRUE,
        reasons=reasons,
        quantities=quantities,
        summaries={status: _template(symbols, words, quantities) for status, words in spec.summary if words},
        moment=symbols.formula(spec.moment, like=_A_TIME) if spec.moment else None,
        convicts=symbols.condition(spec.convicts),
        decisive=symbols.condition(spec.decisive),
        explained_by={
            edit: symbols.condition(spec.explained_by[Text(edit)])
            for edit in get_args(Edit)
            if edit in spec.explained_by
        },
    )
    law.warnings = warnings_of(law, symbols.parsed)
    if faults or symbols.faults:
        raise LawError(sorted({*faults, *symbols.faults}) + law.warnings)
    return law


def parse_law(text: str, name: str = "<law>", conditions: ConditionFiles | None = None) -> Law:
    """Load one law from its YAML. `name` stands for the file in messages. Raises LawError.

    The law may use the conditions that follow it in `text`, and those in `conditions`: the built-in ones
    by default.
    """
    try:
        return _compile(text, name, conditions)
    except RecursionError as error:
        raise LawError(
            [Fault(name, Place(), "the formulas and definitions are nested too deeply")]
        ) from error
