"""The `events` estimator: from tracks, whoever made them, to segments, flights, contacts and swings."""

from pivot_estimators.events.estimator import EventEstimator

__all__ = ["EventEstimator"]
