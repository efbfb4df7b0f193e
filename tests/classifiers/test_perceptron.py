from collections import Counter

import numpy as np
import pytest
from sklearn import linear_model

from dslib.classifiers import Perceptron, _perceptron_training, epoch_orders


def literal_weights(rows, targets, seed, epochs, average):
    """The textbook loop. `rows` start with a 1 for the bias."""
    tie = 1e-9 * (rows**2).sum(axis=1).max()
    weights, history = np.zeros(rows.shape[1]), []
    for order in epoch_orders(len(rows), epochs, seed):
        mistakes = 0
        for row in order:
            if targets[row] * (weights @ rows[row]) <= tie:
                weights = weights + targets[row] * rows[row]
                mistakes += 1
            history.append(weights)
        if not mistakes:
            break
    return (np.mean(history, axis=0) if average else weights), not mistakes


@pytest.mark.parametrize("average", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_equals_the_literal_loop(seed, average):
    random = np.random.default_rng(seed)
    n_classes, center = (2, 3, 10)[seed % 3], seed % 4 > 0
    X = random.integers(-3, 4, (30, random.integers(1, 26))).astype(float)
    y = random.permutation(np.arange(30) % n_classes)
    model = Perceptron(max_epochs=12, average=average, center=center, random_state=seed).fit(X, y)
    mean = X.mean(axis=0) * center
    rows = np.column_stack([np.ones(30), X - mean])
    units = [1] if n_classes == 2 else range(n_classes)
    found = [literal_weights(rows, np.where(y == c, 1, -1), seed, 12, average) for c in units]
    weights = np.array([one for one, _ in found])
    np.testing.assert_allclose(model.coef_, weights[:, 1:], atol=1e-10 * average, rtol=0)
    np.testing.assert_allclose(model.intercept_, weights[:, 0] - weights[:, 1:] @ mean, atol=1e-9)
    assert model.converged_ == all(converged for _, converged in found)
    new = random.normal(size=(40, X.shape[1]))
    activations = np.column_stack([np.ones(40), new - mean]) @ weights.T
    expected = activations[:, 0] > 0 if n_classes == 2 else activations.argmax(axis=1)
    np.testing.assert_array_equal(model.predict(new), expected)


def test_one_epoch_equals_scikit_learn_on_the_same_order():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(80, 9)), random.integers(3, size=80)
    (order,) = epoch_orders(80, 1, 5)
    theirs = linear_model.Perceptron(max_iter=1, tol=None, shuffle=False).fit(X[order], y[order])
    ours = Perceptron(max_epochs=1, center=False, random_state=5).fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X))


@pytest.mark.parametrize("names", [["a", "b"], ["b", "a"], ["c", "a", "b"]])
def test_decision_function_follows_classes_whichever_is_seen_first(names):
    X, y = np.random.default_rng(0).normal(5, size=(30, 4)), np.resize(names, 30)
    model = Perceptron(random_state=0).fit(X, y)
    scores = model.decision_function(X)
    np.testing.assert_allclose(scores, (X @ model.coef_.T + model.intercept_).squeeze())
    positions = scores.argmax(axis=1) if len(names) > 2 else (scores > 0).astype(int)
    np.testing.assert_array_equal(model.classes_[positions], model.predict(X))


def test_shuffle_is_even_over_neighbouring_seeds():
    counts = Counter(tuple(next(epoch_orders(3, 1, seed))) for seed in range(6000))
    assert len(counts) == 6 and min(counts.values()) > 900


def test_pausing_for_interrupts_changes_nothing(monkeypatch):
    random = np.random.default_rng(1)
    X, y = random.normal(size=(60, 5)), random.integers(2, size=60)
    whole = Perceptron(average=True, random_state=0).fit(X, y).coef_
    monkeypatch.setattr(_perceptron_training, "_WORK_PER_CALL", 1)
    np.testing.assert_array_equal(Perceptron(average=True, random_state=0).fit(X, y).coef_, whole)


@pytest.mark.parametrize("average", [False, True])
@pytest.mark.parametrize(
    ("width", "n_classes"), [(1, 2), (23, 2), (3, 3), (9, 7), (47, 3), (70, 20)]
)
def test_seeds_and_widths_side_by_side_equal_separate_fits(width, n_classes, average, monkeypatch):
    monkeypatch.setattr(_perceptron_training, "_WORK_PER_CALL", 1e4)
    random = np.random.default_rng(width)
    X, new = random.normal(size=(1100 + width, width)), random.normal(size=(60, width))
    y = (X @ random.normal(size=(width, n_classes))).argmax(axis=1)

    def alone(seed, k):
        model = Perceptron(max_epochs=4, average=average, random_state=seed)
        return model.fit(X[:, :k], y).predict(new[:, :k])

    model, ks = Perceptron(max_epochs=4, average=average, random_state=7), range(1, width + 1)
    by_seed = model.predict_seeds(X, y, new, [3, 4, 5, 6])
    np.testing.assert_array_equal(by_seed, [alone(seed, width) for seed in (3, 4, 5, 6)])
    np.testing.assert_array_equal(model.predict_nested(X, y, new, ks), [alone(7, k) for k in ks])


@pytest.mark.parametrize("n_rows", [20, 21])
@pytest.mark.parametrize("n_classes", [3, 9, 90])
def test_every_kernel_stops_after_the_first_epoch_without_a_mistake(n_classes, n_rows):
    y = np.arange(n_classes * n_rows) % n_classes
    X = np.eye(n_classes)[y] + np.random.default_rng(0).normal(0, 0.1, (len(y), n_classes))

    def n_epochs(seeds, average):
        model = Perceptron(max_epochs=500, average=average)
        return model._learn(X, y, np.array([n_classes]), seeds).n_epochs

    for seeds in ([5], [5, 6, 7, 8]):  # the averaged perceptron always takes the textbook's loop
        assert 1 < n_epochs(seeds, average=False) == n_epochs(seeds, average=True) < 500


def test_the_unvalidated_calls_refuse_what_would_be_read_out_of_bounds():
    X, y = np.eye(4), np.array([0, 1, 0, 1])
    with pytest.raises(ValueError, match="each of 4 rows; got 3"):
        Perceptron().predict_nested(X, y[:3], X, [2])
    with pytest.raises(ValueError, match="test columns"):
        Perceptron().predict_seeds(X, y, X[:, :3], [0])
