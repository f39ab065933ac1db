"""Lesson 06's explorers and figures, and what its prose says."""

import numpy as np
import pytest
import scipy.special
import sympy
from numpy.testing import assert_allclose
from sklearn.model_selection import train_test_split

import lessons
from lessons.explorers.softmax import Regions, Scores
from lessons.flowers import PETALS, SPECIES
from lessons.plots import softmax as plot
from tests.explorer_checks import assert_in_view, corners

centimetres, y = lessons.iris(features=PETALS)
petals, _ = lessons.standardize(centimetres, centimetres)


def train(X, y, steps, rate, propagate=lessons.softmax_propagate):
    return lessons.optimize(np.zeros((X.shape[1], 3)), np.zeros(3), X, y, steps, rate, propagate=propagate)


def heights(explorer):
    return np.array([bar.get_height() for bar in explorer.bars])


def test_the_bars_are_the_softmax_of_the_scores_at_every_corner():
    explorer = Scores()
    for values in corners(explorer):
        z = np.array([values[name] for name in SPECIES])
        assert_allclose(heights(explorer), scipy.special.softmax(z))
        shown = [dot.get_ydata()[0] for dot in explorer.dots]
        assert_allclose(shown, z + values["shift"] + 1000 * values["huge"])
        for dot in explorer.dots:
            assert_in_view(dot)


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("Start", "0.035, 0.705, 0.259"),
        ("Add 3", "0.035, 0.705, 0.259"),
        ("Huge", "0.035, 0.705, 0.259"),
        ("Double", "0.879"),
        ("No setosa", "2.718"),
    ],
)
def test_each_preset_of_the_scores_shows_what_the_lesson_says(preset, words):
    explorer = Scores()
    explorer.set(**explorer.presets[preset])
    assert words in explorer.caption.value


def test_a_softmax_without_the_shift_works_until_the_scores_are_huge():
    explorer = Scores(lambda Z: np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True))
    assert "<b>your</b>" in explorer.caption.value
    assert not explorer.reference.get_visible()
    explorer.set(huge=True)
    assert "NaN" in explorer.caption.value
    assert not heights(explorer).any()
    assert explorer.reference.get_visible()
    assert_allclose(explorer.reference.get_ydata(), scipy.special.softmax([-1, 2, 1]))


@pytest.mark.parametrize("axis", [0, None])
def test_a_softmax_over_the_wrong_axis_looks_wrong(axis):
    explorer = Scores(lambda Z: scipy.special.softmax(Z, axis=axis))
    assert explorer.reference.get_visible()
    assert heights(explorer).sum() != pytest.approx(1)


def test_the_regions_follow_the_run_at_every_corner():
    explorer = Regions()
    points = np.random.default_rng(0).uniform(-1.5, 1.5, (200, 2))
    for values in corners(explorer):
        W, b, costs = train(explorer.X, y, values["step"], values["rate"])
        assert_allclose(explorer.curve.get_ydata()[: len(costs)], costs)
        assert_allclose(explorer.dot.get_xydata(), [[values["step"], costs[-1]]])
        assert_in_view(explorer.curve)
        if values["step"]:
            inside = np.array(
                [patch.get_path().contains_points(points) for patch in explorer.shading.patches]
            )
            assert np.mean(inside.argmax(axis=0) == lessons.predict(W, b, points)) > 0.99


def test_what_the_lesson_says_of_the_regions():
    explorer = Regions()
    assert "<b>2</b> versicolor" in explorer.caption.value
    for step, found in [(1, 0), (5, 26), (20, 47), (100, 47)]:
        explorer.set(rate=1, step=step)
        assert f"<b>{found}</b> versicolor" in explorer.caption.value
    for rate in 10 ** np.arange(-2, 2.51, 0.05):
        explorer.set(rate=rate)
        assert_in_view(explorer.curve)
        assert ("rises" in explorer.caption.value) == (rate > 5.3), rate


def no_axis(W, b, X, y):
    """The bug hunt's suspect."""
    dW, db, J = lessons.softmax_propagate(W, b, X, y)
    return dW, db.mean(), J


def uphill(W, b, X, y):
    dW, db, J = lessons.softmax_propagate(W, b, X, y)
    return (-dW).tolist(), (-db).tolist(), J


def fails_later(W, b, X, y):
    return lessons.softmax_propagate(W, b, X, y) if not W.any() else 1 / 0


def unwritten(*arguments):
    raise NotImplementedError


def test_a_flipped_gradient_climbs_beside_the_reference():
    explorer = Regions(uphill)
    assert (np.diff(explorer.curve.get_ydata()) > 0).all()
    assert (np.diff(explorer.reference.get_ydata()) < 0).all()
    assert explorer.reference.get_visible()
    assert "<b>your</b>" in explorer.caption.value


@pytest.mark.parametrize(
    ("kind", "function", "note"),
    [
        (Scores, unwritten, "not written"),
        (Scores, lambda Z: Z[0], "was due"),
        (Regions, unwritten, "not written"),
        (Regions, no_axis, "was due"),
        (Regions, fails_later, "ZeroDivisionError"),
        (Regions, lambda W, b, X, y: (W * np.nan, b + np.inf, np.inf), "NaN"),
    ],
)
def test_broken_student_code_leaves_an_explorer_alive(kind, function, note):
    explorer = kind(function)
    for _ in corners(explorer):
        assert note in explorer.caption.value


def test_the_jacobian_and_the_error():
    z, labels = sympy.Matrix(sympy.symbols("z:3", real=True)), sympy.symbols("y:2")
    Y = sympy.Matrix([*labels, 1 - sum(labels)])
    p = z.applyfunc(sympy.exp) / sum(z.applyfunc(sympy.exp))
    assert (p.jacobian(z) - sympy.diag(*p) + p * p.T).applyfunc(sympy.cancel).is_zero_matrix
    loss = -Y.T * p.applyfunc(sympy.log)
    assert (loss.jacobian(z).T - (p - Y)).applyfunc(sympy.cancel).is_zero_matrix


def test_the_worked_flower():
    _, db, J = lessons.softmax_propagate(np.zeros((1, 3)), [-1, 2, 1], [[0]], [2])
    assert_allclose(db, [0.035, 0.705, -0.741], atol=0.0005)
    assert round(J, 2) == 1.35


def test_on_its_own_versicolor_finds_twelve_however_long_it_trains():
    w, b, _ = lessons.optimize([0, 0], 0, petals, y == 1, 500, 3)
    best = lessons.LogisticRegression(C=np.inf).fit(petals, y == 1)
    assert lessons.predict(w, b, petals[y == 1]).sum() == best.predict(petals[y == 1]).sum() == 12


def test_the_bug_hunts_diagnosis():
    W, b, _ = train(petals, y, 200, 1, no_axis)
    assert_allclose(b, 0, atol=1e-12)
    assert np.bincount(y[lessons.predict(W, b, petals) != y]).argmax() == 1
    assert_allclose(lessons.softmax_propagate(0 * W, 0 * b, petals, y)[1], 0, atol=1e-12)


def both_runs(seed):
    """The test labels, and W, b and the test rows of the cautious run and of the standardised one."""
    X_train, X_test, y_train, y_test = train_test_split(*lessons.iris(), test_size=0.3, random_state=seed)
    scaled_train, scaled_test = lessons.standardize(X_train, X_test)
    slow, fast = train(X_train, y_train, 1000, 0.01), train(scaled_train, y_train, 1000, 1)
    assert (np.diff(fast[2]) < 0).all()
    return y_test, (*slow[:2], X_test), (*fast[:2], scaled_test)


def test_the_cautious_run_and_the_standardised_one():
    y_test, slow, fast = both_runs(215275)
    assert_allclose(slow[0][0], [0.3261986490, 0.1429854610, -0.4691841100], atol=1e-9, rtol=0)
    assert_allclose(slow[1], [0.1706062531, 0.0840120196, -0.2546182727], atol=1e-9, rtol=0)
    assert lessons.predict_proba(*slow)[y_test > 0].max() < 0.8

    P = lessons.predict_proba(*fast)
    assert P[np.arange(45), y_test].min() > 0.3
    assert_allclose(np.vstack(fast[:2]).sum(axis=1), 0, atol=1e-12)
    axes = plot.predictions(P, y_test).figure.axes
    assert [len(ax.lines[0].get_xdata()) for ax in axes] == [0, 3, 1]
    for k, ax in enumerate(axes):
        assert_allclose(ax.containers[0].datavalues, np.sort(P[y_test == k, k])[::-1])


def test_the_averages_over_many_splits():
    right, costs = [], []
    for y_test, *runs in map(both_runs, range(25)):
        right.append([np.sum(lessons.predict(*run) == y_test) for run in runs])
        costs.append([lessons.softmax_cost(*run, y_test) for run in runs])
    assert_allclose(np.mean(right, axis=0), [43.1, 43.5], atol=0.05)
    assert_allclose(np.mean(costs, axis=0), [0.36, 0.08], atol=0.005)
