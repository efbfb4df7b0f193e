"""A k-d tree whose leaves are tiles of 32 near rows, each of which fills a vector."""

from typing import NamedTuple

import numpy as np

from dslib._vectors import inlined, kernel

TILE = 32  # rows in a tile, and tiles in a chunk
_BOXED = 12  # leading columns by which tiles are made and boxed; more would rule little out


class Tiles(NamedTuple):
    """The training rows in tiles, with the box around each tile and around each chunk of tiles."""

    values: np.ndarray  # [tile, column, row in the tile]; spare places are infinite
    rows: np.ndarray  # the training row at each place
    boxes: np.ndarray  # [side, column, tile]: the least value, then minus the greatest
    chunk_boxes: np.ndarray


def plant(train: np.ndarray, queries: np.ndarray) -> tuple[Tiles, np.ndarray]:
    """Return the tiles, and each query's home: the first place of the tile that it falls in."""
    n_tiles, n_boxed = -(-len(train) // TILE), min(train.shape[1], _BOXED)
    n_chunks = -(-n_tiles // TILE)
    rows, homes = np.arange(len(train)), np.empty(len(queries), np.int64)
    _halve(train, queries, rows, homes)
    values = np.full((n_tiles, train.shape[1], TILE), np.inf)
    boxes = np.full((2, n_boxed, n_chunks * TILE), np.inf)
    _fill(train, rows, values, boxes)
    return Tiles(values, rows, boxes, boxes.reshape(2, n_boxed, n_chunks, TILE).min(axis=3)), homes


@kernel
def _halve(train: np.ndarray, queries: np.ndarray, rows: np.ndarray, homes: np.ndarray) -> None:
    """Order `rows` by halving them along their widest column until each part fits in a tile."""
    n_tiles, keys = -(-len(rows) // TILE), np.empty(len(rows))
    # A cut goes by the tile after it, and so does the end of the run that it begins.
    columns, cuts, ends = (
        np.empty(n_tiles, np.int64),
        np.empty(n_tiles),
        np.empty(n_tiles, np.int64),
    )
    ends[0] = n_tiles
    for first in range(n_tiles):
        while ends[first] - first > 1:
            middle = first + _half(ends[first] - first)
            start, stop = first * TILE, min(ends[first] * TILE, len(rows))
            columns[middle] = _widest(train, rows, start, stop)
            for place in range(start, stop):
                keys[place] = train[rows[place], columns[middle]]
            cuts[middle] = _select(keys, rows, start, stop, middle * TILE)
            ends[first], ends[middle] = middle, ends[first]
    for query in range(len(queries)):
        first, last = 0, n_tiles
        while last - first > 1:
            middle = first + _half(last - first)
            before = queries[query, columns[middle]] < cuts[middle]
            first, last = (first, middle) if before else (middle, last)
        homes[query] = first * TILE


@inlined
def _half(n_tiles: int) -> int:
    """A power of two, so that each chunk is a branch of the tree."""
    half = 1
    while 2 * half < n_tiles:
        half *= 2
    return half


@inlined
def _widest(train: np.ndarray, rows: np.ndarray, start: int, stop: int) -> int:
    widest, span = 0, 0.0
    for column in range(min(train.shape[1], _BOXED)):
        low, high = np.inf, -np.inf
        for place in range(start, stop, (stop - start) // 16):  # a sample is enough
            value = train[rows[place], column]
            low, high = min(low, value), max(high, value)
        if high - low > span:
            widest, span = column, high - low
    return widest


@inlined
def _select(keys: np.ndarray, rows: np.ndarray, start: int, stop: int, middle: int) -> float:
    """Quickselect: return the key that belongs at `middle`, with none greater before it."""

    def swap(one: int, other: int) -> None:
        keys[one], keys[other] = keys[other], keys[one]
        rows[one], rows[other] = rows[other], rows[one]

    while start <= middle:
        pivot, below = keys[middle], start
        for place in range(start, stop):  # swapping every time spares an unpredictable branch
            is_less = keys[place] < pivot
            swap(place, below)
            below += is_less
        if below > middle:
            stop = below
            continue
        start = below
        for place in range(below, stop):
            if keys[place] == pivot:
                swap(place, start)
                start += 1
    return keys[middle]


@kernel
def _fill(train: np.ndarray, rows: np.ndarray, values: np.ndarray, boxes: np.ndarray) -> None:
    for place in range(len(rows)):
        tile = place // TILE
        for column in range(train.shape[1]):
            values[tile, column, place % TILE] = train[rows[place], column]
        for column in range(boxes.shape[1]):
            boxes[0, column, tile] = min(boxes[0, column, tile], train[rows[place], column])
            boxes[1, column, tile] = min(boxes[1, column, tile], -train[rows[place], column])
