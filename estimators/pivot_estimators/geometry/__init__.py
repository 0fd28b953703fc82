"""The `metric` estimator: the camera, depth, and motion in metres."""

from pivot_estimators.geometry.estimator import MetricEstimator

__all__ = ["MetricEstimator"]
