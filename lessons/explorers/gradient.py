"""Lesson 03: where the gradient points, and how well it can be measured."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from lessons.explorers import controls
from lessons.explorers.live import Explorer
from lessons.flowers import standardized_lengths
from lessons.logistic import propagate
from lessons.notation import Array
from lessons.plots.gradient import true_map
from lessons.plots.parts import legend_below, surface
from lessons.plots.shading import Plane
from lessons.plots.style import GREY, INK, PURPLE, RED

ARROW = 2.8  # the length of every arrow on the map: true gradients would be too short to see


def arrow(w: float, b: float, angle: float) -> Array:
    """The corners of an arrow from (w, b), as one line."""
    outline = np.array([0, 1, 0.8 + 0.11j, 1, 0.8 - 0.11j])  # multiplying by e^(i angle) turns it
    corners = complex(w, b) + ARROW * np.exp(1j * angle) * outline
    return np.array([corners.real, corners.imag])


class Compass(Explorer):
    description = "Explorer: the gradient as an arrow on the cost map, beside the slope in every direction."
    presets = {
        "All zeros": {"w": 0, "b": 0},
        "On the valley wall": {"w": 12, "b": 4.3},
        "Near the bottom": {"w": 7, "b": 0.4},
        "Backwards": {"w": -3, "b": -1},
    }

    def __init__(self) -> None:
        self.X, self.y = standardized_lengths()
        super().__init__(
            {
                "w": controls.slider("Weight w", 0, -3, 12, 0.1, ".1f"),
                "b": controls.slider("Bias b", 0, -5, 5, 0.1, ".1f"),
                "heading": controls.whole_slider("Heading (°)", 135, 0, 360),
            }
        )

    def stage(self) -> None:
        ground, slopes = self.figure.subplots(1, 2)
        true_map(ground, self.X, self.y)
        ground.set_title("Where you stand")
        self.plane = Plane(ground, 90)
        self.costs = surface(self.plane.x1, self.plane.x2, self.X, self.y)
        self.contour = self.moving(ground.plot([], [], color=INK, lw=1.1, label="your contour")[0])
        self.downhill = self.moving(ground.plot([], [], color=RED, lw=2.4, label="minus the gradient")[0])
        (facing,) = ground.plot([], [], "D-", color=PURPLE, lw=1.3, ms=5, markevery=[1], label="your heading")
        self.facing = self.moving(facing)
        self.place = self.moving(ground.plot([], [], "o", color=INK)[0])
        bottom = self.plane.points[self.costs.argmin()]
        self.moving(ground.plot(*bottom, "+", color=INK, ms=11, mew=1.6, label="bottom")[0])

        slopes.set(title="The slope as you turn on the spot", ylabel="slope (below 0 is downhill)")
        slopes.set(xlabel="heading (degrees anticlockwise from the $w$ axis)", xticks=range(0, 361, 90))
        slopes.set(xlim=(-8, 368), ylim=(-0.85, 0.85))
        slopes.axhline(0, color=GREY, linewidth=0.8)
        self.wave = self.moving(slopes.plot([], [], color=GREY)[0])
        self.steepest = self.moving(slopes.plot([], [], "v", color=RED, ms=9, label="steepest way down")[0])
        self.felt = self.moving(slopes.plot([], [], "D", color=PURPLE, ms=6)[0])
        legend_below(self.figure)

    def draw(self, w: float, b: float, heading: int) -> str:
        (dw,), db, J = propagate(np.array([w]), b, self.X, self.y)
        downhill, steepness = np.degrees(np.arctan2(-db, -dw)) % 360, np.hypot(dw, db)
        self.place.set_data([w], [b])
        self.contour.set_data(self.plane.zero_line(self.costs - J))
        self.downhill.set_data(arrow(w, b, np.radians(downhill)))
        self.facing.set_data(arrow(w, b, np.radians(heading))[:, :2])

        headings = np.arange(361)
        slopes = dw * np.cos(np.radians(headings)) + db * np.sin(np.radians(headings))
        self.wave.set_data(headings, slopes)
        self.steepest.set_data([downhill], [-steepness])
        self.felt.set_data([heading], [slopes[heading]])
        return (
            f"Cost {J:.3f}. The gradient is ({dw:z.3f}, {db:z.3f}), and its length is {steepness:.3f}. "
            f"The steepest way down is at {round(downhill) % 360}°.<br>"
            f"On your heading, {heading}°, the slope is <b>{slopes[heading]:z.3f}</b>."
        ).replace("-", "−")


class Nudge(Explorer):
    description = (
        "Explorer: the cost under a magnifying glass, beside the error of a slope measured with nudge h."
    )
    presets = {"Large": {"h": 1}, "Small": {"h": 1e-5}, "Tiny": {"h": 1e-15}}
    height = 320
    w, b = 1.0, 0.0

    def __init__(self) -> None:
        self.X, self.y = standardized_lengths()
        (self.slope,), _, _ = propagate(np.array([self.w]), self.b, self.X, self.y)
        super().__init__({"h": controls.log_slider("Nudge h", 1, 1e-15, 1, step=0.25, format=".1e")})

    def stage(self) -> None:
        lens, errors = self.figure.subplots(1, 2)
        lens.set(title="The cost, magnified $1/h$ times", ylabel="change in cost, divided by $h$")
        lens.set_xticks([-1, 0, 1], ["$w - h$", "$w$", "$w + h$"])
        lens.set(xlabel="weight", xlim=(-1.2, 1.2), ylim=(-0.4, 0.45))
        self.across = np.linspace(-1.2, 1.2, 145)
        self.ground = self.moving(lens.plot([], [], color=GREY, lw=4, alpha=0.45, label="the cost")[0])
        true_slope = self.slope * self.across
        self.moving(lens.plot(self.across, true_slope, ":", color=INK, lw=1.2, label="true slope")[0])
        self.central_line, self.one_sided_line = self._both_methods(lens, markevery=None)

        errors.set(title="How wrong the measured slope is", xscale="log", yscale="log")
        errors.set(xlabel="nudge $h$", ylabel="gap from the true slope", xlim=(3e-16, 3), ylim=(1e-14, 1))
        errors.set(xticks=[1e-15, 1e-10, 1e-5, 1], yticks=[1e-12, 1e-8, 1e-4, 1])
        errors.minorticks_off()
        self.central_errors, self.one_sided_errors = self._both_methods(errors, markevery=[-1])
        legend_below(self.figure)

    def _both_methods(self, ax: Axes, markevery: list[int] | None) -> list[Line2D]:
        central = ax.plot([], [], "o-", color=RED, lw=1.4, markevery=markevery, label="central")
        one_sided = ax.plot([], [], "s--", color=PURPLE, lw=1.4, ms=4, markevery=markevery, label="one-sided")
        return self.all_moving(central + one_sided)

    def draw(self, h: float) -> str:
        self.ground.set_data(self.across, self._rise(self.across * h) / h)
        # The curves stop at h, so that what smaller nudges do is left for the student to find.
        nudges = np.geomspace(1, h, round(-4 * np.log10(h)) + 1)
        ahead, behind = self._rise(nudges) / nudges, self._rise(-nudges) / nudges
        one_sided, central = ahead, (ahead - behind) / 2
        self.one_sided_line.set_data([0, 1], [0, ahead[-1]])
        self.central_line.set_data([-1, 1], [behind[-1], ahead[-1]])
        self.one_sided_errors.set_data(nudges, abs(one_sided - self.slope))
        self.central_errors.set_data(nudges, abs(central - self.slope))
        return (
            f"At <i>w</i> = {self.w:g}, <i>b</i> = {self.b:g}, the true slope is {self.slope:.12f}.<br>"
            f"Central: {self._report(central[-1])}. One-sided: {self._report(one_sided[-1])}."
        ).replace(" -", " −")

    def _rise(self, changes: Array) -> Array:
        """How much the cost rises with each change to w."""
        costs = surface(self.w + np.append(changes, 0), np.array(self.b), self.X, self.y)
        return costs[:-1] - costs[-1]

    def _report(self, measured: float) -> str:
        return f"{measured:.12f}, <b>off by {abs(measured - self.slope):.1e}</b>"
