"""Reducers whose outputs are combinations of all the columns."""

from typing import Any

import numpy as np
from scipy import fft

from dslib.reducers.base import Projection, Seeded, signed


class SVD(Projection):
    """Project on the k leading right singular vectors, without centring.

    The decomposition is exact: a randomised one is not nested. Each vector's largest entry is
    made positive, as in scikit-learn.

    Examples
    --------
    >>> SVD(n_components=1).fit_transform([[3, 4], [6, 8]]).round(6).tolist()
    [[5.0], [10.0]]
    """

    nested = True

    def max_components(self, n_rows: int, n_columns: int, n_classes: int) -> int:
        return min(n_rows, n_columns)

    def _fit(self, X: np.ndarray, y: Any, k: int) -> None:
        self.components_ = signed(_directions(X, k, rank=len(X)))


class PCA(SVD):
    """Centre the columns, then project on the k directions of largest variance.

    Examples
    --------
    >>> PCA(n_components=1).fit_transform([[3, 4], [9, 12]]).round(6).tolist()
    [[-5.0], [5.0]]
    """

    def _fit(self, X: np.ndarray, y: Any, k: int) -> None:
        self.mean_ = np.ones(len(X)) @ X / len(X)  # quicker than `mean` on a tall table
        if len(X) >= X.shape[1]:  # centring the product instead spares a copy of the table
            offsets = len(X) * np.outer(self.mean_, self.mean_)
            product = X.T @ X - offsets
            if (offsets.diagonal() <= 1e4 * product.diagonal()).all() and _is_even(product):
                self.components_ = signed(np.linalg.eigh(product).eigenvectors.T[::-1][:k])
                return
        self.components_ = signed(_directions(X - self.mean_, k, rank=len(X) - 1))

    def project(self, X: np.ndarray) -> np.ndarray:
        return super().project(X - self.mean_)


def _directions(X: np.ndarray, k: int, rank: int) -> np.ndarray:
    """The k leading right singular vectors of a table that has at most this rank.

    The smaller cross-product is several times quicker than an SVD, but squares the rounding.
    """
    if len(X) >= X.shape[1]:
        if _is_even(product := X.T @ X):
            return np.linalg.eigh(product).eigenvectors.T[::-1][:k]
        return np.linalg.svd(np.linalg.qr(X, mode="r")).Vh[:k]
    values, vectors = np.linalg.eigh(X @ X.T)
    values, vectors = values[::-1][: min(k, rank)], vectors.T[::-1][: min(k, rank)]
    if not rank or values[-1] <= 1e-8 * values[0]:
        return np.linalg.svd(X.T, full_matrices=False).U.T[:k]
    rough = np.zeros((k, X.shape[1]))
    np.matmul(vectors / np.sqrt(values)[:, None], X, out=rough[: len(values)])
    if k > rank:  # no row varies along the last direction, so any will do that is new
        rough[-1, np.einsum("ij,ij->j", rough, rough).argmin()] = 1
    return np.linalg.inv(np.linalg.cholesky(rough @ rough.T)) @ rough  # makes them orthonormal


def _is_even(product: np.ndarray) -> bool:
    """Whether the smallest column would outlast the rounding of the largest."""
    sizes = product.diagonal()[product.diagonal() > 0]
    return not len(sizes) or sizes.max() <= 1e10 * sizes.min()


class RandomProjection(Projection, Seeded):
    """Multiply by Achlioptas's matrix: +1, 0 or -1 with chances 1/6, 2/3, 1/6, times sqrt(3/k).

    Squared distances are kept on average. The factor depends on k, so this is not nested.

    Examples
    --------
    >>> reducer = RandomProjection(n_components=3, random_state=0).fit(np.eye(20))
    >>> np.unique(reducer.components_).tolist()
    [-1.0, 0.0, 1.0]
    """

    def _fit(self, X: np.ndarray, y: Any, k: int) -> None:
        faces = np.sqrt(3 / k) * np.array([1, -1, 0, 0, 0, 0])
        self.components_ = faces[self._random().integers(6, size=(k, X.shape[1]), dtype=np.uint8)]


class DCT(Projection):
    """The first k coefficients of each row's orthonormal discrete cosine transform (type II).

    It learns nothing from the rows, and suits tables whose neighbouring columns are alike.

    Examples
    --------
    >>> DCT(n_components=1).fit_transform([[1, 1, 1, 1]]).round(6).tolist()
    [[2.0]]
    """

    nested = True

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def _fit(self, X: np.ndarray, y: Any, k: int) -> None:
        self.n_components_ = k

    def project(self, X: np.ndarray) -> np.ndarray:
        return fft.dct(X, norm="ortho")[:, : self.n_components_]
