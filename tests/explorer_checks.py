"""What every explorer's tests share."""

import itertools

import numpy as np


def ends(control):
    """The values that take a control to its limits."""
    if hasattr(control, "options"):
        return list(control.options)
    if hasattr(control, "base"):
        return [control.base**control.min, control.base**control.max]
    return [control.min, control.max] if hasattr(control, "min") else [False, True]


def corners(explorer):
    """Set every combination of the controls' ends, and yield the values once each has been drawn."""
    names = sorted(explorer.controls, key=lambda name: name not in explorer.staged_by)
    for corner in itertools.product(*(ends(explorer.controls[name]) for name in names)):
        explorer.set(**dict(zip(names, corner, strict=True)))
        assert explorer.error is None, explorer.caption.value
        yield explorer.values


def assert_in_view(line):
    for data, (low, high) in zip(line.get_data(), (line.axes.get_xlim(), line.axes.get_ylim()), strict=True):
        assert low <= np.min(data) and np.max(data) <= high
