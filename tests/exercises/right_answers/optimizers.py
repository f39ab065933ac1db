import numpy as np

from lessons import propagate, sigmoid
from lessons.newton import hessian


def cut(X, y, size):
    return [(X[i : i + size], y[i : i + size]) for i in range(0, len(y), size)]


def minibatches__splitting(X, y, size, rng):
    order, cuts = rng.permutation(len(y)), range(size, len(y), size)
    return list(zip(np.split(X[order], cuts), np.split(y[order], cuts), strict=True))


def minibatches__one_table(X, y, size, rng):
    table = rng.permutation(np.column_stack([X, y]))
    return cut(table[:, :-1], table[:, -1], size)


def minibatches__random_keys(X, y, size, rng):
    order = np.argsort(rng.random(len(y)))
    yield from cut(X[order], y[order], size)


def newton_step__inverse(w, b, X, y):
    theta = np.r_[w, b] - np.linalg.inv(hessian(w, b, X)) @ np.r_[propagate(w, b, X, y)[:2]]
    return theta[:-1], theta[-1]


def newton_step__weighted_least_squares(w, b, X, y):
    z = X @ w + b
    root = np.sqrt(sigmoid(z) * sigmoid(-z))
    theta = np.linalg.lstsq(np.c_[X, np.ones(len(y))] * root[:, None], root * z + (y - sigmoid(z)) / root)[0]
    return theta[:-1], theta[-1]
