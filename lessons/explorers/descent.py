"""Lesson 04: what the learning rate does."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessons.descent import initialize_with_zeros
from lessons.explorers import controls
from lessons.explorers.live import Explorer
from lessons.explorers.student import StudentCode
from lessons.explorers.verdict import Judge
from lessons.flowers import HARD_PAIR, PETALS, SEPALS, iris, standardized_lengths
from lessons.logistic import predict, scores
from lessons.notation import Array
from lessons.pipeline import standardize
from lessons.plots.parts import (
    cost_axes,
    cost_contours,
    feature_axes,
    legend_below,
    lowest_cost_line,
    scatter_flowers,
)
from lessons.plots.shading import ProbabilityShading
from lessons.plots.style import COLOURS, GREY, INK, PURPLE, RED
from lessons.runs import Run, record


class Path(Explorer):
    description = (
        "Explorer: the path of gradient descent on a map of the cost over w and b, beside its cost curve."
    )
    presets = {
        "Crawl": {"rate": 0.1},
        "Converge": {"rate": 10},
        "Leap": {"rate": 31.6},
        "Bounce": {"rate": 63},
    }
    steps = 200

    def __init__(self) -> None:
        self.X, self.y = standardized_lengths()
        self.judge = Judge(self.X, self.y)
        super().__init__({"rate": controls.log_slider("Learning rate", 0.1, 0.01, 10**1.8)})

    def stage(self) -> None:
        ground, curve = self.figure.subplots(1, 2, width_ratios=[3, 2])
        ground.set(title="The path, seen from above", xlim=(-1, 26), ylim=(-8.5, 8.5))
        cost_contours(ground, self.X, self.y, [0.2, 0.3, 0.5, 1, 2])
        self.path = self.moving(ground.plot([], [], ".-", color=RED, lw=1, ms=5, label="one dot per step")[0])
        self.moving(ground.plot(0, 0, "o", color=INK, label="start")[0])
        self.moving(
            ground.plot(self.judge.w, self.judge.b, "+", color=INK, ms=11, mew=1.6, label="bottom")[0]
        )

        curve.set(title="Its height at each step", xlabel="step", ylabel="cost $J$")
        curve.set(xlim=(-4, self.steps + 4), ylim=(0, 1.2))
        lowest_cost_line(curve, self.judge.lowest_cost)
        self.curve = self.moving(curve.plot([], [], color=RED, lw=1.4)[0])
        legend_below(self.figure)

    def draw(self, rate: float) -> str:
        run = record(*initialize_with_zeros(1), self.X, self.y, self.steps, rate)
        self.path.set_data(run.weights[:, 0], run.biases)
        self.curve.set_data(np.arange(self.steps + 1), run.costs)
        first = f"The first step goes from <i>w</i> = 0 to <i>w</i> = {run.weights[1, 0]:.3g}."
        return f"{self.judge.verdict(run)}<br>{first} The bottom is at <i>w</i> = {self.judge.w[0]:.2f}."


# The species, the features, their unit, and room for the highest cost that any rate reaches.
PROBLEMS = {
    "Petals, standardised": (HARD_PAIR, PETALS, "standardised", 50),
    "Petals, in centimetres": (HARD_PAIR, PETALS, "cm", 10_000),
    "Sepals, standardised": (HARD_PAIR, SEPALS, "standardised", 250),
    "Petals, with setosa": (("setosa", "versicolor"), PETALS, "standardised", 1),
}


class LearningRate(Explorer):
    """The flagship. Given the student's `optimize`, it shows their run beside the course's."""

    description = (
        "Explorer: a learning rate moves the cost curve and the boundary between two species of iris."
    )
    staged_by = ["problem"]
    height = 320
    caption_lines = 3
    steps = 500
    presets = {
        "Crawl": {"problem": "Petals, standardised", "rate": 0.01, "step": steps},
        "Converge": {"problem": "Petals, standardised", "rate": 3.16, "step": steps},
        "Bounce": {"problem": "Petals, standardised", "rate": 316, "step": steps},
        "Centimetres": {"problem": "Petals, in centimetres", "rate": 1, "step": steps},
        "Setosa": {"problem": "Petals, with setosa", "rate": 1, "step": steps},
    }

    def __init__(self, optimize: Callable | None = None) -> None:
        self.student = StudentCode("optimize", optimize)
        step = controls.whole_slider("Step", self.steps, 0, self.steps)
        super().__init__(
            {
                "problem": controls.choice("Data", list(PROBLEMS)),
                "rate": controls.log_slider("Learning rate", 0.01, 0.001, 1000),
                "pinned": controls.toggle("Pin this run"),
                "step": step,
            },
            rows=[["rate", "problem"], ["step", controls.player(step), "pinned"]],
        )

    def stage(self, problem: str) -> None:
        species, features, unit, highest = PROBLEMS[problem]
        X, self.y = iris(species, features)
        self.X = X if unit == "cm" else standardize(X, X)[0]
        self.judge = Judge(self.X, self.y)
        self.run: Run | None = None
        self.pinned_rate: float | None = None

        curve, plane = self.figure.subplots(1, 2)
        curve.set_title("The cost, step by step")
        cost_axes(curve, self.steps, highest)
        if not self.judge.separable:
            lowest_cost_line(curve, self.judge.lowest_cost)
        pin: dict[str, Any] = {"color": PURPLE, "linestyle": "--", "linewidth": 1.4, "label": "pinned run"}
        self.pinned_curve = self.moving(curve.plot([], [], **pin)[0])
        trial = record(*initialize_with_zeros(2), self.X, self.y, 1, 0.1)
        label = "the course's run" if self._students_run(trial, 1) else None
        self.reference = self.moving(curve.plot([], [], color=GREY, lw=3.5, alpha=0.45, label=label)[0])
        self.curve = self.moving(curve.plot([], [], color=RED, lw=1.4, label="this run")[0])
        self.dot = self.moving(curve.plot([], [], "o", color=INK)[0])

        plane.set_title("The boundary at the chosen step")
        feature_axes(plane, self.X, features, unit)
        self.shading = ProbabilityShading(plane, [COLOURS[name] for name in species])
        self.pinned_boundary = self.moving(plane.plot([], [], zorder=2.5, **pin)[0])
        self.all_moving([*self.shading.artists, *scatter_flowers(plane, self.X, self.y, species)])
        legend_below(self.figure)

    def draw(self, problem: str, rate: float, pinned: bool, step: int) -> str:
        if self.run is None or self.run.rate != rate:
            self.run = record(*initialize_with_zeros(2), self.X, self.y, self.steps, rate)
            self.theirs = self._students_run(self.run, self.steps)
        run, verdict = self.run, self.judge.verdict(self.run)
        w, b, costs = run.weights[step], run.biases[step], run.costs

        every_step = np.arange(self.steps + 1)
        self.reference.set_data(every_step, run.costs)
        self.reference.set_visible(self.theirs is not None)
        whose = self.student.note
        if self.theirs is not None:
            costs, verdict = self.theirs[2], f"The course's run: {verdict}"
            at_step = self.theirs if step == self.steps else self._students_run(run, step)
            w, b, _ = at_step or (w, b, None)
            whose = (
                f"{self.student.note} Its cost ends at {costs[-1]:.3f}; the course's at {run.costs[-1]:.3f}."
            )

        self.curve.set_data(every_step, costs)
        self.dot.set_data([step], [costs[step]])
        with np.errstate(all="ignore"):  # a student's weights can be anything
            self.shading.update(scores(w, b, self.shading.points))
            right = np.sum(predict(w, b, self.X) == self.y)
        self._pin(pinned, rate)

        state = (
            f"Step {step}: cost {costs[step]:.3f}, <i>w</i> = ({w[0]:z.2f}, {w[1]:z.2f}), <i>b</i> = {b:z.2f}"
        )
        pin = f" Pinned: rate {self.pinned_rate:.3g}." if self.pinned_rate else ""
        return f"{verdict}<br>{state}, {right} of {len(self.y)} flowers right.{pin}<br>{whose}"

    def _students_run(self, run: Run, steps: int) -> tuple[Array, float, Array] | None:
        like = run.weights[0], run.biases[0], run.costs[: steps + 1]
        return self.student.run(*initialize_with_zeros(2), self.X, self.y, steps, run.rate, like=like)

    def _pin(self, pinned: bool, rate: float) -> None:
        if pinned and self.pinned_rate is None:
            self.pinned_curve.set_data(self.curve.get_data())
            self.pinned_boundary.set_data(self.shading.boundary.get_data())
        self.pinned_rate = (self.pinned_rate or rate) if pinned else None
        self.pinned_curve.set_visible(pinned)
        self.pinned_boundary.set_visible(pinned)
