"""What an exercise is made of, and where to find them all."""

import itertools
import pkgutil
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from lessons.notation import Array

Case = dict[str, Any]  # the arguments of one call, in order
Values = dict[str, Array]  # what one call returned, by name
Edit = dict[str, str]  # a piece of the draft, and what a wrong version has in its place


def case(**arguments: Any) -> Case:
    """The arguments of one call. Lists become arrays."""
    return {name: np.array(value) if isinstance(value, list) else value for name, value in arguments.items()}


def each(old: str, *new: str) -> list[Edit]:
    """One edit for each thing that might stand in place of `old`."""
    return [{old: text} for text in new]


def some_of(edit: Edit) -> list[Edit]:
    """The slip made in every place that `edit` lists, or in only some of them."""
    sizes = range(len(edit), 0, -1)
    return [dict(places) for size in sizes for places in itertools.combinations(edit.items(), size)]


class Mistake:
    """A name, a nudge, and the edits that each turn the exercise's draft into a wrong version.

    An answer earns the name by behaving like one of those versions on every case. For a mistake with too
    many forms to list, `telltale(got, expected)` recognises the wrong values, and the edits are examples.
    """

    def __init__(
        self, name: str, nudge: str, *edits: Edit, telltale: Callable[[Values, Values], Any] | None = None
    ) -> None:
        self.name, self.nudge, self.edits, self.telltale = name, nudge, edits, telltale

    def also_with(self, extra: Edit) -> "Mistake":
        """The same mistake, also in answers that are written another way."""
        return Mistake(self.name, self.nudge, *self.edits, *(edit | extra for edit in self.edits))


@dataclass(frozen=True)
class Stage:
    """Cases, smallest first, that are tried only when all earlier stages have passed."""

    cases: Sequence[Case]
    mistakes: Sequence[Mistake]
    lead: str = ""  # opens the report when this stage fails
    option: str = ""  # skip the stage unless the answer has this optional parameter
    reference: Callable | None = None  # for an option that the plain maths lacks


@dataclass(frozen=True)
class Exercise:
    reference: Callable  # gives the name, the expected values and the solution's text
    returns: Sequence[str]  # a name for each returned value
    hints: Sequence[str]  # here and in every message, `backticks` mark code
    draft: str  # a right answer, written for mistakes to edit; it may use the reference's globals
    stages: Sequence[Stage]
    helpers: Sequence[Callable] = ()  # shown above the solution, as part of it
    read: Callable[[Any, Case], dict[str, Any]] | None = None  # what to compare, if not just what is returned

    @property
    def name(self) -> str:
        return self.reference.__name__

    def version(self, *edits: Edit) -> Callable:
        """The draft as a function, after these edits."""
        source = textwrap.dedent(self.draft)
        for edit in edits:
            for old, new in edit.items():
                if old not in source:
                    raise LookupError(f"The draft of {self.name} does not contain {old!r}.")
                source = source.replace(old, new)
        namespace = dict(self.reference.__globals__)
        exec(source, namespace)
        return namespace[self.name]


@cache
def all_exercises() -> dict[str, Exercise]:
    topics = pkgutil.iter_modules([str(Path(__file__).parent)])
    members = (
        item for topic in topics for item in vars(import_module(f"{__package__}.{topic.name}")).values()
    )
    return {item.name: item for item in members if isinstance(item, Exercise)}
