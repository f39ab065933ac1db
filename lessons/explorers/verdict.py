"""Say in plain words how a two-class run of gradient descent went."""

import numpy as np

from lessons.estimator import LogisticRegression
from lessons.estimator.separation import is_separable
from lessons.logistic import cost
from lessons.newton import hessian
from lessons.notation import Array
from lessons.runs import CLOSE, Run, outcome


class Judge:
    """Studies the data once, so that judging a run takes no time."""

    def __init__(self, X: Array, y: Array) -> None:
        self.separable = is_separable(X, y)
        if not self.separable:
            best = LogisticRegression(C=np.inf).fit(X, y)
            self.w, self.b = best.coef_[0], best.intercept_[0]
            self.lowest_cost = cost(self.w, self.b, X, y)
            self.repels_above = 2 / np.linalg.eigvalsh(hessian(self.w, self.b, X))[-1]

    def verdict(self, run: Run) -> str:
        """A sentence or two of HTML that begins with the verdict in bold."""
        if self.separable:
            return _separable(run)
        steps, rises = len(run.costs) - 1, int(np.sum(np.diff(run.costs) > 1e-9))
        lowest = f"the lowest possible, {self.lowest_cost:.3f}"
        match outcome(run, self.lowest_cost, self.repels_above):
            case "bouncing":
                seen = f"The cost rose on {rises} of {steps} steps" if rises else "The cost has not risen yet"
                return f"<b>Bouncing.</b> These steps are too long to settle at the bottom. {seen}."
            case "converged":
                arrival = np.flatnonzero(run.costs >= self.lowest_cost + CLOSE)[-1] + 1
                return f"<b>Converged.</b> From step {arrival} on, the cost is within {CLOSE} of {lowest}."
            case "too slow":
                earlier = f" It rose on {rises} earlier steps." if rises else ""
                return f"<b>Too slow.</b> The cost is still creeping towards {lowest}.{earlier}"


def _separable(run: Run) -> str:
    halfway, final = np.linalg.norm(run.weights[[len(run.costs) // 2, -1]], axis=1)
    if final - halfway >= 0.01:
        growth = f"so the weights keep growing: length {halfway:.2f} halfway, {final:.2f} at the end."
    else:
        growth = f"so no weights are best. These leapt to length {final:.0f} and stalled."
    return f"<b>Separable.</b> A line splits the species, {growth}"
