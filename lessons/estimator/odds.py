"""Read a two-class model's weights as odds ratios, and say how well the data pin them down."""

import numpy as np

from lessons.estimator.classifier import LogisticRegression
from lessons.estimator.separation import is_separable
from lessons.newton import hessian
from lessons.notation import Array
from lessons.pipeline import standardize

Z_95 = 1.959963984540054  # 95% of a bell curve lies within this many standard deviations of its middle


def standard_errors(w: Array, b: float, X: Array) -> Array:
    """The uncertainty of each weight, when w and b are at the bottom of the unpenalised cost."""
    return np.sqrt(np.diag(np.linalg.inv(len(X) * hessian(w, b, X))))[:-1]


def odds_ratios(X: Array, y: Array) -> Array:
    """One row per feature: what one more unit multiplies the odds by, and the ends of its 95% interval."""
    if (n_classes := len(np.unique(y))) != 2:
        raise ValueError(f"Odds ratios compare two classes, and this target has {n_classes}.")
    scaled, _ = standardize(X, X)  # only to keep rounding small: the last step undoes it
    if is_separable(scaled, y):
        raise ValueError(
            "The classes are separable, so the best weights and their odds ratios do not exist. "
            "Use fewer features or more rows. Look for a leak, or a category in which all rows share a class."
        )
    if np.linalg.matrix_rank(np.cov(scaled, rowvar=False).reshape(X.shape[1], -1), rtol=1e-11) < X.shape[1]:
        raise ValueError(
            "One feature is constant or can be worked out from the others, so many weights fit equally well "
            "and there is no one odds ratio. Leave out a feature that repeats what others say."
        )
    model = LogisticRegression(C=np.inf).fit(scaled, y)
    w, b = model.coef_[0], model.intercept_[0]
    margin = Z_95 * standard_errors(w, b, scaled)
    with np.errstate(over="ignore"):  # a unit far larger than a feature's range can give a ratio past 1e308
        return np.exp(np.column_stack([w, w - margin, w + margin]) / X.std(axis=0)[:, None])
