"""Figures for lesson 03."""

import itertools
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lessons.logistic import cross_entropy, propagate
from lessons.notation import Array
from lessons.plots.cost import LEVELS, squared_error
from lessons.plots.parts import cost_contours, legend_below, surface
from lessons.plots.picture import picture
from lessons.plots.style import GREY, INK, PALE, PURPLE, RED, new_figure

LINES = [(RED, "-"), (PURPLE, "--"), (INK, ":"), (GREY, "-.")]


def true_map(ax: Axes, X: Array, y: Array) -> None:
    """The cost's contours, with w and b to one scale so that right angles look right."""
    ax.set(xlim=(-6, 16), ylim=(-8, 8), aspect="equal", yticks=[-5, 0, 5], xticks=[-5, 0, 5, 10, 15])
    cost_contours(ax, X, y, LEVELS)


@picture(
    "Two straight cuts through one point of the cost map, and the cost along each with its tangent line."
)
def partial_slopes(w: float, b: float, X: Array, y: Array) -> Figure:
    figure = new_figure(height=260)
    ground, along_w, along_b = figure.subplots(1, 3, width_ratios=[1.25, 1, 1])
    true_map(ground, X, y)
    ground.set_title("Two cuts through one point")
    ground.axhline(b, color=RED, linewidth=1.4)
    ground.axvline(w, color=PURPLE, linestyle="--", linewidth=1.4)
    ground.plot(w, b, "o", color=INK)

    (dw,), db, J = propagate(np.array([w]), b, X, y)
    move, near = np.linspace(-5, 5, 100), np.array([-3, 3])
    along_w.plot(w + move, surface(w + move, np.array(b), X, y), color=RED)
    along_b.plot(b + move, surface(np.array(w), b + move, X, y), color=PURPLE, linestyle="--")
    for ax, name, letter, at, slope in [(along_w, "weight", "w", w, dw), (along_b, "bias", "b", b, db)]:
        ax.plot(at + near, J + slope * near, color=INK, linewidth=1, label="tangent line")
        ax.plot(at, J, "o", color=INK, label=f"$w = {w:g}$, $b = {b:g}$")
        title = f"Only ${letter}$ moves: slope {slope:.2f}".replace("-", "\N{MINUS SIGN}")
        ax.set(title=title, xlabel=f"{name} ${letter}$", ylabel="cost $J$", ylim=(0, 6.5))
    legend_below(figure)
    return figure


@picture("A chain from the weight to the score, the probability and the loss. Each link has its own slope.")
def chain() -> Figure:
    figure = new_figure(height=130)
    ax = figure.add_subplot(xlim=(-0.3, 3.3), ylim=(-1, 1))
    ax.set_axis_off()
    box = {"boxstyle": "round,pad=0.6", "facecolor": PALE, "edgecolor": "none"}
    for place, name in enumerate(["weight\n$w_j$", "score\n$z$", "probability\n$p$", "loss\n$\\ell$"]):
        ax.text(place, 0, name, ha="center", va="center", fontsize=11, bbox=box)
    links = [
        (r"$z = w \cdot x + b$", r"$\dfrac{\partial z}{\partial w_j}$"),
        (r"$p = \sigma(z)$", r"$\dfrac{dp}{dz}$"),
        ("cross-entropy", r"$\dfrac{d\ell}{dp}$"),
    ]
    for place, (rule, slope) in enumerate(links):
        ax.annotate("", (place + 0.74, 0), (place + 0.26, 0), arrowprops={"arrowstyle": "-|>", "color": INK})
        ax.text(place + 0.5, 0.2, rule, ha="center", fontsize=11)
        ax.text(place + 0.5, -0.16, slope, ha="center", va="top", fontsize=12, color=RED)
    return figure


@picture(
    "The cost along three straight walks. Cross-entropy only bends upwards; squared error bends both ways."
)
def straight_walks(walks: Sequence[tuple[Sequence[float], Sequence[float]]], X: Array, y: Array) -> Figure:
    """Each walk is a pair of points (w, b): where it starts, and where it ends."""
    figure = new_figure(height=250)
    ground, *cuts = figure.subplots(1, 3, width_ratios=[1.25, 1, 1])
    true_map(ground, X, y)
    ground.set_title("Straight walks, from the dots")
    for (start, end), (colour, dashes) in zip(walks, itertools.cycle(LINES)):
        w, b = np.linspace(start, end, 200).T
        ground.plot(w, b, color=colour, linestyle=dashes, marker="o", markevery=[0])
        for ax, loss in zip(cuts, (cross_entropy, squared_error), strict=True):
            ax.plot(np.hypot(w - w[0], b - b[0]), surface(w, b, X, y, loss), color=colour, linestyle=dashes)
    for ax, title in zip(cuts, ("Cross-entropy", "Squared error"), strict=True):
        ax.set(title=title, xlabel="distance walked", ylabel="cost", ylim=(0, None))
    return figure


@picture("The cost, step by step, with the correct gradient (broad and grey) and with each suspect one.")
def rival_curves(curves: Mapping[str, Array]) -> Figure:
    """`curves` maps each name to its costs. The first, drawn broad and grey, is the one to compare with."""
    figure = new_figure(height=290)
    ax = figure.subplots()
    (name, costs), *others = curves.items()
    ax.plot(costs, color=GREY, linewidth=4, alpha=0.45, label=name)
    for (name, costs), (colour, dashes) in zip(others, itertools.cycle(LINES)):
        ax.plot(costs, color=colour, linestyle=dashes, label=name)
    ax.set(xlabel="step", ylabel="cost $J$", ylim=(min(0, ax.dataLim.ymin), None))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    legend_below(figure)
    return figure
