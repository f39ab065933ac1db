"""Lesson 05: any two species, any two features, and three ways to scale them."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from lessons.descent import initialize_with_zeros
from lessons.explorers import controls
from lessons.explorers.live import Explorer
from lessons.explorers.verdict import Judge
from lessons.flowers import FEATURES, SPECIES, iris
from lessons.logistic import predict, scores
from lessons.plots.parts import cost_axes, feature_axes, legend_below, lowest_cost_line, scatter_flowers
from lessons.plots.shading import ProbabilityShading
from lessons.plots.style import COLOURS, RED
from lessons.runs import record

SPECIES_PAIRS = {", ".join(pair): pair for pair in reversed(list(combinations(SPECIES, 2)))}
FEATURE_PAIRS = {", ".join(pair): pair for pair in reversed(list(combinations(FEATURES, 2)))}

_PETALS = {"species": "versicolor, virginica", "features": "petal length, petal width"}


class Boundary(Explorer):
    """Trains on the scaled features, and always draws the result in centimetres."""

    description = "Explorer: the cost curve and the boundary for chosen species, features and scaling."
    staged_by = ["species", "features", "scaling"]
    height = 320
    steps = 500
    presets = {
        "Centimetres": _PETALS | {"scaling": "none", "rate": 0.251},
        "Centred": _PETALS | {"scaling": "centred", "rate": 3.98},
        "Standardised": _PETALS | {"scaling": "standardised", "rate": 3.98},
        "Sepals": _PETALS
        | {"features": "sepal length, sepal width", "scaling": "standardised", "rate": 3.98},
        "Setosa": _PETALS | {"species": "setosa, versicolor", "scaling": "standardised", "rate": 3.98},
    }

    def __init__(self) -> None:
        super().__init__(
            {
                "species": controls.choice("Species", list(SPECIES_PAIRS)),
                "features": controls.choice("Features", list(FEATURE_PAIRS)),
                "scaling": controls.choice("Scaling", ["none", "centred", "standardised"]),
                "rate": controls.log_slider("Learning rate", 0.251, 0.01, 100),
            },
            rows=[["species", "features", "scaling"], ["rate"]],
        )

    def stage(self, species: str, features: str, scaling: str) -> None:
        names, measurements = SPECIES_PAIRS[species], FEATURE_PAIRS[features]
        centimetres, self.y = iris(names, measurements)
        self.shift = np.zeros(2) if scaling == "none" else centimetres.mean(axis=0)
        self.spread = centimetres.std(axis=0) if scaling == "standardised" else np.ones(2)
        self.X = (centimetres - self.shift) / self.spread
        self.judge = Judge(self.X, self.y)

        curve, plane = self.figure.subplots(1, 2)
        curve.set_title("The cost, step by step")
        cost_axes(curve, self.steps, 3000 if scaling == "none" else 30)
        if not self.judge.separable:
            lowest_cost_line(curve, self.judge.lowest_cost)
        self.curve = self.moving(curve.plot([], [], color=RED, lw=1.4, label="this run")[0])

        plane.set_title(f"The boundary after {self.steps} steps")
        feature_axes(plane, centimetres, measurements)
        self.shading = ProbabilityShading(plane, [COLOURS[name] for name in names])
        self.all_moving([*self.shading.artists, *scatter_flowers(plane, centimetres, self.y, names)])
        legend_below(self.figure)

    def draw(self, species: str, features: str, scaling: str, rate: float) -> str:
        run = record(*initialize_with_zeros(2), self.X, self.y, self.steps, rate)
        right = np.sum(predict(run.weights[-1], run.biases[-1], self.X) == self.y)
        weights = run.weights / self.spread  # in centimetres from here on, the verdict's lengths included
        run = replace(run, weights=weights, biases=run.biases - weights @ self.shift)
        w, b = run.weights[-1], run.biases[-1]
        self.curve.set_data(np.arange(self.steps + 1), run.costs)
        self.shading.update(scores(w, b, self.shading.points))
        in_centimetres = f"<i>w</i> = ({w[0]:z.2f}, {w[1]:z.2f}) and <i>b</i> = {b:z.2f}"
        return (
            f"{self.judge.verdict(run)}<br>"
            f"In centimetres, the model is {in_centimetres}. It gets {right} of {len(self.y)} flowers right."
        )
