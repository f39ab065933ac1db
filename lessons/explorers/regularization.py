"""Lesson 08: when the cost has a bottom, and what a penalty does to a flexible model."""

import numpy as np

from lessons.estimator import LogisticRegression
from lessons.explorers import controls
from lessons.explorers.live import Explorer
from lessons.flowers import iris
from lessons.logistic import cost, sigmoid
from lessons.notation import Array
from lessons.pipeline import standardize
from lessons.plots.parts import flower_style, legend_below
from lessons.plots.regularization import SMALLEST_PENALTY, VersicolorOrNot, cost_profile
from lessons.plots.style import GREY, INK, PURPLE, RED


class FlipOneLabel(Explorer):
    description = "Explorer: one wrong label changes the best sigmoid, and gives the cost a bottom."
    species = ("setosa", "versicolor")
    presets = {
        "True labels": {"flipped": False},
        "Flip the longest": {"flower": 50, "flipped": True},
        "Flip the second shortest": {"flower": 2, "flipped": True},
        "Flip the shortest": {"flower": 1, "flipped": True},
    }
    height = 310

    def __init__(self) -> None:
        centimetres, y = iris(self.species, ["petal length"])
        order = np.argsort(centimetres[:, 0])  # the 50 setosa, then the versicolor from short to long
        self.centimetres, self.y = centimetres[order, 0], y[order]
        self.X, _ = standardize(centimetres[order], centimetres)
        self.weights = 30 * np.linspace(0, 1, 70) ** 2  # closest together where the cost bends most
        flower = controls.whole_slider("Versicolor, from short to long", 25, 1, 50)
        super().__init__({"flower": flower, "flipped": controls.tick_box("Label it setosa")})

    def stage(self) -> None:
        flowers, ground = self.figure.subplots(1, 2)
        flowers.set(title="The model", xlabel="petal length (standardised)")
        flowers.set(ylabel="probability of versicolor", ylim=(-0.08, 1.08))
        self.grid = np.linspace(-1.5, 1.7, 300)
        flowers.set_xlim(self.grid[0], self.grid[-1])
        self.sigmoid = self.moving(flowers.plot([], [], color=INK, linewidth=1.6)[0])
        self.marks = self.all_moving(flowers.plot([], [], **flower_style(name))[0] for name in self.species)
        self.ring = self.moving(
            flowers.plot([], [], "o", color=RED, ms=12, fillstyle="none", label="chosen flower", zorder=4)[0]
        )

        ground.set(
            title="The cost of each weight, with its best bias", xlabel="weight $w$", ylabel="cost $J$"
        )
        ground.set(xlim=(0, 31), ylim=(-0.03, 0.72))
        _, true_costs = cost_profile(self.weights, self.X[:, 0], self.y)
        ground.plot(self.weights, true_costs, color=GREY, lw=3.5, alpha=0.45, label="true labels")
        self.curve = self.moving(ground.plot([], [], color=RED, linewidth=1.4, label="these labels")[0])
        self.dot = self.moving(ground.plot([], [], "o", color=INK, label="the model on the left")[0])
        legend_below(self.figure)

    def draw(self, flower: int, flipped: bool) -> str:
        row, x, y = 49 + flower, self.X[:, 0], self.y.copy()
        y[row] = 0 if flipped else 1
        biases, costs = cost_profile(self.weights, x, y)
        if x[y == 0].max() < x[y == 1].min():
            w, b = self.weights[-1:], biases[-1]
            verdict = (
                f"<b>Separable: no bottom.</b> We stop at <i>w</i> = {w[0]:g}, but more would cost less."
            )
        else:
            best = LogisticRegression(C=np.inf).fit(self.X, y)
            w, b = best.coef_[0], best.intercept_[0]
            verdict = f"<b>The cost has a bottom</b>, at <i>w</i> = {w[0]:.2f}."

        for k, marks in enumerate(self.marks):
            marks.set_data(x[y == k], y[y == k])
        self.ring.set_data([x[row]], [y[row]])
        self.sigmoid.set_data(self.grid, sigmoid(w * self.grid + b))
        self.curve.set_data(self.weights, costs)
        self.dot.set_data(w, [cost(w, b, self.X, y)])
        chosen = f"The chosen versicolor has a petal of {self.centimetres[row]:.1f} cm"
        return f"{verdict}<br>{chosen}, and is labelled {self.species[y[row]]}."


class DegreeAndPenalty(Explorer):
    """`training` is True for the rows to train on. The others validate."""

    description = (
        "Explorer: degree and penalty move a curved boundary, beside the training and validation costs."
    )
    presets = {
        "Too stiff": {"degree": 1, "l2": SMALLEST_PENALTY},
        "Too free": {"degree": 6, "l2": SMALLEST_PENALTY},
        "Tamed": {"degree": 6, "l2": 0.01},
        "Smothered": {"degree": 6, "l2": 100},
    }
    height = 330
    degrees = range(1, 7)
    penalties = np.geomspace(SMALLEST_PENALTY, 100, 41)  # four to each factor of 10

    def __init__(self, sepals: Array, species: Array, training: Array) -> None:
        self.task = VersicolorOrNot(sepals, species, training)
        self.fits = {degree: self.task.fits(degree, list(self.penalties)) for degree in self.degrees}
        super().__init__(
            {
                "degree": controls.whole_slider("Degree", 1, 1, self.degrees[-1]),
                "l2": controls.log_slider("Penalty λ", SMALLEST_PENALTY, SMALLEST_PENALTY, 100, 0.25, ".1e"),
                "validation": controls.tick_box("Validation flowers"),
            }
        )

    def stage(self) -> None:
        plane, curves = self.figure.subplots(1, 2)
        plane.set_title("Versicolor (blue shade) or not (grey)")
        self.shading = self.task.shade(plane, 90)
        self.all_moving(self.shading.artists)
        # A lower degree's features are the first columns of a higher one's, so one table serves them all.
        self.grid_features = self.task.features(self.shading.points, self.degrees[-1])
        self.training_marks = self.all_moving(self.task.scatter(plane, self.task.training))
        self.validation_marks = self.all_moving(self.task.scatter(plane, ~self.task.training))

        curves.set(
            title="Every penalty, at this degree",
            xlabel=r"penalty $\lambda$",
            ylabel="cost, without the penalty",
        )
        curves.set(xscale="log", yscale="log", xlim=(SMALLEST_PENALTY / 2, 200), ylim=(0.03, 100))
        curves.set_xticks([1e-8, 1e-6, 1e-4, 1e-2, 1, 100])
        curves.set_yticks(ticks := [0.03, 0.1, 0.3, 1, 3, 10, 30, 100], [f"{tick:g}" for tick in ticks])
        curves.minorticks_off()
        self.training_curve = self.moving(curves.plot([], [], "--", color=PURPLE, label="training cost")[0])
        self.validation_curve = self.moving(curves.plot([], [], color=RED, label="validation cost")[0])
        self.dots = self.moving(curves.plot([], [], "o:", color=INK, linewidth=1, label="this penalty")[0])
        legend_below(self.figure)

    def draw(self, degree: int, l2: float, validation: bool) -> str:
        fits, notch = self.fits[degree], np.abs(np.log(self.penalties / l2)).argmin()
        fit = fits[notch]
        self.shading.update(self.grid_features[:, : len(fit.w)] @ fit.w + fit.b)
        for training_marks, validation_marks in zip(self.training_marks, self.validation_marks, strict=True):
            training_marks.set_visible(not validation)
            validation_marks.set_visible(validation)

        self.training_curve.set_data(self.penalties, [each.training_cost for each in fits])
        validation_costs = [each.validation_cost for each in fits]
        self.validation_curve.set_data(self.penalties, validation_costs)
        self.dots.set_data(self.penalties[[notch, notch]], [fit.training_cost, fit.validation_cost])
        return (
            f"<b>Training cost {fit.training_cost:.3f}, validation cost {fit.validation_cost:.3f}.</b> "
            f"The lowest validation cost at this degree is {min(validation_costs):.3f}.<br>"
            f"{len(fit.w)} weights, the largest of size {np.abs(fit.w).max():.3g}. "
            f"The picture shows the {'validation' if validation else 'training'} flowers."
        )
