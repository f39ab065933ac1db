"""Two changes to gradient descent: cheaper steps, and steps that remember."""

import numpy as np

from lessons.logistic import propagate
from lessons.notation import Array, Bias, Propagate


def minibatches(X: Array, y: Array, batch_size: int, rng: np.random.Generator) -> list[tuple[Array, Array]]:
    """The rows in a random order, cut into (X, y) pairs. The last pair holds what is left over."""
    order = rng.permutation(len(y))
    X, y = X[order], y[order]
    return [(X[i : i + batch_size], y[i : i + batch_size]) for i in range(0, len(y), batch_size)]


def minibatch_descent(
    w: Array,
    b: Bias,
    X: Array,
    y: Array,
    num_epochs: int,
    learning_rate: float,
    batch_size: int,
    rng: np.random.Generator,
    *,
    propagate: Propagate = propagate,
) -> tuple[Array, Bias, Array]:
    """One step per batch. Return w, b and the costs: the starting cost, then one per epoch."""
    costs = [propagate(w, b, X, y)[2]]
    for _ in range(num_epochs):
        for X_batch, y_batch in minibatches(X, y, batch_size, rng):
            dw, db, _ = propagate(w, b, X_batch, y_batch)
            w = w - learning_rate * dw
            b = b - learning_rate * db
        costs.append(propagate(w, b, X, y)[2])
    return w, b, np.array(costs)


def momentum_descent(
    w: Array,
    b: Bias,
    X: Array,
    y: Array,
    num_iterations: int,
    learning_rate: float,
    beta: float,
    *,
    propagate: Propagate = propagate,
) -> tuple[Array, Bias, Array]:
    """Step along a fading sum of all the gradients so far. Return w, b and the costs."""
    vw, vb = np.zeros_like(w), 0.0
    dw, db, J = propagate(w, b, X, y)
    costs = [J]
    for _ in range(num_iterations):
        vw = beta * vw + dw
        vb = beta * vb + db
        w = w - learning_rate * vw
        b = b - learning_rate * vb
        dw, db, J = propagate(w, b, X, y)
        costs.append(J)
    return w, b, np.array(costs)
