"""Figures for lesson 03."""

import itertools
from collections.abc import Mapping

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lessons.notation import Array
from lessons.plots.parts import legend_below
from lessons.plots.picture import picture
from lessons.plots.style import GREY, INK, PURPLE, RED, new_figure


@picture("Several named cost curves on one pair of axes, each showing the cost against the step.")
def rival_curves(curves: Mapping[str, Array]) -> Figure:
    """`curves` maps each name to its costs. The first, drawn broad and grey, is the one to compare with."""
    figure = new_figure(height=290)
    ax = figure.subplots()
    rivals = itertools.cycle([(RED, "-"), (PURPLE, "--"), (INK, ":"), (GREY, "-.")])
    (name, costs), *others = curves.items()
    ax.plot(costs, color=GREY, linewidth=4, alpha=0.45, label=name)
    for (name, costs), (colour, dashes) in zip(others, rivals, strict=False):
        ax.plot(costs, color=colour, linestyle=dashes, label=name)
    ax.set(xlabel="step", ylabel="cost $J$", ylim=(min(0, ax.dataLim.ymin), None))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    legend_below(figure)
    return figure
