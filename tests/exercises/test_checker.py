"""How `check` treats what a notebook cell might hold."""

import builtins
import linecache
import re
import sys

import numpy as np
import pytest

from lessons.exercises import check, hints, running, solution


def checked(source, name="scores"):
    linecache.cache["<cell>"] = (len(source), None, source.splitlines(keepends=True), "<cell>")
    namespace = {"np": np}
    exec(compile(source, "<cell>", "exec"), namespace)
    return check(namespace[name])


def scores_with(body, above=""):
    return checked(f"{above}\ndef scores(w, b, X):\n    {body}")


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("X @ w + b", "no return"),
        ("print(X @ w + b)", "print for return"),
        ("raise SystemExit", "exit in place of return"),
        ("return scores(w, b, X)", "function calls itself"),
        ("return float(input())", "input in place of an argument"),
        ("return x @ w + b", "undefined name"),
        ("return w @ X + b", "mismatched matrix product"),
        ("import math; return math.exp(X @ w)", "array where one number is needed"),
        ("return 1 if X @ w > 0 else 0", "if on an array"),
        ("return X ^ 2", "^ for a power"),
        ("return np.zeros(len(X), 1)", "shape without its brackets"),
        ("return (X @ w + b)[:, None]", "extra axis"),
        ("return np.round(X @ w + b, 1)", "rounded result"),
        ("return (X @ w + b).copy", "function not called"),
        ("return 'five'", "wrong kind of result"),
        ("return [1, [2, 3]]", "wrong kind of result"),
        ("return np.array([None, object()])", "wrong kind of result"),
        ("X *= w; return X.sum(axis=1) + b", "argument changed in place"),
        ("return np.sin(X @ w)", None),
        ("return np.array([])", None),
    ],
)
def test_slips_that_any_exercise_may_have(body, mistake, capsys):
    result = scores_with(body)
    assert (result.status, result.mistake) == ("failed", mistake)
    assert capsys.readouterr().out == ""


def test_an_endless_loop_is_stopped_and_python_is_left_as_it_was(monkeypatch):
    monkeypatch.setattr(running, "PATIENCE", 0.05)
    before = sys.gettrace(), builtins.input
    assert scores_with("i = 0\n    while i < len(X):\n        z = X[i] @ w").mistake == "endless loop"
    assert (sys.gettrace(), builtins.input) == before


@pytest.mark.parametrize("line", ["def scores(w, X):", "def scores(X, w, b):", "def scores(w, b, X, y):"])
def test_a_changed_def_line(line):
    result = checked(f"{line}\n    return X @ w")
    assert result.mistake == "def line changed"
    assert "def scores(w, b, X):" in result.message


@pytest.mark.parametrize("thing", [None, "sigmoid", np.ones(3), lambda z: z])
def test_something_that_is_not_an_exercise(thing):
    assert "needs the function itself" in check(thing).message


def test_a_global_is_blamed_only_when_it_is_the_cause():
    result = scores_with("return flowers @ w + b", above="flowers = np.ones((9, 2))")
    assert result.mistake == "global in place of an argument"
    assert scores_with("return ONE * X @ w", above="ONE = 1").mistake == "bias left out"


def test_an_earlier_exercise_that_is_unwritten_or_wrong():
    later = "\ndef predict_proba(w, b, X): return sigmoid(X @ w + b)"
    unwritten = checked("def sigmoid(z): raise NotImplementedError" + later, "predict_proba")
    assert unwritten.status == "not attempted"
    assert "needs `sigmoid`" in unwritten.message
    wrong = checked("def sigmoid(z): return 1 / (1 + np.exp(z))" + later, "predict_proba")
    assert wrong.mistake == "sign of the exponent"
    assert "The trouble is in your `sigmoid`" in wrong.message


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return -(X @ w + b)", "wrong sign"),
        ("return 7 * (X @ w + b)", "always 7 times"),
        ("return X @ w + b + 3", "too high by 3"),
        ("return np.ones(9)", "shape (9,) where an array of shape (2,)"),
    ],
)
def test_an_unknown_mistake_is_described_and_not_named(body, said):
    result = scores_with(body)
    assert result.mistake is None
    assert said in result.message


def test_two_mistakes_in_different_values_are_both_named():
    result = checked("def l2_penalty(w, l2): return l2 / 2 * w.sum() ** 2, l2 * w.sum()", "l2_penalty")
    assert result.mistake == "sum squared; gradient added up"


def test_uninitialised_memory_does_not_pass_for_zeros():
    source = "def initialize_with_zeros(n): return np.empty(n), 0.0"
    assert checked(source, "initialize_with_zeros").mistake == "start not at zero"


def test_an_error_shows_the_students_line_and_its_shapes():
    message = scores_with("return np.dot(w, X) + b").message
    assert "line 3: return np.dot(w, X) + b" in message
    assert "X has shape (2, 1)" in message


def test_overflow_names_the_section_that_repairs_it():
    softmax = checked("def softmax(Z): return np.exp(Z) / np.exp(Z).sum(1)[:, None]", "softmax")
    assert "right on ordinary scores but breaks on extreme ones" in softmax.message
    assert '"The shift" in lesson 06' in softmax.message
    source = "def cost(w, b, X, y): return np.log(1 + np.exp((1 - 2 * y) * (X @ w + b))).mean()"
    assert '"When the formula breaks" in lesson 02' in checked(source, "cost").message


def test_the_students_text_stays_text():
    html = scores_with("raise ValueError('<b>$x$</b> `y`')")._repr_html_()
    assert "&lt;b&gt;$x$&lt;/b&gt; `y`" in html
    assert "$" not in re.sub(r"<pre.*?</pre>", "", html, flags=re.DOTALL)


def test_the_solution_is_the_source_without_annotations():
    assert solution("cost").startswith("def cross_entropy(z, y):\n")
    assert "def cost(w, b, X, y):\n" in solution("cost")
    assert solution("numerical_gradient").startswith("def numerical_gradient(f, w, h=1e-5):\n")
    with pytest.raises(ValueError, match="sigmoid"):
        hints("sigmod")
