"""Exact nearest training rows, over the first k columns, for many k.

Two searches share one rule for ties. Each passes over a row only when a lower bound on its
distance rules it out, so they find the same neighbours and the cheaper can be chosen.
"""

from collections.abc import Iterator

import numpy as np

from dslib._vectors import kernel, plain
from dslib.classifiers.nearest import ROUNDING, check_size
from dslib.classifiers.product_search import by_products
from dslib.classifiers.tile_search import by_running_sums
from dslib.classifiers.tiles import TILE

# Which queries, which k, and their neighbours as [query, k, rank].
Found = tuple[slice | np.ndarray, slice, np.ndarray]


def nearest_rows(
    train: np.ndarray, queries: np.ndarray, widths: np.ndarray, n_neighbors: int
) -> Iterator[Found]:
    """Yield the neighbours of `queries`, a batch at a time, for the ascending `widths`."""
    train, queries, ks = plain(train), plain(queries), widths.tolist()
    floors = ROUNDING * _squared_sizes(train)
    check_size(floors[-1] / ROUNDING + _squared_sizes(queries)[-1])
    # Rough nanoseconds a query, as measured. In few dimensions, the boxes rule most tiles out.
    n_rows, share, visited = len(train), len(train) / len(queries), min(1, (ks[-1] / 16) ** 3)
    per_cell = 0.09 + min(0.4, min(n_rows, TILE**2) * ks[-1] / 5e6)  # as a chunk outgrows the cache
    tiled = share * (100 + 5 * ks[-1]) + n_rows * visited * (ks[-1] * per_cell + len(ks) / 10)
    multiplied = sum(n_rows * (0.4 + k / 40) + share * k + 5e4 / len(queries) for k in ks)
    if tiled < multiplied:
        for batch, found in by_running_sums(train, queries, widths, floors, n_neighbors):
            yield batch, slice(None), found
        return
    for slot, k in enumerate(ks):
        found, _ = by_products(train[:, :k], queries[:, :k], floors[k - 1], n_neighbors)
        yield slice(None), slice(slot, slot + 1), found[:, None]


@kernel
def _squared_sizes(table: np.ndarray) -> np.ndarray:
    """A bound on a row's squared length, over its first 1, 2, ... columns."""
    sizes = np.zeros(table.shape[1])
    for row in range(0, len(table), 2):  # two at a time: half the writes
        one, other = table[row], table[min(row + 1, len(table) - 1)]
        for column in range(len(sizes)):
            sizes[column] = max(sizes[column], one[column] ** 2, other[column] ** 2)
    for column in range(1, len(sizes)):
        sizes[column] += sizes[column - 1]
    return sizes
