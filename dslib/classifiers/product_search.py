"""Exact neighbours in many dimensions, with a matrix product doing most of the work."""

import numpy as np

from dslib._progress import checkpoint
from dslib._vectors import at_most, inlined, kernel, kernel_any_order, load, minimum, plain, pop_bit
from dslib.classifiers.nearest import ROUNDING, check_size, nth_least, offer

_STEP = 32  # training rows per vector


def by_products(
    train: np.ndarray, queries: np.ndarray, floor: float, n_neighbors: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return each query's neighbours and their squared distances.

    A single-precision product bounds every distance from below; the few that pass are measured.
    """
    train, queries = plain(train), plain(queries)
    n_rows, width = train.shape
    centre = train[:: max(1, n_rows // 8)].mean(axis=0)  # any point among the rows will do
    with np.errstate(over="ignore"):
        size = floor / ROUNDING + np.vecdot(queries, queries).max()
    unit = max(np.sqrt(check_size(size)), 1e-100)
    stride = min(len(queries), max(64, 2**17 // max(n_rows, width)))  # a batch stays in cache
    right, left = (np.empty((count, width + 2), np.float32) for count in (n_rows, stride))
    _factors(train, centre, unit, 1.0, width, right)
    longest = right[:, width].max()
    bounds = np.full((stride, -(-n_rows // _STEP) * _STEP), 1e30, np.float32)
    found = np.zeros((len(queries), n_neighbors), np.int64)
    distances = np.full(found.shape, np.inf)
    for start in range(0, len(queries), stride):
        checkpoint()
        batch = slice(start, start + stride)
        some = queries[batch]
        _factors(some, centre, unit, -2.0, width + 1, left)
        np.matmul(left[: len(some)], right.T, out=bounds[: len(some), :n_rows])
        errors = 4 * _error(width) * (longest + left[:, width + 1])
        _search_bounds(train, some, bounds, errors, unit, floor, distances[batch], found[batch])
    return found, distances


@kernel
def _error(width: int) -> float:
    """The most that rounding moves a squared distance, as a share of the two squared lengths."""
    return (width + 8) * 2.0**-22


@inlined
def _widened(bound: float) -> float:
    """A bound that still holds after rounding to single precision."""
    return bound * (1 + 1e-6) + 1e-30


@kernel_any_order
def _factors(
    rows: np.ndarray, centre: np.ndarray, unit: float, times: float, at: int, out: np.ndarray
) -> None:
    """Lay rows out so that a product gives |a|^2 + |b|^2 - 2ab, less its worst rounding error."""
    width = rows.shape[1]
    shrink, inverse = 1.0 - _error(width), 1.0 / unit
    for row in range(len(rows)):
        norm = 0.0
        for column in range(width):
            value = (rows[row, column] - centre[column]) * inverse
            out[row, column] = times * value
            norm += value * value
        out[row, width] = out[row, width + 1] = 1.0
        out[row, at] = shrink * norm


@kernel
def _search_bounds(
    train: np.ndarray,
    queries: np.ndarray,
    lower: np.ndarray,
    errors: np.ndarray,
    unit: float,
    floor: float,
    distances: np.ndarray,
    found: np.ndarray,
) -> None:
    for query in range(len(queries)):
        by_lane = load(lower, (query, 0), _STEP)
        for first in range(_STEP, len(train), _STEP):
            by_lane = minimum(by_lane, load(lower, (query, first), _STEP))
        farthest = nth_least(by_lane, found.shape[1]) + errors[query]  # no neighbour is beyond
        bound = min(1e29, _widened(farthest + floor / unit**2))
        for first in range(0, len(train), _STEP):
            entrants = at_most(load(lower, (query, first), _STEP), bound)
            while entrants:
                offset, entrants = pop_bit(entrants)
                row = first + offset
                if lower[query, row] <= bound:
                    distance = _squared_distance(train, row, queries, query)
                    entry = offer(distances, found, np.uint64(query), distance, row, floor)
                    bound = min(bound, _widened(entry / unit**2))


@kernel_any_order
def _squared_distance(train: np.ndarray, row: int, queries: np.ndarray, query: int) -> float:
    distance = 0.0
    for column in range(train.shape[1]):
        distance += (train[row, column] - queries[query, column]) ** 2
    return distance
