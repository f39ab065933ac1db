"""Newton's method: let the curvature of the cost choose each step.

theta is all the parameters in one vector, np.append(w, b).
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from lessons.logistic import propagate
from lessons.multiclass import softmax
from lessons.notation import Array

Objective: TypeAlias = Callable[[Array], tuple[Array, float]]  # from theta to the gradient and the cost


def hessian(w: Array, b: float, X: Array) -> Array:
    """The second derivatives of the mean cost: (n + 1, n + 1), with the bias last."""
    m = len(X)
    X1 = np.column_stack([X, np.ones(m)])
    small = np.exp(-np.abs(X @ w + b))
    curvature = small / (1 + small) ** 2  # p (1 - p), without rounding 1 - p to 0
    return (X1.T * curvature) @ X1 / m


def newton_step(w: Array, b: float, X: Array, y: Array) -> tuple[Array, float]:
    """The new w and b after one full Newton step."""
    dw, db, _ = propagate(w, b, X, y)
    step = np.linalg.solve(hessian(w, b, X), np.append(dw, db))
    return w - step[:-1], b - step[-1]


def softmax_hessian(W: Array, b: Array, X: Array) -> Array:
    """The second derivatives for K classes, in the order of np.append(W, b)."""
    (m, n), K = X.shape, len(b)
    X1 = np.ones((n + 1, m))  # here samples are columns, which is the faster way round
    X1[:n] = X.T
    P = softmax((W.T @ X.T).T + b).T
    XP = (X1[:, None] * P).reshape(-1, m)
    # Between two different classes k and l, a sample's curvature is -p_k p_l.
    H = (XP @ XP.T / -m).reshape(n + 1, K, n + 1, K)
    # Within class k it is p_k (1 - p_k), which is the sum of p_k p_l over the other classes.
    k = np.arange(K)
    H[:, k, :, k] = 0
    H[:, k, :, k] = -H.sum(axis=3).swapaxes(0, 1)
    return H.reshape((n + 1) * K, -1)


def halve_until_lower(
    objective: Objective, theta: Array, step: Array, J: float
) -> tuple[Array, Array, float]:
    """Take the step, halved as often as it takes not to rise above J. Return theta, its gradient and cost."""
    gradient, new_J = objective(theta - step)
    while new_J > J + 1e-12:  # a smaller rise than this is only rounding
        step = step / 2
        gradient, new_J = objective(theta - step)
    return theta - step, gradient, new_J
