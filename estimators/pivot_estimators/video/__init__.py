"""From pixels to tracks, with no learned weights."""

from pivot_estimators.video.estimator import FastEstimator

__all__ = ["FastEstimator"]
