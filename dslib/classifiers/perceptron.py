"""Rosenblatt's perceptron."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted, validate_data

from dslib._checks import check_choice, check_count, check_seed
from dslib.classifiers._base import NestedClassifier, codes_by_appearance
from dslib.classifiers._perceptron_training import fit_weights, shuffled

_TIE = 1e-9  # times 1 + the largest squared row norm: an activation this small counts as zero
_BATCH_CELLS = 2**18


def epoch_orders(n_rows: int, n_epochs: int, random_state: Any) -> Iterator[np.ndarray]:
    """Yield, for each epoch, the order in which a `Perceptron` with this seed visits the rows.

    Examples
    --------
    >>> [order.tolist() for order in epoch_orders(4, 2, random_state=0)]
    [[2, 1, 3, 0], [2, 3, 0, 1]]
    """
    for _, orders in shuffled(n_rows, n_epochs, (check_seed(random_state),), stride=1):
        yield orders[0, 0].astype(np.intp)


class _Model(NamedTuple):
    mean: np.ndarray
    weights: np.ndarray  # [seed and width, class, column], the bias first; one class for two
    tolerances: np.ndarray  # [seed and width]
    n_epochs: int  # one more than `max_epochs` if it did not converge

    def activations(self, X: np.ndarray) -> np.ndarray:
        """As [seed and width, class, row]."""
        weights = self.weights.reshape(-1, 1 + X.shape[1])
        products = weights[:, 1:] @ (X - self.mean).T + weights[:, :1]
        return products.reshape(len(self.weights), -1, len(X))


class Perceptron(NestedClassifier):
    """Rosenblatt's rule with a bias, from zero weights; one-vs-rest for many classes.

    A row whose activation has the wrong sign, or is zero up to rounding, is added to the weights
    or subtracted from them. A tie between classes goes to the one seen first in training.

    Parameters
    ----------
    max_epochs : int
        Passes over the rows at most. Learning ends after a pass without a mistake.
    average : bool
        Predict with the mean of the weights over all steps, rather than the last weights.
    center : bool
        Subtract the training mean first, so that moving the origin changes nothing.
    random_state : int or None
        Seeds the order of the rows, which is drawn anew for each epoch.

    Attributes
    ----------
    coef_, intercept_ : ndarray
        Weights on the uncentred columns: one row for two classes, else one per class.
    converged_ : bool
        Whether the last epoch had no mistake.
    n_iter_ : int
        Epochs run.

    Examples
    --------
    >>> model = Perceptron(random_state=0).fit([[0], [1], [3], [4]], ["low", "low", "high", "high"])
    >>> model.predict([[-1], [5]]).tolist(), model.converged_
    (['low', 'high'], True)
    """

    def __init__(
        self,
        *,
        max_epochs: int = 50,
        average: bool = False,
        center: bool = True,
        random_state: Any = None,
    ) -> None:
        self.max_epochs = max_epochs
        self.average = average
        self.center = center
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from all the columns of `X`."""
        model = super().fit(X, y)._model
        weights = self._in_class_order(model.weights[0])
        self.coef_ = weights[:, 1:]
        self.intercept_ = weights[:, 0] - self.coef_ @ model.mean
        self.converged_ = model.n_epochs <= self.max_epochs
        self.n_iter_ = min(model.n_epochs, self.max_epochs)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """Return the activations: a column per class, or for two classes that of `classes_[1]`.

        `predict` takes the largest, or the sign, except where they tie up to rounding.
        """
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        activations = self._in_class_order(self._model.activations(X)[0])
        return activations[0] if len(activations) == 1 else activations.T

    def predict_seeds(
        self, train: np.ndarray, y: np.ndarray, test: np.ndarray, seeds: Sequence[int]
    ) -> np.ndarray:
        """As `predict_nested`, from all the columns: a row of labels for each seed."""
        check_choice("number of test columns", test.shape[1], train.shape[1:])
        codes, seen = codes_by_appearance(y, len(train))
        return seen[self._label(self._learn(train, codes, np.array(train.shape[1:]), seeds), test)]

    def _in_class_order(self, by_unit: np.ndarray) -> np.ndarray:
        """From the classes' order of appearance to that of `classes_`."""
        positions = np.argsort(self._seen)
        if len(by_unit) > 1:
            return by_unit[positions]
        return by_unit if positions[1] == 1 else -by_unit

    def _learn(
        self, X: np.ndarray, codes: np.ndarray, widths: np.ndarray, seeds: Sequence[int] = ()
    ) -> _Model:
        max_epochs = check_count("max_epochs", self.max_epochs)
        seeds = tuple(map(check_seed, seeds or [self.random_state]))
        mean = X.mean(axis=0) if self.center else np.zeros(X.shape[1])
        rows = np.zeros((len(X), X.shape[1] // 4 * 4 + 4))  # padded, as `fit_weights` asks
        rows[:, 0] = 1  # for the bias
        np.subtract(X, mean, out=rows[:, 1 : 1 + X.shape[1]])
        tolerances = _TIE * _largest_squared_norms(rows, 1 + widths)
        if not tolerances[-1] <= 1e280:
            raise ValueError("Values beyond 1e140 overflow an activation. Scale the table.")
        weights, n_epochs = fit_weights(
            rows, codes, 1 + widths, tolerances, seeds, max_epochs=max_epochs, average=self.average
        )
        return _Model(mean, weights, np.tile(tolerances, len(seeds)), n_epochs)

    def _label(self, model: _Model, X: np.ndarray) -> np.ndarray:
        labels = np.empty((len(model.weights), len(X)), np.intp)
        tolerances = model.tolerances[:, None, None]
        stride = 1 + _BATCH_CELLS // model.weights[..., 0].size
        for start in range(0, len(X), stride):
            batch = slice(start, start + stride)
            activations = model.activations(X[batch])
            if activations.shape[1] == 1:
                labels[:, batch] = (activations > tolerances)[:, 0]
            else:
                highest = activations.max(axis=1, keepdims=True)
                labels[:, batch] = (activations >= highest - tolerances).argmax(axis=1)
        return labels


def _largest_squared_norms(rows: np.ndarray, widths: np.ndarray) -> np.ndarray:
    """The largest squared norm of a row's first columns, for each of the ascending `widths`."""
    in_use = 1.0 * (np.arange(rows.shape[1]) < widths[:, None])
    with np.errstate(over="ignore", invalid="ignore"):
        return (in_use @ (rows**2).T).max(axis=1)
