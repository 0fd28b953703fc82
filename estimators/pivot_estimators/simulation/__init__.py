"""Ground truth: MuJoCo scenes, filmed and recorded, lawful or with a named violation."""

from pivot_estimators.simulation.camera import CAMERAS, Filming
from pivot_estimators.simulation.episode import Episode, simulate
from pivot_estimators.simulation.scenes import SCENES
from pivot_estimators.simulation.truth import Truth
from pivot_estimators.simulation.violations import VIOLATIONS

__all__ = ["CAMERAS", "SCENES", "VIOLATIONS", "Episode", "Filming", "Truth", "simulate"]
