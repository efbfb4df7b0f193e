"""Tables with a class column: the bundled ones and your own."""

from dslib._bundled import DATA
from dslib.datasets.catalogue import NAMES, THESIS, load
from dslib.datasets.dataset import SCALES, Dataset, Origin, as_frame
from dslib.datasets.giveaways import GIVES_AWAY, giveaway_note, strengths
from dslib.datasets.names import Columns, as_list, counted, find_columns, listed, loosely
from dslib.datasets.reading import (
    ClassColumnNeeded,
    can_decide,
    for_model,
    read_cells,
    read_like,
    read_prices,
    read_table,
)
from dslib.datasets.saving import as_csv, save_table, table_destination

EXAMPLE = DATA / "pupils-messy.csv"  # a file to practise on

__all__ = [
    "EXAMPLE",
    "GIVES_AWAY",
    "NAMES",
    "SCALES",
    "THESIS",
    "ClassColumnNeeded",
    "Columns",
    "Dataset",
    "Origin",
    "as_csv",
    "as_frame",
    "as_list",
    "can_decide",
    "counted",
    "find_columns",
    "for_model",
    "giveaway_note",
    "listed",
    "load",
    "loosely",
    "read_cells",
    "read_like",
    "read_prices",
    "read_table",
    "save_table",
    "strengths",
    "table_destination",
]
