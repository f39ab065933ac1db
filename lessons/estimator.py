"""The course's maths as a scikit-learn estimator."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from lessons import logistic, multiclass, newton
from lessons.descent import optimize
from lessons.notation import Array
from lessons.penalty import penalized


class SeparationWarning(ConvergenceWarning):
    """The classes are separable and there is no penalty, so no finite best weights exist."""


class LogisticRegression(ClassifierMixin, BaseEstimator):
    """Logistic regression for two classes, softmax regression for more."""

    def __init__(
        self, C: float = 1.0, solver: str = "newton", learning_rate: float = 0.1, num_iterations: int = 1000
    ) -> None:
        self.C = C
        self.solver = solver
        self.learning_rate = learning_rate
        self.num_iterations = num_iterations

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, y = np.unique(y, return_inverse=True)
        (m, n), K = X.shape, len(self.classes_)
        if K < 2:
            raise ValueError("y holds only one class.")
        l2 = 1 / (self.C * m)
        w, b = (np.zeros(n), np.zeros(())) if K == 2 else (np.zeros((n, K)), np.zeros(K))
        propagate = penalized(logistic.propagate if K == 2 else multiclass.softmax_propagate, l2)
        hessian: Any = newton.hessian if K == 2 else newton.softmax_hessian
        if self.solver == "gd":
            w, b, costs = optimize(w, b, X, y, self.num_iterations, self.learning_rate, propagate=propagate)
        else:
            mean = X.mean(axis=0)
            X = X - mean
            dw, db, J = propagate(w, b, X, y)
            history = [J]
            for _ in range(self.num_iterations):
                H = hessian(w, b, X) + np.diag(np.append(np.full(w.size, l2), 0 * b))
                g, s = np.append(dw, db), np.sqrt(np.diag(H) + 1e-30)
                step = np.linalg.solve(H / np.outer(s, s) + 1e-11 * np.eye(len(s)), g / s) / s
                for rate in 0.5 ** np.arange(30):
                    new = (
                        w - rate * step[: w.size].reshape(w.shape),
                        b - rate * step[w.size :].reshape(b.shape),
                    )
                    dw, db, J = propagate(*new, X, y)
                    if J <= history[-1] + 1e-15:
                        break
                w, b = new
                history.append(J)
                if not l2 and J * m < np.log(2):
                    warnings.warn(
                        "The classes are separable: no finite best weights exist.", SeparationWarning, 2
                    )
                    break
                if g @ step < 1e-12:
                    break
            b, costs = b - mean @ w, np.array(history)
            b = b if K == 2 else b - b.mean()
        self.coef_, self.intercept_, self.costs_ = np.atleast_2d(w.T), np.atleast_1d(b), costs
        self.n_iter_ = len(costs) - 1
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        Z = validate_data(self, X, dtype=np.float64, reset=False) @ self.coef_.T + self.intercept_
        return Z[:, 0] if len(self.classes_) == 2 else Z

    def predict_proba(self, X: ArrayLike) -> Array:
        Z = self.decision_function(X)
        return logistic.sigmoid(np.column_stack([-Z, Z])) if Z.ndim == 1 else multiclass.softmax(Z)

    def predict(self, X: ArrayLike) -> Array:
        Z = self.decision_function(X)
        return self.classes_[(Z > 0).astype(int) if Z.ndim == 1 else Z.argmax(axis=1)]
