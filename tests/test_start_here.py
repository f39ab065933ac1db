"""What lesson 00 says, where no cell of its own confirms it."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_iris

import lessons
from lessons.explorers.descent import LearningRate
from lessons.plots import start as plot

X, y = lessons.iris(["versicolor", "virginica"], ["petal length", "petal width"])


def test_a_higher_rate_is_better_only_up_to_a_point():
    explorer = LearningRate()
    assert explorer.values["rate"] == 0.01
    slow = explorer.curve.get_ydata()
    assert (np.diff(slow) < 0).all()
    explorer.set(rate=3)
    assert "Converged" in explorer.caption.value
    good = explorer.curve.get_ydata()
    explorer.set(rate=1000)
    wild = explorer.curve.get_ydata()
    assert good[-1] < slow[-1]
    assert (np.diff(wild[-100:]) > 0).any() and wild[-100:].min() > 2 * good[-1]


def test_one_versicolor_and_two_virginica_have_the_same_petals():
    assert y[np.all(np.isclose(X, [4.8, 1.8]), axis=1)].tolist() == [0, 1, 1]


def test_the_broadcasting_table():
    for left, right, result in [
        ((100, 2), (), (100, 2)),
        ((100, 2), (2,), (100, 2)),
        ((100, 1), (100,), (100, 100)),
    ]:
        assert np.broadcast_shapes(left, right) == result
    with pytest.raises(ValueError, match="broadcast"):
        X + y


def test_the_worked_score_holds_in_either_unit():
    assert lessons.scores([5.8, 10.4], -45.3, [[5.0, 1.7]]) == pytest.approx(1.38)
    assert lessons.scores([5.8, 1.04], -45.3, [[5.0, 17]]) == pytest.approx(1.38)


@pytest.mark.parametrize("scores", [lambda w, b, X: X @ w, lambda w, b, X: X * w + b])
def test_the_checker_names_the_mistakes_that_the_lesson_suggests(scores):
    scores.__name__ = "scores"
    assert lessons.check(scores).mistake


def test_the_scatter_plots_hold_every_flower():
    sepals, petals = (
        np.vstack([line.get_xydata() for line in ax.lines]) for ax in plot.all_flowers().figure.axes
    )
    assert_array_equal(np.hstack([sepals, petals]), load_iris().data)


def test_the_drawn_parts_have_their_stated_sizes():
    _, flat = plot.iris_parts(sepal=(7.0, 3.2), petal=(4.7, 1.4)).figure.axes
    sizes = [np.ptp(patch.get_xy(), axis=0) for patch in flat.patches]
    assert np.round(sizes, 1).tolist() == [[4.7, 1.4], [7.0, 3.2]]
