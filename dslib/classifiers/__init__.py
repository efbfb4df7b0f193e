"""The perceptron, nearest neighbours and scikit-learn's classifiers, by name."""

from dslib.classifiers._neighbors_search import (
    leave_one_out_with_each,
    majority,
    nearest_in,
    nearest_rows,
)
from dslib.classifiers.names import NAMES, THESIS, make
from dslib.classifiers.neighbors import NearestNeighbors
from dslib.classifiers.perceptron import Perceptron, epoch_orders

__all__ = [
    "NAMES",
    "THESIS",
    "NearestNeighbors",
    "Perceptron",
    "epoch_orders",
    "leave_one_out_with_each",
    "majority",
    "make",
    "nearest_in",
    "nearest_rows",
]
