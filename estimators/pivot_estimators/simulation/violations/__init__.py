"""Named ways to break physics, each by a chosen amount."""

from pivot_estimators.simulation.violations import forces, looks, sounds, timing
from pivot_estimators.simulation.violations.registry import VIOLATIONS, Violation

__all__ = ["VIOLATIONS", "Violation", "forces", "looks", "sounds", "timing"]
