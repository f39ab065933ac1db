"""Lesson 1: from scores to probabilities to classes."""

import numpy as np

from lessons import logistic
from lessons.exercises.exercise import Exercise, Mistake, Stage, case, each
from lessons.exercises.extremes import COST_SECTION, breaks, overflow
from lessons.exercises.warm_up import BIAS_MISTAKES, MODELS, ROW_MISTAKES, SCORE_MISTAKES, STAR_FOR_AT

FORMULA = "1 / (1 + np.exp(-z))"

EXPONENT_SIGN = Mistake(
    "sign of the exponent",
    "Your curve runs downhill: you have the probability of class 0. A large score should give nearly 1, "
    "so what must happen to the exponential as the score grows?",
    {FORMULA: "1 / (1 + np.exp(z))"},
)
NO_SIGMOID = Mistake(
    "sigmoid left out",
    "The raw score is standing in for a probability. What squeezes it between 0 and 1?",
    {FORMULA: "z"},
)
SIGMOID_TWICE = Mistake(
    "sigmoid applied twice",
    "Something that is already a probability is being treated as a score, and squeezed a second time.",
    {FORMULA: "sigmoid(sigmoid(z))"},
)
FORMULA_MISTAKES = [
    EXPONENT_SIGN,
    NO_SIGMOID,
    SIGMOID_TWICE,
    Mistake(
        "brackets missing from the denominator",
        "Python divides before it adds. How much of your expression is under the fraction bar?",
        *each(FORMULA, "1 + np.exp(-z)", "2 * np.exp(z)", "1 + np.exp(z)"),
    ),
    Mistake(
        "minus in the denominator",
        "The denominator must always be more than 1, but yours can reach 0. Check each sign in it.",
        *each(FORMULA, "1 / (1 - np.exp(-z))", "1 / (1 - np.exp(z))", "1 / (np.exp(-z) - 1)"),
    ),
    Mistake(
        "odds in place of the probability",
        "This is a bare exponential: the odds, which can be any positive number. "
        "Is a 1 missing below the bar?",
        *each(FORMULA, "np.exp(z)", "np.exp(-z)"),
    ),
    Mistake(
        "1 inside the exponential",
        "Only the score belongs in the exponent. Check where the brackets of `np.exp` close.",
        *each(FORMULA, "1 / np.exp(1 - z)", "1 / np.exp(-z - 1)", "1 / (1 + np.exp(1 - z))"),
    ),
    Mistake(
        "numerator from the other form",
        "The sigmoid can be written with e to the z or with e to the -z, and this mixes the two. "
        "Try a large score by hand: the top and bottom should be nearly equal.",
        *each(
            FORMULA, "np.exp(z) / (1 + np.exp(-z))", "np.exp(-z) / (1 + np.exp(z))", "z / (1 + np.exp(-z))"
        ),
    ),
    Mistake(
        "base other than e",
        "The curve has the right form, but the wrong steepness. Log-odds are natural logarithms.",
        *each(
            FORMULA,
            *(
                f"1 / (1 + {base} ** -z)"
                for base in ("2.0", "10.0", "2.7", "2.71", "2.72", "2.718", "2.7183")
            ),
        ),
    ),
    Mistake(
        "product in place of a power",
        "The score should be the exponent of e, but here it is multiplied by e, or is the base.",
        *each(FORMULA, "1 / (1 + np.e * -z)", "1 / (1 + (-z) ** np.e)", "1 / (1 - z**np.e)"),
    ),
    Mistake(
        "labels in place of probabilities",
        "Only 0 and 1 come back. Choosing a class is a later step: keep how sure the model is.",
        {FORMULA: "z > 0"},
        {FORMULA: "z >= 0"},
    ),
    Mistake(
        "probabilities cut to whole numbers",
        "Everything has become 0. An integer array drops whatever follows "
        "the decimal point, and so does `//`.",
        {FORMULA: "0 * z"},
    ),
]

OVERFLOW = overflow(
    "e to the 1000 is too large for a float, and inf / inf is nan. Which way of writing the fraction "
    "has an exponential only below the bar?",
    {FORMULA: "np.exp(z) / (1 + np.exp(z))"},
)
CLIPPED = Mistake(
    "probability clipped",
    "A very large or very small score should give a probability as close to 1 or 0 as a float allows.",
    {FORMULA: "sigmoid(np.clip(z, -10, 10))"},
    telltale=lambda got, expected: (
        got["p"].shape == expected["p"].shape and np.allclose(got["p"], expected["p"], atol=0.02)
    ),
)
FAR_ROWS = case(w=[10.0], b=0.5, X=[[-100.0], [0.1], [100.0]])

SIGMOID = Exercise(
    logistic.sigmoid,
    returns=["p"],
    hints=[
        "The score is the log of the odds, so e to the z is the odds, p / (1 - p). Solve that for p, then "
        "divide top and bottom by e to the z. A score of 0 should give 0.5, and a large score nearly 1.",
        "`np.exp` works on a number or on every entry of an array, so you need no loop and no `if`. Put "
        "brackets round the whole denominator. The one-line formula passes; the solution below is "
        "rearranged so that it never warns of overflow.",
    ],
    draft=f"""
        from lessons.logistic import sigmoid as right_sigmoid
        def sigmoid(z, sigmoid=right_sigmoid):
            return {FORMULA}
    """,
    stages=[
        Stage(
            [case(z=np.float64(2)), case(z=[-1.5, 0.0, 0.5]), case(z=[[-3.0, 0.25, 1.0], [4.0, -0.5, 2.5]])],
            FORMULA_MISTAKES,
        ),
        Stage(
            [case(z=[-1000.0, 1000.0]), case(z=[-40.0, -12.0, 1.0, 12.0])],
            [OVERFLOW, CLIPPED],
            breaks(COST_SECTION),
        ),
    ],
)

PREDICT_PROBA = Exercise(
    logistic.predict_proba,
    returns=["p"],
    hints=[
        "There are two steps, and you have met both: give each row a score, "
        "then turn each score into a probability.",
        "`X @ w` has shape (m,), one entry per row. Add the bias before the sigmoid, not after. "
        "You can call your own `sigmoid` from above.",
    ],
    draft=f"""
        def predict_proba(w, b, X):
            z = X @ w + b
            return {FORMULA}
    """,
    stages=[
        Stage(
            MODELS,
            [
                *SCORE_MISTAKES,
                *ROW_MISTAKES,
                *FORMULA_MISTAKES,
                Mistake(
                    "bias outside the sigmoid",
                    "The bias is part of the score. "
                    "Added afterwards, it can push a probability outside 0 to 1.",
                    {FORMULA: "sigmoid(X @ w) + b"},
                ),
                Mistake(
                    "sigmoid applied too early",
                    "The sigmoid belongs on the finished score, not on the features or the weights.",
                    *each(
                        FORMULA, "sigmoid(X) @ w + b", "X @ sigmoid(w) + b", "sigmoid(X * w + b).sum(axis=1)"
                    ),
                ),
            ],
        ),
        Stage([FAR_ROWS], [OVERFLOW, CLIPPED], breaks(COST_SECTION)),
    ],
)

PREDICT = Exercise(
    logistic.predict,
    returns=["labels"],
    hints=[
        "There are two classes, so class 1 is the likelier one just when "
        "its probability is more than a half.",
        "Comparing an array with a number gives True or False for every entry, with no loop or `if`. "
        "`.astype(int)` turns those into 1 and 0. You can call your own `predict_proba` from above.",
    ],
    draft=f"""
        def predict(w, b, X):
            z = X @ w + b
            a = {FORMULA}
            return a > 0.5
    """,
    stages=[
        Stage(
            [
                *MODELS,
                case(w=[1.0], b=-1.0, X=[[0.99], [1.01], [1.4]]),
                # A label says little, so it takes many rows to tell one mistake from another.
                case(w=[1.5, -0.8], b=0.6, X=np.sin(np.arange(800.0) ** 2).reshape(400, 2).round(3) * 3),
            ],
            [
                *BIAS_MISTAKES,
                STAR_FOR_AT,
                Mistake(
                    "threshold applied to the score",
                    "0.5 is the halfway point for a probability. Which score gives that probability?",
                    *each("a > 0.5", "z > 0.5", "z >= 0.5"),
                ),
                Mistake(
                    "probabilities in place of labels",
                    "These say how sure the model is. One step remains: choose a class for each row.",
                    {"a > 0.5": "a"},
                ),
                Mistake(
                    "scores in place of labels",
                    "These are the scores, or the scores rounded. Each row needs a decision: 0 or 1.",
                    *each("a > 0.5", "z", "np.round(z)", "np.trunc(z)"),
                ),
                Mistake(
                    "classes swapped",
                    "Every label is the opposite. "
                    "Check which way the comparison points, and the score's sign.",
                    {"a > 0.5": "a < 0.5"},
                ),
                Mistake(
                    "always class 1",
                    "Every probability clears your threshold. Are you comparing it with 0, rounding it up, "
                    "or passing it through the sigmoid twice?",
                    {"a > 0.5": "a > 0"},
                ),
                Mistake(
                    "always class 0",
                    "Nothing ever becomes a 1. Is the threshold out of reach, or does `int` chop the "
                    "probability down before it is compared?",
                    {"a > 0.5": "a.astype(int)"},
                ),
                Mistake(
                    "labels other than 0 and 1",
                    "The rows are split in the right place, but the classes are numbered 0 and 1.",
                    *each("a > 0.5", "np.sign(z)", "(z > 0) + 1"),
                ),
                Mistake(
                    "one answer for all rows",
                    "Each row needs its own label. Is a `return` inside a loop, or are the rows being "
                    "boiled down by `argmax`, `any` or a sum?",
                    *each("a > 0.5", "z[0] > 0", "z[:1] > 0", "z[-1] > 0", "np.argmax(a)", "np.sum(z > 0)"),
                    *each("a > 0.5", "np.any(z > 0)", "np.all(z > 0)", "a.mean() > 0.5"),
                    *each("X @ w", "np.sum(X @ w)"),
                ),
                Mistake(
                    "rows picked out in place of labels",
                    "You have selected the rows of class 1. "
                    "The comparison itself already has an entry for every row.",
                    *each("a > 0.5", "a[a > 0.5]", "np.where(a > 0.5)", "np.where(a > 0.5)[0]"),
                ),
            ],
        )
    ],
)
