"""Figures for lesson 00."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from lessons.flowers import PETALS, SEPALS, SPECIES, iris
from lessons.notation import Array
from lessons.plots.parts import feature_axes, legend_below, scatter_flowers
from lessons.plots.picture import picture
from lessons.plots.shading import tint
from lessons.plots.style import GREY, INK, PALE, PURPLE, new_figure

Pair = tuple[float, float]

_SHADES = {"sepal": tint(PURPLE, 0.62), "petal": tint(PURPLE, 0.2)}


@picture(
    "An iris with three broad sepals that droop and three narrow petals that stand up. "
    "Beside it, one sepal and one petal lie flat, with arrows along their length and across their width."
)
def iris_parts(sepal: Pair, petal: Pair) -> Figure:
    """Each part is drawn to its length and width, in centimetres."""
    figure = new_figure(height=300)
    side, flat = figure.subplots(1, 2)
    side.set(title="An iris, from the side", xlim=(-8.6, 8.6), ylim=(-6.2, 5.2))
    side.plot([0, 0], [0, -6], color=GREY, linewidth=4, zorder=0)
    for heading, bend in [(65, 15), (115, -15), (90, 0)]:
        _blade(side, "petal", petal, (0, 0), heading, bend)
    for heading, bend in [(35, -105), (145, 105)]:
        _blade(side, "sepal", sepal, (0, 0), heading, bend)
    foreshortened = (0.65 * sepal[0], sepal[1])  # the third sepal points at the viewer
    _blade(side, "sepal", foreshortened, (0, 0), -90)
    pointer = {"arrowstyle": "-", "color": INK, "linewidth": 0.9}
    side.annotate("petals stand up", (1.3, 3.3), (3, 4.3), arrowprops=pointer)
    side.annotate("sepals droop", (5.1, -1), (3, -4.3), arrowprops=pointer)

    flat.set(title="Its four measurements", xlim=(-1, 16.2), ylim=(-6.2, 5.2))
    for part, (length, width), level in [("petal", petal, 3.4), ("sepal", sepal, -2)]:
        _blade(flat, part, (length, width), (0, level))
        below, beside = level - width / 2 - 0.5, length + 0.6
        _measure(flat, (0, below), (length, below))
        _measure(flat, (beside, level - width / 2), (beside, level + width / 2))
        flat.text(length / 2, below - 0.35, f"{part} length {length:.1f} cm", ha="center", va="top")
        flat.text(beside + 0.5, level, f"{part} width {width:.1f} cm", va="center")
    for ax in (side, flat):
        ax.set_aspect("equal")
        ax.set_axis_off()
    return figure


def _blade(ax: Axes, part: str, size: Pair, base: Pair, heading: float = 0, bend: float = 0) -> None:
    """A sepal or petal that leaves `base` at `heading` degrees, and turns by `bend` on the way to its tip."""
    length, width = size
    along = np.linspace(0, 1, 300)
    direction = np.exp(1j * np.radians(heading + bend * along))  # points of the plane, as complex numbers
    midrib = complex(*base) + length * np.cumsum(direction) / len(along)
    profile = (0.06 + along**2) * (1 - along) ** 0.62 * along**0.2  # a narrow claw, then a rounded blade
    across = 1j * direction * width / 2 * profile / profile.max()
    outline = np.concatenate([midrib + across, (midrib - across)[::-1]])
    ax.fill(outline.real, outline.imag, facecolor=_SHADES[part], edgecolor=PURPLE, linewidth=1, zorder=1)
    for share in (-0.55, 0, 0.55):
        vein = (midrib + share * across)[30:-25]
        ax.plot(vein.real, vein.imag, color=PURPLE, linewidth=0.5, zorder=1)


def _measure(ax: Axes, start: Pair, end: Pair) -> None:
    arrow = {"arrowstyle": "<->", "color": INK, "linewidth": 1, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", start, end, arrowprops=arrow)


@picture(
    "The 150 flowers, plotted by their sepals and by their petals. Setosa stands apart in both. "
    "Versicolor and virginica are mixed by sepal, and only just overlap by petal."
)
def all_flowers() -> Figure:
    figure = new_figure(height=310)
    for ax, features, title in zip(
        figure.subplots(1, 2), [SEPALS, PETALS], ["Sepals", "Petals"], strict=True
    ):
        X, y = iris(features=features)
        scatter_flowers(ax, X, y, SPECIES)
        feature_axes(ax, X, features)
        ax.set_title(title)
    legend_below(figure)
    return figure


@picture(
    "A table with one row per flower, times a list of weights, gives one number per flower. "
    "The first row is shaded, and each row's sum is written out beside its result."
)
def table_times_weights(X: Array, w: Array) -> Figure:
    """For a few rows of two features."""
    figure = new_figure(height=190)
    ax = figure.subplots()
    ax.set(xlim=(-1.4, 10.4), ylim=(len(X) + 0.8, -0.8))
    ax.set_axis_off()
    _cells(ax, "X", X, left=0, shaded_rows=1, digits=1)
    _cells(ax, "w", w, left=3, shaded_rows=len(w), digits=1)
    _cells(ax, "X @ w", X @ w, left=5, shaded_rows=1, digits=2)
    for left, sign in [(2.5, "@"), (4.5, "=")]:
        ax.text(left, 1, sign, ha="center", va="center", size=15)
    for row, flower in enumerate(X):
        terms = " + ".join(f"{x:.1f} × {weight:.1f}" for x, weight in zip(flower, w, strict=True))
        ax.text(-0.15, row + 0.5, "one flower", ha="right", va="center", color=GREY)
        ax.text(6.3, row + 0.5, f"from  {terms}", va="center", size=11)
    return figure


def _cells(ax: Axes, name: str, array: Array, left: float, shaded_rows: int, digits: int) -> None:
    table = array.reshape(len(array), -1)
    for (row, column), value in np.ndenumerate(table):
        shade = PALE if row < shaded_rows else "white"
        ax.add_patch(Rectangle((left + column, row), 1, 1, facecolor=shade, edgecolor=GREY))
        ax.text(left + column + 0.5, row + 0.5, f"{value:.{digits}f}", ha="center", va="center", size=11)
    middle = left + table.shape[1] / 2
    ax.text(middle, -0.2, name, ha="center", family="monospace", weight="bold", size=12)
    ax.text(middle, len(table) + 0.2, f"shape {array.shape}", ha="center", va="top")
