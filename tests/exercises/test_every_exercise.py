"""What must hold for every registered exercise."""

import pkgutil
import re
from importlib import import_module
from types import FunctionType

import pytest

import lessons
from lessons.exercises import check, hints, solution
from lessons.exercises.exercise import all_exercises
from tests.exercises import right_answers

EXERCISES = all_exercises()
MISTAKES = [
    pytest.param(exercise, mistake, id=f"{name}: {mistake.name}")
    for name, exercise in EXERCISES.items()
    for stage in exercise.stages
    for mistake in stage.mistakes
]
every_exercise = pytest.mark.parametrize("name", EXERCISES)


def defined(name, source):
    namespace = dict(EXERCISES[name].reference.__globals__)
    exec(source, namespace)
    return namespace[name]


def answers_to(name):
    for topic in pkgutil.iter_modules(right_answers.__path__):
        for key, answer in vars(import_module(f"{right_answers.__name__}.{topic.name}")).items():
            if key.startswith(f"{name}__"):
                renamed = FunctionType(answer.__code__, answer.__globals__, name, answer.__defaults__)
                renamed.__kwdefaults__ = answer.__kwdefaults__
                yield renamed


@pytest.mark.parametrize(("exercise", "mistake"), MISTAKES)
def test_each_mistake_is_caught_under_its_own_name(exercise, mistake):
    assert mistake.edits
    for edit in mistake.edits:
        result = check(exercise.version(edit))
        assert (result.status, result.mistake) == ("failed", mistake.name), edit
        assert mistake.nudge in result.message


def test_the_course_names_at_least_sixty_mistakes():
    assert len({param.values[1].name for param in MISTAKES}) >= 60


@every_exercise
def test_the_reference_its_public_name_and_the_solution_text_pass(name):
    reference = EXERCISES[name].reference
    for function in (reference, getattr(lessons, name, reference), defined(name, solution(name))):
        result = check(function)
        assert result.status == "passed", result


@every_exercise
def test_two_differently_written_answers_pass(name):
    results = [check(answer) for answer in answers_to(name)]
    assert len(results) >= 2
    assert [result for result in results if result.status != "passed"] == []


@every_exercise
def test_a_stub_is_not_attempted(name):
    def_line = re.search(rf"^def {name}\(.*", solution(name), re.MULTILINE).group()
    result = check(defined(name, f"{def_line}\n    raise NotImplementedError"))
    assert (result.status, result.mistake) == ("not attempted", None)


@every_exercise
def test_hints_nest_with_the_solution_innermost(name):
    html, levels = hints(name)._repr_html_(), len(EXERCISES[name].hints)
    opening = html[: html.index("</details>")]
    assert re.findall(r"<strong>(.*?)</strong></summary>", opening) == [
        *(f"Hint {k + 1}" for k in range(levels)),
        "Solution",
    ]
    assert repr(hints(name)) == f"Hints for {name}: open this notebook in JupyterLab to unfold them."
