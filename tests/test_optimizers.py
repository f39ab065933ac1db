import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import LbfgsInvHessProduct

import lessons
from lessons.estimator.lbfgs import corrected_step
from lessons.estimator.problem import Problem, propagate_by_class
from lessons.flowers import HARD_PAIR, PETALS
from lessons.newton import halve_until_lower, hessian, softmax_hessian
from lessons.optimizers import minibatch_descent, momentum_descent

X_RAW, Y = lessons.iris(HARD_PAIR, PETALS)
X = lessons.standardize(X_RAW, X_RAW)[0]
seeds = st.integers(0, 10**6)


@given(seeds)
def test_hessian_and_newton_step_match_statsmodels(seed):
    theta = np.random.default_rng(seed).normal(size=3)
    model = sm.Logit(Y, np.column_stack([X, np.ones(100)]))
    np.testing.assert_allclose(hessian(theta[:2], theta[2], X), -model.hessian(theta) / 100, atol=1e-14)
    expected = theta - np.linalg.solve(model.hessian(theta), model.score(theta))
    np.testing.assert_allclose(np.append(*lessons.newton_step(theta[:2], theta[2], X, Y)), expected, 1e-8)


def test_curvature_survives_large_scores():
    assert hessian(np.zeros(1), 50.0, np.ones((1, 1)))[1, 1] == pytest.approx(np.exp(-50), rel=1e-12, abs=0)
    H = softmax_hessian(np.zeros((1, 3)), np.array([50.0, 0, 0]), np.ones((1, 1)))
    assert H[0, 0] == pytest.approx(2 * np.exp(-50), rel=1e-12, abs=0)


@given(seeds)
def test_softmax_gradient_and_hessian(seed):
    rng = np.random.default_rng(seed)
    X, y, theta = rng.normal(size=(7, 2)), rng.integers(4, size=7), rng.normal(size=12)
    problem = Problem(X, y, 4, 0)
    W, b = problem.split(theta)
    for fast, plain in zip(
        propagate_by_class(W, b, X, y), lessons.softmax_propagate(W, b, X, y), strict=True
    ):
        np.testing.assert_allclose(fast, plain, atol=1e-14)
    slopes = [
        (problem.objective(theta + h)[0] - problem.objective(theta - h)[0]) / 2e-5 for h in 1e-5 * np.eye(12)
    ]
    np.testing.assert_allclose(softmax_hessian(W, b, X), slopes, atol=1e-8)


def test_halving_stops_at_the_first_lower_cost():
    theta, gradient, J = halve_until_lower(lambda t: (2 * t, t @ t), np.array([1.0]), np.array([12.0]), 1)
    assert (theta[0], gradient[0], J) == (-0.5, -1, 0.25)


@given(seeds)
def test_lbfgs_step_matches_scipy(seed):
    rng = np.random.default_rng(seed)
    moves, gradient = rng.normal(size=(3, 5)), rng.normal(size=5)
    changes = moves * np.arange(1, 6)
    stretch = moves[-1] @ changes[-1] / (changes[-1] @ changes[-1])  # SciPy starts from the identity
    expected = stretch * LbfgsInvHessProduct(moves, stretch * changes).matvec(gradient)
    step = corrected_step(gradient, list(zip(moves, changes, strict=True)), lambda g: g)
    np.testing.assert_allclose(step, expected, atol=1e-12)


@given(seeds, st.integers(1, 30), st.integers(1, 40))
def test_minibatches_hold_every_row_once_with_its_label(seed, m, size):
    batches = lessons.minibatches(np.arange(m)[:, None], -np.arange(m), size, np.random.default_rng(seed))
    rows, labels = map(np.concatenate, zip(*batches, strict=True))
    assert sorted(rows[:, 0]) == list(range(m))
    np.testing.assert_array_equal(rows[:, 0], -labels)
    assert [len(y) for _, y in batches] == [size] * (m // size) + [m % size] * (m % size > 0)


def test_each_epoch_has_a_new_order():
    rng = np.random.default_rng(0)
    assert not np.array_equal(*(lessons.minibatches(X, Y, 100, rng)[0][1] for _ in range(2)))


def test_one_batch_and_no_momentum_are_plain_descent():
    plain = lessons.optimize(np.zeros(2), 0, X, Y, 20, 1)[2]
    whole = minibatch_descent(np.zeros(2), 0, X, Y, 20, 1, 100, np.random.default_rng(0))[2]
    np.testing.assert_allclose([whole, momentum_descent(np.zeros(2), 0, X, Y, 20, 1, 0)[2]], [plain, plain])


def test_momentum_on_a_steady_slope_is_a_geometric_series():
    w, b, _ = momentum_descent(np.zeros(1), 0, X, Y, 3, 0.1, 0.5, propagate=lambda *_: (np.ones(1), 2.0, 0))
    assert (w[0], b) == pytest.approx((-0.1 * (1 + 1.5 + 1.75), -0.2 * (1 + 1.5 + 1.75)))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lessons.minibatches(X, Y, 0, np.random.default_rng(0)), "batch_size"),
        (lambda: lessons.minibatches(X, Y[1:], 5, np.random.default_rng(0)), "100 rows"),
        (lambda: lessons.minibatches(X, Y, 5, 0), "default_rng"),
        (lambda: lessons.newton_step([0, 0], 0, X[:, [0, 0]], Y), "no curvature"),
        (lambda: lessons.newton_step([0, 0], 1000, X, Y), "no curvature"),
        (lambda: lessons.newton_step(np.zeros((2, 3)), np.zeros(3), X, Y), "two classes"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
