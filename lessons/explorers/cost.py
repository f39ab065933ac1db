"""Lesson 02: three ways to say how wrong a model is."""

from collections.abc import Callable

import numpy as np

from lessons.explorers import controls
from lessons.explorers.live import Explorer
from lessons.explorers.student import StudentCode
from lessons.flowers import HARD_PAIR, standardized_lengths
from lessons.logistic import cross_entropy
from lessons.notation import Array
from lessons.plots.cost import LENGTH, LEVELS, LIMITS, squared_error
from lessons.plots.parts import contour_map, legend_below, scatter_flowers, surface, weight_grid
from lessons.plots.style import GREY, INK, RED


def mistake(z: Array, y: Array) -> Array:
    return (z > 0) != y


# Each loss, its contour levels, and room for the highest loss and the highest cost that the sliders reach.
LOSSES = {
    "Cross-entropy": (cross_entropy, LEVELS, 22, 6.5),
    "Squared error": (squared_error, [0.055, 0.08, 0.15, 0.3, 0.5, 0.75], 1.05, 1.05),
    "Counting mistakes": (mistake, [0.1, 0.25, 0.75, 0.9], 1.05, 1.05),
}
SLICE = np.linspace(-6, 20, 261)
STUDENT_SLICE = SLICE[::20]  # few enough that a cost written as a loop keeps up with the slider


class Losses(Explorer):
    """Given the student's `cost`, it plots their values on the course's curve."""

    description = (
        "Explorer: each flower's loss, beside a map of the cost over w and b and a slice through that map."
    )
    staged_by = ["loss"]
    height = 310
    caption_lines = 3
    presets = {
        "All zeros": {"w": 0, "b": 0},
        "Timid": {"w": 1, "b": 0},
        "Best": {"w": 7.4, "b": 0.4},
        "Too sure": {"w": 20, "b": 0},
        "Backwards": {"w": -6, "b": 0},
    }

    def __init__(self, cost: Callable | None = None) -> None:
        self.student = StudentCode("cost", cost)
        self.X, self.y = standardized_lengths()
        self.x = self.X[:, 0]
        super().__init__(
            {
                "w": controls.slider("Weight w", 4, -6, 20, 0.2, ".1f"),
                "b": controls.slider("Bias b", 4, -6, 6, 0.1, ".1f"),
                "loss": controls.choice("Loss", list(LOSSES)),
            }
        )

    def stage(self, loss: str) -> None:
        self.loss, levels, highest_loss, highest_cost = LOSSES[loss]
        flowers, ground, cut = self.figure.subplots(1, 3)

        flowers.set(title="Each flower's loss", xlabel=LENGTH, ylabel=r"loss $\ell$")
        flowers.set(xlim=(-2.6, 2.6), ylim=(-0.04 * highest_loss, highest_loss))
        self.flowers = self.all_moving(scatter_flowers(flowers, np.c_[self.x, self.y], self.y, HARD_PAIR))

        ground.set(title="Their mean, the cost", **LIMITS)
        w, b = weight_grid(ground, size=200 if self.loss is mistake else 90)  # cliffs need a finer grid
        contour_map(ground, w, b, surface(w, b, self.X, self.y, self.loss), levels)
        self.cut_line = self.moving(ground.plot([], [], "--", color=GREY, lw=1.2)[0])
        self.place = self.moving(ground.plot([], [], "o", color=INK, label="this model")[0])

        cut.set(title="Along the dashed line", xlabel="weight $w$", ylabel="cost $J$", xlim=LIMITS["xlim"])
        self.curve = self.moving(cut.plot([], [], color=GREY)[0])
        self.dot = self.moving(cut.plot([], [], "o", color=INK, zorder=3)[0])
        trial = np.concatenate([self._students_costs(STUDENT_SLICE, b) for b in (-6, 0, 6)])
        label = "your cost" if trial.size else None
        self.theirs = self.moving(cut.plot([], [], "x", color=RED, ms=5, mew=1.4, label=label)[0])
        heights = [0, highest_cost, *trial[np.abs(trial) < 1e6]]  # a wrong cost can be anything
        margin = 0.04 * np.ptp(heights)
        cut.set_ylim(min(heights) - margin, max(heights) + margin)
        legend_below(self.figure)

    def draw(self, w: float, b: float, loss: str) -> str:
        z = w * self.x + b
        losses, wrong = self.loss(z, self.y), mistake(z, self.y)
        for label, markers in enumerate(self.flowers):
            markers.set_ydata(losses[self.y == label])
        self.place.set_data([w], [b])
        self.cut_line.set_data(LIMITS["xlim"], [b, b])
        self.curve.set_data(SLICE, surface(SLICE, np.array(b), self.X, self.y, self.loss))
        self.dot.set_data([w], [losses.mean()])

        theirs = self._students_costs(np.append(STUDENT_SLICE, w), b)
        self.theirs.set_data(STUDENT_SLICE if theirs.size else [], theirs[:-1])
        whose = self.student.note
        if theirs.size:
            whose += f" Here it gives {theirs[-1]:.4g}, and the course's gives {losses.mean():.4g}."
        elif whose and self.loss is not cross_entropy:
            whose = "The course's code draws this loss. Choose cross-entropy to see yours."
        share = losses[wrong].sum() / losses.sum()
        return (
            f"<b>Cost {losses.mean():.3f}.</b> The {wrong.sum()} flowers that this model gets wrong carry "
            f"{share:.0%} of it. The largest loss is {losses.max():.2f}.<br>{whose}"
        )

    def _students_costs(self, weights: Array, b: float) -> Array:
        """Their cost at each weight, or nothing if it cannot be shown."""
        if self.loss is not cross_entropy:
            return np.empty(0)
        costs = []
        for w in weights:
            if (cost := self.student.run(np.array([w]), float(b), self.X, self.y, like=0.0)) is None:
                return np.empty(0)
            costs.append(cost)
        return np.array(costs)
