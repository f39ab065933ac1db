import math

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit, log_expit

import lessons
from lessons.explorers.cost import Losses
from lessons.flowers import standardized_lengths
from lessons.plots.cost import landscape, loss_curves
from tests.explorer_checks import assert_in_view, corners

X, y = standardized_lengths()
REFERENCES = {
    "Cross-entropy": lambda z: -y * log_expit(z) - (1 - y) * log_expit(-z),
    "Squared error": lambda z: (expit(z) - y) ** 2,
    "Counting mistakes": lambda z: 1.0 * ((expit(z) > 0.5) != y),
}


def losses(name, w, b):
    return REFERENCES[name](w * X[:, 0] + b)


def bottom(name):
    return minimize(lambda point: losses(name, *point).mean(), [1, 0], tol=1e-10).x


def test_the_three_panels_agree_with_scipy_and_stay_in_view():
    explorer = Losses()
    for values in corners(explorer):
        name, w, b = values["loss"], values["w"], values["b"]
        expected = losses(name, w, b)
        for label, markers in enumerate(explorer.flowers):
            assert_allclose(markers.get_xydata(), np.c_[X, expected][y == label], atol=1e-12)
        weights, costs = explorer.curve.get_data()
        assert_allclose(costs, [losses(name, weight, b).mean() for weight in weights])
        assert_allclose(explorer.place.get_xydata(), [[w, b]])
        assert_allclose(explorer.dot.get_xydata(), [[w, expected.mean()]])
        assert f"Cost {expected.mean():.3f}" in explorer.caption.value
        for line in [*explorer.flowers, explorer.curve, explorer.place]:
            assert_in_view(line)


def test_who_carries_the_cost_at_each_preset():
    explorer = Losses()
    for preset, wrong, share in [
        ("Timid", 8, 15),
        ("Best", 7, 65),
        ("Too sure", 8, 93),
        ("Backwards", 92, 99),
    ]:
        explorer.set(**explorer.presets[preset])
        assert f"The {wrong} flowers that this model gets wrong carry {share}%" in explorer.caption.value


def test_what_the_lesson_says_of_the_three_landscapes():
    for name, fall in [("Cross-entropy", 0.78), ("Squared error", 0.02)]:
        assert losses(name, -6, 0).mean() - losses(name, -5, 0).mean() == pytest.approx(fall, abs=0.005)
    assert {losses("Counting mistakes", w, 0).sum() for w in np.linspace(1, 20, 96)} == {8}
    assert_allclose(bottom("Cross-entropy"), [7.4, 0.4], atol=0.05)
    assert_allclose(bottom("Squared error"), [8.0, 0.4], atol=0.05)
    assert math.log10(expit(70 * X[losses("Cross-entropy", 70, 0).argmax(), 0])) == pytest.approx(
        -15, abs=0.1
    )


def test_the_still_figures_mark_true_values():
    marked = landscape(X, y).figure.axes[1].lines[-1].get_xydata()[0]
    assert_allclose(marked, bottom("Cross-entropy"), atol=0.16)  # half a cell of the map's grid
    for label, ax in enumerate(loss_curves().figure.axes):
        p, loss = np.vstack([line.get_xydata() for line in ax.lines]).T
        assert_allclose(loss, -np.log(p if label else 1 - p))


def test_the_lessons_algebra():
    z, q = sympy.symbols("z q", real=True)
    p = 1 / (1 + sympy.exp(-z))
    assert sympy.simplify(1 / (1 - p) - (1 + sympy.exp(z))) == 0
    assert sympy.simplify(sympy.exp(z + sympy.log(1 + sympy.exp(-z))) - (1 + sympy.exp(z))) == 0
    assert sympy.solve(sympy.diff(-7 * sympy.log(q) - 3 * sympy.log(1 - q), q)) == [sympy.Rational(7, 10)]


@pytest.mark.parametrize("factor", [1, -1, 100])
def test_the_students_cost_is_drawn_beside_the_courses(factor):
    explorer = Losses(lambda *problem: factor * lessons.cost(*problem))
    for b in (-6, 0.3, 6):
        explorer.set(b=b)
        weights, theirs = explorer.theirs.get_data()
        assert_allclose(theirs, [factor * losses("Cross-entropy", w, b).mean() for w in weights])
        assert_in_view(explorer.theirs)
        assert_in_view(explorer.curve)
        assert "<b>your</b>" in explorer.caption.value
    explorer.set(loss="Squared error")
    assert explorer.theirs.get_xydata().size == 0
    assert "Choose cross-entropy" in explorer.caption.value


def unwritten(w, b, X, y):
    raise NotImplementedError


def textbook(w, b, X, y):
    p = 1 / (1 + np.exp(-(X @ w + b)))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@pytest.mark.parametrize(
    ("cost", "note"),
    [
        (unwritten, "not written"),
        (textbook, "NaN"),
        (lambda w, b, X, y: np.inf, "infinity"),
        (lambda w, b, X, y: X @ w, "was due"),
        (lambda w, b, X, y: None, "None"),
        (lambda w, b, X, y: X @ y, "ValueError"),
    ],
)
def test_broken_student_code_leaves_the_explorer_alive(cost, note):
    explorer = Losses(cost)
    explorer.set(**explorer.presets["Too sure"])
    assert explorer.error is None
    assert note in explorer.caption.value
    assert "Cost 0.264" in explorer.caption.value
