"""The maths against independent references, and identities that must hold on any input."""

import subprocess
import sys
from functools import partial

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from sklearn import linear_model, metrics, preprocessing
from sklearn.model_selection import train_test_split

import lessons
from lessons import arguments
from lessons.flowers import HARD_PAIR, PETALS

seeds = st.integers(0, 2**32 - 1)
wide_scores = st.floats(-700, 700)


def random_problem(seed, n_classes=None):
    rng = np.random.default_rng(seed)
    m, n = rng.integers(5, 12), rng.integers(1, 5)
    extra = (n_classes,) if n_classes else ()
    return (
        rng.normal(size=(n, *extra)),
        rng.normal(size=extra),
        rng.normal(size=(m, n)),
        rng.integers(n_classes or 2, size=m),
    )


@given(wide_scores, st.sampled_from([0, 1]))
def test_sigmoid_and_cost_match_mpmath(z, label):
    with mpmath.workdps(400):
        p = 1 / (1 + mpmath.exp(-mpmath.mpf(z)))
        loss = -mpmath.log(p if label else 1 - p)
    assert_allclose(lessons.sigmoid(z), float(p), rtol=1e-14)
    assert_allclose(lessons.cost([1], 0, [[z]], [label]), float(loss), rtol=1e-14)


@given(st.lists(wide_scores, min_size=2, max_size=5))
def test_softmax_and_its_cost_match_mpmath(row):
    with mpmath.workdps(50):
        total = sum(map(mpmath.exp, row))
        expected, loss = [float(mpmath.exp(z) / total) for z in row], float(mpmath.log(total) - row[0])
    assert_allclose(lessons.softmax(row), expected, rtol=1e-12, atol=1e-300)
    assert_allclose(lessons.softmax_cost([row], np.zeros(len(row)), [[1]], [0]), loss, rtol=1e-13, atol=1e-15)


@pytest.mark.parametrize(
    ("n_classes", "cost", "propagate"),
    [(None, lessons.cost, lessons.propagate), (3, lessons.softmax_cost, lessons.softmax_propagate)],
)
@given(seed=seeds, l2=st.sampled_from([0, 0.3]))
def test_cost_matches_scikit_learn_and_gradient_matches_finite_differences(
    n_classes, cost, propagate, seed, l2
):
    w, b, X, y = random_problem(seed, n_classes)
    dw, db, J = propagate(w, b, X, y, l2)
    loss = metrics.log_loss(y, lessons.predict_proba(w, b, X), labels=range(n_classes or 2))
    assert_allclose(J, loss + l2 / 2 * np.sum(w**2))
    flat = approx_fprime(
        np.append(w, b), lambda v: cost(v[: w.size].reshape(w.shape), v[w.size :].reshape(b.shape), X, y, l2)
    )
    assert_allclose(np.append(dw, db), flat, atol=1e-5)
    assert_allclose(lessons.numerical_gradient(lambda v: cost(v, b, X, y, l2), w), dw, atol=1e-8)


@given(seeds)
def test_two_class_softmax_is_the_sigmoid_model(seed):
    W, b, X, y = random_problem(seed, 2)
    w, bias = W[:, 1] - W[:, 0], b[1] - b[0]
    assert_allclose(lessons.predict_proba(W, b, X)[:, 1], lessons.predict_proba(w, bias, X))
    assert_array_equal(lessons.predict(W, b, X), lessons.predict(w, bias, X))
    (dW, db, J), (dw, dbias, binary_J) = (
        lessons.softmax_propagate(W, b, X, y),
        lessons.propagate(w, bias, X, y),
    )
    assert_allclose([*dW[:, 1], db[1], J], [*dw, dbias, binary_J], atol=1e-12)


@given(seeds)
def test_no_function_changes_its_arguments(seed):
    problem, untouched = random_problem(seed), random_problem(seed)
    w, b, X, y = problem
    lessons.optimize(w, b, X, y, 3, 0.1)
    lessons.model(X, y, X, y, 3)
    lessons.numerical_gradient(np.sum, w)
    for after, before in zip(problem, untouched, strict=True):
        assert_array_equal(after, before)


@given(seeds)
def test_standardize_and_metrics_match_scikit_learn(seed):
    w, b, X, y = random_problem(seed)
    train, test = np.column_stack([X, np.full(len(X), 0.1)]), np.column_stack([2 * X, X[:, 0]])
    scaler = preprocessing.StandardScaler().fit(train)
    assert_allclose(
        lessons.standardize(train, test), [scaler.transform(train), scaler.transform(test)], atol=1e-9
    )
    predicted = lessons.predict(w, b, X)
    assert_array_equal(
        lessons.confusion_matrix(y, predicted), metrics.confusion_matrix(y, predicted, labels=[0, 1])
    )
    expected = metrics.precision_recall_fscore_support(y, predicted, average="binary", zero_division=0)[:2]
    assert_allclose(lessons.precision_recall(y, predicted), expected)


def test_the_boundary_line_is_where_the_model_says_one_half():
    x1 = np.linspace(-3, 3, 5)
    points = np.column_stack([x1, lessons.boundary_line([2, -3], 0.7, x1)])
    assert_allclose(lessons.predict_proba([2, -3], 0.7, points), 0.5)


@pytest.mark.parametrize("n_classes", [None, 3])
def test_penalised_descent_reaches_scikit_learns_weights(n_classes):
    X, y = lessons.iris() if n_classes else lessons.iris(HARD_PAIR)
    X, _ = lessons.standardize(X, X)
    propagate = partial(lessons.softmax_propagate if n_classes else lessons.propagate, l2=1 / len(y))
    w, b, _ = lessons.optimize(
        *lessons.initialize_with_zeros(4, n_classes), X, y, 4000, 1, propagate=propagate
    )
    reference = linear_model.LogisticRegression(solver="newton-cg", tol=1e-12).fit(X, y)
    assert_allclose(w, reference.coef_.T.squeeze(), atol=1e-6)
    assert_allclose(b, reference.intercept_.squeeze(), atol=1e-6)


def test_the_binary_experiment_reproduces():
    X, y = lessons.iris(HARD_PAIR)
    result = lessons.model(X, y, X, y)
    assert_allclose(result["w"], [-1.3481054169, -1.6278550713, 5.8614874967, 5.7936519607], rtol=1e-9)
    assert_allclose(result["b"], -0.1615072570, rtol=1e-9)
    assert result["train_accuracy"] == 0.98


def test_the_softmax_experiment_reproduces():
    X, X_test, y, y_test = train_test_split(*lessons.iris(), test_size=0.3, random_state=215275)
    start = lessons.initialize_with_zeros(4, 3)
    W, b, _ = lessons.optimize(*start, X, y, 1000, 0.01, propagate=lessons.softmax_propagate)
    assert_allclose(b, [0.1706062531, 0.0840120196, -0.2546182727], rtol=1e-9)
    assert_allclose(W[0], [0.3261986490, 0.1429854610, -0.4691841100], rtol=1e-9)
    assert np.sum(lessons.predict(W, b, X_test) == y_test) == 42


def test_optimize_prints_the_costs_it_returns(capsys):
    _, _, costs = lessons.optimize([0, 0], 0, *lessons.iris(HARD_PAIR, PETALS), 5, 0.1, print_every=2)
    assert capsys.readouterr().out.splitlines() == [
        f"step {step}: cost {costs[step]:.4f}" for step in (0, 2, 4, 5)
    ]


@pytest.mark.parametrize("propagate", [lessons.propagate, partial(lessons.propagate, l2=0.1)])
def test_training_checks_its_arguments_once(monkeypatch, propagate):
    calls, problem = [], arguments.problem
    monkeypatch.setattr(
        arguments, "problem", lambda *args, **kwargs: calls.append(1) or problem(*args, **kwargs)
    )
    lessons.optimize(*random_problem(0), 10, 0.1, propagate=propagate)
    assert len(calls) == 1


def test_optimize_follows_a_propagate_of_the_callers_own():
    w, b, costs = lessons.optimize([8], 4, [[1]], [1], 2, 0.5, propagate=lambda w, b, X, y: (w, b, w @ w))
    assert (w.tolist(), b, costs.tolist()) == ([2], 1, [64, 16, 4])


def test_the_maths_loads_no_heavy_library():
    code = "import sys; from lessons import sigmoid; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded and not {"matplotlib", "pandas", "sklearn"} & set(loaded)
