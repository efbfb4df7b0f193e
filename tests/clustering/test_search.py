"""The fast search against the paper's pseudocode."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.preprocessing import minmax_scale

import dslib
from dslib.clustering import SEARCHES, SupervisedClustering, _climb, _search, fitness

from . import literal

SCIPY_NAMES = {"euclidean": "euclidean", "manhattan": "cityblock", "precomputed": "chebyshev"}


def random_table(seed):
    """Mostly small integers, so rows repeat, distances tie, and equal rows differ in class."""
    rng = np.random.default_rng(seed)
    n, p, c = rng.integers(2, 45), rng.integers(1, 7), rng.integers(1, 6)
    X = rng.integers(0, rng.integers(2, 6), (n, p)) if seed % 4 else rng.normal(size=(n, p))
    y = np.where(rng.random(n) < rng.random(), rng.integers(0, c, n), (X[:, 0] > 0.5) % c)
    X[rng.integers(n, size=n // 5)] = X[rng.integers(n, size=n // 5)]
    # At the last beta, the first extra cluster costs exactly one wrong row.
    beta = rng.choice([0, 0.01, 0.1, 0.4, 2, n**-0.5])
    return X, np.unique(y, return_inverse=True)[1], beta


def assert_literal(model, between, y, beta):
    chosen = set(model.medoids_at(0).tolist())
    for step in model.history_.itertuples():
        if step.Index:
            assert literal.best_moves(between, y, chosen, beta).get(step.row)
            assert step.move == ("delete" if step.row in chosen else "insert")
            chosen ^= {step.row}
        assert model.medoids_at(step.Index).tolist() == sorted(chosen)
        assert step.n_clusters == len(chosen)
        assert step.fitness == pytest.approx(literal.q(between, y, chosen, beta), abs=1e-12)
    assert model.medoid_indices_.tolist() == sorted(chosen)
    last = literal.best_moves(between, y, chosen, beta)
    assert not last or not all(last.values()), "the paper's algorithm could not have stopped here"
    for row in last:
        assert literal.q(between, y, chosen ^ {row}, beta) >= model.fitness_ - 1e-12


@pytest.fixture(params=["all in memory", "short lists", "measured on demand, in many calls"])
def memory(request, monkeypatch):
    """Make small tables take the ways that large ones do."""
    if request.param != "all in memory":
        monkeypatch.setattr(_search, "_NEIGHBOR_BYTES", 300)
    if request.param.startswith("measured"):
        monkeypatch.setattr(_search, "_DISTANCE_BYTES", 0)
        monkeypatch.setattr(_search, "_QUICK_ROWS", 30)
        monkeypatch.setattr(_search, "_N_DRAWS", 3)


@pytest.mark.parametrize("method", SEARCHES)
@pytest.mark.parametrize("metric", SCIPY_NAMES)
def test_every_step_is_the_papers_and_ends_at_a_local_optimum(metric, method, memory):
    for seed in range(40):
        X, y, beta = random_table(seed + 100 * len(metric))
        between = cdist(X, X, SCIPY_NAMES[metric])
        X = between if metric == "precomputed" else X
        model = SupervisedClustering(
            beta=beta, n_restarts=1 + seed % 6, metric=metric, search=method, random_state=seed
        ).fit(X, y)
        assert_literal(model, between, y, beta)
        assert model.score(X, y) == model.purity_ == model.history_["purity"].iloc[-1]
        assert model.fitness_ == fitness(X, y, model.medoid_indices_, beta, metric)


def test_steps_are_the_papers_on_a_noisy_table_with_large_clusters():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(160, 9))
    y = np.digitize(X[:, 0] + rng.normal(size=160), [-0.7, 0.7])
    model = SupervisedClustering(n_restarts=2).fit(X, y)
    assert len(model.history_) > 10
    assert_literal(model, cdist(X, X), y, 0.1)


def test_memory_and_pauses_do_not_change_the_result(monkeypatch):
    data = dslib.load("glass")
    X = minmax_scale(data.X)
    expected = SupervisedClustering(n_restarts=3).fit(X, data.y).history_
    monkeypatch.setattr(_search, "_NEIGHBOR_BYTES", 10_000)
    monkeypatch.setattr(_search, "_DISTANCE_BYTES", 0)
    monkeypatch.setattr(_search, "_QUICK_ROWS", 0)
    assert SupervisedClustering(n_restarts=3).fit(X, data.y).history_.equals(expected)


def test_the_iris_walk():
    iris = dslib.load("iris")
    X, y = minmax_scale(iris.X), np.unique(iris.y, return_inverse=True)[1]
    chosen = {row - 1 for row in (8, 42, 62, 148)}
    assert round(fitness(X, y, chosen), 4) == 0.0882
    walk = {52: 0.0649, 122: 0.0408, 117: 0.0297, 42: 0.0208, 87: 0.0163, 148: 0.0141}
    for row, expected in [*walk.items(), (52, 0.0115)]:
        assert literal.best_moves(cdist(X, X), y, chosen, 0.1).get(row - 1)
        first_step = SupervisedClustering(init=chosen).fit(X, y).history_.loc[1]
        chosen ^= {row - 1}
        assert round(fitness(X, y, chosen), 4) == round(first_step["fitness"], 4) == expected
    model = SupervisedClustering(init=chosen).fit(X, y)
    assert (model.medoid_indices_ + 1).tolist() == [8, 62, 87, 117, 122]
    assert model.purity_ == 1 and len(model.history_) == 1


def test_a_thousand_restarts_reach_the_best_known_q_on_iris():
    iris = dslib.load("iris")
    assert SupervisedClustering(n_restarts=1000).fit(minmax_scale(iris.X), iris.y).fitness_ < 0.0116


def first_moves(X, y, **settings):
    models = (SupervisedClustering(random_state=seed, **settings) for seed in range(200))
    histories = (model.fit(X, y).history_ for model in models)
    return Counter(history["row"].get(1) for history in histories)


def test_tied_moves_are_drawn_evenly():
    moves = first_moves([[0], [10], [11], [12], [13]], list("abbbb"), init=[0])
    assert set(moves) == {1, 2, 3, 4} and min(moves.values()) > 30


def test_at_equal_q_a_drawn_insertion_is_taken_and_a_drawn_deletion_ends_the_run():
    # At beta 0, inserting row 3 and deleting row 0 or 1 all leave q at 0.
    moves = first_moves([[0], [1], [10], [11]], list("aabb"), init=[0, 1, 2], beta=0)
    assert set(moves) == {3, None} and 45 < moves[3] < 90


def test_starts_have_c_plus_one_to_2c_distinct_rows():
    X = np.repeat(np.arange(30.0), 2)[:, None]
    climber = _search.Climber(X, np.arange(60) % 3, "euclidean", np.zeros(62), 0)
    starts = [climber.random_start() for _ in range(300)]
    assert {len(set(start)) for start in starts} == {4, 5, 6}
    assert set(np.concatenate(starts)) == set(range(0, 60, 2))


@pytest.mark.parametrize("method", SEARCHES)
def test_more_climbs_never_do_worse(method):
    data = dslib.load("heart")
    X = minmax_scale(data.X)
    reached = [
        SupervisedClustering(n_restarts=count, search=method).fit(X, data.y).fitness_
        for count in (1, 2, 5, 29, 31, 100)
    ]
    assert reached == sorted(reached, reverse=True) and reached[-1] < reached[0]


def test_iterated_beats_restarts_with_as_many_climbs():
    data = dslib.load("sonar")
    X = minmax_scale(data.X)
    paper, ours = (SupervisedClustering(search=name).fit(X, data.y) for name in SEARCHES)
    assert ours.fitness_ < 0.85 * paper.fitness_


def test_iterated_keeps_up_where_a_few_clusters_are_enough():
    grid = np.indices((3, 3, 2, 3, 4, 2)).reshape(6, -1).T
    y = (grid[:, 4] == 2) & (grid[:, 3] == 0) | (grid[:, 4] != 3) & (grid[:, 1] != 2)

    def mean_q(search):
        models = (
            SupervisedClustering(search=search, n_restarts=200, random_state=seed)
            for seed in range(20)
        )
        return np.mean([model.fit(minmax_scale(grid), y).fitness_ for model in models])

    assert mean_q("iterated") < 1.25 * mean_q("restarts")  # either mean is uncertain by a tenth


def test_iterated_leaves_a_stagnant_region():
    data = dslib.load("breast-cancer")
    X, settings = minmax_scale(data.X), {"random_state": 1}
    paper = SupervisedClustering(n_restarts=200, **settings).fit(X, data.y)
    ours = SupervisedClustering(n_restarts=3000, search="iterated", **settings).fit(X, data.y)
    assert ours.fitness_ < paper.fitness_


@pytest.mark.parametrize(
    ("name", "beta", "first_moves", "reached"),
    [
        ("glass", 0.1, [129, 179, 99], 0.121578),
        ("heart", 0.1, [213, 254, 49], 0.110832),
        ("vehicle", 0.1, [474, 754, 431], 0.193298),
    ],
)
def test_a_seed_gives_the_result_that_it_gave_in_the_first_release(
    name, beta, first_moves, reached
):
    data = dslib.load(name)
    model = SupervisedClustering(beta=beta, n_restarts=100, random_state=3)
    model.fit(dslib.study.Preparation().fit_transform(data.X), data.y)
    assert model.history_["row"].tolist()[1:4] == first_moves
    assert model.fitness_ == pytest.approx(reached, abs=1e-6)


def test_ctrl_c_stops_compiled_code_in_the_middle_of_a_climb(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    def recording(geometry, *arguments):
        while not geometry.stop[0]:
            pass
        steps.append(compiled(geometry, *arguments))

    steps, compiled = [], _climb.climb
    monkeypatch.setattr(_search, "_QUICK_ROWS", 0)
    monkeypatch.setattr(_search, "wait", interrupt)
    monkeypatch.setattr(_climb, "climb", recording)
    with pytest.raises(KeyboardInterrupt):
        SupervisedClustering().fit([[0], [1], [5]], list("aab"))
    assert [len(taken) for taken in steps] == [0]


def histories():
    """Climbs by both searches, with stored distances and with measured ones."""
    found = []
    for seed in range(16):
        X, y, beta = random_table(seed)
        with pytest.MonkeyPatch.context() as patch:
            if seed >= 8:
                patch.setattr(_search, "_DISTANCE_BYTES", 0)
                patch.setattr(_search, "_NEIGHBOR_BYTES", 300)
            model = SupervisedClustering(beta=beta, n_restarts=4, search=SEARCHES[seed % 2])
            found.append((model.fit(X, y).history_.to_csv(), model.labels_.tolist()))
    return repr(found)


def test_plain_python_gives_the_same_results_as_compiled_code():
    code = "from tests.clustering.test_search import histories; print(histories())"
    plain = subprocess.check_output(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", code],
        env={**os.environ, "NUMBA_DISABLE_JIT": "1"},
        cwd=Path(__file__).parents[2],
        text=True,
    )
    assert plain.strip() == histories()
