"""Rules for all compiled code in the package: see "Kernels" in docs/contributing.md."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import dslib
from dslib import classifiers, reducers

PUBLIC_OPTIONS = {"cache", "nogil", "fastmath", "error_model", "inline", "boundscheck"}


def is_compiled(node):
    return isinstance(node, ast.FunctionDef) and any(
        "jit" in ast.unparse(decorator) for decorator in node.decorator_list
    )


def faults(source):
    """What in a module could leave numba's cache stale or mixed up, or needs its internals."""
    tree, found, foreign = ast.parse(source), [], set()
    for node in ast.walk(tree):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        for alias in node.names:
            name = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            if name.startswith(("numba", "llvmlite")) and (name != "numba.njit" or alias.asname):
                found.append(f"imports {name}")
            if name.startswith("dslib") or getattr(node, "level", 0):
                foreign.add(alias.asname or alias.name.partition(".")[0])
    for node in tree.body:  # a constant made from another file's is frozen into the cache too
        if isinstance(node, ast.Assign | ast.AnnAssign) and names_in([node]) & foreign:
            foreign |= {name.id for name in ast.walk(node) if is_name(name, ast.Store)}

    kernels = [node for node in ast.walk(tree) if is_compiled(node)]
    decorators = [decorator for kernel in kernels for decorator in kernel.decorator_list]
    uses = [node for node in ast.walk(tree) if is_name(node, ast.Load) and node.id == "njit"]
    if len(uses) > len(decorators):
        found.append("uses njit other than as a decorator")
    for kernel in kernels:
        if kernel not in tree.body or [one.name for one in kernels].count(kernel.name) > 1:
            found.append(f"{kernel.name} can share its cache with another function")
        local = {name.id for name in ast.walk(kernel) if is_name(name, ast.Store)}
        local |= {argument.arg for argument in kernel.args.args}
        for name in sorted(names_in(kernel.body) & foreign - local):
            found.append(f"{kernel.name} uses {name}, from another file")
    options = {word.arg for one in decorators for word in getattr(one, "keywords", [])}
    return found + [f"sets {option}" for option in options - PUBLIC_OPTIONS]


def is_name(node, context):
    return isinstance(node, ast.Name) and isinstance(node.ctx, context)


def names_in(nodes):
    return {name.id for node in nodes for name in ast.walk(node) if is_name(name, ast.Load)}


def test_no_kernel_can_be_stale_or_mixed_up():
    package = Path(dslib.__file__).parent
    found = {
        str(path.relative_to(package)): faults(path.read_text(encoding="utf-8"))
        for path in package.rglob("*.py")
    }
    assert not {path: some for path, some in found.items() if some}


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("from dslib.a import g\n@njit\ndef f(): g()", "f uses g, from another file"),
        ("from .a import A\nB = 2 * A\n@njit\ndef f(): return B", "f uses B, from another file"),
        ("def make(a):\n @njit\n def f(): return a", "f can share its cache with another function"),
        ("kernel = njit(cache=True)", "uses njit other than as a decorator"),
        ("from numba.core import types", "imports numba.core.types"),
        ("@njit(_nrt=False)\ndef f(): pass", "sets _nrt"),
    ],
)
def test_each_kind_of_fault_is_found(source, fault):
    assert faults(source) == [fault]


def results():
    """Something from every kernel, on tables small enough to run uncompiled."""
    random = np.random.default_rng(0)
    y = np.arange(40) % 3
    X = random.integers(0, 4, (40, 6)) * 0.1 + y[:, None] * [0.3, 0.2, 0, 0, 0.1, 0]  # many ties
    found = {}
    for name in reducers.NAMES:
        reducer = reducers.make(name, None if name == "fast" else 2, random_state=0)
        found[name] = reducer.fit_transform(X, y)
    swaps = reducers.make("direct", 3, budget=0).fit(X)
    study = dslib.compare(
        dslib.Dataset(X, y),
        reducers=["pca"],
        classifiers=["knn", "perceptron", "averaged-perceptron"],
        cv=2,
    )
    tall = random.integers(0, 30, (4200, 2)) * 0.1
    return {
        **found,
        "swaps": swaps.order_,
        "scores": study.scores.select_dtypes("number").to_numpy(float),
        "tall": classifiers.nearest_rows(tall, tall[:9] + 0.05, 3),
    }


def test_results_are_the_same_without_the_compiler(tmp_path):
    path = tmp_path / "uncompiled.npz"
    subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", __file__, path],
        env={**os.environ, "NUMBA_DISABLE_JIT": "1"},
        check=True,
    )
    with np.load(path) as uncompiled:
        for name, compiled in results().items():
            np.testing.assert_allclose(uncompiled[name], compiled, atol=1e-12, err_msg=name)


if __name__ == "__main__":
    np.savez(sys.argv[1], **results())
