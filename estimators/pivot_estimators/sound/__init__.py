"""Sound events and envelopes."""

from pivot_estimators.sound.estimator import SoundEstimator, measure_sound
from pivot_estimators.sound.proposals import Region

__all__ = ["Region", "SoundEstimator", "measure_sound"]
