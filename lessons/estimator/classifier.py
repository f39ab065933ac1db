"""The course's maths as a scikit-learn estimator."""

import sys
import time
import warnings
from collections.abc import Callable
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from lessons import arguments, logistic, multiclass
from lessons.descent import optimize
from lessons.estimator.separation import runs_away
from lessons.estimator.solver import Solution, solve
from lessons.notation import Array, Bias
from lessons.penalty import penalized

SECONDS_BETWEEN_REPORTS = 2.0


class SeparationWarning(ConvergenceWarning):
    """The classes are separable and there is no penalty, so no finite best weights exist."""


class LogisticRegression(ClassifierMixin, BaseEstimator):
    """Logistic regression for two classes, softmax regression for more.

    Parameters
    ----------
    C : the inverse of the penalty, as in scikit-learn: l2 = 1 / (C * m). np.inf is no penalty.
    solver : "newton" needs no tuning and no scaling, and hands over to L-BFGS when the Hessian is too big.
        "gd" is the course's optimize, from zeros, on the features as given.
    learning_rate : the step size of "gd".
    num_iterations : the number of steps for "gd", and the most that "newton" may take.

    Attributes
    ----------
    classes_ : the labels, sorted.
    coef_, intercept_ : shapes (1, n) and (1,) for two classes, (K, n) and (K,) for more.
    costs_ : the starting cost, then one per step, with the penalty.
    n_iter_ : the number of steps taken.
    """

    def __init__(
        self, C: float = 1.0, solver: str = "newton", learning_rate: float = 0.1, num_iterations: int = 1000
    ) -> None:
        self.C = C
        self.solver = solver
        self.learning_rate = learning_rate
        self.num_iterations = num_iterations

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn the weights. The labels may be numbers, text or booleans."""
        self._check_settings()
        X, y = self._encode(X, y)
        l2 = 1 / self.C / len(y)
        train = self._gradient_descent if self.solver == "gd" else self._newton
        with arguments.refusing_overflow():
            w, b, self.costs_ = train(X, y, len(self.classes_), l2)
        self.coef_, self.intercept_ = np.atleast_2d(w.T), np.atleast_1d(b)
        self.n_iter_ = len(self.costs_) - 1
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """The scores: (m,) in favour of classes_[1], or (m, K) for more than two classes."""
        check_is_fitted(self, "coef_")
        X = validate_data(self, X, dtype=np.float64, reset=False)
        with arguments.refusing_overflow():
            Z = X @ self.coef_.T + self.intercept_
        return Z[:, 0] if len(self.classes_) == 2 else Z

    def predict_proba(self, X: ArrayLike) -> Array:
        """One row per sample, and one column for each of classes_."""
        Z = self.decision_function(X)
        return logistic.sigmoid(np.column_stack([-Z, Z])) if Z.ndim == 1 else multiclass.softmax(Z)

    def predict(self, X: ArrayLike) -> Array:
        """The likeliest label for each row."""
        Z = self.decision_function(X)
        return self.classes_[(Z > 0).astype(int) if Z.ndim == 1 else Z.argmax(axis=1)]

    def _check_settings(self) -> None:
        if not isinstance(self.C, Real) or not float(self.C) > 0:
            raise ValueError(f"C must be a number above 0, or np.inf for no penalty. Got {self.C!r}.")
        if self.solver not in ("newton", "gd"):
            raise ValueError(f"solver must be 'newton' or 'gd'. Got {self.solver!r}.")
        arguments.non_negative("learning_rate", self.learning_rate)
        arguments.count("num_iterations", self.num_iterations, 0)

    def _encode(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """X as floats, and each label as its position in classes_."""
        table, labels = validate_data(self, X, y, dtype=np.float64)
        if labels.dtype.kind not in "biuU":  # booleans, integers and text are always classes
            check_classification_targets(labels)
        self.classes_, positions = np.unique(labels, return_inverse=True)
        if len(self.classes_) == 1:
            raise ValueError(f"y holds only one class, {self.classes_[0]}. Training needs two or more.")
        return table, positions

    def _newton(self, X: Array, y: Array, K: int, l2: float) -> tuple[Array, Bias, Array]:
        fit = solve(X, y, K, l2, self.num_iterations, _progress())
        _warn_if_separable(fit, X, y, l2)
        if not fit.converged:
            message = f"Not converged after {self.num_iterations} steps. Raise num_iterations, or lower C."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        elif fit.drowned:
            message = (
                "May not have converged: a column holds a value over 1e11 times the size of most others, "
                "which drowns them in rounding error. If it stands for 'unknown', replace it."
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return fit.w, fit.b, fit.costs

    def _gradient_descent(self, X: Array, y: Array, K: int, l2: float) -> tuple[Array, Bias, Array]:
        n = X.shape[1]
        w, b = (np.zeros(n), 0.0) if K == 2 else (np.zeros((n, K)), np.zeros(K))
        propagate = penalized(logistic.propagate if K == 2 else multiclass.softmax_propagate, l2)
        report = _progress()

        def reporting(w: Array, b: Bias, X: Array, y: Array) -> tuple[Array, Bias, float]:
            dw, db, J = propagate(w, b, X, y)
            report(J)
            return dw, db, J

        w, b, costs = optimize(w, b, X, y, self.num_iterations, self.learning_rate, propagate=reporting)

        # A flat cost curve proves nothing, so compare its last few steps with the true minimum.
        best = solve(X, y, K, l2)
        _warn_if_separable(best, X, y, l2)
        if costs[-10:].max() > best.costs[-1] + 1e-6:
            message = (
                f"Not converged after {self.num_iterations} steps: the cost is {costs[-1]:.6f}, and could be "
                f"{best.costs[-1]:.6f} or less. Standardise the features, change learning_rate, "
                "raise num_iterations, or use solver='newton'."
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return w, b, costs


def _warn_if_separable(fit: Solution, X: Array, y: Array, l2: float) -> None:
    if l2 == 0 and fit.converged and runs_away(fit, X, y):
        message = (
            "The classes are separable, wholly or in part, so no finite best weights exist: larger ones "
            "always cost less. The size of these weights means nothing. For a definite answer use a finite C."
        )
        warnings.warn(message, SeparationWarning, stacklevel=4)


def _progress() -> Callable[[float], None]:
    """A function to give the cost after each step. It prints only when training takes seconds."""
    start = shown = time.monotonic()

    def report(J: float) -> None:
        nonlocal shown
        if time.monotonic() - shown >= SECONDS_BETWEEN_REPORTS:
            shown = time.monotonic()
            print(f"Training for {shown - start:.0f} s: cost {J:.6f}", file=sys.stderr)

    return report
