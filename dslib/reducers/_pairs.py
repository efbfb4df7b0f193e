"""Each column's share of the squared distance between two rows, for all pairs of rows.

For a set of columns, r is the sum of their shares: the part of the pair's distance that it keeps.
"""

from functools import cached_property

import numpy as np
from numba import njit
from scipy.spatial.distance import pdist

from dslib._progress import checkpoint

BLOCK = 256  # pairs handled at a time


@njit(cache=True, nogil=True)
def _fill_shares(
    columns: np.ndarray, first: np.ndarray, second: np.ndarray, inverse: np.ndarray, out: np.ndarray
) -> None:
    for column in range(len(columns)):
        for pair in range(len(inverse)):
            difference = columns[column, first[pair]] - columns[column, second[pair]]
            out[column, pair] = difference * difference * inverse[pair]


@njit(cache=True, nogil=True)
def _widen(
    base: np.ndarray,
    shares: np.ndarray,
    changes: np.ndarray,
    signs: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    r: np.ndarray,
) -> None:
    last = len(signs) - 1
    for block in range(len(base) // BLOCK):
        start = np.uint64(block * BLOCK)
        for candidate in range(len(changes)):
            # Neighbouring candidates mostly differ in the last change alone, and then share `r`.
            is_new = candidate == 0
            for change in range(last if candidate else 0):
                is_new |= changes[candidate, change] != changes[candidate - 1, change]
            if is_new:
                for pair in range(np.uint64(BLOCK)):
                    r[pair] = base[start + pair]
                for change in range(last):
                    column, sign = changes[candidate, change], signs[change]
                    for pair in range(np.uint64(BLOCK)):
                        r[pair] += sign * shares[column, start + pair]
            column, sign = changes[candidate, last], signs[last]
            lowest, highest = low[candidate], high[candidate]
            for pair in range(np.uint64(BLOCK)):
                bits = np.float64(r[pair] + sign * shares[column, start + pair]).view(np.int64)
                lowest, highest = min(lowest, bits), max(highest, bits)
            low[candidate], high[candidate] = lowest, highest


def extremes(
    base: np.ndarray,
    shares: np.ndarray,
    changes: np.ndarray,
    signs: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
) -> None:
    """Widen `low` and `high` to hold r for each candidate, over whole blocks of pairs.

    A candidate is the set whose r is `base`, with the columns in its row of `changes` added or
    removed as `signs` says.
    """
    # numba vectorises the minimum of integers but not of floats. r is not negative, beyond
    # rounding, and such floats have the same order as their bits read as integers.
    _widen(base, shares, changes, signs, low.view("i8"), high.view("i8"), np.empty(BLOCK))


class Pairs:
    """The pairs of distinct rows of a table. Shares are computed on demand, to spare memory."""

    def __init__(self, X: np.ndarray) -> None:
        self.columns = np.array(X.T, order="C")
        distances = pdist(X, "sqeuclidean")
        distinct = np.flatnonzero(distances > 0)
        self.count = len(distinct)
        # Repeating pairs fills the last block and moves neither extreme.
        filled = np.resize(distinct, -(-self.count // BLOCK) * BLOCK)
        first, second = np.triu_indices(len(X), 1)
        self._first, self._second = (
            first[filled].astype(np.uint32),
            second[filled].astype(np.uint32),
        )
        self._inverse = 1 / distances[filled]

    def __len__(self) -> int:
        return len(self._inverse)

    def shares(
        self, columns: np.ndarray | slice, pairs: np.ndarray | slice = slice(None)
    ) -> np.ndarray:
        """Shares as [column, pair]."""
        checkpoint()
        values, inverse = self.columns[columns], self._inverse[pairs]
        shares = np.empty((len(values), len(inverse)))
        _fill_shares(values, self._first[pairs], self._second[pairs], inverse, shares)
        return shares

    def r(self, columns: np.ndarray) -> np.ndarray:
        """For every pair, the share of its squared distance that these columns keep."""
        r = np.zeros(len(self))
        for column in columns:
            r += self.shares(slice(column, column + 1))[0]
        return r

    @cached_property
    def alone(self) -> tuple[np.ndarray, np.ndarray]:
        """For each column by itself, (min r + max r) / 2 and the mean of r."""
        midrange, mean = np.zeros((2, len(self.columns)))
        stride = max(1, 2**16 // max(len(self), 1))
        for start in range(0, len(self.columns) if self.count else 0, stride):
            some = slice(start, start + stride)
            shares = self.shares(some)[:, : self.count]
            midrange[some] = (shares.min(axis=1) + shares.max(axis=1)) / 2
            mean[some] = shares.mean(axis=1)
        return midrange, mean
