"""Hints that unfold one at a time, with the package's own source innermost."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass

from lessons.exercises.exercise import Exercise, all_exercises
from lessons.exercises.report import Verbatim, to_html


@dataclass(frozen=True, repr=False)
class Hints:
    exercise: Exercise

    def __repr__(self) -> str:
        return f"Hints for {self.exercise.name}: open this notebook in JupyterLab to unfold them."

    def _repr_html_(self) -> str:
        folded = _fold("Solution", to_html(Verbatim(solution(self.exercise.name).rstrip())))
        for number, hint in reversed(list(enumerate(self.exercise.hints, start=1))):
            folded = _fold(f"Hint {number}", to_html(hint) + folded)
        return folded


def hints(name: str) -> Hints:
    """The folded hints and solution for one exercise, as in hints("sigmoid")."""
    return Hints(_find(name))


def solution(name: str) -> str:
    """The package's own answer to an exercise, ready to paste over the stub."""
    exercise = _find(name)
    return "\n\n".join(map(_without_annotations, [*exercise.helpers, exercise.reference]))


def _find(name: str) -> Exercise:
    if name not in all_exercises():
        raise ValueError(f"Give an exercise's name, in quotes: one of {', '.join(sorted(all_exercises()))}.")
    return all_exercises()[name]


def _fold(title: str, inside: str) -> str:
    summary = f'<summary style="cursor: pointer"><strong>{title}</strong></summary>'
    return f'<details style="margin: 6px 0; max-width: 60em">{summary}{inside}</details>'


def _without_annotations(function: Callable) -> str:
    """Rewrite only the def line, so that the body keeps its comments."""
    source = inspect.getsource(function)
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    parameters = ast.unparse(definition.args).replace("e-0", "e-")  # unparse spells 1e-5 as 1e-05
    body = source.splitlines(keepends=True)[definition.body[0].lineno - 1 :]
    return f"def {definition.name}({parameters}):\n{''.join(body)}"
