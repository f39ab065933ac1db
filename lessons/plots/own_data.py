"""Lesson 10: pictures of a table that the course has never seen."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lessons.estimator import LogisticRegression
from lessons.estimator.odds import Z_95, standard_errors
from lessons.estimator.trial import Trial
from lessons.logistic import cost, cross_entropy, sigmoid
from lessons.notation import Array
from lessons.plots.confusion import ConfusionGrid
from lessons.plots.parts import legend_below
from lessons.plots.picture import picture
from lessons.plots.shading import ProbabilityShading, RegionShading
from lessons.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED, SKY, new_figure

CLASS_COLOURS = [BLUE, ORANGE, GREEN, PURPLE, SKY, RED, GREY]
CLASS_MARKERS = "o^sDvPX*"
MOST_NAMED = 8  # classes in a legend, or counted in a matrix
MOST_DOTS = 1500


def lettered(name: str, otherwise: str, longest: int = 20) -> str:
    """A user's name if every machine can draw it in the room there is: Latin letters, and no math text."""
    drawable = name.isprintable() and max(name) < "\u0180" and len(name) <= longest
    return name.replace("$", r"\$") if drawable else otherwise


def class_tags(classes: Sequence[str]) -> list[str]:
    """What to write at a tick: the names themselves if all are short, and otherwise the class numbers."""
    short = [lettered(name, "", longest=3) for name in classes]
    return short if all(short) else [str(k) for k in range(len(classes))]


def class_ticks(axis: Axis, classes: Sequence[str]) -> None:
    every = 1 + (len(classes) - 1) // MOST_NAMED
    axis.set_ticks(range(0, len(classes), every), class_tags(classes)[::every])


def class_style(k: int) -> dict[str, Any]:
    colour, marker = CLASS_COLOURS[k % len(CLASS_COLOURS)], CLASS_MARKERS[k % len(CLASS_MARKERS)]
    return {"color": colour, "marker": marker, "ms": 4.5, "mec": "white", "mew": 0.3, "linestyle": "none"}


def cost_panel(ax: Axes, costs: Array) -> None:
    ax.plot(costs, ".-", color=INK)
    ax.set(title="Training", xlabel="step", ylabel="penalised cost $J$", ylim=(0, 1.08 * costs.max()))
    ax.xaxis.set_major_locator(MaxNLocator(4, integer=True))


def confusion_panel(ax: Axes, counts: Array, classes: Sequence[str]) -> None:
    K = len(counts)
    if K <= MOST_NAMED:
        ConfusionGrid(ax, [""] * K, font_size=min(12, 150 / K / len(f"{counts.max():,}"))).update(counts)
    else:  # no room for numbers
        ax.imshow(counts, cmap="Greys", aspect="auto")
    ax.set(title="Held-out rows", xlabel="predicted class", ylabel="true class")
    for axis in (ax.xaxis, ax.yaxis):
        class_ticks(axis, classes)


def boundary_panel(
    ax: Axes, X: Array, y: Array, small: Trial, features: Sequence[str], classes: Sequence[str]
) -> None:
    """X has one or two columns, and `small` was trained on those alone."""
    K, n = len(classes), X.shape[1]
    places = X if n == 2 else np.column_stack([X, y])
    margin = 0.08 * np.where(np.ptp(places, axis=0) > 0, np.ptp(places, axis=0), 1)
    xlim, ylim = zip(places.min(axis=0) - margin, places.max(axis=0) + margin, strict=True)
    title = f"{'These two' if n == 2 else 'This one'} alone: {small.accuracy:.0%} right"
    ax.set(title=title, xlim=xlim, ylim=ylim)
    ax.set_xlabel(lettered(features[0], "the Across feature", longest=26))
    ax.set_ylabel(lettered(features[1], "the Up feature") if n == 2 else "class")
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if n == 1:
        class_ticks(ax.yaxis, classes)

    shown = np.random.default_rng(0).permutation(len(y))[:MOST_DOTS]
    for k, tag in enumerate(class_tags(classes)):
        name = lettered(classes[k], tag, longest=16)
        label = f"class {tag}" if name == tag else f"{tag}: {name}"
        ax.plot(*places[shown][y[shown] == k].T, label=label if K <= MOST_NAMED else None, **class_style(k))
    colours = [class_style(k)["color"] for k in range(K)]
    shading = ProbabilityShading(ax, colours) if K == 2 else RegionShading(ax, colours)
    shading.update(small.scores(shading.points[:, :n]))


@picture("Bars of held-out accuracy for three sets of features, against a line at the baseline of 50%.")
def accuracies(trials: dict[str, Trial]) -> Figure:
    figure = new_figure(height=220)
    ax = figure.subplots()
    bars = ax.barh(list(trials), [each.accuracy for each in trials.values()], 0.6, color=PALE, edgecolor=GREY)
    ax.bar_label(bars, fmt="{:.0%}", padding=4)
    baseline = next(iter(trials.values())).baseline
    ax.axvline(baseline, color=RED, linestyle="--", label="baseline: always guess the commonest class")
    ax.set(xlabel="held-out penguins whose sex is predicted correctly", xlim=(0, 1.06))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.invert_yaxis()
    legend_below(figure)
    return figure


@picture("The cost near its bottom lies close to a parabola, so the likelihood lies close to a bell curve.")
def bell(X: Array, y: Array) -> Figure:
    """For one feature. At each weight, the bias is the best for that weight."""
    X = X - X.mean()  # this moves only the bias, and keeps it near 0
    model = LogisticRegression(C=np.inf).fit(X, y)
    w, b = model.coef_[0], model.intercept_[0]
    error = standard_errors(w, b, X)[0]
    distances = np.linspace(-3.3, 3.3, 133)
    weights = w + error * distances
    Z = weights[:, None, None] * X[:, 0] + np.linspace(b - 0.1, b + 0.1, 41)[:, None]
    rise = len(y) * (cross_entropy(Z, y).mean(axis=-1).min(axis=1) - cost(w, b, X, y))
    parabola = distances**2 / 2

    figure = new_figure(height=300)
    left, right = figure.subplots(1, 2, sharex=True)
    for ax, true, near in (left, rise, parabola), (right, np.exp(-rise), np.exp(-parabola)):
        ax.plot(weights, true, color=INK, label="from the penguins")
        ax.plot(weights, near, "--", color=RED, label="from the Hessian alone")
        ax.axvspan(*(w + error * Z_95 * np.array([-1, 1])), color=PALE, alpha=0.5, lw=0, label="95% interval")
        ax.set(xlabel="weight $w$ of bill depth (per mm)", ylim=(0, None))
    left.set(title="A parabola in the cost", ylabel=r"rise in total loss, $m\,\Delta J$")
    right.set(title="A bell in the likelihood", ylabel="likelihood, relative to the best")
    legend_below(figure)
    return figure


@picture(
    "The probability of being male against bill depth: one gentle curve for all the penguins together, "
    "and a steep curve within each species, with that of Gentoo penguins further left."
)
def within_species(X: Array, y: Array) -> Figure:
    """The columns of X are the indicators of Chinstrap and Gentoo, then bill depth."""
    figure = new_figure(height=300)
    axes = figure.subplots(1, 4, sharex=True, sharey=True)
    depths, species = np.linspace(12.5, 22, 100), X[:, 0] + 2 * X[:, 1]
    alone, together = (LogisticRegression(C=np.inf).fit(table, y) for table in (X[:, 2:], X))
    panels = {"All together": (species >= 0, alone.coef_[0, 0], alone.intercept_[0])}
    for k, name in enumerate(["Adélie", "Chinstrap", "Gentoo"]):
        w = together.coef_[0]
        panels[name] = species == k, w[2], together.intercept_[0] + [0, *w[:2]][k]
    heights = y + np.random.default_rng(0).uniform(-0.05, 0.05, len(y))  # so that equal depths show apart
    for ax, (name, (rows, slope, bias)) in zip(axes, panels.items(), strict=True):
        for k, sex in enumerate(["female", "male"]):
            ax.plot(X[rows & (y == k), 2], heights[rows & (y == k)], label=sex, **class_style(k))
        ax.plot(depths, sigmoid(slope * depths + bias), color=INK, label="model")
        ax.set(title=name, xlabel="bill depth (mm)", xticks=[14, 16, 18, 20], yticks=[0, 0.5, 1])
    axes[0].set_ylabel("probability of male")
    legend_below(figure)
    return figure
