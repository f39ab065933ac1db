"""Figures for lesson 01, and the parts that its explorers share with them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from lessons.flowers import HARD_PAIR
from lessons.logistic import sigmoid
from lessons.notation import Array
from lessons.plots.parts import legend_below, scatter_flowers
from lessons.plots.picture import picture
from lessons.plots.style import INK, PALE, PURPLE, RED, new_figure

LINE: dict[str, Any] = {"color": PURPLE, "linestyle": "--", "label": "straight line"}
LENGTHS = (2.5, 7.5)  # in centimetres: room for every versicolor and virginica petal


def piles(x: Array, y: Array) -> Array:
    """Where to draw each flower: at its label, or piled outwards on earlier ones just like it."""
    alike = (x == x[:, None]) & (y == y[:, None])
    earlier = np.tril(alike, -1).sum(axis=1)
    return np.column_stack([x, y + np.where(y == 1, 0.045, -0.045) * earlier])


def label_axes(ax: Axes, x: Array, y: Array, ylabel: str) -> list[Line2D]:
    """Labels against petal length, with guides at 0, a half and 1. Return the flowers."""
    ax.set(xlabel="petal length $x$ (cm)", ylabel=ylabel, xlim=LENGTHS, ylim=(-0.36, 1.36))
    _probability_guides(ax)
    return scatter_flowers(ax, piles(x, y), y, HARD_PAIR)


def _probability_guides(ax: Axes) -> None:
    ax.set_yticks([0, 0.5, 1], ["0", "0.5", "1"])
    ax.grid(axis="y", color=PALE)
    ax.set_axisbelow(True)


@picture(
    "Labels against petal length: versicolor at 0 and virginica at 1, overlapping from 4.5 to 5.1 cm. "
    "A straight line through them runs below 0 on the left and above 1 on the right."
)
def straight_line(x: Array, y: Array, slope: float, intercept: float) -> Figure:
    figure = new_figure(height=320)
    ax = figure.subplots()
    label_axes(ax, x, y, "label $y$, and the line's height")
    ends = np.array(LENGTHS)
    ax.plot(ends, slope * ends + intercept, **LINE)
    ax.set_ylim(-0.7, 1.8)
    for low, high in [(-0.7, 0), (1, 1.8)]:
        ax.axhspan(low, high, color=PALE, alpha=0.35, linewidth=0, zorder=0)
    ax.text(2.6, 1.45, "above 1: not a probability", va="center")
    ax.text(7.4, -0.4, "below 0: not a probability", va="center", ha="right")
    legend_below(figure)
    return figure


@picture(
    "Three rulers, with the same chances joined across them. Probability stops at 0 and at 1, "
    "odds stop at 0 only, and log-odds run on for ever in both directions."
)
def three_rulers(p: Array) -> Figure:
    odds = p / (1 - p)
    # Each ruler's name, its values, those at the edges of the page, and the marks on its two ends.
    rulers = [
        ("probability", p, (0, 1), "||"),
        ("odds", odds, (0, 1.1 * odds.max()), "|>"),
        ("log-odds", np.log(odds), np.array([-1.3, 1.3]) * np.abs(np.log(odds)).max(), "<>"),
    ]
    figure = new_figure(height=250)
    ax = figure.subplots()
    ax.set(xlim=(-0.17, 1.06), ylim=(2.45, -0.45))
    ax.set_axis_off()
    places = np.array([np.interp(values, edges, (0, 1)) for _, values, edges, _ in rulers])
    ax.plot(places, range(3), "o-", color=RED, linewidth=0.7, markersize=5, zorder=3)
    for row, (name, values, edges, marks) in enumerate(rulers):
        ax.plot([0, 1], [row, row], color=INK, linewidth=1.4)
        ax.text(-0.06, row, name, ha="right", va="center", weight="bold")
        for end, mark, edge in zip((0, 1), marks, edges, strict=True):
            ax.plot(end, row, marker=mark, color=INK, markersize=14 if mark == "|" else 7, markeredgewidth=2)
            if mark == "|":
                ax.text(1.04 * end - 0.02, row, f"{edge:g}", ha="center", va="center")
        for place, value in zip(places[row], values, strict=True):
            _mark_value(ax, place, row, value)
    return figure


def _mark_value(ax: Axes, place: float, row: int, value: float) -> None:
    text = f"{value:z.2f}".rstrip("0").rstrip(".").replace("-", "−")
    paper = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    ax.text(place, row + (0.2 if row else -0.2), text, ha="center", va="center", bbox=paper, zorder=4)


@picture("The sigmoid: an S-shaped curve that rises from 0 to 1 and passes through a half at score 0.")
def sigmoid_curve(marked: Sequence[float]) -> Figure:
    figure = new_figure(height=270)
    ax = figure.subplots()
    _sigmoid_axes(ax)
    for z, p in zip(marked, sigmoid(np.array(marked)), strict=True):
        ax.plot(z, p, "o", color=INK)
        offset, side = ((7, -13), "left") if z >= 0 else ((-7, 6), "right")
        text = rf"$\sigma({z:g}) = {p:.2f}$"
        ax.annotate(text, (z, p), offset, textcoords="offset points", ha=side)
    return figure


@picture(
    "The sigmoid with tangent lines, beside its slope: a hump that peaks at a quarter at score 0 "
    "and fades to nothing on both sides."
)
def sigmoid_slope(marked: Sequence[float]) -> Figure:
    figure = new_figure(height=260)
    curve, slope = figure.subplots(1, 2)
    z = _sigmoid_axes(curve)
    curve.set_title("The sigmoid, with tangents")
    slope.plot(z, sigmoid(z) * sigmoid(-z), color=RED)
    slope.set(title="The slope of each tangent", xlabel="score $z$", ylabel="slope $p\\,(1 - p)$")
    slope.set(xlim=curve.get_xlim(), ylim=(0, 0.28))
    reach = np.array([-1.1, 1.1])
    for score, p in zip(marked, sigmoid(np.array(marked)), strict=True):
        steepness = p * (1 - p)
        curve.plot(score + reach, p + steepness * reach, color=INK, linewidth=1.2, zorder=3)
        curve.plot(score, p, "o", color=INK, zorder=4)
        slope.plot(score, steepness, "o", color=INK)
        offset, side = ((7, 4), "left") if score >= 0 else ((-7, 4), "right")
        slope.annotate(f"{steepness:.3f}", (score, steepness), offset, textcoords="offset points", ha=side)
    return figure


def _sigmoid_axes(ax: Axes) -> Array:
    """Draw the sigmoid, and return the scores that it covers."""
    z = np.linspace(-7, 7, 200)
    ax.plot(z, sigmoid(z), color=RED)
    ax.set(xlabel="score $z$", ylabel=r"probability $\sigma(z)$", xlim=(-7, 7), ylim=(-0.06, 1.06))
    _probability_guides(ax)
    return z
