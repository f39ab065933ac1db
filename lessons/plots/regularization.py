"""Figures for lesson 08."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lessons.estimator import LogisticRegression
from lessons.flowers import SEPALS, SPECIES
from lessons.logistic import cost, cross_entropy, sigmoid
from lessons.notation import Array
from lessons.plots.parts import feature_axes, legend_below, scatter_flowers
from lessons.plots.picture import picture
from lessons.plots.shading import ProbabilityShading
from lessons.plots.style import COLOURS, GREY, INK, PURPLE, RED, new_figure
from lessons.polynomial import expand

SMALLEST_PENALTY = 1e-8


def cost_profile(weights: Array, x: Array, y: Array) -> tuple[Array, Array]:
    """For each weight on the one feature x: the best bias, and the cost with it."""
    z = weights[:, None] * x
    biases, reach = np.zeros(len(weights)), np.abs(z).max() + np.log(len(y))
    for _ in range(24):  # db rises with b, so its sign says in which half the best bias lies
        reach /= 2
        biases -= reach * np.sign(sigmoid(z + biases[:, None]).mean(axis=1) - y.mean())
    return biases, cross_entropy(z + biases[:, None], y).mean(axis=1)


@picture(
    "A falling cost and a rising penalty add up to a curve with a bottom, nearer 0 for a larger penalty."
)
def penalized_costs(X: Array, y: Array, penalties: Sequence[float]) -> Figure:
    """X has one column."""
    figure = new_figure(height=280)
    w = np.linspace(0, 10, 201)
    _, losses = cost_profile(w, X[:, 0], y)
    for ax, l2 in zip(figure.subplots(1, len(penalties), squeeze=False)[0], penalties, strict=True):
        penalty = l2 / 2 * w**2
        total = losses + penalty
        ax.plot(w, losses, "--", color=GREY, linewidth=1.4, label="mean loss")
        ax.plot(w, penalty, ":", color=PURPLE, label="penalty")
        ax.plot(w, total, color=RED, label="their sum")
        ax.plot(w[total.argmin()], total.min(), "o", color=INK, label="bottom")
        ax.set(title=rf"$\lambda = {l2:g}$", xlabel="weight $w$", ylabel="cost", ylim=(-0.02, 0.72))
        ax.label_outer()
    legend_below(figure)
    return figure


@dataclass(frozen=True)
class Fit:
    """Both costs leave out the penalty."""

    w: Array
    b: float
    training_cost: float
    validation_cost: float


class VersicolorOrNot:
    """Polynomial models on the sepals. `training` is True for the rows to train on; the others validate."""

    def __init__(self, sepals: Array, species: Array, training: Array) -> None:
        self.sepals, self.species, self.training = sepals, species, training
        self.y = (species == SPECIES.index("versicolor")).astype(int)

    def features(self, points: Array, degree: int) -> Array:
        return expand(self.sepals[self.training], points, degree)

    def fits(self, degree: int, penalties: Sequence[float]) -> list[Fit]:
        X = self.features(self.sepals, degree)
        train, validation = [(X[rows], self.y[rows]) for rows in (self.training, ~self.training)]
        models = [LogisticRegression(C=1 / (l2 * self.training.sum())).fit(*train) for l2 in penalties]
        parameters = [(model.coef_[0], model.intercept_[0]) for model in models]
        return [Fit(w, b, cost(w, b, *train), cost(w, b, *validation)) for w, b in parameters]

    def shade(self, ax: Axes, size: int) -> ProbabilityShading:
        feature_axes(ax, self.sepals, SEPALS)
        return ProbabilityShading(ax, [GREY, COLOURS["versicolor"]], size)

    def scatter(self, ax: Axes, rows: Array) -> list[Artist]:
        return [*scatter_flowers(ax, self.sepals[rows], self.species[rows], SPECIES)]


@picture("Boundaries around versicolor at several degrees: a line, a smooth curve, then scattered islands.")
def boundaries(sepals: Array, species: Array, training: Array, degrees: Sequence[int]) -> Figure:
    figure = new_figure(height=330)
    task = VersicolorOrNot(sepals, species, training)
    for ax, degree in zip(figure.subplots(1, len(degrees), squeeze=False)[0], degrees, strict=True):
        (fit,) = task.fits(degree, [SMALLEST_PENALTY])
        shading = task.shade(ax, 160)
        shading.update(task.features(shading.points, degree) @ fit.w + fit.b)
        task.scatter(ax, training)
        costs = f"training {fit.training_cost:.2f}, validation {fit.validation_cost:.2f}"
        ax.set_title(f"Degree {degree}\n{costs}")
        ax.label_outer()
    legend_below(figure)
    return figure


@picture("The cross-validated cost against C: high at both ends, and lowest in between.")
def search_curve(results: Mapping[str, Array]) -> Figure:
    """`results` is the cv_results_ of a search over C, scored by minus the cost."""
    figure = new_figure(height=270)
    ax = figure.subplots()
    C = np.array([value for settings in results["params"] for value in settings.values()])
    costs = -results["mean_test_score"]
    ax.semilogx(C, costs, "o-", color=RED, linewidth=1.4, markersize=5, label="mean of the five folds")
    ax.plot(C[costs.argmin()], costs.min(), "o", color=INK, ms=12, fillstyle="none", label="lowest")
    ax.set_xticks(C, [f"{value:g}" for value in C])
    ax.minorticks_off()
    ax.set(xlabel="$C$ (the penalty weakens to the right)", ylabel="cost on held-out folds", ylim=(0, None))
    legend_below(figure)
    return figure
