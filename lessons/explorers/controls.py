"""Controls with the course's look. All work from the keyboard, and labels take the room they need."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

_WHOLE_LABEL = {"description_width": "initial"}
_SLIDER = {"style": _WHOLE_LABEL, "layout": {"width": "auto", "flex": "1 1 260px"}}
_SNUG = {"width": "auto"}


def slider(label: str, value: float, low: float, high: float, step: float, format: str = ".2f") -> Any:
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, description=label, readout_format=format, **_SLIDER
    )


def whole_slider(label: str, value: int, low: int, high: int) -> Any:
    return widgets.IntSlider(value, low, high, description=label, **_SLIDER)


def log_slider(
    label: str, value: float, low: float, high: float, step: float = 0.05, format: str = ".3r"
) -> Any:
    """Each notch multiplies the value by 10**step."""
    ends = {"min": math.log10(low), "max": math.log10(high)}
    return widgets.FloatLogSlider(
        value, step=step, description=label, readout_format=format, **ends, **_SLIDER
    )


def toggle(label: str) -> Any:
    return widgets.ToggleButton(description=label, layout=_SNUG)


def choice(label: str, options: Sequence[str]) -> Any:
    return widgets.Dropdown(options=list(options), description=label, style=_WHOLE_LABEL, layout=_SNUG)


def tick_box(label: str, value: bool = False) -> Any:
    return widgets.Checkbox(value, description=label, indent=False, layout=_SNUG)


def button(label: str, action: Callable[[], object]) -> Any:
    control = widgets.Button(description=label, layout=_SNUG)
    control.on_click(lambda _: action())
    return control


def player(steps: Any) -> Any:
    """Buttons that play and step a whole-number slider."""
    play = widgets.Play(steps.value, steps.min, steps.max, interval=50, show_repeat=False, layout=_SNUG)
    # Each report of the Play widget reaches the kernel only after the last was drawn, so frames never queue.
    widgets.link((play, "value"), (steps, "value"))
    back = button("−1", lambda: setattr(steps, "value", steps.value - 1))
    forward = button("+1", lambda: setattr(steps, "value", steps.value + 1))
    back.tooltip, forward.tooltip = "One step back", "One step forward"
    return widgets.HBox([play, back, forward], layout={"flex": "none"})
