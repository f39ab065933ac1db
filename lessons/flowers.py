"""The iris measurements of Edgar Anderson (1935), as published by R. A. Fisher (1936)."""

from collections.abc import Sequence

import numpy as np
from sklearn.datasets import load_iris

from lessons.notation import Array
from lessons.pipeline import standardize

SPECIES = ("setosa", "versicolor", "virginica")
FEATURES = ("sepal length", "sepal width", "petal length", "petal width")
SEPALS, PETALS = FEATURES[:2], FEATURES[2:]
HARD_PAIR = ("versicolor", "virginica")


def iris(species: Sequence[str] = SPECIES, features: Sequence[str] = FEATURES) -> tuple[Array, Array]:
    """X in centimetres, one column per chosen feature, and y, each flower's position in `species`."""
    X, y = load_iris(return_X_y=True)
    chosen = _positions(species, SPECIES)
    rows = np.isin(y, chosen)
    return X[rows].take(_positions(features, FEATURES), axis=1), np.array([chosen.index(k) for k in y[rows]])


def standardized_lengths() -> tuple[Array, Array]:
    """Versicolor against virginica on petal length alone: two parameters, so the cost fits on a map."""
    X, y = iris(HARD_PAIR, ["petal length"])
    return standardize(X, X)[0], y


def _positions(names: Sequence[str], known: Sequence[str]) -> list[int]:
    if not names or not set(names) <= set(known):
        raise ValueError(f"Give a list of names from {list(known)}, not {names!r}.")
    return [known.index(name) for name in names]
