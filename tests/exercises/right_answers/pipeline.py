import numpy as np
from sklearn.metrics import accuracy_score
from sklearn.preprocessing import StandardScaler

import lessons


def boundary_line__slope(w, b, x1):
    return -w[0] / w[1] * x1 - b / w[1]


def boundary_line__loop(w, b, x1):
    return [(-b - x * w[0]) / w[1] for x in x1]


def standardize__scikit_learn(X_train, X_test):
    scaler = StandardScaler().fit(X_train)
    return scaler.transform(X_train), scaler.transform(X_test)


def standardize__list(X_train, X_test):
    spread = [np.std(column) or 1 for column in X_train.T]
    return [(X - X_train.mean(0)) / spread for X in (X_train, X_test)]


def model__extra_key(X_train, y_train, X_test, y_test, num_iterations=2000, learning_rate=0.5):
    return lessons.model(X_train, y_train, X_test, y_test, num_iterations, learning_rate) | {"note": "mine"}


def model__own_scoring(X_train, y_train, X_test, y_test, num_iterations=2000, learning_rate=0.5):
    train, test = standardize__list(X_train, X_test)
    w, b, costs = lessons.optimize(0 * train[0], 0, train, y_train, num_iterations, learning_rate)
    return {
        "test_accuracy": accuracy_score(y_test, test @ w + b >= 0),
        "train_accuracy": accuracy_score(y_train, train @ w + b >= 0),
        "costs": list(costs),
        "b": b,
        "w": w,
    }
