"""Find the cause of a failure. A cause is named only when the evidence on every case agrees."""

import dis
import inspect
import itertools
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from lessons.exercises.attempt import Attempt
from lessons.exercises.differences import wrong_names
from lessons.exercises.exercise import Case, Mistake
from lessons.exercises.running import Outcome, close, run, run_answer


def diagnose(attempt: Attempt) -> Mistake | None:
    for find in (
        global_variable,
        nothing_returned,
        known,
        wrong_form,
        rearranged,
        two_known,
        changed_argument,
    ):
        if mistake := find(attempt):
            return mistake
    return None


def known(attempt: Attempt) -> Mistake | None:
    """One of the exercise's own mistakes."""
    wrong = [(got, expected) for got, expected in attempt.readable() if wrong_names(got, expected)]
    for mistake in attempt.stage.mistakes:
        if mistake.telltale:
            if wrong and all(mistake.telltale(got, expected) for got, expected in wrong):
                return mistake
        elif any(attempt.behaves_like(attempt.exercise.version(edit)) for edit in mistake.edits):
            return mistake
    return None


def two_known(attempt: Attempt) -> Mistake | None:
    """Two of them at once. For speed, only first versions and those that share a wrong value are paired."""
    exercise, last, pairs = attempt.exercise, attempt.failures[-1], attempt.readable()
    got = last.got.values
    if not pairs or got is None or not (wrong := wrong_names(got, last.expected)):
        return None
    seen = np.concatenate([values[name].ravel() for values, _ in pairs for name in wrong])
    if not np.isfinite(seen).all() or len(set(seen)) < 2:  # too many pairs give nan, or one number throughout
        return None
    suspects = []
    for mistake in attempt.stage.mistakes:
        for edit in () if mistake.telltale else mistake.edits:
            values = run(exercise, exercise.version(edit), last.case).values
            if values and (edit is mistake.edits[0] or any(close(got[n], values[n]) for n in wrong)):
                suspects.append((mistake, edit))
    for (first, edit), (second, other_edit) in itertools.combinations(suspects, 2):
        try:
            both = exercise.version(edit, other_edit)
        except LookupError:  # they rewrite the same piece of the draft
            continue
        if attempt.behaves_like(both):
            if first is second:
                return first
            return Mistake(f"{first.name}; {second.name}", f"{first.nudge} And then: {second.nudge}")
    return None


def nothing_returned(attempt: Attempt) -> Mistake | None:
    outcomes = [trial.got for trial in attempt.failures]
    if any(got.error is not None or got.returned is not None for got in outcomes):
        return None
    if all(got.printed for got in outcomes):
        return Mistake(
            "print for return",
            "`print` shows a value to you, but only `return` hands it to the code that called the function.",
        )
    return Mistake("no return", "A function that reaches its end without a `return` hands back None.")


def wrong_form(attempt: Attempt) -> Mistake | None:
    outcomes = [trial.got for trial in attempt.failures]
    if any(got.error is not None for got in outcomes) or all(got.values is not None for got in outcomes):
        return None
    returned = next(got.returned for got in outcomes if got.values is None)
    parts = list(returned) if type(returned) in (tuple, list) else [returned]
    if any(map(callable, parts)):
        return Mistake(
            "function not called", "A function came back, not its result. Are its brackets missing?"
        )
    wanted = len(attempt.exercise.returns)
    if wanted > 1 and len(parts) != wanted and type(returned) is not dict:
        return Mistake(
            "wrong number of values returned", "List them all after `return`, with commas between."
        )
    return Mistake(
        "wrong kind of result",
        "Compare what came back with the docstring, piece by piece: "
        "the container, its order or its keys, and what each place holds.",
    )


def rearranged(attempt: Attempt) -> Mistake | None:
    """The right numbers, in another order, shape or precision."""
    pairs = attempt.readable()
    if not pairs or all(trial.right_values for trial in attempt.trials):
        return None
    names = list(pairs[0][1])

    def always(alike: Callable[[Any, Any], bool]) -> bool:
        return all(close(got[n], right[n]) or alike(got[n], right[n]) for got, right in pairs for n in names)

    if always(lambda got, right: got.ndim > right.ndim and close(got.squeeze(), right.squeeze())):
        return Mistake(
            "extra axis",
            "The numbers are right, but wrapped in an axis of length 1. NumPy would broadcast that against "
            "a flat array and quietly build a table. Look for a reshape, `keepdims` or spare brackets.",
        )
    if always(lambda got, right: close(got.T, right)):
        return Mistake(
            "transposed result", "The numbers are right, but rows and columns have changed places."
        )
    for digits in range(1, 8):
        if always(lambda got, right: close(got, right.round(digits))):  # noqa: B023 (called at once)
            return Mistake("rounded result", "Later steps need every digit. Round only when you print.")
    for order in itertools.permutations(names) if len(names) <= 3 else ():
        if all(close(got[a], right[b]) for got, right in pairs for a, b in zip(order, names, strict=True)):
            listed = ", ".join(names)
            return Mistake("returned in the wrong order", f"Each value is right. Callers unpack `{listed}`.")
    return None


def changed_argument(attempt: Attempt) -> Mistake | None:
    if not all(trial.right_values for trial in attempt.trials):
        return None
    return Mistake(
        "argument changed in place",
        "The result is right, but the array that you were given belongs to the caller, who may use it again. "
        "`a -= ...` and `a[i] = ...` alter an array itself, while `a = a - ...` makes a new one.",
    )


def global_variable(attempt: Attempt) -> Mistake | None:
    """Proved by experiment: the answer passes once that global follows one of the arguments."""
    exercise, used = attempt.exercise, globals_used(attempt.function)
    names = [name for name, value in used.items() if isinstance(value, np.ndarray | np.number | int | float)]
    if not 1 <= len(names) <= 2:
        return None

    def passes(choice: tuple[int, ...]) -> bool:
        for trial in reversed(attempt.trials):
            offered = list(_arguments_and_sizes(trial.case))
            if max(choice) >= len(offered):
                return False
            repaired = rebound(attempt.function, {n: offered[i] for n, i in zip(names, choice, strict=True)})
            if not run_answer(exercise, repaired, trial.case).matches(Outcome(values=trial.expected)):
                return False
        return True

    offered = list(_arguments_and_sizes(attempt.trials[-1].case))
    choices = [[i for i, value in enumerate(offered) if _same_kind(value, used[name])] for name in names]
    if not all(trial.right_values for trial in attempt.trials) and any(
        map(passes, itertools.product(*choices))
    ):
        listed = " and ".join(f"`{name}`" for name in names)
        return Mistake(
            "global in place of an argument",
            f"The function takes {listed} from the notebook around it, so it works only for that data. "
            "Everything it needs is in its arguments, or can be worked out from them.",
        )
    return None


def _arguments_and_sizes(case: Case) -> Iterator[Any]:
    for value in case.values():
        yield np.copy(value) if isinstance(value, np.ndarray) else value
        yield from getattr(value, "shape", ())


def _same_kind(value: Any, other: Any) -> bool:
    return isinstance(value, np.ndarray) == isinstance(other, np.ndarray)


def globals_used(function: Callable) -> dict[str, Any]:
    def names(code: CodeType) -> Iterator[str]:
        yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
        for inner in filter(inspect.iscode, code.co_consts):
            yield from names(inner)

    if not isinstance(function, FunctionType):
        return {}
    return {
        name: function.__globals__[name] for name in names(function.__code__) if name in function.__globals__
    }


def rebound(function: Any, replacements: dict[str, Any]) -> Callable:
    """A copy of the function that sees other values for some globals. The notebook is left as it was."""
    namespace = function.__globals__ | replacements
    copy = FunctionType(function.__code__, namespace, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy
