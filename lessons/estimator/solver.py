"""Find the lowest cost, with no learning rate: Newton's method, or L-BFGS when the Hessian is too big."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lessons.estimator.conditioning import has_wild_values, is_well_conditioned, whiten
from lessons.estimator.lbfgs import StepRule, lbfgs
from lessons.estimator.problem import Problem
from lessons.newton import halve_until_lower
from lessons.notation import Array, Bias

NEWTON_BUDGET = 2e7  # multiplications in one Newton step: a millisecond or two
LARGEST_HESSIAN = 3000  # parameters
FINEST = 1e-15  # the smallest fall in the cost that rounding lets us see
STEPS_ON_SAMPLE = 4
STEPS_GUIDED_BY_SAMPLE = 10


class Solution(NamedTuple):
    w: Array
    b: Bias
    costs: Array
    converged: bool
    drowned: bool = False  # one value is so large that the rest of its column may be lost in rounding


def solve(
    X: Array,
    y: Array,
    n_classes: int,
    l2: float,
    num_iterations: int = 1000,
    report: Callable[[float], None] = lambda J: None,
) -> Solution:
    """Train either model on features of any scale. report is given the cost after each step."""

    def train(problem: Problem, sample: Problem | None = None) -> Solution:
        # One wild value makes a plateau that looks like the bottom, so ask for all the precision there is.
        # It can also lock two of several classes together, which only the whole Hessian can see.
        wild = has_wild_values(sample.X if sample and n_classes == 2 else X)
        exact = _is_small(problem) or (wild and n_classes > 2 and problem.size < LARGEST_HESSIAN)
        tolerance = FINEST if wild else 1e-8 if l2 else 1e-12  # unpenalised weights are read to many digits
        fit = _descend(problem, None if exact else sample, exact, tolerance, num_iterations, report)
        return fit._replace(drowned=wild and has_wild_values(X, 1e11))

    rows = _sample_rows(X, y)
    if rows is not None and is_well_conditioned(X_sample := X[rows], l2):
        return train(Problem(X, y, n_classes, l2), Problem(X_sample, y[rows], n_classes, l2))
    if is_well_conditioned(X, l2):
        return train(Problem(X, y, n_classes, l2))
    U, centre, basis, penalties = whiten(X, l2)
    fit = train(Problem(U, y, n_classes, penalties))
    w = basis @ fit.w
    return fit._replace(w=w, b=fit.b - centre @ w)


def _is_small(problem: Problem) -> bool:
    return (len(problem.y) + problem.size) * problem.size**2 <= NEWTON_BUDGET


def _sample_rows(X: Array, y: Array) -> Array | None:
    """A few rows that can stand in for a long table: per feature, 100 in all and 5 of the rarest class."""
    m, n = X.shape
    size = (n + 1) * max(100, 5 * m // np.bincount(y).min())
    if m < 4 * size or m < 10_000:
        return None
    return np.sort(np.random.default_rng(0).choice(m, size, replace=False))


def _descend(
    problem: Problem,
    sample: Problem | None,
    exact: bool,
    tolerance: float,
    num_iterations: int,
    report: Callable[[float], None],
) -> Solution:
    """Newton's method if exact, and otherwise L-BFGS. A sample gives L-BFGS its start and its curvature."""
    theta = np.zeros(problem.size)
    if sample and num_iterations:
        start = _descend(sample, None, _is_small(sample), tolerance, STEPS_ON_SAMPLE, lambda J: None)
        theta = np.append(start.w, start.b)
    gradient, J = problem.objective(theta)
    if sample and np.log(problem.n_classes) < J:  # the sample misled: zeros cost less
        return _descend(problem, None, exact, tolerance, num_iterations, report)

    # Below this cost every row is on its right side, and unpenalised weights would do nothing but grow.
    separated = 0 if problem.penalties.any() else np.log(2) / len(problem.y)
    rule: StepRule = problem.newton_rule
    costs, restart, converged = [J], 0, False
    for t in range(num_iterations):
        if not exact and t == restart:  # measure the curvature afresh: often at first, while it changes fast
            guide, wait = (
                (sample, STEPS_GUIDED_BY_SAMPLE) if sample and t == 0 else (problem, min(t, 30) or 1)
            )
            rule, restart = lbfgs(guide.rough_step(theta)), t + wait
        step = rule(theta, gradient)
        expected_gain = gradient @ step / 2
        if exact and t == 0 and expected_gain > 0.1:
            step = 2 * step  # the curvature is at its largest at zeros, so a long way down is underestimated
        theta, gradient, J = halve_until_lower(problem.objective, theta, step, J)
        if sample and t < STEPS_GUIDED_BY_SAMPLE and costs[-1] - J < expected_gain / 4 - 1e-12:
            restart = t + 1  # the sample's curvature is wrong: it may have missed a rare feature
        costs.append(J)
        report(J)
        # The slower the run, the more its expected gain understates what is left, so ask more at each step.
        if converged := abs(expected_gain) < max(tolerance * 0.5**t, FINEST) or separated > J:
            break
    return Solution(*problem.split(theta), np.array(costs), bool(converged))
