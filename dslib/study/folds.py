"""Split a table into folds, and prepare each from its own training rows."""

from collections.abc import Iterable
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold

from dslib._checks import check_choice, check_count, check_seed
from dslib.datasets import Dataset
from dslib.study.preparation import SCALES, Recipe, as_numbers, encoded_names, layout

Split = tuple[np.ndarray, np.ndarray]
_REMEMBERED_BYTES = 3e8  # of prepared folds


class Fold(NamedTuple):
    """One fold, filled, encoded and scaled."""

    train: np.ndarray
    test: np.ndarray
    codes: np.ndarray  # the training rows' classes, as positions in `classes`
    classes: np.ndarray
    recipe: Recipe
    seed: int  # for whatever draws anew in each fold


class Folds:
    """A dataset's folds. The arguments are those of `dslib.compare`.

    Attributes
    ----------
    splits : list of (train, test)
        Row positions.
    classes, codes : ndarray
        The sorted class names, and each row's position among them.
    rows, fold_of_row : ndarray
        The test rows of all folds, end to end, and the fold of each.

    Examples
    --------
    >>> from dslib import load
    >>> folds = Folds(load("iris"))
    >>> len(folds), folds[0].train.shape, folds[0].test.shape
    (5, (120, 4), (30, 4))
    """

    def __init__(
        self,
        data: Dataset,
        *,
        cv: Any = 5,
        n_repeats: int = 1,
        groups: Any = None,
        scale: str | None = "auto",
        random_state: Any = 0,
    ) -> None:
        if not isinstance(data, Dataset):
            raise TypeError(
                f"data must be a Dataset; got a {type(data).__name__}. Make one with "
                "dslib.load(name), dslib.read_table(path) or dslib.Dataset(X, y)."
            )
        check_choice("scale", scale, ("auto", *SCALES))
        self.scale = data.scale if scale == "auto" else scale
        self.seed = check_seed(random_state)
        self.columns, (self.values, self.levels) = data.X.columns, as_numbers(data.X)
        self.codes, classes = pd.factorize(data.y.to_numpy(), sort=True)
        self.classes = np.asarray(classes)
        groups = data.groups if groups is None else groups
        n_repeats = check_count("n_repeats", n_repeats)
        self.splits = _splits(data, self.codes, cv, n_repeats, groups, self.seed)
        for train, _ in self.splits:
            if (self.codes[train] == self.codes[train[0]]).all():
                raise ValueError(
                    f"One fold would train on a single class, {data.y.iloc[train[0]]}. "
                    "Each of two classes needs at least two rows, in different folds."
                )
        self.rows = np.concatenate([test for _, test in self.splits])
        self.fold_of_row = np.repeat(np.arange(len(self)), [len(test) for _, test in self.splits])
        self._is_text = np.zeros(len(self.columns), bool)
        self._is_text[list(self.levels)] = True
        self._has_gaps = np.isnan(self.values).any(axis=0)
        self._prepared: dict[int, Fold] = {}

    def __len__(self) -> int:
        return len(self.splits)

    def __getitem__(self, number: int) -> Fold:
        train, test = self.splits[number]
        fold = self._prepared.get(number)
        if fold is None:
            values = self.values[train]
            recipe = Recipe.learn(values, self._is_text, self._has_gaps, self.scale)
            tables = recipe.apply(values), recipe.apply(self.values[test])
            for table in tables:
                table.flags.writeable = False  # every reducer and classifier shares them
            seed = (1_000_003 * self.seed + number) % 2**32
            fold = Fold(*tables, self.codes[train], self.classes, recipe, seed)
            size = tables[0].nbytes + tables[1].nbytes
            recent = list(self._prepared.items())[::-1][: int(_REMEMBERED_BYTES // size)]
            self._prepared = dict([*recent[::-1], (number, fold)])
        return fold

    def forget(self) -> None:
        """Free the prepared folds."""
        self._prepared = {}

    @cached_property
    def shapes(self) -> list[tuple[int, int, int]]:
        """Each fold's training rows, encoded columns and classes."""
        text = self.values[:, self._is_text]
        n_numeric, all_text = len(self.columns) - text.shape[1], np.ones(text.shape[1], bool)
        return [
            (
                len(train),
                n_numeric + (len(layout(text[train], all_text)[0]) if self.levels else 0),
                int(np.count_nonzero(np.bincount(self.codes[train]))),
            )
            for train, _ in self.splits
        ]

    @property
    def width(self) -> int:
        """The encoded columns of the widest fold."""
        return max(width for _, width, _ in self.shapes)

    def names(self, fold: Fold) -> np.ndarray:
        """The names of a fold's encoded columns."""
        return encoded_names(self.columns, self.levels, fold.recipe)

    def __sizeof__(self) -> int:
        return self.values.nbytes  # Dask sends a large argument to each worker only once


def _splits(
    data: Dataset, codes: np.ndarray, cv: Any, n_repeats: int, groups: Any, seed: int
) -> list[Split]:
    # Classes are numbered as they appear, so that their names cannot change the folds.
    codes = pd.factorize(codes)[0]
    if groups is not None:
        if np.shape(groups) != codes.shape:
            raise ValueError(
                f"groups needs a value for each of the {len(codes)} rows; "
                f"got shape {np.shape(groups)}."
            )
        groups = pd.factorize(pd.Series(groups))[0]
        if (groups < 0).any():
            raise ValueError(f"{(groups < 0).sum()} row(s) have no group. Give each row one.")
    if isinstance(cv, Integral):
        units, count = ("rows", len(codes)) if groups is None else ("groups", groups.max() + 1)
        if not 2 <= int(cv) <= count:
            raise ValueError(f"cv must be from 2 to {count}, the number of {units}; got {cv}.")
        random = np.random.default_rng(seed)
        dealt = [_deal(codes, int(cv), groups, random) for _ in range(n_repeats)]
        return [
            (np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold))
            for fold_of_row in dealt
            for fold in np.unique(fold_of_row)
        ]
    if n_repeats != 1:
        raise ValueError("n_repeats needs a number for cv; with a splitter, use a repeated one.")
    if isinstance(cv, str) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        raise ValueError(f"cv must be a number, a splitter or (train, test) pairs; got {cv!r}.")
    pairs = cv.split(data.X, data.y, groups) if hasattr(cv, "split") else cv
    splits = [_checked(pair, len(codes), groups) for pair in pairs]
    if not splits:
        raise ValueError("cv gave no (train, test) pair; it needs at least one.")
    return splits


def _deal(
    codes: np.ndarray, n_folds: int, groups: np.ndarray | None, random: np.random.Generator
) -> np.ndarray:
    """Give each row a fold, spreading each class evenly, however rare it is."""
    fold_of_row = np.empty(len(codes), int)
    if groups is None:
        by_class = np.lexsort((random.random(len(codes)), codes))
        fold_of_row[by_class] = np.arange(len(codes)) % n_folds
        return fold_of_row
    # scikit-learn warns of a class with fewer rows than folds; such classes are spread as one.
    strata = np.where(np.bincount(codes)[codes] < n_folds, np.bincount(codes).argmax(), codes)
    shuffled = random.permutation(groups.max() + 1)[groups]
    for fold, (_, test) in enumerate(StratifiedGroupKFold(n_folds).split(codes, strata, shuffled)):
        fold_of_row[test] = fold
    return fold_of_row


def _checked(pair: Any, n_rows: int, groups: np.ndarray | None) -> Split:
    try:
        train, test = (np.arange(n_rows)[np.asarray(rows)] for rows in pair)
    except (IndexError, TypeError, ValueError) as error:
        raise ValueError(
            f"cv must give (train, test) pairs of row positions below {n_rows}: {error}"
        ) from error
    if np.ndim(train) != 1 or np.ndim(test) != 1 or not len(train) or not len(test):
        raise ValueError("cv must give pairs, such as [(train, test)], with rows on both sides.")
    units = np.arange(n_rows) if groups is None else groups
    if np.isin(units[test], units[train]).any():
        shared = "row" if groups is None else "group"
        raise ValueError(f"cv puts a {shared} in both the training and the test rows of a fold.")
    return train, test
