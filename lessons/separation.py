"""Whether the cost has a lowest point at all."""

import numpy as np
from scipy.optimize import linprog

from lessons.notation import Array
from lessons.pipeline import standardize


def is_separable(X: Array, y: Array) -> bool:
    """Whether some boundary has no sample on its wrong side, so that larger weights always cost less."""
    rows = np.column_stack([standardize(X, X)[0], np.ones(len(y))])
    margins = np.where(y == 1, 1, -1)[:, None] * rows
    widest = linprog(-margins.sum(axis=0), A_ub=-margins, b_ub=np.zeros(len(y)), bounds=(-1, 1))
    return bool(-widest.fun > 1e-6)
