"""Figures for lesson 07."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lessons.metrics import calibration
from lessons.notation import Array
from lessons.plots.confusion import ConfusionGrid
from lessons.plots.parts import flower_style, legend_below
from lessons.plots.picture import picture
from lessons.plots.style import BLUE, GREY, INK, ORANGE, PALE, RED, new_figure

DIAGNOSES = ("benign", "malignant")
DIAGNOSIS_COLOURS = (BLUE, ORANGE)
_OUTCOMES = (("true negatives", "false positives"), ("false negatives", "true positives"))


@picture("Bars count how many shuffles gave each accuracy. Single splits scatter widely, from 80% to 100%.")
def accuracies(results: Mapping[str, Sequence[float]]) -> Figure:
    """`results` maps the title of each panel to its accuracies."""
    figure = new_figure(height=250)
    panels = figure.subplots(1, len(results), squeeze=False, sharex=True)[0]
    for ax, (title, values) in zip(panels, results.items(), strict=True):
        levels, counts = np.unique(np.round(values, 6), return_counts=True)
        ax.bar_label(ax.bar(levels, counts, width=0.008, color=GREY), padding=2)
        ax.set(title=title, xlabel="accuracy on held-out flowers", ylabel="number of repeats")
        ax.margins(y=0.15)
        ax.xaxis.set_major_locator(MaxNLocator(5, steps=[5]))
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return figure


@picture("One row of marks per round of cross-validation. Each flower is held out in exactly one round.")
def folds(fold: Array) -> Figure:
    """`fold` holds the round in which each flower is held out."""
    figure = new_figure(height=220)
    ax = figure.subplots()
    rounds = np.unique(fold)
    for k in rounds:
        for rows, colour, marker, label in [
            (fold != k, PALE, "o", "trains"),
            (fold == k, RED, "s", "is held out"),
        ]:
            ax.plot(np.flatnonzero(rows), np.full(rows.sum(), k), marker, color=colour, ms=4.5, label=label)
    ax.set(xlabel="flower (row of the table)", ylabel="round", yticks=rounds)
    ax.set(xlim=(-1, len(fold)), ylim=(rounds[-1] + 0.6, -0.6))
    legend_below(figure)
    return figure


@picture("Tumours by radius and texture. Malignant ones lie up and to the right, but the two groups overlap.")
def tumours(X: Array, y: Array) -> Figure:
    figure = new_figure(height=320)
    ax = figure.subplots()
    for k, like in enumerate(["versicolor", "virginica"]):  # the usual marks for classes 0 and 1
        ax.plot(*X[y == k].T, **flower_style(like))[0].set(label=DIAGNOSES[k], markersize=5)
    ax.set(xlabel="mean radius of the cell nuclei", ylabel="mean texture")
    legend_below(figure)
    return figure


@picture(
    "Counts of tumours, with a row for each true diagnosis and a column for each predicted one. "
    "False alarms are at the top right, and missed cancers at the bottom left."
)
def confusion_matrices(matrices: Mapping[str, Array]) -> Figure:
    """`matrices` maps the title of each panel to its 2 by 2 counts."""
    figure = new_figure(height=260)
    panels = figure.subplots(1, len(matrices), squeeze=False, gridspec_kw={"wspace": 0.08})[0]
    for ax, (title, counts) in zip(panels, matrices.items(), strict=True):
        ConfusionGrid(ax, DIAGNOSES).update(counts)
        ax.set(title=title, box_aspect=0.6)
        for i, j in np.ndindex(2, 2):
            ax.text(j, i + 0.27, _OUTCOMES[i][j], ha="center", va="center")
    return figure


@picture(
    "The share that was malignant against the probability given. Our model follows the diagonal. With its "
    "scores times 5 the dots are pushed to the two sides, and in the crowd they lie far below the diagonal."
)
def calibration_curves(forecasts: Mapping[str, tuple[Array, Array]]) -> Figure:
    """`forecasts` maps the title of each panel to its labels and probabilities."""
    figure = new_figure(height=310)
    panels = figure.subplots(1, len(forecasts), squeeze=False)[0]
    for ax, (title, (y, p)) in zip(panels, forecasts.items(), strict=True):
        ax.plot([0, 1], [0, 1], ":", color=INK, linewidth=1.2, label="perfectly calibrated")
        ax.plot(*calibration(y, p), "o-", color=RED, lw=1.4, ms=5, label="one dot per tenth of the patients")
        ax.set(title=title, xlabel="mean probability given", ylabel="share that was malignant")
        ax.label_outer()
    legend_below(figure)
    return figure
