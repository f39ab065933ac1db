"""Lesson 4: where descent starts, and its loop."""

from typing import Any

import numpy as np

from lessons import descent, multiclass, public
from lessons.exercises.cross_entropy import PROBLEMS
from lessons.exercises.exercise import Case, Exercise, Mistake, Stage, case, each, some_of
from lessons.exercises.multiclass import SOFTMAX_PROBLEMS


def _with_type(returned: Any, arguments: Case) -> dict[str, Any]:
    w, b = returned
    return {"w": w, "b": b, "Does w hold floats?": np.asarray(w).dtype.kind == "f"}


INITIALIZE_WITH_ZEROS = Exercise(
    descent.initialize_with_zeros,
    returns=["w", "b"],
    read=_with_type,
    hints=[
        "The model has one weight for each feature, and a single bias however many features there are.",
        "`np.zeros(k)` makes a flat array of k floats. The bias is a plain number. "
        "Return the two with a comma between them.",
    ],
    draft="""
        def initialize_with_zeros(n_features, n_classes=None):
            if n_classes:
                return np.zeros([n_features, n_classes]), np.zeros(n_classes)
            return np.zeros(n_features), 0.0
    """,
    stages=[
        Stage(
            [case(n_features=1), case(n_features=3), case(n_features=4)],
            [
                Mistake(
                    "weights not flat",
                    "Here `w` has one axis. With a second, the scores would form a table, and broadcast "
                    "against the labels without any error.",
                    *each(
                        "(n_features)", "((n_features, 1))", "((1, n_features))", "((n_features, n_features))"
                    ),
                ),
                Mistake(
                    "bias is an array",
                    "The bias is a single number that all the features share, not an array.",
                    *each("0.0", "np.zeros(1)", "np.zeros(n_features)", "np.zeros((1, 1))"),
                ),
                Mistake(
                    "wrong number of weights",
                    "There is exactly one weight for each of the `n_features` features. "
                    "The bias is kept apart.",
                    *each(
                        "(n_features)", "(n_features + 1)", "(n_features - 1)", "(())", "(1)", "(2)", "(4)"
                    ),
                    {"np.zeros(n_features)": "np.zeros_like(n_features)"},
                    {"np.zeros(n_features)": "0"},
                ),
                Mistake(
                    "integer weights",
                    "These zeros are integers, and an integer array cannot take the small steps of descent.",
                    {"(n_features)": "(n_features, dtype=int)"},
                ),
                Mistake(
                    "start not at zero",
                    "The cost has a single valley, so nothing needs to be random: everything starts at 0. "
                    "`np.empty` holds whatever was in memory before.",
                    *some_of({"np.zeros(n_features)": "np.ones(n_features)", "0.0": "1.0"}),
                    telltale=lambda got, right: (
                        got["w"].shape == right["w"].shape and (got["w"].any() or got["b"].any())
                    ),
                ),
            ],
        ),
        Stage(
            [case(n_features=2, n_classes=3), case(n_features=5, n_classes=4)],
            [],
            "Your code is right for two classes, but not when `n_classes` is given.",
            option="n_classes",
            reference=public.initialize_with_zeros,
        ),
    ],
)

STEP_W = "w = w - learning_rate * dw"
STEP_B = "b = b - learning_rate * db"
RECORD = "dw, db, J = propagate(w, b, X, y); costs.append(J)"
FIXED_RATES = (0.001, 0.005, 0.01, 0.05, 0.1, 0.5)

OPTIMIZE = Exercise(
    descent.optimize,
    returns=["w", "b", "costs"],
    hints=[
        "The gradient points uphill, so each step moves `w` and `b` a little the other way: by the learning "
        "rate times the gradient. After a step you are somewhere new, so the gradient must be found again.",
        "Count the costs like fence posts: three steps have four. One way is to call `propagate` once before "
        "the loop to start the list, then again after each step.",
        "`w -= ...` would alter the caller's array, while `w = w - ...` makes a new one. "
        "Collect the costs with `.append`, and return only when the loop has finished.",
    ],
    draft=f"""
        def optimize(w, b, X, y, num_iterations, learning_rate, propagate=propagate):
            start = w, b
            dw, db, J = propagate(w, b, X, y)
            costs = [J]
            for step in range(num_iterations):
                {STEP_W}
                {STEP_B}
                {RECORD}
            return w, b, costs
    """,
    stages=[
        Stage(
            [
                PROBLEMS[0] | case(num_iterations=1, learning_rate=0.5),
                PROBLEMS[1] | case(num_iterations=3, learning_rate=0.2),
                PROBLEMS[2] | case(num_iterations=12, learning_rate=1.5),
            ],
            [
                Mistake(
                    "number of steps ignored",
                    "The loop runs a fixed number of times. Let the caller's `num_iterations` decide.",
                    {"range(num_iterations)": "range(100)"},
                    telltale=lambda got, expected: got["costs"].size >= 50 and got["costs"].ndim == 1,
                ),
                Mistake(
                    "stepping uphill",
                    "The gradient points to where the cost rises fastest. Which way should a step go?",
                    *some_of({"w - learning": "w + learning", "b - learning": "b + learning"}),
                ),
                Mistake(
                    "bias never updated",
                    "`b` comes back as it went in. It has a gradient too, and takes its own step.",
                    {STEP_B: "pass"},
                ),
                Mistake(
                    "weights never updated",
                    "`w` comes back as it went in. "
                    "Is the result of each step stored, and is that what you return?",
                    {STEP_W: "pass"},
                    {STEP_W: "pass", STEP_B: "pass"},
                    {"return w, b,": "return *start,"},
                ),
                Mistake(
                    "learning rate ignored",
                    "The size of a step should follow the caller's `learning_rate`, for both `w` and `b`.",
                    *some_of({"learning_rate * dw": "dw", "learning_rate * db": "db"}),
                    *each("learning_rate *", *(f"{rate} *" for rate in FIXED_RATES)),
                ),
                Mistake(
                    "step of the wrong size",
                    "A step is the learning rate times the gradient, and "
                    "`propagate` has already averaged that.",
                    *each(
                        "learning_rate *",
                        "1 / learning_rate *",
                        "learning_rate / len(y) *",
                        "learning_rate -",
                        "learning_rate +",
                    ),
                    {STEP_W: "w = (w - learning_rate) * dw", STEP_B: "b = (b - learning_rate) * db"},
                    {STEP_W: "w = (w - dw) * learning_rate", STEP_B: "b = (b - db) * learning_rate"},
                ),
                Mistake(
                    "step replaces the weights",
                    "A step starts from where the last one ended. Does the old `w` appear on the right of "
                    "your update, and does the result go back into `w`?",
                    *each("w = w -", "w = -"),
                    {"w = w -": "w = -", "b = b -": "b = -"},
                    {"w = w -": "w =", "b = b -": "b ="},
                    {"w = w -": "w = start[0] -", "b = b -": "b = start[1] -"},
                ),
                Mistake(
                    "starting point ignored",
                    "Descent starts from the `w` and `b` that the caller passes, which need not be zeros.",
                    {"start = w, b": "w, b = 0 * w, 0"},
                ),
                Mistake(
                    "wrong quantity in the step",
                    "`w` moves by its own gradient and `b` by its own. "
                    "`propagate` returns `dw, db, J` in that order.",
                    *some_of({"rate * dw": "rate * db", "rate * db": "rate * dw"}),
                    {"rate * dw": "rate * w", "rate * db": "rate * b"},
                    {"rate * dw": "rate * J", "rate * db": "rate * J"},
                    *each("dw, db, J =", "J, dw, db =", "db, dw, J ="),
                    {"b = b -": "b = w -"},
                ),
                Mistake(
                    "gradient computed once",
                    "Every step follows the slope at the starting point. The slope changes as you move.",
                    *each(RECORD, "costs.append(J)", "costs.append(propagate(w, b, X, y)[2])"),
                    {
                        RECORD: "costs.append(J)",
                        "return w, b, costs": "return w, b, [*costs[1:], propagate(w, b, X, y)[2]]",
                    },
                ),
                Mistake(
                    "only one step taken",
                    "Check the indentation: the steps belong inside the loop, and the `return` after it.",
                    {"range(num_iterations)": "range(1)"},
                    {"range(num_iterations)": "range(1)", "return w, b, costs": "return w, b, costs[:1]"},
                    {"range(num_iterations)": "range(1)", "costs = [J]": "costs = [J] * num_iterations"},
                ),
                Mistake(
                    "one step too many or too few",
                    "`num_iterations` counts the steps. "
                    "There is one more cost than that, but not one more step.",
                    *each("range(num_iterations)", "range(num_iterations + 1)", "range(num_iterations - 1)"),
                    {"range(num_iterations)": "range(num_iterations + 1)", "b, costs": "b, costs[:-1]"},
                ),
                Mistake(
                    "final cost missing",
                    "`w` and `b` are right, but the cost is recorded only before each step. "
                    "Where did the last one land?",
                    *each("b, costs", "b, costs[:-1]", "b, costs[:-1] + [0]"),
                ),
                Mistake(
                    "starting cost missing",
                    "`w` and `b` are right, but the list should begin with the cost before any step.",
                    *each("costs = [J]", "costs = []", "costs = [0]"),
                ),
                Mistake(
                    "stale cost recorded",
                    "One cost appears twice. "
                    "After a step, call `propagate` again before you record its cost.",
                    *each(
                        "b, costs",
                        "b, costs[:1] + costs[:-1]",
                        "b, costs[:-1] + costs[-2:-1]",
                        "b, costs[1:] + costs[-1:]",
                    ),
                ),
                Mistake(
                    "costs not collected",
                    "Keep every cost: start the list once, before the loop, and add to it at every step.",
                    *each(
                        "b, costs",
                        "b, J",
                        "b, [J]",
                        "b, []",
                        "b, costs[:1]",
                        "b, [costs[0], J]",
                        "b, costs[-2]",
                    ),
                    *each("b, costs", "b, costs[-2:]", "b, costs[-2:-1]"),
                ),
            ],
        ),
        Stage(
            [
                PROBLEMS[0] | case(num_iterations=0, learning_rate=0.5),
                PROBLEMS[0] | case(num_iterations=40, learning_rate=8.0),
                PROBLEMS[0] | case(num_iterations=3, learning_rate=1e-7),
            ],
            [
                Mistake(
                    "stopped early",
                    "Take all `num_iterations` steps, even when the cost rises or hardly moves.",
                    {RECORD: f"{RECORD}\n        if abs(costs[-2] - J) < 1e-6: break"},
                    telltale=lambda got, expected: 0 < got["costs"].size < expected["costs"].size,
                )
            ],
            "Your code is right for ordinary runs, but not for this unusual one.",
        ),
        Stage(
            [
                SOFTMAX_PROBLEMS[1]
                | case(num_iterations=2, learning_rate=0.5, propagate=multiclass.softmax_propagate)
            ],
            [],
            "Your code is right for two classes. It accepts `propagate`, so it should also be right with "
            "softmax's, using it for every gradient and cost and leaving the caller's `b` unchanged.",
            option="propagate",
        ),
    ],
)
