"""Ways to count what a classifier gets right and wrong."""

import numpy as np

from lessons.notation import Array


def confusion_matrix(y: Array, predicted: Array, n_classes: int = 2) -> Array:
    """Counts of samples: one row per true class, one column per predicted class."""
    counts = np.zeros((n_classes, n_classes), dtype=int)
    for true_class, predicted_class in zip(y, predicted, strict=True):
        counts[true_class, predicted_class] += 1
    return counts


def precision_recall(y: Array, predicted: Array) -> tuple[float, float]:
    """Precision and recall for class 1. Either is 0 when it has nothing to divide by."""
    true_positives = np.sum((predicted == 1) & (y == 1))
    flagged = np.sum(predicted == 1)
    positives = np.sum(y == 1)
    return true_positives / max(flagged, 1), true_positives / max(positives, 1)


def roc_curve(y: Array, p: Array) -> tuple[Array, Array]:
    """The false-alarm rate and the recall, as the threshold falls from above every p to below them all."""
    thresholds = np.append(np.inf, np.unique(p)[::-1])
    flagged = p >= thresholds[:, None]
    return flagged[:, y == 0].mean(axis=1), flagged[:, y == 1].mean(axis=1)


def calibration(y: Array, p: Array) -> tuple[Array, Array]:
    """Ten equal groups of samples, in order of p: the mean p of each, and its share of class 1."""
    groups = np.array_split(np.argsort(p, kind="stable"), 10)
    return np.array([p[rows].mean() for rows in groups]), np.array([y[rows].mean() for rows in groups])
