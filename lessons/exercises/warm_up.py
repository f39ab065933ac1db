"""Lesson 0: the scores. Later exercises compute them too, and borrow these cases and mistakes."""

from lessons import logistic
from lessons.exercises.exercise import Exercise, Mistake, Stage, case, each

# No weight is 0, and the numbers of rows and features always differ: either would hide mistakes.
MODELS = [
    case(w=[2.0], b=-0.5, X=[[1.0], [-0.25]]),
    case(w=[0.5, -1.0], b=0.25, X=[[1.0, 2.0], [3.0, 0.5], [-1.0, -0.75]]),
    case(
        w=[0.3, -0.7, 0.9],
        b=-0.4,
        X=[[1.2, 0.4, 2.1], [-0.6, 1.5, 0.3], [2.4, -1.1, 0.8], [0.2, 0.9, -1.3], [1.7, 2.2, 1.9]],
    ),
]

BIAS_MISTAKES = [
    Mistake(
        "bias left out",
        "A row of zeros would score 0 here, whatever the model. What should it score?",
        {"X @ w + b": "X @ w"},
    ),
    Mistake("bias subtracted", "A larger bias should raise every score.", {"X @ w + b": "X @ w - b"}),
    Mistake(
        "bias added to the weights",
        "The bias is being multiplied by the features. Check what your brackets enclose.",
        {"X @ w + b": "X @ (w + b)"},
    ),
    Mistake(
        "bias added once per feature",
        "Each row gets the bias once, after its products have been added up.",
        {"X @ w + b": "X @ w + len(w) * b"},
    ),
]

STAR_FOR_AT = Mistake(
    "* in place of @",
    "`*` multiplies each feature by its weight and stops there. Each row's products still need adding up.",
    {"X @ w + b": "X * w + b"},
)

SCORE_MISTAKES = [
    *BIAS_MISTAKES,
    STAR_FOR_AT,
    Mistake(
        "all rows added together",
        "A sum with no `axis` adds up the whole table, but each row needs a score of its own.",
        *each("X @ w + b", "np.sum(X @ w) + b", "np.sum(X @ w + b)", "np.sum(X * w + b)"),
    ),
]

ROW_MISTAKES = [
    Mistake(
        "summed down the columns",
        "You have one total per feature. A score adds up along a row: which axis is that?",
        {"X @ w + b": "np.sum(X * w, axis=0) + b"},
    ),
    Mistake(
        "products averaged",
        "A score is the total of a row's products, with nothing to divide by.",
        *each("X @ w + b", "X @ w / len(w) + b", "X @ w / len(X) + b", "(X @ w + b) / len(X)"),
    ),
    Mistake(
        "only some features used",
        "`X` may have any number of columns, and all of them count. In a loop, add to the total each time.",
        *each(
            "X @ w + b",
            "X[:, 0] * w[0] + b",
            "X[:, -1] * w[-1] + b",
            "X[:, 0] * w[0] + X[:, 1] * w[1] + b",
            "w[0] * X[:, 0] + w[1] * X[:, 1] + b",
        ),
    ),
    Mistake(
        "only one row used",
        "Every row needs a result. Is the `return` inside a loop, or does each pass overwrite the last?",
        *each("X @ w + b", "X[0] @ w + b", "X[:1] @ w + b", "X[-1] @ w + b", "X[-1:] @ w + b"),
    ),
    Mistake(
        "total not reset",
        "Each row's score includes the rows before it. Where does your running total start again?",
        *each("X @ w + b", "np.cumsum(X @ w) + b", "np.cumsum(X @ w + b)"),
    ),
]

SCORES = Exercise(
    logistic.scores,
    returns=["z"],
    hints=[
        "Start with one flower. Multiply each measurement by its weight, add the products up, then add the "
        "bias. Each row of `X` is one flower, and they all share the same `w` and `b`.",
        "`@` multiplies and adds for every row at once: shape (m, n) `@` shape (n,) gives shape (m,). "
        "Adding one number to an array adds it to every entry.",
    ],
    draft="""
        def scores(w, b, X):
            z = X @ w + b
            return z
    """,
    stages=[Stage(MODELS, [*SCORE_MISTAKES, *ROW_MISTAKES])],
)
