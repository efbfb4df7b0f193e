# %% [markdown]
# # 4c. Results: all datasets, with statistics
#
# **Which differences between the reducers are real?** So far we have compared single numbers on
# three tables. A number can be lucky in its folds, and a reducer can be lucky in its tables. This
# lesson deals with both, and goes beyond the thesis.
#
# By the end you can:
#
# - put an honest interval around a cross-validated score;
# - rank reducers over many datasets, and read a critical-difference diagram;
# - say whether keeping a table's geometry predicts keeping its classification.

# %%
import numpy as np
from scipy import stats
from scipy.spatial.distance import pdist
from sklearn.manifold import trustworthiness

import dslib
from dslib import plots, reducers
from dslib.course import check
from dslib.explorers import explore
from dslib.study import Folds, statistics

# %% [markdown]
# ## Luck in the folds
#
# Deal ionosphere into five folds, ten times over. That gives 50 values of the agreement. The
# textbook **95% interval** for their mean is about two standard errors each way, and the squared
# standard error is the variance over 50.
#
# But that assumes 50 independent experiments, and ours reuse the same 351 rows. With enough repeats
# the interval would shrink to nothing, without one new row. Nadeau and Bengio's correction adds the
# ratio of test rows to training rows, here 1/4, to the 1/50.

# %%
repeated = dslib.compare(dslib.load("ionosphere"), classifiers=["knn"], k=11, n_repeats=10)
values = repeated.fold_scores.query("reducer == 'pca'")["agreement"]
t = stats.t.ppf(0.975, df=49)
naive, corrected = (t * np.sqrt(values.var() * factor) for factor in (1 / 50, 1 / 50 + 1 / 4))
assert np.isclose(statistics.interval(repeated, values)["high"], values.mean() + corrected)
assert 3 < corrected / naive < 4
print(f"pca: {values.mean():.3f} ± {naive:.3f} naively, ± {corrected:.3f} corrected")

# %% [markdown]
# The honest interval is over three times as wide. Here it is for all fifteen.

# %%
table = statistics.intervals(repeated).set_index("reducer").sort_values("mean", ascending=False)
assert set(table.index[:2]) == {"pca", "svd"} and table["low"][2:].max() < table["high"][2:].min()
ax = plots.intervals(table, title="knn on ionosphere at k = 11", label="agreement, 95% interval")
plots.show(ax, "Fifteen intervals. svd and pca stand to the right; the others overlap.")

# %% [markdown]
# `svd` and `pca` lead. The other thirteen intervals all overlap, so their order should not be
# trusted. (To test one pair properly, take the interval of their *difference*: exercise 2.)
#
# ## Luck in the tables
#
# To speak of reducers in general we need more tables. dslib has 16. We leave out ozone, which shares
# its rows with weather, and the two gene tables, which are too wide for `top-down`. Each of the other
# 13 is reduced to a third of its columns. We score by kappa, as their classes differ in balance.

# %%
studies = {}
for name in dslib.datasets.NAMES:
    if name not in ("ozone", "colon", "leukemia"):
        data = dslib.load(name)
        studies[name] = dslib.compare(data, k=round(Folds(data).width / 3))

kappas = statistics.by_dataset(studies, "knn", score="kappa")
assert len(kappas) == 13 and kappas.mean(axis=1).std() > kappas.mean(axis=0).std()
ax = plots.score_table(kappas.T, title="knn, at a third of the columns", label="kappa")
plots.show(ax, "Kappa for fifteen reducers on thirteen datasets.")

# %% [markdown]
# The datasets differ more than the reducers do: some tables shrink well whatever you use. So we do
# not average the scores. We **rank** the reducers within each dataset, 1 for the best, and average
# the ranks. **Friedman's test** then asks how often ranks this uneven would arise if all the
# reducers were alike. That chance is its *p-value*.

# %%
ranking = statistics.rank(kappas)
by_hand = kappas.round(12).rank(axis=1, ascending=False).mean()
assert np.allclose(by_hand[ranking.mean_ranks.index], ranking.mean_ranks)
assert ranking.friedman_p < 0.001
print(f"Friedman's p = {ranking.friedman_p:.0e}")

# %% [markdown]
# Almost never, so they are not all alike. But *which* differ? **Wilcoxon's test** compares one pair
# over the datasets. There are 105 pairs, and so many tests would throw up false alarms; **Holm's
# method** raises the p-values to allow for that. A **critical-difference diagram** shows the
# outcome: a black bar joins reducers that cannot be told apart.


# %%
def ranks(classifier="knn", score="kappa", datasets=13):
    found = statistics.rank(statistics.by_dataset(studies, classifier, score=score)[:datasets])
    ax = plots.critical_difference(found, title=f"{classifier}: {score} over {datasets} datasets")
    n_differ = (found.pairwise_p < 0.05).to_numpy().sum() // 2
    return ax, f"{found.mean_ranks.index[0]} ranks first. {n_differ} of the 105 pairs differ."


differ = ranking.pairwise_p < 0.05
assert ranking.mean_ranks.index[:2].tolist() == ["pca", "svd"] and differ.loc["pca", "new-random"]
assert not differ.drop(index=["pca", "svd"], columns=["pca", "svd"]).any(axis=None)
scores = ["kappa", "agreement", "balanced_accuracy"]
explore(ranks, classifier=["knn", "perceptron"], score=scores, datasets=range(3, 14))

# %% [markdown]
# For `knn`, `pca` and `svd` rank far ahead, and PCA beats New Random beyond doubt. Among the other
# thirteen, no pair can be told apart. That is not proof that they are equal: this test is strict,
# and 13 datasets are few.
#
# ## Does keeping the geometry keep the classification?
#
# Reducers are often judged with no classifier at all. Two common measures:
#
# - **distance correlation**: here, the correlation between the rows' distances before and after;
# - **trustworthiness**: 1 if each row's new neighbours were near it before, less if strangers moved in.
#
# We measure both on 200 held-out rows at most, from each study's first fold.


# %%
def geometry(study, name):
    fold, k = study.folds[0], int(study.scores["k"].iloc[0])
    settings = {"n_clusters": len(fold.classes)} if name.endswith(("up", "down")) else {}
    reducer = reducers.make(name, k, random_state=fold.seed, **settings).fit(fold.train)
    before, after = fold.test[:200], reducer.transform(fold.test[:200])
    if not after.any():  # a narrow random projection can be all zeros
        return np.nan, np.nan
    return np.corrcoef(pdist(before), pdist(after))[0, 1], trustworthiness(before, after)


MEASURES = ["distance correlation", "trustworthiness"]
runs = kappas.stack().to_frame("kappa")
runs[MEASURES] = [geometry(studies[dataset], name) for dataset, name in runs.index]

figure, axes = plots.panels(2, size=(4, 3.2), sharey=True)
for ax, measure in zip(axes, MEASURES, strict=True):
    ax.scatter(runs[measure], runs["kappa"], 12, color=plots.PALETTE[0], alpha=0.6)
    ax.set(xlabel=measure, ylabel="kappa of knn")
figure.suptitle("A point for each reducer on each dataset")
plots.show(figure, "Two scatter plots in which kappa rises loosely with each measure of geometry.")

# %% [markdown]
# Kappa rises with both, but loosely: the same geometry can go with very different kappas. The
# useful question is narrower. *Within one dataset*, does the measure put the reducers in the right
# order? A rank correlation of 1 would say yes, and 0 that it is no guide.

# %%
within = runs.groupby("dataset").corr("spearman").xs("kappa", level=1)[MEASURES]
assert (within.median() > 0.4).all() and (within.min() < 0.4).all()
within.agg(["min", "median", "max"]).round(2)

# %% [markdown]
# **Verdict: partly.** On a typical dataset, geometry is a fair guide to which reducer preserves
# `knn`. On the worst it is a poor one. Geometry counts every direction, and a classifier cares only
# about those that part the classes. If the labels matter, measure the labels.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1.** Predict, then move the slider. With only the first three datasets, the thesis's,
# how many pairs will differ? And with twelve?

# %% [markdown] tags=["solution"]
# None, either time. Even if one reducer wins on all n datasets, Wilcoxon's p-value is 2 / 2ⁿ, and
# Holm multiplies the smallest by 105. That falls below 0.05 only at n = 13.

# %% tags=["solution"]
assert 105 * 2 / 2**12 > 0.05 > 105 * 2 / 2**13
assert all((statistics.rank(kappas[:n]).pairwise_p >= 0.05).all(axis=None) for n in (3, 12))

# %% [markdown] tags=["exercise"]
# **Exercise 2.** In `repeated`, is PCA really ahead of New Random? Subtract their agreements fold
# by fold, and give the low end of the corrected interval.

# %% tags=["starter"]
by_fold = repeated.fold_scores.pivot_table("agreement", "fold", "reducer")
low = ...

# %% tags=["solution"]
low = statistics.interval(repeated, by_fold["pca"] - by_fold["new-random"])["low"]

# %% tags=["check"]
gap = by_fold["pca"] - by_fold["new-random"]
expected = gap.mean() - t * np.sqrt(gap.var() * (1 / 50 + 1 / 4))
check(low, expected, tolerance=0.0005, hint="Pass the differences to `statistics.interval`.")

# %% [markdown] tags=["exercise"]
# **Exercise 3.** Fewer questions need less evidence. Rank only `pca`, `variance` and `new-random`
# on `kappas`. What is the adjusted p-value for `pca` against `variance`? Among all fifteen, that
# pair could not be told apart.

# %% tags=["starter"]
p_value = ...

# %% tags=["solution"]
assert not differ.loc["pca", "variance"]
p_value = statistics.rank(kappas[["pca", "variance", "new-random"]]).pairwise_p.loc[
    "pca", "variance"
]

# %% tags=["check"]
three = statistics.rank(kappas.filter(["new-random", "variance", "pca"])).pairwise_p
check(p_value, three.at["variance", "pca"], tolerance=0.0005, hint="Look in `pairwise_p`.")

# %% [markdown]
# ## Recap
#
# - Folds share rows, so widen their interval.
# - Compare reducers by rank over many datasets, and allow for the number of pairs. Choose the
#   pairs *before* you see the results.
# - PCA and SVD rank first for nearest neighbours. Our evidence cannot order the other thirteen.
# - Keeping the geometry is a hint, not a guarantee.
#
# Next: [5, the verdicts](5_verdicts.ipynb).
