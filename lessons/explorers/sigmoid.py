"""Lesson 01: fit a sigmoid by hand, and see what one odd flower does to a fit."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lessons.descent import initialize_with_zeros
from lessons.explorers import controls
from lessons.explorers.live import Explorer
from lessons.explorers.student import StudentCode
from lessons.flowers import HARD_PAIR, iris
from lessons.logistic import predict_proba, sigmoid
from lessons.newton import newton_step
from lessons.notation import Array
from lessons.plots.parts import flower_style, legend_below
from lessons.plots.sigmoid import LINE, label_axes, piles
from lessons.plots.style import GREY, INK, RED

_OUTLINED: dict[str, Any] = {"markeredgecolor": INK, "markeredgewidth": 0.8, "label": None}
_HOLLOW: dict[str, Any] = _OUTLINED | {"markerfacecolor": "white"}
_LARGE: dict[str, Any] = _OUTLINED | {"markersize": 11}


class HandFit(Explorer):
    """Given the student's `predict_proba`, it draws their curve over the course's."""

    description = (
        "Explorer: a weight and a bias move a sigmoid over the petal lengths of two species of iris."
    )
    height = 300
    caption_lines = 3
    presets = {
        "Start": {"w": 1, "b": -4},
        "Double w": {"w": 2, "b": -4},
        "Double both": {"w": 2, "b": -8},
        "Timid": {"w": 2, "b": -9.5},
        "Bold": {"w": 10, "b": -47.5},
        "Backwards": {"w": -2, "b": 9.5},
    }
    shown = (1, 8)  # centimetres

    def __init__(self, predict_proba: Callable | None = None) -> None:
        self.student = StudentCode("predict_proba", predict_proba)
        X, self.y = iris(HARD_PAIR, ["petal length"])
        self.x, self.grid = X[:, 0], np.linspace(*self.shown, 281)
        self.places = piles(self.x, self.y)
        super().__init__(
            {
                "w": controls.slider("Weight w", 1, -2, 10, 0.1, ".1f"),
                "b": controls.slider("Bias b", -4, -50, 10, 0.5, ".1f"),
                "length": controls.slider("Test petal x (cm)", 5, *self.shown, 0.1, ".1f"),
            },
            rows=[["w", "b"], ["length"]],
        )

    def stage(self) -> None:
        ax = self.figure.subplots()
        self.all_moving(label_axes(ax, self.x, self.y, "probability $p$ of virginica"))
        self.xlim = ax.set_xlim(self.shown[0] - 0.1, self.shown[1] + 0.1)
        self.wrong = self.all_moving(ax.plot([], [], **flower_style(name) | _HOLLOW)[0] for name in HARD_PAIR)
        self.wrong[0].set_label("named wrongly")
        theirs = self._probabilities(1, -4, 5)[1] is not None
        label = "the course's" if theirs else None
        self.reference = self.moving(ax.plot([], [], color=GREY, lw=4.5, alpha=0.4, label=label)[0])
        self.curve = self.moving(ax.plot([], [], color=RED, label="yours" if theirs else "sigmoid")[0])
        self.boundary = self.moving(ax.axvline(0, color=INK, lw=1, linestyle=":", label="boundary"))
        self.dot = self.moving(ax.plot([], [], "D", color=INK, zorder=4, label="test petal")[0])
        legend_below(self.figure)

    def draw(self, w: float, b: float, length: float) -> str:
        ours, theirs = self._probabilities(w, b, length)
        p = ours if theirs is None else theirs
        m, agree = len(self.y), np.allclose(p, ours, atol=1e-6)
        wrong = ((p[:m] > 0.5) != self.y) | np.isnan(p[:m])
        for k, markers in enumerate(self.wrong):
            markers.set_data(*self.places[wrong & (self.y == k)].T)
        self.curve.set_data(self.grid, p[m:-1])
        self.reference.set_data(self.grid, ours[m:-1])
        self.reference.set_visible(theirs is not None)
        self.dot.set_data([length], p[-1:])
        boundary = _boundary(w, b)
        self.boundary.set_xdata([boundary] * 2)
        self.boundary.set_visible(agree)  # -b / w says nothing about a curve that is not the sigmoid

        numbers = f"σ(<b>{w:z.1f}</b> × {length:.1f} {'-' if b < 0 else '+'} <b>{abs(b):.1f}</b>)"
        result = f"σ({w * length + b:z.2f}) = <b>{ours[-1]:.3f}</b>"
        formula = f"<i>p</i> = σ(<i>wx</i> + <i>b</i>) = {numbers} = {result}".replace("-", "−")
        where = _boundary_in_words(w, b)
        left, right = self.xlim
        if not agree:
            where = f"Your code gives {p[-1]:.3g}, and its curve differs"
        elif boundary < left or boundary > right:
            where += f", off the picture to the {'left' if boundary < left else 'right'}"
        whose = self.student.note
        return f"{formula}<br>{where}: <b>{m - wrong.sum()} of {m}</b> flowers right.<br>{whose}"

    def _probabilities(self, w: float, b: float, length: float) -> tuple[Array, Array | None]:
        """The course's and the student's: for the flowers, then along the curve, then for the test petal."""
        problem = np.array([w], dtype=float), float(b), np.concatenate([self.x, self.grid, [length]])[:, None]
        ours = predict_proba(*problem)
        return ours, self.student.run(*problem, like=ours)


class Outlier(Explorer):
    """Moves the longest virginica petal, and fits both models afresh."""

    description = (
        "Explorer: one flower moves, and the best straight line and the best sigmoid are fitted again."
    )
    height = 320
    presets = {
        "As measured": {"length": 6.9, "mislabelled": False},
        "Giant": {"length": 50, "mislabelled": False},
        "Dwarf": {"length": 1, "mislabelled": False},
        "Mislabelled giant": {"length": 50, "mislabelled": True},
    }

    def __init__(self) -> None:
        X, y = iris(HARD_PAIR, ["petal length"])
        others = np.arange(len(y)) != X.argmax()
        self.x, self.y = X[others, 0], y[others]
        # The sigmoid does all its turning among the ordinary flowers, so the points crowd there.
        self.grid = np.append(np.linspace(0, 8, 161), np.linspace(8.5, 52, 30))
        super().__init__(
            {
                "length": controls.slider("Odd flower's petal (cm)", X.max(), 1, 50, 0.1, ".1f"),
                "mislabelled": controls.tick_box("Mislabel it as versicolor"),
            }
        )

    def stage(self) -> None:
        whole, close = self.figure.subplots(1, 2)
        self.panels = [self._panel(whole, "From afar"), self._panel(close, "Close up")]
        whole.set(xlim=(0, 52), ylim=(-1.25, 3))
        whole.set_yticks([-1, 0, 1, 2, 3], ["−1", "0", "1", "2", "3"])
        close.set(xlim=(2.5, 7.9), ylabel="")
        self.miss = self.moving(whole.plot([], [], ":", color=INK, lw=1.2, label="the line's miss")[0])
        crossing = {"color": INK, "markersize": 16, "markeredgewidth": 1.5, "label": "boundary"}
        self.boundaries = self.moving(close.plot([], [], "|", **crossing)[0])
        legend_below(self.figure)

    def _panel(self, ax: Axes, title: str) -> dict[str, Any]:
        for markers in label_axes(ax, self.x, self.y, "label, and fitted value"):
            markers.set(markeredgewidth=0, markersize=5)  # from afar, white edges would hide the colour
        ax.set_title(title)
        line, curve = ax.plot([], [], **LINE)[0], ax.plot([], [], color=RED, label="sigmoid")[0]
        flowers = [ax.plot([], [], **flower_style(species) | _LARGE)[0] for species in HARD_PAIR]
        self.all_moving([curve, line, *flowers])  # dashes on top, so that both show where they coincide
        return {"line": line, "curve": curve, "flowers": flowers}

    def draw(self, length: float, mislabelled: bool) -> str:
        label = 0 if mislabelled else 1
        x, y = np.append(self.x, length), np.append(self.y, label)
        slope, intercept = np.polyfit(x, y, 1)
        w, b = _best_sigmoid(x, y)
        for panel in self.panels:
            panel["line"].set_data(self.grid, slope * self.grid + intercept)
            panel["curve"].set_data(self.grid, sigmoid(w * self.grid + b))
            for k, flower in enumerate(panel["flowers"]):
                flower.set_data([length], [k])
                flower.set_visible(k == label)
        self.miss.set_data([length, length], [label, slope * length + intercept])

        # Each model says virginica where its own expression, weight * x + bias, is positive.
        rules = {"Straight line": (slope, intercept - 0.5), "Sigmoid": (w, b)}
        self.boundaries.set_data([_boundary(*rule) for rule in rules.values()], [0.5, 0.5])
        numbers = [f"slope {slope:z.3f}", f"<i>w</i> = {w:z.3f}, <i>b</i> = {b:z.2f}"]
        return "<br>".join(
            f"<b>{name}:</b> {fitted.replace('-', '−')}. {_boundary_in_words(weight, bias)}: "
            f"<b>{np.sum((weight * x + bias > 0) == y)} of {len(y)}</b> flowers right."
            for (name, (weight, bias)), fitted in zip(rules.items(), numbers, strict=True)
        )


def _best_sigmoid(x: Array, y: Array) -> tuple[float, float]:
    """The w and b of lowest cost. Newton's method needs at most 10 steps anywhere on the slider."""
    w, b = initialize_with_zeros(1)
    for _ in range(12):
        w, b = newton_step(w, b, x[:, None], y)
    return w[0], b


def _boundary(w: float, b: float) -> float:
    """The length at which w * x + b is 0. A slider's zero can be a rounding error away from 0."""
    return -b / w if abs(w) > 1e-9 else np.nan


def _boundary_in_words(w: float, b: float) -> str:
    boundary = _boundary(w, b)
    return "No boundary" if np.isnan(boundary) else f"Boundary at {boundary:z.2f} cm".replace("-", "−")
