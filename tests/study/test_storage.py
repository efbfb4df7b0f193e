import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier

import dslib
from dslib import compare, load_study
from dslib.study import statistics, sweep
from dslib.study.provenance import fingerprint

IRIS, FILES = dslib.load("iris"), Path(__file__).parent / "files"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.study"


@pytest.fixture
def fits(monkeypatch):
    """The widths that were classified after a reduction."""
    widths, classify = [], sweep._classify_runs

    def counting(runs, *rest):
        widths.extend(runs)
        return classify(runs, *rest)

    monkeypatch.setattr(sweep, "_classify_runs", counting)
    return widths


def assert_same(one, other):
    for name in ("scores", "fold_scores", "baselines", "skipped", "plane"):
        pd.testing.assert_frame_equal(getattr(one, name), getattr(other, name))
    pd.testing.assert_frame_equal(statistics.intervals(one), statistics.intervals(other))
    assert repr(one) == repr(other) and one.provenance == other.provenance
    for run in one.scores[["reducer", "classifier", "k"]].to_numpy():
        pd.testing.assert_frame_equal(one.predictions(*run), other.predictions(*run))


@pytest.mark.parametrize("classes", [["08", "8", "=é"], [30, 7, 11], [True, False, True]])
def test_a_saved_study_reopens_whole(path, classes):
    X = IRIS.X.assign(**{"class": ["a", 2, None] * 50, "unit": [True, False] * 75})
    X.iloc[3, 0], X.iloc[9] = np.nan, X.iloc[0]
    data = dslib.Dataset(X, np.repeat(classes, 50), groups=np.arange(150) % 30, name="mine")
    asked = {"pca": "pca", "lda": "lda", "fast": "fast", 7: (SelectKBest(), "k"), "d": "direct"}
    study = compare(data, reducers=asked, k=[1, 3], n_repeats=2, scale="standard", random_state=3)
    study.save(path)
    assert_same(study, load_study(path))
    assert len(study.skipped) and b"pickle" not in path.read_bytes()


def test_a_store_computes_only_what_is_new(path, fits):
    def new_runs(**asked):
        fits.clear()
        study = compare(IRIS, store=path, **asked)
        found = set(fits)
        pd.testing.assert_frame_equal(study.scores, compare(IRIS, **asked).scores)
        return found

    assert new_runs(reducers="pca", classifiers="knn", k=2) == {("pca", "knn", 2)}
    assert new_runs(reducers="pca", classifiers="knn", k=2) == set()
    assert new_runs(reducers="pca", classifiers="knn", k=[1, 2]) == {("pca", "knn", 1)}
    assert new_runs(reducers="pca", classifiers=["knn", "tree"], k=2) == {("pca", "tree", 2)}
    assert new_runs(reducers=["pca", "direct"], classifiers="knn", k=2) == {("direct", "knn", 2)}
    everything = load_study(path)
    assert len(everything.scores) == 4
    with pytest.raises(ValueError, match="direct was not run with tree"):
        everything.score("direct", "tree", 2)


def test_a_label_with_other_settings_or_other_code_is_computed_again(path):
    def agreement(function, depth):
        asked = {
            "reducers": {"mine": FunctionTransformer(function)},
            "classifiers": {"tree": DecisionTreeClassifier(max_depth=depth)},
        }
        scores = compare(IRIS, store=path, **asked).scores
        assert scores.equals(compare(IRIS, **asked).scores)
        assert scores.equals(load_study(path).scores)
        return scores["agreement"].item()

    found = [agreement(lambda X: X[:, :1], 1), agreement(lambda X: X[:, :1], 3)]
    assert len({*found, agreement(lambda X: X[:, 3:], 3)}) == 3


def test_a_fingerprint_of_a_large_tangled_package_ends_and_sees_its_last_function():
    def package(last):
        calls = "".join(f"def f{at}(): return f{at + 1}() + f{at + 2}()\n" for at in range(2000))
        exec(f"{calls}def f2000(): return {last}", names := {"__name__": "__main__"})
        return names["f0"]

    assert fingerprint(package(1)) == fingerprint(package(1)) != fingerprint(package(2))


def test_a_fingerprint_follows_the_code_that_a_class_uses():
    def reducer(power="2", helper="np.ptp(X, axis=0)", comment=""):
        scope = {"__name__": "__main__"}
        source = (
            f"import numpy as np, dslib\n{comment}\nPOWER = {power}\n"
            f"def spread(X): return {helper}\n"
            "class Mine(dslib.reducers.Selector):\n"
            "    def choose(self, X, y, k): return np.argsort(-spread(X) ** POWER)\n"
        )
        exec(source, scope)
        return fingerprint(scope["Mine"]())

    assert reducer() == reducer(comment="# a remark\n\n")
    assert len({reducer(), reducer(power="3"), reducer(helper="np.std(X, axis=0)")}) == 3


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        (dslib.Dataset(IRIS.X + (IRIS.X == 7.9), IRIS.y), {}, "another table"),
        (dslib.Dataset(IRIS.X, ["virginica", *IRIS.y[1:]]), {}, "other classes"),
        (IRIS, {"random_state": 1}, "another random_state"),
        (IRIS, {"n_repeats": 2}, "other folds"),
        (IRIS, {"groups": np.arange(150) % 20}, "other folds"),
        (IRIS, {"scale": None}, "another scale"),
    ],
)
def test_a_store_never_answers_for_another_study(path, data, settings, message):
    compare(IRIS, reducers="pca", k=1, store=path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=message):
        compare(data, reducers="pca", k=1, store=path, **settings)
    assert path.read_bytes() == before


def test_results_of_two_versions_are_not_mixed(path, monkeypatch):
    compare(IRIS, reducers="pca", k=1, store=path)
    monkeypatch.setattr(dslib, "__version__", "99")
    with pytest.raises(ValueError, match="another version of dslib"):
        compare(IRIS, reducers="svd", k=1, store=path)
    assert load_study(path).reducers == ["pca"]


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n" * 50])
def test_another_file_is_never_written_over(path, content):
    path.write_bytes(content)
    study = compare(IRIS, reducers="pca", k=1)
    for use in (study.save, load_study, lambda one: compare(IRIS, store=one)):
        with pytest.raises(ValueError, match="dslib study"):
            use(path)
    assert path.read_bytes() == content


def test_a_newer_format_is_named(path):
    compare(IRIS, reducers="pca", k=1).save(path)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(ValueError, match="Upgrade dslib"):
        load_study(path)


KILLED_IN_MID_WRITE = """
import os, signal, sys, dslib
from dslib.study import storage

add, calls = storage.Store.add, []

def dying(self, fold, outcome):
    calls.append(fold)
    if len(calls) == 8:
        self._database.execute("PRAGMA cache_size = 1")
        self._database.execute("UPDATE results SET labels = zeroblob(100000)")
        os.kill(os.getpid(), signal.SIGKILL)
    add(self, fold, outcome)

storage.Store.add = dying
dslib.compare(dslib.load("iris"), reducers=["pca", "variance"], store=sys.argv[1], n_jobs=1)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_run_killed_in_mid_write_goes_on_where_it_stopped(path, fits):
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, path])
    assert killed.returncode == -signal.SIGKILL and Path(f"{path}-journal").exists()
    with pytest.raises(ValueError, match="finished in every fold"):
        load_study(path)
    resumed = compare(IRIS, reducers=["pca", "variance"], store=path)
    assert len(fits) == 2 * 16  # three folds of five were kept
    assert_same(resumed, compare(IRIS, reducers=["pca", "variance"]))


def test_format_1_opens_in_every_later_version(path):
    """The file is never regenerated: a new format needs a migration, and a file of its own."""
    study = load_study(shutil.copy(FILES / "format-1.study", path))
    expected = pd.read_csv(FILES / "format-1-scores.csv", dtype={"k": "Int64", "exact": "boolean"})
    pd.testing.assert_frame_equal(study.scores[expected.columns], expected, check_dtype=False)
    assert study.data.X.equals(IRIS.X) and study.data.y.tolist() == IRIS.y.tolist()
    assert study.skipped["reducer"].tolist() == ["lda", "lda"]
    assert study.provenance.reducers["direct"].name == "direct"
