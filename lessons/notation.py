"""The types behind the course's notation.

Rows are samples: X is (m, n) and y is (m,).
Two classes: w is (n,), b is a float, y is 0 or 1.
K classes: W is (n, K), b is (K,), y is 0..K-1.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray
Bias: TypeAlias = Any  # a float beside w, an array beside W
Propagate: TypeAlias = Callable[[Array, Bias, Array, Array], tuple[Array, Bias, float]]
