"""L-BFGS: nearly Newton's step, without the Hessian.

Each step taken, and the change it made to the gradient, is one measurement of the curvature.
The last few measurements correct a rough guess at it.
"""

from collections import deque
from collections.abc import Callable
from typing import TypeAlias

from lessons.notation import Array

StepRule: TypeAlias = Callable[[Array, Array], Array]  # from theta and its gradient to the step to subtract


def lbfgs(rough_step: Callable[[Array], Array], memory: int = 30) -> StepRule:
    """A rule that learns to improve on rough_step(gradient), a cheap stand-in for solve(H, gradient)."""
    pairs: deque[tuple[Array, Array]] = deque(maxlen=memory)
    last: tuple[Array, Array] | None = None

    def step_rule(theta: Array, gradient: Array) -> Array:
        nonlocal last
        if last is not None:
            move, change = theta - last[0], gradient - last[1]
            if move @ change > 0:  # always so on a convex cost, but for rounding
                pairs.append((move, change))
        last = theta, gradient
        return corrected_step(gradient, list(pairs), rough_step)

    return step_rule


def corrected_step(
    gradient: Array, pairs: list[tuple[Array, Array]], rough_step: Callable[[Array], Array]
) -> Array:
    """The step that agrees with the measured (move, change of gradient) pairs, the newest above all."""
    shares = []
    for move, change in reversed(pairs):
        shares.append(move @ gradient / (move @ change))
        gradient = gradient - shares[-1] * change
    step = rough_step(gradient)
    if pairs:  # stretch the rough guess to fit the newest measurement
        move, change = pairs[-1]
        step = step * (move @ change) / (change @ rough_step(change))
    for move, change in pairs:
        step = step + (shares.pop() - change @ step / (move @ change)) * move
    return step
