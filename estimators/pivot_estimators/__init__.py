"""Estimators: they measure a clip and never judge it."""
