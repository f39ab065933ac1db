import nbformat
import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

import lessons
from lessons.course import lesson_paths
from lessons.explorers.optimizers import EPOCHS, MAPS, RACERS, Race
from lessons.optimizers import minibatch_descent
from lessons.plots import optimizers as plot
from tests.explorer_checks import assert_in_view, corners


def gaps(race, name):
    return race.curves[name].get_ydata()


def heavy_ball(X, y, rate, beta, steps):
    """Momentum in its other form: a plain step, plus a share of the last move."""
    theta = last = np.zeros(2)
    for _ in range(steps):
        gradient = np.append(*lessons.propagate(theta[:1], theta[1], X, y)[:2])
        theta, last = theta - rate * gradient + beta * (theta - last), theta
    return theta


def test_every_corner_draws_the_true_runs():
    race = Race()
    for values in corners(race):
        X, y, steps = race.X, race.y, min(values["epoch"], 3)  # later, a bouncing run magnifies rounding
        for name, beta in (("plain descent", 0), ("momentum", values["beta"])):
            expected = heavy_ball(X, y, values["rate"], beta, steps)
            assert_allclose(race.paths[name].get_xydata()[steps], expected, atol=1e-9)
        settings = steps, values["rate"], values["batch_size"], np.random.default_rng(0)
        w, b, _ = minibatch_descent(np.zeros(1), 0.0, X, y, *settings)
        assert_allclose(race.paths["mini-batches"].get_xydata()[steps], [w[0], b], atol=1e-6)
        for name in RACERS:
            path = race.paths[name].get_xydata()
            assert len(path) == values["epoch"] + 1
            cost = lessons.cost(path[-1, :1], path[-1, 1], X, y)
            assert gaps(race, name)[-1] == pytest.approx(cost - 0.16715961, abs=2e-8)
            assert_in_view(race.curves[name])
            if name not in race.caption.value.partition("Off the map")[2]:
                assert_in_view(race.paths[name])


@pytest.mark.parametrize("units", MAPS)
def test_newton_ends_at_the_bottom_by_the_same_costs_in_any_units(units):
    race = Race()
    standardised = gaps(race, "Newton")
    race.set(units=units)
    best = minimize(lambda v: lessons.cost(v[:1], v[1], race.X, race.y), np.zeros(2), tol=1e-9)
    assert_allclose(race.paths["Newton"].get_xydata()[-1], best.x, rtol=1e-3)
    assert_allclose(gaps(race, "Newton"), standardised, atol=1e-12)
    assert "Newton: <b>arrived at epoch 5</b>" in race.caption.value


def test_the_presets_show_what_the_lesson_says():
    race = Race()
    assert "momentum: <b>arrived at epoch 40</b>" in race.caption.value
    for values in race.presets.values():
        race.set(**values)
        assert "Off the map" not in race.caption.value

    race.set(**race.presets["Heavy ball"])
    assert gaps(race, "momentum").min() < 0.001 < gaps(race, "momentum")[-1]
    assert race.paths["momentum"].get_xdata().max() > 2 * 7.39

    race.set(**race.presets["Jitter"])
    assert min(RACERS, key=lambda name: gaps(race, name)[1]) == "mini-batches"
    assert gaps(race, "mini-batches")[-10:].max() > 0.005
    assert "mini-batches: <b>" not in race.caption.value
    race.set(batch_size=100)
    assert_allclose(gaps(race, "mini-batches"), gaps(race, "plain descent"))


def test_the_students_step_runs_in_newtons_lane():
    def timid(w, b, X, y):
        new_w, new_b = lessons.newton_step(w, b, X, y)
        return (w + new_w) / 2, (b + new_b) / 2

    race = Race(timid)
    assert "Running <b>your</b>" in race.caption.value
    assert_allclose(
        race.paths["Newton"].get_xydata()[1], Race().paths["Newton"].get_xydata()[1] / 2, atol=1e-12
    )
    assert "the course's Newton" in [text.get_text() for text in race.figure.legends[0].get_texts()]


def unwritten(*arguments):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (unwritten, "not written yet"),
        (lambda w, b, X, y: 1 / 0, "ZeroDivisionError"),
        (lambda w, b, X, y: (X, b), "shape"),
        (lambda w, b, X, y: (w * np.nan, b), "NaN"),
        (lambda w, b, X, y: (1e30 * (w - 1), b), "NaN or infinity"),
    ],
)
def test_broken_code_gives_a_message(function, message):
    race = Race(function)
    race.set(epoch=EPOCHS - 1)
    assert race.error is None
    assert message in race.caption.value


def test_the_hessian_formula():
    theta, x, y = sympy.symbols("t:2"), sympy.symbols("x:2"), sympy.Symbol("y")
    p = 1 / (1 + sympy.exp(-np.dot(theta, x)))
    loss = -y * sympy.log(p) - (1 - y) * sympy.log(1 - p)
    assert sympy.simplify(loss.diff(*theta) - p * (1 - p) * x[0] * x[1]) == 0


def test_the_step_worked_by_hand():
    w, b = lessons.newton_step([0], 0, *lessons.iris(["versicolor", "virginica"], ["petal length"]))
    assert (round(w[0], 1), round(b, 1)) == (1.9, -9.4)


def test_batch_gradients_centre_on_the_truth_and_agree_about_w():
    race = Race()
    spreads = []
    for ax in plot.batch_gradients(race.X, race.y, [5, 15, 45]).figure.axes:
        dots, truth = (line.get_xydata() for line in ax.lines)
        assert_allclose(dots.mean(axis=0), truth[0], atol=0.04)
        assert dots[:, 0].max() < 0
        spreads.append(dots.std(axis=0).sum())
    assert spreads == sorted(spreads, reverse=True)


def test_the_strongest_clue_to_a_zero_is_an_empty_middle():
    X, y = load_digits(return_X_y=True)
    X, _, y, _ = train_test_split(X / 16, y, random_state=0)
    coef = lessons.LogisticRegression().fit(X, y).coef_
    stencil = plot.digit_weights(coef).figure.axes[0].images[0].get_array()
    assert stencil[3:5, 3:5].min() == -np.abs(coef[0]).max()


def test_the_networks_gradient_matches_finite_differences():
    lesson = next(path for path in lesson_paths() if path.name.startswith("09"))
    namespace = {"lessons": lessons}
    exec(next(c.source for c in nbformat.read(lesson, 4).cells if c.id == "network-gradient"), namespace)
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(6, 3)), rng.integers(10, size=6)
    parts = [rng.normal(size=shape) for shape in ((3, 4), 4, (4, 10), 10)]
    for k, gradient in enumerate(namespace["network_gradient"](*parts, X, y)):

        def cost(flat, k=k):
            V, a, W, b = [*parts[:k], flat.reshape(parts[k].shape), *parts[k + 1 :]]
            return lessons.softmax_cost(W, b, lessons.sigmoid(X @ V + a), y)

        assert_allclose(gradient.ravel(), lessons.numerical_gradient(cost, parts[k].ravel()), atol=1e-8)
