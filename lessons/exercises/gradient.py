"""Lesson 3: the gradient by calculus, and by finite differences."""

from collections.abc import Callable

import numpy as np

from lessons import finite_differences, logistic, public
from lessons.exercises.cross_entropy import (
    COLUMN_AGAINST_ROW,
    EXTREME,
    LOSS_MISTAKES,
    LOSSES,
    MEAN,
    PENALISED,
    PROBLEMS,
    SUM_FOR_MEAN,
    WRONG_COUNT,
    WRONG_COUNTS,
)
from lessons.exercises.exercise import Exercise, Mistake, Stage, case, each, some_of
from lessons.exercises.penalty import GRADIENT_PENALTY_MISTAKES, PENALTY, PENALTY_LEAD, SLOPE
from lessons.exercises.probabilities import EXPONENT_SIGN, FORMULA, NO_SIGMOID, SIGMOID_TWICE
from lessons.exercises.warm_up import BIAS_MISTAKES
from lessons.notation import Array

DW = "X.T @ error / m"
DB = "np.sum(error, axis=0) / m"
BORROWED_COST = {MEAN: "cost(w, b, X, y)"}  # then a slip in the scores spoils only the gradient

# Both models' drafts end with these lines, and so share the mistakes below.
AVERAGES = f"""
            dw = {DW}
            db = {DB}
            J = {MEAN}
            return dw + ({SLOPE} if l2 else 0), db, J + ({PENALTY} if l2 else 0)
"""

GRADIENT_MISTAKES = [
    Mistake(*SUM_FOR_MEAN, *some_of({DW: f"m * {DW}", DB: f"m * {DB}", MEAN: f"m * {MEAN}"})),
    Mistake(
        *WRONG_COUNT,
        *each("m = len(y)", *(f"m = {count}" for count in WRONG_COUNTS)),
        *({DW: f"{DW} * m / {count}", DB: f"{DB} * m / {count}"} for count in WRONG_COUNTS),
        *({line: f"{line} * m / {count}"} for line in (DW, DB, MEAN) for count in ("len(w)", "m**2")),
    ),
    Mistake(
        "sign of the gradient",
        "The gradient points uphill: when a prediction is too high, raising its score should raise the cost. "
        "Which way round is your subtraction?",
        *some_of({DW: f"-{DW}", DB: f"-{DB}"}),
    ),
    Mistake(
        "bias gradient not added up",
        "You have each sample's pull on the bias. They share one bias, so combine their pulls.",
        *each(DB, "error", "error / m"),
    ),
    Mistake(
        "features left out of the gradient",
        "A weight moves a score in proportion to its feature, so the chain rule brings that feature in.",
        *each(DW, DB, "error / m", "error", f"0 * w + {DB}"),
    ),
    Mistake(
        "label left out of the error",
        "The gradient is driven by how far each prediction is from its label.",
        {"error = a - ": "error = a + 0 * "},
        {"error = a - ": "error = a + "},
    ),
    Mistake(
        "squared-error gradient",
        "The sigmoid's slope, p(1 - p), cancels against the slope of the log. "
        "It stays only for squared error.",
        *(
            {"dw = ": f"error = error * {factor}; dw = "}
            for factor in ("a * (1 - a)", "2 * a * (1 - a)", "2")
        ),
    ),
]

PROPAGATE = Exercise(
    logistic.propagate,
    returns=["dw", "db", "J"],
    hints=[
        "The chain rule left one small thing per sample: its error, the probability minus the label. "
        "The slope along the bias is the mean error. The slope along a weight is the mean of the error "
        "times that weight's feature.",
        "The errors have shape (m,) and `X` has shape (m, n). To get shape (n,), the product must add up "
        "over the m samples, so turn `X` on its side with `.T`. Divide by m, and take `J` from `cost` or "
        "from the mean of `cross_entropy(z, y)`.",
    ],
    draft=f"""
        def propagate(w, b, X, y, l2=0.0):
            m = len(y)
            z = X @ w + b
            a = {FORMULA}
            error = a - y
            losses = {LOSSES}
            {AVERAGES}
    """,
    stages=[
        Stage(
            PROBLEMS,
            [
                *GRADIENT_MISTAKES,
                *LOSS_MISTAKES,
                *(
                    m.also_with(BORROWED_COST)
                    for m in (*BIAS_MISTAKES, EXPONENT_SIGN, NO_SIGMOID, SIGMOID_TWICE)
                ),
                COLUMN_AGAINST_ROW,
                Mistake(
                    "labels in place of probabilities",
                    "A rounded prediction has no slope. The error uses the probability itself.",
                    {"error = a - y": "error = (a > 0.5) - y"},
                ),
                Mistake(
                    "* in place of @",
                    "`*` pairs entries up and stops there. "
                    "A score also adds up over the features, and a slope over the samples.",
                    {"X @ w": "X * w"},
                    *each(
                        DW,
                        "X.T * error / m",
                        "X * error / m",
                        "X * error[:, None] / m",
                        "np.mean(X * error, axis=0)",
                    ),
                ),
                Mistake(
                    "weight gradient added up along the wrong axis",
                    "Each weight needs its own slope: add up over the samples, and only over them.",
                    *each(
                        DW,
                        f"np.sum({DW})",
                        f"np.mean({DW})",
                        "np.mean(X.T @ error)",
                        "error * X.sum(axis=1) / m",
                        "error * X.mean(axis=1)",
                    ),
                ),
                Mistake(
                    "averaged before multiplying",
                    "Each sample's error goes with its own features. Multiply first, then average.",
                    *each(DW, "X.mean(axis=0) * error.mean()", "X.mean(axis=0) * error.sum()"),
                ),
                Mistake(
                    "brackets missing round the error",
                    "`@` is done before `-`. The features multiply the whole error.",
                    *each(DW, "(X.T @ a - y) / m", "X.T @ a - y / m", "X.T @ a / m - y"),
                    *each(DB, "(np.sum(a) - y) / m", "np.sum(a) - np.sum(y) / m"),
                ),
                Mistake(
                    "probability passed as a score",
                    "`cross_entropy` takes the scores, and applies the sigmoid for itself. "
                    "Check its arguments.",
                    *each(LOSSES, "cross_entropy(a, y)", "cross_entropy(y, z)", "cross_entropy(y, a)"),
                ),
                Mistake(
                    "only one sample counted",
                    "Is the `return` inside a loop, or does each pass overwrite the total?",
                    *some_of({DW: "X[-1] * error[-1] / m", DB: "error[-1] / m", MEAN: "losses[-1] / m"}),
                    {DW: "X[0] * error[0] / m", DB: "error[0] / m", MEAN: "losses[0] / m"},
                ),
            ],
        ),
        Stage(PENALISED, GRADIENT_PENALTY_MISTAKES, PENALTY_LEAD, option="l2", reference=public.propagate),
        EXTREME,
    ],
)


def _shown_as(formula: str, f: Callable[[Array], float]) -> Callable[[Array], float]:
    f.formula = formula  # type: ignore[attr-defined]
    return f


# For a square, central differences are exact at any step, which would hide a wrong h.
CUBES = _shown_as("lambda w: np.sum(w**3)", lambda w: np.sum(np.asarray(w) ** 3))
MIXED = _shown_as("lambda w: np.sum(w)**3 + np.prod(w)", lambda w: np.sum(w) ** 3 + np.prod(w))
SLOPE_ALONG = "(f(w + nudge) - f(w - nudge)) / (2 * h)"

NUMERICAL_GRADIENT = Exercise(
    finite_differences.numerical_gradient,
    returns=["gradient"],
    hints=[
        "A slope is a rise over a run. Move one entry of `w` up by h, then down by h, with all the others "
        "held still. How much does `f` change between those two points, and how far apart are they?",
        "Loop over the positions j. Each time, make a fresh array of zeros shaped like `w` and put h at "
        "position j. Adding and subtracting it gives new arrays, so `w` is never changed. "
        "Store each slope at position j of the result.",
    ],
    draft=f"""
        def numerical_gradient(f, w, h=1e-5):
            gradient = np.zeros(len(w))
            for j in range(len(w)):
                nudge = h * np.eye(len(w))[j]
                gradient[j] = {SLOPE_ALONG}
            return gradient
    """,
    stages=[
        Stage(
            [
                case(f=CUBES, w=[2.0], h=0.5),
                case(f=CUBES, w=[1.0, -2.0], h=0.1),
                case(f=MIXED, w=[0.5, -1.5, 3.0], h=0.2),
            ],
            [
                Mistake(
                    "one-sided difference",
                    "This steps to one side only. Stepping to both cancels most of the error.",
                    *each(SLOPE_ALONG, "(f(w + nudge) - f(w)) / h", "(f(w) - f(w - nudge)) / h"),
                ),
                Mistake(
                    "one point left at w",
                    "You divide by two steps, but your two points are only one step apart. If you nudge an "
                    "entry up, taking h off again only brings it back.",
                    *each(SLOPE_ALONG, "(f(w + nudge) - f(w)) / (2 * h)", "(f(w) - f(w - nudge)) / (2 * h)"),
                ),
                Mistake(
                    "divided by the wrong distance",
                    "One point is h above and the other h below. How far apart are they?",
                    *each("/ (2 * h)", "/ h", "/ 2", "", "/ h**2", "* (2 * h)"),
                ),
                Mistake(
                    "brackets missing from the difference",
                    "Python does `/` and `*` from left to right, and both before `-`. "
                    "Bracket the top and the bottom.",
                    {"/ (2 * h)": "/ 2 * h"},
                    *each(
                        SLOPE_ALONG,
                        "f(w + nudge) - f(w - nudge) / (2 * h)",
                        "f(w + nudge) - f(w - nudge) / 2 * h",
                    ),
                ),
                Mistake(
                    "sign of the gradient",
                    "A slope is positive where `f` grows with the entry. "
                    "Which value do you subtract from which?",
                    {SLOPE_ALONG: f"-{SLOPE_ALONG}"},
                ),
                Mistake(
                    "same point twice",
                    "Every slope is 0. Either it is never stored, or `f` sees one point twice: `a = w` "
                    "gives the same array a second name, and does not copy it.",
                    {SLOPE_ALONG: "0"},
                ),
                Mistake(
                    "all entries nudged at once",
                    "The slope along one entry needs all the others held still.",
                    {"h * np.eye(len(w))[j]": "h"},
                    {"return gradient": "return (f(w + h) - f(w - h)) / (2 * h)"},
                ),
                Mistake(
                    "nudge not undone",
                    "The first slope is right, but its nudge is still there when you measure the next.",
                    {"np.eye(len(w))[j]": "np.tri(len(w))[j]"},
                    {SLOPE_ALONG: f"{SLOPE_ALONG}; w = w - nudge"},
                    {SLOPE_ALONG: f"{SLOPE_ALONG}; w = w + nudge"},
                ),
                Mistake(
                    "f given one entry",
                    "`f` needs the whole array, with one entry changed.",
                    {SLOPE_ALONG: "(f(w[j] + h) - f(w[j] - h)) / (2 * h)"},
                ),
                Mistake(
                    "entry replaced by the step",
                    "The step should be added to the entry's own value.",
                    {SLOPE_ALONG: "(f(np.where(nudge, h, w)) - f(np.where(nudge, -h, w))) / (2 * h)"},
                    {SLOPE_ALONG: "(f(nudge) - f(-nudge)) / (2 * h)"},
                ),
                Mistake(
                    "step size ignored",
                    "The slopes are those of another step. Use the `h` that the caller passes, to each side.",
                    *each(
                        "gradient = np",
                        *(f"h = {h}; gradient = np" for h in ("1e-5", "1e-3", "1e-2", "h / 2")),
                    ),
                ),
                Mistake(
                    "some entries skipped",
                    "Every entry needs a slope. "
                    "Check the loop's range, and whether the `return` is inside it.",
                    *each("range(len(w))", "range(1)", "range(1, len(w))", "range(len(w) - 1)", "[-1]"),
                    *each(
                        "return gradient", "return gradient[0]", "return gradient[:1]", "return gradient[-1]"
                    ),
                ),
            ],
        ),
        Stage(
            [case(f=MIXED, w=[0.5, 1.25])],
            [],
            "Your code is right for a large step, but not for its default `h`.",
        ),
    ],
)
