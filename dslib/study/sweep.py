"""The work of one fold: reduce it to each k, and classify it.

A nested reducer is fitted once, and a nested classifier then serves every k in one call. Any
other estimator takes the plain way, one fit per k. The two ways give the same predictions.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone

from dslib._progress import checkpoint
from dslib.classifiers import NearestNeighbors, Perceptron
from dslib.reducers import Projection, Reducer, Selector
from dslib.study.folds import Fold, Folds
from dslib.study.specs import ReducerSpec, seeded

K = int | None  # None where the reducer chooses its own size


class Size(NamedTuple):
    """What a reduction kept."""

    width: int
    n_measurements: int
    exact: bool | None


class Reduction(NamedTuple):
    """Reduced tables, whose first columns serve the smaller k too if the reducer is nested."""

    train: np.ndarray
    test: np.ndarray
    sizes: dict[K, Size]
    order: np.ndarray | None = None  # for a selection, where its columns stand in the table

    def tables(self, width: int) -> tuple[np.ndarray, np.ndarray]:
        """Copies of what `transform` would give for this width."""
        columns = np.arange(width) if self.order is None else np.argsort(self.order[:width])
        return self.train.take(columns, axis=1), self.test.take(columns, axis=1)


class Outcome(NamedTuple):
    """One reducer's results in one fold. Labels and failures are by classifier and k."""

    sizes: dict[K, Size]
    labels: dict[tuple[str, K], np.ndarray]
    failures: dict[tuple[str, K], str]


def reason(error: Exception) -> str:
    """An error as one line for `Study.skipped`."""
    text = " ".join(str(error).split())
    return text if isinstance(error, ValueError) else f"{type(error).__name__}: {text}"


def classify(
    classifier: Any, fold: Fold, reduction: Reduction, widths: Sequence[int]
) -> np.ndarray:
    """The test rows' classes, as positions in `fold.classes`: a row for each width."""
    compact = np.min_scalar_type(len(fold.classes))
    if is_nested(classifier):
        labels = classifier.predict_nested(reduction.train, fold.codes, reduction.test, widths)
        return labels.astype(compact)
    rows = []
    for width in widths:
        checkpoint()
        train, test = reduction.tables(width)
        names = clone(classifier).fit(train, fold.classes[fold.codes]).predict(test)
        rows.append(pd.Index(fold.classes).get_indexer(np.ravel(names)))
        if rows[-1].min() < 0:
            raise ValueError(f"{type(classifier).__name__} predicts values that are not classes.")
    return np.array(rows, compact)


def is_nested(classifier: Any) -> bool:
    """Whether one call serves every k."""
    return type(classifier) in (Perceptron, NearestNeighbors)  # a subclass may fit in its own way


def classify_unreduced(classifiers: list[Any], fold: Fold) -> np.ndarray:
    """As `classify`, from all the columns: a row for each of `under_each_seed`, or for one."""
    if type(classifiers[0]) is Perceptron:
        seeds = [one.random_state for one in classifiers]
        labels = classifiers[0].predict_seeds(fold.train, fold.codes, fold.test, seeds)
        return labels.astype(np.min_scalar_type(len(fold.classes)))
    whole, widths = Reduction(fold.train, fold.test, {}), [fold.train.shape[1]]
    return np.concatenate([classify(one, fold, whole, widths) for one in classifiers])


def run_unreduced(
    folds: Folds, number: int, variants: dict[str, list[Any]]
) -> dict[str, np.ndarray | str]:
    """For each classifier, a row of labels per seed, or the reason that it failed."""
    fold, results = folds[number], dict[str, np.ndarray | str]()
    for label, seeds in variants.items():
        try:
            results[label] = classify_unreduced(seeds, fold)
        except Exception as error:
            results[label] = reason(error)
    return results


def run_reducer(
    folds: Folds, number: int, spec: ReducerSpec, ks: list[K], classifiers: dict[str, Any]
) -> Outcome:
    """Reduce one fold to each k and classify it. A failure costs only the results that need it."""
    fold, outcome = folds[number], Outcome({}, {}, {})
    for some, reduction in _reductions(spec, fold, ks, spec.largest_k(folds.shapes[number])):
        if isinstance(reduction, str):
            outcome.failures.update({(label, k): reduction for label in classifiers for k in some})
            continue
        outcome.sizes.update(reduction.sizes)
        for label, classifier in classifiers.items():
            for batch in [some] if is_nested(classifier) else [[k] for k in some]:
                keys, widths = (
                    [(label, k) for k in batch],
                    [reduction.sizes[k].width for k in batch],
                )
                try:
                    labels = classify(classifier, fold, reduction, widths)
                    outcome.labels.update(zip(keys, labels, strict=True))
                except Exception as error:
                    outcome.failures.update(dict.fromkeys(keys, reason(error)))
    return outcome


def _reductions(
    spec: ReducerSpec, fold: Fold, ks: list[K], most: int
) -> Iterator[tuple[list[K], Reduction | str]]:
    nested = getattr(spec.estimator, "nested", False)
    fit = None
    for some in [ks] if nested else [[k] for k in ks]:
        checkpoint()
        try:
            fit = fit or _fitter(spec, fold)
            largest = some[-1]
            result: Reduction | str = _reduce(fit(largest and min(largest, most)), fold, some)
        except Exception as error:
            result = reason(error)
        yield some, result


def _fitter(spec: ReducerSpec, fold: Fold) -> Callable[[Any], Any]:
    reducer, y = seeded(spec.estimator, fold.seed), fold.classes[fold.codes]
    if type(reducer).fit is Reducer.fit and spec.parameter == "n_components":
        return reducer.fitter(fold.train, y)
    return lambda k: (
        clone(reducer)
        .set_params(**({spec.parameter: k} if spec.parameter else {}))
        .fit(fold.train.copy(), y)
    )


def _reduce(reducer: Any, fold: Fold, ks: list[K]) -> Reduction:
    order = None
    if hasattr(reducer, "get_support"):
        ranked = isinstance(reducer, Selector) or getattr(reducer, "nested", False)
        order = np.asarray(reducer.order_ if ranked else np.flatnonzero(reducer.get_support()))
        train, test = fold.train.take(order, axis=1), fold.test.take(order, axis=1)
    elif isinstance(reducer, Projection) and type(reducer).fit is Reducer.fit:
        train, test = reducer.project(fold.train), reducer.project(fold.test)
    else:
        train, test = (_dense(reducer.transform(rows.copy())) for rows in (fold.train, fold.test))
    if not (train.size and np.isfinite(train).all() and np.isfinite(test).all()):
        raise ValueError("The reducer gave no columns, or values that are not finite.")

    sources, exact = fold.recipe.sources, getattr(reducer, "exact_", None)
    if order is None:
        used = reducer.needed_columns() if hasattr(reducer, "needed_columns") else slice(None)
        needed = [int(np.count_nonzero(np.bincount(sources[used])))] * train.shape[1]
    else:
        firsts = np.unique(sources[order], return_index=True)[1]
        needed = np.bincount(firsts, minlength=len(order)).cumsum().tolist()
    nested = getattr(reducer, "nested", False)
    widths = [min(k, len(needed)) if k and nested else len(needed) for k in ks]
    sizes = {k: Size(width, needed[width - 1], exact) for k, width in zip(ks, widths, strict=True)}
    return Reduction(train, test, sizes, order)


def _dense(table: Any) -> np.ndarray:
    return np.asarray(table.toarray() if sparse.issparse(table) else table, dtype=float)
