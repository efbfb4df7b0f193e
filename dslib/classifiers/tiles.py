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


@inlined
def _part(keys: np.ndarray, rows: np.ndarray, start: int, stop: int, middle: int) -> None:
    """Quickselect: move both arrays so that no key before `middle` exceeds one from there on."""
    while start < middle < stop:
        pivot, below = keys[middle], start
        for place in range(start, stop):  # swapping every time spares an unpredictable branch
            key = keys[place]
            keys[place], keys[below], rows[place], rows[below] = (
                keys[below],
                key,
                rows[below],
                rows[place],
            )
            below += key < pivot
        if below >= middle:
            stop = below
            continue
        start = below
        for place in range(below, stop):
            if keys[place] == pivot:
                keys[place], keys[start], rows[place], rows[start] = (
                    keys[start],
                    pivot,
                    rows[start],
                    rows[place],
                )
                start += 1


@inlined
def _middle(first: int, last: int) -> int:
    """Where to halve a run of tiles: after a power of two, so that each chunk is a branch."""
    half = 1
    while 2 * half < last - first:
        half *= 2
    return first + half


@kernel
def plant(train: np.ndarray, queries: np.ndarray) -> tuple[Tiles, np.ndarray]:
    """Halve the rows by their widest column until each part fits in a tile.

    Also returns each query's home: the first place of the tile that it falls in.
    """
    n_rows, n_columns = train.shape
    n_tiles, n_boxed = -(-n_rows // TILE), min(n_columns, _BOXED)
    rows, keys = np.arange(n_rows), np.empty(n_rows)
    columns, cuts = np.zeros(n_tiles, np.int64), np.zeros(n_tiles)  # by the tile after the cut
    ends = np.full(n_tiles, n_tiles)
    for first in range(n_tiles):
        while ends[first] - first > 1:
            last, middle, widest = ends[first], _middle(first, ends[first]), 0.0
            start, stop = first * TILE, min(last * TILE, n_rows)
            for column in range(n_boxed):
                low, high = np.inf, -np.inf
                for place in range(start, stop, (stop - start) // 16):  # a sample is enough
                    low, high = (
                        min(low, train[rows[place], column]),
                        max(high, train[rows[place], column]),
                    )
                if high - low > widest:
                    widest, columns[middle] = high - low, column
            for place in range(start, stop):
                keys[place] = train[rows[place], columns[middle]]
            _part(keys, rows, start, stop, middle * TILE)
            cuts[middle] = np.inf
            for place in range(middle * TILE, stop):
                cuts[middle] = min(cuts[middle], keys[place])
            ends[first], ends[middle] = middle, last

    homes = np.empty(len(queries), np.int64)
    for query in range(len(queries)):
        first, last = 0, n_tiles
        while last - first > 1:
            middle = _middle(first, last)
            before = queries[query, columns[middle]] < cuts[middle]
            first, last = (first, middle) if before else (middle, last)
        homes[query] = first * TILE

    n_chunks = -(-n_tiles // TILE)
    values = np.full((n_tiles, n_columns, TILE), np.inf)
    boxes = np.full((2, n_boxed, n_chunks * TILE), np.inf)
    chunk_boxes = np.full((2, n_boxed, n_chunks), np.inf)
    for place in range(n_rows):
        tile = place // TILE
        for column in range(n_columns):
            values[tile, column, place % TILE] = train[rows[place], column]
        for column in range(n_boxed):
            for side, value in enumerate((train[rows[place], column], -train[rows[place], column])):
                boxes[side, column, tile] = min(boxes[side, column, tile], value)
    for side in range(2):
        for column in range(n_boxed):
            for tile in range(n_tiles):
                at = side, column, tile // TILE
                chunk_boxes[at] = min(chunk_boxes[at], boxes[side, column, tile])
    return Tiles(values, rows, boxes, chunk_boxes), homes
