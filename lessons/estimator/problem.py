"""Either model's penalised cost as a function of one vector, theta, and the steps that lower it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessons import logistic, multiclass, newton
from lessons.estimator.conditioning import BLOCK_ROWS, blocks
from lessons.notation import Array, Bias


class Problem:
    """Labelled rows and a penalty. l2 is one number, or one for each feature."""

    def __init__(self, X: Array, y: Array, n_classes: int, l2: Any) -> None:
        self.X, self.y, self.n_classes, self.l2 = X, y, n_classes, l2
        n, two = X.shape[1], n_classes == 2
        self.shape = (n + 1,) if two else (n + 1, n_classes)  # the weights, with the bias as a last row
        self.propagate: Callable = logistic.propagate if two else propagate_by_class
        self.hessian: Callable = newton.hessian if two else newton.softmax_hessian
        penalties = np.zeros(self.shape)
        penalties.T[..., :n] = l2
        self.penalties = penalties.ravel()
        self.size = penalties.size

    def split(self, theta: Array) -> tuple[Array, Bias]:
        table = theta.reshape(self.shape)
        return table[:-1], table[-1]

    def objective(self, theta: Array) -> tuple[Array, float]:
        dw, db, J = self.propagate(*self.split(theta), self.X, self.y)
        pull = self.penalties * theta
        return np.append(dw, db) + pull, J + pull @ theta / 2

    def newton_rule(self, theta: Array, gradient: Array) -> Array:
        H, scale = _balanced(self._mean_over_rows(self.hessian, theta), self.penalties)
        return self._centred(scale * np.linalg.solve(H, scale * gradient))

    def rough_step(self, theta: Array) -> Callable[[Array], Array]:
        """Newton's step with the curvature frozen at theta, and each class treated on its own."""
        H = self._mean_over_rows(_class_hessians, theta)
        H, scale = _balanced(H, self.penalties.reshape(self.shape).T)
        inverses = scale[:, :, None] * np.linalg.inv(H) * scale[:, None, :]

        def step(gradient: Array) -> Array:
            by_class = self._centred(gradient).reshape(-1, len(inverses)).T
            return self._centred(np.matmul(inverses, by_class[:, :, None]).T.ravel())

        return step

    def _mean_over_rows(self, hessian: Callable, theta: Array) -> Any:
        w, b = self.split(theta)
        if len(self.X) <= BLOCK_ROWS:
            return hessian(w, b, self.X)
        return sum(len(X) / len(self.X) * hessian(w, b, X) for X in blocks(self.X))

    def _centred(self, step: Array) -> Array:
        """Adding one number to every class changes no probability, so take that part out of the step."""
        if self.n_classes == 2:
            return step
        table = step.reshape(self.shape)
        return (table - table.sum(axis=1, keepdims=True) / self.n_classes).ravel()


def propagate_by_class(W: Array, b: Array, X: Array, y: Array) -> tuple[Array, Array, float]:
    """softmax_propagate at twice the speed: NumPy is slow along short rows, so Z is stored class by class."""
    m = len(y)
    Z = (W.T @ X.T).T + b
    error = multiclass.softmax(Z)
    error[np.arange(m), y] -= 1
    return (error.T @ X).T / m, error.sum(axis=0) / m, multiclass.softmax_cross_entropy(Z, y).sum() / m


def _class_hessians(w: Array, b: Bias, X: Array) -> Array:
    """For each column of weights, the part of the Hessian that involves no other."""
    if w.ndim == 1:
        return newton.hessian(w, b, X)[None]
    P = multiclass.softmax((w.T @ X.T).T + b).T
    others = (1 - np.eye(len(b))) @ P  # 1 - P, without rounding it to 0
    X1 = np.ascontiguousarray(np.vstack([X.T, np.ones(len(X))]))
    weighted = (X1 * root for root in np.sqrt(P * others / len(X)))
    return np.array([rows @ rows.T for rows in weighted])


def _balanced(H: Array, penalties: Array) -> tuple[Array, Array]:
    """Add the penalty, and scale to a diagonal just above 1, so that a flat direction breaks no solve."""
    i = np.arange(H.shape[-1])
    scale = (H[..., i, i] + penalties + 1e-200) ** -0.5
    H = scale[..., :, None] * H * scale[..., None, :]
    H[..., i, i] = 1 + 1e-12
    return H, scale
