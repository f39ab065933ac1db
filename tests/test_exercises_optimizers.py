import numpy as np
import pytest

from lessons import check, propagate, sigmoid
from lessons.exercises.optimizers import MINIBATCHES, NEWTON_STEP
from lessons.newton import hessian


def named(name, function):
    def answer(*arguments):
        return function(*arguments)

    answer.__name__ = name
    return answer


def cut(X, y, size):
    return [(X[i : i + size], y[i : i + size]) for i in range(0, len(y), size)]


def by_splitting(X, y, size, rng):
    order, cuts = rng.permutation(len(y)), range(size, len(y), size)
    return list(zip(np.split(X[order], cuts), np.split(y[order], cuts), strict=True))


def as_one_table(X, y, size, rng):
    table = rng.permutation(np.column_stack([X, y]))
    return cut(table[:, :-1], table[:, -1], size)


def by_random_keys(X, y, size, rng):
    order = np.argsort(rng.random(len(y)))
    yield from cut(X[order], y[order], size)


def by_inverse(w, b, X, y):
    theta = np.r_[w, b] - np.linalg.inv(hessian(w, b, X)) @ np.r_[propagate(w, b, X, y)[:2]]
    return theta[:-1], theta[-1]


def by_weighted_least_squares(w, b, X, y):
    z = X @ w + b
    root = np.sqrt(sigmoid(z) * sigmoid(-z))
    theta = np.linalg.lstsq(np.c_[X, np.ones(len(y))] * root[:, None], root * z + (y - sigmoid(z)) / root)[0]
    return theta[:-1], theta[-1]


@pytest.mark.parametrize(
    ("name", "answer"),
    [("minibatches", f) for f in (by_splitting, as_one_table, by_random_keys)]
    + [("newton_step", f) for f in (by_inverse, by_weighted_least_squares)],
)
def test_other_right_answers_pass(name, answer):
    assert check(named(name, answer)).status == "passed"


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda X, y, size, rng: cut(X, y, size), "not shuffled"),
        (
            lambda X, y, size, rng: cut(rng.permutation(X), rng.permutation(y), size),
            "rows and labels shuffled apart",
        ),
        (lambda X, y, size, rng: as_one_table(X, y, size, rng)[: len(y) // size], "last batch dropped"),
        (
            lambda X, y, size, rng: by_splitting(X, y, size, np.random.default_rng(42)),
            "same shuffle every time",
        ),
        (lambda X, y, size, rng: cut(rng.permuted(X, axis=0), y, size), None),
    ],
)
def test_wrong_batches_are_named_however_they_shuffle(answer, mistake):
    result = check(named("minibatches", answer))
    assert (result.status, result.mistake) == ("failed", mistake)


@pytest.mark.parametrize("exercise", [MINIBATCHES, NEWTON_STEP], ids=lambda exercise: exercise.name)
def test_each_known_mistake_gets_its_own_name(exercise):
    for mistake in (mistake for stage in exercise.stages for mistake in stage.mistakes):
        assert {check(exercise.version(edit)).mistake for edit in mistake.edits} == {mistake.name}
