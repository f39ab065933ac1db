"""Logistic regression: two classes, one weight per feature and one bias."""

import numpy as np

from lessons.notation import Array


def scores(w: Array, b: float, X: Array) -> Array:
    """The score z of each row of X."""
    return X @ w + b


def sigmoid(z: Array) -> Array:
    """Turn scores into probabilities: 1 / (1 + e^-z)."""
    # For negative z, multiply top and bottom by e^z. Then no exponent is positive, so nothing overflows.
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1.0, small) / (1 + small)


def predict_proba(w: Array, b: float, X: Array) -> Array:
    """The probability that each row of X is in class 1."""
    return sigmoid(X @ w + b)


def predict(w: Array, b: float, X: Array) -> Array:
    """The likelier class, 0 or 1, for each row of X."""
    return (predict_proba(w, b, X) > 0.5).astype(int)


def cross_entropy(z: Array, y: Array) -> Array:
    """Each sample's loss, from its score and its label."""
    return np.logaddexp(0, np.where(y == 1, -z, z))  # logaddexp(0, t) is ln(1 + e^t), without overflow


def cost(w: Array, b: float, X: Array, y: Array) -> float:
    """The mean cross-entropy loss."""
    return float(np.mean(cross_entropy(X @ w + b, y)))


def propagate(w: Array, b: float, X: Array, y: Array) -> tuple[Array, float, float]:
    """The gradient of the cost, and the cost itself: dw, db, J."""
    m = len(y)
    z = X @ w + b
    error = sigmoid(z) - y
    dw = X.T @ error / m
    db = error.sum() / m
    J = cross_entropy(z, y).sum() / m
    return dw, db, J
