"""Mark an answer: not attempted, failed (and why) or passed."""

import inspect
from collections.abc import Callable, Iterator

from lessons.exercises import differences, errors
from lessons.exercises.attempt import Attempt, Trial
from lessons.exercises.diagnosis import diagnose, globals_used, rebound
from lessons.exercises.exercise import Exercise, Stage, all_exercises
from lessons.exercises.report import Result, Verbatim
from lessons.exercises.running import TookTooLong, split


def check(function: Callable) -> Result:
    """Try your answer to an exercise, as in check(sigmoid). The function's name picks the exercise."""
    exercise = all_exercises().get(getattr(function, "__name__", "")) if callable(function) else None
    if exercise is None:
        advice = (
            "`check` needs the function itself, with no quotes or brackets after its name, as in "
            "`check(sigmoid)`. The name must be one of these, and not since reused for a variable:"
        )
        return Result("failed", [advice, Verbatim(", ".join(sorted(all_exercises())))])
    try:
        signature = inspect.signature(function)
    except ValueError:  # compiled functions may not have one
        signature = inspect.signature(exercise.reference)
    stages = [stage for stage in exercise.stages if not stage.option or stage.option in signature.parameters]
    if not _fits(exercise, stages, signature):
        wanted = inspect.signature(exercise.reference).parameters.values()
        plain = [p.replace(annotation=p.empty) for p in wanted if p.kind is not p.KEYWORD_ONLY]
        advice = "Other code relies on these arguments, their order and their defaults:"
        line = Verbatim(f"def {exercise.name}{inspect.Signature(plain)}:")
        blocks = [
            f"`{exercise.name}` cannot be called as the course calls it.",
            _named("def line changed", advice),
        ]
        return Result("failed", [*blocks, line], "def line changed")
    for stage in stages:
        attempt = Attempt(exercise, stage, function)
        if attempt.failures:
            return _unwritten(attempt) or _inherited(attempt) or _failed(attempt)
    count = sum(len(stage.cases) for stage in stages)
    return Result("passed", [f"Your `{exercise.name}` is right on all {count} test inputs."])


def _fits(exercise: Exercise, stages: list[Stage], signature: inspect.Signature) -> bool:
    cases = [case for stage in stages for case in stage.cases]
    try:
        for case in cases:
            by_position, by_name = split(exercise, case)
            signature.bind(*by_position, **by_name)
    except TypeError:
        return False
    theirs = signature.parameters
    for place, wanted in enumerate(inspect.signature(exercise.reference).parameters.values()):
        if wanted.name not in theirs or wanted.kind is wanted.KEYWORD_ONLY:
            continue
        if list(theirs).index(wanted.name) != place:
            return False
        untried_default = wanted.default is not wanted.empty and all(wanted.name in case for case in cases)
        default = theirs[wanted.name].default
        if untried_default and not (isinstance(default, int | float) and default == wanted.default):
            return False
    return True


def _unwritten(attempt: Attempt) -> Result | None:
    name, error = attempt.exercise.name, attempt.trials[0].got.error
    if not isinstance(error, NotImplementedError):
        return None
    callers = [frame.f_code.co_name for frame, _ in errors.own_frames(attempt.function, error)]
    if callers and callers[-1] != name and callers[-1].isidentifier():
        advice = (
            f"`{name}` needs `{callers[-1]}`, which is not written yet. Finish that one and run its cell."
        )
    else:
        advice = (
            f"In `{name}`, replace `raise NotImplementedError` with your code, then run both cells again."
        )
    return Result("not attempted", [advice])


def _inherited(attempt: Attempt) -> Result | None:
    """When the answer is right, and an earlier exercise that it calls is not."""
    exercises, name = all_exercises(), attempt.exercise.name
    earlier = {
        key: value
        for key, value in globals_used(attempt.function).items()
        if key in exercises and key != name and inspect.isfunction(value) and value.__name__ == key
    }
    if not earlier:
        return None
    repaired = rebound(attempt.function, {key: exercises[key].reference for key in earlier})
    if Attempt(attempt.exercise, attempt.stage, repaired).failures:
        return None
    for key, function in earlier.items():
        if name not in globals_used(function) and (result := check(function)).status == "failed":
            lead = f"The trouble is in your `{key}`, which `{name}` calls. Mend that first and run its cell."
            return Result("failed", [lead, *result.blocks], result.mistake)
    return None


def _failed(attempt: Attempt) -> Result:
    mistake, trial = diagnose(attempt), attempt.failures[0]
    crashes = [trial for trial in attempt.failures if trial.got.error is not None]
    name: str | None
    if mistake:
        name, advice = mistake.name, mistake.nudge
    elif crashes:  # an error says more than a wrong number on a smaller input
        trial = crashes[0]
        name, advice = errors.explain(trial.got)
    else:  # show an input on which every value that the description calls wrong can be seen to be
        trial = max(
            attempt.failures, key=lambda t: len(differences.wrong_names(t.got.values or {}, t.expected))
        )
        name, advice = None, _honest_description(attempt)
    lead = attempt.stage.lead or f"`{attempt.exercise.name}` is not right yet."
    blocks = [f"{lead} Given", differences.show_case(trial.case), *_what_happened(attempt, trial)]
    return Result("failed", [*blocks, _named(name, advice) if name else advice], name)


def _named(name: str, advice: str) -> str:
    return f"The mistake: {name}. {advice}"


def _what_happened(attempt: Attempt, trial: Trial) -> Iterator[str]:
    got = trial.got
    if isinstance(got.error, TookTooLong):
        yield "it did not finish."
    elif got.error is not None:
        yield from ("it stopped with an error:", errors.show_error(attempt.function, got))
    elif got.values is None:
        yield from ("it returned", differences.wrong_form(got.returned, trial.expected))
    elif not trial.right_values:
        yield from ("it returned", differences.side_by_side(got.values, trial.expected))
    if got.changed:
        listed = " and ".join(f"`{name}`" for name in got.changed)
        yield f"{'it' if trial.right_values else 'It also'} changed the caller's {listed}."


def _honest_description(attempt: Attempt) -> str:
    got, expected = zip(*attempt.readable(), strict=True)
    return (
        f"{' '.join(differences.describe(got, expected))} This matches no mistake that the checker knows. "
        "Work this input through by hand, and print each step of your function to see where you part ways."
    )
