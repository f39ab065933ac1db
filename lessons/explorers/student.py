"""Run a student's function inside an explorer, and say whose code the picture shows."""

import contextlib
import copy
import io
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from lessons.explorers.live import as_text


class StudentCode:
    """`function` is the student's attempt at the exercise called `name`, or None."""

    def __init__(self, name: str, function: Callable | None) -> None:
        self.name, self.function = as_text(name), function
        self.note = ""  # stays empty when no function was given

    def run(self, *args: Any, like: Any) -> Any:
        """Their result, as float arrays shaped like the course's; or None, with `note` saying why.

        The result may hold NaN or infinity, which the note then mentions.
        """
        if self.function is None:
            return None
        instead = "Showing the course's instead."
        try:
            with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
                result = self.function(*copy.deepcopy(args))
        except NotImplementedError:
            self.note = f"Your {self.name}, or a function it calls, is not written yet. {instead}"
            return None
        except (Exception, SystemExit) as error:
            self.note = (
                f"Your {self.name} raised {as_text(f'{type(error).__name__}: {error}'[:150])}. {instead}"
            )
            return None

        several = isinstance(like, tuple)
        try:
            parts = _shaped_like(result, like) if several else _shaped_like((result,), (like,))
        except ValueError as problem:
            self.note = f"Your {self.name} returned {problem}. {instead}"
            return None
        self.note = f"Running <b>your</b> {self.name}."
        if not all(np.isfinite(part).all() for part in parts):
            self.note += " It returned NaN or infinity, which cannot be drawn."
        return parts if several else parts[0]


def _shaped_like(parts: Any, expected: tuple) -> tuple[np.ndarray, ...]:
    if not isinstance(parts, tuple | list) or len(parts) != len(expected):
        raise ValueError(f"something other than {len(expected)} values")
    if any(part is None for part in parts):
        raise ValueError("None")
    try:
        arrays = tuple(np.asarray(part, dtype=float) for part in parts)
    except (TypeError, ValueError, OverflowError):
        raise ValueError("something other than numbers") from None
    for array, wanted in zip(arrays, expected, strict=True):
        if array.shape != np.shape(wanted):
            raise ValueError(f"shape {array.shape} where {np.shape(wanted)} was due")
    return arrays
