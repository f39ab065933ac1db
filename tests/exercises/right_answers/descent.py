import numpy as np

from lessons import propagate


def initialize_with_zeros__list(n_features):
    return [0.0] * n_features, 0


def initialize_with_zeros__classes(n_features, n_classes=None):
    shape = () if n_classes is None else (n_classes,)
    return np.full((n_features, *shape), 0.0), np.zeros(shape)


def optimize__cost_first(w, b, X, y, num_iterations, learning_rate):
    w, costs = w.copy(), []
    for _ in range(num_iterations):
        dw, db, J = propagate(w, b, X, y)
        print(J)
        costs.append(J)
        w -= learning_rate * dw
        b -= learning_rate * db
    return w, b, [*costs, propagate(w, b, X, y)[2]]


def optimize__while(w, b, X, y, num_iterations, learning_rate, propagate=propagate, print_every=None):
    costs = []
    while True:
        dw, db, J = propagate(w, b, X, y)
        costs.append(J)
        if len(costs) > num_iterations:
            return w, b, np.array(costs)
        w, b = w - dw * learning_rate, b - db * learning_rate
