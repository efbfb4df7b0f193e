"""Estimate the dropped columns from the kept ones, by ridge regression."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

_PENALTIES = np.geomspace(1e-6, 1e3, 19)  # on standardised columns, per row


class Regression(NamedTuple):
    """A fitted regression of the dropped encoded columns on the kept ones."""

    kept: np.ndarray  # a mask
    mean: np.ndarray
    low: np.ndarray
    high: np.ndarray
    # The weights are `directions @ slopes`; on a wide table the product would not fit in memory.
    directions: np.ndarray
    slopes: np.ndarray
    explained: np.ndarray  # each dropped column's cross-validated R²
    inflation: np.ndarray  # how much larger its errors are on new rows than on the training rows

    def estimates(self, encoded: np.ndarray) -> np.ndarray:
        """The dropped columns of these rows, from their kept columns alone."""
        centred = encoded[:, self.kept] - self.mean[self.kept]
        return self.mean[~self.kept] + centred @ self.directions @ self.slopes

    def complete(self, encoded: np.ndarray) -> np.ndarray:
        """The rows with each dropped column estimated, within its range in the training rows."""
        return next(self.versions(encoded, [0.0]))

    def versions(self, encoded: np.ndarray, residuals: Iterable[Any]) -> Iterator[np.ndarray]:
        """The completed rows, with each of the `residuals` in turn added to the estimates."""
        dropped, estimates = ~self.kept, self.estimates(encoded)
        for residual in residuals:
            version = encoded.copy()
            version[:, dropped] = (estimates + residual).clip(self.low[dropped], self.high[dropped])
            yield version


class Correlations:
    """The linear relations among the encoded columns of the training rows.

    One factorisation serves every set of kept columns, which is why `RidgeCV` is not called.
    """

    def __init__(self, encoded: np.ndarray) -> None:
        self.n_rows = len(encoded)
        self.mean, self.low, self.high = encoded.mean(0), encoded.min(0), encoded.max(0)
        self.varies = self.high > self.low
        self.spread = np.where(self.varies, encoded.std(axis=0), 1.0)
        root = (encoded - self.mean) * (self.varies / self.spread / np.sqrt(self.n_rows))
        # Either way, `root.T @ root` is the correlation matrix.
        self.root = np.asarray(np.linalg.qr(root, "r")) if len(root) > root.shape[1] else root

    def regression(self, kept: np.ndarray) -> Regression:
        """Regress each dropped column, with the penalty that generalised cross-validation picks."""
        left, singular, right = np.linalg.svd(self.root[:, kept], full_matrices=False)
        projected = left.T @ self.root[:, ~kept]
        shrinkage = singular**2 / (singular**2 + _PENALTIES[:, None])
        unexplained = np.maximum(1 - (shrinkage * (2 - shrinkage)) @ projected**2, 1e-12)
        freedom = np.maximum(self.n_rows - 1 - shrinkage.sum(axis=1, keepdims=True), 1)
        error = unexplained * (self.n_rows / freedom) ** 2
        penalty = _PENALTIES[error.argmin(axis=0)]
        slopes = projected * singular[:, None] / (singular[:, None] ** 2 + penalty)
        return Regression(
            kept,
            self.mean,
            self.low,
            self.high,
            directions=right.T / self.spread[kept, None],
            slopes=slopes * self.spread[~kept],
            explained=1 - error.min(axis=0),
            inflation=self.n_rows / freedom[error.argmin(axis=0), 0],
        )
