"""The usual ways to put a slider on a figure, each doing the flagship's training and drawing."""

from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np

import lessons
from lessons.flowers import HARD_PAIR, PETALS
from lessons.plots.parts import cost_axes, feature_axes, scatter_flowers
from lessons.plots.picture import encode
from lessons.plots.shading import ProbabilityShading
from lessons.plots.style import BLUE, ORANGE

RAW, y = lessons.iris(HARD_PAIR, PETALS)
X, _ = lessons.standardize(RAW, RAW)


def rate_slider() -> Any:
    return widgets.FloatLogSlider(0.01, min=-3, max=3, step=0.05, description="Learning rate")


class Panels:
    """The flagship's artists, at pixel ratio 1 and with a fixed layout, which spares the baselines work."""

    def __init__(self) -> None:
        self.figure, (left, right) = plt.subplots(1, 2, figsize=(8.8, 3.2), dpi=100)
        cost_axes(left, 500, 50)
        (self.curve,) = left.plot([], [])
        feature_axes(right, X, PETALS, "standardised")
        self.shading = ProbabilityShading(right, [BLUE, ORANGE])
        scatter_flowers(right, X, y, HARD_PAIR)

    def train(self, rate: float) -> None:
        w, b, costs = lessons.optimize(np.zeros(2), 0.0, X, y, 500, rate)
        self.curve.set_data(np.arange(501), costs)
        self.shading.update(self.shading.points @ w + b)


def interact() -> Any:
    def redraw(rate: float) -> None:
        Panels().train(rate)
        plt.show()

    return widgets.interactive(redraw, rate=rate_slider())


def ipympl() -> Any:
    """Needs `%matplotlib widget`."""
    with plt.ioff():
        panels, slider = Panels(), rate_slider()

    def redraw(change: Any) -> None:
        panels.train(change.new)
        panels.figure.canvas.draw_idle()

    slider.observe(redraw, "value")
    return widgets.VBox([slider, panels.figure.canvas])


def floor() -> Any:
    """An Image widget that swaps two ready-made pictures."""
    plt.switch_backend("agg")
    panels, slider, pictures = Panels(), rate_slider(), []
    for rate in (0.01, 300):
        panels.train(rate)
        panels.figure.canvas.draw()
        pictures.append(encode(panels.figure, "jpeg", quality=90))
    image = widgets.Image(value=pictures[0], format="jpeg")
    slider.observe(lambda _: setattr(image, "value", pictures[image.value == pictures[0]]), "value")
    return widgets.VBox([slider, image])
