"""New features made from two old ones, which let a boundary bend."""

import numpy as np

from lessons.notation import Array
from lessons.pipeline import standardize


def polynomial_features(X: Array, degree: int) -> Array:
    """Every product of up to `degree` factors from X's two columns: x1, x2, x1^2, x1 x2, x2^2, ..."""
    x1, x2 = X.T
    return np.column_stack([x1 ** (d - j) * x2**j for d in range(1, degree + 1) for j in range(d + 1)])


def expand(X_train: Array, X_new: Array, degree: int) -> Array:
    """X_new's polynomial features, standardised before and after by the training rows' statistics."""
    X_train, X_new = standardize(X_train, X_new)
    return standardize(polynomial_features(X_train, degree), polynomial_features(X_new, degree))[1]
