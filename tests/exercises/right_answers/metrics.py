import numpy as np
from sklearn import metrics


def confusion_matrix__scikit_learn(y, predicted, n_classes=2):
    return metrics.confusion_matrix(y, predicted, labels=range(n_classes))


def confusion_matrix__product(y, predicted, n_classes=2):
    return np.eye(n_classes)[y].T @ np.eye(n_classes)[predicted]


def precision_recall__scikit_learn(y, predicted):
    return metrics.precision_recall_fscore_support(y, predicted, average="binary", zero_division=0)[:2]


def precision_recall__epsilon(y, predicted):
    return y @ predicted / (np.array([sum(predicted), sum(y)]) + 1e-12)
