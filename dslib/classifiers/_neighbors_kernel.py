"""The compiled loops of nearest neighbours, and the one rule for ties.

They check no bounds, and allocate nothing, which keeps them quick to compile. Indices are
unsigned where it matters: numba's handling of negative ones would prevent vectorisation.
All distances are squared.
"""

from typing import Any

import numpy as np
from numba import njit

TIE = 1e-12  # distances this close, relatively, are equal
BLOCK = 64  # training rows whose distances are computed together
UNFILLED = 1e307  # in a list of neighbours: beyond any row, but nearer than a block's padding
CHUNK = 64  # blocks that are searched together, at most
WORKSPACE = np.dtype(
    [
        ("sums", np.float64, (CHUNK, BLOCK)),  # each row's distance over `n_summed` columns
        ("n_summed", np.uint64, CHUNK),
        ("nearest", np.int64, CHUNK),  # the least key among a block's `sums`
        ("to_box", np.float64, CHUNK),  # the distance to its bounding box
        ("pending", np.int64, CHUNK),  # a lower bound on the keys that it has yet to offer
        ("due", np.uint64, CHUNK),  # a list of blocks
    ]
)

_ONE, _TWO, _THREE, _FOUR = np.arange(1, 5, dtype=np.uint64)
_POSITION = CHUNK * BLOCK - 1  # the bits of a key that hold a position
_NO_KEY = 2**63 - 1
_DOUBLE = 2**52  # added to a key, this doubles its distance


@njit(cache=True, nogil=True)
def _tie_limit(distance: float, noise: float) -> float:
    """The largest distance that ties with this one. `noise` is the absolute tolerance."""
    return distance + TIE * distance + noise


@njit(cache=True, nogil=True)
def _insert(
    distances: np.ndarray, found: np.ndarray, entry: int, distance: float, row: int, noise: float
) -> float:
    """Put a row in the list `found[entry]`, after any that is nearer, or ties and is earlier.

    Returns the largest distance with which a row could still enter.
    """
    rank = last = found.shape[1] - 1
    while rank >= 0:
        other = distances[entry, rank]
        is_nearer = _tie_limit(distance, noise) < other
        if not (is_nearer or (row < found[entry, rank] and distance <= _tie_limit(other, noise))):
            break
        if rank < last:
            distances[entry, rank + 1] = distances[entry, rank]
            found[entry, rank + 1] = found[entry, rank]
        distances[entry, rank], found[entry, rank] = distance, row
        rank -= 1
    return _tie_limit(distances[entry, last], noise)


@njit(cache=True, nogil=True, inline="always")
def _key(distance: float, position: Any) -> Any:
    """A distance's bits, with a position in a chunk in place of the lowest.

    Keys sort as their distances do, so the least key gives both the minimum and where it is.
    numba vectorises the minimum of integers, but not of floats.
    """
    return np.float64(distance).view(np.int64) & ~_POSITION | position


@njit(cache=True, nogil=True, inline="always")
def _extend(
    sums: np.ndarray,
    blocks: np.ndarray,
    at: np.uint64,
    queries: np.ndarray,
    query: int,
    column: np.uint64,
    width: np.uint64,
) -> Any:
    """Add the columns from `column` to `width` to block `at`'s sums, and return their least key."""
    key = _NO_KEY
    if not column:
        for place in range(BLOCK):
            sums[at, place] = 0.0
    while column + _FOUR < width:  # four at a time: a quarter of the writes
        w, x = queries[query, column], queries[query, column + _ONE]
        y, z = queries[query, column + _TWO], queries[query, column + _THREE]
        for place in range(BLOCK):
            a = blocks[at, column, place] - w
            b = blocks[at, column + _ONE, place] - x
            c = blocks[at, column + _TWO, place] - y
            d = blocks[at, column + _THREE, place] - z
            sums[at, place] += a * a + b * b + c * c + d * d
        column += _FOUR
    while column < width:
        value, key = queries[query, column], _NO_KEY
        for place in range(BLOCK):
            gap = blocks[at, column, place] - value
            sums[at, place] = distance = sums[at, place] + gap * gap
            key = min(key, _key(distance, place))
        column += _ONE
    return key


@njit(cache=True, nogil=True, fastmath={"contract"})
def search_blocks(
    blocks: np.ndarray,
    block_rows: np.ndarray,
    lows: np.ndarray,
    highs: np.ndarray,
    queries: np.ndarray,
    widths: np.ndarray,
    noises: np.ndarray,
    distances: np.ndarray,
    found: np.ndarray,
    workspace: np.ndarray,
) -> None:
    """Merge a chunk of training rows into the neighbours of each query, at each width.

    `blocks` is [block, column, place], `block_rows` gives each place's row, ascending, and `lows`
    and `highs` bound the leading columns as [column, block]. `distances` and `found` have a sorted
    list for each query and width. `workspace` holds one `WORKSPACE`.

    The search is best-first. A distance only grows with the width, so a block's sums over fewer
    columns are a lower bound, as its box is. They are extended only when that bound is the least.
    """
    work = workspace[0]
    sums, n_summed, nearest = work["sums"], work["n_summed"], work["nearest"]
    to_box, pending, due = work["to_box"], work["pending"], work["due"]
    n_blocks, last = len(blocks), found.shape[1] - 1
    for query in range(len(queries)):
        for block in range(n_blocks):
            to_box[block], n_summed[block], nearest[block] = 0.0, 0, 0
        for position in range(len(widths)):
            width, noise, entry = widths[position], noises[position], query * len(widths) + position
            for column in range(widths[position - 1] if position else np.uint64(0), width):
                if column >= len(lows):
                    break
                value = queries[query, column]
                for block in range(n_blocks):
                    below, above = lows[column, block] - value, value - highs[column, block]
                    gap = below if below > 0 else above if above > 0 else 0.0
                    to_box[block] += gap * gap
            for block in range(n_blocks):
                pending[block] = max(nearest[block], _key(to_box[block], 0)) | block * BLOCK

            limit = _key(_tie_limit(distances[entry, last], noise), _POSITION)
            while True:
                least = _NO_KEY
                for block in range(n_blocks):
                    least = min(least, pending[block])
                if least > limit:
                    break

                at, hit = np.uint64((least & _POSITION) // BLOCK), np.uint64(least % BLOCK)
                if n_summed[at] == width:
                    distance, row = sums[at, hit], block_rows[at, hit]
                    limit = _key(_insert(distances, found, entry, distance, row, noise), _POSITION)
                    # Once a row is last or left out, so are the later rows at its very distance.
                    is_out = distance >= distances[entry, last] and row >= found[entry, last]
                    refused, following = distance if is_out else -1.0, _NO_KEY
                    for place in range(BLOCK):
                        key = _key(sums[at, place], np.int64(at) * BLOCK + place)
                        is_left = (key > least) & (sums[at, place] != refused)
                        following = min(following, key if is_left else _NO_KEY)
                    pending[at] = following
                    continue

                # Several blocks are brought up to date at once, so that their work can overlap.
                guess = max(least, _key(distances[entry - 1, last], 0)) if position else least
                reach, n_due = min(guess + _DOUBLE, limit), 0
                for block in range(n_blocks):
                    due[np.uint64(n_due)] = block
                    n_due += (pending[block] <= reach) & (n_summed[block] < width)
                for turn in range(n_due):
                    at = due[turn]
                    only_ties = to_box[at] == distances[entry, last]
                    if only_ties and block_rows[at, 0] > found[entry, last]:
                        pending[at] = _NO_KEY
                        continue
                    key = _extend(sums, blocks, at, queries, query, n_summed[at], width)
                    n_summed[at], nearest[at] = width, key
                    pending[at] = key | np.int64(at) * BLOCK


@njit(cache=True, nogil=True)
def vote(found: np.ndarray, codes: np.ndarray, counts: np.ndarray, labels: np.ndarray) -> None:
    """Label each list of neighbours by its commonest class; of tied classes, the nearest.

    `counts` has a zero for each class, before and after.
    """
    for entry in range(len(found)):
        for rank in range(found.shape[1]):
            counts[codes[found[entry, rank]]] += 1
        most = 0
        for rank in range(found.shape[1]):
            code = codes[found[entry, rank]]
            if counts[code] > most:
                most, labels[entry] = counts[code], code
            counts[code] = 0


@njit(cache=True, nogil=True)
def search_with_each_column(
    columns: np.ndarray,
    others: np.ndarray,
    so_far: np.ndarray,
    noises: np.ndarray,
    distances: np.ndarray,
    found: np.ndarray,
) -> None:
    """Find each row's neighbours if each of `columns` in turn were added to its distances.

    `others[row]` lists the other rows by ascending distance `so_far[row]`. `distances` and `found`
    have a list for each column and row.
    """
    for row in range(len(others)):
        for column in range(len(columns)):
            entry, value, bound = column * len(others) + row, columns[column, row], UNFILLED
            for place in range(others.shape[1]):
                if so_far[row, place] > bound:
                    break  # another column can only add to a distance
                other = others[row, place]
                gap = columns[column, np.uint64(other)] - value
                distance = so_far[row, place] + gap * gap
                if distance <= bound:
                    bound = _insert(distances, found, entry, distance, other, noises[column])
