"""A user's file, read into a Dataset."""

from collections import defaultdict
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dslib.datasets import giveaways
from dslib.datasets.cells import interpret
from dslib.datasets.dataset import Dataset
from dslib.datasets.formats import from_frame, open_file
from dslib.datasets.margins import without_margins
from dslib.datasets.options import Column, Columns, Options, find_column, find_columns, listed
from dslib.datasets.screening import MOST_CATEGORIES, ONE_VALUE, why_not_a_measurement
from dslib.datasets.target import declared_target, with_a_class

_SAMPLE = 2000


def read_table(
    source: str | PathLike[str] | pd.DataFrame,
    target: Column | None = None,
    *,
    drop: Columns = None,
    include: Columns = None,
    groups: Column | None = None,
    text: Columns = None,
    missing: str | Iterable[str] | None = None,
    header: bool | None = None,
    skip: int | Iterable[int] | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Read a table of your own. The result's `notes` say what was done to it, and why.

    Columns that cannot be measurements, such as ids, dates and free text, are left out, as are
    rows without a class. A column is given by its name, in any case, or its position from 0.
    Where a file can be read in two ways, a ValueError names the argument that settles it.

    Parameters
    ----------
    source : path or DataFrame
        CSV, TSV or other separated text, xlsx, ARFF or Parquet; gzipped or not.
    target : column, optional
        The class column. It may be omitted if the file declares one: a last column called
        "class", "target" or "label", or the last attribute of an ARFF file if that is nominal.
    drop, include : columns, optional
        Columns to leave out, and columns to keep though they do not look like measurements.
    groups : column, optional
        Rows that share its value, such as one patient's, stay in the same fold.
    text : columns, optional
        Columns to take as categories, as written: numbers, case and "NA" included.
    missing : str or list of str, optional
        Further spellings of a gap, such as "-999".
    header : bool, optional
        Whether a line names the columns.
    skip : int or list of int, optional
        Lines to pass over, counted from 1, as a spreadsheet numbers its rows.
    separator, decimal, encoding, sheet : str, optional
        What divides the fields, the decimal mark, the text's encoding and the sheet's name.

    Examples
    --------
    >>> table = pd.DataFrame({"id": [1, 2, 3], "size": ["2", "?", "5"], "Kind": ["x", " y", "x"]})
    >>> data = read_table(table, target="kind")
    >>> data
    <Dataset 'table': 3 rows, 1 columns; x 2, y 1>
    >>> data.notes
    ["Left out 'id', which is named like an id. To use it: include=['id']."]
    """
    given = {name: value for name, value in locals().items() if name != "source"}
    options = Options(target, text, missing, skip, header, separator, decimal, encoding, sheet)
    notes: list[str] = []
    path = None if isinstance(source, pd.DataFrame) else Path(source).expanduser()
    cells = open_file(path, options, notes) if path else from_frame(source, options, notes)

    frame = without_margins(cells.frame, notes)
    names = list(frame.columns)
    dropped, included = find_columns(names, drop), find_columns(names, include)
    as_text = {*find_columns(names, options.text), *cells.nominal}
    group = None if groups is None else find_column(names, groups)
    if target is None:
        target = declared_target(frame.drop(columns=dropped), cells.nominal, notes)
    target = find_column(names, target)
    if target in (*dropped, group):
        raise ValueError(f"{target!r} is the class column, so it cannot be dropped or group rows.")

    def read(column: pd.Series, to: list[str]) -> pd.Series:
        literal, is_class = column.name in as_text or column.name == group, column.name == target
        return interpret(
            column,
            to,
            decimal=cells.decimal,
            missing=options.missing,
            as_text=literal,
            is_class=is_class,
        )

    y = read(frame[target], notes)
    if y.hasnans:
        frame = with_a_class(frame, y, notes)
        y = read(frame[target], [])
    sorted_by_class = bool((np.diff(pd.factorize(y)[0]) >= 0).all())
    if dropped:
        notes.append(f"Left out {listed(dropped)}, as asked.")

    measurements, left_out = {}, defaultdict(list)
    passed_over, asked_for = {target, group, *dropped}, set(included)
    for label, raw in frame.items():
        if label in passed_over:
            continue
        remarks: list[str] = []
        # A sample can show that there are too many texts, and spare tidying a million ids.
        if len(raw) > 2 * _SAMPLE and raw.dtype.kind == "O" and label not in asked_for:
            sample = read(raw.iloc[:: len(raw) // _SAMPLE], [])
            if sample.dtype.kind == "O" and sample.nunique() > MOST_CATEGORIES:
                left_out[str(why_not_a_measurement(sample, sorted_by_class))].append(label)
                continue
        column = read(raw, remarks)
        reason = why_not_a_measurement(column, sorted_by_class)
        if reason and label not in asked_for:
            left_out[reason].append(label)
        else:
            measurements[label] = (_dates_as_days(column, remarks) if reason else column).array
            notes += remarks
    for reason, labels in left_out.items():
        notes += [_left_out(frame[label], reason, group) for label in labels[:20]]
        if labels[20:]:
            notes.append(f"Left out {listed(labels[20:], len(labels))}: each {reason}.")
    if not measurements:
        raise ValueError(" ".join([f"No measurements are left beside {target!r}.", *notes[-5:]]))

    # Copying gathers a wide table's columns into one block, on which all later work is quicker.
    X = pd.DataFrame(measurements, copy=len(measurements) > len(frame))
    related = None if group is None else _related(read(frame[group], []), notes)
    data = Dataset(X, y, groups=related, name=path.name if path else "table", notes=notes)
    data.path = path and path.resolve()
    data.options = {name: value for name, value in given.items() if value is not None}
    if leak := giveaways.warning(giveaways.strengths(data.X, data.y)):
        data.notes.insert(0, leak)
    return data


def column_names(path: Path, **options: Any) -> list[str]:
    """The names of all the columns that `read_table` finds in a file, with these options."""
    return list(without_margins(open_file(path, Options(**options), []).frame, []))


def _left_out(column: pd.Series, reason: str, group: str | None) -> str:
    note = f"Left out {column.name!r}, which {reason}."
    if reason in ("is empty", ONE_VALUE):
        return note
    note += f" To use it: include={[column.name]!r}."
    first = column.iloc[: 10 * _SAMPLE]
    if group is None and "like an id" in reason and first.nunique() < 0.9 * first.count():
        note += f" If its repeats mark related rows, keep them together: groups={column.name!r}."
    return note


def _dates_as_days(column: pd.Series, notes: list[str]) -> pd.Series:
    """Make a date that was asked back a number, if its order of day and month is certain."""
    if column.dtype.kind == "O" and column.dropna().str.match(r"\d{4}-\d\d-\d\d").all():
        column = pd.to_datetime(column, format="ISO8601", utc=True)
    if column.dtype.kind == "M":
        notes.append(f"Read {column.name!r} as days since 1970.")
        column = pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")
    return column / pd.Timedelta(days=1) if column.dtype.kind == "m" else column


def _related(groups: pd.Series, notes: list[str]) -> pd.Series:
    groups = groups.mask(groups.isin(["?", "NA"]))
    if groups.hasnans:
        raise ValueError(
            f"Line {groups.isna().idxmax()} has no {groups.name!r}, so it is in no group. "
            f"Fill it in, or pass over it with skip=[{groups.isna().idxmax()}]."
        )
    groups = groups.groupby(groups.str.lower()).transform("first")
    notes.append(
        f"Rows with the same {groups.name!r} stay in one fold ({groups.nunique()} groups)."
    )
    return groups
