"""Turn what a caller passes into arrays that the maths can trust, or say what is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any

import numpy as np

from lessons.notation import Array, Bias


def numbers(name: str, value: Any, *, allow_infinite: bool = False) -> Array:
    try:
        if np.iscomplexobj(value):
            raise TypeError("it holds complex numbers")
        array = np.asarray(value, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only real numbers, in rows of equal length ({error}).") from None
    usable = ~np.isnan(array) if allow_infinite else np.isfinite(array)
    if not usable.all():
        place = np.argwhere(~usable)[0].tolist()
        entry = f"{name}{place or ''}"
        raise ValueError(f"{entry} is {array[tuple(place)]} (NaN or infinite). Remove or replace that value.")
    return array


def non_negative(name: str, value: Any) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} must be a finite number that is not negative, such as 0.1. Got {value!r}.")
    return float(value)


def count(name: str, value: Any, least: int) -> int:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number (an int), {least} or more. Got {value!r}.")
    return int(value)


def table(X: Any, name: str = "X") -> Array:
    X = numbers(name, X)
    if X.size == 0:
        raise ValueError(f"{name} is empty, with shape {X.shape}. It needs at least one row and one column.")
    if X.ndim != 2:
        raise ValueError(
            f"{name} must have one row per sample and one column per feature, but its shape is {X.shape}. "
            f"For one feature use {name}.reshape(-1, 1); for one sample, {name}.reshape(1, -1)."
        )
    return X


def labels(y: Any, n_classes: int, name: str = "y") -> Array:
    cure = f"Recode them with np.unique({name}, return_inverse=True)[1]"
    if np.asarray(y).dtype.kind in "US":
        raise ValueError(f"The labels in {name} must be class numbers from 0, not text. {cure}.")
    y = numbers(name, y)
    if y.ndim != 1:
        raise ValueError(
            f"{name} must have shape (m,), one label per sample, not {y.shape}. Try {name}.ravel()."
        )
    if not ((y >= 0) & (y < n_classes) & (y == np.floor(y))).all():
        found = np.unique(y)
        listed = ", ".join(f"{label:g}" for label in found[:6]) + (", ..." if len(found) > 6 else "")
        wanted = "0 or 1" if n_classes == 2 else f"whole numbers from 0 to {n_classes - 1}"
        if len(found) > n_classes:
            cure = f"For {len(found)} classes use softmax regression, with a column of W for each"
        raise ValueError(f"The labels in {name} must be {wanted}, but it holds {listed}. {cure}.")
    return y.astype(int)


def labels_for(X: Array, y: Any, n_classes: int, name: str = "y") -> Array:
    y = labels(y, n_classes, name)
    if len(y) != len(X):
        cure = "X looks transposed: pass X.T." if len(y) == X.shape[1] else "Each row needs one label."
        raise ValueError(f"X has {len(X)} rows but {name} has {len(y)} labels. {cure}")
    return y


def weights(w: Any, b: Any, X: Any) -> tuple[Array, Bias, Array]:
    """Check either model's parameters against X. The shape of w tells which model it is."""
    w, b, X = numbers("w", w), numbers("b", b), table(X)
    if w.ndim not in (1, 2) or (w.ndim == 2 and w.shape[1] < 2):
        raise ValueError(
            f"The weights must have shape (n,), or (n, K) for K classes, not {w.shape}. Try w.ravel()."
        )
    if len(w) != X.shape[1]:
        cure = "Each column of X needs one weight." + (" Is X transposed?" if len(w) == len(X) else "")
        raise ValueError(
            f"X has shape {X.shape}, so {X.shape[1]} features, but w has shape {w.shape}. {cure}"
        )
    if b.shape != w.shape[1:]:
        wanted = "a single number" if w.ndim == 1 else f"one number per class, shape {w.shape[1:]}"
        raise ValueError(f"With weights of shape {w.shape}, b must be {wanted}, but its shape is {b.shape}.")
    return w, (float(b) if w.ndim == 1 else b), X


def problem(w: Any, b: Any, X: Any, y: Any, *, softmax: bool) -> tuple[Array, Bias, Array, Array]:
    """Check one model's parameters and its labelled data."""
    w, b, X = weights(w, b, X)
    if softmax and w.ndim == 1:
        raise ValueError("Softmax needs W of shape (n, K). Start from initialize_with_zeros(n, n_classes=K).")
    if not softmax and w.ndim == 2:
        raise ValueError(
            f"Weights of shape {w.shape} are for softmax regression. Use softmax_cost or softmax_propagate, "
            "and give optimize propagate=softmax_propagate."
        )
    return w, b, X, labels_for(X, y, w.shape[1] if softmax else 2)


def split(X_train: Any, X_test: Any) -> tuple[Array, Array]:
    X_train, X_test = table(X_train, "X_train"), table(X_test, "X_test")
    if X_train.shape[1] != X_test.shape[1]:
        raise ValueError(f"X_train {X_train.shape} and X_test {X_test.shape} must have the same columns.")
    return X_train, X_test


def predictions(y: Any, predicted: Any, n_classes: int) -> tuple[Array, Array]:
    y, predicted = labels(y, n_classes), labels(predicted, n_classes, "predicted")
    if len(y) != len(predicted):
        raise ValueError(f"y has {len(y)} labels but predicted has {len(predicted)}. Each label needs one.")
    return y, predicted


@contextmanager
def refusing_overflow() -> Iterator[None]:
    try:
        with np.errstate(over="raise", invalid="raise"):
            yield
    except FloatingPointError:
        raise ValueError(
            "The numbers grew past 1e308, the largest a float can hold. "
            "Standardise the features; in training, lower the learning rate."
        ) from None
