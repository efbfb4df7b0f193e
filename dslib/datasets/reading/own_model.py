"""Undo the reader's tidying for a model that was fitted on the file as it is written."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import pandas as pd

from dslib.datasets.dataset import Dataset
from dslib.datasets.names import counted, listed, loosely
from dslib.datasets.reading.cells import written_as
from dslib.datasets.reading.numbers import tidy
from dslib.datasets.reading.times import are_iso_dates

_TRUTH = {"True": True, "False": False}


def for_model(data: Dataset, model: Any) -> Dataset:
    """Return `data` in the spelling that a fitted model knows.

    The reader trims spaces and merges spellings, so an encoder fitted on " Private" would not know
    its "Private". Here columns and classes take the model's names. Text and dates are as the file
    has them, unless the model's encoders know more of them as they were read. Numbers and missing
    values stay as they were read.

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> from dslib import read_table
    >>> table = pd.DataFrame({"job ": [" clerk", " Clerk", " cook"], "class": [" a", " b", " a"]})
    >>> model = DummyClassifier().fit(table[["job "]], table["class"])
    >>> for_model(read_table(table), model).to_frame().to_dict("list")
    {'job ': [' clerk', ' Clerk', ' cook'], 'class': [' a', ' b', ' a']}
    """
    X, theirs = data.X.copy(), list(getattr(model, "feature_names_in_", []))
    if not theirs and (width := getattr(model, "n_features_in_", X.shape[1])) != X.shape[1]:
        raise ValueError(
            f"The model was fitted on {counted(width, 'column')} without names, but the table has "
            f"{X.shape[1]:,}: {listed(X.columns)}. Give it just the model's, in the same order."
        )
    notes = [note for note in data.notes if note != data.giveaway]
    if restored := _as_written(data, [*_categories(model)]):
        X = X.assign(**restored)
        notes.append(f"The model gets {listed(restored)} as written, with no spelling changed.")
    spelt = {loosely(name): name for name in theirs if name not in X}
    X = X.rename(columns=lambda name: name if name in theirs else spelt.get(loosely(name), name))
    labels = {tidy(written_as(label)): label for label in getattr(model, "classes_", [])}
    y = data.y.map({label: labels.get(written_as(label), label) for label in data.y.unique()})
    about = {key: getattr(data, key) for key in ("name", "description", "credit", "scale")}
    return Dataset(
        X, y.astype("category"), groups=data.groups, notes=notes, origin=data.origin, **about
    )


def can_decide(model: Any, X: pd.DataFrame) -> bool:
    """Whether these columns are enough for a fitted model.

    It may have been shown others, such as ids, that a `ColumnTransformer` never asks for.
    """
    try:
        model.predict(X.head(1))
    except (KeyError, ValueError):
        return False
    return True


def _as_written(data: Dataset, known: list[Any]) -> dict[str, pd.Series]:
    """The columns of text or dates that the reader changed, as the file has them."""
    if data.origin.rows is None:
        return {}
    table, restored = data.original().iloc[data.origin.rows].reset_index(drop=True), {}
    for name, read in data.X.items():
        if read.dtype.kind != "O" and not are_iso_dates(table[tidy(name)]):
            continue
        written = table[tidy(name)].where(read.notna()).infer_objects()
        if read.dropna().isin(_TRUTH).all():  # beside a gap, pandas still reads truth values
            written = read.map(_TRUTH)
        differs = written.dropna().tolist() != read.dropna().tolist()
        if differs and written.isin(known).sum() >= read.isin(known).sum():
            restored[name] = written
    return restored


def _categories(part: Any) -> Iterator[Any]:
    """Every category that an encoder anywhere within a scikit-learn model was fitted on."""
    if hasattr(part, "get_params") and not isinstance(part, type):
        yield from chain.from_iterable(vars(part).get("categories_", []))
        part = list(vars(part).values())
    for inner in part if isinstance(part, list | tuple) else ():
        yield from _categories(inner)
