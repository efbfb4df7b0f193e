"""What `dslib report` does with its arguments."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import signature
from pathlib import Path
from typing import Any

import joblib
import matplotlib
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import TimeSeriesSplit
from sklearn.utils.validation import check_is_fitted

from dslib import datasets, reducers
from dslib._checks import check_choice
from dslib._files import write_atomically
from dslib._outputs import page_destination
from dslib.advice import recommend
from dslib.datasets import Dataset, as_list, loosely
from dslib.report.advice_page import advice_page
from dslib.report.calls import with_flags

_FILE_FLAGS = ("model", "prices", "check")
_SLOW_TO_READ = 5_000_000  # bytes


def run_report(arguments: Namespace) -> None:
    """Read, advise and write. Whatever can be refused is refused before the long work."""
    matplotlib.use("agg")
    for name in arguments.reducer or ():
        check_choice("reducer", name, reducers.NAMES)
    files = {flag: name for flag in _FILE_FLAGS if (name := getattr(arguments, flag))}
    model = _own_model(arguments.model) if arguments.model else None
    data = read_source(arguments.table, reading_options(arguments))
    if isinstance(model, FrozenEstimator):
        data = _for_own_model(data, model)
    page = page_destination(arguments.output, data.inputs)
    table = arguments.save_table and datasets.table_destination(data, arguments.save_table)
    if table == page or table in [Path(file).expanduser().resolve() for file in files.values()]:
        raise ValueError("The reduced table needs a name that no other file of this run has.")
    question = _question(arguments, data)
    if arguments.check:
        with _in_file(arguments.check):
            datasets.read_like(data, arguments.check)
    for note in data.notes:
        if note != data.giveaway:  # the advice starts with that
            print(with_flags(note), flush=True)

    advice = recommend(data, arguments.classifier if model is None else model, **question)
    if arguments.choose is not None:
        advice = advice.choose(arguments.choose)
    with _in_file(arguments.check):
        check = advice.check(arguments.check) if arguments.check else None
    html = advice_page(advice, arguments.reducer, check, files)
    write_atomically(page, html.encode(errors="replace"))
    if table:
        advice.save(arguments.save_table)
    print("", with_flags(repr(advice)), *([] if check is None else ["", check]), "", sep="\n")
    print(f"Wrote {arguments.output}" + (f" and {arguments.save_table}" if table else ""))


def _question(arguments: Namespace, data: Dataset) -> dict[str, Any]:
    """The arguments of `recommend` that the flags give."""
    prices = datasets.read_prices(arguments.prices, data) if arguments.prices else {}
    for name in [*as_list(arguments.keep), *as_list(arguments.try_without)]:
        # A position would count the columns that were read, not those of the file.
        known = [*data.X.columns, *prices.get("panels", ())]
        check_choice("measurement", loosely(name), map(loosely, known))
    classes = {str(label): label for label in data.y.unique().tolist()}
    for name in as_list(arguments.protect):
        check_choice("class", name, classes)
    given = {
        "goal": arguments.goal,
        "kappa": arguments.kappa,
        "margin": arguments.margin,
        "protect": arguments.protect and [classes[name] for name in arguments.protect],
        "keep": arguments.keep,
        "drop": arguments.try_without,
        "cv": arguments.order_by and folds_in_time(data),
        "n_repeats": arguments.repeats,
        "random_state": arguments.seed,
    }
    return {name: value for name, value in given.items() if value is not None} | prices


def folds_in_time(data: Dataset) -> TimeSeriesSplit:
    """The folds that test on later rows only."""
    if data.groups is not None:
        raise ValueError(
            f"Folds in order of time cannot also keep the rows of each {data.groups.name!r} "
            "together. Ask for one or the other."
        )
    return TimeSeriesSplit()


@contextmanager
def _in_file(name: str) -> Iterator[None]:
    """Name the file at fault. Remedies are not spelled as flags, which act on the main table."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"In {name!r}: {error}") from None


def _own_model(file: str) -> Any:
    """A saved scikit-learn model. One that is already fitted is preserved as it is."""
    try:
        model = joblib.load(Path(file).expanduser())
    except Exception as error:  # a file that is no pickle can fail in any way
        raise ValueError(f"Cannot load {file!r} as a model saved by joblib: {error!r}") from None
    if not hasattr(model, "predict"):
        raise ValueError(f"{file!r} holds a {type(model).__name__}, which cannot predict.")
    try:
        check_is_fitted(model)
    except NotFittedError:
        return model
    return FrozenEstimator(model)


def _for_own_model(data: Dataset, model: Any) -> Dataset:
    """The table as the model knows it, with any id or date that it cannot do without."""
    spelt = datasets.for_model(data, model)
    left_out = [name for name in getattr(model, "feature_names_in_", []) if name not in spelt.X]
    if not (left_out and data.path):
        return spelt
    present = [name for name in model.feature_names_in_ if name in spelt.X]
    if datasets.can_decide(model, spelt.X[present]):
        return spelt
    in_file = set(map(loosely, data.original()))
    include = as_list(data.options.get("include"))
    include += [name for name in left_out if loosely(name) in in_file]
    data = datasets.read_table(data.path, **{**data.options, "include": include})
    return datasets.for_model(data, model)


def reading_options(arguments: Namespace) -> dict[str, Any]:
    """The arguments of `read_table` that the flags give."""
    names = list(signature(datasets.read_table).parameters)[1:]
    given = {name: getattr(arguments, name, None) for name in names}
    if given["order_by"] is True:  # the rows are in order already
        given |= {"order_by": None, "groups": given["groups"] or False}
    return {name: value for name, value in given.items() if value is not None}


def read_source(source: str, options: dict[str, Any]) -> Dataset:
    """A file, or else a bundled table."""
    if (path := Path(source).expanduser()).is_file():
        if path.stat().st_size > _SLOW_TO_READ:
            print(f"Reading {source} ...", flush=True)
        return datasets.read_table(source, **options)
    if source not in datasets.NAMES:
        raise ValueError(
            f"There is no file or bundled table {source!r}. "
            f"The bundled ones are {', '.join(datasets.NAMES)}."
        )
    if for_files := {name for name in options if options[name] is not False} - {"drop"}:
        flag = min(for_files).replace("order_by", "time-order COLUMN")
        raise ValueError(f"--{flag} is for files; {source!r} is a bundled table.")
    return datasets.load(source).drop(options.get("drop"))
