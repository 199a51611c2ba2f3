"""The ROC curve and the calibration table. Both count into fixed bins, so memory does not grow with the data."""

from typing import NamedTuple

import numpy as np

# Even steps of the logit, since a trained network's probabilities crowd at 0 and 1.
_THRESHOLDS = 1 / (1 + np.exp(-np.linspace(-20, 20, 2001)))


class Roc:
    """Micro-averaged: every class at every position is one yes-or-no decision."""

    def __init__(self) -> None:
        self._counts = np.zeros((2, len(_THRESHOLDS) + 1), int)  # (no or yes, bins)

    def add(self, probabilities: np.ndarray, is_true: np.ndarray) -> None:
        """Two arrays of one shape: what the model believed, and which of those were the true tokens."""
        np.add.at(self._counts, (is_true.astype(int), np.searchsorted(_THRESHOLDS, probabilities)), 1)

    def points(self) -> np.ndarray:
        """Rows of (false positive rate, true positive rate), from (0, 0) to (1, 1)."""
        counts = self._counts[:, self._counts.any(axis=0)]
        above = np.pad(counts[:, ::-1].cumsum(axis=1), ((0, 0), (1, 0)))
        return (above / np.maximum(above[:, -1:], 1)).T

    def area(self) -> float:
        false, true = self.points().T
        return float(np.trapezoid(true, false))


class Bin(NamedTuple):
    low: float
    high: float
    screens: int
    confidence: float  # their mean
    exact: float  # the share of them


class Calibration:
    """Whether programs given a confidence of p are exact with probability p."""

    BINS = 10

    def __init__(self) -> None:
        self._sums = np.zeros((self.BINS, 3))  # of screens, confidence and exact programs

    def add(self, confidence: float, exact: bool) -> None:
        self._sums[min(int(confidence * self.BINS), self.BINS - 1)] += 1, confidence, exact

    def bins(self) -> list[Bin]:
        """Those that hold a screen, by rising confidence."""
        return [
            Bin(at / self.BINS, (at + 1) / self.BINS, int(screens), confidence / screens, exact / screens)
            for at, (screens, confidence, exact) in enumerate(self._sums.tolist())
            if screens
        ]

    def error(self) -> float:
        """The expected calibration error: the gap between confidence and exactness, weighted by screens."""
        screens, confidence, exact = self._sums.T
        return float(np.abs(confidence - exact).sum() / max(screens.sum(), 1))
