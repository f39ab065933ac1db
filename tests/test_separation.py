import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from lessons import iris
from lessons.estimator.separation import is_separable
from lessons.flowers import HARD_PAIR, PETALS, SEPALS


def by_definition(X, y):
    """One linear programme over every margin, with no fit to guide it."""
    y = np.unique(y, return_inverse=True)[1]
    unit = np.eye(y.max() + 1)
    margins = np.array(
        [np.outer(unit[k] - rival, [*x, 1]).ravel() for x, k in zip(X, y, strict=True) for rival in unit]
    )
    return -linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1)).fun > 1e-6


@settings(max_examples=200)
@given(st.integers(0, 10**6), st.integers(4, 25), st.integers(1, 3), st.integers(2, 4))
def test_agrees_with_the_definition_on_small_grids_full_of_ties(seed, m, n, K):
    rng = np.random.default_rng(seed)
    X = rng.integers(-2, 3, (m, n)).astype(float)
    y = np.argmax(X @ rng.normal(size=(n, K)) + rng.gumbel(size=(m, K)), axis=1)
    y[:2] = 0, 1
    assert is_separable(X, y) == by_definition(X, y)
    assert is_separable(X * np.logspace(0, 6, n) + 1e9, y) == by_definition(X, y)


def test_iris():
    assert is_separable(*iris(("setosa", "versicolor"), SEPALS))
    assert is_separable(*iris())
    assert not is_separable(*iris(HARD_PAIR))
    assert not is_separable(*iris(features=["sepal length"]))


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        ([0, 1, 1, 2], [0, 0, 1, 1], True),
        ([0, 1.001, 1, 2], [0, 0, 1, 1], False),
        ([5, 5, 5, 5], [0, 0, 1, 1], False),
        ([0, 1, 2, 3], [1, 1, 1, 1], True),
    ],
)
def test_edges(x, y, expected):
    assert is_separable(np.array(x)[:, None], np.array(y)) is expected


def test_an_outlier_is_not_separation_but_a_one_sided_category_is():
    X, y = iris(HARD_PAIR, PETALS)
    X[-1, 0] = 1e10
    assert not is_separable(X, y)
    assert is_separable(np.column_stack([X, np.arange(100) < 3]), y)
