import numpy as np
from scipy.special import log_softmax, logsumexp


def softmax__logs(Z):
    return np.exp(Z - logsumexp(Z, axis=1)[:, None])


def softmax__loop(Z):
    return [np.exp(row - max(row)) / sum(np.exp(row - max(row))) for row in Z]


def one_hot__identity(y, n_classes):
    return np.eye(n_classes)[y]


def one_hot__bools(y, n_classes):
    return [[label == k for k in range(n_classes)] for label in y]


def softmax_propagate__with_penalty(W, b, X, y, l2=0.0):
    logs, Y = log_softmax(X @ W + b, axis=1), np.eye(W.shape[1])[y]
    error = (np.exp(logs) - Y) / len(X)
    return X.T @ error + l2 * W, sum(error), -np.sum(Y * logs) / len(X) + l2 * np.sum(W * W) / 2


def softmax_propagate__indexing(W, b, X, y):
    Z, rows = X.dot(W) + b, range(len(y))
    error = softmax__logs(Z)
    error[rows, y] -= 1
    return np.einsum("ij,ik->jk", X, error) / len(y), error.mean(0), np.mean(logsumexp(Z, 1) - Z[rows, y])
