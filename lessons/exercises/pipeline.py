"""Lesson 5: the boundary, the scaling and the whole pipeline."""

import numpy as np

from lessons import pipeline
from lessons.exercises.descent import FIXED_RATES
from lessons.exercises.exercise import Case, Exercise, Mistake, Stage, case, each, some_of

LINE = "-(w[0] * x1 + b) / w[1]"

BOUNDARY_LINE = Exercise(
    pipeline.boundary_line,
    returns=["x2"],
    hints=[
        "On the boundary the model is undecided: the probability is a half, so the score is 0. "
        "Write the score out for two features, set it to 0, and solve for the second.",
        "The score is `w[0] * x1 + w[1] * x2 + b`. Move the other two terms across, then divide all of that "
        "by what multiplies `x2`. `x1` is an array, so one line handles every value.",
    ],
    draft=f"""
        def boundary_line(w, b, x1):
            return {LINE}
    """,
    stages=[
        Stage(
            [case(w=[3.0, 2.0], b=-4.0, x1=[2.0]), case(w=[0.7, -1.6], b=0.9, x1=[-1.0, 0.0, 2.5])],
            [
                Mistake(
                    "weights swapped",
                    "`w[0]` goes with the first feature and `w[1]` with the second. "
                    "Which are you solving for?",
                    *each(LINE, "-(w[1] * x1 + b) / w[0]", "-w[1] / w[0] * x1 - b / w[1]"),
                ),
                Mistake(
                    "sign of the line",
                    "Terms change sign when they cross the equals sign.",
                    {LINE: f"-{LINE}"},
                ),
                Mistake(
                    "sign of one term",
                    "Both the bias and the first feature's term cross the equals sign, so both change sign.",
                    *each(LINE, "(-w[0] * x1 + b) / w[1]", "(w[0] * x1 - b) / w[1]"),
                ),
                Mistake(
                    "bias left out",
                    "Your line always passes through the origin. What shifts it?",
                    {" + b)": ")"},
                ),
                Mistake(
                    "only one term divided",
                    "Dividing an equation divides every term in it. Check your brackets.",
                    *each(LINE, "-w[0] * x1 - b / w[1]", "-w[0] * x1 / w[1] - b", "-w[0] * x1 + b / w[1]"),
                ),
                Mistake(
                    "not divided by the second weight",
                    "You want `x2` by itself. What multiplies it in the score, and how do you undo that?",
                    *each(" / w[1]", "", " * w[1]", " / w[0]", " - w[1]"),
                    *each(LINE, "w[0] * x1 + b", "-w[0] / w[1] * x1 - b / w[0]"),
                ),
                Mistake(
                    "first weight misplaced",
                    "In the score, `w[0]` multiplies `x1` and nothing else.",
                    *each("(w[0] * x1 + b)", "(x1 + b)", "w[0] * (x1 + b)"),
                ),
                Mistake(
                    "score set to 0.5",
                    "It is the probability that is 0.5 on the boundary. What is the score there?",
                    {" + b)": " + b - 0.5)"},
                ),
                Mistake(
                    "slope and intercept returned",
                    "Those describe the line. Now use them to find its height at each `x1`.",
                    {LINE: "-w[0] / w[1], -b / w[1]"},
                ),
            ],
        )
    ],
)

SCALED = "(X_train - mean) / spread, (X_test - mean) / spread"
GUARD = "np.where(spread == 0, 1, spread)"

STANDARDIZE = Exercise(
    pipeline.standardize,
    returns=["X_train", "X_test"],
    hints=[
        "Measure each column's centre and spread on the training rows alone, then apply that one shift and "
        "scale to both tables. A test flower must be measured with the ruler that the model was trained on.",
        "`.mean(axis=0)` and `.std(axis=0)` give shape (n,), one number per column, and that broadcasts "
        "across the rows of either table. "
        "Before dividing, put a 1 in place of the spread of any constant column.",
    ],
    draft=f"""
        def standardize(X_train, X_test):
            mean = X_train.mean(axis=0)
            spread = X_train.std(axis=0)
            spread = {GUARD}
            return {SCALED}
    """,
    stages=[
        Stage(
            [
                case(X_train=[[1.0], [5.0]], X_test=[[2.0], [4.0], [9.0]]),
                case(
                    X_train=[[1.0, 0.2], [2.0, 0.9], [6.0, 0.4]],
                    X_test=[[0.0, 0.5], [4.0, 1.5], [3.0, 0.1], [7.0, 0.8]],
                ),
            ],
            [
                Mistake(
                    "test rows scaled by their own statistics",
                    "The same flower would get different numbers depending on its company. "
                    "Both tables need the ruler that the model was trained on.",
                    *each(
                        "(X_test - mean) / spread",
                        "(X_test - X_test.mean(axis=0)) / X_test.std(axis=0)",
                        "(X_test - X_test.mean(axis=0)) / spread",
                        "(X_test - mean) / X_test.std(axis=0)",
                    ),
                ),
                Mistake(
                    "test rows leak into the statistics",
                    "The test rows stand for flowers not yet seen, so they can have "
                    "no say in the mean or the spread.",
                    *some_of({"X_train.mean": "X_test.mean", "X_train.std": "X_test.std"}),
                    {f"X_train.{name}": f"np.vstack([X_train, X_test]).{name}" for name in ("mean", "std")},
                ),
                Mistake(
                    "statistics of the whole table",
                    "With no `axis`, all the features are mixed into one number. Each column needs its own.",
                    *some_of({"mean(axis=0)": "mean()", "std(axis=0)": "std()"}),
                ),
                Mistake(
                    "statistics along the rows",
                    "This averages each flower's measurements. "
                    "You want one number per feature: the other axis.",
                    *each("axis=0", "axis=1", "axis=1, keepdims=True"),
                ),
                Mistake(
                    "variance in place of standard deviation",
                    "The variance is in squared units. Dividing should leave each column with a spread of 1.",
                    {".std(": ".var("},
                ),
                Mistake(
                    "sample standard deviation",
                    "This divides by m - 1 inside the spread. "
                    "The course divides by m, as `np.std` does by default.",
                    {"std(axis=0)": "std(axis=0, ddof=1)"},
                ),
                Mistake(
                    "brackets missing round the shift",
                    "Python divides before it subtracts. Which should happen first here?",
                    *some_of({"(X_train - mean)": "X_train - mean", "(X_test - mean)": "X_test - mean"}),
                ),
                Mistake(
                    "not centred",
                    "Each training column should end up with a mean of 0, and the test rows move with it.",
                    *each(" - mean", "", " + mean"),
                    {SCALED: "(mean - X_train) / spread, (mean - X_test) / spread"},
                ),
                Mistake(
                    "not divided by the spread",
                    "Each training column should end up with a standard deviation of "
                    "1, and the test rows scale with it.",
                    *each(" / spread", "", " * spread"),
                ),
                Mistake(
                    "test rows not scaled like the training rows",
                    "The training table is right, but the test table misses the shift or the scaling. "
                    "Is a step left out, or do you measure `X_train` after you have overwritten it?",
                    *each("(X_test - mean) / spread", "X_test", "X_test / spread", "X_test - mean"),
                ),
                Mistake(
                    "tables returned as they were",
                    "Is the result of the scaling stored, and is that what you return?",
                    {SCALED: "X_train, X_test"},
                ),
                Mistake(
                    "training rows returned twice",
                    "The second result should be made from `X_test`.",
                    {"(X_test - mean)": "(X_train - mean)"},
                ),
                Mistake(
                    "every spread adjusted",
                    "Only a constant column needs a stand-in for its spread. This changes the others too.",
                    *each(
                        GUARD,
                        "spread + 1",
                        "np.maximum(spread, 1)",
                        *(f"spread + 1e-{k}" for k in range(2, 7)),
                    ),
                ),
            ],
        ),
        Stage(
            [case(X_train=[[1.0, 3.0], [2.0, 3.0], [6.0, 3.0]], X_test=[[4.0, 5.0]])],
            [
                Mistake(
                    "constant column",
                    "A column that never varies in the training rows has a spread of 0, and a tiny stand-in "
                    "would blow up its test values. The docstring says what to do with it.",
                    *each(GUARD, "spread", "spread + 1e-8"),
                    telltale=lambda got, right: (
                        got["X_train"].shape in ((3, 1), (3, 2))
                        and np.allclose(got["X_train"][:, 0], right["X_train"][:, 0])
                    ),
                ),
                Mistake(
                    "every spread replaced",
                    "Only the constant column needs a stand-in for its spread. The others keep their own.",
                    {GUARD: "spread if spread.all() else 1"},
                ),
            ],
            "Your code is right on ordinary tables, but not when a training column is constant.",
        ),
    ],
)


def _overlapping_classes() -> Case:
    """An accuracy is a coarse number, so it takes many rows to tell one mistake from another."""
    noise = np.sin(np.arange(1500.0) ** 2).reshape(500, 3)
    y = (noise[:, 0] - noise[:, 1] + noise[:, 2] > 0.3).astype(int)
    X = (noise[:, :2] * [4.0, 0.5] + [10.0, 2.0]).round(2)
    return case(X_train=X[:190], y_train=y[:190], X_test=X[190:] + [1.5, 0.1], y_test=y[190:])


KEYS = ["w", "b", "costs", "train_accuracy", "test_accuracy"]
SCALE = "A, T = standardize(X_train, X_test)"
TRAIN = "np.mean(predict(w, b, A) == y_train)"
TEST = "np.mean(predict(w, b, T) == y_test)"

MODEL = Exercise(
    pipeline.model,
    returns=["results"],
    read=lambda returned, arguments: {key: returned[key] for key in KEYS},
    hints=[
        "There is no new maths here, only four steps in order: standardise, start from zeros, descend on the "
        "training rows, then predict for each set and compare with its labels.",
        "After `standardize`, use only the scaled tables. The number of features is `X_train.shape[1]`. Hand "
        "`num_iterations` and `learning_rate` on to `optimize`. "
        "The mean of an array of True and False is the "
        "fraction that are True.",
    ],
    draft=f"""
        from lessons import initialize_with_zeros, optimize, predict, predict_proba
        def model(X_train, y_train, X_test, y_test, num_iterations=2000, learning_rate=0.5):
            {SCALE}
            w, b = initialize_with_zeros(A.shape[1])
            w, b, costs = optimize(w, b, A, y_train, num_iterations, learning_rate)
            train, test = {TRAIN}, {TEST}
            return dict(w=w, b=b, costs=costs, train_accuracy=train, test_accuracy=test)
    """,
    stages=[
        Stage(
            [
                case(X_train=[[1.0], [2.0], [6.0]], y_train=[0, 0, 1], X_test=[[3.0], [7.0]], y_test=[1, 1])
                | case(num_iterations=2, learning_rate=0.3),
                _overlapping_classes() | case(num_iterations=5, learning_rate=1.5),
            ],
            [
                Mistake(
                    "number of steps ignored",
                    "Training runs for a fixed number of steps. Hand the caller's settings on to `optimize`.",
                    {"y_train, num_iterations": "y_train, 100"},
                    telltale=lambda got, expected: got["costs"].size >= 50,
                ),
                Mistake(
                    "learning rate ignored",
                    "Training uses a fixed rate. Hand the caller's settings on to `optimize`.",
                    *each(", learning_rate)", *(f", {rate})" for rate in FIXED_RATES)),
                ),
                Mistake(
                    "rate and number of steps swapped",
                    "Compare your call with the order of `optimize`'s arguments.",
                    {"num_iterations, learning_rate)": "learning_rate, num_iterations)"},
                ),
                Mistake(
                    "not standardised",
                    "The model is trained on raw features. "
                    "`standardize` returns new tables: are you using them?",
                    {SCALE: "A, T = X_train, X_test"},
                    {"optimize(w, b, A": "optimize(w, b, X_train"},
                    {SCALE: f"{SCALE}; A = X_train"},
                ),
                Mistake(
                    "scored on raw features",
                    "The weights were learnt for standardised features, so predictions need those too.",
                    *some_of(
                        {
                            "predict(w, b, A)": "predict(w, b, X_train)",
                            "predict(w, b, T)": "predict(w, b, X_test)",
                        }
                    ),
                ),
                Mistake(
                    "test rows scaled by their own statistics",
                    "One call to `standardize` scales both tables with the training rows' ruler.",
                    {SCALE: f"{SCALE}; T = standardize(X_test, X_test)[0]"},
                ),
                Mistake(
                    "test rows leak into the statistics",
                    "Only the training rows may set the scale. "
                    "Check what `standardize` is given, and in what order.",
                    *each(
                        SCALE,
                        "T, A = standardize(X_test, X_train)",
                        "A, T = (standardize(np.vstack([X_train, X_test]), X)[1] for X in (X_train, X_test))",
                    ),
                ),
                Mistake(
                    "trained on the test rows",
                    "The test rows measure how the model does on flowers it has never "
                    "seen, so training must not see them.",
                    *each(
                        "A, y_train, num",
                        "T, y_test, num",
                        "np.vstack([A, T]), np.append(y_train, y_test), num",
                    ),
                ),
                Mistake(
                    "one weight per sample",
                    "There is a weight for each feature. Which axis of the table counts those?",
                    {"A.shape[1]": "len(A)"},
                ),
                Mistake(
                    "trained weights not used",
                    "`optimize` leaves its arguments alone and returns new weights. Use those from then on.",
                    {"w, b, costs = optimize": "_, _, costs = optimize"},
                    {"predict(w, b,": "predict(0 * w, 0,"},
                    {"w=w, b=b": "w=0 * w, b=0"},
                ),
                Mistake(
                    "accuracies mixed up",
                    "Each accuracy compares one set's predictions with that same set's labels.",
                    *some_of(
                        {
                            "train_accuracy=train": "train_accuracy=test",
                            "test_accuracy=test": "test_accuracy=train",
                        }
                    ),
                    *each("== y_test", "== y_train"),
                    {"predict(w, b, T)": "predict(w, b, A)"},
                ),
                Mistake(
                    "accuracy not a fraction",
                    "An accuracy is one number between 0 and 1: the right "
                    "predictions, out of all in that set.",
                    *each("np.mean(", "100 * np.mean(", "np.sum(", "("),
                    {TEST: f"{TEST} * len(T) / len(A)"},
                ),
                Mistake(
                    "error rate in place of accuracy",
                    "This counts the predictions that are wrong.",
                    {" == y": " != y"},
                ),
                Mistake(
                    "probabilities compared with labels",
                    "A probability is almost never exactly 0 or 1. Choose a class first.",
                    {"predict(w": "predict_proba(w"},
                ),
                Mistake(
                    "costs not collected",
                    "Pass on the whole list that `optimize` returns.",
                    {"costs=costs": "costs=costs[-1]"},
                ),
            ],
        )
    ],
)
