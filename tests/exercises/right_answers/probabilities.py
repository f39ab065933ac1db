import math

import numpy as np
from scipy.special import expit


def scores__loop(w, b, X):
    return [sum(x * weight for x, weight in zip(row, w, strict=True)) + b for row in X]


def scores__renamed(weights, bias, table):
    return (table * weights).sum(axis=1) + bias


def sigmoid__textbook(z):
    return 1 / (1 + np.exp(-z))


def sigmoid__tanh(z):
    return (1 + np.vectorize(math.tanh)(z / 2)) / 2


def predict_proba__textbook(w, b, X):
    return 1 / (1 + np.e ** -(np.dot(X, w) + b))


def predict_proba__loop(w, b, X):
    return [expit(w @ row + b) for row in X]


def predict__bools(w, b, X):
    return X @ w + b >= 0


def predict__floats(w, b, X):
    return np.round(expit(X @ w + b))
