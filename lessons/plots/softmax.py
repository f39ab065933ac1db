"""Figures for lesson 06."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from lessons.flowers import FEATURES, PETALS, SPECIES
from lessons.logistic import predict, scores
from lessons.multiclass import softmax
from lessons.notation import Array
from lessons.plots.parts import feature_axes, flower_style, legend_below, scatter_flowers
from lessons.plots.picture import picture
from lessons.plots.shading import ProbabilityShading, tint
from lessons.plots.style import COLOURS, GREY, INK, RED, new_figure

_DASHES = dict(zip(SPECIES, ["--", "-", "-."], strict=True))
_HATCHES = dict(zip(SPECIES, ["//", "", ".."], strict=True))


@picture(
    "Three two-class models, each setting one species against the rest. A line cuts off setosa, and nearly "
    "cuts off virginica, but the line for versicolor runs uselessly through the middle."
)
def one_against_the_rest(models: Sequence[tuple[Array, float]], X: Array, y: Array) -> Figure:
    """`models` holds a w and b for each species, trained on the standardised petals X."""
    figure = new_figure(height=300)
    for k, (ax, name, (w, b)) in enumerate(zip(figure.subplots(1, 3), SPECIES, models, strict=True)):
        feature_axes(ax, X, PETALS, "standardised")
        shading = ProbabilityShading(ax, [GREY, COLOURS[name]])
        shading.update(scores(w, b, shading.points))
        scatter_flowers(ax, X, y, SPECIES)
        ax.set_title(f"{name.capitalize()}: finds {predict(w, b, X[y == k]).sum()} of {np.sum(y == k)}")
        ax.label_outer()
    legend_below(figure)
    return figure


@picture(
    "Left, three straight score lines against petal length: versicolor's is nearly level, and highest "
    "only in the middle. Right, setosa's probability falls, virginica's rises, and versicolor's is a hump."
)
def scores_and_probabilities(W: Array, b: Array, X: Array, y: Array) -> Figure:
    """For a model of standardised petal length alone."""
    figure = new_figure(height=300)
    left, right = figure.subplots(1, 2)
    x = np.linspace(X.min() - 0.1, X.max() + 0.1, 400)
    Z = x[:, None] @ W + b
    P = softmax(Z)
    left.plot(
        x, Z.max(axis=1), color=INK, alpha=0.16, linewidth=9, solid_capstyle="butt", label="largest score"
    )
    for k, name in enumerate(SPECIES):
        left.plot(x, Z[:, k], color=COLOURS[name], linestyle=_DASHES[name], label=name)
        right.plot(x, P[:, k], color=COLOURS[name], linestyle=_DASHES[name])
        right.plot(X[y == k, 0], np.full(np.sum(y == k), -0.07 - 0.05 * k), **flower_style(name))
    for ax in (left, right):
        ax.set_xlabel("petal length (standardised)")
        for crossing in x[np.flatnonzero(np.diff(Z.argmax(axis=1)))]:
            ax.axvline(crossing, color=GREY, linestyle=":", linewidth=1)
    left.set(title="Three straight scores", ylabel="score $z_k$")
    right.set(title="Their softmax, and the flowers", ylabel="probability $p_k$", yticks=[0, 0.5, 1])
    legend_below(figure)
    return figure


@picture(
    "One stacked bar of three probabilities for each test flower, with a cross over each wrong prediction."
)
def predictions(P: Array, y: Array) -> Figure:
    figure = new_figure(height=280)
    counts = np.bincount(y, minlength=len(SPECIES)).tolist()
    for k, ax in enumerate(figure.subplots(1, len(SPECIES), width_ratios=counts, sharey=True)):
        rows = P[y == k][np.argsort(-P[y == k, k])]
        places, floor = np.arange(len(rows)), np.zeros(len(rows))
        # The true species goes at the foot of each bar, where its height can be read off the axis.
        for c in sorted(range(len(SPECIES)), key=lambda c: c != k):
            name = SPECIES[c]
            look = {"hatch": _HATCHES[name], "edgecolor": "white", "linewidth": 0.4}
            ax.bar(places, rows[:, c], 0.85, floor, color=COLOURS[name], label=name, **look)
            floor = floor + rows[:, c]
        wrong = places[rows.argmax(axis=1) != k]
        ax.plot(wrong, np.full(len(wrong), 1.06), "x", color=RED, mew=2, label="wrong prediction")
        ax.set(title=f"Truly {SPECIES[k]}", xlabel=f"{len(rows)} test flowers", ylabel="probability")
        ax.set(xticks=[], yticks=[0, 0.25, 0.5, 0.75, 1], ylim=(0, 1.12), xlim=(-0.7, len(rows) - 0.3))
        ax.label_outer()
    legend_below(figure)
    return figure


@picture(
    "Each species' four weights and bias, as bars. The petal weights are strongly negative for setosa and "
    "strongly positive for virginica. Versicolor has small weights and a large positive bias."
)
def weights(W: Array, b: Array) -> Figure:
    figure = new_figure(height=230)
    table = np.vstack([W, b])
    reach = 1.5 * np.abs(table).max()
    for ax, name, column in zip(figure.subplots(1, len(SPECIES)), SPECIES, table.T, strict=True):
        colours = [*[COLOURS[name]] * len(W), tint(COLOURS[name], 0.45)]
        bars = ax.barh([*FEATURES, "bias"], column, 0.65, color=colours)
        ax.bar_label(bars, [f"{value:.2f}".replace("-", "−") for value in column], padding=3, fontsize=9)
        ax.axvline(0, color=GREY, linewidth=0.8)
        ax.set(title=name.capitalize(), xlabel="weight or bias", xlim=(-reach, reach))
        ax.invert_yaxis()
        ax.label_outer()
    return figure
