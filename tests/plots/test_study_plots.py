import numpy as np
import pytest
from matplotlib import pyplot

import dslib
from dslib import plots


@pytest.fixture(scope="module")
def study():
    return dslib.compare(dslib.load("iris"))


def numbers(ax):
    return [float(text.get_text()) for text in ax.texts]


def test_confusion_writes_counts_or_shares_on_the_given_axes(study):
    matrix, ax = study.confusion("pca", "knn", 1, against="truth"), pyplot.subplots()[1]
    assert plots.confusion(matrix, ax=ax) is ax
    assert numbers(ax) == matrix.to_numpy().ravel().tolist() and ax.get_ylabel() == "true class"
    assert (
        numbers(plots.confusion(matrix, shares=True)) == (matrix / 50).to_numpy().ravel().tolist()
    )


def test_grids_have_a_panel_for_each_reducer(study):
    for figure in (plots.confusion_grid(study, "knn", 2), plots.score_grid(study, "knn")):
        titles = [ax.get_title().split("\n")[0] for ax in figure.axes[:15]]
        assert titles == list(dslib.reducers.THESIS)


def test_curve_draws_the_scores_and_the_self_agreement(study):
    curve, dashed = plots.score_against_k(study, "perceptron", "svd").lines
    rows = study.scores.query("reducer == 'svd' and classifier == 'perceptron'")
    np.testing.assert_array_equal(curve.get_ydata(), rows["unpaired_agreement"])
    assert dashed.get_ydata()[0] == rows["self_agreement"].iloc[0]
    assert curve.get_color() == plots.reducer_colour("svd")


def test_curves_that_share_a_colour_differ_in_their_line():
    names = {name: name for name in dslib.reducers.NAMES} | {"mine": "pca", "yours": "svd"}
    study = dslib.compare(dslib.load("iris"), reducers=names, classifiers="knn", k=1, cv=2)
    lines = plots.score_against_k(study, "knn").lines
    assert len({(line.get_color(), line.get_linestyle()) for line in lines}) == len(names) + 1


def test_reducer_by_dataset_writes_the_scores(study):
    ax = plots.reducer_by_dataset({"iris": study}, "knn", {"iris": 2})
    expected = study.scores.query("classifier == 'knn' and k == 2")["agreement"]
    np.testing.assert_allclose(numbers(ax), expected, atol=0.005)


def test_changed_rows_are_the_ones_ringed(study):
    labels = study.predictions("new-random", "knn", 1)
    rings = plots.changed_rows(study, "new-random", "knn", 1).collections[-1].get_offsets()
    np.testing.assert_allclose(rings, study.plane[labels["original"] != labels["reduced"]])


def test_names_stay_text():
    iris = dslib.load("iris")
    names = {"setosa": r"$\oops$", "versicolor": "_hidden", "virginica": "<b>"}
    data = dslib.Dataset(iris.X, iris.y.map(names), name=r"$\x$")
    study = dslib.compare(data, reducers={r"$\r$": "pca"}, k=1)
    points = plots.changed_rows(study, r"$\r$", "knn")
    assert len(points.get_legend().get_texts()) == 4
    for drawn in (points, plots.confusion_grid(study, "knn"), plots.score_against_k(study, "knn")):
        assert plots.png(drawn).startswith(b"\x89PNG")  # a formula would fail to parse
