"""One answer, run through one stage of an exercise."""

from collections.abc import Callable
from dataclasses import dataclass

from lessons.exercises.exercise import Case, Exercise, Stage, Values
from lessons.exercises.running import Outcome, TookTooLong, run, run_answer


@dataclass(frozen=True)
class Trial:
    case: Case
    got: Outcome
    expected: Values

    @property
    def right_values(self) -> bool:
        return self.got.matches(Outcome(values=self.expected))

    @property
    def passed(self) -> bool:
        return self.right_values and not self.got.changed


class Attempt:
    def __init__(self, exercise: Exercise, stage: Stage, function: Callable) -> None:
        self.exercise, self.stage, self.function = exercise, stage, function
        self.trials: list[Trial] = []
        for case in stage.cases:
            expected = run(exercise, stage.reference or exercise.reference, case)
            assert expected.values is not None, f"The reference for {exercise.name} fails: {expected}"
            got = run_answer(exercise, function, case)
            self.trials.append(Trial(case, got, expected.values))
            if isinstance(got.error, TookTooLong):
                break
        self.failures = [trial for trial in self.trials if not trial.passed]

    def behaves_like(self, version: Callable) -> bool:
        return all(trial.got.matches(run(self.exercise, version, trial.case)) for trial in self.trials)

    def readable(self) -> list[tuple[Values, Values]]:
        """What came back and what was expected on each case; empty unless every case gave numbers."""
        pairs = [(trial.got.values, trial.expected) for trial in self.trials if trial.got.values is not None]
        return pairs if len(pairs) == len(self.trials) else []
