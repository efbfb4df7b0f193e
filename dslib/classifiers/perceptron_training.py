"""Rosenblatt's rule for many yes/no perceptrons, the units, in one pass over the rows.

Weights are held as vectors of 16 lanes, in whichever of two layouts is quicker. *Abreast*, a
bundle is 16 units and a vector holds their weights for one column, which suits many narrow units.
Otherwise a bundle is one unit, and a vector holds 16 of its columns. Runs under several seeds
share the lanes equally, each meeting the rows in its own order.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from dslib._progress import checkpoint
from dslib._vectors import (
    at_most,
    gather,
    kernel,
    load,
    padded,
    prefetch,
    spread,
    store,
    totals,
    where_at_most,
)

LANES = 16
_CACHED = 2**16  # cells; in a larger table, waiting for a shuffled row takes longer than using it
_AHEAD = 8  # rows
_WORK_PER_CALL = 2e8  # multiplications between two chances to interrupt


@kernel
def shuffle(order: np.ndarray, state: np.ndarray) -> None:
    """Shuffle `order` in place, advancing `state`, an array of one uint64 that starts as the seed.

    Fisher-Yates over Knuth's linear congruence: NumPy's shuffle would take longer than the epoch.
    """
    bits = state[0]
    for last in range(len(order) - 1, 0, -1):
        bits = bits * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        other = ((bits >> np.uint64(32)) * np.uint64(last + 1)) >> np.uint64(32)
        order[last], order[other] = order[other], order[last]
    state[0] = bits


class _Layout(NamedTuple):
    """Which unit sits in which lane."""

    abreast: bool
    lengths: np.ndarray  # the vectors in use in each bundle
    full: np.ndarray  # how many of them need no mask
    masks: np.ndarray  # for the rest, as [bundle, vector, lane]: 1 within the unit's width, else 0
    targets: np.ndarray  # [class, bundle and lane]: +1 or -1; NaN, never wrong, for the blank row
    ks: np.ndarray  # [bundle, lane]


@lru_cache(maxsize=4)
def _layout(ks: tuple[int, ...], n_classes: int, n_seeds: int) -> _Layout:
    share, taught = LANES // n_seeds, np.arange(1 if n_classes == 2 else 0, n_classes)
    widths, classes = np.repeat(ks, len(taught)) + 1, np.tile(taught, len(ks))
    # The spare lanes go to the narrowest bundle, where they cost least.
    units = np.maximum(np.arange(len(widths) % -share, len(widths)), 0).reshape(-1, share)
    lengths, full = widths[units[:, -1]], widths[units[:, 0]]
    firsts, columns = full, np.arange((lengths - full).max())[:, None].repeat(share, axis=1)
    abreast = bool((lengths + 3).sum() < (1.1 * widths / share + 5).sum())  # costs, as measured
    if not abreast:
        units, lengths = np.arange(len(widths))[:, None].repeat(share, axis=1), -(-widths // share)
        full = np.where(widths == widths[-1], lengths, widths // share)
        firsts, columns = full * share, np.arange(share)[None]
    targets = np.full((n_classes + 1, units.size), np.nan)
    targets[:-1] = np.where(np.arange(n_classes)[:, None] == classes[units].ravel(), 1, -1)
    widths = np.tile(widths[units], n_seeds)
    masks = padded(len(units), len(columns), LANES, multiple=LANES)
    np.less(np.tile(columns, n_seeds), (widths - firsts[:, None])[:, None], out=masks)
    return _Layout(abreast, lengths, full, masks, targets, widths - 1)


@cache
def _epochs_kernel(abreast: bool, average: bool, n_seeds: int) -> Any:
    """The loop, compiled apart for each layout so that it has no branch."""
    share = LANES // n_seeds
    n_columns, n_copies = (1, share) if abreast else (share, 1)  # in one seed's part of a vector

    @kernel
    def run(
        rows: np.ndarray,
        codes: np.ndarray,
        layout: _Layout,
        state: tuple[np.ndarray, ...],
        first_epoch: int,
        last_epoch: int,
    ) -> None:
        _, lengths, full, masks, targets, _ = layout
        weights, delays, pending, ties, epochs, wrong, orders, generators = state
        n_rows, learning = len(rows) - 1, np.empty(len(wrong), np.int64)
        block = max(16, _CACHED // (2 * n_seeds * rows.shape[1]))  # these rows stay in cache

        def fetch_early(step: int) -> None:
            for seed in range(n_seeds):
                ahead = orders[np.uint64(step + _AHEAD), seed]
                prefetch(codes, (ahead, 0))
                for column in range(0, min(rows.shape[1], 64), 8):
                    prefetch(rows, (ahead, column))

        def cells(row: Any, vector: int) -> Any:
            return gather(rows, row, vector * n_columns, n_columns, n_copies)

        def update(bundle: int, vector: int, change: Any, delay: int) -> Any:
            at = (bundle, vector * LANES)
            if average:
                store(delays, at, load(delays, at, LANES) + change * delay)
            updated = load(weights, at, LANES) + change
            store(weights, at, updated)
            return updated

        def learn(bundle: int, epoch: int, start: int, stop: int, cold: bool) -> None:
            """Each step applies the last row's update as it scores this row."""
            signs, erred = load(pending, (bundle, 0), LANES), wrong[bundle]
            unmasked, length = full[bundle], lengths[bundle]
            for step in range(start, stop):
                if cold:
                    fetch_early(step)
                last, row = load(orders, (step, 0), n_seeds), load(orders, (step + 1, 0), n_seeds)
                sums, delay = spread(-0.0, LANES), epoch * n_rows + step - 1
                for vector in range(unmasked):
                    change = signs * cells(last, vector)
                    sums = sums + update(bundle, vector, change, delay) * cells(row, vector)
                for vector in range(unmasked, length):
                    mask = load(masks, (bundle, vector - unmasked, 0), LANES)
                    change = signs * (mask * cells(last, vector))
                    sums = sums + update(bundle, vector, change, delay) * cells(row, vector)
                target = gather(targets, gather(codes, row, 0, 1, 1), bundle * share, share, 1)
                margins, tie = target * totals(sums, n_columns), load(ties, (bundle, 0), LANES)
                signs = where_at_most(margins, tie, target)
                erred |= at_most(margins, tie)
            store(pending, (bundle, 0), signs)
            wrong[bundle] = erred

        for epoch in range(first_epoch, last_epoch):
            n_learning = 0
            for bundle in range(len(wrong)):
                for lane in range(LANES):
                    epochs[bundle, lane] += wrong[bundle] >> lane & 1
                learning[n_learning] = bundle
                n_learning, wrong[bundle] = n_learning + (wrong[bundle] != 0), 0
            if n_learning == 0:
                return
            for seed in range(n_seeds):
                shuffle(orders[1 : n_rows + 1, seed], generators[seed])
            for start in range(0, n_rows + 1, block):
                for slot in range(n_learning):
                    cold = slot == 0 and rows.size > _CACHED
                    learn(learning[slot], epoch, start, min(start + block, n_rows + 1), cold)

    return run


def train(
    rows: np.ndarray,
    codes: np.ndarray,
    ks: np.ndarray,
    ties: np.ndarray,
    seeds: list[int],
    *,
    max_epochs: int,
    average: bool,
) -> tuple[np.ndarray, bool, int]:
    """For each seed and ascending k, train a unit per class (one for two) on the first k columns.

    `rows` start with a 1, are padded to whole shares of a vector, and end with a blank row.
    `ties` is by k. There are one, two or four seeds. Returns the weights as
    [seed, k, unit, column], whether all converged, and the epochs run.
    """
    n_rows, n_classes, n_seeds = len(codes), int(codes.max()) + 1, len(seeds)
    layout = _layout(tuple(ks.tolist()), n_classes, n_seeds)
    n_bundles, n_vectors = len(layout.lengths), int(layout.lengths[-1])
    weights, delays = padded(2, n_bundles, n_vectors * LANES, multiple=LANES)
    pending, epochs = np.zeros((n_bundles, LANES)), np.zeros((n_bundles, LANES), np.int64)
    wrong = np.full(n_bundles, 2**LANES - 1, np.int64)  # a bit for each lane that last erred
    orders = np.full((n_rows + 1 + _AHEAD, n_seeds), n_rows, np.uint64)
    orders[1 : n_rows + 1] = np.arange(n_rows)[:, None]  # the blank row opens and ends an epoch
    generators = np.array(seeds, np.uint64)[:, None]
    state = weights, delays, pending, ties[layout.ks], epochs, wrong, orders, generators
    codes = np.concatenate([codes, [n_classes]], dtype=np.int64)[:, None]

    run = _epochs_kernel(layout.abreast, bool(average), n_seeds)
    stride = max(1, int(_WORK_PER_CALL / n_rows / weights.size))
    for epoch in range(0, max_epochs, stride):
        checkpoint()
        run(rows, codes, layout, state, epoch, min(epoch + stride, max_epochs))

    if average:  # `delays` holds each update times the steps before it
        weights = weights - delays / np.tile(epochs * n_rows, n_vectors)
    n_units, widest = 1 if n_classes == 2 else n_classes, ks[-1] + 1
    lanes = weights.reshape(n_bundles, n_vectors, n_seeds, -1)
    by_unit = lanes.transpose(2, 0, 3, 1) if layout.abreast else lanes.transpose(2, 0, 1, 3)
    by_unit = by_unit.reshape(n_seeds, -1, widest if layout.abreast else rows.shape[1])
    found = by_unit[:, -len(ks) * n_units :, :widest].reshape(n_seeds, len(ks), n_units, widest)
    return np.ascontiguousarray(found), not wrong.any(), int(epochs.max())
