"""Fit the curve from the network's own score to the chance that a program is exactly right."""

from collections.abc import Sequence

import numpy as np


def calibrate(logits: Sequence[float], exact: Sequence[bool]) -> tuple[float, float]:
    """Slope and intercept of a logistic fit (Platt scaling), drawn towards (1, 0) where evidence is thin."""
    inputs = np.stack([np.clip(logits, -12, 12), np.ones(len(logits))], axis=1)
    prior = np.array([1.0, 0.0])
    fit = prior.copy()
    curvature = inputs.T @ inputs / 4 + np.eye(2)  # never less than the true one, so no step overshoots
    for _ in range(2000):
        chance = (1 + np.tanh(inputs @ fit / 2)) / 2
        fit -= np.linalg.solve(curvature, inputs.T @ (chance - np.array(exact, float)) + fit - prior)
    return round(max(float(fit[0]), 0.05), 4), round(float(fit[1]), 4)
