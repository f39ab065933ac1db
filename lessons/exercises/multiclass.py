"""Lesson 6: softmax, one-hot labels and the gradient for K classes."""

import numpy as np

from lessons import multiclass, public
from lessons.exercises.cross_entropy import COST_SIGN, LOG_BASE, LOSSES_NOT_COMBINED, MEAN
from lessons.exercises.exercise import Exercise, Mistake, Stage, case, each
from lessons.exercises.extremes import SOFTMAX_SECTION, breaks, hidden_loss, overflow
from lessons.exercises.gradient import AVERAGES, DB, DW, GRADIENT_MISTAKES
from lessons.exercises.penalty import GRADIENT_PENALTY_MISTAKES, PENALTY_LEAD
from lessons.exercises.warm_up import BIAS_MISTAKES, MODELS

SHIFT = "Z - Z.max(axis=1, keepdims=True)"
TOTAL = "powers.sum(axis=1, keepdims=True)"
# A wrong sum gives other numbers after each kind of shift.
SHIFTS = [{}, {SHIFT: "Z"}, {SHIFT: "Z - Z.max()"}]

SOFTMAX = Exercise(
    multiclass.softmax,
    returns=["P"],
    hints=[
        "For one row: exponentials make every score positive, and dividing by their total makes them add up "
        "to 1. Taking the same number off every score in the row changes nothing, so take off the one "
        "that leaves no exponent above 0.",
        "The largest score and the total both belong to a row, so use `axis=1`. "
        "With `keepdims=True` each has "
        "shape (m, 1), which broadcasts along the rows of an (m, K) table.",
    ],
    draft=f"""
        def softmax(Z):
            powers = np.exp({SHIFT})
            return powers / {TOTAL}
    """,
    stages=[
        Stage(
            [
                case(Z=[[1.0, 2.0]]),
                case(Z=[[1.0, 2.0, 4.0], [0.5, -1.0, 1.5]]),
                case(Z=[[0.3, -1.2], [2.0, 2.5], [-0.7, -2.0], [1.1, 0.0]]),
            ],
            [
                Mistake(
                    "softmax down the columns",
                    "Your columns add up to 1. It is each sample's row that should.",
                    *({TOTAL: "powers.sum(axis=0)"} | shift for shift in SHIFTS),
                    {"axis=1": "axis=0"},
                ),
                Mistake(
                    "softmax over the whole table",
                    "The whole table adds up to 1, so the samples share their probability. "
                    "Each row needs its own total.",
                    *({TOTAL: "powers.sum()"} | shift for shift in SHIFTS[:2]),
                ),
                Mistake(
                    "keepdims left out",
                    "A row's maximum or total comes back with shape (m,), which NumPy lines up with the "
                    "columns. It needs shape (m, 1) to line up with the rows.",
                    {", keepdims=True": ""},
                ),
                Mistake(
                    "shifted by column",
                    "Only a shift that is the same along a row leaves its probabilities alone.",
                    {"Z.max(axis=1": "Z.max(axis=0"},
                ),
                Mistake(
                    "exponential left out",
                    "Scores can be negative, so their shares are not probabilities. "
                    "What makes them all positive first?",
                    *({"np.exp(": "("} | shift for shift in SHIFTS),
                ),
                Mistake(
                    "not divided by the row's total",
                    "The exponentials are positive, but nothing yet makes each row add up to 1.",
                    *({f" / {TOTAL}": ""} | shift for shift in SHIFTS),
                    {"powers.sum(": "powers.mean("},
                    {"powers / ": "powers * "},
                ),
                Mistake(
                    "top and bottom do not match",
                    "The total must add up the very numbers that it divides: shifted "
                    "alike, and after the exponential.",
                    *({TOTAL: "Z.sum(axis=1, keepdims=True)"} | shift for shift in SHIFTS[:2]),
                    *({TOTAL: "np.exp(Z.sum(axis=1, keepdims=True))"} | shift for shift in SHIFTS[:2]),
                    *each(
                        TOTAL, "np.exp(Z).sum(axis=1, keepdims=True)", f"({SHIFT}).sum(axis=1, keepdims=True)"
                    ),
                    *each("return powers", "return np.exp(Z)", "return Z", f"return ({SHIFT})"),
                ),
                Mistake(
                    "shift done wrongly",
                    "The row's largest score is subtracted, and from the scores, before the exponential.",
                    *each(SHIFT, "Z / Z.max(axis=1, keepdims=True)", "Z / Z.max()"),
                    {f"np.exp({SHIFT})": "np.exp(Z) - Z.max(axis=1, keepdims=True)"},
                ),
                Mistake(
                    "sigmoid in place of softmax",
                    "The sigmoid looks at each score alone. "
                    "In softmax, the scores of a row compete for a total of 1.",
                    {f"powers / {TOTAL}": "1 / (1 + np.exp(-Z))"},
                    {f"np.exp({SHIFT})": "1 / (1 + np.exp(-Z))"},
                ),
            ],
        ),
        Stage(
            [
                case(Z=[[1000.0, 1001.0]]),
                case(Z=[[-1000.0, -1001.0]]),
                case(Z=[[0.0, 1.0], [1000.0, 1000.0]]),
                case(Z=[[-1000.0, 999.0, 1000.0]]),
                case(Z=[[-1e5, 1e5, 1e5], [-1e5, -1e5, -2e5]]),
            ],
            [
                Mistake(
                    "scores not shifted down",
                    "e to the 1000 overflows, and inf / inf is nan. What can you take off a row's scores "
                    "without changing its probabilities?",
                    *each(SHIFT, "Z", "Z + Z.max(axis=1, keepdims=True)"),
                ),
                Mistake(
                    "one shift for the whole table",
                    "A row far below the table's largest score becomes all zeros, and then 0 / 0. "
                    "Each row needs its own shift.",
                    {SHIFT: "Z - Z.max()"},
                ),
                Mistake(
                    "shifted by the wrong amount",
                    "Any shift keeps the probabilities, but only one leaves a "
                    "row's largest exponent at exactly 0.",
                    *each("Z.max(axis=1", "Z.min(axis=1", "Z.mean(axis=1"),
                ),
                Mistake(
                    "scores clipped",
                    "Clipping makes different large scores equal, and so changes the answer. "
                    "A shift does not.",
                    *each(SHIFT, "np.clip(Z, -500, 500)"),
                ),
                overflow("An exponential became inf, or a whole row of them became 0.", {SHIFT: "Z - 500"}),
            ],
            breaks(SOFTMAX_SECTION),
        ),
    ],
)

MARK = "Y[np.arange(m), y] = 1"

ONE_HOT = Exercise(
    multiclass.one_hot,
    returns=["Y"],
    hints=[
        "Start with a table of zeros: a row for each label, a column for each class. "
        "Then each row needs a single 1, and the label says in which column.",
        "`np.zeros((m, K))` makes the table. A loop over the rows is fine. Without one, `Y[rows, columns]` "
        "with two arrays picks one entry for each pair, and `np.arange(m)` lists the rows.",
    ],
    draft=f"""
        def one_hot(y, n_classes):
            m = len(y)
            Y = np.zeros((m, n_classes))
            {MARK}
            return Y
    """,
    stages=[
        Stage(
            [
                case(y=[2, 0], n_classes=3),
                case(y=[1, 0, 2, 1], n_classes=3),
                case(y=[1, 0, 1], n_classes=4),
                case(y=[1, 1, 0, 1, 0], n_classes=2),
            ],
            [
                Mistake(
                    "classes counted from the labels",
                    "A class may be absent from these labels and still needs its column. "
                    "Let `n_classes` decide.",
                    *each("(m, n_classes)", "(m, y.max() + 1)", "(m, len(set(y)))"),
                    {"return Y": "return y[:, None] == np.unique(y)"},
                ),
                Mistake(
                    "wrong number of columns",
                    "There is one column for each of the `n_classes` classes, however many that is.",
                    *each("(m, n_classes)", "(m, 3)", "(m, n_classes + 1)", "(m, n_classes - 1)", "(m, m)"),
                ),
                Mistake(
                    "whole columns marked",
                    "Every row has the same ones. Each label should mark only its own row: a `:`, or a "
                    "list made by `[row] * m`, reaches all of them.",
                    {MARK: "Y[:, y] = 1"},
                ),
                Mistake(
                    "whole rows marked",
                    "With one index, the label picks a row. It should pick a column within a row.",
                    {MARK: "Y[y] = 1"},
                ),
                Mistake(
                    "rows and columns swapped",
                    "The first index, like the first size, is for the sample. The second is for the class.",
                    *each(MARK, "Y[y, np.arange(m)] = 1", "for i in range(m): Y[y[i], i] = 1"),
                    {"(m, n_classes)": "(n_classes, m)"},
                    {"(m, n_classes)": "(n_classes, m)", MARK: "for i in range(m): Y[i, y[i]] = 1"},
                ),
                Mistake(
                    "labels counted from 1",
                    "Classes and columns are both numbered from 0.",
                    *each(", y]", ", y - 1]", ", y + 1]"),
                ),
                Mistake(
                    "nothing marked",
                    "The table is still all zeros. "
                    "Is there an `==` where `=` was meant, or does the mark go on a copy?",
                    {MARK: "pass"},
                ),
                Mistake(
                    "some rows not marked",
                    "Every row needs its 1. Check what the loop runs over, and "
                    "whether the `return` is inside it.",
                    *each(
                        MARK,
                        "Y[0, y[0]] = 1",
                        "Y[-1, y[-1]] = 1",
                        "Y[np.arange(1, m), y[1:]] = 1",
                        "Y[np.arange(m - 1), y[:-1]] = 1",
                    ),
                    *each(
                        MARK,
                        "Y[y, y] = 1",
                        "for i in y: Y[i, i] = 1",
                        "for i in y: Y[i, y[i]] = 1",
                        "for i in range(n_classes): Y[i, y[i]] = 1",
                    ),
                ),
                Mistake(
                    "no row for each label",
                    "The table needs as many rows as there are labels, each with a 1 of its own.",
                    *each("return Y", "return np.eye(n_classes)", "return Y.max(axis=0)"),
                ),
            ],
        )
    ],
)

# The numbers of rows, features and classes all differ, and the last case lacks its highest class.
SOFTMAX_PROBLEMS = [
    case(W=[[1.0, -0.5, 0.25]], b=[0.5, 0.0, -1.0], X=MODELS[0]["X"], y=[2, 0]),
    case(
        W=[[0.5, -1.0, 0.2], [0.3, 0.8, -0.6]], b=[0.1, -0.4, 0.7], X=MODELS[2]["X"][:, :2], y=[0, 2, 1, 2, 2]
    ),
    case(
        W=np.cos(np.arange(12.0)).reshape(3, 4).round(1),
        b=[0.2, -0.3, 0.6, 0.1],
        X=MODELS[2]["X"],
        y=[1, 0, 2, 1, 1],
    ),
]
LOSSES = "-np.log(a[np.arange(len(y)), y])"
BORROWED_COST = {LOSSES: "softmax_cross_entropy(X.dot(w) + b, y)"}
COST_FROM_SCORES = {LOSSES: "softmax_cross_entropy(Z, y)"}

SOFTMAX_PROPAGATE = Exercise(
    multiclass.softmax_propagate,
    helpers=[multiclass.softmax_cross_entropy],
    returns=["dW", "db", "J"],
    hints=[
        "It is the two-class recipe with a column for each class. The error is the probabilities minus the "
        "one-hot labels, and a sample's loss is minus the log of the probability of its true class.",
        "The error has shape (m, K). `X.T @ error` has shape (n, K), like `W`. For `db`, average over the "
        "samples only, with `axis=0`. The number of classes is `len(b)`.",
        "A probability can round to 0, so find the loss from the scores. "
        "Shift each row by its largest score; "
        "the loss is then the log of the row's sum of exponentials, minus the true class's shifted score. "
        "`shifted[np.arange(m), y]` picks those out.",
    ],
    draft=f"""
        def softmax_propagate(w, b, X, y, l2=0.0):
            m = len(y)
            Z = X @ w + b
            a = softmax(Z)
            Y = one_hot(y, len(b))
            error = a - Y
            losses = {LOSSES}
            {AVERAGES}
    """,
    stages=[
        Stage(
            SOFTMAX_PROBLEMS,
            [
                *GRADIENT_MISTAKES,
                *(mistake.also_with(BORROWED_COST) for mistake in BIAS_MISTAKES[:2]),
                Mistake(COST_SIGN.name, COST_SIGN.nudge, {LOSSES: f"-{LOSSES}"}),
                LOG_BASE,
                LOSSES_NOT_COMBINED,
                Mistake(
                    "bias gradient summed over classes",
                    "Each class has its own bias, so add up over the samples only. "
                    "Along a row, the errors always cancel.",
                    *each(DB, "error.sum()", "error.sum(axis=1)"),
                ),
                Mistake(
                    "averaged over the classes too",
                    "The mean is over the m samples. `np.mean` of a whole table divides by m times K.",
                    {MEAN: f"{MEAN} / len(b)"},
                ),
                Mistake(
                    "divided by the number of classes",
                    "The mean is over the samples. Which axis counts them?",
                    {"/ m": "/ len(b)"},
                    {DW: f"{DW} * m / len(b)", DB: f"{DB} * m / len(b)"},
                ),
                Mistake(
                    "labels not one-hot",
                    "A label is a class number, but each sample has K probabilities. "
                    "Give it K targets to match.",
                    {"a - Y": "a - y[:, None]"},
                ),
                Mistake(
                    "table against a flat array",
                    "Shape (m,) does not line up with the rows of an (m, K) table. Labels need to be one-hot "
                    "first, and a row's maximum or total needs `keepdims=True`.",
                    {"a - Y": "a - y"},
                ),
                Mistake(
                    "classes counted from the labels",
                    "A class may be absent from these labels. "
                    "The shapes of `W` and `b` say how many there are.",
                    *each("one_hot(y, len(b))", "one_hot(y, y.max() + 1)", "one_hot(y, len(set(y)))"),
                ),
                Mistake(
                    "sigmoid in place of softmax",
                    "With K classes, the scores of a row compete for a total of 1.",
                    {"softmax(Z)": "1 / (1 + np.exp(-Z))"},
                ).also_with(COST_FROM_SCORES),
                Mistake(
                    "softmax left out",
                    "The error compares the labels with probabilities, not with scores.",
                    {"softmax(Z)": "Z"},
                ).also_with(COST_FROM_SCORES),
                Mistake(
                    "softmax applied twice",
                    "Probabilities are being treated as scores, and go through softmax a second time.",
                    {"softmax(Z)": "softmax(softmax(Z))"},
                    {"a - Y": "softmax(a) - Y"},
                    {LOSSES: "softmax_cross_entropy(a, y)"},
                ),
                Mistake(
                    "softmax along the wrong axis",
                    "Each sample's row of probabilities should add up to 1.",
                    *each("softmax(Z)", "softmax(Z.T).T", "np.exp(Z) / np.exp(Z).sum()"),
                ).also_with(COST_FROM_SCORES),
                Mistake(
                    "loss not taken from the true class",
                    "Each sample's loss uses one probability: the one in its own "
                    "row, in the column of its label.",
                    *each(
                        LOSSES,
                        "-np.log(a)",
                        "-np.log(a).mean(axis=1)",
                        "-np.log(a.max(axis=1))",
                        "-np.log(a[:, y])",
                    ),
                    *each(LOSSES, "-np.log(a[:, y]) / m", "-y[:, None] * np.log(a)", "-np.log(a * Y)"),
                ),
                Mistake(
                    "one total for the whole table",
                    "A sample's loss uses the sum of exponentials along its own row. Which `axis` is that?",
                    *(
                        {
                            "losses = ": f"S = {scores}; losses = ",
                            LOSSES: "np.log(np.exp(S).sum()) - S[Y == 1]",
                        }
                        for scores in ("Z", SHIFT)
                    ),
                ),
                Mistake(
                    "two-class loss for K classes",
                    "Softmax needs no term for the wrong classes: raising the "
                    "true class already lowers them.",
                    *each(
                        LOSSES,
                        *(f"-(Y * np.log(a) + (1 - Y) * np.log(1 - a)){end}" for end in ("", " / len(b)")),
                    ),
                ),
                Mistake(
                    "log left out",
                    "What turns a tiny probability for the true class into a huge loss?",
                    *each(LOSSES, "-a * Y", "a * Y", "-Z * Y", "np.exp(Z).sum(axis=1) - (Z * Y).sum(axis=1)"),
                ),
                Mistake(
                    "shift applied to only one term",
                    "The log of the total and the true class's score must be shifted "
                    "alike, or the shift does not cancel.",
                    *each(LOSSES, f"{LOSSES} - Z.max(axis=1)", f"{LOSSES} + Z.max(axis=1)"),
                ),
                Mistake(
                    "probabilities overwritten by the error",
                    "`error = P` does not copy `P`, so changing the error also "
                    "changed what the log receives.",
                    {"np.log(a[": "np.log(error["},
                ),
                Mistake(
                    "large loss hidden",
                    "The epsilon inside the log shifts every loss a little, and "
                    "puts a ceiling on the large ones.",
                    *each(", y])", *(f", y] + 1e-{k})" for k in range(2, 8))),
                ),
            ],
        ),
        Stage(
            [problem | case(l2=0.3) for problem in SOFTMAX_PROBLEMS],
            GRADIENT_PENALTY_MISTAKES,
            PENALTY_LEAD,
            option="l2",
            reference=public.softmax_propagate,
        ),
        Stage(
            [
                case(W=[[1.0, 0.0, -1.0]], b=[0.0, 0.0, 0.0], X=[[1000.0]], y=[2]),
                case(W=[[1.0, 0.0, -1.0]], b=[0.0, 0.0, 0.0], X=[[1000.0], [1.0]], y=[0, 2]),
                case(W=[[100.0, 0.0, -1.0]], b=[0.0, 0.0, 0.0], X=[[1000.0], [-1000.0]], y=[2, 1]),
            ],
            [
                overflow(
                    "An exponential overflowed, or a probability rounded to 0 before its log was taken. "
                    "Can you get the log of a probability straight from the row's shifted scores?",
                    {},
                ),
                hidden_loss({", y])": ", y] + 1e-15)"}),
            ],
            breaks(SOFTMAX_SECTION),
        ),
    ],
)
