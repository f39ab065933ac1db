"""Softmax regression: K classes, each with a column of weights and a bias."""

import numpy as np

from lessons.notation import Array


def softmax(Z: Array) -> Array:
    """Turn each row of scores into probabilities that add up to 1."""
    # Shifting a row changes none of its probabilities, and leaves no positive exponent to overflow.
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def one_hot(y: Array, n_classes: int) -> Array:
    """One row per label, with a 1 in that label's column and 0 elsewhere."""
    Y = np.zeros((len(y), n_classes))
    Y[np.arange(len(y)), y] = 1
    return Y


def softmax_predict_proba(W: Array, b: Array, X: Array) -> Array:
    """The probability of each class, for each row of X."""
    return softmax(X @ W + b)


def softmax_predict(W: Array, b: Array, X: Array) -> Array:
    """The class with the largest score, for each row of X."""
    return np.argmax(X @ W + b, axis=1)


def softmax_cross_entropy(Z: Array, y: Array) -> Array:
    """Each sample's loss, from its row of scores and its label."""
    shifted = Z - Z.max(axis=1, keepdims=True)
    return np.log(np.exp(shifted).sum(axis=1)) - shifted[np.arange(len(y)), y]


def softmax_propagate(W: Array, b: Array, X: Array, y: Array) -> tuple[Array, Array, float]:
    """The gradient of the cost, and the cost itself: dW, db, J."""
    m = len(y)
    Z = X @ W + b
    error = softmax(Z) - one_hot(y, len(b))
    dW = X.T @ error / m
    db = error.sum(axis=0) / m
    J = softmax_cross_entropy(Z, y).sum() / m
    return dW, db, J
