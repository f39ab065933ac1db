"""The look of every figure. Class colours follow Okabe and Ito's palette for colour-blind readers."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

INK, GREY, PALE = "#1f2933", "#6b7280", "#d5d9df"
GREEN, BLUE, ORANGE, RED, PURPLE, SKY = "#009E73", "#0072B2", "#DB8A00", "#B2182B", "#7B4FB5", "#56B4E9"

# Green, blue and orange always mean a class. Curves and paths are ink, red, purple or grey.
COLOURS = {"setosa": GREEN, "versicolor": BLUE, "virginica": ORANGE}
MARKERS = {"setosa": "s", "versicolor": "o", "virginica": "^"}

WIDTH, HEIGHT = 880, 340  # in CSS pixels
PIXEL_RATIO = 2  # sharp on high-density screens and when a projector enlarges it

_SETTINGS: dict[Any, Any] = {
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.prop_cycle": f"cycler(color={[INK, RED, PURPLE, GREY]})",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "lines.linewidth": 1.8,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "legend.columnspacing": 1.4,
    "legend.handletextpad": 0.5,
    "figure.facecolor": "white",  # its own paper, so that it reads in a dark theme too
    "axes.facecolor": "white",
}


def course_style() -> AbstractContextManager:
    """Apply the style for a while, leaving the student's own plots as they were."""
    return matplotlib.rc_context(_SETTINGS)


def new_figure(width: int = WIDTH, height: int = HEIGHT) -> Figure:
    """A figure that pyplot does not know of, so nothing shows it twice or keeps it alive."""
    figure = Figure(figsize=(width / 100, height / 100), dpi=100 * PIXEL_RATIO, layout="constrained")
    FigureCanvasAgg(figure)
    return figure
