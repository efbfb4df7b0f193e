"""PCA at every k, with nearest neighbours and the perceptron, against the fastest plain way."""

from functools import partial

import pandas as pd

import dslib
from benchmarks import peers
from benchmarks.timing import report, seconds
from dslib.classifiers._perceptron_training import _all_orders


def sweep(data: dslib.Dataset) -> pd.DataFrame:
    _all_orders.cache_clear()  # a user's study does not follow a like one
    return dslib.compare(data, reducers=["pca"]).scores


def target(data: dslib.Dataset) -> float:
    """The ratio to hold. A narrow table has few k to share the work between."""
    n_rows, n_columns = data.X.shape
    if n_columns >= 7000:
        return 8
    if n_rows <= 1000:
        return 25 if n_columns >= 15 else 4
    return 10 if n_rows <= 20_000 and n_columns >= 10 else 4


def race(data: dslib.Dataset, one_job: bool = True) -> None:
    ks = sorted(set(sweep(data)["k"]))
    ways = {
        "loop": partial(peers.loop, data, ks),
        "2 jobs": partial(peers.grid_search, data, ks, 2),
    }
    if one_job:
        ways["1 job"] = partial(peers.grid_search, data, ks, 1)
    peers.grid_search(dslib.load("iris"), [1], 2)  # start the worker processes off the clock
    times = {name: seconds(way) for name, way in ways.items()}
    fastest = min(times, key=times.__getitem__)
    ours = seconds(partial(sweep, data))
    report(f"{peers.label(data)} ({fastest})", ours, times[fastest], target(data))


def main() -> None:
    small = "iris wine heart vehicle breast-cancer student ionosphere sonar colon"
    for name in small.split():
        race(dslib.load(name))
    for shape in [(1000, 6), (1000, 15), (1000, 40), (2000, 10), (5000, 6)]:
        race(peers.generated(*shape))
    for name in ("digits", "segment", "weather", "waveform", "leukemia"):
        race(dslib.load(name), one_job=False)
    race(peers.generated(20_000, 20), one_job=False)
