"""Show a figure in a notebook, with a description for readers who cannot see it."""

import functools
import html
import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ParamSpec

from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

from lessons.plots.style import PIXEL_RATIO, course_style

P = ParamSpec("P")


def encode(figure: Figure, format: str, **options: Any) -> bytes:
    """The pixels on the figure's canvas, as an image file."""
    canvas: Any = figure.canvas
    pixels = Image.frombuffer("RGBX", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBX", 0, 1)
    file = io.BytesIO()
    (pixels if format == "jpeg" else pixels.convert("RGB")).save(file, format, **options)
    return file.getvalue()


def show(figure: Figure, description: str, also: dict[str, Any] | None = None, footnote: str = "") -> None:
    """Display the drawn figure as a PNG. `also` adds forms that a front end may prefer to it."""
    width, height = (side // PIXEL_RATIO for side in figure.canvas.get_width_height())
    bundle = {"image/png": encode(figure, "png", compress_level=3), "text/plain": description}
    metadata = {"image/png": {"width": width, "height": height, "alt": description}}
    display(bundle | (also or {}), metadata=metadata, raw=True)
    # JupyterLab ignores an image's "alt", so screen readers get an element of their own.
    label = f'<span role="img" aria-label="{html.escape(description)}"></span>'
    display({"text/html": label + footnote}, raw=True)


@dataclass
class Picture:
    """Holds a recipe and no pixels, because IPython keeps every cell's result for the kernel's life."""

    build: Callable[[], Figure]
    description: str

    def draw(self) -> Figure:
        with course_style():
            figure = self.build()
            figure.canvas.draw()
        return figure

    @functools.cached_property
    def figure(self) -> Figure:
        """A drawing that is kept, for inspecting or saving."""
        return self.draw()

    def _ipython_display_(self) -> None:
        show(self.draw(), self.description)


def picture(description: str) -> Callable[[Callable[P, Figure]], Callable[P, Picture]]:
    """Decorate a function that builds a figure, so that it returns a Picture in the course's style."""

    def decorate(build: Callable[P, Figure]) -> Callable[P, Picture]:
        @functools.wraps(build)
        def describe(*args: P.args, **kwargs: P.kwargs) -> Picture:
            return Picture(functools.partial(build, *args, **kwargs), description)

        return describe

    return decorate
