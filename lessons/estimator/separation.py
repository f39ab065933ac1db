"""Whether the cost has a lowest point at all."""

import numpy as np
from scipy.optimize import linprog

from lessons.estimator.conditioning import BLOCK_ROWS, is_well_conditioned
from lessons.estimator.solver import Solution, solve
from lessons.multiclass import softmax
from lessons.notation import Array


def is_separable(X: Array, y: Array) -> bool:
    """Whether some weights leave no sample on a wrong side, and one or more strictly on the right side.

    More of those weights always costs less, so no finite weights are best. Samples may lie on the boundary
    (quasi-separation), and with K classes it is enough that one class, like setosa, stands apart.
    """
    X = np.asarray(X, dtype=float)
    classes, y = np.unique(y, return_inverse=True)
    return len(classes) == 1 or runs_away(solve(X, y, len(classes), 0), X, y)


def runs_away(fit: Solution, X: Array, y: Array) -> bool:
    """is_separable, given an unpenalised fit that has gone as far as it can."""
    m = len(y)
    if fit.costs[-1] < np.log(2) / m:  # every sample's own class has a probability above 1/2
        return True
    Z = X @ fit.w + fit.b
    P = softmax(Z if Z.ndim == 2 else np.column_stack([np.zeros(m), Z]))
    rivals = np.arange(P.shape[1]) != y[:, None]
    # A margin is a sample's score for its own class minus its score for a rival. Had separating weights
    # been able to widen it, the fit would have left that rival no probability. So they leave these at 0.
    ties = rivals & (P > 1e-6)
    all_tied = np.flatnonzero((ties == rivals).all(axis=1))
    if len(all_tied) == m or is_well_conditioned(X[all_tied[:: 1 + m // BLOCK_ROWS]], 0):
        return False  # these samples alone pin down every weight
    X1 = _evened_out(X)
    directions = _directions_that_keep(ties, X1, y)
    if len(directions) == 0:
        return False

    # Does some blend of those directions widen a margin and narrow none? That is a linear programme.
    scores = X1 @ directions.swapaxes(1, 2)
    margins = (scores[:, np.arange(m), y, None] - scores)[:, rivals & ~ties].T
    margins[np.abs(margins) < 1e-9] = 0
    widest = linprog(-margins.sum(axis=0), A_ub=-margins, b_ub=np.zeros(len(margins)), bounds=(-1, 1))
    return bool(-widest.fun > 1e-6)


def _evened_out(X: Array) -> Array:
    """X and a column of ones, recast so that no offset, unit or outlier makes a real margin look like 0."""
    X1 = np.ones((len(X), X.shape[1] + 1), order="F")
    for j, column in enumerate(X.T):
        column = column - np.median(column)
        X1[:, j] = column / np.median(np.abs(column[column != 0])) if column.any() else 0
    X1 /= np.linalg.norm(X1, axis=1, keepdims=True)  # shrinking a row changes the sign of no margin
    U, spread, _ = np.linalg.svd(X1, full_matrices=False)
    return U[:, spread > 1e-11 * spread[0]] * np.sqrt(len(X))


def _directions_that_keep(ties: Array, X1: Array, y: Array) -> Array:
    """The changes of weights, each (K, n + 1), that leave the tied margins and class 0's weights alone."""
    K, width = ties.shape[1], X1.shape[1]
    squares = np.zeros((K, width, K, width))  # the sum of the squared tied margins, as a quadratic form
    for own, rival in np.ndindex(K, K):
        rows = X1[(y == own) & ties[:, rival]]
        gram = rows.T @ rows / len(y)
        for k, other in ((own, rival), (rival, own)):
            squares[k, :, k] += gram
            squares[k, :, other] -= gram
    values, vectors = np.linalg.eigh(squares[1:, :, 1:].reshape((K - 1) * width, -1))
    free = vectors[:, values < 1e-14].T.reshape(-1, K - 1, width)
    return np.pad(free, ((0, 0), (1, 0), (0, 0)))
