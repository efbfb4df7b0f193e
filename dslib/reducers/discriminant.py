"""Linear discriminant analysis: the projection that uses the classes."""

from typing import Any

import numpy as np

from dslib.reducers.base import Projection, signed
from dslib.reducers.supervised import class_codes, class_means

_TOLERANCE = 1e-4  # scikit-learn's: a direction with less spread than this is ignored


class LDA(Projection):
    """Project on the directions that part the class means most, for the spread within classes.

    The directions are those of scikit-learn's `LinearDiscriminantAnalysis`: one fewer than there
    are classes, ignoring any in which no class has any spread. If the class means span fewer than
    k directions, the remaining outputs are zero.

    Examples
    --------
    Column 0 has the larger variance, but only column 1 parts the classes:

    >>> X = [[0, 0], [9, 0], [0, 1], [9, 1], [0, 5], [9, 5], [0, 6], [9, 6]]
    >>> (abs(LDA().fit(X, list("aaaabbbb")).components_) > 1e-9).tolist()
    [[False, True]]
    """

    nested = True
    uses_labels = True

    def max_components(self, n_rows: int, n_columns: int, n_classes: int) -> int:
        return max(1, min(n_classes - 1, n_columns))

    def _fit(self, X: np.ndarray, y: Any, k: int) -> None:
        codes = class_codes(y)
        sizes, members = np.bincount(codes), np.empty(codes.max() + 1, np.intp)
        members[codes] = np.arange(len(codes))
        # From a member, or the rounding of a class's mean would pass for a spread and be magnified.
        residuals = X - X[members].take(codes, axis=0)
        shifts = class_means(residuals, codes)
        residuals -= shifts.take(codes, axis=0)
        means = X[members] + shifts
        self.mean_ = sizes @ means / len(X)
        whitening = _whitening(residuals)
        apart = np.sqrt(sizes)[:, None] * (means - self.mean_) @ whitening
        _, strengths, axes = np.linalg.svd(apart, full_matrices=False)
        directions = axes[strengths > _TOLERANCE * strengths[0]][:k] @ whitening.T
        self.components_ = np.zeros((k, X.shape[1]))
        self.components_[: len(directions)] = signed(directions)

    def project(self, X: np.ndarray) -> np.ndarray:
        return super().project(X - self.mean_)


def _whitening(residuals: np.ndarray) -> np.ndarray:
    """The directions, a column each, in which `residuals` are uncorrelated and of variance 1."""
    n_rows, n_columns = residuals.shape
    lengths = np.sqrt(np.einsum("ij,ij->j", residuals, residuals))
    if not lengths.any():
        raise ValueError(
            "lda needs rows that differ within a class, and here none do. Try 'f-score'."
        )
    scales = np.divide(1, lengths, out=np.zeros(n_columns), where=lengths > 0)
    unit, is_wide = residuals * scales, n_rows < n_columns
    values, vectors = np.linalg.eigh(unit @ unit.T if is_wide else unit.T @ unit)
    kept = values > _TOLERANCE**2
    axes = vectors[:, kept] / np.sqrt(values[kept])
    if is_wide:
        axes = unit.T @ (axes / np.sqrt(values[kept]))
    return axes * (scales * np.sqrt(n_rows))[:, None]
