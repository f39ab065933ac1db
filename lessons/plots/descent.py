"""Figures for lesson 04."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from lessons.notation import Array
from lessons.plots.parts import cost_axes, legend_below
from lessons.plots.picture import picture
from lessons.plots.style import GREY, INK, RED, new_figure


@picture(
    "Three cost curves. At a low rate the cost is still falling at the end, at a good rate it drops and "
    "stays flat, and at a high rate it leaps up again and again."
)
def cost_curves(runs: Mapping[float, Array]) -> Figure:
    """`runs` maps each learning rate to its costs."""
    figure = new_figure(height=270)
    highest = 1.4 * max(costs.max() for costs in runs.values())
    for ax, (rate, costs) in zip(figure.subplots(1, len(runs), squeeze=False)[0], runs.items(), strict=True):
        ax.plot(costs, color=RED, linewidth=1.4)
        cost_axes(ax, len(costs) - 1, highest)
        ax.set_title(f"Learning rate {rate:g}")
        ax.label_outer()
    return figure


@picture("Steps on a parabola at four rates: sliding down, landing at once, zigzagging in, zigzagging out.")
def parabola_steps(rates: Sequence[float]) -> Figure:
    """Four steps from w = 1 on J = w**2 / 2, whose curvature is 1."""
    figure = new_figure(height=260)
    w = np.linspace(-2.3, 2.3, 100)
    for ax, rate in zip(figure.subplots(1, len(rates), squeeze=False)[0], rates, strict=True):
        path = (1 - rate) ** np.arange(5)
        ax.plot(w, w**2 / 2, color=GREY, linewidth=1.2)
        ax.plot(path, path**2 / 2, ".-", color=RED, linewidth=1.2, markersize=8, label="four steps")
        ax.plot(1, 0.5, "o", color=INK, label="start")
        ax.set(title=rf"$\alpha c = {rate:g}$", xlabel="weight $w$", ylabel="cost $J$")
        ax.label_outer()
    legend_below(figure)
    return figure


@picture("A cost curve of flat stretches between sudden leaps. A dashed line marks the first calm.")
def false_calm(costs: Array, stop: int) -> Figure:
    figure = new_figure(height=250)
    ax = figure.subplots()
    ax.plot(costs, color=RED, linewidth=1.4)
    ax.axvline(stop, color=INK, linestyle="--", linewidth=1, label=f"step {stop}")
    ax.set(xlabel="step", ylabel="cost $J$", ylim=(0, None))
    legend_below(figure)
    return figure
