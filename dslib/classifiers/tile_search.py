"""Exact neighbours for many k at once, by adding a column at a time to running distances."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from dslib._progress import checkpoint
from dslib._vectors import (
    at_most,
    kernel,
    least,
    load,
    maximum,
    minimum,
    pop_bit,
    spread,
    store,
)
from dslib.classifiers.nearest import nth_least, offer, reach
from dslib.classifiers.tiles import TILE, Tiles, plant

_FAR = 1e307  # beyond any row, but nearer than a tile's spare places
_HOME = -1  # for each query, the chunk that it falls in
_MOST_HELD = 2**18  # neighbours held at a time


def by_running_sums(
    train: np.ndarray, queries: np.ndarray, widths: np.ndarray, floors: np.ndarray, n_neighbors: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield some queries' positions, and their neighbours as [query, k, rank].

    Each query searches its home chunk first, where the bounds tighten soonest.
    """
    tiles, homes = plant(train, queries)
    order = homes.argsort()  # near queries need the same tiles
    stride = max(32, min(1024, _MOST_HELD // (len(widths) * n_neighbors)))
    for start in range(0, len(order), stride):
        batch = order[start : start + stride]
        found = np.zeros((len(batch) * len(widths), n_neighbors), np.int64)
        some, distances = queries[batch], np.full(found.shape, _FAR)
        search = partial(
            _search, train, tiles, some, homes[batch], widths, floors, distances, found
        )
        search(_HOME)
        if len(train) > TILE**2:
            loosest = distances[:, -1].reshape(len(batch), -1).max(axis=0)
            for chunk in _chunks_within(tiles, some, widths, 1.001 * loosest + floors[widths - 1]):
                checkpoint()
                search(chunk)
        checkpoint()
        yield batch, found.reshape(len(batch), -1, n_neighbors)


def _chunks_within(
    tiles: Tiles, queries: np.ndarray, widths: np.ndarray, bounds: np.ndarray
) -> np.ndarray:
    """The chunks that come within some k's bound of the box around `queries`, nearest first."""
    lows, minus_highs = tiles.chunk_boxes
    boxed = queries[:, : len(lows), None]

    def squared_gaps(low: np.ndarray, high: np.ndarray) -> np.ndarray:
        return np.maximum(lows - high, minus_highs + low).clip(0) ** 2

    gaps = squared_gaps(boxed.min(axis=0), boxed.max(axis=0)).cumsum(axis=0)
    near = np.flatnonzero((gaps[widths.clip(max=len(lows)) - 1] <= bounds[:, None]).any(axis=0))
    middle = boxed.mean(axis=0)
    return near[squared_gaps(middle, middle).sum(axis=0)[near].argsort()]


@kernel
def _search(
    train: np.ndarray,
    tiles: Tiles,
    queries: np.ndarray,
    homes: np.ndarray,
    widths: np.ndarray,
    floors: np.ndarray,
    distances: np.ndarray,
    found: np.ndarray,
    wanted: int,
) -> None:
    """Offer one chunk's rows to the lines of `found`, one for each query and k.

    A distance never falls as columns are added. So a tile is passed over while its box, or its
    nearest row as last measured, lies beyond the neighbours found so far for this k.
    """
    values, rows, boxes, chunk_boxes = tiles
    n_widths, n_neighbors, n_boxed = len(widths), found.shape[1], boxes.shape[1]
    sums, at_home = np.empty((TILE, TILE)), wanted == _HOME
    closest, columns_done, last = np.empty(TILE), np.empty(TILE, np.int64), n_neighbors - 1

    def head_start(query: int, line: Any, previous: int, width: int) -> float:
        """Any n rows bound a search: the last k's neighbours, or at first the home tile's rows."""
        bound, before, home = 0.0, line - np.uint64(1), min(homes[query], len(rows) - n_neighbors)
        for rank in range(np.uint64(n_neighbors)):
            row = np.uint64(found[before, rank] if previous else rows[home + np.int64(rank)])
            distance = distances[before, rank] if previous else 0.0
            for column in range(np.uint64(previous), np.uint64(width)):
                distance += (train[row, column] - queries[query, column]) ** 2
            bound = max(bound, reach(distance, floors[width - 1]))
        return bound

    def measure(first: int, tile: int, query: int, width: int) -> Any:
        """Bring a tile's squared distances up to this width."""
        running = load(sums, (tile, 0), TILE) if columns_done[tile] else spread(0.0, TILE)
        for column in range(columns_done[tile], width):
            step = load(values, (first + tile, column, 0), TILE) - queries[query, column]
            running = running + step * step
        store(sums, (tile, 0), running)
        columns_done[tile], closest[tile] = width, least(running)
        return running

    def in_reach(query: int) -> bool:
        gap, column = 0.0, 0
        for slot in range(n_widths):
            while column < min(widths[slot], n_boxed):
                below = chunk_boxes[0, column, wanted] - queries[query, column]
                above = chunk_boxes[1, column, wanted] + queries[query, column]
                gap, column = gap + max(below, above, 0.0) ** 2, column + 1
            if gap <= reach(distances[query * n_widths + slot, last], floors[widths[slot] - 1]):
                return True
        return False

    for query in range(len(queries)):
        home = homes[query] // TILE**2
        if not at_home and (wanted == home or not in_reach(query)):
            continue
        first = TILE * (home if at_home else wanted)
        for tile in range(TILE):
            closest[tile], columns_done[tile] = 0.0, 0
        to_box, previous = spread(0.0, TILE), 0
        for slot in range(n_widths):
            width, floor = widths[slot], floors[widths[slot] - 1]
            line = np.uint64(query * n_widths + slot)
            for column in range(previous, min(width, n_boxed)):
                below = load(boxes, (0, column, first), TILE) - queries[query, column]
                above = load(boxes, (1, column, first), TILE) + queries[query, column]
                gap = maximum(maximum(below, above), 0.0)
                to_box = to_box + gap * gap
            bound = head_start(query, line, previous, width) if at_home else distances[line, last]
            bound, previous = reach(bound, floor), width

            open_tiles = at_most(maximum(to_box, load(closest, (0,), TILE)), bound)
            by_lane, holders = spread(np.inf, TILE), 0
            while open_tiles:
                tile, open_tiles = pop_bit(open_tiles)
                by_lane = minimum(by_lane, measure(first, tile, query, width))
                holders |= (closest[tile] <= bound) << tile
            if at_home:
                bound = min(bound, reach(nth_least(by_lane, n_neighbors), floor))

            while holders:
                tile, holders = pop_bit(holders)
                entrants = at_most(load(sums, (tile, 0), TILE), bound)
                while entrants:
                    lane, entrants = pop_bit(entrants)
                    row, distance = rows[(first + tile) * TILE + lane], sums[tile, lane]
                    bound = min(bound, offer(distances, found, line, distance, row, floor))
