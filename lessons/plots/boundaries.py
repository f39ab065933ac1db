"""Figures for lesson 05."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from lessons.descent import initialize_with_zeros
from lessons.estimator import LogisticRegression
from lessons.flowers import HARD_PAIR, PETALS
from lessons.logistic import predict, scores, sigmoid
from lessons.notation import Array
from lessons.pipeline import boundary_line
from lessons.plots.parts import (
    contour_map,
    feature_axes,
    flower_style,
    legend_below,
    scatter_flowers,
    surface,
)
from lessons.plots.picture import picture
from lessons.plots.shading import ProbabilityShading, tint
from lessons.plots.style import COLOURS, GREY, INK, PURPLE, RED, new_figure
from lessons.runs import record

_COLOURS = [COLOURS[name] for name in HARD_PAIR]


@picture(
    "Versicolor and virginica petals on either side of a straight boundary, with w at right angles to it."
)
def line_and_arrow(w: Array, b: float, X: Array, y: Array) -> Figure:
    figure = new_figure()
    ax = figure.subplots()
    feature_axes(ax, X, PETALS)
    ax.set_aspect("equal")  # or a right angle would not look like one
    shading = ProbabilityShading(ax, _COLOURS)
    shading.update(scores(w, b, shading.points))
    scatter_flowers(ax, X, y, HARD_PAIR)
    tail = 4.1, boundary_line(w, b, np.array(4.1))
    tip = tuple(tail + 0.45 * w / np.linalg.norm(w))
    ax.annotate("", tip, tail, arrowprops={"arrowstyle": "-|>", "color": RED, "linewidth": 2, "shrinkA": 0})
    ax.annotate("direction of $w$", tip, (4, -2), textcoords="offset points", color=RED)
    legend_below(figure)
    return figure


@picture(
    "Left, the probability as an S-shaped ramp over the two petal measurements, with the straight boundary "
    "halfway up. Right, the ramp from the side, for shorter and longer weights: all cross one half together."
)
def ramp(w: Array, b: float) -> Figure:
    figure = new_figure()
    slope: Any = figure.add_subplot(1, 2, 1, projection="3d", computed_zorder=False)
    # The mesh runs along the boundary and across it, so that its lines show both shapes.
    x2, z = np.meshgrid(np.linspace(1, 2.5, 9), np.linspace(-9, 9, 37))
    x1 = (z - b - w[1] * x2) / w[0]
    tints = np.array([tint(_COLOURS[0], 0.5), (1, 1, 1), tint(_COLOURS[1], 0.5)])
    shades = LinearSegmentedColormap.from_list("ramp", tints)
    slope.plot_surface(x1, x2, sigmoid(z), cmap=shades, edgecolor=GREY, linewidth=0.25)
    middle = len(z) // 2
    slope.plot(x1[middle], x2[middle], 0.5, color=INK, linewidth=2.6, label="boundary", zorder=3)
    slope.set(xlabel="petal length (cm)", ylabel="petal width (cm)", zlabel="$p$")
    slope.set(xticks=[2, 4, 6], yticks=[1, 1.5, 2, 2.5], zticks=[0, 0.5, 1])
    slope.set_title("The probability is a ramp")
    slope.set_box_aspect((5, 4, 2.6), zoom=1.2)
    slope.view_init(22, -76)

    side = figure.add_subplot(1, 2, 2)
    distance = np.linspace(-1, 1, 401)
    for factor, label, colour, dashes in [
        (1 / 4, "$w$ and $b$ divided by 4", PURPLE, "--"),
        (1, "our model", RED, "-"),
        (4, "$w$ and $b$ times 4", GREY, ":"),
    ]:
        p = sigmoid(factor * np.linalg.norm(w) * distance)
        side.plot(distance, p, color=colour, linestyle=dashes, label=label)
    side.plot(0, 0.5, "o", color=INK)
    side.annotate("the boundary, end on", (0, 0.5), (9, -9), textcoords="offset points")
    side.set(title="The ramp, seen from the side", yticks=[0, 0.5, 1], xticks=[-1, -0.5, 0, 0.5, 1])
    side.set(xlabel="distance from the boundary (cm)", ylabel="probability of virginica, $p$")
    legend_below(figure)
    return figure


@picture(
    "Maps of the cost over w and b. In centimetres the valley is a thin diagonal trench, and descent "
    "has barely entered it. Centred or standardised, the valley is broad, and descent reaches the bottom."
)
def valleys(runs: Mapping[str, tuple[Array, float]], y: Array, steps: int) -> Figure:
    """`runs` maps each title to a table with one feature, and a learning rate."""
    figure = new_figure(height=320)
    for ax, (title, (X, rate)) in zip(figure.subplots(1, len(runs)), runs.items(), strict=True):
        best = LogisticRegression(C=np.inf).fit(X, y)
        bottom = best.coef_.item(), best.intercept_.item()
        ax.set(title=f"{title}, rate {rate:g}", xlabel="weight $w$", ylabel="bias $b$")
        ax.set(xlim=(-1.5, 14), ylim=(min(-6, 1.5 * bottom[1]), 6))
        # A square grid would miss the trench, so this one is sheared to follow it.
        reach = np.arcsinh(6 + 14 * X.mean())  # out to the top right corner, finest near the floor
        w, mean_score = np.meshgrid(np.linspace(-1.5, 14, 50), np.sinh(np.linspace(-reach, reach, 71)))
        b = mean_score - w * X.mean()
        contour_map(ax, w, b, surface(w, b, X, y), [0.25, 1, 5, 20])
        run = record(*initialize_with_zeros(1), X, y, steps, rate)
        ax.plot(run.weights[:, 0], run.biases, ".-", color=RED, lw=1, ms=4, label=f"{steps} steps")
        ax.plot(0, 0, "o", color=INK, label="start")
        ax.plot(*bottom, "+", color=INK, ms=11, mew=1.6, label="bottom")
    legend_below(figure)
    return figure


@picture(
    "A batch of virginica, scaled in two ways. With the training statistics they lie on virginica's side "
    "of the boundary. With their own they are dragged to the middle, and many cross it."
)
def scaled_batches(w: Array, b: float, batches: Mapping[str, Array]) -> Figure:
    """`batches` maps each title to the scaled petals of some virginica."""
    figure = new_figure(height=300)
    everything = np.vstack(list(batches.values()))
    for ax, (title, X) in zip(figure.subplots(1, len(batches)), batches.items(), strict=True):
        feature_axes(ax, everything, PETALS, "scaled")
        shading = ProbabilityShading(ax, _COLOURS)
        shading.update(scores(w, b, shading.points))
        ax.plot(*X.T, **flower_style("virginica"))
        ax.set_title(f"{title}: {predict(w, b, X).sum()} of {len(X)} right")
    legend_below(figure)
    return figure
