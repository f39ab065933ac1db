import math
import re

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, logit
from scipy.stats import linregress
from sklearn.linear_model import LogisticRegression

import lessons
from lessons.explorers.sigmoid import HandFit, Outlier
from lessons.plots import sigmoid as plot
from tests.explorer_checks import assert_in_view, corners

X, y = lessons.iris(["versicolor", "virginica"], ["petal length"])
x = X[:, 0]


def words(explorer):
    return re.sub(r"</?\w+>", "", explorer.caption.value.replace("<br>", " "))


def counts(explorer):
    return [int(count) for count in re.findall(r"(\d+) of 100", words(explorer))]


def press(explorer, preset):
    explorer.set(**explorer.presets[preset])
    return words(explorer)


def test_the_hand_fit_draws_the_sigmoid_at_every_corner():
    explorer = HandFit()
    for values in corners(explorer):
        w, b, length = values["w"], values["b"], values["length"]
        lengths, p = explorer.curve.get_data()
        assert_allclose(p, expit(w * lengths + b))
        assert_allclose(explorer.dot.get_xydata(), [[length, expit(w * length + b)]])
        assert_allclose(explorer.boundary.get_xdata(), -b / w)
        wrong = (w * x + b > 0) != y
        for k in (0, 1):
            assert_array_equal(explorer.wrong[k].get_xdata(), x[wrong & (y == k)])
        assert counts(explorer) == [100 - wrong.sum()]
        assert_in_view(explorer.curve)
        assert_in_view(explorer.dot)


@pytest.mark.parametrize(
    ("preset", "formula", "result"),
    [
        ("Start", "σ(1.0 × 5.0 − 4.0) = σ(1.00) = 0.731", "4.00 cm: 66 of"),
        ("Double w", "σ(2.0 × 5.0 − 4.0) = σ(6.00) = 0.998", "2.00 cm: 50 of"),
        ("Double both", "σ(2.0 × 5.0 − 8.0) = σ(2.00) = 0.881", "4.00 cm: 66 of"),
        ("Timid", "σ(2.0 × 5.0 − 9.5) = σ(0.50) = 0.622", "4.75 cm: 93 of"),
        ("Bold", "σ(10.0 × 5.0 − 47.5) = σ(2.50) = 0.924", "4.75 cm: 93 of"),
        ("Backwards", "σ(−2.0 × 5.0 + 9.5) = σ(−0.50) = 0.378", "4.75 cm: 7 of"),
    ],
)
def test_the_formula_shows_the_live_numbers(preset, formula, result):
    assert f"{formula} Boundary at {result}" in press(HandFit(), preset)


@pytest.mark.parametrize("w", [0, 2e-16])
def test_a_zero_weight_has_no_boundary(w):
    explorer = HandFit()
    explorer.set(w=w)
    assert "No boundary: 50 of 100" in words(explorer)


@pytest.mark.parametrize(("b", "where"), [(3, "−3.00 cm, off the picture to the left"), (-50, "right")])
def test_the_caption_says_where_a_lost_boundary_went(b, where):
    explorer = HandFit()
    explorer.set(w=1, b=b)
    assert f"{where}: 50 of 100" in words(explorer)


def test_no_boundary_beats_93():
    assert max(np.sum((x > boundary) == y) for boundary in np.unique(x)) == 93


def test_a_right_answer_draws_the_curve():
    explorer = HandFit(lambda w, b, X: [1 / (1 + math.exp(-(row @ w + b))) for row in X])
    for _ in corners(explorer):
        assert "<b>your</b>" in explorer.caption.value
        assert "differs" not in explorer.caption.value
        assert explorer.boundary.get_visible()


def test_a_flipped_sign_falls_beside_the_reference():
    explorer = HandFit(lambda w, b, X: 1 / (1 + np.exp(X @ w + b)))
    assert "= 0.622 Your code gives 0.378, and its curve differs: 7 of 100" in press(explorer, "Timid")
    assert_allclose(explorer.curve.get_ydata(), 1 - explorer.reference.get_ydata())
    assert explorer.reference.get_visible()
    assert not explorer.boundary.get_visible()


def unwritten(w, b, X):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("predict_proba", "note"),
    [
        (unwritten, "not written"),
        (lambda w, b, X: expit(X * w + b), "was due"),
        (lambda w, b, X: np.full(len(X), np.nan), "NaN"),
        (lambda w, b, X: np.full(len(X), np.inf), "infinity"),
        (lambda w, b, X: w @ X, "ValueError"),
        (lambda w, b, X: None, "None"),
    ],
)
def test_broken_student_code_leaves_the_hand_fit_alive(predict_proba, note):
    explorer = HandFit(predict_proba)
    for _ in corners(explorer):
        assert note in explorer.caption.value


def with_odd_flower(length, mislabelled):
    lengths, labels = x.copy(), y.copy()
    lengths[x.argmax()], labels[x.argmax()] = length, not mislabelled
    return lengths, labels


def test_the_outlier_shows_both_best_fits_at_every_corner():
    explorer = Outlier()
    for values in corners(explorer):
        lengths, labels = with_odd_flower(**values)
        line = linregress(lengths, labels)
        best = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(lengths[:, None], labels)
        for panel in explorer.panels:
            grid, heights = panel["line"].get_data()
            assert_allclose(heights, line.slope * grid + line.intercept)
            assert_allclose(panel["curve"].get_ydata(), best.predict_proba(grid[:, None])[:, 1], atol=1e-7)
            (flower,) = (flower for flower in panel["flowers"] if flower.get_visible())
            assert_allclose(flower.get_xydata(), [[values["length"], labels[x.argmax()]]])
        boundaries = [(0.5 - line.intercept) / line.slope, -best.intercept_[0] / best.coef_[0, 0]]
        assert_allclose(explorer.boundaries.get_xdata(), boundaries, rtol=1e-6)
        assert counts(explorer) == [np.sum((lengths > boundary) == labels) for boundary in boundaries]


@pytest.mark.parametrize("mislabelled", [False, True])
def test_the_outliers_sigmoid_is_the_best_one_at_every_notch(mislabelled):
    explorer = Outlier()
    for length in np.arange(10, 501) / 10:
        explorer.draw(length, mislabelled)
        lengths, labels = with_odd_flower(length, mislabelled)
        grid, p = explorer.panels[0]["curve"].get_data()
        w, b = np.polyfit(grid[60:120], logit(p[60:120]), 1)
        # The cost is convex, so it is lowest where its gradient vanishes.
        error = expit(w * lengths + b) - labels
        assert_allclose([error @ lengths, error.sum()], 0, atol=1e-6)
        assert_in_view(explorer.miss)
        assert_in_view(explorer.boundaries)


def test_what_the_lesson_says_the_odd_flower_does():
    explorer = Outlier()
    unmoved = "w = 9.002, b = −43.78"
    assert unmoved in press(explorer, "As measured") and counts(explorer) == [92, 93]
    assert unmoved in press(explorer, "Giant") and counts(explorer) == [80, 93]
    assert "w = 3.465" in press(explorer, "Dwarf")
    press(explorer, "Mislabelled giant")
    assert counts(explorer) == [50, 50]
    for length in (1, 2, 3, 4, 4.5):
        explorer.set(length=length)
        assert "w = 9.0" in words(explorer) and counts(explorer)[1] == 93


def test_the_derivations():
    z, w, b, length = sympy.symbols("z w b x", real=True)
    p = 1 / (1 + sympy.exp(-z))
    assert sympy.simplify(p / (1 - p) - sympy.exp(z)) == 0
    assert sympy.simplify(p.subs(z, -z) - (1 - p)) == 0
    assert sympy.simplify(p.diff(z) - p * (1 - p)) == 0
    assert p.subs(z, w * length + b).diff(length).subs(length, -b / w) == w / 4


def test_the_numbers_worked_in_the_text():
    assert_allclose(np.exp([0.5, 0.9]), [1.65, 2.46], atol=0.005)
    assert_allclose(lessons.sigmoid([0.5, 0.3, 3]), [0.62, 0.57, 0.95], atol=0.005)
    assert_allclose(lessons.sigmoid(logit([0.1, 0.5, 0.9]) + np.log(9)), [0.5, 0.9, 0.988], atol=0.0005)


def test_piles_hide_no_flower_and_grow_outwards():
    places = plot.piles(x, y)
    assert len(np.unique(places, axis=0)) == 100
    assert_array_equal(places[:, 0], x)
    assert places[y == 0, 1].max() == 0 and places[y == 1, 1].min() == 1


def test_the_rulers_state_each_chance_three_ways():
    (ax,) = plot.three_rulers(np.array([0.2, 0.5, 0.8])).figure.axes
    assert " ".join(text.get_text() for text in ax.texts) == (
        "probability 0 1 0.2 0.5 0.8 odds 0 0.25 1 4 log-odds −1.39 0 1.39"
    )
