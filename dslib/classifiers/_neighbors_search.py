"""The exact search for nearest rows, over the first k columns for many k at once.

The training rows are ordered as the leaves of a k-d tree, so that each *block* of 64 holds rows
that are near each other and has a small bounding box. Consecutive blocks form a *chunk*, which
stays in the processor's cache while a batch of queries searches it.
"""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.utils import gen_batches

from dslib._checks import check_count
from dslib._progress import checkpoint, track
from dslib.classifiers._base import aligned_zeros
from dslib.classifiers._neighbors_kernel import (
    BLOCK,
    CHUNK,
    TIE,
    UNFILLED,
    WORKSPACE,
    search_blocks,
    search_with_each_column,
    vote,
)

_ROUNDING = 1e-28  # times a row's squared norm: how far rounding can move a row from its copy
_BOXED_COLUMNS = 12  # in more dimensions, a bounding box rules out little
_UNSORTED_ROWS = 1024  # ordering so few costs more than it saves, even over several widths
_CHUNK_CELLS = 2**17
_BATCH_NEIGHBORS = 2**18
_BATCH_QUERIES = 2048


def nearest_rows(
    train: np.ndarray,
    queries: np.ndarray | None = None,
    n_neighbors: int = 1,
    *,
    left_out: np.ndarray | None = None,
) -> np.ndarray:
    """Return the positions in `train` of each query's nearest rows, as [query, rank].

    Distance is Euclidean. Squared distances within a relative 1e-12 tie, and the earlier row wins.
    `left_out` gives each query a position that it must not get, or -1. Without `queries`, each row
    of `train` gets its nearest other rows.

    Examples
    --------
    >>> train = np.array([[0.0], [2.0], [3.0]])
    >>> nearest_rows(train, np.array([[1.0]]), n_neighbors=2).tolist()
    [[0, 1]]
    >>> nearest_rows(train).tolist()
    [[1], [2], [1]]
    """
    if queries is None:
        queries, left_out = train, np.arange(len(train))
    if left_out is not None:
        check_count("n_neighbors", n_neighbors, len(train) - 1, "the number of other rows")
        found = nearest_rows(train, queries, n_neighbors + 1)
        is_out = found == left_out[:, None]
        return np.take_along_axis(found, is_out.argsort(axis=1, kind="stable")[:, :-1], axis=1)
    check_count("n_neighbors", n_neighbors, len(train), "the number of training rows")
    if queries.shape[1] != train.shape[1]:
        raise ValueError(f"queries must have {train.shape[1]} columns; got {queries.shape[1]}.")
    found = np.empty((len(queries), n_neighbors), np.intp)
    for batch, rows in search(train, queries, np.array(train.shape[1:]), n_neighbors):
        found[batch] = rows[:, 0]
    return found


def nearest_in(distances: np.ndarray) -> np.ndarray:
    """Return the position of the least in each row of distances, with ties as in `nearest_rows`.

    Examples
    --------
    >>> nearest_in(np.array([[0.5, 0.1 + 0.2, 0.3]])).tolist()
    [1]
    """
    return (distances <= distances.min(axis=1, keepdims=True) * np.sqrt(1 + TIE)).argmax(axis=1)


def majority(found: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """The commonest class among the rows along the last axis of `found`, who come nearest first."""
    labels, counts = np.empty(found.shape[:-1], np.intp), np.zeros(codes.max() + 1, np.intp)
    vote(found.reshape(-1, found.shape[-1]), codes, counts, labels.reshape(-1))
    return labels


def leave_one_out_with_each(
    chosen: np.ndarray, candidates: np.ndarray, codes: np.ndarray, n_neighbors: int
) -> np.ndarray:
    """Label each row by its nearest other rows, over the `chosen` columns and one of `candidates`.

    This is one step of forward selection, and holds the distances between all pairs of rows.
    Returns class codes as [candidate, row].
    """
    n_rows = len(codes)
    check_count("n_neighbors", n_neighbors, n_rows - 1, "the number of other rows")
    noises = _ROUNDING * (_squared_extents(chosen).sum() + _squared_extents(candidates))
    squared = cdist(chosen, chosen, "sqeuclidean")
    np.fill_diagonal(squared, np.inf)
    others = squared.argsort(axis=1)[:, :-1].copy()
    so_far = np.take_along_axis(squared, others, axis=1)
    columns, labels = np.array(candidates.T, np.float64, order="C"), []
    for batch in gen_batches(len(columns), 1 + _BATCH_NEIGHBORS // (n_rows * n_neighbors)):
        checkpoint()
        distances, found = _empty_lists(columns[batch].size, n_neighbors)
        search_with_each_column(columns[batch], others, so_far, noises[batch], distances, found)
        labels.append(majority(found, codes))
    return np.concatenate(labels).reshape(columns.shape)


def search(
    train: np.ndarray, queries: np.ndarray, widths: np.ndarray, n_neighbors: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the positions of some queries, and their neighbours as [query, width, rank].

    The `widths` ascend to the number of columns.
    """
    if not len(queries):
        return
    train, queries = np.asarray(train, np.float64), np.asarray(queries, np.float64)
    _squared_extents(queries)
    noises = _ROUNDING * _squared_extents(train).cumsum()[widths - 1]
    is_sorted = len(train) > (_UNSORTED_ROWS if len(widths) > 1 else 4 * _UNSORTED_ROWS)
    n_boxed = min(train.shape[1], _BOXED_COLUMNS) if is_sorted else 0
    block_rows, home_blocks = _partition(train[:, :n_boxed], queries[:, :n_boxed])
    blocks, lows, highs = _gather(train, block_rows, n_boxed)

    size = 2 ** int(np.log2(np.clip(_CHUNK_CELLS // blocks[0].size, 1, CHUNK)))
    starts = np.arange(0, len(blocks), size)
    chunk_lows = np.minimum.reduceat(lows, starts, axis=1)
    chunk_highs = np.maximum.reduceat(highs, starts, axis=1)
    workspace = aligned_zeros(WORKSPACE.itemsize // 8).view(WORKSPACE)
    unsigned_widths = widths.astype(np.uint64)

    stride = min(1 + _BATCH_NEIGHBORS // (len(widths) * n_neighbors), _BATCH_QUERIES)
    batches = list(_batches(home_blocks, size, stride))
    for home, batch in track(batches, len(batches), "Finding neighbours"):
        some = np.ascontiguousarray(queries[batch])
        distances, found = _empty_lists(len(batch) * len(widths), n_neighbors)
        loosest = distances[:, -1].reshape(len(batch), -1)
        gaps, nearest_first = _gaps(some[:, :n_boxed], chunk_lows, chunk_highs, widths)
        for chunk in sorted(nearest_first, key=lambda chunk: chunk != home):
            if (gaps[:, chunk] > 1.001 * loosest.max(axis=0) + noises).all():
                continue
            checkpoint()
            part = slice(chunk * size, (chunk + 1) * size)
            search_blocks(
                blocks[part],
                block_rows[part],
                lows[:, part].copy(),
                highs[:, part].copy(),
                some,
                unsigned_widths,
                noises,
                distances,
                found,
                workspace,
            )
        yield batch, found.reshape(len(batch), len(widths), n_neighbors)


def _empty_lists(n_lists: int, n_neighbors: int) -> tuple[np.ndarray, np.ndarray]:
    return np.full((n_lists, n_neighbors), UNFILLED), np.zeros((n_lists, n_neighbors), np.intp)


def _squared_extents(table: np.ndarray) -> np.ndarray:
    """Each column's largest square. Raises ValueError if distances could overflow."""
    with np.errstate(over="ignore"):
        squares = np.abs(table.T, order="C").max(axis=1) ** 2
        if not squares.sum() < 1e300:
            raise ValueError("Values beyond 1e150 overflow a squared distance. Scale the table.")
    return squares


def _partition(train: np.ndarray, queries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Split the rows along their widest column, again and again, until each part is a block.

    Returns the rows as [block, place], padded with `len(train)`, and the block that each query
    falls in. With no columns, the rows keep their order.
    """
    n_blocks = -(-len(train) // BLOCK)
    rows = np.arange(n_blocks * BLOCK).clip(max=len(train))
    homes = np.zeros(len(queries), np.intp)
    parts = [(0, len(train), np.arange(len(queries)))] if train.shape[1] else []
    while parts:
        start, stop, inside = parts.pop()
        if stop - start <= BLOCK or not len(inside):
            homes[inside] = start // BLOCK
            continue
        half = 1 << ((stop - start - 1).bit_length() - 1)  # a power of two: a chunk is a subtree
        part = rows[start:stop]
        sample = train[part[:: len(part) // 16]]
        column = (sample.max(axis=0) - sample.min(axis=0)).argmax()
        part[:] = part[train[part, column].argpartition(half)]
        before = queries[inside, column] < train[part[half], column]
        parts += [(start, start + half, inside[before]), (start + half, stop, inside[~before])]
    return np.sort(rows.reshape(n_blocks, BLOCK)), homes


def _gather(train: np.ndarray, block_rows: np.ndarray, n_boxed: int) -> tuple[np.ndarray, ...]:
    """The values as [block, column, place], and their least and greatest as [column, block]."""
    blocks = aligned_zeros(len(block_rows), train.shape[1], BLOCK)
    blocks[:] = train.take(block_rows, axis=0, mode="clip").transpose(0, 2, 1)
    padding = block_rows[-1] == len(train)
    blocks[-1][:, padding] = blocks[-1][:, :1]
    lows, highs = blocks[:, :n_boxed].min(axis=2).T, blocks[:, :n_boxed].max(axis=2).T
    blocks[-1][:, padding] = np.inf
    return blocks, lows, highs


def _batches(home_blocks: np.ndarray, size: int, stride: int) -> Iterator[tuple[int, np.ndarray]]:
    """Yield a chunk, and at most `stride` of the queries that fall in it."""
    order = home_blocks.argsort()
    chunks = home_blocks[order] // size
    for together in np.split(order, np.flatnonzero(np.diff(chunks)) + 1):
        for start in range(0, len(together), stride):
            yield home_blocks[together[0]] // size, together[start : start + stride]


def _gaps(
    queries: np.ndarray, lows: np.ndarray, highs: np.ndarray, widths: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The least squared distance from the queries to each box, as [width, box]; and the boxes,
    nearest to the queries' mean first."""

    def squared_gaps(low: np.ndarray, high: np.ndarray) -> np.ndarray:
        return np.maximum(np.maximum(lows - high[:, None], low[:, None] - highs), 0) ** 2

    gaps = np.zeros((1 + len(lows), lows.shape[1]))
    gaps[1:] = squared_gaps(queries.min(axis=0), queries.max(axis=0)).cumsum(axis=0)
    mean = queries.mean(axis=0)
    return gaps[np.minimum(widths, len(lows))], squared_gaps(mean, mean).sum(axis=0).argsort()
