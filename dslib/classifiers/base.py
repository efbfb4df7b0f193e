"""What the perceptron and nearest neighbours share: one kernel call serves many k."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from dslib._vectors import kernel


@kernel
def by_appearance(y: np.ndarray, n_rows: int) -> tuple[np.ndarray, np.ndarray]:
    """`pandas.factorize` for classes numbered from 0: its set-up would slow a small study."""
    lowest = highest = 0
    for code in y:
        lowest, highest = min(lowest, code), max(highest, code)
    if len(y) != n_rows or lowest < 0:
        raise ValueError("y must give each training row's class, numbered from 0.")
    numbers, seen, n_seen = np.full(highest + 1, -1), np.empty(highest + 1, np.int64), 0
    codes = np.empty(len(y), np.int64)
    for row in range(len(y)):
        if numbers[y[row]] < 0:
            numbers[y[row]], seen[n_seen], n_seen = n_seen, y[row], n_seen + 1
        codes[row] = numbers[y[row]]
    return codes, seen[:n_seen]


class NestedClassifier(ClassifierMixin, BaseEstimator):
    """A classifier that can learn from the first k columns for many k at once.

    Ordinary `fit` and `predict` are the case of one k. Subclasses see classes numbered in the
    order in which they first appear, so no tie can depend on a class's name.
    """

    def _learn(self, X: np.ndarray, codes: np.ndarray, widths: np.ndarray) -> Any:
        raise NotImplementedError

    def _label(self, model: Any, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from all the columns of `X`."""
        X, y = validate_data(self, X, y, dtype=np.float64)
        codes, self._seen = pd.factorize(y, use_na_sentinel=False)
        check_classification_targets(self._seen[:20] if y.dtype.kind != "f" else y)
        if len(self._seen) < 2:
            raise ValueError(f"y has one class, {y[0]}; a classifier needs at least two.")
        self.classes_ = np.sort(self._seen)
        self._model = self._learn(X, codes, np.array([X.shape[1]]))
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Return the class of each row."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return self._seen[self._label(self._model, X)[0]]

    def predict_nested(
        self, train: np.ndarray, y: np.ndarray, test: np.ndarray, widths: Sequence[int]
    ) -> np.ndarray:
        """For each k in `widths`, learn from `train[:, :k]` and label `test[:, :k]`.

        The tables are finite float arrays, and `y` numbers the classes from 0. Returns a row of
        labels per k, and leaves the classifier unfitted.
        """
        distinct = sorted(set(widths))
        if not 1 <= distinct[0] <= distinct[-1] <= min(train.shape[1], test.shape[1]):
            raise ValueError(f"widths must run from 1 to {train.shape[1]}; got {list(widths)}.")
        codes, seen = by_appearance(y, len(train))
        model = self._learn(train[:, : distinct[-1]], codes, np.array(distinct))
        labels = self._label(model, test[:, : distinct[-1]])
        return seen[labels[np.searchsorted(distinct, widths)]]
