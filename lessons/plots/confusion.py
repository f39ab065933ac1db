"""A confusion matrix, drawn on given axes."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from lessons.notation import Array
from lessons.plots.shading import tint
from lessons.plots.style import GREY, PALE, RED


class ConfusionGrid:
    """One cell per count, grey if right and red if wrong, and deeper for a larger share of its row."""

    def __init__(self, ax: Axes, class_names: Sequence[str], font_size: float = 14) -> None:
        K = len(class_names)
        ax.set_xticks(range(K), class_names, parse_math=False)
        ax.set_yticks(range(K), class_names, parse_math=False)
        ax.set(xlabel="predicted class", ylabel="true class", xlim=(-0.5, K - 0.5), ylim=(K - 0.5, -0.5))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)

        places = list(np.ndindex(K, K))
        self.cells = [Rectangle((j - 0.5, i - 0.5), 1, 1, edgecolor=PALE, clip_on=False) for i, j in places]
        for cell in self.cells:
            ax.add_artist(cell)
        self.numbers = [ax.text(j, i, "", ha="center", va="center", size=font_size) for i, j in places]
        self.artists = [*self.cells, *self.numbers]

    def update(self, counts: Array) -> None:
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        for (i, j), cell, number in zip(np.ndindex(counts.shape), self.cells, self.numbers, strict=True):
            cell.set(facecolor=tint(GREY if i == j else RED, 0.45 * shares[i, j] ** 0.5))
            number.set_text(f"{counts[i, j]:,}")
