"""Train the perceptrons for many widths, classes and seeds at once, by the quickest kernel."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dslib._progress import track
from dslib.classifiers._base import aligned_zeros
from dslib.classifiers._perceptron_kernel import (
    BUNDLE,
    RECORD,
    SLOT,
    VECTOR,
    WEIGHTS,
    shuffle,
    train_four_seeds,
    train_one_by_one,
    train_side_by_side,
)

_WORK_PER_CALL = 5e7  # multiplications between two checks for convergence or an interrupt
_REMEMBERED_STEPS = 2**20
_NARROW = 48  # columns up to which always updating costs less than mispredicted branches

Rounds = Iterator[tuple[int, np.ndarray]]


class _Units(NamedTuple):
    """The binary perceptrons, as the kernels take them."""

    positive_class: np.ndarray
    tolerances: np.ndarray
    widths: np.ndarray
    n_epochs: np.ndarray


def shuffled(n_rows: int, n_epochs: int, seeds: tuple[int, ...], stride: int) -> Rounds:
    """Yield an epoch, and the row orders of `stride` epochs from it on, as [seed, epoch, step]."""
    current = np.tile(np.arange(n_rows, dtype=np.uint32), (len(seeds), 1))
    states = np.array(seeds, np.uint64)[:, None]
    for first in range(0, n_epochs, stride):
        orders = np.empty((len(seeds), min(stride, n_epochs - first), n_rows), np.uint32)
        with np.errstate(over="ignore"):  # the generator wraps around, which Python would warn of
            for seed in range(len(seeds)):
                shuffle(current[seed], states[seed], orders[seed])
        yield first, orders


@lru_cache(maxsize=4)
def _all_orders(n_rows: int, n_epochs: int, seeds: tuple[int, ...]) -> np.ndarray:
    """A study asks for the same orders in each fold of a size, and for each reducer."""
    return next(shuffled(n_rows, n_epochs, seeds, n_epochs))[1]


def fit_weights(
    rows: np.ndarray,
    codes: np.ndarray,
    widths: np.ndarray,
    tolerances: np.ndarray,
    seeds: tuple[int, ...],
    *,
    max_epochs: int,
    average: bool,
) -> tuple[np.ndarray, int]:
    """Train a unit for each seed, ascending width and class; of two classes, only for the second.

    `rows` is padded with zeros to a multiple of four columns. Returns the weights as
    [seed and width, class, column], and the most epochs that a unit asked for.
    """
    n_classes = codes.max() + 1
    classes = np.arange(1 if n_classes == 2 else 0, n_classes)
    shape = len(seeds), len(widths), len(classes)
    seed_of, width_of, class_of = np.indices(shape).reshape(3, -1)
    n_epochs = np.ones(len(seed_of), np.int64)
    units = _Units(classes[class_of], tolerances[width_of], widths[width_of].astype("u8"), n_epochs)

    def rounds() -> Rounds:
        stride = 1 + int(_WORK_PER_CALL / len(rows) / (units.widths.sum() + 100))
        if max_epochs <= min(stride, _REMEMBERED_STEPS / len(rows) / len(seeds)):
            yield 0, _all_orders(len(rows), max_epochs, seeds)
            return
        planned = shuffled(len(rows), max_epochs, seeds, stride)
        for first, orders in track(planned, -(-max_epochs // stride), "Training"):
            yield first, orders
            if n_epochs.max() <= first + stride:
                return

    # Side by side, the time goes by the columns rather than by the units.
    if len(seeds) == 1 and not average and len(n_epochs) >= max(4, widths[-1] / 3):
        weights = _side_by_side(rows, codes, units, rounds())
    elif shape[:2] == (4, 1) and not average and widths[-1] <= _NARROW:
        weights = _four_seeds(rows, codes, units, rounds())
    else:
        units.widths[units.widths == widths[-1]] = rows.shape[1]  # whole vectors are quicker
        weights = np.zeros((len(n_epochs), rows.shape[1]))
        timed_updates = np.zeros(weights.shape) if average else None
        for first, orders in rounds():
            train_one_by_one(rows, codes, orders, first, *units, seed_of, weights, timed_updates)
        if timed_updates is not None:
            weights -= timed_updates / (np.minimum(n_epochs, max_epochs) * len(rows))[:, None]
    return weights[:, : widths[-1]].reshape(-1, len(classes), widths[-1]), int(n_epochs.max())


def _side_by_side(rows: np.ndarray, codes: np.ndarray, units: _Units, rounds: Rounds) -> np.ndarray:
    """Return the weights as [unit, column], and update `units.n_epochs`."""
    by_group = rows.reshape(len(rows), -1, 4)
    widest_first = np.arange(len(units.widths))[::-1]
    members = [widest_first[at : at + BUNDLE] for at in range(0, len(widest_first), BUNDLE)]
    shape = len(members), by_group.shape[1] + 2, RECORD.itemsize // 8
    bundles = aligned_zeros(*shape).view(RECORD)[..., 0]
    for name, values in zip(("positive", "tolerance", "width", "n_epochs"), units, strict=True):
        bundles[name][:, 0].flat[: len(values)] = values[widest_first]
    for first, (orders,) in rounds:
        for some, bundle in zip(members, bundles, strict=True):
            if units.n_epochs[some].max() > first:
                widths = units.widths[some[::VECTOR]]
                starts = np.arange(0, widths[0], 4)[:, None]
                n_active = (widths > starts).sum(axis=1, dtype="u8") * VECTOR
                train_side_by_side(by_group, codes, orders, first, n_active, bundle)
                units.n_epochs[some] = bundle["n_epochs"][0, : len(some)]
    weights = np.stack([bundles[name][:, 1:-1] for name in WEIGHTS], axis=-1)
    return weights.swapaxes(1, 2).reshape(-1, rows.shape[1])[widest_first]


def _four_seeds(rows: np.ndarray, codes: np.ndarray, units: _Units, rounds: Rounds) -> np.ndarray:
    """As `_side_by_side`, for one width."""
    n_epochs, width = units.n_epochs.reshape(4, -1), -(-rows.shape[1] // VECTOR) * VECTOR
    weights = np.zeros((*n_epochs.shape, SLOT))
    memory = aligned_zeros(4 * SLOT + len(rows) * width)
    current = memory[: 4 * SLOT].reshape(4, SLOT)
    memory[4 * SLOT :].reshape(-1, width)[:, : rows.shape[1]] = rows
    for first, orders in rounds:
        for unit in np.flatnonzero(n_epochs[0] > first):
            current[:] = weights[:, unit]
            rule = units.positive_class[unit], units.tolerances[unit]
            n_erring = train_four_seeds(memory, width, codes, orders, *rule)
            weights[:, unit], n_epochs[:, unit] = current, first + n_erring + 1
    return weights.reshape(-1, SLOT)
