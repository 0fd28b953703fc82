"""The law language: YAML files loaded into checked formulas."""

from pivot.law.compile import parse_law
from pivot.law.faults import Fault, LawError
from pivot.law.library import BUILTIN, gather_laws, load_laws
from pivot.law.model import Law

__all__ = ["BUILTIN", "Fault", "Law", "LawError", "gather_laws", "load_laws", "parse_law"]
