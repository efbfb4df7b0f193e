"""Experiments that both a lesson and the report show, so that their numbers cannot drift apart."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from dslib import datasets
from dslib.advice import keep_best
from dslib.reducers import DISTINCT, Selector, make
from dslib.study import (
    EditingStudy,
    Folds,
    Study,
    compare,
    compare_editing,
    half_widths,
    over_folds,
    preservation,
    statistics,
)

# Ozone shares its rows with weather, and the gene tables are too wide for `top-down`.
RANKED = tuple(name for name in datasets.NAMES if name not in ("ozone", "colon", "leukemia"))


def reduce_tables(
    names: Iterable[str] = datasets.THESIS,
    keep: float | Iterable[float] = 1 / 3,
    reducers: Any = DISTINCT,
    **options: Any,
) -> dict[str, Study]:
    """A study of each bundled table, with k set to the share or shares `keep` of its features.

    `options` are those of `dslib.compare`.

    Examples
    --------
    >>> reduce_tables(["wine"], keep=[1 / 3, 1], reducers="pca")["wine"].select("knn").k.tolist()
    [4, 13]
    """
    studies = {}
    for name in names:
        data = datasets.load(name)
        ks = np.round(np.atleast_1d(np.array(keep)) * Folds(data).width).clip(min=1)
        studies[name] = compare(data, reducers=reducers, k=ks.astype(int).tolist(), **options)
    return studies


def by_fold(study: Study, classifier: str, score: str, reducer: str | None = None) -> pd.Series:
    """A score in each fold of a study at one k: one reducer's, or the mean over all of them."""
    rows = study.fold_scores
    wanted = rows["reducer"].isin([reducer] if reducer else study.reducers)
    return rows[wanted & (rows["classifier"] == classifier)].groupby("fold")[score].mean()


def evidence(studies: Mapping[str, Study], measure: Callable[[Study], pd.Series]) -> pd.DataFrame:
    """For each study, the corrected interval of `measure(study)`, which is a value per fold.

    The intervals are widened by Bonferroni's rule, so that all hold together at the 95% level.
    """
    level = 1 - 0.05 / len(studies)
    rows = {name: statistics.interval(one, measure(one), level) for name, one in studies.items()}
    return pd.DataFrame(rows).T


def preserved(
    studies: Mapping[str, Study], classifier: str, score: str, reducer: str | None = None
) -> pd.DataFrame:
    """The `evidence` on a classifier's score, under one reducer or the average one."""
    return evidence(studies, lambda study: by_fold(study, classifier, score, reducer))


def lead(studies: Mapping[str, Study], ahead: str, behind: str, score: str) -> pd.DataFrame:
    """The `evidence` on how much better one classifier is preserved than another."""
    return evidence(studies, lambda one: by_fold(one, ahead, score) - by_fold(one, behind, score))


def student_by_scaling(random_state: int = 0) -> pd.DataFrame:
    """The scores of four reducers on a third of student's features, under two scalings."""
    options: dict[str, Any] = {
        "reducers": ["variance", "pca", "new-random", "f-score"],
        "classifiers": ["perceptron", "averaged-perceptron", "knn"],
        "n_repeats": 10,
        "random_state": random_state,
    }
    return pd.concat(
        reduce_tables(["student"], scale=scale, **options)["student"].scores.assign(scaling=name)
        for name, scale in [("original units", None), ("min-max", "minmax")]
    )


def thesis_on_trial(**options: Any) -> dict[str, Study]:
    """The thesis's tables at a third of their features, and student again under min-max scaling."""
    options.setdefault("classifiers", ["knn", "perceptron", "averaged-perceptron"])
    options.setdefault("n_repeats", 4)
    studies = reduce_tables(**options)
    options["scale"] = "minmax"
    return studies | {"student, min-max": reduce_tables(["student"], **options)["student"]}


class FewLabels:
    """Clustering methods, judged on a bundled table of which they see only a few classes.

    In each fold, `per_class` training rows of each class keep their label, and the others are
    marked -1. A method is called as ``method(X, y, n_clusters)``, and returns a function that gives
    any rows their cluster numbers. Each cluster is named after the commonest label in it, and one
    with no labelled row gets no name. `options` are those of `Folds`.

    Attributes
    ----------
    accuracy : DataFrame
        By fold and method, the share of test rows whose cluster bears their class's name.

    Examples
    --------
    >>> def lump(X, y, n_clusters):
    ...     return lambda rows: np.zeros(len(rows), int)
    >>> FewLabels([lump], "iris", per_class=5).accuracy.mean().round(2).to_dict()
    {'lump': 0.33}
    """

    def __init__(
        self,
        methods: Iterable[Callable[..., Any]],
        name: str,
        per_class: int,
        n_clusters: int | None = None,
        **options: Any,
    ) -> None:
        self.folds = folds = Folds(datasets.load(name), **{"n_repeats": 2, **options})
        jobs = {
            method.__name__: partial(_accuracy, method, per_class, n_clusters) for method in methods
        }
        # One thread: a learner's method may draw on a random generator that the folds share.
        by_method = over_folds(folds, list(jobs.values()), 1, "Clustering")
        self.accuracy = pd.DataFrame(dict(zip(jobs, by_method, strict=True)))

    def gains(self, rival: str, level: float = 0.95) -> pd.DataFrame:
        """Each other method's gain in accuracy over `rival`, with its corrected interval."""
        gains = self.accuracy.drop(columns=rival).sub(self.accuracy[rival], axis=0)
        return mean_gains(self.folds, gains, level)


def _accuracy(
    method: Callable[..., Any], per_class: int, n_clusters: int | None, folds: Folds, number: int
) -> float:
    """One method's accuracy in one fold of `FewLabels`."""
    fold = folds[number]
    shuffled = pd.Series(fold.codes).sample(frac=1, random_state=fold.seed)
    known = shuffled.groupby(shuffled).head(per_class).index
    y = np.full(len(fold.codes), -1)
    y[known] = fold.codes[known]
    assign = method(fold.train, y, n_clusters or len(folds.classes))
    clusters, new = assign(fold.train[known]), assign(fold.test)
    votes = np.zeros((max(clusters.max(), new.max()) + 1, len(folds.classes)))
    np.add.at(votes, (clusters, y[known]), 1)
    named = np.where(votes.any(axis=1), votes.argmax(axis=1), -1)
    return float(np.mean(named[new] == folds.codes[folds.splits[number][1]]))


def editing_gains(
    study: EditingStudy, score: str = "accuracy", level: float = 0.95
) -> pd.DataFrame:
    """Supervised editing's gain over each rival and over all the rows, in a study of one size."""
    folds = study.fold_scores.pivot(index="fold", columns="method", values=score)
    folds["all rows"] = study.fold_scores.groupby("fold")[f"original_{score}"].first()
    gains = folds.drop(columns="supervised").rsub(folds["supervised"], axis=0)
    return mean_gains(study.folds, gains, level)


def mean_gains(folds: Folds, gains: pd.DataFrame, level: float = 0.95) -> pd.DataFrame:
    """The mean and corrected interval of each column of `gains`, which has a row per fold."""
    mean, half = gains.mean(), half_widths(folds, gains.to_numpy().T, level)
    return pd.DataFrame({"mean": mean, "low": mean - half, "high": mean + half}).clip(-1, 1)


def editing_on_trial(score: str = "accuracy", **options: Any) -> pd.DataFrame:
    """The gain of 12 representatives over three rivals on five tables, by rival and table.

    The fifteen intervals hold together at the 95% level. `options` are those of `compare_editing`.
    """
    names = ["ionosphere", "breast-cancer", "heart", "sonar", "vehicle"]
    options = {"n_rows": 12, "n_repeats": 4, **options}
    methods, gains = ["supervised", "k-medoids", "random"], {}
    for name in names:
        study = compare_editing(datasets.load(name), methods=methods, **options)
        gains[name] = editing_gains(study, score, level=1 - 0.05 / (3 * len(names)))
    return pd.concat(gains).swaplevel()


def fast_on_trial(score: str = "accuracy", **options: Any) -> pd.DataFrame:
    """The gain of FAST's features over all features on four tables, by classifier and table.

    The twelve intervals hold together at the 95% level. `width` is the mean number of features
    kept. `options` are those of `dslib.compare`.
    """
    names, classifiers = ["heart", "breast-cancer", "leukemia", "vehicle"], ["knn", "svm", "tree"]
    options = {"reducers": "fast", "classifiers": classifiers, "n_repeats": 3, **options}
    level, found = 1 - 0.05 / (len(names) * len(classifiers)), {}
    for name in names:
        study = compare(datasets.load(name), **options)
        folds = study.fold_scores.pivot(index="fold", columns="classifier")
        gains = pd.DataFrame(folds[score] - folds[f"original_{score}"])
        found[name] = mean_gains(study.folds, gains, level).assign(width=study.scores["width"][0])
    return pd.concat(found).swaplevel()


def kept_model_leads(
    names: Sequence[str] = ("ionosphere", "weather"),
    classifiers: Sequence[str] = ("perceptron", "logistic", "knn"),
    most_rows: int = 400,
    **options: Any,
) -> pd.DataFrame:
    """The lead of a kept model over the thesis's reducers, all with a third of the features.

    The index is (score, rival, classifier, table). The columns are both sides' scores, `kept` and
    `retrained`, and the paired lead's `mean`, `low` and `high`. A rival is one of the distinct
    reducers, "average reducer", "best selection", "best projection" (best with hindsight), or
    "same features": those that the kept model chose. By Bonferroni's rule, one rival's intervals
    hold together at the 95% level. A long table is thinned evenly to at most `most_rows`.
    """
    options = {"reducers": DISTINCT, "classifiers": classifiers, "n_repeats": 2, **options}
    level, found = 1 - 0.05 / (len(names) * len(classifiers)), {}
    selections = [name for name in DISTINCT if isinstance(make(name), Selector)]
    for name in names:
        data = datasets.load(name)
        step = -(-len(data.y) // most_rows)
        data = datasets.Dataset(data.X[::step], data.y[::step], name=name, scale=data.scale)
        k = round(Folds(data).width / 3)
        study = compare(data, k=k, **options)
        jobs = [partial(_keep_and_retrain, classifier, k) for classifier in classifiers]
        runs = over_folds(study.folds, jobs, options.get("n_jobs"), "Keeping the model")
        for classifier, folds in zip(classifiers, runs, strict=True):
            theirs = study.fold_scores[study.fold_scores["classifier"] == classifier]
            for score in ("kappa", "agreement", "accuracy"):
                kept, same_features = np.transpose([fold[score] for fold in folds])
                rivals = theirs.pivot(index="fold", columns="reducer", values=score)
                means, selects = rivals.mean(), rivals.columns.isin(selections)
                summaries = {
                    "average reducer": rivals.mean(axis=1),
                    "best selection": rivals[means[selects].idxmax()],
                    "best projection": rivals[means[~selects].idxmax()],
                    "same features": same_features,
                }
                for rival, retrained in rivals.assign(**summaries).items():
                    ahead = statistics.interval(study, kept - retrained, level)
                    sides = {"kept": kept.mean(), "retrained": retrained.mean()}
                    found[score, rival, classifier, name] = sides | ahead.to_dict()
    leads = pd.DataFrame(found).T.rename_axis(["score", "rival", "classifier", "table"])
    return leads.sort_index()


def _keep_and_retrain(classifier: str, k: int, folds: Folds, number: int) -> dict[str, np.ndarray]:
    """A fold's scores on the k features that its model needs most: kept, and then retrained."""
    fold = folds[number]
    train, test = (pd.DataFrame(rows).add_prefix("x") for rows in (fold.train, fold.test))
    pipeline = keep_best(datasets.Dataset(train, fold.codes, scale=None), classifier, k, folds.seed)
    model, kept = pipeline[-1], train.columns.isin(pipeline[0].kept)
    retrained = clone(model).fit(fold.train[:, kept], fold.codes)
    runs = [pipeline.predict(test.loc[:, kept]), retrained.predict(fold.test[:, kept])]
    truth = folds.codes[folds.splits[number][1]]
    return preservation(truth, model.predict(fold.test)[None], np.array(runs))
