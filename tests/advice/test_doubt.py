"""The first stage's vote, and the plans that are made from it."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

from dslib import Dataset, recommend
from dslib.advice.doubt import Vote, sample
from dslib.advice.models import Fit
from dslib.classifiers import make


@pytest.mark.parametrize("n_rows", [12, 150])
def test_the_vote_is_the_literal_one_and_no_row_gets_its_own_residual(n_rows):
    random = np.random.default_rng(0)
    X = random.normal(size=(n_rows + 20, 4)) @ random.normal(size=(4, 4))
    data = Dataset(X, pd.qcut(X.sum(axis=1), 3, labels=False))
    fit = Fit(make("knn", n_neighbors=3), True, data, np.arange(3), np.arange(n_rows))
    kept, training, rows = np.array([True, False, True, False]), sample(fit, 0), np.arange(len(X))
    encoded, regression = fit.encoded(rows), fit.regression(kept)
    found = Vote(fit, kept, training)(encoded, data.X.loc[:, kept], rows)

    estimates = regression.estimates(encoded)
    errors = (encoded[:, ~kept] - estimates) * regression.inflation
    points, common = encoded[:, kept] / encoded[:n_rows, kept].std(axis=0), training.rows[:8]
    for row, decision, dissent in zip(rows, *found, strict=True):
        by_distance = np.argsort(np.linalg.norm(points[:n_rows] - points[row], axis=1))
        nearest = by_distance[by_distance != row][: min(16, n_rows - 1)]
        residuals = np.vstack([[0, 0], errors[common], -errors[common], errors[nearest]])
        versions = np.tile(encoded[row], (len(residuals), 1))
        versions[:, ~kept] = (estimates[row] + residuals).clip(0, 1)
        ((winner, count),) = Counter(fit.model.classifier.predict(versions)).most_common(1)
        assert (decision, dissent) == (winner, len(versions) - count)
    assert found[1].max() > 2


def test_a_model_that_memorises_noise_still_gets_a_cheap_plan():
    random = np.random.default_rng(0)
    X = random.normal(size=(900, 10))
    X[:, 0] += 3 * np.sign(X[:, 0])
    y = (X[:, 0] > 0) ^ (random.random(900) < 0.04)
    advice = recommend(Dataset(X[:400], y[:400]), make("forest", n_estimators=50))
    staged, fresh = advice.staged, pd.DataFrame(X[400:], columns=advice.data.X.columns)
    assert staged.cost < 2
    changed = staged.predict(fresh) != advice.model.predict(fresh)
    assert changed.mean() <= min(0.01, staged.overall["upper_bound"])
