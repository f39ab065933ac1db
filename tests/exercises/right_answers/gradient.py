import numpy as np
from scipy.special import expit, log_expit


def cost__log_sigmoid(w, b, X, y):
    z = X @ w + b
    return -np.mean(y * log_expit(z) + (1 - y) * log_expit(-z))


def cost__with_penalty(w, b, X, y, l2=0):
    z = X @ w + b
    return np.mean(np.maximum(z, 0) - y * z + np.log1p(np.exp(-abs(z)))) + l2 * (w @ w) / 2


def propagate__loop(w, b, X, y):
    dw, db = 0, 0
    for row, label in zip(X, y, strict=True):
        error = (expit(row @ w + b) - label) / len(X)
        dw, db = dw + error * row, db + error
    return [list(dw), db, cost__log_sigmoid(w, b, X, y)]


def propagate__with_penalty(w, b, X, y, l2=0):
    error = 1 / (1 + np.exp(-X @ w - b)) - y
    return error @ X / len(y) + l2 * w, np.array(error.mean()), cost__with_penalty(w, b, X, y, l2)


def numerical_gradient__identity(f, w, h=1e-6):
    return [(f(w + step) - f(w - step)) / 2 / h for step in h * np.eye(len(w))]


def numerical_gradient__nudge_and_restore(f, w, h=1e-5):
    slopes = np.empty_like(w)
    for j in range(len(w)):
        w[j] += h
        above = f(w)
        w[j] -= 2 * h
        slopes[j] = (above - f(w)) / (2 * h)
        w[j] += h
    return slopes
