"""Time `check` on every exercise's solution and on every known mistake: python benchmarks/checker.py"""

import statistics
import time
from collections.abc import Callable

import lessons
from lessons.exercises.exercise import all_exercises


def milliseconds(answer: Callable) -> float:
    start = time.perf_counter()
    lessons.check(answer)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    print(f"The first call, which loads the exercises: {milliseconds(lessons.sigmoid):.0f} ms")
    right, wrong, names = [], [], set()
    for exercise in all_exercises().values():
        right.append(milliseconds(exercise.version()))
        for mistake in (mistake for stage in exercise.stages for mistake in stage.mistakes):
            wrong.append(milliseconds(exercise.version(mistake.edits[0])))
            names.add(mistake.name)
    print(f"{len(right)} exercises, {len(names)} named mistakes")
    for kind, times in {"Right": right, "Wrong": wrong}.items():
        print(f"{kind} answers: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
