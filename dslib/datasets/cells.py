"""Settle what one column holds: numbers, dates or categories."""

import re

import numpy as np
import pandas as pd
from pandas.api import types

from dslib.datasets.limits import check_limit
from dslib.datasets.numbers import GAPS, GAPS_AMONG_NUMBERS, is_number, parse_numbers, tidy
from dslib.datasets.options import listed

_FEW = 10  # distinct numbers that may be a scale such as 0, 1, 2, 3+
_SHORT_WORDS = {"y", "n", "m", "f", "t", "no", "ok"}


def interpret(
    column: pd.Series,
    notes: list[str],
    *,
    decimal: str,
    missing: list[str],
    as_text: bool = False,
    is_class: bool = False,
) -> pd.Series:
    """Return `column` as numbers, truth values, times or tidy text, with NaN for gaps.

    Its index holds the line numbers that messages cite. Text is handled one distinct value at a
    time, so a long column of a few categories costs next to nothing.
    """
    if column.dtype == object:
        column = column.infer_objects()
    if column.dtype.kind in "iuf" and not as_text:
        if missing:
            column = column.mask(column.isin(parse_numbers(pd.Series(missing), decimal)[0]))
        return _simplest(column)
    if column.dtype.kind in "mM" and not (as_text or is_class):
        return column
    if column.dtype == object:  # True equals 1, and a list has no hash
        column = column.map(lambda cell: _written(cell, decimal), na_action="ignore")
    if isinstance(column.dtype, pd.CategoricalDtype):
        as_text = as_text or column.cat.categories.dtype.kind in "iuf"  # declared to be codes
    codes, distinct = pd.factorize(column)
    written = [_written(cell, decimal) for cell in distinct.tolist()]
    counts = pd.Series(np.bincount(codes + 1, minlength=len(written) + 1)[1:])
    size = int(counts.to_numpy() @ np.array([len(cell) for cell in written], dtype=np.int64))
    check_limit(f"Column {column.name!r}", size, "bytes when unpacked", "Leave it out.")
    cells = pd.Series([tidy(cell) for cell in written], dtype=str)
    cells = cells[~cells.isin([*missing, *([""] if as_text else GAPS)])]

    def spread(values: pd.Series) -> pd.Series:
        if column.dtype == values.dtype != object and values.tolist() == written:
            return column  # not objects, whose gaps may be None
        every = values.reindex(counts.index).array
        return pd.Series(every.take(codes, allow_fill=True), column.index, name=column.name)

    if as_text:
        return spread(cells)
    numbers, unit = parse_numbers(cells[~cells.isin(GAPS_AMONG_NUMBERS)], decimal)
    words = cells[numbers.index[numbers.isna()]]
    # Signs alone, such as "-", are gaps only where there are numbers; a class keeps its "None".
    if words.empty and (len(numbers) == len(cells) or (len(numbers) and not is_class)):
        if unit and is_class:
            return spread(cells)
        if unit:
            notes.append(f"Read {column.name!r} as numbers in {unit!r}.")
        return _simplest(spread(numbers))
    if len(words) and not is_class:
        first_line = column.index[np.argmax(codes == words.index[0])]
        _check_mixture(column, first_line, words, int(numbers.count()), notes)
    if cells.str.lower().isin(["true", "false"]).all():
        truth = spread(cells.str.capitalize())
        return truth if truth.hasnans else truth == "True"
    return spread(_one_spelling(cells, counts, str(column.name), is_class, notes))


def _written(cell: object, decimal: str) -> str:
    if types.is_number(cell) and not types.is_bool(cell):
        return str(cell).removesuffix(".0").replace(".", decimal)
    return str(cell)


def _simplest(numbers: pd.Series) -> pd.Series:
    """Whole numbers as integers, since formats differ in whether 3 is 3.0."""
    if numbers.dtype == np.int64:
        return numbers
    values = numbers.to_numpy(dtype=float, na_value=np.nan)
    parts = (values[:20], values)  # the first few spare most columns the full pass
    if all((abs(part) < 2**53).all() and (part == part.round()).all() for part in parts):
        return numbers.astype(np.int64)
    if numbers.dtype == float:
        return numbers
    return pd.Series(values, index=numbers.index, name=numbers.name)


def _check_mixture(
    column: pd.Series, line: int, words: pd.Series, n_numbers: int, notes: list[str]
) -> None:
    """Stop if `words` look like slips in a column of numbers, which would turn it into text."""
    name, word = column.name, words.iloc[0]
    if is_number(word) and n_numbers and words.map(is_number).all():
        raise ValueError(
            f"Column {name!r} has {word!r} on line {line}, whose decimal mark is not that of the "
            f"other numbers. Name the mark with decimal='.' or decimal=',', or take the column "
            f"as categories with text={[name]!r}."
        )
    is_scale = n_numbers <= min(_FEW, len(column) / 5)
    are_slips = len(words) <= max(min(3, n_numbers), n_numbers / 10) or all(
        re.fullmatch(r"[(<>~≤≥]? ?[\d.,]+ ?[-)*%]?", word) for word in words
    )
    if n_numbers and are_slips and not is_scale:
        raise ValueError(
            f"Column {name!r} holds numbers, but line {line} has {listed([word])}. Correct it, "
            f"count it as a gap with missing={[word[:60]]!r}, pass over the line with "
            f"skip=[{line}], or take the column as categories with text={[name]!r}."
        )
    if n_numbers and is_scale:
        notes.append(
            f"Read {name!r} as categories, since it has {listed(words, 3)} among its numbers. "
            f"If that marks a gap, say so with missing={[word[:60]]!r}."
        )


def _key(words: pd.Series) -> pd.Series:
    return words.str.normalize("NFKC").str.lower().str.removesuffix(".")


def _one_spelling(
    cells: pd.Series, counts: pd.Series, name: str, is_class: bool, notes: list[str]
) -> pd.Series:
    """Give words that differ only in case, or by a full stop, their commonest spelling."""
    keys = _key(cells)
    if keys.nunique() == cells.nunique():
        return cells
    rows = counts[cells.index].groupby(cells).sum().sort_values(ascending=False, kind="stable")
    spellings = rows.index.to_series()
    commonest = spellings.groupby(_key(spellings)).transform("first")
    rarer = spellings[spellings != commonest]
    pair = f"{listed(rarer[:1])} and {listed(commonest[rarer.index[:1]])}"
    # In codes such as the genotypes AA, Aa and aa, the case is the meaning.
    if keys.str.len().max() <= 2 and not _key(rarer).isin(_SHORT_WORDS).all():
        if not is_class:
            return cells
        raise ValueError(
            f"The classes {pair} differ only in case. If they are two classes, say so with "
            f"text={[name]!r}; if they are one, spell it one way."
        )
    notes.append(
        f"In {name!r}, took spellings such as {pair} as one. To keep them apart: text={[name]!r}."
    )
    return cells.map(commonest)
