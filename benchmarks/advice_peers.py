"""Two stages beside the usual ways to select columns and retrain, at the same kappa.

Each peer gives a set of every size, and is then allowed to pick among them with hindsight, on the
very rows that judge it.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import RFE, SequentialFeatureSelector
from sklearn.metrics import cohen_kappa_score
from sklearn.pipeline import Pipeline

import dslib
from benchmarks.advice_savings import TABLES, by_goal, means, thirds

_SEQUENTIAL_COLUMNS = 20  # beyond this, backward selection takes too long


class Set(NamedTuple):
    share: float  # of the columns
    kappa: float


def _weights(fitted: Any) -> np.ndarray | None:
    last = fitted[-1] if isinstance(fitted, Pipeline) else fitted
    return getattr(last, "coef_", getattr(last, "feature_importances_", None))


def by_elimination(model: Any, X: np.ndarray, y: pd.Series) -> np.ndarray:
    """The order of the sets among which RFECV chooses. Boosting has no weights of its own."""
    if _weights(clone(model).fit(X, y)) is None:
        model = dslib.classifiers.make("logistic")
    elimination = RFE(model, n_features_to_select=1, importance_getter=_weights)
    return np.argsort(elimination.fit(X, y).ranking_)


def by_importance(model: Any, X: np.ndarray, y: pd.Series) -> np.ndarray:
    return np.argsort(-RandomForestClassifier(random_state=0).fit(X, y).feature_importances_)


def sequentially(model: Any, X: np.ndarray, y: pd.Series) -> np.ndarray:
    left, gone = np.arange(X.shape[1]), []
    while len(left) > 1:
        step = SequentialFeatureSelector(
            model, n_features_to_select=len(left) - 1, direction="backward", cv=3
        )
        stays = step.fit(X[:, left], y).get_support()
        left, gone = left[stays], [*left[~stays], *gone]
    return np.array([*left, *gone])


def peer_sets(data: dslib.Dataset, classifier: str | None) -> tuple[list[Set], Set]:
    """The best peer's set of each size; and the set that the model's own screen lets through.

    A peer takes the place of that screen, so it retrains only the steps that follow it.
    """
    sizes = range(1, data.X.shape[1] + 1)
    peers = [by_elimination, by_importance] + [sequentially] * (len(sizes) <= _SEQUENTIAL_COLUMNS)
    originals, runs, n_screened = [], [], []
    for seen, unseen in thirds(data):
        advice = dslib.recommend(seen, classifier)
        prepare, model = advice.model["prepare"], advice.model["classify"]
        X, new = prepare.transform(seen.X), prepare.transform(unseen)
        assert X.shape[1] == len(sizes)
        is_screened = advice.classifier.startswith("screened")
        n_screened.append((model[0].transform(X) if is_screened else X).shape[1])
        model = model[1:] if is_screened else model
        orders = [peer(model, X, seen.y) for peer in peers]
        sets = [np.sort(order[:k]) for order in orders for k in sizes]
        runs.append([clone(model).fit(X[:, kept], seen.y).predict(new[:, kept]) for kept in sets])
        originals.append(advice.model.predict(unseen))
    kappas = [cohen_kappa_score(np.hstack(originals), run) for run in np.hstack(runs)]
    best = np.reshape(kappas, (len(peers), -1)).max(axis=0)
    found = [Set(k / len(sizes), kappa) for k, kappa in zip(sizes, best, strict=True)]
    return [*found, Set(1, 1)], Set(np.mean(n_screened) / len(sizes), 1)


def beside(table: pd.DataFrame, choices: list[list[Set]], peers: str) -> None:
    """Print the peers' least sets, under the laxest threshold at which their mean kappa is ours."""
    table = table[["measured in stages", "kappa in stages"]].copy()
    for threshold in np.linspace(0.8, 1, 201):
        least = [min(one for one in sets if one.kappa >= threshold) for sets in choices]
        table[["peers keep", "kappa of peers"]] = least
        if table["kappa of peers"].mean() >= table["kappa in stages"].mean():
            break
    table.loc["mean"] = means(table)
    ratio = table.loc["mean", "measured in stages"] / table.loc["mean", "peers keep"]
    print(table.round(3).to_string())
    print(f"two stages take {ratio:.2f} of the measurements of {peers}  target 0.5", flush=True)


def main() -> None:
    for classifier in (None, "logistic"):
        # Plain logistic regression on ozone is no better than guessing, so it gets no advice.
        tables = {name: dslib.load(name) for name in TABLES if not classifier or name != "ozone"}
        found = [peer_sets(data, classifier) for data in tables.values()]
        for goal, ours in by_goal(tables, classifier).items():
            print(f"{classifier or 'default model'}, kappa={goal}")
            beside(ours, [sets for sets, _ in found], "the best peer")
            if classifier is None:
                with_screen = [[*sets, screened] for sets, screened in found]
                beside(ours, with_screen, "the best peer or the model's own screen")
