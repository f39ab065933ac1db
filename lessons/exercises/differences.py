"""Say what went in, what came back and how it differs, without guessing why."""

import reprlib
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from typing import Any

import numpy as np

from lessons.exercises.exercise import Case, Values
from lessons.exercises.report import Verbatim
from lessons.exercises.running import close
from lessons.notation import Array


def show(value: Any, digits: int = 4) -> str:
    """Rounded, so that the text is the same on every processor."""
    if isinstance(value, np.ndarray | np.number | float):
        if np.asarray(value).dtype.kind not in "biuf":
            return "an array that does not hold real numbers"
        formatter: Any = {"all": lambda x: f"{round(float(x), 10) + 0.0:.{digits}g}"}
        return np.array2string(np.asarray(value), separator=", ", formatter=formatter, threshold=60)
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if callable(value):
        return getattr(value, "formula", None) or "a function"
    if value is None or type(value) in (bool, int, str):
        return reprlib.repr(value)
    return f"a value of type {type(value).__name__}"


def show_returned(returned: Any) -> str:
    if type(returned) is dict:
        return f"a dict with the keys {', '.join(map(show, list(returned)[:10]))}"
    if type(returned) in (tuple, list):
        return f"a {type(returned).__name__} of {len(returned)}: {', '.join(map(show, returned[:6]))}"
    return show(returned)


def table(rows: Sequence[tuple[str, str]]) -> Verbatim:
    """Labels on the left, with every line of each value aligned beside them."""
    width = max(len(label) for label, _ in rows) + 1
    return Verbatim(
        "\n".join(label.ljust(width) + text.replace("\n", "\n" + " " * width) for label, text in rows)
    )


def show_case(case: Case) -> Verbatim:
    return table([(f"{name} =", show(value, 6)) for name, value in case.items()])


def wrong_names(got: Values, expected: Values) -> list[str]:
    return [name for name in got if not close(got[name], expected[name])]


def is_question(name: str) -> bool:
    """An exercise may ask something about a result. For a right answer, the reply is always yes."""
    return name.endswith("?")


def wrong_form(returned: Any, expected: Values) -> Verbatim:
    wanted = [(f"expected {name}:", show(value)) for name, value in expected.items() if not is_question(name)]
    return table([("yours:", show_returned(returned)), *wanted])


def side_by_side(got: Values, expected: Values) -> Verbatim:
    rows = []
    for name in wrong_names(got, expected):
        if is_question(name):
            rows.append((name, "No"))
            continue
        digits = 4 if show(got[name]) != show(expected[name]) else 8
        rows += [
            (f"your {name}:", show(got[name], digits)),
            (f"expected {name}:", show(expected[name], digits)),
        ]
    return table(rows)


def describe(got: Sequence[Values], expected: Sequence[Values]) -> Iterator[str]:
    """A sentence for each returned value. What it says of signs and factors holds on all these cases."""
    for name in filterfalse(is_question, expected[0]):
        pairs = [(ours[name], theirs[name]) for ours, theirs in zip(got, expected, strict=True)]
        yield f"`{name}` {_difference(pairs)}."


def _difference(pairs: Sequence[tuple[Array, Array]]) -> str:
    for got, expected in pairs:
        if got.shape != expected.shape:
            return f"is {_shape(got)} where {_shape(expected)} is expected"
    got, expected = (np.concatenate([array.ravel() for array in side]) for side in zip(*pairs, strict=True))
    if close(got, expected):
        return "is right"
    if not np.isfinite(got).all():
        return "holds nan or inf, which come from overflow, dividing by 0 or the log of a number 0 or less"
    if close(-got, expected):
        return "has the right size but the wrong sign"
    largest = np.argmax(np.abs(expected))
    with np.errstate(all="ignore"):
        factor, offset = got[largest] / expected[largest], got[largest] - expected[largest]
        if factor != 0 and close(got, factor * expected):
            return f"is always {show(factor)} times the expected value"
        if close(got, expected + offset):
            return f"is always too {'high' if offset > 0 else 'low'} by {show(abs(offset))}"
    return "has the right shape but not the right values" if pairs[0][1].ndim else "is not the right number"


def _shape(array: Array) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single number"
