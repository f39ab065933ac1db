"""Inputs that break the usual tutorial code. Each gives the right value, or an error that names its cause."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_wine

import lessons

X = np.array([[1.0, 2], [2, 1], [3, 5]])
y = np.array([0, 1, 1])
w = np.array([0.5, -0.2])


@pytest.mark.parametrize(
    ("score", "label", "expected"), [(37, 1, 8.5330476257e-17), (37, 0, 37), (30, 0, 30), (-710, 1, 710)]
)
def test_cost_at_extreme_scores(score, label, expected):
    assert_allclose(lessons.cost([1], 0, [[score]], [label]), expected, rtol=1e-10)


@pytest.mark.parametrize(
    ("z", "expected"),
    [
        (-710, 4.4762862257e-309),
        (np.uint8([1]), 0.7310585786),
        ([1], 0.7310585786),
        ([-np.inf, np.inf], [0, 1]),
    ],
)
def test_sigmoid(z, expected):
    assert_allclose(lessons.sigmoid(z), expected, rtol=1e-10)


def test_softmax_shifts_each_row_and_takes_a_single_row():
    assert_allclose(lessons.softmax([[0, 1], [747, 747]]), [[0.2689414214, 0.7310585786], [0.5, 0.5]])
    assert_allclose(lessons.softmax([1, 2, 3]), [0.0900305732, 0.2447284711, 0.6652409558])
    assert_array_equal(lessons.softmax([1e308, -1e308]), [1, 0])


def test_a_wild_row_leaves_the_others_alone():
    W, b, wild = np.array([[1.0, 2, 3], [3, 1, 0]]), np.zeros(3), np.vstack([X, [999, 999]])
    assert_allclose(lessons.predict_proba(W, b, wild)[:3], lessons.predict_proba(W, b, X))
    assert_array_equal(lessons.standardize(X, wild)[1][:3], lessons.standardize(X, X)[1])


@pytest.mark.parametrize(
    ("load", "n_classes", "propagate"),
    [(load_wine, 3, lessons.softmax_propagate), (load_breast_cancer, None, lessons.propagate)],
)
def test_raw_data_give_finite_costs(load, n_classes, propagate):
    X, y = load(return_X_y=True)
    start = lessons.initialize_with_zeros(X.shape[1], n_classes)
    assert np.isfinite(lessons.optimize(*start, X, y, 50, 0.5, propagate=propagate)[2]).all()


def test_integer_weights_a_series_and_a_second_run_all_give_the_same():
    start = np.array([1, 0])
    expected = lessons.optimize([1.0, 0.0], 0.0, X, y, 5, 0.1)[2]
    for labels in (y, y, pd.Series(y, index=[7, 8, 9]), y.astype(bool)):
        assert_allclose(lessons.optimize(start, 0, pd.DataFrame(X), labels, 5, 0.1)[2], expected)


def test_zero_iterations_return_a_copy_of_the_start():
    new_w, b, costs = lessons.optimize(w, 1, X, y, 0, 0.1)
    assert new_w is not w
    assert (new_w.tolist(), b, costs.tolist()) == (w.tolist(), 1, [lessons.cost(w, 1, X, y)])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lessons.cost([1], 0, [[-1], [1]], [[0], [1]]), r"shape \(m,\).*ravel"),
        (lambda: lessons.cost(w, 0, X, [-1, 1, 1]), "must be 0 or 1.*-1, 1.*Recode"),
        (lambda: lessons.cost(w, 0, X, [1, 2, 2]), "must be 0 or 1"),
        (lambda: lessons.cost(w, 0, X, [2, 4, 4]), "must be 0 or 1"),
        (lambda: lessons.cost(w, 0, X, [0, 1, 2]), "3 classes use softmax"),
        (lambda: lessons.cost(w, 0, X, ["a", "b", "a"]), "not text"),
        (lambda: lessons.cost(w, 0, [[1, 2], [np.nan, 1]], [0, 1]), r"X\[1, 0\] is nan"),
        (lambda: lessons.cost(w, 0, np.empty((0, 2)), []), "empty"),
        (lambda: lessons.cost(w, 0, X, [0, 1]), "3 rows but y has 2"),
        (lambda: lessons.cost(w, 0, X.T, y), "transposed"),
        (lambda: lessons.cost(w, 0, X[:, 0], y), "reshape"),
        (lambda: lessons.cost(w[:, None], 0, X, y), "ravel"),
        (lambda: lessons.cost(w, [0, 0, 0], X, y), "single number"),
        (lambda: lessons.cost(w, 0, X, y, l2=-1), "l2 must"),
        (lambda: lessons.cost([1e300, 1e300], 0, X * 1e300, y), "largest a float can hold"),
        (lambda: lessons.softmax_cost(w, 0, X, y), "n_classes=K"),
        (
            lambda: lessons.optimize(np.zeros((2, 3)), np.zeros(3), X, y, 1, 0.1),
            "propagate=softmax_propagate",
        ),
        (lambda: lessons.optimize(w, 0, X, y, 5, -0.1), "learning_rate"),
        (lambda: lessons.optimize(w, 0, X, y, 5, np.nan), "learning_rate"),
        (lambda: lessons.optimize(w, 0, X, y, 0.1, 5), "num_iterations"),
        (lambda: lessons.one_hot([0, -1], 3), "from 0 to 2"),
        (lambda: lessons.sigmoid(np.nan), "NaN"),
        (lambda: lessons.sigmoid(np.array([1j])), "real numbers"),
        (lambda: lessons.boundary_line([1, 0], 0, [1]), "vertical"),
        (lambda: lessons.model(X, y + 1, X, y), "y_train"),
        (lambda: lessons.iris(["rose"]), "setosa"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
