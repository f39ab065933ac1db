"""Call a function that may do anything, and record what it did."""

import builtins
import copy
import inspect
import io
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from numbers import Number
from types import FrameType
from typing import Any

import numpy as np

from lessons.exercises.exercise import Case, Exercise, Values
from lessons.notation import Array

PATIENCE = 2.0  # seconds; a right answer needs about a thousandth of this
LONGEST_LINE = (
    0.005  # no line counts for more, so that a slow import or a busy machine is not taken for a loop
)


class TookTooLong(BaseException):
    """Not an Exception, so that `except Exception` inside the loop cannot swallow it."""


@dataclass
class Outcome:
    returned: Any = None
    values: Values | None = None  # None after an error, or when `returned` has the wrong form
    error: BaseException | None = None
    printed: bool = False
    changed: tuple[str, ...] = ()  # the arguments that the call altered

    @property
    def complaint(self) -> str:
        """The error's type and text, even if its own __str__ is broken."""
        return traceback.format_exception_only(self.error)[-1].strip()

    def matches(self, other: "Outcome") -> bool:
        if self.error is not None and other.error is not None:
            # NumPy lists shapes in the order of the operands, which is a matter of style.
            return sorted(self.complaint.split()) == sorted(other.complaint.split())
        if self.values is None or other.values is None:
            return False
        return all(close(value, other.values[name]) for name, value in self.values.items())


def close(got: Array, expected: Array) -> bool:
    if got.shape != expected.shape:
        return False
    return bool(np.isclose(got, expected, rtol=1e-6, atol=1e-8, equal_nan=True).all())


def numbers(value: Any) -> Array:
    array = np.asarray(value)
    if array.dtype.kind not in "biuf" and not all(isinstance(item, Number) for item in array.flat):
        raise TypeError("not numbers")
    if array.dtype.kind == "c":
        raise TypeError("not real numbers")
    return array.astype(float)


def read(exercise: Exercise, returned: Any, case: Case) -> Values:
    if exercise.read:
        parts = exercise.read(returned, case)
    elif len(exercise.returns) == 1:
        parts = {exercise.returns[0]: returned}
    elif isinstance(returned, tuple | list | np.ndarray):
        parts = dict(zip(exercise.returns, returned, strict=True))
    else:
        raise TypeError("not a sequence")
    return {name: numbers(part) for name, part in parts.items()}


def split(exercise: Exercise, case: Case) -> tuple[list, Case]:
    """Arguments go by position, so that a student may rename them. Options go by name."""
    options = {stage.option for stage in exercise.stages}
    by_name = {name: value for name, value in case.items() if name in options}
    return [value for name, value in case.items() if name not in options], by_name


def run(exercise: Exercise, function: Callable, case: Case) -> Outcome:
    outcome, arguments, output = Outcome(), copy.deepcopy(case), io.StringIO()
    by_position, by_name = split(exercise, arguments)
    with (
        redirect_stdout(output),
        redirect_stderr(output),
        np.errstate(all="ignore"),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")
        try:
            returned = function(*by_position, **by_name)
            outcome.returned = list(returned) if inspect.isgenerator(returned) else returned
            with suppress(Exception):
                outcome.values = read(exercise, outcome.returned, case)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            outcome.error = error
    outcome.printed = bool(output.getvalue())
    for name, before in case.items():
        if isinstance(before, np.ndarray) and not close(arguments[name], before):
            outcome.changed += (name,)
    return outcome


def run_answer(exercise: Exercise, function: Callable, case: Case) -> Outcome:
    """Like `run`, for code that may also wait for input or never finish."""

    def on_used_memory(*by_position: Any, **by_name: Any) -> Any:
        # NumPy reuses small freed blocks. Left full of NaN, they stop np.empty passing for np.zeros by luck.
        for size in range(1, 33):
            np.full(size, np.nan)
        return function(*by_position, **by_name)

    with _watched(namespace_of(function)):
        return run(exercise, on_used_memory, case)


def namespace_of(function: Callable) -> dict[str, Any] | None:
    """The globals that mark a frame as running the student's own code."""
    return getattr(inspect.unwrap(function), "__globals__", None)


@contextmanager
def _watched(namespace: dict[str, Any] | None) -> Iterator[None]:
    spent, last = 0.0, time.monotonic()

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal spent, last
        if frame.f_globals is not namespace:
            return None
        now = time.monotonic()
        spent, last = spent + min(now - last, LONGEST_LINE), now
        if spent > PATIENCE:
            raise TookTooLong
        return watch

    def no_input(prompt: object = "", /) -> str:
        raise EOFError("input() has nobody to ask during a check")

    tracer, real_input = sys.gettrace(), builtins.input
    builtins.input = no_input
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(tracer)
        builtins.input = real_input
