"""Each column's share of the squared distance between two rows, for all pairs of rows.

For a set of columns, r is the sum of their shares: the part of the pair's distance that it keeps.
"""

from functools import cached_property

import numpy as np
from scipy.spatial.distance import pdist

from dslib._progress import checkpoint
from dslib._vectors import greatest, kernel, least, load, maximum, minimum, spread

BLOCK = 256  # pairs handled at a time
_STEP = 16


@kernel
def _shares(
    columns: np.ndarray, first: np.ndarray, second: np.ndarray, inverse: np.ndarray
) -> np.ndarray:
    shares = np.empty((len(columns), len(inverse)))
    for column in range(len(columns)):
        for pair in range(len(inverse)):
            difference = columns[column, first[pair]] - columns[column, second[pair]]
            shares[column, pair] = difference * difference * inverse[pair]
    return shares


@kernel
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
    for block in range(0, len(base), BLOCK):
        for candidate in range(len(changes)):
            lowest, highest = spread(low[candidate], _STEP), spread(high[candidate], _STEP)
            for pair in range(block, block + BLOCK, _STEP):
                r = load(base, (pair,), _STEP)
                for change in range(len(signs)):
                    r = r + load(shares, (changes[candidate, change], pair), _STEP) * signs[change]
                lowest, highest = minimum(lowest, r), maximum(highest, r)
            low[candidate], high[candidate] = least(lowest), greatest(highest)


class Pairs:
    """The pairs of distinct rows of a table. Shares are computed on demand, to spare memory."""

    def __init__(self, X: np.ndarray) -> None:
        self.columns = np.ascontiguousarray(X.T)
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
        return _shares(
            self.columns[columns], self._first[pairs], self._second[pairs], self._inverse[pairs]
        )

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
