"""What a violation is, and the table of them."""

from collections.abc import Callable
from dataclasses import dataclass

from pivot_estimators.simulation.motion import Motion
from pivot_estimators.simulation.stage import Stage

Tampering = Callable[[Stage, float], Motion]
"""Runs a stage unlawfully, by this much."""


@dataclass(frozen=True)
class Violation:
    """A named way to break physics. `size` is its default strength, and the first scene suits it best."""

    tamper: Tampering
    size: float
    largest: float
    scenes: tuple[str, ...]

    @property
    def meaning(self) -> str:
        """What happens, and what `size` measures."""
        return self.tamper.__doc__ or ""


VIOLATIONS: dict[str, Violation] = {}


def violation(size: float, *scenes: str, largest: float | None = None) -> Callable[[Tampering], Tampering]:
    """Register a function under its own name. Unless told, the largest size is five times the default."""

    def register(tamper: Tampering) -> Tampering:
        VIOLATIONS[tamper.__name__] = Violation(tamper, size, largest or 5 * size, scenes)
        return tamper

    return register
