"""Time lessons.LogisticRegression against scikit-learn, and print Markdown tables.

    python benchmarks/estimator.py

Both sides use C=1 on raw features, and must bring the cost to within 1e-6 of its minimum. scikit-learn gets
its fastest solver, the loosest tolerance that is close enough, and its better thread count. Ours is timed
twice: with num_iterations cut to the fewest steps that are close enough, and with its defaults.
"""

import os
import platform
import time
import tracemalloc
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import sklearn
from scipy.special import logsumexp
from sklearn import datasets, linear_model
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_info, threadpool_limits

from lessons import LogisticRegression
from lessons.notation import Array

CLOSE = 1e-6
THREADS = sorted({1, os.cpu_count() or 1})
TOLERANCES = 10 ** -np.arange(1, 9, 0.5)
# liblinear penalises the bias, so its minimum is another one.
SOLVERS = ("newton-cholesky", "lbfgs", "newton-cg", "sag", "saga")


def independent(m: int, n_classes: int) -> tuple[Array, Array]:
    """50 uncorrelated standard features, with labels drawn from a softmax model: L-BFGS's easiest case."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, 50))
    Z = X @ rng.normal(scale=0.3, size=(50, n_classes))
    return X, np.argmax(Z + rng.gumbel(size=Z.shape), axis=1)


def correlated(m: int, n_classes: int) -> tuple[Array, Array]:
    return datasets.make_classification(m, 50, n_informative=25, n_classes=n_classes, random_state=0)


LARGE = [(make, m, K) for m, K in ((200_000, 2), (50_000, 10)) for make in (independent, correlated)]


def problems() -> Iterator[tuple[str, Array, Array]]:
    for name in ("iris", "wine", "breast_cancer", "digits"):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield name.replace("_", " "), X, y
    for make, m, K in LARGE:
        yield f"{m:,} x 50, {K} classes, {make.__name__}", *make(m, K)


def cost(model: Any, X: Array, y: Array) -> float:
    Z = model.decision_function(X)
    Z = Z if Z.ndim == 2 else np.column_stack([np.zeros(len(y)), Z])
    return (np.sum(logsumexp(Z, axis=1) - Z[np.arange(len(y)), y]) + np.sum(model.coef_**2) / 2) / len(y)


def seconds(model: Any, X: Array, y: Array) -> float:
    start = time.perf_counter()
    model.fit(X, y)
    return time.perf_counter() - start


def best_time(model: Any, X: Array, y: Array) -> tuple[float, int]:
    """The shortest of several fits, and the thread count that gave it."""
    results = []
    for threads in THREADS:
        with threadpool_limits(threads):
            times: list[float] = []
            while len(times) < 3 or sum(times) < 0.6:
                times.append(seconds(model, X, y))
        results.append((min(times), threads))
    return min(results)


def rivals(X: Array, y: Array, lowest: float) -> list[Any]:
    """Each solver at the loosest tolerance that is close enough, unless it takes twice as long as another."""
    found: list[tuple[float, Any]] = []
    for solver in SOLVERS:
        limit = 2 * min((taken for taken, _ in found), default=np.inf)
        for tol in TOLERANCES:
            # One pass of sag or saga costs more than a step of the others, so 30 are already too slow.
            steps = 30 if solver.startswith("sag") else 2000
            model = linear_model.LogisticRegression(solver=solver, tol=tol, max_iter=steps, random_state=0)
            with threadpool_limits(1):
                taken = seconds(model, X, y)
            if cost(model, X, y) <= lowest + CLOSE:
                found.append((taken, model))
                break
            if taken > limit:
                break
    return [model for taken, model in found if taken < 2 * min(taken for taken, _ in found)]


def print_speeds() -> None:
    print("| Problem | scikit-learn's best | Its time | Ours to 1e-6 | Ratio | Ours, defaults | Ratio |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for name, X, y in problems():
        default = LogisticRegression().fit(X, y)
        lowest = cost(default, X, y)
        short = LogisticRegression(num_iterations=max(1, int(np.argmax(default.costs_ <= lowest + CLOSE))))
        assert cost(short.fit(X, y), X, y) <= lowest + CLOSE
        timed = {best_time(model, X, y): model for model in rivals(X, y, lowest)}
        theirs, threads = min(timed)
        rival = timed[theirs, threads]
        assert cost(rival, X, y) >= lowest - 1e-9, "scikit-learn found a lower cost"
        cells = [name, f"{rival.solver}, tol {rival.tol:.0e}, threads {threads}", f"{theirs * 1000:.2f} ms"]
        for model in (short, default):
            ours = best_time(model, X, y)[0]
            cells += [f"{ours * 1000:.2f} ms", f"{theirs / ours:.1f}x"]
        print("|", " | ".join(cells), "|", flush=True)


def print_growth() -> None:
    print("| Problem | Peak memory, with X | Half the rows | All | Twice | Four times |")
    print("|---|--:|--:|--:|--:|--:|")
    for make, m, K in LARGE:
        X, y = make(4 * m, K)
        tracemalloc.start()
        LogisticRegression().fit(X[:m], y[:m])
        peak = 1 + tracemalloc.get_traced_memory()[1] / X[:m].nbytes
        tracemalloc.stop()
        times = [best_time(LogisticRegression(), X[:rows], y[:rows])[0] for rows in (m // 2, m, 2 * m, 4 * m)]
        cells = [f"{m:,} x 50, {K} classes, {make.__name__}", f"{peak:.2f} X"]
        print("|", " | ".join(cells + [f"{taken * 1000:.0f} ms" for taken in times]), "|", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    kernels = {pool.get("architecture") for pool in threadpool_info()} - {None}
    print(
        f"Python {platform.python_version()}, NumPy {np.__version__}, scikit-learn {sklearn.__version__}, "
        f"{THREADS[-1]} cores, BLAS kernel {', '.join(sorted(kernels)) or 'unknown'}\n"
    )
    print_speeds()
    print()
    print_growth()
