"""The names that `lessons` exports: each checks its arguments, then calls the maths."""

import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons import (
    arguments,
    descent,
    finite_differences,
    logistic,
    metrics,
    multiclass,
    newton,
    optimizers,
    penalty,
    pipeline,
)
from lessons.arguments import refusing_overflow
from lessons.notation import Array, Bias, Propagate


def sigmoid(z: ArrayLike) -> Array:
    """Turn scores of any shape into probabilities."""
    return logistic.sigmoid(arguments.numbers("z", z, allow_infinite=True))


def softmax(Z: ArrayLike) -> Array:
    """Turn scores into probabilities that add up to 1 along the last axis."""
    Z = arguments.numbers("Z", Z)
    if Z.ndim == 0 or Z.size == 0:
        raise ValueError(f"Z must hold one score per class along its last axis, but its shape is {Z.shape}.")
    with np.errstate(over="ignore"):  # a gap too wide for a float still means probability 0
        return multiclass.softmax(Z)


def one_hot(y: ArrayLike, n_classes: int) -> Array:
    """An (m, K) table with a 1 in each label's column."""
    n_classes = arguments.count("n_classes", n_classes, 1)
    return multiclass.one_hot(arguments.labels(y, n_classes), n_classes)


def initialize_with_zeros(n_features: int, n_classes: int | None = None) -> tuple[Array, Bias]:
    """Zero weights and bias: for the sigmoid model, or for softmax when n_classes is given."""
    n_features = arguments.count("n_features", n_features, 1)
    if n_classes is None:
        return descent.initialize_with_zeros(n_features)
    n_classes = arguments.count("n_classes", n_classes, 2)
    return np.zeros((n_features, n_classes)), np.zeros(n_classes)


@refusing_overflow()
def scores(w: ArrayLike, b: ArrayLike, X: ArrayLike) -> Array:
    """X @ w + b, for either model."""
    return logistic.scores(*arguments.weights(w, b, X))


@refusing_overflow()
def predict_proba(w: ArrayLike, b: ArrayLike, X: ArrayLike) -> Array:
    """The probability of class 1, (m,); or with (n, K) weights, of every class, (m, K)."""
    chosen = arguments.weights(w, b, X)
    return logistic.predict_proba(*chosen) if np.ndim(w) == 1 else multiclass.softmax_predict_proba(*chosen)


@refusing_overflow()
def predict(w: ArrayLike, b: ArrayLike, X: ArrayLike) -> Array:
    """The likeliest class of each row, for either model. A tie goes to the lower class."""
    chosen = arguments.weights(w, b, X)
    return logistic.predict(*chosen) if np.ndim(w) == 1 else multiclass.softmax_predict(*chosen)


def cost(w: ArrayLike, b: float, X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> float:
    """The mean cross-entropy for two classes, plus l2 / 2 * sum(w**2)."""
    return propagate(w, b, X, y, l2)[2]


def softmax_cost(W: ArrayLike, b: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> float:
    """The mean cross-entropy for K classes, plus l2 / 2 * sum(W**2)."""
    return softmax_propagate(W, b, X, y, l2)[2]


@refusing_overflow()
def propagate(
    w: ArrayLike, b: float, X: ArrayLike, y: ArrayLike, l2: float = 0.0
) -> tuple[Array, float, float]:
    """The gradient and the cost for two classes: dw, db, J."""
    dw, db, J = _unchecked(propagate, l2)(*arguments.problem(w, b, X, y, softmax=False))
    return dw, float(db), float(J)


@refusing_overflow()
def softmax_propagate(
    W: ArrayLike, b: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float = 0.0
) -> tuple[Array, Array, float]:
    """The gradient and the cost for K classes: dW, db, J."""
    dW, db, J = _unchecked(softmax_propagate, l2)(*arguments.problem(W, b, X, y, softmax=True))
    return dW, db, float(J)


_MATHS: dict[Callable, Propagate] = {
    propagate: logistic.propagate,
    softmax_propagate: multiclass.softmax_propagate,
}


def _unchecked(public: Callable, l2: float = 0.0) -> Propagate:
    return penalty.penalized(_MATHS[public], arguments.non_negative("l2", l2))


def _printing(propagate: Propagate, every: int, last: int) -> Propagate:
    steps = itertools.count()

    def propagate_and_print(*problem: Any) -> tuple[Array, Bias, float]:
        dw, db, J = propagate(*problem)
        if (step := next(steps)) % every == 0 or step == last:
            print(f"step {step:>{len(str(last))}}: cost {J:.4f}")
        return dw, db, J

    return propagate_and_print


def optimize(
    w: ArrayLike,
    b: ArrayLike,
    X: ArrayLike,
    y: ArrayLike,
    num_iterations: int,
    learning_rate: float,
    *,
    propagate: Callable = propagate,
    print_every: int | None = None,
) -> tuple[Array, Bias, Array]:
    """Gradient descent. Return w, b and the costs: the starting cost, then one per step.

    For K classes pass propagate=softmax_propagate; for a penalty, functools.partial(propagate, l2=...).
    """
    steps = arguments.count("num_iterations", num_iterations, 0)
    rate = arguments.non_negative("learning_rate", learning_rate)
    function, options = (
        (propagate.func, propagate.keywords) if isinstance(propagate, partial) else (propagate, {})
    )
    descend: Callable = descent.optimize
    if function in _MATHS:  # check once here, not at every step
        w, b, X, y = arguments.problem(w, b, X, y, softmax=function is softmax_propagate)
        propagate, descend = _unchecked(function, **options), refusing_overflow()(descend)
    else:
        w, b, X, y = arguments.problem(w, b, X, y, softmax=arguments.numbers("w", w).ndim == 2)
    if print_every is not None:
        propagate = _printing(propagate, arguments.count("print_every", print_every, 1), steps)
    w, b, costs = descend(np.copy(w), np.copy(b), X, y, steps, rate, propagate=propagate)
    return np.asarray(w), (b if np.ndim(b) else float(np.asarray(b))), costs


def numerical_gradient(f: Callable[[Array], float], w: ArrayLike, h: float = 1e-5) -> Array:
    """The slope of f along each entry of w, by central differences with step h."""
    if arguments.non_negative("h", h) == 0:
        raise ValueError("h is the step that the difference is divided by, so it cannot be 0. Try 1e-5.")
    return finite_differences.numerical_gradient(f, arguments.numbers("w", w), h)


def boundary_line(w: ArrayLike, b: float, x1: ArrayLike) -> Array:
    """For two features: the x2 on the decision boundary above each x1."""
    w = arguments.numbers("w", w)
    if w.shape != (2,):
        raise ValueError(
            f"A boundary is a line only for two features, so w must have shape (2,), not {w.shape}."
        )
    if w[1] == 0:
        raise ValueError(
            "w[1] is 0, so the boundary is vertical (at x1 = -b / w[0]) or absent: it has no x2."
        )
    return pipeline.boundary_line(w, arguments.numbers("b", b).item(), arguments.numbers("x1", x1))


@refusing_overflow()
def standardize(X_train: ArrayLike, X_test: ArrayLike) -> tuple[Array, Array]:
    """Both tables, shifted and scaled by the training rows' mean and standard deviation."""
    return pipeline.standardize(*arguments.split(X_train, X_test))


@refusing_overflow()
def model(
    X_train: ArrayLike,
    y_train: ArrayLike,
    X_test: ArrayLike,
    y_test: ArrayLike,
    num_iterations: int = 2000,
    learning_rate: float = 0.5,
) -> dict[str, Any]:
    """Standardise, train two classes and score: "w", "b", "costs", "train_accuracy" and "test_accuracy"."""
    X_train, X_test = arguments.split(X_train, X_test)
    return pipeline.model(
        X_train,
        arguments.labels_for(X_train, y_train, 2, "y_train"),
        X_test,
        arguments.labels_for(X_test, y_test, 2, "y_test"),
        arguments.count("num_iterations", num_iterations, 0),
        arguments.non_negative("learning_rate", learning_rate),
    )


def confusion_matrix(y: ArrayLike, predicted: ArrayLike, n_classes: int = 2) -> Array:
    """Counts of samples: one row per true class, one column per predicted class."""
    n_classes = arguments.count("n_classes", n_classes, 2)
    return metrics.confusion_matrix(*arguments.predictions(y, predicted, n_classes), n_classes)


def precision_recall(y: ArrayLike, predicted: ArrayLike) -> tuple[float, float]:
    """Precision and recall for class 1. Either is 0 when it has nothing to divide by."""
    precision, recall = metrics.precision_recall(*arguments.predictions(y, predicted, 2))
    return float(precision), float(recall)


@refusing_overflow()
def l2_penalty(w: ArrayLike, l2: float) -> tuple[float, Array]:
    """What the penalty adds to the cost, and what it adds to dw."""
    value, gradient = penalty.l2_penalty(arguments.numbers("w", w), arguments.non_negative("l2", l2))
    return float(value), gradient


def minibatches(
    X: ArrayLike, y: ArrayLike, batch_size: int, rng: np.random.Generator
) -> list[tuple[Array, Array]]:
    """The rows in a random order, cut into (X, y) pairs. The last pair holds what is left over."""
    X, y = arguments.table(X), np.asarray(y)
    if y.shape != (len(X),):
        raise ValueError(f"X has {len(X)} rows, so y must have shape ({len(X)},), not {y.shape}.")
    if not hasattr(rng, "permutation"):
        raise ValueError(f"rng must be a random generator, such as np.random.default_rng(0). Got {rng!r}.")
    return optimizers.minibatches(X, y, arguments.count("batch_size", batch_size, 1), rng)


@refusing_overflow()
def newton_step(w: ArrayLike, b: float, X: ArrayLike, y: ArrayLike) -> tuple[Array, float]:
    """The new w and b after one full Newton step, for two classes."""
    if arguments.numbers("w", w).ndim == 2:
        raise ValueError(
            "newton_step is for two classes: w must have shape (n,). For more, use the estimator."
        )
    w, b, X, y = arguments.problem(w, b, X, y, softmax=False)
    H = newton.hessian(w, b, X)
    sizes = np.sqrt(H.diagonal())
    if sizes.min() < 1e-150 or np.linalg.eigvalsh(H / np.outer(sizes, sizes))[0] < 1e-14:
        raise ValueError(
            "The cost has no curvature in some direction, so there is no Newton step. Either a column is "
            "constant or a blend of others, or the scores are so large that every probability is 0 or 1."
        )
    w, b = newton.newton_step(w, b, X, y)
    return w, float(b)
