"""Figures for lesson 09."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from lessons.logistic import cost, propagate
from lessons.newton import hessian
from lessons.notation import Array
from lessons.optimizers import minibatches
from lessons.plots.parts import legend_below
from lessons.plots.picture import picture
from lessons.plots.style import GREY, INK, PURPLE, RED, new_figure

METHODS: dict[str, dict[str, Any]] = {
    "plain descent": {"color": GREY, "linewidth": 3},
    "mini-batches": {"color": PURPLE, "linewidth": 1.2},
    "momentum": {"color": RED, "linewidth": 1.6, "linestyle": "--"},
    "Newton": {"color": INK, "linewidth": 1.2, "marker": "D", "markersize": 3.5},
}
METHODS["L-BFGS"] = METHODS["Newton"]


def gap_axes(ax: Axes, epochs: int, lowest_power: int, highest: float) -> None:
    """The cost above its lowest value, against the epoch, with a tick for each factor of 100."""
    ax.set(xlabel="epoch", ylabel="cost above the lowest", yscale="log")
    ax.set_yticks(10.0 ** np.arange(lowest_power, 3, 2))
    ax.set(xlim=(-0.02 * epochs, 1.02 * epochs), ylim=(0.5 * 10.0**lowest_power, highest))
    ax.minorticks_off()


@picture("Three clouds of batch gradients, each centred on the full gradient. Larger batches scatter less.")
def batch_gradients(X: Array, y: Array, sizes: Sequence[int]) -> Figure:
    """The gradient at zeros, for one feature, as 150 batches of each size see it."""
    figure = new_figure(height=280)
    rng, start = np.random.default_rng(0), (np.zeros(1), 0.0)
    panels = figure.subplots(1, len(sizes), sharex=True, sharey=True, squeeze=False)[0]
    for ax, size in zip(panels, sizes, strict=True):
        batches = [minibatches(X, y, size, rng)[0] for _ in range(150)]
        slopes = np.array([np.append(*propagate(*start, *batch)[:2]) for batch in batches])
        ax.plot(*slopes.T, ".", color=PURPLE, alpha=0.5, markersize=5, label="one batch")
        ax.plot(
            *np.append(*propagate(*start, X, y)[:2]), "+", color=INK, ms=14, mew=2, label="all the flowers"
        )
        ax.set(title=f"Batches of {size}", xlabel="slope along $w$", ylabel="slope along $b$")
        ax.label_outer()
    legend_below(figure)
    return figure


@picture(
    "Three steps of Newton's method. Each fits a parabola to the cost and jumps to the parabola's bottom."
)
def newton_parabolas(X: Array, y: Array) -> Figure:
    """The first three steps along the one weight, with the bias held at 0."""
    figure = new_figure(height=280)
    grid, w = np.linspace(-0.6, 9, 200), np.zeros(1)
    costs = [cost(np.array([value]), 0, X, y) for value in grid]
    for number, ax in enumerate(figure.subplots(1, 3), start=1):
        (g,), _, J = propagate(w, 0, X, y)
        c = hessian(w, 0, X)[0, 0]
        ax.plot(grid, costs, color=GREY, linewidth=3, label="the cost")
        ax.plot(
            grid, J + g * (grid - w) + c / 2 * (grid - w) ** 2, "--", color=RED, lw=1.4, label="the parabola"
        )
        ax.plot(w, J, "o", color=INK, label="where you stand")
        w = w - g / c
        ax.plot(w, J - g**2 / (2 * c), "v", color=RED, label="its bottom")
        ax.set(
            title=f"Step {number}: to $w$ = {w[0]:.2f}", xlabel="weight $w$", ylabel="cost $J$", ylim=(0, 0.9)
        )
        ax.label_outer()
    legend_below(figure)
    return figure


@picture("Handwritten digits, as grey pictures of 8 by 8 pixels, each under its true or predicted label.")
def digits(pixels: Array, labels: Sequence[object]) -> Figure:
    figure = new_figure(height=35 + 800 // len(pixels))
    for ax, row, label in zip(figure.subplots(1, len(pixels), squeeze=False)[0], pixels, labels, strict=True):
        _tile(ax, row, str(label), cmap="gray_r", vmin=0, vmax=1)
    return figure


@picture("The ten digits' weights as pictures. Ink on red counts for a digit, and ink on grey against it.")
def digit_weights(coef: Array) -> Figure:
    figure = new_figure(height=320)
    colours = LinearSegmentedColormap.from_list("against and for", [INK, "white", RED])
    limit, panels = np.abs(coef).max(), figure.subplots(2, 5)
    for digit, ax in enumerate(panels.flat):
        image = _tile(ax, coef[digit], str(digit), cmap=colours, vmin=-limit, vmax=limit)
        rows, columns = np.nonzero(coef[digit].reshape(8, 8) > limit / 4)
        ax.plot(columns, rows, "+", color="white", markersize=5, markeredgewidth=1)
    figure.colorbar(image, ax=panels, label="weight: against (grey), for (red, +)", shrink=0.9)
    return figure


@picture("Four methods' cost above the lowest, by epoch. L-BFGS falls fastest, and plain descent slowest.")
def race(runs: Mapping[str, Array], lowest: float) -> Figure:
    """`runs` maps names in METHODS to their costs."""
    figure = new_figure(height=300)
    ax = figure.subplots()
    for name, costs in runs.items():
        ax.plot(np.maximum(costs - lowest, 1e-16), label=name, **METHODS[name])
    gap_axes(ax, max(map(len, runs.values())) - 1, -4, 4)
    legend_below(figure)
    return figure


def _tile(ax: Axes, values: Array, title: str, **colours: Any) -> Any:
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(True)
    ax.set_title(title, loc="center")
    return ax.imshow(values.reshape(8, 8), **colours)
