"""Generated tables with a known answer."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.metrics import balanced_accuracy_score, cohen_kappa_score
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

from dslib import Dataset, classifiers, read_table, recommend
from dslib.advice import recommendation
from dslib.advice.bounds import upper_bound
from dslib.advice.goals import judge
from dslib.study import Folds, Preparation

DECISIVE = ["a", "b", "c"]


def table(n_rows, seed, kind="linear"):
    """Three decisive columns among noise, a copy and a near copy."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.normal(size=(n_rows, 9)), columns=list("nopaqbrsc"))
    X["copy of a"] = 10 * X["a"]
    X["nearly b"] = X["b"] + random.normal(scale=0.3, size=n_rows)
    X["colour"] = random.choice(["red", "green", "blue"], n_rows)
    score = X[DECISIVE].sum(axis=1) + random.normal(scale=0.2, size=n_rows)
    ill = {
        "linear": score > 0,
        "rare": score > 2.87,  # 5% of the rows
        "interaction": X["a"] * X["c"] > 0,
        "noise": random.random(n_rows) < 0.3,
    }[kind]
    return Dataset(X, np.where(ill, "ill", "well"))


@pytest.fixture(scope="module")
def advice():
    return recommend(table(600, 0), goal="as-good", n_repeats=1)


def assert_the_bounds_hold(advice, fresh):
    whole = make_pipeline(Preparation(), classifiers.make(advice.classifier, random_state=0))
    original = whole.fit(advice.data.X, advice.data.y).predict(fresh.X)
    changed = pd.Series(advice.pipeline.predict(fresh.X[advice.kept]) != original)
    assert 0 < changed.mean() <= advice.overall["upper_bound"] < 0.4
    assert (changed.groupby(original).mean() <= advice.changes["upper_bound"]).all()


def test_it_keeps_the_decisive_columns_and_no_copy(advice):
    assert advice.classifier == advice.baselines["balanced_accuracy"].idxmax()
    assert advice.kept == DECISIVE
    assert sorted(advice.kept + advice.dropped) == sorted(advice.data.X)
    assert advice.columns.loc[DECISIVE, "share_of_folds"].tolist() == [1, 1, 1]
    assert_the_bounds_hold(advice, table(20_000, 1))


@pytest.mark.parametrize("classifier", ["knn", "tree", "perceptron"])
def test_other_classifiers_keep_them_too(classifier):
    advice = recommend(table(1000, 2), classifier, "as-good", n_repeats=1)
    assert {"a", "c"} <= set(advice.kept) and {"b", "nearly b"} & set(advice.kept)
    assert len(advice.kept) <= 5
    assert_the_bounds_hold(advice, table(20_000, 3))


def test_columns_that_matter_only_together_are_kept():
    advice = recommend(table(1000, 4, "interaction"), "knn", "as-good", n_repeats=1)
    assert advice.kept == ["a", "c"]


def test_a_class_of_five_percent_is_not_given_up():
    advice = recommend(table(2000, 5, "rare"), goal="as-good", n_repeats=1)
    assert set(DECISIVE) <= set(advice.kept)
    assert advice.recall.loc["ill", "reduced"] > 0.7
    assert_the_bounds_hold(advice, table(40_000, 6, "rare"))


@pytest.mark.parametrize("seed", range(3))
def test_pure_noise_has_nothing_worth_preserving(seed):
    advice = recommend(table(300, seed, "noise"), n_repeats=1)
    assert not advice.baselines["worth_preserving"].any()
    assert "nothing worth preserving" in str(advice)
    assert advice.dropped == []


def test_keeping_everything_is_an_answer():
    data = table(300, 7)
    advice = recommend(Dataset(data.X[DECISIVE], data.y), "knn", n_repeats=1)
    assert advice.headline.startswith("Keep everything")
    assert advice.overall["changed"] == advice.overall["upper_bound"] == 0


@pytest.mark.parametrize("classifier", ["knn", "tree"])
def test_a_constant_column_is_never_kept_unless_asked_for(classifier):
    data = table(300, 7)
    data.X = data.X[DECISIVE].assign(one=1, none=np.nan, site="north")[
        ["one", *"abc", "none", "site"]
    ]
    advice = recommend(data, classifier, n_repeats=1)
    assert (advice.dropped, advice.scores["kappa"]) == (["one", "none", "site"], 1)
    assert advice.headline.startswith("Keep everything that varies")
    assert advice.columns["share_of_folds"].tolist() == [0, 1, 1, 1, 0, 0]
    assert recommend(data, classifier, keep="site", n_repeats=1).dropped == ["one", "none"]


@pytest.mark.parametrize(("n_rows", "seed", "kind"), [(600, 5, "linear"), (2000, 0, "rare")])
def test_matching_a_classifier_that_noise_hampers_is_not_enough(n_rows, seed, kind):
    assert recommend(table(n_rows, seed, kind), "knn", "as-good", n_repeats=1).kept == DECISIVE


@pytest.mark.parametrize("kept_in_folds", [1, 12])
@pytest.mark.parametrize("goal", ["same-decisions", "as-good"])
def test_a_choice_that_fails_on_held_out_rows(goal, kept_in_folds, monkeypatch):
    def least_set(question, rows):
        return np.arange(1 if len(rows) == 300 else kept_in_folds)

    monkeypatch.setattr(recommendation, "least_set", least_set)
    advice = recommend(table(300, 7), "knn", goal, n_repeats=1)
    if goal == "same-decisions":
        assert (advice.dropped, len(advice.rejected), advice.overall["changed"]) == ([], 11, 0)
    else:
        assert not advice.meets_goal and "missed the goal" in advice.headline
        assert advice.scores["balanced_accuracy"] < 0.6


def test_keep_forces_columns_in():
    advice = recommend(table(400, 0), "knn", "as-good", keep=["Colour"], n_repeats=1)
    assert advice.columns.loc["colour", ["kept", "share_of_folds"]].tolist() == [True, 1]


def test_a_proposal_is_tested_jointly_as_scikit_learn_would():
    data = table(400, 8)
    assert recommend(data, GaussianNB(), "as-good", drop=["a"], n_repeats=1).meets_goal
    advice = recommend(data, GaussianNB(), "as-good", drop=["a", "copy of a"], n_repeats=1)
    assert "does not meet" in advice.headline
    model, splits = make_pipeline(Preparation(), GaussianNB()), Folds(data).splits
    original = cross_val_predict(model, data.X, data.y, cv=splits)
    reduced = cross_val_predict(model, data.X[advice.kept], data.y, cv=splits)
    changed = pd.Series(original != reduced).groupby(original).sum()
    assert advice.changes["changed"].tolist() == changed.tolist()
    assert advice.scores["kappa"] == pytest.approx(cohen_kappa_score(original, reduced))
    expected = balanced_accuracy_score(data.y, reduced)
    assert advice.scores["balanced_accuracy"] == pytest.approx(expected)


def test_no_search_sees_its_test_rows_or_their_groups(monkeypatch):
    plain, seen = table(300, 9), []
    data = Dataset(plain.X, plain.y, groups=np.arange(300) // 5)
    search = recommendation.least_set
    monkeypatch.setattr(
        recommendation, "least_set", lambda q, rows: seen.append(rows) or search(q, rows)
    )
    recommend(data, "knn", n_repeats=1, n_jobs=1)
    for rows, (_, test) in zip(seen[1:], Folds(data).splits, strict=True):
        assert not set(data.groups[rows]) & set(data.groups[test])


def test_groups_stop_a_classifier_from_recognising_patients():
    random = np.random.default_rng(0)
    patients = pd.DataFrame(random.normal(size=(60, 4))).assign(patient=range(60), ill=[0, 1] * 30)
    visits = pd.concat([patients] * 5)
    assert recommend(read_table(visits, "ill"), "knn", drop=0, n_repeats=1).worth_preserving
    assert not recommend(read_table(visits, "ill", groups="patient"), "knn").worth_preserving


def test_advice_never_rests_on_a_giveaway_silently():
    data = table(300, 10)
    advice = recommend(Dataset(data.X.assign(ward=data.y + "s"), data.y), "knn", n_repeats=1)
    first_line = str(advice).splitlines()[0]
    assert "'ward' gives the class away" in first_line and "rests on 'ward'" in first_line


def test_rare_classes_get_a_warning_or_say_what_to_do():
    data = table(200, 11)
    y = data.y.mask(data.y.index == 0, "odd")
    assert "'odd'" in recommend(Dataset(data.X, y), "knn", n_repeats=1).warnings[0]
    with pytest.raises(ValueError, match=r"only 3 rows.*Collect more"):
        recommend(Dataset(data.X, data.y.index < 3))


def test_the_pipeline_takes_the_kept_columns_by_name(advice):
    pipeline, fresh = pickle.loads(pickle.dumps(advice.pipeline)), table(50, 12).X
    assert (pipeline.predict(fresh) == pipeline.predict(fresh[advice.kept[::-1]])).all()


@pytest.mark.parametrize("name", ["kept.csv", "kept.TSV", "kept.parquet"])
def test_the_reduced_table_keeps_its_units(advice, name, tmp_path):
    advice.save(tmp_path / name)
    pd.testing.assert_frame_equal(read_table(tmp_path / name).X, advice.data.X[DECISIVE])


def test_saved_text_is_never_a_formula(tmp_path):
    X = pd.DataFrame({"=name": ["=1+1", "@x", "-", "+ve"] * 10, "size": [-1.5, 2] * 20, "n": 0})
    recommend(Dataset(X, ["=a", "b"] * 20), "knn", drop="n").save(tmp_path / "kept.csv")
    lines = (tmp_path / "kept.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[:5] == [
        "'=name,size,class",
        "'=1+1,-1.5,'=a",
        "'@x,2.0,b",
        "-,-1.5,'=a",
        "'+ve,2.0,b",
    ]


def test_a_noisy_classifier_is_held_only_to_its_own_noise():
    truth = np.array([0, 1] * 50)
    flipped = [np.where(np.arange(100) // 10 == block, 1 - truth, truth) for block in range(3)]
    runs = np.array([flipped[2], 1 - truth])
    assert (judge(truth, np.array(flipped[:2]), runs)["same-decisions"] >= 0).tolist() == [1, 0]
    assert (judge(truth, np.array(flipped[:1]), runs)["same-decisions"] < 0).all()


def test_the_bound_is_clopper_and_pearsons():
    interval = binomtest(7, 120, alternative="less").proportion_ci()
    assert upper_bound(7 / 120, 120) == pytest.approx(interval.high)
