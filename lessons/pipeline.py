"""From raw measurements to a trained two-class model and its boundary."""

from typing import Any

import numpy as np

from lessons.descent import initialize_with_zeros, optimize
from lessons.logistic import predict
from lessons.notation import Array


def boundary_line(w: Array, b: float, x1: Array) -> Array:
    """For each value x1 of the first feature, the value of the second at which the score is 0."""
    return -(w[0] * x1 + b) / w[1]


def standardize(X_train: Array, X_test: Array) -> tuple[Array, Array]:
    """Both tables, shifted and scaled by the training rows' mean and standard deviation."""
    mean = X_train.mean(axis=0)
    spread = X_train.std(axis=0)
    constant = X_train.max(axis=0) == X_train.min(axis=0)
    spread[constant] = 1  # such a column has no spread to divide by
    return (X_train - mean) / spread, (X_test - mean) / spread


def model(
    X_train: Array,
    y_train: Array,
    X_test: Array,
    y_test: Array,
    num_iterations: int = 2000,
    learning_rate: float = 0.5,
) -> dict[str, Any]:
    """Standardise, train from zeros and score. The weights apply to standardised features."""
    X_train, X_test = standardize(X_train, X_test)
    w, b = initialize_with_zeros(X_train.shape[1])
    w, b, costs = optimize(w, b, X_train, y_train, num_iterations, learning_rate)
    return {
        "w": w,
        "b": b,
        "costs": costs,
        "train_accuracy": np.mean(predict(w, b, X_train) == y_train),
        "test_accuracy": np.mean(predict(w, b, X_test) == y_test),
    }
