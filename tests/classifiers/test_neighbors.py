import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import dslib
from dslib.classifiers import NearestNeighbors, _neighbors_search, nearest_in, nearest_rows


def literal_neighbors(train, queries, n_neighbors):
    distances = ((queries[:, None] - train) ** 2).sum(axis=2)
    return np.argsort(distances, axis=1, kind="stable")[:, :n_neighbors]


def search(train, queries, widths, n_neighbors):
    """The neighbours as [width, query, rank]."""
    train, queries = train[:, : widths[-1]], queries[:, : widths[-1]]
    batches = _neighbors_search.search(train, queries, np.array(widths), n_neighbors)
    queries, neighbors = zip(*batches, strict=True)
    return np.concatenate(neighbors)[np.concatenate(queries).argsort()].swapaxes(0, 1)


@pytest.mark.parametrize("shape", [(40, 3), (300, 40), (9000, 2)])
@pytest.mark.parametrize("n_neighbors", [1, 5])
def test_equals_scikit_learn_without_ties(shape, n_neighbors):
    random = np.random.default_rng(0)
    X, new = random.normal(size=shape), random.normal(size=(200, shape[1]))
    y = random.choice(["a", "b"], shape[0])
    theirs = KNeighborsClassifier(n_neighbors).fit(X, y).predict(new)
    ours = NearestNeighbors(n_neighbors=n_neighbors).fit(X, y).predict(new)
    np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("seed", range(40))
def test_the_search_finds_the_literal_neighbours(seed, monkeypatch):
    """Small integers give copies and tied distances; powers of two keep the oracle exact."""
    monkeypatch.setattr(_neighbors_search, "_BATCH_QUERIES", 16)
    monkeypatch.setattr(_neighbors_search, "CHUNK", 2 ** (seed % 7))
    monkeypatch.setattr(_neighbors_search, "_UNSORTED_ROWS", 256)
    random = np.random.default_rng(seed)
    n_rows, width = random.choice([3, 63, 64, 65, 150, 1100, 2500]), random.integers(2, 20)
    table = random.integers(0, random.choice([2, 4, 1000]), (n_rows + 70, width))
    table = (table + random.choice([0, 2**16])) * 2.0 ** random.choice([-60, 0, 60])
    train, queries = table[:n_rows], table[n_rows:]
    count = min(n_rows, random.integers(1, 9))
    expected = [literal_neighbors(train[:, :k], queries[:, :k], count) for k in range(1, width + 1)]
    np.testing.assert_array_equal(nearest_rows(train, queries, count), expected[-1])
    widths = np.unique(random.integers(1, width + 1, 6))
    found = search(train, queries, widths, count)
    np.testing.assert_array_equal(found, np.array(expected)[widths - 1])


def test_more_neighbours_than_a_chunk_holds(monkeypatch):
    monkeypatch.setattr(_neighbors_search, "CHUNK", 16)
    train, queries = np.split(np.random.default_rng(0).normal(size=(2503, 3)), [2500])
    expected = literal_neighbors(train, queries, 2200)
    np.testing.assert_array_equal(search(train, queries, [2, 3], 2200)[1], expected)


@pytest.mark.parametrize("n_neighbors", [1, 4])
def test_a_row_is_not_its_own_neighbour_even_among_copies(n_neighbors):
    table = np.random.default_rng(0).integers(0, 3, (60, 2)).astype(float)
    ranked = literal_neighbors(table, table, 60)
    expected = [others[others != row][:n_neighbors] for row, others in enumerate(ranked)]
    np.testing.assert_array_equal(nearest_rows(table, n_neighbors=n_neighbors), expected)


def test_given_distances_tie_as_measured_ones_do():
    table = np.random.default_rng(0).integers(0, 9, (90, 2)) * 0.1  # ties, but for rounding
    train, queries = table[:12], table[12:]
    distances = np.linalg.norm(queries[:, None] - train, axis=2)
    assert (nearest_in(distances) != distances.argmin(axis=1)).any()
    np.testing.assert_array_equal(nearest_in(distances), nearest_rows(train, queries)[:, 0])


@pytest.mark.parametrize("shape", ["sorted", "peaked", "constant", "clumps", "outlier"])
def test_awkward_orders_over_many_chunks(shape):
    random, n = np.random.default_rng(0), 9000
    table = {
        "sorted": np.sort(random.integers(0, 2**20, (n, 2)), axis=0),
        "peaked": np.abs(np.arange(n)[:, None] - [4500, 100]),
        "constant": np.ones((n, 2)),
        "clumps": random.integers(0, 5, (n, 1)) * 2**16 + random.integers(0, 9, (n, 2)),
        "outlier": np.vstack([[2**16, 0], random.integers(0, 99, (n - 1, 2))]),
    }[shape].astype(float)
    train, queries = table, table[::61] + random.integers(-2, 3, (148, 2))
    expected = [literal_neighbors(train[:, :k], queries[:, :k], 5) for k in (1, 2)]
    np.testing.assert_array_equal(search(train, queries, [1, 2], 5), expected)


def test_published_accuracy_on_ionosphere():
    data = dslib.load("ionosphere")
    model = NearestNeighbors(n_neighbors=1).fit(data.X[:200], data.y[:200])
    assert round(model.score(data.X[200:], data.y[200:]), 3) == 0.921


def test_ties_go_to_the_earlier_row_then_the_nearest_neighbour():
    X, y = [[0.3], [-0.1], [5.0]], ["z", "a", "a"]  # 0.1 is as far from each, but for rounding
    assert NearestNeighbors(n_neighbors=1).fit(X, y).predict([[0.1]]) == "z"
    assert NearestNeighbors(n_neighbors=1).fit(X[::-1], y[::-1]).predict([[0.1]]) == "a"
    assert NearestNeighbors(n_neighbors=2).fit(X, y).predict([[0.2], [0.0]]).tolist() == ["z", "a"]


def test_a_far_query_changes_no_other():
    random = np.random.default_rng(0)
    X, y, new = random.normal(size=(90, 9)), random.integers(3, size=90), random.normal(size=(9, 9))
    model = NearestNeighbors().fit(X, y)
    with_outlier = model.predict(np.vstack([new, np.full(9, 1e40)]))
    np.testing.assert_array_equal(with_outlier[:-1], model.predict(new))


def test_bad_input_is_named():
    with pytest.raises(ValueError, match=r"n_neighbors .* from 1 to 2 .* got 5"):
        NearestNeighbors().fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match="overflow"):
        NearestNeighbors(n_neighbors=1).fit([[0], [1e200]], [0, 1]).predict([[1]])
