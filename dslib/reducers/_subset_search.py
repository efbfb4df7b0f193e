"""The search behind `Direct`: the k columns with the best (min r + max r) / 2."""

from copy import copy
from itertools import chain, combinations
from math import comb

import numpy as np

from dslib.reducers._columns import TIE, best_first
from dslib.reducers._pairs import BLOCK, Pairs, extremes

_WINDOW = 100  # columns, around the cut, that a swap may touch
_WATCHED = 384  # pairs, roughly, at each end of r that bound a swap's score
_SAMPLING = 64  # one pair in this many is enough to find those ends
_OUT_IN = np.array([-1.0, 1.0])


class SubsetSearch:
    """Finds the subset for any k, sharing the work that does not depend on k."""

    def __init__(self, pairs: Pairs, varies: np.ndarray, budget: float) -> None:
        self.pairs, self.budget = pairs, budget
        self.ranking = best_first(varies, *pairs.alone)
        self.means = pairs.alone[1]
        self.useful = np.flatnonzero(self.means > 0)
        self._start: _Subset | None = None

    def best(self, k: int) -> tuple[np.ndarray, bool]:
        """The subset, in the table's order, and whether it is known to be the best."""
        if k == 1 or k >= len(self.useful):
            return np.sort(self.ranking[:k]), True
        if comb(len(self.useful), k) * len(self.pairs) <= self.budget:
            return self._enumerate(k), True
        return self._swap(k), False

    def _enumerate(self, k: int) -> np.ndarray:
        n_useful = len(self.useful)
        size = min(k, n_useful - k)  # naming the columns left out can be shorter
        flat = chain.from_iterable(combinations(range(n_useful), size))
        subsets = np.fromiter(flat, np.intp).reshape(-1, size)
        if size < k:
            subsets = np.ascontiguousarray(subsets[::-1])  # so that earlier columns win ties
        signs = np.full(size, 1.0 if size == k else -1.0)
        low, high = np.full(len(subsets), np.inf), np.zeros(len(subsets))
        for start in range(0, len(self.pairs), 8 * BLOCK):
            shares = self.pairs.shares(self.useful, slice(start, start + 8 * BLOCK))
            extremes(np.full(shares.shape[1], float(size < k)), shares, subsets, signs, low, high)
        best = best_first((low + high) / 2, self.means[self.useful][subsets] @ signs)[0]
        named = self.useful[subsets[best]]
        return named if size == k else np.setdiff1d(self.useful, named)

    def _swap(self, k: int) -> np.ndarray:
        first = max(0, min(k - _WINDOW // 2, len(self.useful) - _WINDOW))
        window = np.sort(self.ranking[first : min(first + _WINDOW, len(self.useful))])
        kept = np.isin(window, self.ranking[:k])
        if self._start is None or not np.array_equal(window, self._start.window):
            self._start = _Subset(self.pairs, self.ranking[:first], window, kept)
        for column in np.flatnonzero(kept != self._start.kept).tolist():  # one, in a sweep over k
            self._start.toggle(column)
            self._start.tighten(column)
        subset = self._start.copy()
        while (swap := _best_swap(subset, self.means[window])) is not None:
            for column in swap[::-1]:
                subset.toggle(column)
        return np.sort(np.concatenate([self.ranking[:first], window[subset.kept]]))


class _Subset:
    """The `fixed` columns and some of the `window`, with each pair's r."""

    def __init__(
        self, pairs: Pairs, fixed: np.ndarray, window: np.ndarray, kept: np.ndarray
    ) -> None:
        self.pairs, self.window, self.kept = pairs, window, kept
        self.shares = pairs.shares(window)
        self.r = pairs.r(fixed) + kept @ self.shares
        # At least each pair's largest share among the columns left out: all that a swap can add.
        self.peak = self.shares.max(axis=0, where=~kept[:, None], initial=0)

    def copy(self) -> "_Subset":
        twin = copy(self)
        twin.kept, twin.r, twin.peak = self.kept.copy(), self.r.copy(), self.peak.copy()
        return twin

    def toggle(self, column: int) -> None:
        self.kept[column] = not self.kept[column]
        if self.kept[column]:
            self.r += self.shares[column]
        else:
            self.r -= self.shares[column]
            np.maximum(self.peak, self.shares[column], out=self.peak)

    def tighten(self, column: int) -> None:
        """Lower `peak` wherever it came from this column. That pays only if it is used often."""
        stale = np.flatnonzero(self.peak == self.shares[column])
        self.peak[stale] = self.pairs.shares(self.window[~self.kept], stale).max(axis=0, initial=0)


def _best_swap(subset: _Subset, means: np.ndarray) -> np.ndarray | None:
    """The (out, in) that most improves the subset, if any does.

    The most extreme pairs give each swap an upper bound; only the swaps whose bound beats the
    best score so far are then measured on all pairs.
    """
    r, swaps = subset.r, np.ascontiguousarray(np.argwhere(subset.kept[:, None] & ~subset.kept))
    gains = means[swaps] @ _OUT_IN
    reach = r + subset.peak
    ceiling = np.sort(reach[::_SAMPLING])[-_WATCHED // _SAMPLING :][0]  # of the unwatched pairs
    floor = np.sort(r[::_SAMPLING])[: _WATCHED // _SAMPLING][-1]
    watched = np.append(np.flatnonzero((reach > ceiling) | (r < floor)), r.argmin())
    watched = np.resize(watched, -(-len(watched) // BLOCK) * BLOCK)
    low, high = np.full(len(swaps), np.inf), np.full(len(swaps), min(ceiling, 1.0))
    extremes(r[watched], subset.pairs.shares(subset.window, watched), swaps, _OUT_IN, low, high)
    bounds = (low + high) / 2

    best, score, gain = None, (r[watched].min() + r.max()) / 2, 0.0
    hopeful = np.flatnonzero(bounds >= score - TIE)
    for swap in hopeful[best_first(bounds[hopeful], gains[hopeful])]:
        if not _beats(bounds[swap], gains[swap], score, gain):
            break
        low[0], high[0] = np.inf, 0.0
        extremes(r, subset.shares, swaps[swap : swap + 1], _OUT_IN, low, high)
        if _beats((low[0] + high[0]) / 2, gains[swap], score, gain):
            best, score, gain = swaps[swap], (low[0] + high[0]) / 2, gains[swap]
    return best


def _beats(score: float, mean: float, rival_score: float, rival_mean: float) -> bool:
    return score > rival_score + TIE or (score >= rival_score - TIE and mean > rival_mean + TIE)
