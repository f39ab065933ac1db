"""Logistic and softmax regression from scratch: the helper package of Logistic Lessons."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lessons.public import (
    boundary_line,
    confusion_matrix,
    cost,
    initialize_with_zeros,
    l2_penalty,
    minibatches,
    model,
    newton_step,
    numerical_gradient,
    one_hot,
    optimize,
    precision_recall,
    predict,
    predict_proba,
    propagate,
    scores,
    sigmoid,
    softmax,
    softmax_cost,
    softmax_propagate,
    standardize,
)

if TYPE_CHECKING:
    from lessons.data import load_data
    from lessons.estimator import LogisticRegression
    from lessons.exercises import check, hints
    from lessons.flowers import iris

# These load on first use, so that the maths does not wait for pandas or scikit-learn.
_LAZY = {
    "LogisticRegression": "estimator",
    "check": "exercises",
    "hints": "exercises",
    "iris": "flowers",
    "load_data": "data",
}

__all__ = [
    "LogisticRegression",
    "boundary_line",
    "check",
    "confusion_matrix",
    "cost",
    "hints",
    "initialize_with_zeros",
    "iris",
    "l2_penalty",
    "load_data",
    "minibatches",
    "model",
    "newton_step",
    "numerical_gradient",
    "one_hot",
    "optimize",
    "precision_recall",
    "predict",
    "predict_proba",
    "propagate",
    "scores",
    "sigmoid",
    "softmax",
    "softmax_cost",
    "softmax_propagate",
    "standardize",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'lessons' has no attribute {name!r}")
    return getattr(import_module(f"lessons.{_LAZY[name]}"), name)
