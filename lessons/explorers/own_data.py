"""Lesson 10: train on any table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from lessons.data.loader import Data, default_features, last_column, prepare
from lessons.data.tables import Table, read_file, read_table
from lessons.estimator.odds import odds_ratios
from lessons.estimator.trial import trial
from lessons.explorers import controls
from lessons.explorers.live import Explorer, as_text
from lessons.explorers.upload import uploader
from lessons.files import PENGUINS
from lessons.plots.own_data import boundary_panel, class_tags, confusion_panel, cost_panel

MOST_RATIOS = 100
EXAMPLES = {
    "Penguins": ("sex", None),
    "Flippers": ("sex", ["flipper_length_mm"]),
    "Flippers and mass": ("sex", ["flipper_length_mm", "body_mass_g"]),
    "Species": ("species", None),
}

# Users' words sit in <code>, which MathJax skips. Here they should look like any others.
_STYLE = """<style>
.lessons-report code { font: inherit !important; background: none !important; padding: 0 !important;
  color: inherit !important; white-space: normal !important; overflow-wrap: anywhere }
.lessons-report section { flex: 1 1 50%; min-width: 0; height: 12.8em; line-height: 1.25; overflow-y: auto }
.lessons-report table { width: 100%; border-collapse: collapse }
.lessons-report :is(td, th) { padding: 0 0.5em 0 0; text-align: left }
.lessons-report :is(td + td, th:first-child, th:last-child) { white-space: nowrap }
.lessons-report ul { margin: 0; padding-left: 1.2em }
.lessons-features option { float: left; margin: 2px; padding: 1px 6px; border-radius: 4px }
</style>"""


class OwnData(Explorer):
    """Each choice settles those after it: the file, the target, the features, then the two to draw."""

    description = (
        "Explorer: choose a file, a target and features, and see the cost curve, "
        "the confusion matrix and the boundary of a model trained on them."
    )
    staged_by = ["across", "up"]
    height = 210
    caption_lines = 1

    def __init__(self) -> None:
        self.table: Table | None = None
        self.data: Data | None = None
        self.source, self.left_out = "", list[str]()
        self.report = widgets.HTML().add_class("lessons-report")
        self.path = widgets.Text(
            placeholder="or type a path, then Enter", continuous_update=False, layout={"flex": "1 1 150px"}
        )
        self.path.observe(self._path_typed, "value")
        self.upload = uploader(self.open)
        examples = [controls.button(label, partial(self.example, label)) for label in EXAMPLES]
        self.target, self.across, self.up = (
            controls.choice(label, []) for label in ("Target", "Across", "Up")
        )
        self.features = widgets.SelectMultiple(
            description="Features", rows=5, layout={"flex": "1 1 260px", "height": "92px"}
        ).add_class("lessons-features")
        for choice in (self.target, self.across, self.up):
            choice.style.description_width, choice.layout.width = "4em", "300px"
        # These are heard before the base class redraws.
        self.target.observe(partial(self._changed, self._choose_features), "value")
        self.features.observe(partial(self._changed, self._train), "value")

        chosen = {"target": self.target, "features": self.features, "across": self.across, "up": self.up}
        rows: list[list[Any]] = [
            [self.upload, self.path, *examples],
            [widgets.VBox([self.target, self.across, self.up]), "features"],
        ]
        super().__init__(chosen, rows)
        self.widget.children += (self.report,)
        self.example("Penguins")

    def example(self, label: str) -> None:
        self.open(PENGUINS.name, PENGUINS.read_bytes, *EXAMPLES[label])

    def open(
        self,
        name: str,
        read: Callable[[], bytes],
        target: str | None = None,
        features: Sequence[str] | None = None,
    ) -> None:
        with self._settling():
            self.source, self.table, self.left_out = name, None, []
            self.target.options = self.features.options = []
            self.table = read_table(read())
            self.target.options = self.table.names
            self.target.value = target or self.table.names[last_column(self.table)]
            self._choose_features(features)

    def _path_typed(self, change: dict[str, Any]) -> None:
        if path := change["new"].strip().strip("\"'"):  # Windows puts quotes round a copied path
            self.open(Path(path).name, partial(read_file, path))
            if self.table:
                self.path.value = ""  # so that Enter on the same path reads the file afresh

    def _changed(self, settle: Callable[[], None], _: object) -> None:
        if not self.holding:
            with self._settling():
                settle()

    @contextmanager
    def _settling(self) -> Iterator[None]:
        """Change the later choices without a redraw for each, and put any fault into words."""
        self.data, self.caption.value = None, "Working..."
        with self.together(restage=True):
            try:
                yield
            except Exception as error:  # Jupyter would hide it in a log
                self.data = None
                self.across.options = self.up.options = []
                notes = self.table.notes + self.left_out if self.table else []
                self._write_report(f"<b>What went wrong</b><br>{as_text(error)}", notes)

    def _choose_features(self, features: Sequence[str] | None = None) -> None:
        assert self.table
        self.features.options = [name for name in self.table.names if name != self.target.value]
        columns, self.left_out = default_features(self.table, self.target.index)
        self.features.value = features or [column.name for column in columns]
        self._train()

    def _train(self) -> None:
        assert self.table
        self.data = data = prepare(self.table, self.target.value, self.features.value)
        self.trial = trial(data.X, data.y)
        # Start by drawing the two weightiest features, and prefer measurements to indicators.
        weight = np.abs(self.trial.model.coef_).max(axis=0)
        order = np.lexsort((-weight, np.isin(data.X, [0, 1]).all(axis=0)))[:2]
        self.across.options = self.up.options = data.feature_names
        self.across.index, self.up.index = int(order[0]), int(order[-1])
        still_out = [note for note in self.left_out if not any(f"out {c!r}:" in note for c in data.columns)]
        notes = [data.notes[0], *still_out, *data.notes[1:]]
        self._write_report(_odds_table(data), notes, _class_key(data.class_names))

    def _write_report(self, result: str, notes: Iterable[str], key: str = "") -> None:
        items = "".join(f"<li>{as_text(note)}</li>" for note in notes)
        sections = [result, f"{key}<b>Notes on {as_text(self.source)}</b><ul>{items}</ul>"][: 1 + bool(items)]
        body = "".join(f'<section tabindex="0">{section}</section>' for section in sections)
        self.report.value = f'{_STYLE}<div style="display: flex; gap: 1.5em">{body}</div>'

    def stage(self, **_: str) -> None:
        if self.data is None:
            self.figure.text(0.5, 0.5, "No model yet: the reason is below.", ha="center", va="center")
            return
        data, pair = self.data, list(dict.fromkeys([self.across.index, self.up.index]))
        self.small = trial(data.X[:, pair], data.y)
        curve, matrix, plane = self.figure.subplots(1, 3, width_ratios=[3, 4, 7])
        cost_panel(curve, self.trial.model.costs_)
        confusion_panel(matrix, self.trial.confusion, data.class_names)
        names = [data.feature_names[j] for j in pair]
        boundary_panel(plane, data.X[:, pair], data.y, self.small, names, data.class_names)
        self.figure.legend(loc="outside right center", handlelength=1, labelspacing=0.35)

    def draw(self, **_: Any) -> str:
        if self.data is None:
            return f"<b>Nothing was trained</b> on {as_text(self.source)}."
        counts = self.trial.confusion
        return (
            f"<b>{self.trial.accuracy:.0%} right</b> on held-out rows "
            f"({counts.trace():,} of {counts.sum():,}), against a "
            f"<b>baseline of {self.trial.baseline:.0%}</b> for always guessing the commonest class."
        )


def _class_key(names: Sequence[str]) -> str:
    classes = ", ".join(
        as_text(name) if tag == name else f"{k}: {as_text(name)}"
        for k, (tag, name) in enumerate(zip(class_tags(names), names, strict=True))
    )
    return f"<b>Classes</b> {classes}<br>"


def _odds_table(data: Data) -> str:
    if len(data.feature_names) > MOST_RATIOS:
        return f"To see odds ratios, choose features that make {MOST_RATIOS} columns or fewer."
    try:
        ratios = odds_ratios(data.X, data.y)
    except ValueError as error:
        return as_text(error)
    rows = "".join(
        f"<tr><td>{as_text(name)}</td><td>{_ratio(ratio)}</td><td>{_ratio(low)} to {_ratio(high)}</td></tr>"
        for name, (ratio, low, high) in zip(data.feature_names, ratios, strict=True)
    )
    titles = (
        f"<th>Per unit of</th><th>Odds ratio for {as_text(data.class_names[1])}</th><th>95% interval</th>"
    )
    return f"<table><tr>{titles}</tr>{rows}</table>"


def _ratio(ratio: float) -> str:
    """Three digits, or near 1 as many as it takes to show two of the difference."""
    digits = 2 - int(np.floor(np.log10(abs(ratio - 1)))) if 1e-9 < abs(ratio - 1) < 0.1 else 3
    return f"{ratio:,.0f}" if 100 <= ratio < 1e6 else f"{ratio:#.{digits}g}"
