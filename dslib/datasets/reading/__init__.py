"""Everything that turns a file into a `Dataset`.

`formats` splits a file into raw cells, `table` gives them a row per example, and `reader`
interprets the columns (`cells`) and leaves out those that are not measurements (`screening`).
"""

from dslib.datasets.reading.layout import UNNAMED
from dslib.datasets.reading.new_rows import read_like
from dslib.datasets.reading.numbers import GAPS, is_number, parse_numbers, tidy
from dslib.datasets.reading.own_model import can_decide, for_model
from dslib.datasets.reading.prices import read_prices
from dslib.datasets.reading.reader import read_table
from dslib.datasets.reading.table import read_cells
from dslib.datasets.reading.target import ClassColumnNeeded

__all__ = [
    "GAPS",
    "UNNAMED",
    "ClassColumnNeeded",
    "can_decide",
    "for_model",
    "is_number",
    "parse_numbers",
    "read_cells",
    "read_like",
    "read_prices",
    "read_table",
    "tidy",
]
