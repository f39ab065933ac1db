"""Lesson 05's explorer and figures, and what its prose says."""

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

import lessons
from lessons.estimator.separation import is_separable
from lessons.explorers.boundaries import FEATURE_PAIRS, SPECIES_PAIRS, Boundary
from lessons.flowers import HARD_PAIR, PETALS
from lessons.plots import boundaries as plot
from tests.explorer_checks import assert_in_view, ends

W, B = np.array([5.75, 10.45]), -45.27


@pytest.fixture(scope="module")
def explorer():
    return Boundary()


@pytest.mark.parametrize(
    ("species", "scaling"),
    [(species, "none") for species in SPECIES_PAIRS]
    + [("versicolor, virginica", "centred"), ("versicolor, virginica", "standardised")],
)
def test_the_boundary_in_centimetres_is_that_of_the_scaled_model(explorer, species, scaling):
    for features in FEATURE_PAIRS:
        X, y = lessons.iris(species.split(", "), features.split(", "))
        scaler = StandardScaler(with_mean=scaling != "none", with_std=scaling == "standardised").fit(X)
        for rate in ends(explorer.controls["rate"]):
            explorer.set(species=species, features=features, scaling=scaling, rate=rate)
            assert explorer.error is None
            assert_in_view(explorer.curve)
            assert explorer.caption.value.startswith("<b>Separable") == ("setosa" in species)
            assert_allclose(explorer.X, scaler.transform(X), atol=1e-12)
            # A bouncing run magnifies rounding, so it must start from the very same numbers.
            w, b, costs = lessons.optimize([0, 0], 0, explorer.X, y, 500, rate)
            assert_allclose(explorer.curve.get_ydata(), costs)
            assert f"gets {np.sum(lessons.predict(w, b, explorer.X) == y)} of 100" in explorer.caption.value
            if len(line := explorer.shading.boundary.get_xydata()):
                assert_allclose(scaler.transform(line) @ w + b, 0, atol=1e-7)


@pytest.mark.parametrize(
    ("preset", "verdict", "right"),
    [
        ("Centimetres", "Too slow", 94),
        ("Centred", "Converged", 94),
        ("Standardised", "Converged", 94),
        ("Sepals", "Converged", 75),
        ("Setosa", "Separable", 100),
    ],
)
def test_each_preset_shows_what_the_lesson_says(explorer, preset, verdict, right):
    explorer.set(**explorer.presets[preset])
    assert explorer.caption.value.startswith(f"<b>{verdict}.")
    assert f"gets {right} of 100" in explorer.caption.value


@pytest.mark.parametrize("preset", ["Centred", "Standardised"])
def test_both_scalings_find_the_opening_weights(explorer, preset):
    explorer.set(**explorer.presets[preset] | {"rate": 10**1.5})
    assert "(5.75, 10.45) and <i>b</i> = -45.27" in explorer.caption.value


def test_the_separable_verdict_measures_the_weights_in_centimetres(explorer):
    explorer.set(**explorer.presets["Setosa"])
    X, y = lessons.iris(["setosa", "versicolor"], PETALS)
    w = lessons.model(X, y, X, y, 500, 3.98)["w"] / X.std(axis=0)
    assert f"{np.linalg.norm(w):.2f} at the end" in explorer.caption.value
    assert f"({w[0]:.2f}, {w[1]:.2f})" in explorer.caption.value


def test_the_two_lengths_are_narrowly_the_best_pair():
    right = {}
    for name, features in FEATURE_PAIRS.items():
        X, y = lessons.iris(HARD_PAIR, features)
        right[name] = round(100 * lessons.model(X, y, X, y, 500, 3.98)["train_accuracy"])
    assert right.pop("sepal length, petal length") == 95
    assert max(right.values()) == 94


def test_the_worked_numbers_and_the_arrow():
    assert_allclose(lessons.boundary_line(W, B, [4, 6]), [2.13, 1.03], atol=0.005)
    assert_allclose([np.linalg.norm(W), np.log(9) / np.linalg.norm(W)], [11.93, 0.18], atol=0.005)
    (ax,) = plot.line_and_arrow(W, B, *lessons.iris(HARD_PAIR, PETALS)).figure.axes
    arrow, (one_end, other_end) = ax.texts[0], ax.lines[0].get_xydata()[[0, -1]]
    assert ax.get_aspect() == 1
    assert np.subtract(arrow.xy, arrow.xyann) @ (one_end - other_end) == pytest.approx(0, abs=1e-9)
    assert arrow.xy @ W + B > 0


def test_the_curvature_at_the_start():
    u, v, t, *x = sympy.symbols("u v t x1 x2 x3", real=True)
    cost = (
        sum(
            sympy.log(1 + sympy.exp(sign * t * (u * each + v)))
            for sign, each in zip([1, -1, 1], x, strict=True)
        )
        / 3
    )
    mean = sum(x) / 3
    variance = sum((each - mean) ** 2 for each in x) / 3
    assert sympy.expand(cost.diff(t, 2).subs(t, 0) - ((u * mean + v) ** 2 + u**2 * variance) / 4) == 0


def test_only_the_run_in_centimetres_falls_short_on_the_maps():
    X, y = lessons.iris(HARD_PAIR, ["petal length"])
    assert X.std() == pytest.approx(0.82, abs=0.005)
    runs = {"raw": (X, 0.3), "centred": (X - X.mean(), 7.5), "scaled": ((X - X.mean()) / X.std(), 7.5)}
    axes = plot.valleys(runs, y, 500).figure.axes
    ends_and_bottoms = np.array([[ax.lines[k].get_xydata()[-1] for k in (0, 2)] for ax in axes])
    (end, bottom), *others = ends_and_bottoms
    assert round(bottom[1]) == -44
    assert np.linalg.norm(end) < np.linalg.norm(bottom) / 5
    for end, bottom in others:
        assert_allclose(end, bottom, atol=0.01)


def test_the_recipe_and_the_true_bottom():
    X, y = lessons.iris(HARD_PAIR)
    recipe, bolder = lessons.model(X, y, X, y), lessons.model(X, y, X, y, learning_rate=20)
    assert_allclose(
        recipe["w"], [-1.3481054169, -1.6278550713, 5.8614874967, 5.7936519607], atol=1e-9, rtol=0
    )
    assert bolder["costs"][-1] == pytest.approx(0.0594927340, abs=1e-10)
    assert_allclose(bolder["w"][2:] / recipe["w"][2:], 4 / 3, atol=0.02)
    assert (X[y == 1, :2].mean(axis=0) > X[y == 0, :2].mean(axis=0)).all()


def test_most_splits_have_separable_training_rows():
    X, y = lessons.iris(HARD_PAIR)
    separable, accuracies = [], []
    for seed in range(100):
        X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=seed)
        fit = lessons.model(X_train, y_train, X_test, y_test)
        separable.append(is_separable(X_train, y_train))
        accuracies.append([fit["train_accuracy"], fit["test_accuracy"]])
    assert separable[0] and not is_separable(X, y)
    assert np.mean(separable) > 0.5
    assert_allclose(np.mean(accuracies, axis=0), [0.98, 0.95], atol=0.005)
