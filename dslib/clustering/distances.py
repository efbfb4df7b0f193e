"""Distances between rows, and the one rule for which of two rows is nearer.

A *key* packs a distance and a row position into one integer, the distance in the high bits. The
smaller key is then the nearer row and, on a tie, the earlier one. The low bits that the position
takes from the distance are those that rounding disturbs, so distances that agree to about ten
digits tie.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable

from dslib._checks import check_choice
from dslib._progress import checkpoint, track
from dslib._vectors import kernel
from dslib.classifiers.nearest import ROUNDING
from dslib.classifiers.product_search import by_products

METRICS = ("euclidean", "manhattan", "precomputed")
EUCLIDEAN, MANHATTAN, PRECOMPUTED = range(3)

ROW_BITS = 2**18 - 1
MOST_ROWS = 250_000
_DISTANCE_BITS = 2**63 - 1 - ROW_BITS

_STORED_BYTES = 2**28  # for the distances between all pairs
_LISTED_BYTES = 2**28  # for the lists of neighbours
_BLOCK = 2**17
_MANY = 2000  # cells of centres
_LARGEST = 1e140

# For loops that only other compiled code calls. They allocate nothing, so numba need not count
# references to the arrays that they pass around, which would cost more than a small table's work.
inner: Any = register_jitable(_nrt=False, error_model="numpy")


@register_jitable
def key(distance_bits: Any, row: Any) -> Any:
    """Pack distances, viewed as integers (which keeps their order), with row positions."""
    return (distance_bits + ROW_BITS // 2) & _DISTANCE_BITS | row


@register_jitable
def _term(gap: float, metric: int) -> float:
    return gap * gap if metric == EUCLIDEAN else abs(gap)


@kernel
def measure(
    points: np.ndarray, columns: np.ndarray, start: int, stop: int, metric: int, out: np.ndarray
) -> None:
    """Set `out[i, j]` to the distance from `points[i]` to `columns[:, start:stop][:, j]`.

    Euclidean distances are left squared. Every pair is summed in the same order, so a distance
    never depends on the block that it was measured in.
    """
    n_columns = len(columns)
    for left in range(0, stop - start, 512):
        right = min(left + 512, stop - start)
        tile = slice(start + left, start + right)
        for i in range(len(points)):
            out[i][left:right] = 0.0
        for c in range(0, n_columns - 3, 4):  # four at a time: a quarter of the writes
            a, b = columns[c][tile], columns[c + 1][tile]
            d, e = columns[c + 2][tile], columns[c + 3][tile]
            for i in range(len(points)):
                sums = out[i][left:right]
                w, x, y, z = points[i, c], points[i, c + 1], points[i, c + 2], points[i, c + 3]
                for j in range(len(sums)):
                    pair = _term(a[j] - w, metric) + _term(b[j] - x, metric)
                    sums[j] += pair + (_term(d[j] - y, metric) + _term(e[j] - z, metric))
        for c in range(n_columns - n_columns % 4, n_columns):
            a = columns[c][tile]
            for i in range(len(points)):
                sums, w = out[i][left:right], points[i, c]
                for j in range(len(sums)):
                    sums[j] += _term(a[j] - w, metric)


def metric_code(metric: str) -> int:
    """Return the number by which the kernels know `metric`."""
    check_choice("metric", metric, METRICS)
    return METRICS.index(metric)


def check_table(X: np.ndarray, metric: int) -> np.ndarray:
    """Return finite `X` in the one layout that the kernels are compiled for."""
    least, most = X.min(), X.max()
    if metric == PRECOMPUTED:
        if least < 0:
            raise ValueError(
                f"Negative values in data: metric='precomputed' takes distances; got {least:g}."
            )
    elif (largest := max(-least, most)) and not 1 / _LARGEST < largest < _LARGEST:
        raise ValueError(
            f"The largest value in X has size {largest:g}, and distances on that scale "
            "cannot be computed. Scale X first, for instance with MinMaxScaler."
        )
    return np.require(X, np.float64, ["C", "W"])


def check_distance_matrix(X: np.ndarray) -> np.ndarray:
    """Return the training rows' distances, made exactly symmetric and zero on the diagonal."""
    wanted = "metric='precomputed' takes the distances between all pairs of rows"
    if X.shape[0] != X.shape[1]:
        raise ValueError(f"{wanted}, a square matrix; got shape {X.shape}.")
    rounding = 1e-6 * X.max()
    if X.diagonal().max() > rounding:
        raise ValueError(f"{wanted}, but X has a non-zero diagonal. Is it a similarity?")
    if np.array_equal(X, X.T) and not X.diagonal().any():
        return X
    if np.abs(X - X.T).max() > rounding:
        raise ValueError(f"{wanted}, but X is not symmetric. Pass (X + X.T) / 2.")
    exact = np.maximum(X, X.T, order="C")
    np.fill_diagonal(exact, 0)
    return exact


def _blocks(n_rows: int, n_others: int) -> list[slice]:
    """Split the rows so that a block's distances stay in cache and take a moment to measure."""
    size = min(max(_BLOCK // n_others, 8), 256)
    return [slice(start, start + size) for start in range(0, n_rows, size)]


def _distances(points: np.ndarray, columns: np.ndarray, metric: int) -> np.ndarray:
    out = np.empty((len(points), columns.shape[1]))
    measure(points, columns, 0, columns.shape[1], metric, out)
    return out


def among(X: np.ndarray, metric: int, squared: bool = False) -> np.ndarray:
    """Return the distances between all pairs of rows; Euclidean ones may be left `squared`."""
    columns, out = np.array(X.T, order="C"), np.empty((len(X), len(X)))
    for rows in _blocks(len(X), len(X)):
        checkpoint()
        done = min(rows.stop, len(X))
        measure(X[rows], columns, 0, done, metric, out[rows])
        out[: rows.start, rows] = out[rows, : rows.start].T
    return np.sqrt(out, out=out) if metric == EUCLIDEAN and not squared else out


def nearest(X: np.ndarray, centres: np.ndarray, metric: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the position in `centres` of each row's nearest centre, and the distance to it.

    `centres` are rows or, where `X` holds precomputed distances, positions of its columns.
    """
    columns = np.array(centres.T, order="C")
    labels, gaps = np.empty(len(X), dtype=np.intp), np.empty(len(X))
    for rows in _blocks(len(X), len(centres)):
        checkpoint()
        if metric == PRECOMPUTED:
            block = X[rows].take(centres, axis=1)
        else:
            block = _distances(X[rows], columns, metric)
        _least(block, labels[rows], gaps[rows])
    return labels, np.sqrt(gaps) if metric == EUCLIDEAN else gaps


def nearest_labels(X: np.ndarray, centres: np.ndarray, metric: int) -> np.ndarray:
    """`nearest` without the distances. In a large job, a product settles the clear cases."""
    if metric != EUCLIDEAN or len(centres) < 2 or centres.size < _MANY:
        return nearest(check_table(X, metric), centres, metric)[0]
    found, squared = by_products(centres, X, ROUNDING * np.vecdot(centres, centres).max(), 2)
    labels, unclear = found[:, 0].copy(), squared[:, 1] <= squared[:, 0] * (1 + 1e-9)
    labels[unclear] = nearest(np.ascontiguousarray(X[unclear]), centres, metric)[0]
    return labels


@kernel
def _least(distances: np.ndarray, labels: np.ndarray, gaps: np.ndarray) -> None:
    bits = distances.view(np.int64)
    for i in range(len(bits)):
        least = key(bits[i, 0], 0)
        for j in range(bits.shape[1]):
            least = min(least, key(bits[i, j], j))
        labels[i] = least & ROW_BITS
        gaps[i] = distances[i, least & ROW_BITS]


class Space(NamedTuple):
    """All that the search knows of the geometry."""

    points: np.ndarray  # the table or, if `metric` is PRECOMPUTED, all its distances
    columns: np.ndarray  # the table transposed; it has no rows if `metric` is PRECOMPUTED
    metric: int
    neighbours: np.ndarray  # each row's nearest rows in order, as many as memory allows
    measured: np.ndarray  # room for one row's distances


def survey(X: np.ndarray, metric: int) -> Space:
    """List every row's neighbours. Small tables keep their distances; large ones remeasure."""
    n_rows = len(X)
    if metric != PRECOMPUTED and 8 * n_rows**2 <= _STORED_BYTES:
        X, metric = among(X, metric, squared=True), PRECOMPUTED
    columns = np.empty((0, n_rows)) if metric == PRECOMPUTED else np.array(X.T, order="C")
    positions = np.arange(n_rows)
    compact = np.dtype(np.uint16 if n_rows <= 2**16 else np.uint32)
    n_listed = min(n_rows, _LISTED_BYTES // compact.itemsize // n_rows)
    neighbours, blocks = np.empty((n_rows, n_listed), compact), _blocks(n_rows, n_rows)
    for rows in track(blocks, len(blocks), "Listing neighbours"):
        checkpoint()
        block = X[rows] if metric == PRECOMPUTED else _distances(X[rows], columns, metric)
        keys = key(block.view(np.int64), positions)
        if n_listed < n_rows:
            keys.partition(n_listed - 1)
        neighbours[rows] = np.sort(keys[:, :n_listed]) & ROW_BITS
    return Space(X, columns, metric, neighbours, np.empty((1, n_rows)))
