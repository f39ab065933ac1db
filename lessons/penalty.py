"""The L2 penalty, which charges for large weights. The bias goes free."""

import numpy as np

from lessons.notation import Array, Bias, Propagate


def l2_penalty(w: Array, l2: float) -> tuple[float, Array]:
    """What the penalty adds to the cost, and what it adds to dw."""
    return l2 / 2 * np.sum(w**2), l2 * w


def penalized(propagate: Propagate, l2: float) -> Propagate:
    """Either model's propagate, with the penalty added."""

    def penalized_propagate(w: Array, b: Bias, X: Array, y: Array) -> tuple[Array, Bias, float]:
        dw, db, J = propagate(w, b, X, y)
        extra_cost, extra_dw = l2_penalty(w, l2)
        return dw + extra_dw, db, J + extra_cost

    return penalized_propagate if l2 else propagate
