from functools import partial

import numpy as np
import pytest
import statsmodels.api as sm
import sympy
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import lessons
from lessons.explorers.regularization import DegreeAndPenalty, FlipOneLabel
from lessons.plots import regularization as plot
from lessons.polynomial import polynomial_features
from tests.explorer_checks import assert_in_view, corners

SEPALS, SPECIES = lessons.iris(features=["sepal length", "sepal width"])
TRAINING = np.isin(np.arange(150), np.random.default_rng(0).permutation(150)[:75])
VERSICOLOR = (SPECIES == 1).astype(int)


def thorough(C):
    return LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12, max_iter=500)


@pytest.fixture(scope="module")
def flip():
    return FlipOneLabel()


@pytest.fixture(scope="module")
def curved():
    return DegreeAndPenalty(SEPALS, SPECIES, TRAINING)


@given(st.lists(st.tuples(st.floats(-9, 9), st.floats(-9, 9)), min_size=1, max_size=5), st.integers(1, 6))
def test_polynomial_features_match_scikit_learn(rows, degree):
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(rows)
    assert_allclose(polynomial_features(np.array(rows), degree), expected, atol=1e-12)


def test_the_flipped_curve_is_the_cost_at_the_best_bias(flip):
    for values in corners(flip):
        y = np.repeat([0, 1], 50)
        y[49 + values["flower"]] -= values["flipped"]
        for w, J in flip.curve.get_xydata()[::17]:
            assert abs(J - minimize_scalar(partial(lessons.cost, [w], X=flip.X, y=y)).fun) < 1e-7
        assert_array_equal(flip.marks[0].get_xdata(), flip.X[y == 0, 0])
        separable = not values["flipped"] or values["flower"] == 1
        assert flip.caption.value.startswith("<b>Separable") == separable
        assert (np.diff(flip.curve.get_ydata()) < 0).all() == separable
        for line in (flip.curve, flip.dot, flip.ring, flip.sigmoid):
            assert_in_view(line)


def test_every_other_flip_has_the_bottom_that_statsmodels_finds(flip):
    bottoms = []
    for flower in range(2, 51):
        flip.set(flower=flower, flipped=True)
        y = np.repeat([0, 1], 50)
        y[49 + flower] = 0
        fit = sm.Logit(y, sm.add_constant(flip.X)).fit(disp=False)
        assert_allclose(flip.dot.get_xydata()[0], [fit.params[1], -fit.llf / 100], rtol=1e-5)
        assert_allclose(flip.sigmoid.get_ydata(), fit.predict(sm.add_constant(flip.grid)), atol=1e-5)
        bottoms.append(round(fit.params[1], 2))
    assert (bottoms[0], bottoms[-1]) == (7.64, 4.45)
    assert_array_equal(flip.centimetres[49:51], [1.9, 3])


def test_the_curved_model_is_scikit_learns_at_every_corner(curved):
    for values in corners(curved):
        powers = PolynomialFeatures(values["degree"], include_bias=False)
        model = make_pipeline(StandardScaler(), powers, StandardScaler(), thorough(1 / (75 * values["l2"])))
        model.fit(SEPALS[TRAINING], VERSICOLOR[TRAINING])
        z = model.decision_function(SEPALS)
        losses = np.logaddexp(0, z) - VERSICOLOR * z
        assert_allclose(
            curved.dots.get_ydata(), [losses[TRAINING].mean(), losses[~TRAINING].mean()], rtol=1e-3
        )
        assert_allclose(curved.dots.get_xdata(), values["l2"])
        expected = curved.shading.plane.zero_line(model.decision_function(curved.shading.points))
        assert_allclose(curved.shading.boundary.get_data(), expected, atol=0.01)
        assert curved.validation_marks[0].get_visible() == values["validation"]
        assert curved.training_marks[0].get_visible() != values["validation"]


def test_the_training_cost_only_rises_with_the_penalty_and_both_stay_in_view(curved):
    for degree in curved.degrees:
        curved.set(degree=degree)
        assert (np.diff(curved.training_curve.get_ydata()) > -1e-9).all()
        assert_in_view(curved.training_curve)
        assert_in_view(curved.validation_curve)


def test_what_the_lesson_says_of_degree_and_penalty(curved):
    def validation_cost(**values):
        curved.set(**values)
        return curved.dots.get_ydata()[1]

    assert round(validation_cost(degree=2, l2=1e-8), 2) == 0.42
    assert round(validation_cost(**curved.presets["Tamed"]), 2) == 0.42
    assert validation_cost(**curved.presets["Too free"]) > 10
    assert np.isnan(curved.shading.boundary.get_xdata()).sum() == 2  # the gaps between three islands
    assert validation_cost(**curved.presets["Too stiff"]) < min(curved.validation_curve.get_ydata()) + 0.005
    smothered = curved.fits[6][-1]
    p = lessons.predict_proba(smothered.w, smothered.b, curved.task.features(SEPALS, 6))
    assert_allclose(p, VERSICOLOR[TRAINING].mean(), atol=0.05)


def test_the_marked_bottoms_are_where_penalised_training_ends(flip):
    penalties = [0.001, 0.01, 0.1]
    for ax, l2 in zip(plot.penalized_costs(flip.X, flip.y, penalties).figure.axes, penalties, strict=True):
        best = thorough(1 / (100 * l2)).fit(flip.X, flip.y).coef_[0]
        assert_allclose(ax.lines[-1].get_xdata(), best, atol=0.03)


def test_the_derivations():
    w, v, g, rate, l2, C, m, losses = sympy.symbols("w v g alpha lambda C m losses")
    penalty = l2 / 2 * (w**2 + v**2)
    assert sympy.expand(w - rate * (g + penalty.diff(w)) - ((1 - rate * l2) * w - rate * g)) == 0
    assert penalty.diff(w, 2) == l2
    theirs = C * losses + (w**2 + v**2) / 2
    assert sympy.solve(theirs / (C * m) - (losses / m + penalty), l2) == [1 / (C * m)]


def test_the_answers_to_the_questions(flip):
    one_in_five = (np.arange(100) >= 80).astype(int)
    model = lessons.LogisticRegression(C=1e-8).fit(flip.X, one_in_five)
    assert_allclose(model.predict_proba(flip.X)[:, 1], 0.2, atol=1e-4)
    w, _, _ = lessons.optimize([0], 0, flip.X, flip.y, 20, 3, propagate=partial(lessons.propagate, l2=1))
    assert abs(w[0]) > 1e5
