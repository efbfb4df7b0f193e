# %% [markdown]
# # 7b. Two stages: measure more only when in doubt
#
# **Must every row have every measurement?**
#
# A doctor does not order every test for every patient. One or two results settle most cases, and
# the expensive tests are for those that remain unclear. Laboratories call this **reflex testing**.
# Every reducer in this course has treated all rows alike, and so has paid, on every row, for
# features that matter only to the hard ones. In this lesson we let each row say what it needs.
#
# By the end you can:
#
# - use the residuals of an estimate to tell whether a decision is in doubt;
# - work out what a plan in two stages costs;
# - say when a second stage is worth the trouble.

# %%
import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler

import dslib
from dslib import plots
from dslib.course import check
from dslib.explorers import explore

# %% [markdown]
# ## Who must sit the second exam?
#
# We return to the school of [7a](7a_keep_the_model.ipynb). A pupil passes if the marks $u$ and $z$
# of two exams add up to 10 or more. To save the second exam, we estimated it from the first, as
# $\hat z = 2 + 0.8u$. For last year's four pupils the **residuals** $z - \hat z$, the errors of
# that estimate, were $0.4$, $-1.2$, $1.2$ and $-0.4$.
#
# Those residuals tell us how wrong the estimate tends to be. So for a new pupil we can ask: if it
# were as wrong as it was for one of those four, would the decision be different?
#
# | first mark $u$ | estimated total $u + \hat z$ | with each residual added | decision |
# | --- | --- | --- | --- |
# | 3 | 7.4 | 7.8, 6.2, 8.6, 7.0 | fail every time |
# | 4 | 9.2 | 9.6, 8.0, **10.4**, 8.8 | fail, but in doubt |
# | 5 | 11.0 | 11.4, **9.8**, 12.2, 10.6 | pass, but in doubt |
# | 6 | 12.8 | 13.2, 11.6, 14.0, 12.4 | pass every time |
#
# Only pupils with a 4 or a 5 need to sit the second exam. The others are so far from the pass mark
# that no error of the usual size would carry them across it.
#
# In general, let $f$ be the classifier, $\hat x$ a row whose unmeasured features have been
# estimated, and $r_1, \dots, r_m$ the residuals of $m$ training rows. Each $r_i$ is a whole row of
# errors, with zeros for the features that were measured. The row is **in doubt** if
#
# $$f(\hat x + r_i) \ne f(\hat x) \quad \text{for at least one } i.$$


# %%
def in_doubt(decide, estimated, residuals):
    decisions = decide(estimated)
    return np.any([decide(estimated + residual) != decisions for residual in residuals], axis=0)


def passes(marks):
    return marks.sum(axis=1) >= 10


first_marks = np.arange(1, 9)
pupils = np.column_stack([first_marks, 2 + 0.8 * first_marks])
errors = np.array([[0, 0.4], [0, -1.2], [0, 1.2], [0, -0.4]])
print("in doubt:", first_marks[in_doubt(passes, pupils, errors)])

# %% [markdown]
# The code agrees with our table. Notice that it asks the classifier for nothing but decisions, so
# it works for any classifier. Notice too that we add all of one training row's errors at once. If
# two estimates tend to be too low together, then they are too low together in our trials as well.

# %% tags=["verify"]
assert first_marks[in_doubt(passes, pupils, errors)].tolist() == [4, 5]
assert np.allclose(
    pupils[2:6].sum(axis=1)[:, None] + errors[:, 1],
    [[7.8, 6.2, 8.6, 7], [9.6, 8, 10.4, 8.8], [11.4, 9.8, 12.2, 10.6], [13.2, 11.6, 14, 12.4]],
)

# %% [markdown]
# ## What it costs
#
# In the first stage we measure $k$ of the $p$ features, for every row. In the second we measure
# the other $p - k$, but only for the share $d$ of rows that are in doubt. The mean number of
# measurements for a row is
#
# $$k + d\,(p - k).$$
#
# The code tried eight pupils, with first marks from 1 to 8. Two were in doubt, so the school sets
# $1 + \frac{2}{8}(2 - 1) = 1.25$ exams a pupil in place of two. A row in doubt ends up with all its
# features, so its decision cannot change. Only a row that wrongly seemed safe can.
#
# ## Thirty measurements of a tumour
#
# Here again is the logistic regression for `breast-cancer`, fitted on half of the rows. For the
# first stage we take the two features that it needs most. `keep_best` is the library's faster form
# of the backward elimination in 7a.

# %%
data = dslib.load("breast-cancer")
train, test, y_train, _ = train_test_split(data.X, data.y, test_size=0.5, random_state=0)
first = dslib.advice.keep_best(dslib.Dataset(train, y_train), "logistic", k=2)[0].kept

scaler = MinMaxScaler().fit(train)
X_train, X_test = scaler.transform(train), scaler.transform(test)
model = LogisticRegression().fit(X_train, y_train)
first

# %% [markdown]
# These are not the two that led our own ranking in 7a, but each is nearly a copy of one of those. A
# tumour with a large radius has a large perimeter too, so either will serve.
#
# We estimate the other 28 features from these two, by ridge regression as before. The number of
# residuals to try, $m$, is ours to choose. We begin with those of the first 16 training rows, which
# the split has already shuffled.

# %%
kept = data.X.columns.isin(first)
regression = Ridge(alpha=0.01).fit(X_train[:, kept], X_train[:, ~kept])


def completed(rows):
    rows = rows.copy()
    rows[:, ~kept] = regression.predict(rows[:, kept])
    return rows


estimated, residuals = completed(X_test), X_train - completed(X_train)
changed = model.predict(estimated) != model.predict(X_test)
doubtful = in_doubt(model.predict, estimated, residuals[:16])

print(f"one stage:  2 measurements a row, and {changed.sum()} of {len(test)} decisions change")
print(f"in doubt:   {doubtful.mean():.0%} of the rows")
cost, missed = 2 + doubtful.mean() * 28, changed & ~doubtful
print(f"two stages: {cost:.1f} measurements a row, and {missed.sum()} decisions change")

# %% [markdown]
# With two features alone, ten decisions change. Sixteen residuals put about one row in six in
# doubt, and all ten are among them. So, for fewer than seven measurements a row in place of 30, we
# get every decision back. The picture shows why, and the slider sets the number of residuals.


# %% tags=["folded"]
def doubt(n_residuals=16):
    marked = in_doubt(model.predict, estimated, residuals[:n_residuals])
    figure, (ax,) = plots.panels(1, size=(7.6, 3.8))
    points, decisions = test[first].to_numpy(), model.predict(estimated)
    for position, name in enumerate(model.classes_):
        sure = points[~marked & (decisions == name)]
        ax.scatter(*sure.T, s=16, label=f"{name}, no doubt", **plots.class_style(position))
    ax.scatter(*points[marked].T, s=16, marker="D", color="darkgrey", label="in doubt")
    ring = {"s": 90, "facecolors": "none", "edgecolors": "black"}
    ax.scatter(*points[changed].T, label="changed by\nthe estimate", **ring)
    ax.set(title="The rows in doubt lie along the boundary", xlabel=first[0], ylabel=first[1])
    plots.legend(ax)
    return figure, (
        f"{marked.mean():.0%} of the rows are in doubt, among them {(marked & changed).sum()} of "
        f"the {changed.sum()} that change. A row takes {2 + 28 * marked.mean():.1f} measurements."
    )


explore(doubt, n_residuals=[1, 2, 4, 8, 16, 32, 64, 128, 256])

# %% [markdown]
# The ringed rows, whose decisions the estimate changed, lie in a narrow band between the classes.
# The grey rows are our guess at that band, made without seeing a single unmeasured value. Most
# rows are far from it.
#
# ## Is it the doubt that helps?
#
# Measuring *any* sixth of the rows in full would repair some decisions. As a control, we choose the
# same number of rows at random.

# %%
random = np.random.default_rng(0)
by_chance = [np.sum(changed & random.permutation(doubtful)) for _ in range(1000)]
print(f"repaired by doubt: {np.sum(changed & doubtful)}; at random: {np.mean(by_chance):.1f}")

# %% [markdown]
# Rows chosen at random repair fewer than two of the ten. The gain comes from knowing *which* rows.
#
# But ten out of ten was partly luck. Doubt is not a guarantee: a new row's error may be larger
# than any of the sixteen that we tried. With other splits of this table, a few changes slip
# through. A plan must therefore be tested on held-out rows, like everything else in this course.

# %% tags=["verify"]
from sklearn.preprocessing import StandardScaler

assert changed.sum() == 10 and not missed.any() and 0.14 < doubtful.mean() < 0.19 and cost < 7
twins = data.X[["worst concave points", "worst radius"]]
assert first == ["mean concave points", "worst perimeter"]
assert all(twins.corrwith(data.X[name]).max() > 0.9 for name in first)
assert np.mean(by_chance) < 2 and len(residuals) >= 256
nearness = np.abs(model.decision_function(estimated))
assert np.quantile(nearness[doubtful], 0.9) < np.quantile(nearness[~doubtful], 0.1)


def retry(seed, scaling):
    A, B, y, _ = train_test_split(data.X, data.y, test_size=0.5, random_state=seed)
    A, B = (scaling.fit(A).transform(rows) for rows in (A, B))
    fitted, ridge = LogisticRegression().fit(A, y), Ridge(alpha=0.01).fit(A[:, kept], A)
    guess, rest = np.where(kept, B, ridge.predict(B[:, kept])), A - ridge.predict(A[:, kept])
    moved = fitted.predict(guess) != fitted.predict(B)
    marked = in_doubt(fitted.predict, guess, rest[:16] * ~kept)
    return marked.mean(), marked[moved].mean()


shares, caught = np.transpose(
    [retry(seed, scaling()) for seed in range(1, 6) for scaling in (MinMaxScaler, StandardScaler)]
)
assert shares.max() < 0.5 and (caught > 2 * shares).all() and caught.min() < 1

# %% [markdown]
# ## Letting the library plan it
#
# `dslib.recommend` refines our rule in two ways. Half of the residuals that it tries come from the
# training rows nearest to the new one, since an estimate is often better in some places than in
# others. And it holds a vote: the commonest decision stands, unless too many trials disagree. It
# tries several sizes of the first stage and several limits on that disagreement, and takes the
# cheapest plan whose cross-validated kappa against the full model reaches 0.99.
#
# We give it the training half only, and then use its plan as a clinic would. The plan names the
# features of the first stage in `first`, and the others in `rest`.

# %%
plan = dslib.recommend(dslib.Dataset(train, y_train), "logistic")
staged = plan.staged

called_back = staged.in_doubt(test[staged.first])  # stage one sees only the first measurements
measured = test.copy()
measured.loc[~called_back, staged.rest] = np.nan  # and the rest are never taken for the others
decisions = staged.predict(measured)

print(f"first stage: {len(staged.first)} features; called back: {called_back.mean():.0%}")
print(f"measurements a row: {measured.notna().sum(axis=1).mean():.1f}")
print(f"changed: {np.sum(decisions != plan.model.predict(test))} of {len(test)}")

# %% [markdown]
# On rows that it never saw, the plan takes about five of the 30 measurements, and changes hardly
# any decisions. A kappa of 0.99 in the folds is no guarantee, though: under other seeds and
# scalings, up to about two in a hundred change.
#
# ## Is a second stage worth it?
#
# All this rested on most rows being far from the boundary. In the `waveform` table, each row is a
# noisy signal sampled at 21 points, and the three classes overlap. Each point has noise of its own,
# which no other point can predict. Let us ask for a plan for both tables.

# %%
names = ["breast-cancer", "waveform"]
plans = {name: dslib.recommend(dslib.load(name), "logistic") for name in names}

# %% tags=["folded"]
figure, axes = plots.panels(2, size=(4.2, 3.3), sharey=True)
for ax, (name, advice) in zip(axes, plans.items(), strict=True):
    rows, two = advice.tradeoff, advice.staged
    ax.plot(
        rows["n_kept"], 100 * rows["share"], ".-", color=plots.PALETTE[0], label="one fixed set"
    )
    place = two.cost, 100 * two.overall["share"]
    ax.plot(*place, "D", color=plots.PALETTE[3], markersize=8, label="two stages")
    ax.set(title=f"{name}: two stages save {two.saving:.0%}", xlabel="mean measurements a row")
    ax.set_xlim(left=0)
    ax.locator_params(axis="x", integer=True)
    ax.grid(alpha=0.25)
axes[0].set_ylabel("decisions changed, in 100")
figure.suptitle(
    "A fixed set of the same cost does almost as well on breast-cancer, but not on waveform"
)
plots.legend(figure)
plots.show(figure, "Two stages need few measurements on breast-cancer, and most on waveform.")

# %% [markdown]
# The diamond is the plan in two stages. The curve is another control: it shows what happens if
# every row gets the same fixed set of features, with estimates of the rest. A second stage helps if
# the diamond lies well below the curve. Both may be a little flattering, since the features were
# chosen with the help of these same rows.
#
# On `breast-cancer`, two stages save most of the measurements. But a fixed set of that
# size does almost as well, because a handful of these features predict all that the model needs. It
# is also simpler to run.
#
# On `waveform`, two stages save only about a third. Large residuals make the band of doubt wide,
# and overlapping classes fill it with rows. Yet this is where they earn their place: a fixed set
# of the same cost changes several times as many decisions.
#
# Our formula for the cost leaves something out. A second stage may mean a second appointment, or a
# week's wait. If calling a row back costs more than the measurements saved, take them all at once.

# %% tags=["verify"]
for seed, scale in [(0, "minmax"), (1, "minmax"), (2, "standard")]:
    again = dslib.recommend(
        dslib.Dataset(train, y_train, scale=scale), "logistic", random_state=seed
    )
    two = again.staged
    assert len(two.first) + two.in_doubt(test).mean() * len(two.rest) < (10 if seed < 2 else 15)
    assert np.mean(two.predict(test) != again.model.predict(test)) < 0.025, (seed, two)
    savings = []
    for name in names:
        table = dslib.load(name)
        table = dslib.Dataset(table.X, table.y, scale=scale)
        advice = dslib.recommend(table, "logistic", random_state=seed) if seed else plans[name]
        savings.append(advice.staged.saving)
        one_set = np.interp(advice.staged.cost, *advice.tradeoff[["n_kept", "share"]].T.to_numpy())
        share = advice.staged.overall["share"]
        assert one_set > 3 * share if name == "waveform" else one_set < share + 0.025, (name, seed)
    assert 0.65 < savings[0] < 0.9 and 0.25 < savings[1] < 0.42, savings
assert 4 < measured.notna().sum(axis=1).mean() < 6
assert np.sum(decisions != plan.model.predict(test)) <= 3
assert (decisions == staged.predict(test)).all()

# %% [markdown]
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1.** Predict, then move the slider. As the number of residuals grows from 16 to 256,
# can a row ever stop being in doubt? What do the further residuals buy here, and what do they cost?

# %% [markdown] tags=["solution"]
# No. One residual that changes the decision is enough, and the first 16 are still among those
# tried. The band can only widen, as ever rarer errors are included. Here that buys nothing, since
# all ten changes were caught already, and it costs more measurements. On other rows it would buy
# some safety.

# %% tags=["verify"]
wider = in_doubt(model.predict, estimated, residuals[:256])
assert wider[doubtful].all() and wider.sum() > doubtful.sum()

# %% [markdown] tags=["exercise"]
# **Exercise 2.** By hand: a full examination has 20 tests, at 5 euros each. A first stage of 4
# tests leaves a quarter of the patients in doubt. Calling a patient back costs 40 euros, on top of
# the remaining tests. What is the mean cost of a patient? At what share in doubt would the plan
# cost as much as doing all 20 tests at once?

# %% tags=["starter"]
mean_cost, break_even = ..., ...

# %% tags=["solution"]
second_visit = 40 + 16 * 5
mean_cost = 4 * 5 + 0.25 * second_visit
break_even = (20 * 5 - 4 * 5) / second_visit

# %% tags=["check"]
check(
    [mean_cost, break_even],
    [50, 2 / 3],
    tolerance=0.01,
    hint="The first four tests are not repeated. Give the share as a number from 0 to 1.",
)

# %% tags=["right"]
mean_cost, break_even = 50, 0.67

# %% tags=["wrong"]
mean_cost, break_even = 20 + 0.25 * 140, 80 / 140

# %% [markdown] tags=["exercise"]
# **Exercise 3.** A missed cancer is worse than a false alarm. Suppose that the clinic accepts every
# first-stage decision of "malignant", and calls back only the doubtful rows that the first stage
# calls "benign". Using `model`, `estimated` and `doubtful`, find the mean number of measurements
# for a row.

# %% tags=["starter"]
one_sided = ...

# %% tags=["solution"]
back = doubtful & (model.predict(estimated) == "benign")
one_sided = 2 + back.mean() * 28

# %% tags=["check"]
check(
    one_sided,
    lambda: 2 + 28 * np.mean(doubtful & (model.predict(estimated) == "benign")),
    tolerance=0.05,
    hint="Take the share of all rows that are called back, and put it in the formula.",
)

# %% tags=["right"]
one_sided = np.where(doubtful & (model.predict(estimated) != "malignant"), 30, 2).mean()

# %% tags=["wrong"]
one_sided = 2 + 28 * np.mean(model.predict(estimated) == "benign")

# %% [markdown]
# ## Recap
#
# - An estimate changes the decisions of rows near the boundary, and most rows are not near it.
# - A row is in doubt if adding a training row's residuals to its estimate changes its decision.
# - Measuring the rest only for those rows costs $k + d\,(p - k)$ measurements a row.
# - Doubt can miss a row, so test the plan on held-out rows. Compare it with one fixed set of the
#   same cost, too: where a few features predict the rest, that may do as well.
#
# ## Further reading
#
# Choosing what to measure row by row is called **dynamic feature selection**. Ours is a very simple
# form of it. [Covert and others (2023)](bibliography.ipynb) choose one feature at a time, each in
# the light of those measured so far.
#
# Next: [7c, your own data](7c_your_own_data.ipynb)
