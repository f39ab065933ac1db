"""Odds ratios and their intervals, against statsmodels, and what lesson 10 says about them."""

import numpy as np
import pytest
import statsmodels.api as sm
import sympy
from hypothesis import given
from hypothesis import strategies as st

from lessons import load_data, sigmoid
from lessons.estimator.odds import odds_ratios
from lessons.files import PENGUINS


def sample(seed, m=200, w=(0.8, -0.5, 0.0)):
    random = np.random.default_rng(seed)
    X = random.normal(size=(m, len(w)))
    return X, (random.random(m) < sigmoid(X @ w + 0.3)).astype(int)


def reference(X, y):
    fit = sm.Logit(y, sm.add_constant(X)).fit(disp=False)
    return np.exp(np.column_stack([fit.params, fit.conf_int()])[1:])


@pytest.mark.parametrize("features", [None, ["bill_depth_mm"], ["species", "body_mass_g"]])
def test_penguins_agree_with_statsmodels(features):
    data = load_data(PENGUINS, "sex", features)
    np.testing.assert_allclose(odds_ratios(data.X, data.y), reference(data.X, data.y), rtol=1e-6)


@given(st.integers(0, 1000), st.sampled_from([0.1, 1, 1e6]), st.sampled_from([0, 1e5]))
def test_ratios_are_per_original_unit(seed, unit, offset):
    X, y = sample(seed)
    np.testing.assert_allclose(odds_ratios(X * unit + offset, y) ** unit, reference(X, y), rtol=1e-6)


def test_about_95_in_100_intervals_hold_the_true_ratio():
    _, low, high = np.vstack([odds_ratios(*sample(seed, w=[0.8] * 3)) for seed in range(200)]).T
    assert np.mean((low < np.exp(0.8)) & (np.exp(0.8) < high)) == pytest.approx(0.95, abs=0.02)


def test_where_there_is_no_ratio():
    X, y = sample(0)
    one_sided_category = (y == 1) & (np.arange(len(y)) < 20)
    for extra, labels, message in [
        (y, y, "separable.*do not exist"),
        (one_sided_category, y, "separable"),
        (X[:, 0] - 2 * X[:, 1], y, "worked out from the others"),
        (np.full(len(y), 0.1), y, "constant"),
        (X[:, 0] ** 2, np.arange(len(y)) % 3, "two classes, and this target has 3"),
    ]:
        with pytest.raises(ValueError, match=message):
            odds_ratios(np.column_stack([X, extra]), labels)


def test_the_best_bias_leaves_the_curvature_that_the_inverse_gives():
    ww, wb, bb, d, t = sympy.symbols("ww wb bb d t")
    rise = (ww * d**2 + 2 * wb * d * t + bb * t**2) / 2
    c = ww - wb**2 / bb
    assert sympy.solve(rise.diff(t), t) == [-wb * d / bb]
    assert sympy.simplify(rise.subs(t, -wb * d / bb) - c * d**2 / 2) == 0
    assert sympy.simplify(sympy.Matrix([[ww, wb], [wb, bb]]).inv()[0, 0] - 1 / c) == 0


def test_the_answers_to_the_questions():
    data = load_data(PENGUINS, "sex", ["body_mass_g"])
    once, copied = odds_ratios(data.X, data.y)[0], odds_ratios(np.tile(data.X, (4, 1)), np.tile(data.y, 4))[0]
    assert (round(once[0], 5), round(once[0] ** 1000, 1)) == (1.00124, 3.5)
    np.testing.assert_allclose(np.log(copied / once[0]), np.log(once / once[0]) / 2, atol=1e-10)
