"""Figures for lesson 02."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lessons.flowers import HARD_PAIR
from lessons.logistic import cross_entropy, sigmoid
from lessons.notation import Array
from lessons.plots.parts import contour_map, legend_below, scatter_flowers, surface, weight_grid
from lessons.plots.picture import picture
from lessons.plots.style import COLOURS, GREY, INK, new_figure

LENGTH = "petal length (standardised)"
LIMITS: dict[str, Any] = {"xlim": (-6.6, 20.6), "ylim": (-6.6, 6.6)}  # of w and b on a map
LEVELS = [0.2, 0.3, 0.5, 1, 2, 4]


def squared_error(z: Array, y: Array) -> Array:
    return (sigmoid(z) - y) ** 2


@picture("Three sigmoids of different steepness over the same flowers. All cross one half at the same place.")
def rival_models(weights: Mapping[str, float], X: Array, y: Array) -> Figure:
    """`weights` maps each model's name to its weight. Every bias is 0."""
    figure = new_figure(height=270)
    x = np.linspace(-2.6, 2.6, 521)
    for ax, (name, w) in zip(figure.subplots(1, len(weights)), weights.items(), strict=True):
        scatter_flowers(ax, np.column_stack([X, y]), y, HARD_PAIR)
        ax.plot(x, sigmoid(w * x), color=INK, label="the model's $p$")
        ax.axvline(0, color=GREY, linestyle=":", linewidth=1.2, label="boundary")
        ax.set(title=f"{name.capitalize()}: $w = {w:g}$", xlabel=LENGTH, ylabel="probability of virginica")
        ax.label_outer()
    legend_below(figure)
    return figure


@picture("The loss against the probability of virginica: it has no ceiling when the model is wrong.")
def loss_curves() -> Figure:
    figure = new_figure(height=280)
    z = np.linspace(-6, 6, 200)
    marks = np.array([0.01, 0.1, 0.5, 0.9])  # probabilities given to the true species
    titles = [r"A versicolor: $\ell = -\ln(1 - p)$", r"A virginica: $\ell = -\ln p$"]
    for label, ax in enumerate(figure.subplots(1, 2, sharey=True)):
        colour, side = COLOURS[HARD_PAIR[label]], 1 if label else -1
        ax.plot(sigmoid(z), cross_entropy(z, np.array(label)), color=colour)
        for p, loss in zip(marks if label else 1 - marks, -np.log(marks), strict=True):
            ax.plot(p, loss, "o", color=INK, markersize=5)
            ax.annotate(f"{loss:.2f}", (p, loss), (16 * side, 5), textcoords="offset points", ha="center")
        ax.set(title=titles[label], xlabel="the model's probability of virginica, $p$", ylim=(0, 5.5))
        ax.set(ylabel=r"loss $\ell$")
        ax.label_outer()
    return figure


@picture("The cost over w and b, drawn as a valley in three dimensions and as a contour map seen from above.")
def landscape(X: Array, y: Array) -> Figure:
    figure = new_figure()
    solid: Any = figure.add_subplot(1, 2, 1, projection="3d", computed_zorder=False)
    flat: Axes = figure.add_subplot(1, 2, 2, title="The same ground, seen from above", **LIMITS)
    w, b = weight_grid(flat)
    costs = surface(w, b, X, y)
    contour_map(flat, w, b, costs, LEVELS)
    solid.plot_surface(w, b, costs, rcount=23, ccount=23, color="white", edgecolor=GREY, lw=0.3, shade=False)
    solid.set(title="The cost as a landscape", xlabel="weight $w$", ylabel="bias $b$", zlabel="cost $J$")
    solid.set(xticks=[0, 10, 20], yticks=[-5, 0, 5], zticks=[0, 2, 4, 6])
    solid.view_init(elev=22, azim=-62)
    solid.set_box_aspect((1.7, 1.2, 0.9), zoom=1.1)

    lowest = np.unravel_index(costs.argmin(), costs.shape)
    for label, marker, size, point in [
        ("all zeros", "o", 6, (0, 0, np.log(2))),
        ("bottom", "+", 11, (w[lowest], b[lowest], costs.min())),
    ]:
        solid.plot(*point, marker, color=INK, ms=size, mew=1.6, zorder=3)
        flat.plot(*point[:2], marker, color=INK, ms=size, mew=1.6, label=label)
    legend_below(figure)
    return figure
