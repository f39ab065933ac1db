"""Pieces that many figures share: flowers, cost axes, cost contours and legends."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from lessons.logistic import cross_entropy
from lessons.notation import Array
from lessons.plots.style import COLOURS, GREY, MARKERS


def flower_style(species: str) -> dict[str, Any]:
    """Arguments for `ax.plot` that draw one species' marker."""
    marker = {"marker": MARKERS[species], "markersize": 6, "markeredgecolor": "white", "markeredgewidth": 0.5}
    return {"color": COLOURS[species], "linestyle": "none", "label": species, "zorder": 3, **marker}


def scatter_flowers(ax: Axes, X: Array, y: Array, species: Sequence[str]) -> list[Line2D]:
    """Plot the two columns of X. Label k is species[k]."""
    return [ax.plot(*X[y == k].T, **flower_style(name))[0] for k, name in enumerate(species)]


def feature_axes(ax: Axes, X: Array, features: Sequence[str], unit: str = "cm") -> None:
    """Name the axes after two features, and fix their limits around the data."""
    margin = 0.08 * np.ptp(X, axis=0)
    xlim, ylim = zip(X.min(axis=0) - margin, X.max(axis=0) + margin, strict=True)
    ax.set(xlabel=f"{features[0]} ({unit})", ylabel=f"{features[1]} ({unit})", xlim=xlim, ylim=ylim)


def cost_axes(ax: Axes, steps: int, highest: float) -> None:
    """Cost against step, even near 0 and logarithmic above, so that crawls and leaps both show."""
    ax.set_yscale("asinh", linear_width=0.1)
    ticks = [0, 0.1, 0.3, 1, 3, 10, 30, 100, 1000, 10_000]
    ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.minorticks_off()
    ax.set(xlabel="step", ylabel="cost $J$", xlim=(-0.02 * steps, 1.02 * steps), ylim=(-0.02, highest))


def lowest_cost_line(ax: Axes, lowest: float) -> None:
    ax.axhline(lowest, color=GREY, linestyle=":", linewidth=1.2, label="lowest cost", zorder=1)


def weight_grid(ax: Axes, size: int = 90) -> tuple[Array, Array]:
    """Values of w and b that cover the axes, which are named after them."""
    ax.set(xlabel="weight $w$", ylabel="bias $b$")
    w, b = np.meshgrid(np.linspace(*ax.get_xlim(), size), np.linspace(*ax.get_ylim(), size))
    return w, b


def contour_map(ax: Axes, w: Array, b: Array, costs: Array, levels: Sequence[float]) -> None:
    """A labelled map of a cost, darker where it is higher."""
    greys = [str(shade) for shade in np.linspace(1, 0.8, len(levels) + 1)]
    ax.contourf(w, b, costs, levels, colors=greys, extend="both")
    lines = ax.contour(w, b, costs, levels, colors=GREY, linewidths=0.6)
    ax.clabel(lines, fmt="%g", fontsize=8)


def surface(w: Array, b: Array, X: Array, y: Array, loss: Callable = cross_entropy) -> Array:
    """The cost of a one-feature model at each pair of w and b."""
    return loss(w[..., None] * X[:, 0] + b[..., None], y).mean(axis=-1)


def cost_contours(ax: Axes, X: Array, y: Array, levels: Sequence[float]) -> None:
    """The cross-entropy of a one-feature model, over the axes' current limits."""
    w, b = weight_grid(ax)
    contour_map(ax, w, b, surface(w, b, X, y), levels)


def legend_below(figure: Figure, columns: int = 7) -> None:
    """One legend for all panels, where it can cover no data."""
    handles: dict[str, Any] = {}
    for ax in figure.axes:
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True):
            handles.setdefault(label, handle)
    figure.legend(handles.values(), handles.keys(), loc="outside lower center", ncols=columns)
