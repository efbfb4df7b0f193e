"""How firmly the first measurements settle a row: a vote among plausible values for the rest."""

from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from dslib.advice.models import Fit
from dslib.classifiers import majority, nearest_rows

_COMMON = 8  # training rows whose residuals are tried on every row, with both signs
_NEAREST = 16  # and training rows whose residuals are tried on the rows near them
_MOST_ROWS, _LEAST_ROWS, _MOST_CELLS = 2000, 100, 2_000_000  # of the sample that they come from


class Sample(NamedTuple):
    """Some of a fit's training rows, in random order."""

    rows: np.ndarray
    encoded: np.ndarray


def sample(fit: Fit, seed: int) -> Sample:
    """Every fit draws from one shuffle, so the folds test much the same rows as the final plan."""
    shuffled = np.random.default_rng(seed).permutation(len(fit.data.y))
    size = np.clip(_MOST_CELLS // len(fit.sources), _LEAST_ROWS, _MOST_ROWS)
    rows = shuffled[np.isin(shuffled, fit.rows)][:size]
    return Sample(rows, fit.encoded(rows))


class Vote:
    """Decides a row from the `kept` columns, by its estimate with various residuals added.

    The residuals of the nearest training rows correct a linear estimate where the columns' relation
    is curved, and say how uncertain it is just there. The common ones cover what they miss.
    """

    def __init__(self, fit: Fit, kept: np.ndarray, training: Sample) -> None:
        self.estimation, self._rows = fit.estimation(kept), training.rows
        regression, encoded = self.estimation.regression, training.encoded
        self._spread = fit.correlations.spread[regression.kept]
        self._points = encoded[:, regression.kept] / self._spread
        errors = encoded[:, ~regression.kept] - regression.estimates(encoded)
        self._residuals = errors * regression.inflation

    def __call__(
        self, encoded: np.ndarray, measured: pd.DataFrame, rows: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each row's commonest decision, and how many of its versions were decided otherwise.

        Given their positions `rows` in the table, training rows do not get their own residuals.
        """
        regression, common = self.estimation.regression, self._residuals[:_COMMON]
        nearby = (self._residuals[ranked] for ranked in self._nearest(encoded, rows).T)
        versions = regression.versions(encoded, chain([0.0], common, -common, nearby))
        decisions = self.estimation.model.predict_versions(versions, measured).T
        codes, labels = pd.factorize(decisions.ravel())
        winners = majority(np.arange(decisions.size).reshape(decisions.shape), codes)
        return labels[winners], (codes.reshape(decisions.shape) != winners[:, None]).sum(axis=1)

    def _nearest(self, encoded: np.ndarray, rows: np.ndarray | None) -> np.ndarray:
        points = encoded[:, self.estimation.regression.kept] / self._spread
        own = None if rows is None else pd.Index(self._rows).get_indexer(pd.Index(rows))
        count = min(_NEAREST, len(self._points) - 1)
        return nearest_rows(self._points, points, count, left_out=own)
