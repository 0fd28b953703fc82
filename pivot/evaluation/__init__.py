"""Figures over many clips: accuracy against labels, and one generator against another."""
