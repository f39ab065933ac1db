"""Gradient descent. One loop trains both models."""

import numpy as np

from lessons.logistic import propagate
from lessons.notation import Array, Bias, Propagate


def initialize_with_zeros(n_features: int) -> tuple[Array, float]:
    """The starting point: a zero weight for each feature, and a zero bias."""
    return np.zeros(n_features), 0.0


def optimize(
    w: Array,
    b: Bias,
    X: Array,
    y: Array,
    num_iterations: int,
    learning_rate: float,
    *,
    propagate: Propagate = propagate,
) -> tuple[Array, Bias, Array]:
    """Step downhill. Return w, b and the costs: the starting cost, then one per step."""
    dw, db, J = propagate(w, b, X, y)
    costs = [J]
    for _ in range(num_iterations):
        w = w - learning_rate * dw
        b = b - learning_rate * db
        dw, db, J = propagate(w, b, X, y)
        costs.append(J)
    return w, b, np.array(costs)
