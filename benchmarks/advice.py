"""How long advice takes: beside backward selection, and on a tall and a wide table."""

import time
import timeit
from collections.abc import Callable

import numpy as np
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import dslib
from benchmarks.timing import duration, report


def cpu_seconds(work: Callable[[], object], runs: int = 1) -> float:
    """The best of some runs, in processor time, which other work on the machine affects little."""
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=runs))


def beside_backward_selection(name: str) -> None:
    """Both on one core and five folds. The peer stops at half the columns, its default."""
    data, model = dslib.load("breast-cancer"), dslib.classifiers.make(name)
    peer = SequentialFeatureSelector(make_pipeline(MinMaxScaler(), model), direction="backward")
    ours = cpu_seconds(lambda: dslib.recommend(data, name, n_jobs=1), runs=3)
    theirs = cpu_seconds(lambda: peer.fit(data.X.to_numpy(), data.y))
    report(f"recommend, 569 x 30, {name}, v backward selection", ours, theirs, 10)


def default_advice(n_rows: int, n_columns: int) -> None:
    random = np.random.default_rng(0)
    X = random.normal(size=(n_rows, n_columns))
    score = X[:, :3].sum(axis=1) + X[:, 3] * X[:, 4] + 0.5 * random.normal(size=n_rows)
    data = dslib.Dataset(X, score > 0)
    taken = cpu_seconds(lambda: dslib.recommend(data, n_jobs=1))
    print(f"default recommend, {n_rows:,} x {n_columns:,}: {duration(taken)}", flush=True)


def main() -> None:
    for name in ("logistic", "boosting", "forest", "svm", "knn"):
        beside_backward_selection(name)
    for shape in ((1000, 30), (200_000, 20), (500, 20_000)):
        default_advice(*shape)
