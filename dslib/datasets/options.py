"""What the caller of `read_table` has settled, and how a column is named."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from dslib._checks import check_choice, check_count

Column = str | int
Columns = Column | Iterable[Column] | None

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}


@dataclass
class Options:
    """The arguments of `read_table` that bear on reading cells; it documents them."""

    target: Column | None = None
    text: Any = None  # this and the next two become lists
    missing: Any = None
    skip: Any = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        check_choice("decimal mark", self.decimal, [None, ".", ","])
        check_choice("value of header", self.header, [None, True, False])
        self.separator = mark = _SEPARATOR_NAMES.get(self.separator or "", self.separator)
        if mark is not None and (len(mark.encode()) != 1 or mark in '"\r\n'):
            raise ValueError(f"separator must be one plain character, or 'tab'; got {mark!r}.")
        self.text = as_list(self.text)
        self.missing = [str(gap).strip() for gap in as_list(self.missing)]
        self.skip = [check_count("A line to skip", line) for line in as_list(self.skip)]


def as_list(value: Any) -> list[Any]:
    """Let a single value stand for a list of one."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def loosely(name: object) -> str:
    """The form in which names that differ only by case and spacing are equal."""
    return " ".join(str(name).casefold().split())


def find_column(names: Sequence[str], wanted: Column) -> str:
    """Return the name that `wanted` means: a name in any case, or a position from 0."""
    if not isinstance(wanted, Integral):
        if wanted in names:
            return str(wanted)
        matches = [name for name in names if loosely(name) == loosely(wanted)]
        if len(matches) == 1:
            return matches[0]
        if matches or not str(wanted).removeprefix("-").isdecimal():
            check_choice("column", wanted, matches or names)
    position = int(wanted)
    if not -len(names) <= position < len(names):
        raise ValueError(
            f"There is no column at position {position}: they run from 0 to {len(names) - 1}."
        )
    return names[position]


def find_columns(names: Sequence[str], wanted: Columns) -> list[str]:
    """`find_column` for any number of columns, without repeats."""
    return list(dict.fromkeys(find_column(names, column) for column in as_list(wanted)))


def listed(items: Iterable[Any], most: int = 6) -> str:
    """Quote the first few `items` for a message, each cut to a readable length."""
    items = [str(item) for item in items]
    quoted = [repr(item if len(item) <= 60 else f"{item[:57]}...") for item in items[:most]]
    return ", ".join(quoted) + (f" and {len(items) - most:,} more" if len(items) > most else "")
