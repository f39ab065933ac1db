"""Record a run of gradient descent step by step, and judge how it went."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lessons import logistic
from lessons.descent import optimize
from lessons.notation import Array, Bias, Propagate

WINDOW = 50  # one step can mislead, so a run is judged on this many of its last
CLOSE = 0.001  # how near the lowest cost counts as having arrived

Outcome = Literal["too slow", "converged", "bouncing"]


@dataclass(frozen=True)
class Run:
    """Entry t of each array is the state after t steps."""

    weights: Array
    biases: Array
    costs: Array
    rate: float


def record(
    w: Array, b: Bias, X: Array, y: Array, steps: int, rate: float, propagate: Propagate = logistic.propagate
) -> Run:
    weights, biases = [], []

    def propagate_and_note(w: Array, b: Bias, X: Array, y: Array) -> tuple[Array, Bias, float]:
        weights.append(w)
        biases.append(b)
        return propagate(w, b, X, y)

    _, _, costs = optimize(w, b, X, y, steps, rate, propagate=propagate_and_note)
    return Run(np.array(weights), np.array(biases), costs, rate)


def outcome(run: Run, lowest_cost: float, repels_above: float) -> Outcome:
    """How a run ended, on data with a lowest cost that rates above `repels_above` cannot rest at."""
    recent = run.costs[-WINDOW - 1 :]
    # Between bursts, too large a rate can look settled for longer than any window.
    if run.rate > repels_above or (np.diff(recent) > 1e-9).any():
        return "bouncing"
    return "converged" if recent.max() < lowest_cost + CLOSE else "too slow"
