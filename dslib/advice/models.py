"""The model whose decisions are preserved, and how it decides without some of its columns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.compose import ColumnTransformer
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, TargetEncoder

from dslib._progress import checkpoint, track
from dslib.advice.encoding import Decoding, Encoding, select
from dslib.advice.estimation import Correlations, Regression
from dslib.datasets import Dataset, can_decide

_TABLE_READERS = (FrozenEstimator, ColumnTransformer, OneHotEncoder, OrdinalEncoder, TargetEncoder)
_BATCH_CELLS = 250_000


def _parts(classifier: Any) -> list[Any]:
    return [classifier, *classifier.get_params().values()]


def is_frozen(classifier: Any) -> bool:
    """Whether it is, or holds, a model that is never refitted."""
    return any(isinstance(part, FrozenEstimator) for part in _parts(classifier))


def reads_the_table(classifier: Any) -> bool:
    """Whether it is frozen, picks columns or encodes text, and so needs the columns unprepared."""
    return any(isinstance(part, _TABLE_READERS) for part in _parts(classifier))


class _Fitted(TransformerMixin, BaseEstimator):
    """A pipeline step that has nothing left to learn."""

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return True


class Columns(_Fitted):
    """Give a user's model its own columns in its own order, as an array if it was fitted on one."""

    def __init__(self, *, names: list[str], as_array: bool = False) -> None:
        self.names = names
        self.as_array = as_array

    def transform(self, X: pd.DataFrame) -> Any:
        X = select(X, self.names)
        return X.to_numpy() if self.as_array else X


def _own_columns(classifier: Any, X: pd.DataFrame) -> Columns:
    fitted = next((part for part in _parts(classifier) if hasattr(part, "n_features_in_")), None)
    if fitted is None or not hasattr(fitted, "feature_names_in_"):
        return Columns(names=list(X.columns), as_array=fitted is not None)
    names = list(fitted.feature_names_in_)
    present = [name for name in names if name in X]
    is_enough = present == names or can_decide(classifier, X[present])
    return Columns(names=present if is_enough else names)


class Model:
    """A classifier with the encoding in which its columns are estimated.

    With `prepare`, that encoding is what the classifier is fitted on. Without, the classifier gets
    the table's own columns, and estimates are decoded for it.
    """

    def __init__(self, classifier: Any, X: pd.DataFrame, y: Any, scale: Any, prepare: bool) -> None:
        self.classifier = clone(classifier)
        first = Encoding(scale=scale) if prepare else _own_columns(self.classifier, X)
        self.pipeline = Pipeline([("prepare", first), ("classify", self.classifier)])
        self.pipeline.fit(X, y)
        self.encoding = first if prepare else Encoding(scale=None).fit(X)
        self.decoding = None if prepare else Decoding(X, self.encoding)

    def inputs(self, encoded: np.ndarray, X: Any = None, kept: Any = slice(None)) -> Any:
        """What the classifier takes for these rows. The `kept` columns of `X` stay as they are."""
        if self.decoding is None:
            return encoded
        measured = None if X is None else X.loc[:, kept]
        return self.pipeline[0].transform(self.decoding(encoded, measured))

    def predict(self, tables: Iterable[Any]) -> np.ndarray:
        """The decisions for several tables of `inputs`, end to end, in the user's own labels."""
        return _in_batches(self.classifier.predict, tables)

    def predict_versions(self, tables: Iterable[np.ndarray], measured: pd.DataFrame) -> np.ndarray:
        """The decisions for encoded tables that share the `measured` columns, as [table, row]."""

        def predict(encoded: np.ndarray) -> np.ndarray:
            if self.decoding is None:
                return self.classifier.predict(encoded)
            repeated = measured.iloc[np.arange(len(encoded)) % len(measured)]
            return self.classifier.predict(self.inputs(encoded, repeated))

        return _in_batches(predict, tables).reshape(-1, len(measured))

    def scores(self, tables: Iterable[np.ndarray]) -> np.ndarray:
        """For encoded tables: probabilities, or else decision values, or else 0/1 decisions."""
        return _in_batches(lambda encoded: self._scores(self.inputs(encoded)), tables)

    def _scores(self, inputs: Any) -> np.ndarray:
        for method in ("predict_proba", "decision_function"):
            if hasattr(self.classifier, method):
                return np.reshape(getattr(self.classifier, method)(inputs), (len(inputs), -1))
        decisions = np.asarray(self.classifier.predict(inputs))
        return 1.0 * (decisions[:, None] == self.classifier.classes_)


def _in_batches(function: Callable[[Any], Any], tables: Iterable[Any]) -> np.ndarray:
    """One call costs a forest as much as a thousand rows do, so small tables are joined."""

    def batches() -> Iterator[list[Any]]:
        batch = []
        for table in tables:
            checkpoint()
            batch.append(table)
            if len(batch) * table.size >= _BATCH_CELLS:
                yield batch
                batch = []
        if batch:
            yield batch

    def joined(batch: list[Any]) -> Any:
        if isinstance(batch[0], pd.DataFrame):
            return pd.concat(batch, ignore_index=True)
        return np.concatenate(batch)

    return np.concatenate([np.asarray(function(joined(batch))) for batch in batches()])


class Estimation(_Fitted):
    """The first step of the reduced pipeline: from the kept columns to the classifier's inputs."""

    def __init__(self, *, model: Model, regression: Regression, kept: list[str]) -> None:
        self.model = model
        self.regression = regression
        self.kept = kept

    def read(self, X: Any) -> tuple[np.ndarray, pd.DataFrame]:
        """The rows encoded, with nothing but the kept columns looked at, and those columns."""
        measured, encoding = select(X, self.kept), self.model.encoding
        return encoding.transform(measured.reindex(columns=encoding.names_)), measured

    def transform(self, X: Any) -> Any:
        encoded, measured = self.read(X)
        return self.model.inputs(self.regression.complete(encoded), measured)


@dataclass(repr=False, eq=False)
class Fit:
    """A classifier fitted on some rows of a dataset, with what those rows say of its columns.

    A set of columns is a mask over the dataset's columns, and a decision a position in `classes`.
    """

    classifier: Any
    prepare: bool
    data: Dataset
    classes: np.ndarray
    rows: np.ndarray

    def __post_init__(self) -> None:
        X, y = self.data.X.iloc[self.rows], self.data.y.iloc[self.rows]
        self.model = Model(self.classifier, X, y, self.data.scale, self.prepare)
        self.sources = self.model.encoding.sources_

    def positions(self, labels: Any) -> np.ndarray:
        """The user's own labels as positions in `classes`."""
        codes, distinct = pd.factorize(np.asarray(labels))
        known = {label: position for position, label in enumerate(self.classes.tolist())}
        if unknown := [label for label in distinct.tolist() if label not in known]:
            raise ValueError(
                f"The model decides {unknown[0]!r}, but the table's classes are "
                f"{list(known)[:10]}. Give the table the classes that the model was fitted on."
            )
        return np.array([known[label] for label in distinct.tolist()], np.int16)[codes]

    def predict(self, rows: np.ndarray) -> np.ndarray:
        """The decisions from all columns, for any rows of the dataset."""
        return self.positions(self.model.pipeline.predict(self.data.X.iloc[rows]))

    @cached_property
    def own(self) -> np.ndarray:
        """The decisions for the training rows."""
        return self.predict(self.rows)

    def encoded(self, rows: np.ndarray) -> np.ndarray:
        """Any rows of the dataset, encoded as the training rows were."""
        return self.model.encoding.transform(self.data.X.iloc[rows])

    @cached_property
    def correlations(self) -> Correlations:
        return Correlations(self.encoded(self.rows))

    def regression(self, kept: np.ndarray) -> Regression:
        return self.correlations.regression(kept[self.sources])

    def estimation(self, kept: np.ndarray) -> Estimation:
        names = self.data.X.columns[kept].tolist()
        return Estimation(model=self.model, regression=self.regression(kept), kept=names)

    def estimating(self, kept: np.ndarray) -> Pipeline:
        """The classifier as it is, after a step that estimates the other columns from these."""
        return Pipeline([("estimate", self.estimation(kept)), ("classify", self.model.classifier)])

    def reduced(self, kept: np.ndarray, retrain: bool) -> Pipeline:
        """The pipeline that decides from these columns alone."""
        if kept.all():
            return self.model.pipeline
        if retrain:
            X, y = self.data.X.iloc[self.rows, kept], self.data.y.iloc[self.rows]
            return Model(self.classifier, X, y, self.data.scale, prepare=True).pipeline
        return self.estimating(kept)

    def decisions(self, sets: list[np.ndarray], rows: np.ndarray, retrain: bool) -> np.ndarray:
        """What `reduced` decides for these rows, as [set, row]."""
        X, model = self.data.X.iloc[rows], self.model
        each = track(sets, len(sets), "Testing sets")
        if retrain:
            return np.array([self.positions(self.reduced(kept, True).predict(X)) for kept in each])
        encoded = self.encoded(rows)
        tables = (model.inputs(self.regression(kept).complete(encoded), X, kept) for kept in each)
        return self.positions(model.predict(tables)).reshape(len(sets), len(rows))
