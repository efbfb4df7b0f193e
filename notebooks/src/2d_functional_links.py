# %% [markdown]
# # 2d. Functional-link networks
#
# **Can adding columns, and then a single neuron, do the work of a cleverer classifier?**
#
# The last study that the thesis reviews classifies cancer patients with a *single-layer network*.
# It first reduces the table with the discrete cosine transform (DCT), and then *expands* each
# remaining column with Chebyshev, Legendre or trigonometric functions. Its claim: these DCT-based
# networks do better than the other classifiers that it tried. The thesis names neither its data
# nor its rivals, so we choose our own.
#
# By the end you can:
#
# - make a straight-line classifier bend, by expanding its columns;
# - compute a DCT, and say on which tables it makes sense;
# - tell whether a result is owed to the reducer or to the classifier.

# %%
import numpy as np
import pandas as pd
from numpy.polynomial.chebyshev import chebvander
from numpy.polynomial.legendre import legvander
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler

import dslib
from dslib import plots
from dslib.course import check
from dslib.explorers import explore
from dslib.reducers import make
from dslib.study.statistics import interval

# %% [markdown]
# ## One neuron, by hand
#
# A single-layer network for two classes is one *neuron*. It multiplies each column by a weight,
# adds them up with a constant, and names one class if the sum is positive and the other if not. On
# one column, that is a single cut. So it cannot learn that a patient is well at middling
# temperatures and ill at *both* extremes. Give it a second column, 2x² − 1, and it can.

# %%
patients = pd.DataFrame(
    {"x": [-1, -0.5, 0, 0.5, 1], "class": ["ill", "well", "well", "well", "ill"]}
)
patients["2x² − 1"] = 2 * patients["x"] ** 2 - 1
assert ((patients["2x² − 1"] > 0) == (patients["class"] == "ill")).all()
patients

# %% [markdown]
# The new column is positive for the ill, and negative for the well. A **functional-link network**
# does this wholesale: it replaces each column x, scaled to run from −1 to 1, by several fixed
# functions of x.
#
# ## Three expansions
#
# The **Chebyshev** polynomials start 1, x, and each next one is 2x times the last, less the one
# before. So the third is our 2x² − 1. The **Legendre** polynomials follow a similar rule. The
# **trigonometric** expansion adds sines and cosines to x. We drop the constant 1, since the neuron
# has its own.


# %%
def chebyshev(x, n_terms):
    terms = [np.ones_like(x), x]
    for _ in range(1, n_terms):
        terms.append(2 * x * terms[-1] - terms[-2])
    return np.hstack(terms[1:])


def legendre(x, n_terms):
    terms = [np.ones_like(x), x]
    for n in range(1, n_terms):
        terms.append(((2 * n + 1) * x * terms[-1] - n * terms[-2]) / (n + 1))
    return np.hstack(terms[1:])


def trigonometric(x, n_terms):
    waves = [wave(n * np.pi * x) for n in range(1, n_terms) for wave in (np.cos, np.sin)]
    return np.hstack([x, *waves][:n_terms])


# %%
EXPANSIONS = {"chebyshev": chebyshev, "legendre": legendre, "trigonometric": trigonometric}
x = np.linspace(-1, 1, 101)
assert np.allclose(chebyshev(x[:, None], 5), chebvander(x, 5)[:, 1:])  # NumPy agrees
assert np.allclose(legendre(x[:, None], 5), legvander(x, 5)[:, 1:])

figure, axes = plots.panels(3, size=(2.9, 2.6), sharey=True)
for ax, (name, expand) in zip(axes, EXPANSIONS.items(), strict=True):
    ax.set_prop_cycle(color=plots.PALETTE[:3], linestyle=["-", "--", ":"])
    ax.plot(x, expand(x[:, None], 3), label=["first term", "second term", "third term"])
    ax.set(title=name, xlabel="x")
axes[0].set_ylabel("new column")
figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3)
plots.show(figure, "Three terms of each expansion: a line, a curve with one turn, one with two.")

# %% [markdown]
# Each expansion offers a line, a curve with one turn, and a curve with two. The network scales,
# expands, and then learns its weights. For the neuron we take scikit-learn's `LogisticRegression`,
# which finds the weights under which the training classes are most likely, while keeping them
# small.


# %%
def network(expansion, n_terms=3):
    expand = FunctionTransformer(EXPANSIONS[expansion], kw_args={"n_terms": n_terms})
    return make_pipeline(MinMaxScaler((-1, 1), clip=True), expand, LogisticRegression(max_iter=500))


square = np.random.default_rng(0).uniform(-1, 1, size=(600, 2))
PATTERNS = {
    "ring": (square, np.hypot(*square.T) > 0.8),
    "moons": make_moons(600, noise=0.12, random_state=0),
    "chessboard": (square, square.prod(axis=1) > 0),
}


def learn(pattern, expansion, n_terms):
    """Train on half of the points; return the network and its accuracy on the other half."""
    points, labels = PATTERNS[pattern]
    model = network(expansion, n_terms).fit(points[:300], labels[:300])
    return model, model.score(points[300:], labels[300:])


# %%
def draw(pattern="ring", expansion="chebyshev", n_terms=2):
    model, accuracy = learn(pattern, expansion, n_terms)
    points, labels = (part[300:] for part in PATTERNS[pattern])
    title = f"Test points, and the boundary with {n_terms} {expansion} term(s)"
    ax = plots.classes(points, np.where(labels, "ill", "well"), title=title)
    grid = np.meshgrid(*np.linspace(points.min(axis=0), points.max(axis=0), 120).T)
    sums = model.decision_function(np.reshape(grid, (2, -1)).T).reshape(120, 120)
    if sums.min() < 0 < sums.max():
        ax.contour(*grid, sums, levels=[0], colors="black")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return ax, f"On the {pattern}, the network labels {accuracy:.0%} of the test points correctly."


assert learn("ring", "chebyshev", 1)[1] < 0.6 and learn("ring", "chebyshev", 2)[1] > 0.95
assert learn("moons", "chebyshev", 2)[1] < 0.9 and learn("moons", "chebyshev", 3)[1] > 0.95
explore(draw, pattern=PATTERNS, expansion=EXPANSIONS, n_terms=range(1, 8))

# %% [markdown]
# With two terms, one neuron draws a closed curve. Slide down to one term, which is the plain
# neuron, and it can only guess. The moons need three.
#
# ## The discrete cosine transform
#
# Expanding multiplies the columns, so the study reduces them first. The **DCT** reads a row as a
# curve, from its first column to its last, and asks how much it contains of each cosine wave: a
# flat one, half a wave, a whole wave, and so on. `dct` keeps the k slowest waves. It learns nothing
# from the data.


# %%
def cosine_waves(k, n_columns):
    waves = np.cos(np.pi * np.outer(np.arange(k), np.arange(n_columns) + 0.5) / n_columns)
    return waves / np.linalg.norm(waves, axis=1, keepdims=True)


rows = pd.DataFrame([[2, 2, 2, 2], [4, 3, 2, 1], [1, -1, 1, -1]], index=["flat", "slope", "zigzag"])
amounts = rows @ cosine_waves(4, 4).T
assert np.allclose(amounts, make("dct").fit_transform(rows))
assert (
    amounts.abs().idxmax(axis=1).tolist() == [0, 0, 3]
    and amounts.loc["slope", 2:].abs().max() < 0.2
)
amounts.add_prefix("wave ").round(2) + 0  # adding 0 turns -0.0 into 0.0

# %% [markdown]
# The flat row is all wave 0, and the slope is nearly all waves 0 and 1, so two numbers would keep
# both. The zigzag lives mostly in the fastest wave, which is the first to be dropped.
#
# ## On cancer data
#
# We have three tables of cancer patients: measurements of cells from breast lumps, and lesson 2c's
# two tables of genes. We reduce each to ten dimensions, and set the three networks beside the plain
# neuron, `knn` and `svm`, a support vector machine that draws smooth curved boundaries.
#
# To see what the DCT contributes, we also try three other reducers: `pca`, which keeps the mixtures
# of columns that vary most; `random-projection`, which mixes them blindly; and `f-score`, which
# keeps the columns whose class means differ most.

# %%
CLASSIFIERS = {name: network(name) for name in EXPANSIONS}
CLASSIFIERS |= {"plain neuron": network("chebyshev", n_terms=1), "knn": "knn", "svm": "svm"}
REDUCERS = ["dct", "random-projection", "pca", "f-score"]

studies, tables = {}, {}
figure, axes = plots.panels(3, size=(3.3, 3.6), sharey=True)
for ax, name in zip(axes, ["breast-cancer", "colon", "leukemia"], strict=True):
    studies[name] = dslib.compare(
        dslib.load(name), reducers=REDUCERS, classifiers=CLASSIFIERS, k=10
    )
    table = studies[name].scores.pivot(index="classifier", columns="reducer", values="accuracy")
    tables[name] = table.loc[list(CLASSIFIERS), REDUCERS]
    plots.score_table(
        tables[name], title=name, label="accuracy", ax=ax, vmin=0.5, vmax=1, cbar=ax is axes[-1]
    )
    ax.set_ylabel("classifier" if ax is axes[0] else "")
figure.suptitle("Held-out accuracy from ten dimensions")

cells, colon, leukemia = tables.values()
assert np.ptp(cells["dct"]) < 0.01 and cells.min(axis=None) > 0.93
assert colon.loc[list(EXPANSIONS), "dct"].max() < studies["colon"].data.y.eq("tumour").mean()
assert all((genes["f-score"] > genes["dct"] + 0.1).all() for genes in (colon, leukemia))
plots.show(figure, "Three heatmaps. On the gene tables, the DCT's column is among the palest.")

# %% [markdown]
# On breast-cancer everything works, and after the DCT the six classifiers are within 0.01 of each
# other. On the genes, the shades change across the columns far more than down the rows: the reducer
# matters more than the classifier. On colon, the DCT networks do worse than always saying "tumour".
#
# To test the claim, take the mean of the three DCT networks, and its lead over each rival, with a
# 95% interval.


# %%
def leads(study):
    accuracy = study.fold_scores.pivot(
        index="fold", columns=["reducer", "classifier"], values="accuracy"
    )
    claimed = accuracy["dct"][list(EXPANSIONS)].mean(axis=1)
    rivals = {f"{one} after dct": accuracy["dct", one] for one in ["plain neuron", "knn", "svm"]}
    rivals["plain neuron after f-score"] = accuracy["f-score", "plain neuron"]
    return pd.DataFrame({name: interval(study, claimed - one) for name, one in rivals.items()}).T


lead = pd.concat({name: leads(study) for name, study in studies.items()}, axis=1)
low, high = (lead.xs(end, axis=1, level=1) for end in ["low", "high"])
assert ((low < 0) & (high > 0))[:3].all(axis=None)
assert (high.iloc[-1] < 0).tolist() == [False, True, True]
lead.rename_axis("the DCT networks' lead over").round(2) + 0

# %% [markdown]
# Against the other classifiers on the same ten numbers, every interval includes zero. Against a
# plain neuron on ten well-chosen columns, the networks are slightly ahead on breast-cancer, and
# clearly behind on both gene tables.
#
# **Verdict: the claim does not hold on our data.** The expansions brought no gain that we could
# measure, and on genes the DCT did harm. The study's own tables may have been kinder to it.
#
# ## Where the DCT belongs
#
# Slow waves describe a row well only if neighbouring columns are alike. Genes stand in no such
# order. The table `waveform` does: its 21 columns are successive points along a noisy wave. Watch
# what shuffling its columns does.

# %%
waveform = dslib.load("waveform")


def five_dimensions(table):
    data = dslib.Dataset(table, waveform.y)
    study = dslib.compare(data, reducers=["dct", "pca"], classifiers=["knn"], k=5)
    return study.scores.set_index("reducer")["accuracy"]


shuffled = [five_dimensions(waveform.X.sample(frac=1, axis=1, random_state=s)) for s in range(5)]
order = pd.DataFrame(
    {"in order": five_dimensions(waveform.X), "shuffled, mean of 5": sum(shuffled) / 5}
)
loss = order.iloc[:, 0] - order.iloc[:, 1]
assert loss["dct"] > 0.1 and abs(loss["pca"]) < 1e-3 and np.ptp(order["in order"]) < 0.02
order.round(2)

# %% [markdown]
# In order, the DCT matches PCA without having to learn anything. Shuffled, it loses over 0.1, while
# PCA does not notice. The DCT is for sounds, images and other signals.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1.** Predict, then move the slider. How many terms does the network need for the
# `chessboard`?

# %% [markdown] tags=["solution"]
# No number is enough: it stays below 80%. Each column is expanded alone, so the neuron's sum is a
# function of one column plus a function of the other. On the chessboard, what one column means
# depends on the other.

# %% tags=["solution"]
assert max(learn("chessboard", name, n)[1] for name in EXPANSIONS for n in range(1, 8)) < 0.8

# %% [markdown] tags=["exercise"]
# **Exercise 2.** Mend it. Make one new column from the two in `square`, with which a plain neuron
# gets at least 95% of the chessboard right.

# %% tags=["starter"]
new_column = ...

# %% tags=["solution"]
new_column = square[:, 0] * square[:, 1]

# %% tags=["check"]
accuracy = None
if new_column is not ...:
    wider, colours = np.c_[square, new_column], PATTERNS["chessboard"][1]
    neuron = LogisticRegression().fit(10 * wider[:300], colours[:300])  # weakens its penalty
    accuracy = neuron.score(10 * wider[300:], colours[300:])
check(accuracy, at_least=0.95, hint="When do two signs agree?")

# %% [markdown] tags=["exercise"]
# **Exercise 3.** Do Chebyshev and Legendre really offer different things? Legendre's third term is
# (5x³ − 3x) / 2, and Chebyshev's is 4x³ − 3x. Find the three weights that make Legendre's third
# term out of Chebyshev's first three.

# %% tags=["starter"]
weights = ...

# %% tags=["solution"]
# So both networks can draw exactly the same boundaries. Only the sizes of their weights differ.
weights = [3 / 8, 0, 5 / 8]

# %% tags=["check"]
check(
    weights,
    np.linalg.lstsq(chebyshev(x[:, None], 3), legendre(x[:, None], 3)[:, 2])[0],
    hint="Match the x³ first, and then mend the x.",
)

# %% [markdown]
# ## Recap
#
# - A functional-link network is one neuron on expanded columns. It can bend along each column, but
#   cannot see how two columns interact.
# - The DCT keeps a row's slowest waves, so it depends on the order of the columns.
# - On the gene tables the reducer mattered more than the classifier. To learn which part of a
#   method does the work, change one part at a time.
#
# Next: [3a, projections](3a_projections.ipynb), the first of the thesis's own methods.
