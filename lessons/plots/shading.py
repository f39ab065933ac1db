"""Colour the plane by what a model predicts. Polygons redraw far faster than an image does."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from lessons.notation import Array
from lessons.plots.style import INK

BAND_EDGES = np.array([0.1, 0.3, 0.5, 0.7, 0.9])  # the probabilities at which the shade changes
_NOTHING = Path(np.empty((0, 2)))


def tint(colour: str, strength: float) -> tuple[float, ...]:
    return tuple(1 - strength * (1 - channel) for channel in to_rgb(colour))


class Plane:
    """A grid over the axes' current limits. Two points a side are exact for a straight boundary."""

    def __init__(self, ax: Axes, size: int = 2) -> None:
        self.x1, self.x2 = np.meshgrid(np.linspace(*ax.get_xlim(), size), np.linspace(*ax.get_ylim(), size))
        self.points = np.column_stack([self.x1.ravel(), self.x2.ravel()])

    def zero_line(self, values: Array) -> Array:
        """The x1 and x2 of the curve on which the values, one per point, are 0."""
        curve = self._contours(values).lines(0)[0][0]
        return np.empty((2, 0)) if curve is None else curve.T

    def between(self, values: Array, levels: Sequence[float]) -> list[Path]:
        """The region between each level and the next."""
        regions = self._contours(values).multi_filled(levels)
        return [_NOTHING if points is None else Path(points, codes) for (points,), (codes,) in regions]

    def _contours(self, values: Array) -> Any:
        grid = values.reshape(self.x1.shape)
        return contour_generator(
            self.x1, self.x2, grid, line_type="ChunkCombinedNan", fill_type="ChunkCombinedCode"
        )


class _Shading:
    def __init__(self, ax: Axes, tints: Sequence[tuple[float, ...]], size: int) -> None:
        self.plane = Plane(ax, size)
        self.points = self.plane.points
        self.patches = [
            PathPatch(_NOTHING, color=shade, linewidth=0, antialiased=False, zorder=0) for shade in tints
        ]
        for patch in self.patches:
            ax.add_artist(patch)
        self.boundary: Line2D = ax.plot([], [], color=INK, linewidth=1.6, label="boundary")[0]
        self.artists = [*self.patches, self.boundary]


class ProbabilityShading(_Shading):
    """Bands of probability for two classes, and the boundary between them."""

    def __init__(self, ax: Axes, colours: Sequence[str], size: int = 2) -> None:
        strengths = [0.26, 0.15, 0.06]
        tints = [tint(colours[0], s) for s in strengths] + [tint(colours[1], s) for s in reversed(strengths)]
        super().__init__(ax, tints, size)

    def update(self, z: Array) -> None:
        """z holds the score of each of `points`."""
        levels = [-np.inf, *np.log(BAND_EDGES / (1 - BAND_EDGES)), np.inf]
        regions = self.plane.between(z, levels) if z.any() else [_NOTHING] * len(self.patches)
        for patch, region in zip(self.patches, regions, strict=True):
            patch.set_path(region)
        self.boundary.set_data(self.plane.zero_line(z))


class RegionShading(_Shading):
    """For each of K classes, the region in which its score is the largest."""

    def __init__(self, ax: Axes, colours: Sequence[str], size: int = 120) -> None:
        super().__init__(ax, [tint(colour, 0.22) for colour in colours], size)

    def update(self, Z: Array) -> None:
        """Z holds a row of scores for each of `points`."""
        by_class, borders = np.ascontiguousarray(Z.T), []
        for k, patch in enumerate(self.patches):
            lead = by_class[k] - np.delete(by_class, k, axis=0).max(axis=0)
            patch.set_path(self.plane.between(lead, [0, np.inf])[0])
            borders += [self.plane.zero_line(lead), np.full((2, 1), np.nan)]
        self.boundary.set_data(np.hstack(borders))
