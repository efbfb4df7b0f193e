import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import decomposition

from dslib.reducers import KernelPCA

ROWS = np.random.default_rng(0).random((2500, 6)) * np.arange(1, 7)


@pytest.mark.parametrize("n_rows", [40, 300])
def test_is_the_eigenvectors_of_the_centred_kernel(n_rows):
    X, centre = ROWS[:n_rows], np.eye(n_rows) - 1 / n_rows
    values, vectors = np.linalg.eigh(centre @ np.exp(-0.3 * cdist(X, X) ** 2) @ centre)
    expected = (vectors[:, -3:] * np.sqrt(values[-3:]))[:, ::-1]
    reduced = KernelPCA(n_components=3, gamma=0.3, random_state=0).fit_transform(X)
    assert np.abs(reduced) == pytest.approx(np.abs(expected), abs=1e-8)


def test_new_rows_are_as_in_scikit_learn_wherever_the_origin_is():
    expected = decomposition.KernelPCA(4, kernel="rbf").fit(ROWS[:100]).transform(ROWS)
    reduced = KernelPCA(n_components=4).fit(ROWS[:100] + 1e7).transform(ROWS + 1e7)
    assert np.allclose(reduced, expected, atol=1e-6)


def test_a_sample_of_a_long_table_finds_the_same_components():
    exact = decomposition.KernelPCA(1, kernel="rbf", random_state=0).fit_transform(ROWS)
    fitted = KernelPCA(n_components=1, random_state=0).fit(ROWS)
    assert len(fitted.sample_) == 1000
    assert abs(np.corrcoef(fitted.transform(ROWS).T, exact.T)[0, 1]) > 0.98


def test_identical_rows_give_zeros():
    assert not KernelPCA(n_components=2).fit_transform(np.ones((300, 3))).any()


def test_refuses_too_many_rows():
    with pytest.raises(ValueError, match="Set max_rows"):
        KernelPCA(max_rows=10**6).fit(np.tile(ROWS, (5, 1)))


@pytest.mark.parametrize("gamma", [0, -1.0, np.nan, "wide"])
def test_refuses_a_gamma_that_is_not_positive(gamma):
    with pytest.raises(ValueError, match="gamma must be"):
        KernelPCA(gamma=gamma).fit(ROWS[:9])
