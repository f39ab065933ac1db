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
