"""k-means restarted from one clustering on many subsets of the columns, scored by Rand index."""

import numpy as np

from dslib._vectors import at_most, kernel, load, minimum, padded, pop_bit, spread, store
from dslib.reducers.base import TIE

_STEP = 32  # rows per vector
_MAX_ITERATIONS = 300


@kernel
def _lloyd(
    columns: np.ndarray,
    chosen: np.ndarray,
    centres: np.ndarray,
    sums: np.ndarray,
    sizes: np.ndarray,
    labels: np.ndarray,
) -> None:
    """Lloyd's algorithm on the `chosen` columns, in place. `sums` and `sizes` describe `labels`.

    A row between equally near centres joins the first. An emptied cluster keeps its centre.
    """
    n_rows, n_clusters = sizes.sum(), len(centres)
    distances = np.empty((n_clusters, _STEP))
    for iteration in range(_MAX_ITERATIONS):
        settled = iteration > 0
        for first in range(0, n_rows, _STEP):
            nearest = spread(np.inf, _STEP)
            for cluster in range(n_clusters):
                squares = spread(0.0, _STEP)
                for column in chosen:
                    step = load(columns, (column, first), _STEP) - centres[cluster, column]
                    squares = squares + step * step
                store(distances, (cluster, 0), squares)
                nearest = minimum(nearest, squares)
            unplaced = (1 << min(_STEP, n_rows - first)) - 1
            for cluster in range(n_clusters):
                joining = at_most(load(distances, (cluster, 0), _STEP), nearest * (1 + TIE))
                joining &= unplaced
                unplaced &= ~joining
                change = load(labels, (first,), _STEP) - cluster
                joining &= ~at_most(change * change, 0.0)
                while joining:
                    offset, joining = pop_bit(joining)
                    row = first + offset
                    former, labels[row], settled = int(labels[row]), cluster, False
                    sizes[former] -= 1
                    sizes[cluster] += 1
                    for column in chosen:
                        sums[former, column] -= columns[column, row]
                        sums[cluster, column] += columns[column, row]
        for cluster in range(n_clusters):
            if sizes[cluster]:
                for column in chosen:
                    centres[cluster, column] = sums[cluster, column] / sizes[cluster]
        if settled:
            return


@kernel
def _split_pairs(reference: np.ndarray, labels: np.ndarray, n_rows: int, n_clusters: int) -> int:
    """Pairs of rows that one clustering joins and the other parts: 0 is a Rand index of 1."""
    table = np.zeros((n_clusters + 1, n_clusters + 1), np.int64)  # the margins come last
    for row in range(n_rows):
        table[int(reference[row]), int(labels[row])] += 1
    split = 0
    for one in range(n_clusters):
        for other in range(n_clusters):
            table[one, -1] += table[one, other]
            table[-1, other] += table[one, other]
            split -= 2 * table[one, other] ** 2
    for cluster in range(n_clusters):
        split += table[cluster, -1] ** 2 + table[-1, cluster] ** 2
    return split // 2


@kernel
def _best_trial(
    columns: np.ndarray,
    trials: np.ndarray,
    centres: np.ndarray,
    sums: np.ndarray,
    sizes: np.ndarray,
    reference: np.ndarray,
) -> int:
    best, fewest = 0, np.inf
    for trial in range(len(trials)):
        labels = reference.copy()
        _lloyd(columns, trials[trial], centres.copy(), sums.copy(), sizes.copy(), labels)
        split = _split_pairs(reference, labels, sizes.sum(), len(sizes))
        if split < fewest:
            best, fewest = trial, split
            if split == 0:
                break
    return best


class Reference:
    """The best of ten k-means++ starts on all the columns of `X`.

    Attributes
    ----------
    labels, centres : ndarray
        The clustering.
    between : ndarray
        Each column's variance between the clusters.
    """

    def __init__(self, X: np.ndarray, n_clusters: int, random: np.random.Generator) -> None:
        mean = X.mean(axis=0)
        X = X - mean
        self._columns = padded(X.shape[1], len(X), multiple=_STEP)
        self._columns[:, : len(X)] = X.T
        starts = [self._cluster(X, n_clusters, random) for _ in range(10)]
        # Least variance within the clusters is most variance between them.
        between = np.array([sizes @ centres**2 for centres, _, sizes, _ in starts]) / len(X)
        totals = between.sum(axis=1)
        best = int(np.argmax(totals >= totals.max() * (1 - TIE)))
        self._state = starts[best]
        self.between = between[best]
        self.centres, self.labels = self._state[0] + mean, self._state[3][: len(X)].astype(int)

    def _cluster(
        self, X: np.ndarray, n_clusters: int, random: np.random.Generator
    ) -> tuple[np.ndarray, ...]:
        centres = np.empty((n_clusters, X.shape[1]))
        weights = np.ones(len(X))
        for cluster, draw in enumerate(random.random(n_clusters)):
            running = weights.cumsum()
            centres[cluster] = X[min(running.searchsorted(draw * running[-1], "right"), len(X) - 1)]
            steps = X - centres[cluster]
            squares = np.einsum("ij,ij->i", steps, steps)
            weights = np.minimum(weights, squares) if cluster else squares
        sums, sizes = np.zeros_like(centres), np.zeros(n_clusters, np.int64)
        sizes[0] = len(X)  # all rows start in one cluster, whose centred sum is zero
        labels = np.zeros(self._columns.shape[1])
        _lloyd(self._columns, np.arange(X.shape[1]), centres, sums, sizes, labels)
        return centres, sums, sizes, labels

    def best_trial(self, trials: np.ndarray) -> int:
        """The first of the sets of columns, one a row, on which k-means best reproduces this."""
        return _best_trial(self._columns, np.ascontiguousarray(trials), *self._state)
