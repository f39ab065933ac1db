"""The live figure behind every explorer.

One figure is kept for the explorer's life. A slider repaints only the artists that move, over a saved
backdrop, and sends the pixels to an Image widget.
"""

import html
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar, TypeVar

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from matplotlib.artist import Artist

from lessons.explorers.controls import button
from lessons.plots.picture import encode, show
from lessons.plots.style import HEIGHT, WIDTH, course_style, new_figure

A = TypeVar("A", bound=Artist)
_VIEW = "application/vnd.jupyter.widget-view+json"

# A saved notebook keeps this line but not the widget, whose style sheet hides the line while it is alive.
_STILL = (
    '<small class="lessons-still">No working controls above? An explorer needs a running kernel: '
    "in JupyterLab, choose Run ▸ Run All Cells.</small>"
)
_STYLE = """<style>
.jp-OutputArea:has(.lessons-explorer:not(.jupyter-widgets-disconnected)) .lessons-still { display: none }
.lessons-explorer .widget-html-content { line-height: 1.45 !important }
.lessons-explorer .widget-readout { flex: none; width: 4.6em; min-width: 0 }
</style>"""


class Explorer:
    """A subclass names its controls, builds the figure in `stage`, and moves its artists in `draw`."""

    description: ClassVar[str]  # what the picture shows, in a fixed sentence
    staged_by: ClassVar[Sequence[str]] = ()  # controls that change the backdrop: slower, so not sliders
    presets: ClassVar[dict[str, dict[str, Any]]] = {}  # a button's label, and the values it sets
    height: ClassVar[int] = HEIGHT
    caption_lines: ClassVar[int] = 2  # room kept for the caption, so that the page never jumps

    _displayed: ClassVar[dict[str, tuple[object, list["Explorer"]]]] = {}

    def __init__(self, controls: dict[str, Any], rows: Sequence[Sequence[Any]] | None = None) -> None:
        """`rows` lays out controls, by name, and other widgets. By default the controls share one row."""
        self.controls = controls
        self.figure = new_figure(height=self.height)
        self.error: Exception | None = None
        self._moving: list[Artist] = []
        self._staged_for: list[Any] | None = None
        self.holding = False

        shape = {"width": "100%", "margin": "4px 0"}
        self.image = widgets.Image(format="jpeg", width=WIDTH, height=self.height, layout=shape)
        self.caption = widgets.HTML(layout={"min_height": f"{1.45 * self.caption_lines + 0.2:.2f}em"})
        lines = [
            [controls[item] if isinstance(item, str) else item for item in row]
            for row in rows or [list(controls)]
        ]
        if self.presets:
            buttons = [button(label, partial(self.set, **values)) for label, values in self.presets.items()]
            lines.insert(0, [widgets.Label("Show me"), *buttons])
        boxes = [widgets.HBox(line, layout={"flex_flow": "row wrap", "grid_gap": "0 6px"}) for line in lines]
        style = widgets.HTML(_STYLE, layout={"display": "none"})
        self.widget = widgets.VBox(
            [*boxes, self.image, self.caption, style], layout={"max_width": f"{WIDTH}px"}
        )
        self.widget.add_class("lessons-explorer")

        for control in controls.values():
            control.observe(lambda _: self.refresh(), "value")
        self.refresh()

    def stage(self, *args: Any, **staging_values: Any) -> None:
        """Fill the empty `self.figure`, with fixed axis limits. Pass what will move to `self.moving`."""
        raise NotImplementedError

    def draw(self, *args: Any, **values: Any) -> str:
        """Update the moving artists from the controls' values, and return the caption as HTML."""
        raise NotImplementedError

    def moving(self, artist: A) -> A:
        """Mark an artist as one that `draw` changes, or that must be repainted over one."""
        self._moving.append(artist)
        return artist

    def all_moving(self, artists: Iterable[A]) -> list[A]:
        return [self.moving(artist) for artist in artists]

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Move several controls, and redraw once."""
        with self.together():
            for name, value in values.items():
                self.controls[name].value = value

    @contextmanager
    def together(self, *, restage: bool = False) -> Iterator[None]:
        """Put off redrawing until the block ends."""
        self.holding = True
        try:
            yield
        finally:
            self.holding = False
        if restage:
            self._staged_for = None
        self.refresh()

    def refresh(self) -> None:
        if self.holding:
            return
        try:
            self.error = None
            self._paint()
            # Unsubsampled colour keeps lines and text crisp, and JPEG encodes far faster than PNG.
            self.image.value = encode(self.figure, "jpeg", quality=90, subsampling=0)
        except Exception as error:  # Jupyter would hide it in a log, and the explorer would seem dead
            self.error = error
            reason = as_text(f"{type(error).__name__}: {error}")
            self.caption.value = f"<b>This setting could not be drawn.</b> {reason} Try another."

    def _paint(self) -> None:
        values = self.values
        canvas: Any = self.figure.canvas
        if (staging := [values[name] for name in self.staged_by]) != self._staged_for:
            self._staged_for = None
            self._restage(dict(zip(self.staged_by, staging, strict=True)))
            self._staged_for = staging
        self.caption.value = self.draw(**values)  # the browser lays it out while we paint
        canvas.restore_region(self._backdrop)
        for artist in self._moving:
            self.figure.draw_artist(artist)

    def _restage(self, staging: dict[str, Any]) -> None:
        canvas: Any = self.figure.canvas
        self._moving = []
        with course_style():
            self.figure.clear()
            self.stage(**staging)
            self._moving.sort(key=Artist.get_zorder)
            for artist in self._moving:
                artist.set_animated(True)  # leaves it out of the backdrop
            canvas.draw()
        self._backdrop = canvas.copy_from_bbox(self.figure.bbox)

    def close(self) -> None:
        """Free the widgets, which ipywidgets would otherwise keep for the kernel's life."""
        for widget in list(_family(self.widget)):
            widget.close()
        vars(self).clear()  # IPython keeps every cell's result, so let go of the figure too

    def _ipython_display_(self) -> None:
        self._replace_earlier_run()
        view = {_VIEW: self.widget._repr_mimebundle_()[_VIEW]}
        show(self.figure, self.description, also=view, footnote=_STILL)

    def _replace_earlier_run(self) -> None:
        request = getattr(get_ipython(), "parent_header", {})
        cell = request.get("metadata", {}).get("cellId", type(self).__name__)
        run, explorers = self._displayed.get(cell, (None, []))
        if run != request.get("msg_id"):
            for explorer in explorers:
                if explorer is not self and vars(explorer):
                    explorer.close()
            explorers = []
        self._displayed[cell] = request.get("msg_id"), [*explorers, self]


def _family(widget: Any) -> Iterator[Any]:
    yield widget
    for member in (
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ):
        if member is not None:
            yield from _family(member)


def as_text(text: object) -> str:
    """Someone else's words, safe for a caption: neither HTML nor MathJax reads inside the element."""
    return f"<code>{html.escape(str(text))}</code>"
