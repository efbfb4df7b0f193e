"""The thesis's experiment: classify a table whole and reduced, and compare the labels."""

from contextlib import ExitStack
from functools import partial
from os import PathLike
from typing import Any

from dslib._checks import check_choice
from dslib.datasets import Dataset
from dslib.study import specs
from dslib.study.folds import Folds
from dslib.study.outcomes import Failure, Outcome, Run, report_faults
from dslib.study.provenance import record
from dslib.study.results import Study
from dslib.study.storage import open_store
from dslib.study.sweep import Done, K, run_reducer, run_unreduced
from dslib.study.workers import Job, over_folds


def compare(
    data: Dataset,
    *,
    reducers: Any = None,
    classifiers: Any = None,
    k: Any = None,
    cv: Any = 5,
    n_repeats: int = 1,
    groups: Any = None,
    scale: str | None = "auto",
    random_state: Any = 0,
    n_jobs: int | None = None,
    supervised: Any = (),
    store: str | PathLike[str] | None = None,
) -> Study:
    """Measure how well each reducer keeps each classifier's labels on held-out rows.

    In each fold, gap filling, encoding, scaling, the reducer and the classifiers are fitted on
    the training rows alone. Whatever cannot run is listed in `Study.skipped`, with the reason.

    Parameters
    ----------
    data : Dataset
    reducers : names, or {label: spec}
        A spec is a name, an estimator, or ``(estimator, "parameter")`` where k is not called
        `n_components`. An estimator with neither chooses its own size and runs once a fold.
        By default, `dslib.reducers.THESIS`. `n_clusters` is set only on those given by name.
    classifiers : names, or {label: name or estimator}
        By default, "perceptron" and "knn".
    k : int or several
        Dimensions to keep, counted after encoding. By default every k up to 100 columns, and a
        geometric grid beyond.
    cv : int, splitter, or (train, test) pairs
        A number gives that many stratified, shuffled folds.
    n_repeats : int
        How many times to deal those folds.
    groups : array
        A value for each row, by position. Rows that share one stay in the same fold. By default,
        `data.groups`.
    scale : {"auto", "minmax", "standard", None}
        "auto" is `data.scale`: "minmax" unless a bundled table names its own.
    random_state : int
        Seeds the folds and every estimator whose own `random_state` is None. Classifiers take
        this seed, and the next three for `self_agreement`. Reducers draw anew in each fold.
    n_jobs : int
        Threads. By default every core, or as `joblib.parallel_config` says. It never changes a
        result.
    supervised : labels of reducers
        Those to be given the classes although they can do without. Any other reducer gets them
        only if it needs them.
    store : path
        A file that keeps each result as it ends. Whatever it already holds is not computed again.

    Examples
    --------
    >>> from dslib import load
    >>> study = compare(load("iris"), reducers=["pca"], classifiers=["knn"])
    >>> study.scores["k"].tolist(), float(study.score("pca", "knn", k=4)["agreement"])
    ([1, 2, 3, 4], 1.0)
    """
    folds = Folds(
        data, cv=cv, n_repeats=n_repeats, groups=groups, scale=scale, random_state=random_state
    )
    given = specs.labelled_reducers(reducers)
    supervised = [supervised] if isinstance(supervised, str) else list(supervised)
    for label in supervised:
        check_choice("label in supervised", label, given)
    reducer_specs = {
        label: specs.reducer_spec(spec, len(folds.classes), label in supervised)
        for label, spec in given.items()
    }
    models = {
        label: specs.seeded(classifier, folds.seed)
        for label, classifier in specs.classifier_specs(classifiers).items()
    }
    provenance = record(given, reducer_specs, specs.labelled_classifiers(classifiers))
    runs, refused = _plan_runs(reducer_specs, list(models), folds, k)
    with ExitStack() as stack:
        stored, keep = [Outcome()] * len(folds), None
        if store is not None:
            opened = stack.enter_context(open_store(store, data, folds, provenance))
            opened.add(0, Outcome(failures=refused))
            stored = [Outcome(opened.read(fold, runs).results) for fold in range(len(folds))]
            keep = opened.add
        done = {fold: set(outcome.results) for fold, outcome in enumerate(stored)}
        jobs, costs = _jobs(reducer_specs, models, [r for r in runs if r not in refused], done)
        by_job = over_folds(
            folds, jobs, n_jobs, f"Studying {data.title}", costs=costs, on_result=keep
        )
    folds.forget()
    by_fold = [
        Outcome.merged([Outcome(failures=refused), *outcomes])
        for outcomes in zip(stored, *by_job, strict=True)
    ]
    study = Study(data, folds, runs, by_fold, provenance)
    report_faults(study._failures, study._runs, given)
    return study


def _jobs(
    reducers: dict[str, specs.ReducerSpec], models: dict[str, Any], runs: list[Run], done: Done
) -> tuple[list[Job], list[float]]:
    """What to do in each fold, and roughly what each job costs."""
    jobs, costs = list[Job](), list[float]()
    for label, spec in reducers.items():
        if mine := [run for run in runs if run.method == label]:
            held = {number: found.intersection(mine) for number, found in done.items()}
            jobs.append(partial(run_reducer, spec, mine, models, held))
            costs.append(1 if spec.nested else len(mine) / len(models) / 2)
    variants = {label: specs.under_each_seed(model) for label, model in models.items()}
    held = {number: {run for run in found if run.method is None} for number, found in done.items()}
    return [*jobs, partial(run_unreduced, variants, held)], [*costs, 1]


def _plan_runs(
    reducers: dict[str, specs.ReducerSpec], models: list[str], folds: Folds, k: Any
) -> tuple[list[Run], dict[Run, Failure]]:
    """Every run, and the reason for each that is refused."""
    wanted = None if k is None else specs.checked_ks(k, folds)
    runs, refused = [Run(None, model) for model in models], {}
    for label, spec in reducers.items():
        ks, reasons = _plan(spec, folds, wanted)
        runs += [Run(label, model, one) for model in models for one in [*ks, *reasons]]
        for one, why in reasons.items():
            refused.update({Run(label, model, one): Failure(why) for model in models})
    return runs, refused


def _plan(
    spec: specs.ReducerSpec, folds: Folds, wanted: list[int] | None
) -> tuple[list[K], dict[K, str]]:
    """The k to run, and the reason for each that is refused."""
    if spec.parameter is None:
        return [None], {}
    wanted = wanted or specs.default_ks(spec, folds)
    if folds.scale == "standard" and getattr(spec.estimator, "ranks_by_variance", False):
        why = "Standard scaling makes all variances equal. Use scale='minmax' or None."
        return [], dict.fromkeys(wanted, why)
    most = specs.largest_k(spec, folds)
    why = f"This reducer gives at most {most} dimension(s) on these training rows."
    return [k for k in wanted if k <= most], {k: why for k in wanted if k > most}
