"""Newton's method: let the curvature of the cost choose each step."""

import numpy as np

from lessons.logistic import propagate, sigmoid
from lessons.multiclass import softmax
from lessons.notation import Array


def hessian(w: Array, b: float, X: Array) -> Array:
    """The second derivatives of the mean cost: (n + 1, n + 1), with the bias last."""
    m = len(X)
    X1 = np.column_stack([X, np.ones(m)])
    z = X @ w + b
    curvature = sigmoid(z) * sigmoid(-z)  # a (1 - a), without rounding 1 - a to 0
    return (X1.T * curvature) @ X1 / m


def newton_step(w: Array, b: float, X: Array, y: Array) -> tuple[Array, float]:
    """The new w and b after one full Newton step."""
    dw, db, _ = propagate(w, b, X, y)
    step = np.linalg.solve(hessian(w, b, X), np.append(dw, db))
    return w - step[:-1], b - step[-1]


def softmax_hessian(W: Array, b: Array, X: Array) -> Array:
    """The same for K classes, in the order of np.append(W, b)."""
    m, K = len(X), len(b)
    X1 = np.column_stack([X, np.ones(m)])
    A = softmax(X @ W + b)
    XA = (X1[:, :, None] * A[:, None, :]).reshape(m, -1)
    H = -XA.T @ XA
    for k in range(K):
        H[k::K, k::K] += X1.T @ XA[:, k::K]
    return H / m
