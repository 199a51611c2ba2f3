"""Scoring predicted programs against true ones: metrics, curves, and a report."""
