"""The scikit-learn estimator, the solver behind it, and the statistics built on its fits."""

from lessons.estimator.classifier import LogisticRegression, SeparationWarning

__all__ = ["LogisticRegression", "SeparationWarning"]
