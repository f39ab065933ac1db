"""How `check` treats what a notebook cell might hold."""

import builtins
import itertools
import linecache
import re
import sys
from types import SimpleNamespace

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
        ("return 1 if X @ w > 0 else 0", "array where one True or False is needed"),
        ("return X ^ 2", "^ for a power"),
        ("return X @ w + b.astype(float)", "array method on a plain value"),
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
    assert '"The shift" in lesson 6' in softmax.message
    source = "def cost(w, b, X, y): return np.log(1 + np.exp((1 - 2 * y) * (X @ w + b))).mean()"
    assert '"When the formula breaks" in lesson 2' in checked(source, "cost").message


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


def test_a_right_answer_passes_however_long_the_machine_stalls(monkeypatch):
    minutes = itertools.count(step=60.0)
    monkeypatch.setattr(running, "time", SimpleNamespace(monotonic=lambda: next(minutes)))
    assert scores_with("return [row @ w + b for row in X]").status == "passed"


@pytest.mark.parametrize(
    ("rows", "labels", "mistake"),
    [
        ("X", "y", "not shuffled"),
        ("rng.permutation(X)", "rng.permutation(y)", "rows and labels shuffled apart"),
        ("np.random.default_rng(42).permutation(X)", "X[:, 0] / 10", "same shuffle every time"),
        ("rng.permuted(X, axis=0)", "y", None),
    ],
)
def test_wrong_batches_are_named_however_they_shuffle(rows, labels, mistake):
    source = f"""def minibatches(X, y, size, rng):
        X = {rows}
        y = {labels}
        return [(X[i : i + size], y[i : i + size]) for i in range(0, len(y), size)]"""
    result = checked(source, "minibatches")
    assert (result.status, result.mistake) == ("failed", mistake)


def test_two_mistakes_in_one_value_are_both_named():
    result = checked("def predict_proba(w, b, X): return X.dot(w)", "predict_proba")
    assert result.mistake == "bias left out; sigmoid left out"


def test_a_question_about_the_result_is_answered_in_words_and_only_when_it_matters():
    name = "initialize_with_zeros"
    assert "Does w hold floats? No" in checked(f"def {name}(n): return np.array([0] * n), 0", name).message
    no_bias = checked(f"def {name}(n): return np.zeros(n)", name)
    assert no_bias.mistake == "wrong number of values returned"
    assert "floats" not in no_bias.message


def test_statistics_taken_after_overwriting_the_training_rows():
    source = """def standardize(A, B):
        spread = A.std(axis=0)
        A = (A - A.mean(axis=0)) / spread
        return A, (B - A.mean(axis=0)) / spread"""
    assert "overwritten" in checked(source, "standardize").message


@pytest.mark.parametrize(
    ("slip", "mistake"),
    [
        ("Z - Z.max(axis=1)", "table against a flat array"),
        ("Z[np.arange(len(y)), np.eye(len(b))[y]]", "not a whole number"),
    ],
)
def test_an_error_with_several_causes_is_not_blamed_on_one(slip, mistake):
    source = f"def softmax_propagate(W, b, X, y):\n    Z = X @ W + b\n    return {slip}"
    assert checked(source, "softmax_propagate").mistake == mistake


def test_an_error_inside_a_helper_also_shows_the_call():
    message = scores_with("return product(w, X) + b", above="def product(A, v): return A @ v").message
    assert message.index("scores, line 3: return product(w, X)") < message.index("product, line 1:")


def test_a_result_that_many_pairs_of_mistakes_give_is_not_named():
    result = checked("def confusion_matrix(y, p, n=2): return np.ones((n, n))", "confusion_matrix")
    assert (result.status, result.mistake) == ("failed", None)
