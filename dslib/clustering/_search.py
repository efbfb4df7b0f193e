"""The two searches, each an endless series of climbs on one table."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import reduce
from itertools import count, cycle, islice
from typing import NamedTuple

import numpy as np

from dslib._progress import checkpoint, track
from dslib.clustering import _climb
from dslib.clustering._climb import METRICS, NO_MOVE, PRECOMPUTED, ROW_MASK, TIE, Geometry
from dslib.clustering._distances import pairwise_distances

_DISTANCE_BYTES = 2**28  # a larger distance matrix is not stored, but recomputed as needed
_NEIGHBOR_BYTES = 2**28
_QUICK_ROWS = 3000  # up to here, a call of the compiled code returns within a moment
_N_DRAWS = 256  # steps in one such call


class Run(NamedTuple):
    """A finished climb. Step 0 is its start."""

    fitness: float
    start: np.ndarray
    moves: np.ndarray  # the row inserted or deleted to reach each later step
    n_clusters: np.ndarray  # by step
    n_wrong: np.ndarray  # by step

    def representatives(self, step: int | None = None) -> np.ndarray:
        """Return the representatives at a step, by default the last, in the table's order."""
        return np.flatnonzero(np.bincount(np.concatenate([self.start, self.moves[:step]])) & 1)


def _geometry(X: np.ndarray, metric: str) -> Geometry:
    """Sort each row's neighbours by distance."""
    n = len(X)
    if metric != "precomputed" and 8 * n**2 <= _DISTANCE_BYTES:
        X, metric = pairwise_distances(X, metric, squared=True), "precomputed"
    code, rows = METRICS.index(metric), np.arange(n, dtype=np.uint32)
    columns = np.empty((0, n)) if code == PRECOMPUTED else np.array(X.T, order="C")
    compact = np.dtype(np.uint16 if n < 2**16 else np.uint32)
    n_listed = min(n, _NEIGHBOR_BYTES // compact.itemsize // n)
    neighbors, keys = np.empty((n, n_listed), compact), np.empty(n, np.int64)
    for row in track(range(n), n, "Listing neighbours") if n > _QUICK_ROWS else range(n):
        checkpoint()
        _climb.sort_keys(X, code, row, rows, columns, keys)
        if n_listed < n:
            keys.partition(n_listed - 1)
        neighbors[row] = np.sort(keys[:n_listed]) & ROW_MASK
    return Geometry(X, columns, code, rows, neighbors, np.zeros(1, np.bool_))


class Climber:
    """Climbs on one table. `penalty[k]` is the part of q that k clusters cost."""

    def __init__(
        self, X: np.ndarray, y: np.ndarray, metric: str, penalty: np.ndarray, seed: int
    ) -> None:
        self.geometry, self.penalty = _geometry(X, metric), penalty
        self.n_rows, self.n_classes = len(y), int(y.max()) + 1
        self.first_copy = self.geometry.neighbors[:, 0].astype(np.int64)
        self._state = _climb.new_state(y, self.first_copy == np.arange(len(y)))
        self._candidates = np.flatnonzero(self._state.allowed)
        self.rng = np.random.default_rng(seed)
        # Ties have a stream of their own, so that a longer search begins like a shorter one.
        self._ties, self._draws = self.rng.spawn(1)[0], np.empty(0)

    def random_start(self) -> np.ndarray:
        """Draw c + 1 to 2c representatives, or all the distinct rows if they are fewer."""
        shuffled, c = self.rng.permutation(self._candidates), self.n_classes
        return shuffled[: c + 1 + int(c * self.rng.random())]

    def discard_draws(self) -> None:
        """Move on to the next block of the numbers that break ties."""
        if not len(self._draws):
            self._ties.random(_N_DRAWS)
        self._draws = np.empty(0)

    def climb(self, start: np.ndarray, nearby: bool = False) -> Run:
        """Climb from `start`. If that is `nearby` the last climb's end, reuse its scores."""
        moves = start
        if nearby:
            wanted, chosen = np.zeros(self.n_rows, bool), self._state.chosen
            wanted[start] = True
            # Insertions come first, so that there is always a representative.
            moves = np.concatenate([(wanted > chosen).nonzero()[0], (wanted < chosen).nonzero()[0]])
        else:
            _climb.clear(self._state)
        parts = [self._advance(moves)]
        while parts[-1][-1, 2] != NO_MOVE:
            parts.append(self._advance(moves[:0]))
        k, n_wrong, made = np.concatenate(parts).T
        return Run(n_wrong[-1] / self.n_rows + self.penalty[k[-1]], start, made[:-1], k, n_wrong)

    def _advance(self, moves: np.ndarray) -> np.ndarray:
        checkpoint()
        if not len(self._draws):
            self._draws = self._ties.random(_N_DRAWS)
        arguments = self.geometry, self._state, moves, self.penalty, self._draws
        if self.n_rows <= _QUICK_ROWS:
            steps = _climb.climb(*arguments)
        else:  # compiled code cannot see Ctrl-C, so this thread stays in Python to watch for it
            with ThreadPoolExecutor(1, "dslib-climb") as pool:
                try:
                    future = pool.submit(_climb.climb, *arguments)
                    while wait([future], 0.1).not_done:
                        checkpoint()
                except BaseException:
                    self.geometry.stop[0] = True
                    raise
            steps = future.result()
        self._draws = self._draws[len(steps) :]
        return steps


def restarts(climber: Climber, init: np.ndarray | None) -> Iterator[Run]:
    """Climb from `init`, if it is given, and then from random starts without end."""
    for number in count(1):
        yield climber.climb(init if number == 1 and init is not None else climber.random_start())
        if number % max(2**13 // climber.n_rows, 1) == 0:
            climber.discard_draws()  # part of what a seed means: without it, results would change


def iterated(climber: Climber, init: np.ndarray | None) -> Iterator[Run]:
    """Iterated local search: perturb the current solution, climb, and accept it if no worse.

    Where few clusters are enough, starting afresh does about as well. So until the solution is a
    quarter ahead of the best random restart, about half of the climbs keep little or nothing of
    it. A solution that has long stagnated is abandoned.
    """
    fresh, best_restart, local = restarts(climber, init), np.inf, [_scatter, _rebuild, _replace]
    # Restarts (None) come together, since a perturbed climb reuses the scores of the one before.
    exploring = cycle([*local, _shrink] * 2 + [None] * 3)
    refining = cycle([*local * 3, _shrink])
    while True:
        yield (current := next(fresh))
        best_restart = min(best_restart, current.fitness)
        rows, n_failures = current.representatives(), 0
        while n_failures < 20 * len(rows):  # a larger set has more ways to improve
            perturb = next(exploring if current.fitness > 0.75 * best_restart else refining)
            if perturb is None:
                run = next(fresh)
                best_restart = min(best_restart, run.fitness)
            else:
                kept, added = perturb(climber, rows)
                start = np.bincount(np.concatenate([kept, climber.first_copy[added]])).nonzero()[0]
                run = climber.climb(start, nearby=True)
            yield run
            n_failures = 0 if run.fitness < current.fitness - TIE else n_failures + 1
            if run.fitness <= current.fitness + TIE:
                current, rows = run, run.representatives()


def _scatter(climber: Climber, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Drop a tenth of the representatives, and add three random rows for every ten.

    The climb deletes useless additions, and some help only in pairs, which single moves miss.
    """
    rng, k = climber.rng, len(rows)
    kept = rng.permutation(rows)[int(0.1 * k + rng.random()) :]
    return kept, rng.integers(climber.n_rows, size=int(0.3 * k) + 1)


def _rebuild(climber: Climber, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Replace up to four representatives near a random row by twice as many from that region."""
    rng, chosen = climber.rng, np.zeros(climber.n_rows, bool)
    chosen[rows] = True
    around = climber.geometry.neighbors[rng.integers(climber.n_rows)]
    places, n_dropped = chosen[around].nonzero()[0], 1 + int(rng.random() * min(len(rows) / 2, 4))
    chosen[around[places[:n_dropped]]] = False
    region = places[n_dropped] + 1 if len(places) > n_dropped else len(around)
    return chosen.nonzero()[0], around[rng.integers(region, size=2 * n_dropped + 1)]


def _replace(climber: Climber, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Drop up to three representatives and add one random row fewer: the climb fills the gap."""
    rng = climber.rng
    n_dropped = 1 + int(rng.random() * min(len(rows) - 1, 3))
    n_added = n_dropped - 1 if len(rows) > 1 else 1
    return rng.permutation(rows)[n_dropped:], rng.integers(climber.n_rows, size=n_added)


def _shrink(climber: Climber, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Keep fewer than half of the representatives: single deletions cannot reach a simpler set."""
    shuffled = climber.rng.permutation(rows)
    return shuffled[: max(1, int(len(rows) * climber.rng.random() / 2))], rows[:0]


def best_of(runs: Iterator[Run], n_climbs: int) -> Run:
    """Return the earliest of the best among the first `n_climbs` runs."""
    tracked = track(islice(runs, n_climbs), n_climbs, "Climbing")
    return reduce(lambda best, run: run if run.fitness < best.fitness - TIE else best, tracked)
