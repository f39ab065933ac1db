import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize

import lessons
from lessons.explorers.descent import PROBLEMS, LearningRate, Path
from tests.explorer_checks import assert_in_view, corners


def test_the_path_is_gradient_descent_and_stays_in_view():
    explorer = Path()
    for rate in 10 ** np.arange(-2, 1.81, 0.05):
        explorer.set(rate=rate)
        w, b, costs = lessons.optimize([0], 0, explorer.X, explorer.y, 200, explorer.values["rate"])
        assert_allclose(explorer.path.get_xydata()[-1], [w[0], b])
        assert_allclose(explorer.curve.get_ydata(), costs)
        assert_in_view(explorer.path)
        assert_in_view(explorer.curve)


def test_the_flagship_links_its_curve_and_boundary_at_every_corner():
    explorer = LearningRate()
    for values in corners(explorer):
        w, b, costs = lessons.optimize([0, 0], 0, explorer.X, explorer.y, values["step"], values["rate"])
        assert_allclose(explorer.curve.get_ydata()[: len(costs)], costs)
        assert_allclose(explorer.dot.get_xydata(), [[values["step"], costs[-1]]])
        assert_allclose(explorer.shading.boundary.get_xydata() @ w + b, 0, atol=1e-8)
        assert explorer.pinned_curve.get_visible() == values["pinned"]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_verdict_is_true_at_every_notch(problem):
    explorer = LearningRate()
    explorer.set(problem=problem)
    X, y = explorer.X, explorer.y
    lowest = minimize(lambda v: lessons.cost(v[:2], v[2], X, y), np.zeros(3), tol=1e-9).fun
    for rate in 10 ** np.arange(-3, 3.01, 0.05):
        explorer.set(rate=rate)
        assert_in_view(explorer.curve)
        verdict, costs = explorer.caption.value, explorer.curve.get_ydata()
        w, b = explorer.run.weights[-1], explorer.run.biases[-1]
        later_w, _, later = lessons.optimize(w, b, X, y, 500, rate)
        assert verdict.startswith("<b>Separable") == ("setosa" in problem)
        if verdict.startswith("<b>Separable"):
            assert lessons.cost(2 * w, 2 * b, X, y) < costs[-1] or costs[-1] == 0
            assert "keep growing" not in verdict or np.linalg.norm(later_w) > np.linalg.norm(w)
        elif verdict.startswith("<b>Converged"):
            assert later.max() < lowest + 0.001
        elif verdict.startswith("<b>Too slow"):
            assert (np.diff(later) <= 1e-12).all()
            assert costs[-51] > lowest + 0.001
        else:
            assert verdict.startswith("<b>Bouncing")
            assert (np.diff(costs) > 1e-9).any()
            assert (
                np.diff(lessons.optimize(w, b, X, y, 6000, rate)[2] if later[-1] < later[0] else later) > 0
            ).any()


@pytest.mark.parametrize(
    ("preset", "verdict"),
    [("Crawl", "Too slow"), ("Converge", "Converged"), ("Bounce", "Bouncing"), ("Setosa", "Separable")],
)
def test_each_preset_shows_what_it_promises(preset, verdict):
    explorer = LearningRate()
    explorer.set(**explorer.presets[preset])
    assert explorer.caption.value.startswith(f"<b>{verdict}.")


def test_what_the_lesson_says_will_happen():
    explorer = LearningRate()
    explorer.set(rate=3.16, step=1)
    assert "94 of 100" in explorer.caption.value
    for rate, verdict in [(10, "From step 5 on"), (10**1.8, "Converged"), (10**1.85, "Bouncing")]:
        explorer.set(rate=rate)
        assert verdict in explorer.caption.value
    for rate in 10 ** np.arange(-3, 3.01, 0.05):
        explorer.set(problem="Petals, in centimetres", rate=rate)
        assert "Converged" not in explorer.caption.value


def test_the_false_calm_does_not_depend_on_rounding():
    """Later bursts do: by step 200, the last bit of the data decides the cost."""
    explorer, rng = LearningRate(), np.random.default_rng(0)
    for _ in range(30):
        X = np.nextafter(explorer.X, explorer.X + rng.integers(-1, 2, explorer.X.shape))
        _, _, costs = lessons.optimize([0, 0], 0, X, explorer.y, 110, 100)
        assert f"{costs[100]:.5f} {costs[110]:.1f}" == f"{explorer.judge.lowest_cost:.5f} 0.5"


def test_the_safe_step():
    alpha, g, L, s = sympy.symbols("alpha g L s", positive=True)
    worst_change = sympy.integrate(-g + L * s, (s, 0, alpha * g))
    assert sympy.expand(worst_change + alpha * g**2 * (1 - alpha * L / 2)) == 0


def test_a_pinned_run_stays_while_the_rate_moves():
    explorer = LearningRate()
    pinned = explorer.curve.get_ydata()
    explorer.set(pinned=True)
    explorer.set(rate=3)
    assert_array_equal(explorer.pinned_curve.get_ydata(), pinned)
    assert explorer.curve.get_ydata()[-1] < pinned[-1]
    assert "Pinned: rate 0.01" in explorer.caption.value


def uphill(w, b, X, y, num_iterations, learning_rate):
    def reversed_gradient(*problem):
        dw, db, J = lessons.propagate(*problem)
        return -dw, -db, J

    return lessons.optimize(w, b, X, y, num_iterations, learning_rate, propagate=reversed_gradient)


def test_a_flipped_sign_climbs_beside_the_reference():
    explorer = LearningRate(uphill)
    assert (np.diff(explorer.curve.get_ydata()) > 0).all()
    assert (np.diff(explorer.reference.get_ydata()) < 0).all()
    assert explorer.reference.get_visible()
    assert "<b>your</b>" in explorer.caption.value


@pytest.mark.parametrize(
    ("optimize", "note"),
    [
        (lambda w, b, X, y, steps, rate: (w * np.nan, np.inf, np.full(steps + 1, np.nan)), "NaN"),
        (lambda w, b, X, y, steps, rate: (w, b, np.ones(steps)), "was due"),
        (lambda w, b, X, y, steps, rate: (w, b), "3 values"),
        (lambda w, b, X, y, steps, rate: X @ y, "ValueError"),
    ],
)
def test_broken_student_code_leaves_the_flagship_alive(optimize, note):
    explorer = LearningRate(optimize)
    for _ in corners(explorer):
        assert note in explorer.caption.value
