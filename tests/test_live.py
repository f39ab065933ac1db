"""The machinery that every explorer shares."""

import gc
import io
import weakref
from types import SimpleNamespace

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as open_widgets
from PIL import Image

from lessons.explorers import controls, live
from lessons.explorers.student import StudentCode
from lessons.plots import picture


class Dot(live.Explorer):
    description = "A dot."
    staged_by = ["title"]

    def __init__(self):
        self.draws = 0
        super().__init__(
            {"title": controls.choice("Title", ["a", "b"]), "x": controls.slider("x", 0, 0, 9, 1)}
        )

    def stage(self, title):
        ax = self.figure.subplots()
        ax.set(xlim=(-1, 10), ylim=(-1, 1), title=title)
        self.dot = self.moving(ax.plot([], [], "o")[0])

    def draw(self, title, x):
        self.draws += 1
        if x == 9:
            raise RuntimeError("<b>$nine$</b>")
        self.dot.set_data([x], [0])
        return f"at {x}"


def test_a_move_leaves_no_trace_of_the_last():
    explorer = Dot()
    first = explorer.image.value
    explorer.controls["x"].value = 5
    assert explorer.image.value != first
    explorer.controls["x"].value = 0
    assert explorer.image.value == first
    assert Image.open(io.BytesIO(first)).size == (1760, 680)


def test_setting_several_controls_draws_once():
    explorer = Dot()
    explorer.set(title="b", x=3)
    assert (explorer.draws, explorer.figure.axes[0].get_title("left"), explorer.caption.value) == (
        2,
        "b",
        "at 3.0",
    )


def test_an_exception_is_shown_as_text_and_the_explorer_lives_on():
    explorer = Dot()
    explorer.controls["x"].value = 9
    assert "<code>RuntimeError: &lt;b&gt;$nine$&lt;/b&gt;</code>" in explorer.caption.value
    explorer.controls["x"].value = 2
    assert explorer.caption.value == "at 2.0"


def test_rerunning_a_cell_frees_its_explorer_and_no_other(monkeypatch):
    monkeypatch.setattr(picture, "display", lambda *args, **kwargs: None)

    def run_cell(cell, run):
        request = {"metadata": {"cellId": cell}, "msg_id": run}
        monkeypatch.setattr(live, "get_ipython", lambda: SimpleNamespace(parent_header=request))
        explorer = Dot()
        explorer._ipython_display_()
        return explorer  # kept, as IPython keeps a cell's result

    other, first = run_cell("other", 1), run_cell("this", 2)
    before, figure = len(open_widgets), weakref.ref(first.figure)
    run_cell("this", 3)
    gc.collect()
    assert figure() is None
    assert other.widget.comm is not None
    assert len(open_widgets) == before


def unwritten(x):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("function", "note"),
    [
        (unwritten, "not written yet"),
        (lambda x: {}["<i>"], "KeyError: &#x27;&lt;i&gt;"),
        (lambda x: exit(), "SystemExit"),
        (lambda x: print(x), "returned None"),
        (lambda x: "two", "other than numbers"),
        (lambda x: x[:, None], "shape (2, 1) where (2,) was due"),
    ],
)
def test_unusable_student_code_is_explained(function, note, capsys):
    student = StudentCode("f", function)
    assert student.run(np.ones(2), like=np.ones(2)) is None
    assert note in student.note
    assert capsys.readouterr().out == ""


def test_student_code_gets_copies_and_may_return_nan():
    student, x = StudentCode("f", lambda x: np.log(x, out=x)), np.array([1.0, -1])
    np.testing.assert_array_equal(student.run(x, like=x), [0, np.nan])
    assert x.tolist() == [1, -1]
    assert "NaN" in student.note
