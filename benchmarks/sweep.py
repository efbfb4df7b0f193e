"""PCA at every k, with nearest neighbours and the perceptron, against the fastest plain way."""

from functools import partial

import pandas as pd

import dslib
from benchmarks import peers
from benchmarks.timing import report, seconds


def sweep(data: dslib.Dataset) -> pd.DataFrame:
    return dslib.compare(data, reducers=["pca"]).scores


def race(data: dslib.Dataset, target: float, one_job: bool = True) -> None:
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
    report(f"{peers.label(data)} ({fastest})", ours, times[fastest], target)


def main() -> None:
    small = "iris glass wine heart vehicle breast-cancer student ionosphere sonar colon"
    for name in small.split():
        race(dslib.load(name), 25)
    for shape in [(1000, 6), (600, 12, 5), (1000, 40)]:
        race(peers.generated(*shape), 25)
    for name in ("digits", "segment", "weather", "waveform"):
        race(dslib.load(name), 8)
    race(peers.generated(5000, 6), 8)
    race(peers.generated(20_000, 20), 8, one_job=False)
    race(dslib.load("leukemia"), 4, one_job=False)
