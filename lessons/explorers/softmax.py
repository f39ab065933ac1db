"""Lesson 06: what softmax does to three scores, and how three classes share out the plane."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from lessons import multiclass
from lessons.explorers import controls
from lessons.explorers.live import Explorer
from lessons.explorers.student import StudentCode
from lessons.flowers import PETALS, SPECIES, iris
from lessons.notation import Array, Propagate
from lessons.pipeline import standardize
from lessons.plots.parts import cost_axes, feature_axes, flower_style, legend_below, scatter_flowers
from lessons.plots.shading import RegionShading
from lessons.plots.style import COLOURS, GREY, INK, RED
from lessons.runs import record

_START = {"setosa": -1, "versicolor": 2, "virginica": 1, "shift": 0, "huge": False}


class Scores(Explorer):
    """Given the student's `softmax`, the bars are theirs and the course's values are marked on them."""

    description = (
        "Explorer: three scores on the left, and the probabilities that softmax gives them on the right."
    )
    staged_by = ["huge"]
    height = 280
    caption_lines = 3
    presets = {
        "Start": _START,
        "Add 3": _START | {"shift": 3},
        "Double": _START | {"setosa": -2, "versicolor": 4, "virginica": 2},
        "No setosa": _START | {"setosa": -5},
        "Huge": _START | {"huge": True},
    }

    def __init__(self, softmax: Callable | None = None) -> None:
        self.student = StudentCode("softmax", softmax)
        sliders = {
            name: controls.slider(name.capitalize(), _START[name], -5, 5, 0.1, ".1f") for name in SPECIES
        }
        shift = controls.slider("Add to all three", 0, -3, 3, 0.1, ".1f")
        super().__init__(
            sliders | {"shift": shift, "huge": controls.tick_box("Add 1000 more")},
            rows=[SPECIES, ["shift", "huge"]],
        )

    def stage(self, huge: bool) -> None:
        self.offset = 1000 * huge
        left, right = self.figure.subplots(1, 2)
        left.set(title="Scores", ylabel="score $z_k$", ylim=(self.offset - 9.2, self.offset + 9.2))
        left.set_yticks(self.offset + np.arange(-8, 9, 4))
        left.grid(axis="y", linewidth=0.4)
        right.set(title="Probabilities", ylabel="probability $p_k$", ylim=(0, 1.05))
        for ax in (left, right):
            ax.set(xlim=(-0.6, 2.6), xticks=range(3), xticklabels=SPECIES)
        self.dots = self.all_moving(
            left.plot([], [], **flower_style(name) | {"markersize": 13, "label": None})[0] for name in SPECIES
        )
        self.bars = self.all_moving(right.bar(range(3), 0, 0.6, color=[COLOURS[name] for name in SPECIES]))
        self.reference = self.moving(right.plot([], [], "_", color=INK, ms=44, mew=2)[0])

    def draw(self, shift: float, huge: bool, **score: float) -> str:
        z = np.array([score[name] for name in SPECIES]) + shift + self.offset
        Z = np.array([z, z])  # with a single row, dividing by the whole table's sum would look right
        P = multiclass.softmax(Z)
        theirs = self.student.run(Z, like=P)
        p = P[0] if theirs is None else theirs[0]
        differs = not np.allclose(p, P[0])

        for k, (dot, bar) in enumerate(zip(self.dots, self.bars, strict=True)):
            dot.set_data([k], [z[k]])
            bar.set_height(p[k] if np.isfinite(p[k]) else 0)
        self.reference.set_data(range(3), P[0])
        self.reference.set_visible(differs)

        result = f"Scores {_listed(z, 'z.1f')} give probabilities <b>{_listed(p, '.3f')}</b>."
        gap = z[1] - z[2]
        if differs:
            remark = f"The dark marks show the course's: {_listed(P[0], '.3f')}."
        else:
            ratio = f"<i>e</i><sup>{gap:z.1f}</sup> = {np.exp(gap):.5g}"
            remark = f"Versicolor's probability is {ratio} times virginica's."
        return f"{result} {remark}<br>{self.student.note}"


class Regions(Explorer):
    """Given the student's `softmax_propagate`, it trains with that, and shows the course's curve behind."""

    description = (
        "Explorer: a learning rate moves the cost curve and the regions given to three species of iris."
    )
    height = 320
    caption_lines = 3
    steps = 100
    presets = {
        "Crawl": {"rate": 0.01, "step": steps},
        "Learn": {"rate": 1, "step": steps},
        "First step": {"rate": 1, "step": 1},
        "Overshoot": {"rate": 316, "step": steps},
    }

    def __init__(self, softmax_propagate: Callable | None = None) -> None:
        X, self.y = iris(features=PETALS)
        self.X, _ = standardize(X, X)
        self.start = np.zeros((2, 3)), np.zeros(3), self.X, self.y
        self.student = StudentCode("softmax_propagate", softmax_propagate)
        self.rate: float | None = None
        step = controls.whole_slider("Step", self.steps, 0, self.steps)
        super().__init__(
            {"rate": controls.log_slider("Learning rate", 0.01, 0.01, 10**2.5), "step": step},
            rows=[["rate"], ["step", controls.player(step)]],
        )

    def stage(self) -> None:
        curve, plane = self.figure.subplots(1, 2)
        curve.set_title("The cost, step by step")
        cost_axes(curve, self.steps, 70)
        self._train(1)
        label = None if self.theirs is None else "the course's run"
        self.reference = self.moving(curve.plot([], [], color=GREY, lw=3.5, alpha=0.45, label=label)[0])
        self.curve = self.moving(curve.plot([], [], color=RED, lw=1.4, label="this run")[0])
        self.dot = self.moving(curve.plot([], [], "o", color=INK)[0])

        plane.set_title("Whose score is largest, at the chosen step")
        feature_axes(plane, self.X, PETALS, "standardised")
        self.shading = RegionShading(plane, [COLOURS[name] for name in SPECIES])
        self.all_moving([*self.shading.artists, *scatter_flowers(plane, self.X, self.y, SPECIES)])
        legend_below(self.figure)

    def draw(self, rate: float, step: int) -> str:
        if rate != self.rate:
            self._train(rate)
        weights, biases, costs = self.theirs or self.ours
        every_step = np.arange(self.steps + 1)
        self.reference.set_data(every_step, self.ours[2])
        self.reference.set_visible(self.theirs is not None)
        self.curve.set_data(every_step, costs)
        self.dot.set_data([step], [costs[step]])
        with np.errstate(all="ignore"):  # a student's weights can be anything
            self.shading.update(self.shading.points @ weights[step] + biases[step])
            predicted = multiclass.softmax_predict(weights[step], biases[step], self.X)
            trend = _trend(costs)

        found = np.bincount(self.y[predicted == self.y], minlength=len(SPECIES))
        tally = ", ".join(f"<b>{count}</b> {name}" for count, name in zip(found, SPECIES, strict=True))
        result = f"Right, out of 50 each: {tally}." if step else "All three scores tie everywhere."
        state = f"Step {step}: cost {costs[step]:.3f}. {result}"
        return f"{state} {trend}<br>{self.note}"

    def _train(self, rate: float) -> None:
        self.rate = rate
        self.ours, self.theirs = self._history(multiclass.softmax_propagate, rate), None
        # One call first: inside the loop, broadcasting would hide a wrong shape.
        usable = self.student.run(*self.start, like=multiclass.softmax_propagate(*self.start))
        self.note = self.student.note
        if usable and self.student.function:
            training = StudentCode("softmax_propagate", partial(self._history, self.student.function))
            self.theirs, self.note = training.run(rate, like=self.ours), training.note

    def _history(self, propagate: Propagate, rate: float) -> tuple[Array, Array, Array]:
        def on_arrays(*problem: Array) -> tuple[Array, Array, float]:
            dW, db, J = propagate(*map(np.copy, problem))  # a student's may write to them, or return lists
            return np.asarray(dW), np.asarray(db), J

        run = record(*self.start, self.steps, rate, on_arrays)
        return run.weights, run.biases, run.costs


def _listed(values: Iterable[float], format: str) -> str:
    return ", ".join(f"{value:{format}}" for value in values)


def _trend(costs: Array) -> str:
    """Setosa is separable, so there is no lowest cost to judge a run against."""
    changes = np.diff(costs)
    if rises := np.sum(changes > 1e-9):
        return f"The cost rises on {rises} of {len(changes)} steps."
    return "The cost falls at every step." if (changes < 0).all() else ""
