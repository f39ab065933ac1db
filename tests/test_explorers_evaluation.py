import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve
from sklearn.datasets import load_breast_cancer

import lessons
from lessons.explorers.evaluation import Threshold
from lessons.metrics import calibration, roc_curve
from lessons.plots import evaluation as plot
from lessons.plots.confusion import ConfusionGrid
from lessons.plots.style import new_figure
from tests.explorer_checks import assert_in_view, corners


@pytest.fixture(scope="module")
def patients():
    """The lesson's diagnoses and cross-validated probabilities."""
    X, benign = load_breast_cancer(return_X_y=True)
    X, y, p = X[:, :2], 1 - benign, np.zeros(len(X))
    fold = np.random.default_rng(0).permutation(len(y)) % 5
    for k in range(5):
        train, test = lessons.standardize(X[fold != k], X[fold == k])
        w, b, _ = lessons.optimize([0, 0], 0, train, y[fold != k], 100, 3)
        p[fold == k] = lessons.predict_proba(w, b, test)
    return y, p


@pytest.fixture(scope="module")
def explorer(patients):
    return Threshold(*patients)


def shown(grid):
    return [int(number.get_text().replace(",", "")) for number in grid.numbers]


@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from([0, 0.2, 0.5, 0.7, 1])), max_size=30))
def test_the_roc_curve_matches_scikit_learn_with_ties(samples):
    y, p = np.array([(0, 0.5), (1, 0.5), *samples]).T
    assert_allclose(roc_curve(y, p), reference.roc_curve(y, p, drop_intermediate=False)[:2])


def test_calibration_matches_scikit_learn():
    rng = np.random.default_rng(0)
    p = rng.random(500)
    y = rng.random(500) < p**2
    assert_allclose(calibration(y, p)[::-1], calibration_curve(y, p, n_bins=10, strategy="quantile"))


def test_the_matrix_and_the_point_follow_the_threshold(explorer, patients):
    y, p = patients
    for threshold in [*(values["threshold"] for values in corners(explorer)), 0.03, 0.37, 0.5, 0.82]:
        explorer.set(threshold=threshold)
        counts = reference.confusion_matrix(y, p > threshold)
        assert shown(explorer.grid) == list(counts.ravel())
        assert_allclose(explorer.point.get_xydata()[0], counts[:, 1] / counts.sum(axis=1))
        assert_allclose(explorer.line.get_xdata(), threshold)
        assert_in_view(explorer.point)
        precision = reference.precision_score(y, p > threshold, zero_division=0)
        assert (f"precision {precision:.1%}" if threshold < 1 else "undefined") in explorer.caption.value


@pytest.mark.parametrize(
    ("preset", "false_alarms", "missed"),
    [("Miss none", 274, 0), ("Cautious", 118, 8), ("Even", 22, 37), ("No false alarms", 0, 92)],
)
def test_each_preset_gives_the_counts_in_the_lesson(explorer, preset, false_alarms, missed):
    explorer.set(**explorer.presets[preset])
    assert shown(explorer.grid)[1:3] == [false_alarms, missed]


def test_what_the_lesson_says_of_thresholds(patients):
    y, p = patients
    assert np.sum(p[y == 0] >= p[y == 1].min()) > 200
    assert all(0.865 < np.mean((p > t) == y) < 0.905 for t in np.linspace(0.3, 0.7, 41))
    assert [np.sum(p[y == 1] <= t) for t in (0.3, 0.7)] == [25, 57]


def test_three_forecasts_rank_alike_but_only_one_is_calibrated(patients):
    y, p = patients
    copies = np.where(y == 1, 1, 50)
    forecasts = {
        "plain": (y, p),
        "boastful": (y, p**5 / (p**5 + (1 - p) ** 5)),
        "crowd": (np.repeat(y, copies), np.repeat(p, copies)),
    }
    assert_allclose([reference.roc_auc_score(*pair) for pair in forecasts.values()], 0.9508, atol=1e-4)
    panels = plot.calibration_curves(forecasts).figure.axes
    plain, boastful, crowd = (np.abs(np.diff(ax.lines[1].get_xydata())).max() for ax in panels)
    assert plain < 0.1 and boastful > 0.15 and crowd > 0.4


def test_the_derivations():
    a, p, c = sympy.symbols("a p c", positive=True)
    assert sympy.expand(a * (1 - a) ** 2 + (1 - a) * a**2 - a * (1 - a)) == 0
    assert sympy.solve(1 - p - c * p, p) == [1 / (1 + c)]
    for m, points in [(30, 4.3), (100, 2.4)]:
        simulated = np.random.default_rng(0).binomial(m, 0.94, 200_000) / m
        assert round(100 * simulated.std(), 1) == points


def test_the_figures_show_what_they_are_given():
    (ax,) = plot.accuracies({"": [0.9, 27 / 30, 1.0]}).figure.axes
    assert_allclose([(bar.get_center()[0], bar.get_height()) for bar in ax.patches], [(0.9, 2), (1, 1)])
    fold = np.array([1, 0, 2, 0, 1, 2])
    (ax,) = plot.folds(fold).figure.axes
    held_out = np.vstack([line.get_xydata() for line in ax.lines if line.get_label() == "is held out"])
    assert_array_equal(sorted(held_out.tolist()), list(enumerate(fold)))


def test_a_grid_takes_any_classes_and_keeps_their_names_as_text():
    figure = new_figure()
    grid = ConfusionGrid(figure.subplots(), [r"$\nonsense$", "b", "absent"])
    grid.update(np.array([[1200, 1, 2], [3, 4, 5], [0, 0, 0]]))
    figure.canvas.draw()
    assert shown(grid) == [1200, 1, 2, 3, 4, 5, 0, 0, 0]
    assert grid.numbers[1].get_position() == (1, 0)
