"""Slopes measured without calculus, to check the ones that calculus gives."""

from collections.abc import Callable

import numpy as np

from lessons.notation import Array


def numerical_gradient(f: Callable[[Array], float], w: Array, h: float = 1e-5) -> Array:
    """The slope of f along each entry of w, by central differences."""
    gradient = np.zeros(w.shape)
    for j in range(w.size):
        nudge = np.zeros(w.shape)
        nudge.flat[j] = h  # .flat counts through the entries, so w may also be a matrix
        gradient.flat[j] = (f(w + nudge) - f(w - nudge)) / (2 * h)
    return gradient
