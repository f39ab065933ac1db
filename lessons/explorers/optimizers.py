"""Lesson 09: four optimisers race down one surface."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessons import newton
from lessons.descent import initialize_with_zeros, optimize
from lessons.explorers import controls
from lessons.explorers.live import Explorer
from lessons.explorers.student import StudentCode
from lessons.flowers import HARD_PAIR, iris
from lessons.logistic import cost, propagate
from lessons.notation import Array
from lessons.optimizers import minibatch_descent, momentum_descent
from lessons.pipeline import standardize
from lessons.plots.optimizers import METHODS, gap_axes
from lessons.plots.parts import cost_contours, legend_below
from lessons.plots.style import GREY, INK
from lessons.runs import CLOSE

EPOCHS = 50
FLOOR = -8  # a cost within 10**FLOOR of the lowest is drawn along the foot of the axes
RACERS = ("plain descent", "mini-batches", "momentum", "Newton")

# The map's limits for w and for b, and its contours.
MAPS = {
    "Standardised": ((-0.6, 17), (-3, 3), [0.17, 0.2, 0.3, 0.5]),
    "In centimetres": ((-3, 13), (-52, 5), [0.3, 3, 10, 20]),
}
_START = {"units": "Standardised", "rate": 1, "beta": 0.8, "batch_size": 10, "epoch": EPOCHS}


class Race(Explorer):
    """Given the student's `newton_step`, it is their code that runs in Newton's lane."""

    description = (
        "Explorer: plain descent, mini-batches, momentum and Newton's method race down one cost surface."
    )
    staged_by = ["units"]
    height = 310
    caption_lines = 3
    presets = {
        "Start": _START,
        "Heavy ball": _START | {"beta": 0.95},
        "Jitter": _START | {"rate": 10**0.5, "batch_size": 5},
        "Centimetres": _START | {"units": "In centimetres", "rate": 10**-0.55},
    }

    def __init__(self, newton_step: Callable | None = None) -> None:
        self.student = StudentCode("newton_step", newton_step)
        epoch = controls.whole_slider("Epoch", EPOCHS, 0, EPOCHS)
        super().__init__(
            {
                "units": controls.choice("Petal length", list(MAPS)),
                "rate": controls.log_slider("Rate", 1, 10**-1.5, 10**0.5),
                "beta": controls.slider("Momentum", 0.8, 0, 0.95, 0.05),
                "batch_size": controls.whole_slider("Batch size", 10, 5, 100),
                "epoch": epoch,
            },
            rows=[["rate", "beta", "batch_size"], ["epoch", controls.player(epoch), "units"]],
        )

    def stage(self, units: str) -> None:
        X, self.y = iris(HARD_PAIR, ["petal length"])
        self.X = standardize(X, X)[0] if units == "Standardised" else X
        course = self._newton(None)
        theirs = self._newton(self.student)
        self.lowest = course[-1, 2]
        self.tracks = {"Newton": theirs}  # a track has a row of w, b and J for each epoch
        self.settings: dict[str, tuple] = {}

        ground, curve = self.figure.subplots(1, 2, width_ratios=[5, 4])
        w_limits, b_limits, levels = MAPS[units]
        ground.set(title="The paths, seen from above", xlim=w_limits, ylim=b_limits)
        cost_contours(ground, self.X, self.y, levels)
        curve.set_title("How far each has still to fall")
        gap_axes(curve, EPOCHS, FLOOR, 300)
        curve.axhline(CLOSE, color=GREY, linestyle=":", linewidth=1.2, label="finish line")
        if not np.allclose(theirs, course):
            faint: dict[str, Any] = METHODS["Newton"] | {"alpha": 0.3, "linestyle": ":", "marker": "o"}
            ground.plot(*course[:, :2].T, **faint)
            curve.plot(self._gaps(course), label="the course's Newton", **faint)

        self.paths = {
            name: self.moving(ground.plot([], [], label=name, **METHODS[name])[0]) for name in RACERS
        }
        self.curves = {name: self.moving(curve.plot([], [], **METHODS[name])[0]) for name in RACERS}
        self.heads = {
            name: self.moving(ground.plot([], [], "o", color=METHODS[name]["color"], mec="white", ms=7)[0])
            for name in RACERS[:-1]
        }
        self.curves["Newton"].set_markevery(slice(8))
        self.moving(ground.plot(*course[-1, :2], "+", color=INK, ms=14, mew=1.4, label="bottom")[0])
        legend_below(self.figure)

    def draw(self, units: str, rate: float, beta: float, batch_size: int, epoch: int) -> str:
        self._train("plain descent", optimize, rate)
        self._train("mini-batches", _seeded_minibatch_descent, rate, batch_size)
        self._train("momentum", momentum_descent, rate, beta)
        low, high = np.transpose(MAPS[units][:2])
        results, away = [], []
        for name in RACERS:
            track = self.tracks[name][: epoch + 1]
            gaps = self._gaps(self.tracks[name])
            self.paths[name].set_data(track[:, 0], track[:, 1])
            self.curves[name].set_data(np.arange(epoch + 1), gaps[: epoch + 1])
            if name in self.heads:
                self.heads[name].set_data(track[-1:, 0], track[-1:, 1])
            results.append(f"{name}: {_standing(gaps, epoch)}")
            if ((track[:, :2] < low) | (track[:, :2] > high)).any():
                away.append(name)
        left = f" Off the map: {', '.join(away)}." if away else ""
        return f"Epoch {epoch} · {' · '.join(results)}.{left}<br>{self.student.note}"

    def _gaps(self, track: Array) -> Array:
        return np.maximum(track[:, 2] - self.lowest, 10.0**FLOOR)

    def _train(self, name: str, descend: Callable, *settings: float) -> None:
        if self.settings.get(name) == settings:
            return
        track = []

        def propagate_and_note(w: Array, b: float, X: Array, y: Array) -> tuple[Array, float, float]:
            dw, db, J = propagate(w, b, X, y)
            if X is self.X:  # not a batch
                track.append((w[0], b, J))
            return dw, db, J

        descend(*initialize_with_zeros(1), self.X, self.y, EPOCHS, *settings, propagate=propagate_and_note)
        self.tracks[name], self.settings[name] = np.array(track), settings

    def _newton(self, student: StudentCode | None) -> Array:
        points: list[Any] = [initialize_with_zeros(1)]
        for _ in range(EPOCHS):
            w, b = points[-1]
            if student is None:
                points.append(newton.newton_step(w, b, self.X, self.y))
            elif (point := student.run(w, float(b), self.X, self.y, like=(w, b))) is not None:
                points.append(point)
            else:
                return self._newton(None)
        with np.errstate(all="ignore"):  # a student's weights can be anything
            return np.array([(w[0], b, cost(w, b, self.X, self.y)) for w, b in points])


def _standing(gaps: Array, epoch: int) -> str:
    """A run has arrived only if it stays, so a dip below the line in the last few epochs does not count."""
    arrival = np.flatnonzero(~(gaps < CLOSE))[-1] + 1
    if arrival <= min(epoch, EPOCHS - 5):
        return f"<b>arrived at epoch {arrival}</b>"
    return "below the line, for now" if gaps[epoch] < CLOSE else f"{gaps[epoch]:.3f} to go"


def _seeded_minibatch_descent(*arguments: Any, **options: Any) -> Any:
    """The same shuffles at every setting, so that the picture changes only through the sliders."""
    return minibatch_descent(*arguments, rng=np.random.default_rng(0), **options)  # type: ignore[misc]
