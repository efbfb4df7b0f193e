"""Kernel PCA: the one projection here that can bend."""

from numbers import Real
from typing import Any

import numpy as np
from scipy.linalg import eigh
from scipy.sparse.linalg import eigsh

from dslib._checks import check_count
from dslib._progress import checkpoint
from dslib.reducers.base import TIE, Projection, Seeded, sample_rows, signed

_MOST_ROWS = 10_000
_BATCH = 250


class KernelPCA(Projection, Seeded):
    """PCA of the RBF kernel, exp(-gamma x squared distance), as in scikit-learn's `KernelPCA`.

    The kernel depends on the columns' units, so scale them first, as a study does.

    Parameters
    ----------
    gamma : float, optional
        By default, 1 over the number of columns. The larger, the more the projection bends.
    max_rows : int
        The components are learned from at most this many rows, sampled by the seed: the time
        grows with the cube of their number.

    Examples
    --------
    No straight projection parts two rings, but this does:

    >>> from sklearn.datasets import make_circles
    >>> X, ring = make_circles(factor=0.2, random_state=0)
    >>> side = KernelPCA(n_components=1, gamma=5).fit_transform(X)[:, 0] > 0
    >>> len(set(zip(side, ring)))
    2
    """

    nested = True

    def __init__(
        self,
        *,
        n_components: int | None = None,
        gamma: float | None = None,
        max_rows: int = 1000,
        random_state: Any = None,
    ) -> None:
        super().__init__(n_components=n_components, random_state=random_state)
        self.gamma = gamma
        self.max_rows = max_rows

    def max_components(self, n_rows: int, n_columns: int, n_classes: int) -> int:
        return min(n_rows, n_columns, check_count("max_rows", self.max_rows))

    def _fit(self, X: np.ndarray, y: Any, k: int) -> None:
        random = self._random()
        sample = sample_rows(X, self.max_rows, random)
        if len(sample) > _MOST_ROWS:
            raise ValueError(
                f"Comparing {len(sample)} rows with each other would take minutes and gigabytes. "
                f"Set max_rows to {_MOST_ROWS} or fewer."
            )
        self._gamma = 1 / X.shape[1] if self.gamma is None else self.gamma
        if not (isinstance(self._gamma, Real) and 0 < float(self._gamma) < np.inf):
            raise ValueError(f"gamma must be a positive number, or None; got {self.gamma!r}.")
        self.mean_ = sample.mean(axis=0)  # distances far from the origin lose their digits
        self.sample_ = sample - self.mean_
        kernel = self._kernel(self.sample_)
        self._kernel_means = kernel.mean(axis=0)
        kernel -= self._kernel_means
        kernel -= kernel.mean(axis=1, keepdims=True)
        if k < 10 and len(kernel) > 200 and kernel.any():  # scikit-learn's choice of solver
            values, vectors = eigsh(kernel, k, which="LA", v0=random.uniform(-1, 1, len(kernel)))
        else:
            values, vectors = eigh(kernel, subset_by_index=(len(kernel) - k, len(kernel) - 1))
        values, vectors = values[::-1], signed(vectors.T[::-1])
        scales = np.sqrt(np.where(values > TIE * values[0], values, np.inf))
        self.components_ = vectors / scales[:, None]

    def _kernel(self, centred: np.ndarray) -> np.ndarray:
        exponents = (2 * self._gamma * centred) @ self.sample_.T
        exponents -= self._gamma * np.vecdot(centred, centred)[:, None]
        exponents -= self._gamma * np.vecdot(self.sample_, self.sample_)
        return np.exp(np.minimum(exponents, 0, out=exponents), out=exponents)

    def project(self, X: np.ndarray) -> np.ndarray:
        parts = []
        for start in range(0, len(X), _BATCH):
            checkpoint()
            kernel = self._kernel(X[start : start + _BATCH] - self.mean_) - self._kernel_means
            parts.append(super().project(kernel - kernel.mean(axis=1, keepdims=True)))
        return np.concatenate(parts)
