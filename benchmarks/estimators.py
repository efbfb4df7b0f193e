"""One fit and predict, or fit and transform, against scikit-learn's own; then every reducer."""

from functools import partial
from typing import Any

import numpy as np
from sklearn import (
    decomposition,
    discriminant_analysis,
    feature_selection,
    linear_model,
    neighbors,
    random_projection,
    tree,
)

from benchmarks import peers
from benchmarks.timing import duration, report, seconds
from dslib import classifiers, reducers

SHAPES = [(300, 30, 2), (20_000, 4, 2), (20_000, 40, 2), (3000, 60, 20), (100, 7000, 2)]
K = 3
PAIRS = {
    "knn": neighbors.KNeighborsClassifier(),
    "perceptron": peers.perceptron(),
    "averaged-perceptron": linear_model.SGDClassifier(
        "perceptron",
        penalty=None,
        learning_rate="constant",
        eta0=1,
        average=True,
        max_iter=50,
        tol=None,
    ),
    "pca": decomposition.PCA(K),
    "svd": decomposition.TruncatedSVD(K),
    "f-score": feature_selection.SelectKBest(k=K),
    "lda": discriminant_analysis.LinearDiscriminantAnalysis(),
    "cart": feature_selection.SelectFromModel(
        tree.DecisionTreeClassifier(random_state=0), max_features=K
    ),
    "kernel-pca": decomposition.KernelPCA(K, kernel="rbf"),
    "random-projection": random_projection.SparseRandomProjection(K, density=1 / 3),
}


def use(model: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    cut = len(X) * 4 // 5
    model.fit(X[:cut], y[:cut])
    return getattr(model, "transform" if hasattr(model, "transform") else "predict")(X[cut:])


def make(name: str, shape: tuple[int, int, int]) -> Any:
    if name in classifiers.NAMES:
        return classifiers.make(name, random_state=0)
    model = reducers.make(name, random_state=0)
    if hasattr(model, "n_components"):
        model.n_components = min(K, model.max_components(*shape))
    return model


def main() -> None:
    for shape in SHAPES:
        data = peers.generated(*shape)
        X, y = np.ascontiguousarray(data.X), data.y.to_numpy()
        print(peers.label(data))
        for name, theirs in PAIRS.items():
            ours = make(name, shape)
            if shape[0] > getattr(ours, "max_rows", shape[0]):
                continue  # ours would learn from a sample, which is not the same work
            use(ours, X, y)
            times = [seconds(partial(use, model, X, y), 0.4) for model in (ours, theirs)]
            report(f"  {name}", *times, 1)
        times_alone = []
        for name in (name for name in reducers.NAMES if name not in PAIRS):
            model = make(name, shape)
            try:
                use(model, X, y)  # compile
                times_alone.append(f"{name} {duration(seconds(partial(use, model, X, y), 0.2))}")
            except ValueError:
                times_alone.append(f"{name} refused")
        print("  " + ", ".join(times_alone))
