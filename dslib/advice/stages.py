"""Measure a few columns for every row, and the rest only for the rows that stay in doubt."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from dslib.advice.changes import Figures, Outcome, upper_bound
from dslib.advice.doubt import Vote, sample
from dslib.advice.encoding import select
from dslib.advice.models import Fit
from dslib.advice.tradeoff import sizes
from dslib.advice.trials import Decide, Trials

_TOLERANCES = (0, 1, 2, 4, 7)  # dissenting versions, of 33, that still leave a row out of doubt
_WORTHWHILE = 0.9  # of the cost of one set


class _Plan(NamedTuple):
    cost: float
    size: int  # of the first stage
    tolerance: int | None  # None if there is no second stage
    share_in_doubt: float


@dataclass(repr=False, eq=False)
class Staged(Figures):
    """A plan in two stages. It has `overall`, `changes`, `recall` and `scores`, as an Advice does.

    Attributes
    ----------
    first, rest : list of str
        The columns to measure for every row, and those to measure only for a row in doubt. Columns
        that the model never reads are in neither.
    share_in_doubt : float
        Among held-out rows.
    cost, saving : float
        The mean cost of a row, and the share of the full cost that this saves.
    worthwhile : bool
        Whether it is clearly cheaper than the recommended single set.
    """

    vote: Vote
    tolerance: int | None
    second_stage: Pipeline
    rest: list[str]
    outcome: Outcome
    share_in_doubt: float
    cost: float
    saving: float
    worthwhile: bool
    rest_may_be_missing: bool  # as it is in some training row

    @property
    def first(self) -> list[str]:
        return self.vote.estimation.kept

    def in_doubt(self, X: pd.DataFrame) -> np.ndarray:
        """From the `first` columns: which rows need the rest."""
        return self.first_stage(X)[1]

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        """Decide each row. The `rest` may be missing wherever a row is not in doubt."""
        decisions, in_doubt = self.first_stage(X)
        if in_doubt.any():
            doubtful = X[in_doubt]
            unmeasured = select(doubtful, self.rest).isna().all(axis=1)
            if unmeasured.any() and not self.rest_may_be_missing:
                raise ValueError(
                    f"Row {unmeasured.idxmax()} is in doubt, but has only the first measurements. "
                    "Measure the rest for the rows that in_doubt marks."
                )
            decisions[in_doubt] = self.second_stage.predict(doubtful)
        return decisions

    def first_stage(self, X: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """From the `first` columns: each row's decision so far, and whether it is in doubt."""
        if self.tolerance is None:
            return np.asarray(self.second_stage.predict(X)), np.zeros(len(X), bool)
        decisions, dissent = self.vote(*self.vote.estimation.read(X))
        return decisions, dissent > self.tolerance

    def __repr__(self) -> str:
        return (
            f"<Staged: {len(self.first)} column(s) for every row, {len(self.rest)} more for "
            f"{self.share_in_doubt:.0%} of the rows; {self.overall['share']:.1%} change>"
        )


def _scan(seed: int, fit: Fit, sets: list[np.ndarray], rows: np.ndarray) -> np.ndarray:
    """The vote from each set of columns, as [set, decision or dissent, row]."""
    encoded, X, training, found = fit.encoded(rows), fit.data.X.iloc[rows], sample(fit, seed), []
    for kept in sets:
        decisions, dissent = Vote(fit, kept, training)(encoded, X.loc[:, kept], rows)
        found.append([fit.positions(decisions), dissent])
    return np.array(found)


def _decide(tolerance: Any, seed: int, fit: Fit, sets: list[np.ndarray], rows: Any) -> np.ndarray:
    """The decisions after both stages, as [set, row]."""
    decisions, dissent = _scan(seed, fit, sets, rows).swapaxes(0, 1)
    return np.where(dissent > tolerance, fit.predict(rows), decisions)


def plan(trials: Trials, forced: np.ndarray, one_set: float) -> Staged:
    """The cheapest plan that meets the goal; at worst, all that the model reads come first.

    `one_set` is the cost that two stages must beat to be worth the trouble.
    """
    final, prices, seed, in_use = trials.final, trials.prices, trials.folds.seed, trials.in_use
    unchanged = trials.outcome(trials.original, certain=in_use.all())
    chosen = _Plan(prices.cost(in_use), trials.places[in_use].max() + 1, None, 0.0), unchanged
    for option in sorted(_promising(trials, forced)):
        decide = partial(_decide, option.tolerance, seed)
        (outcome,) = trials.test(decide, [option.size], "Two stages")
        first = trials.places < option.size
        if trials.goal.slack(outcome) >= 0 and _borne_out(outcome, decide, trials.fits[0], first):
            chosen = option, outcome
            break
    option, outcome = chosen
    first = trials.places < option.size
    return Staged(
        Vote(final, first, sample(final, seed)),
        option.tolerance,
        final.reduced(in_use, retrain=False),
        prices.columns[in_use & ~first].tolist(),
        outcome,
        share_in_doubt=option.share_in_doubt,
        cost=float(option.cost),
        saving=float(1 - option.cost / prices.costs.sum()),
        worthwhile=bool(option.cost < _WORTHWHILE * one_set),
        rest_may_be_missing=bool(final.data.X.loc[:, in_use & ~first].isna().all(axis=1).any()),
    )


def _borne_out(outcome: Outcome, decide: Decide, tested: Fit, first: np.ndarray) -> bool:
    """Whether the final plan does about as well on its own rows as the folds' plans did.

    The final model may lean on other columns than theirs. But a model that memorises is always
    harder to predict on its own rows, so a `tested` fold's own rows are a yardstick too.
    """
    if not outcome.others:  # rows were set aside, so the final plan itself was tested
        return True
    original, in_stages = outcome.others[-1]
    share, n_rows = (original != in_stages).mean(), outcome.independent()
    if share <= upper_bound(outcome.overall["share"], n_rows):
        return True
    usual = (decide(tested, [first], tested.rows)[0] != tested.own).mean()
    return bool(share <= upper_bound(usual, n_rows))


def _promising(trials: Trials, forced: np.ndarray) -> Iterator[_Plan]:
    """Plans that meet the goal in the folds, until the first stage alone costs more than one."""
    places, prices = trials.places, trials.prices
    scan = partial(_scan, trials.folds.seed)
    full = best = prices.cost(trials.in_use)
    for size in sizes(len(np.unique(places[forced])), places.max() + 1, growth=0.3):
        if (first := prices.cost(places < size)) >= best:
            return
        sets = [[places < size]] * len(trials.fits)
        decisions, dissent = trials.held_out(scan, sets, "Two stages")[0]
        for tolerance in _TOLERANCES:
            in_doubt = dissent > tolerance
            outcome = trials.outcome(np.where(in_doubt, trials.original, decisions))
            if trials.goal.slack(outcome) >= 0:
                cost = first + in_doubt.mean() * (full - first)
                best = min(best, cost)
                yield _Plan(cost, size, tolerance, float(in_doubt.mean()))
