"""Train on three quarters of a table, and score on the rest."""

from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import train_test_split

from lessons.estimator.classifier import LogisticRegression
from lessons.metrics import confusion_matrix
from lessons.notation import Array
from lessons.pipeline import standardize


@dataclass
class Trial:
    model: LogisticRegression
    X_train: Array  # unscaled
    confusion: Array  # of the held-out rows
    baseline: float  # their accuracy when every guess is the commonest training class

    @property
    def accuracy(self) -> float:
        return self.confusion.trace() / self.confusion.sum()

    def scores(self, X: Array) -> Array:
        return self.model.decision_function(standardize(self.X_train, X)[1])


def trial(X: Array, y: Array) -> Trial:
    K = int(y.max()) + 1
    n_test = max(K, int(np.ceil(len(y) / 4)))  # even a tiny table needs room for every class
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=n_test, stratify=y, random_state=0)
    scaled_train, scaled_test = standardize(X_train, X_test)
    model = LogisticRegression().fit(scaled_train, y_train)
    baseline = np.mean(y_test == np.bincount(y_train).argmax())
    return Trial(model, X_train, confusion_matrix(y_test, model.predict(scaled_test), K), baseline)
