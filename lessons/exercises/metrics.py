"""Lesson 7: counting what a classifier gets right and wrong."""

import numpy as np

from lessons import metrics
from lessons.exercises.exercise import Exercise, Mistake, Stage, case, each, some_of

# The four kinds of outcome each occur a different number of times.
PREDICTIONS = [
    case(y=[1, 1, 0], predicted=[1, 0, 0]),
    case(y=[1, 0, 0, 1, 0], predicted=[1, 1, 1, 1, 0]),
    case(y=[0, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0], predicted=[0, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0]),
]
COUNT = "counts[true, guess] += 1"

CONFUSION_MATRIX = Exercise(
    metrics.confusion_matrix,
    returns=["counts"],
    hints=[
        "Think of a tally chart. Each sample adds one mark to one cell: its true class chooses the row, "
        "and the predicted class chooses the column.",
        "Start from `np.zeros((n_classes, n_classes), dtype=int)`. `zip(y, predicted)` gives the pairs one "
        "at a time, and `counts[row, column]` is a cell.",
    ],
    draft=f"""
        def confusion_matrix(y, predicted, n_classes=2):
            counts = np.zeros((n_classes, n_classes))
            for true, guess in zip(y, predicted):
                {COUNT}
            return counts
    """,
    stages=[
        Stage(
            PREDICTIONS,
            [
                Mistake(
                    "rows and columns swapped",
                    "Some books draw it this way round. "
                    "Here a row is a true class, and a column a predicted one.",
                    {"[true, guess]": "[guess, true]"},
                ),
                Mistake(
                    "each cell counted once",
                    "No cell gets past 1. Either `=` stands for `+=`, or the cells are indexed with whole "
                    "arrays, where `+=` counts a repeated pair only once.",
                    {"+= 1": "= 1"},
                ),
                Mistake(
                    "classes in the wrong order",
                    "Row 0 and column 0 are for class 0, so the true negatives come first.",
                    *each(
                        "return counts",
                        "return counts[::-1, ::-1]",
                        "return counts[::-1, ::-1].T",
                        "return counts[::-1]",
                        "return counts[:, ::-1]",
                    ),
                ),
                Mistake(
                    "only the diagonal filled",
                    "The wrong predictions need counting too: each goes where its two classes cross.",
                    *each(
                        COUNT,
                        "counts[true, guess] += true == guess",
                        "counts[true, true] += 1",
                        "counts[guess, guess] += 1",
                    ),
                ),
                Mistake(
                    "fractions in place of counts",
                    "Each cell is a number of samples, with nothing to divide by.",
                    *each(
                        "return counts",
                        *(f"return counts / counts.sum({along})" for along in ("", "0", "1, keepdims=True")),
                    ),
                ),
                Mistake(
                    "some samples not counted",
                    "The cells should add up to the number of samples. Check what the loop runs over, "
                    "and whether the `return` is inside it.",
                    *each(
                        "zip(y, predicted)",
                        *(
                            f"list(zip(y, predicted))[{part}]"
                            for part in (":1", "1:", ":-1", "-1:", ":n_classes", ":0")
                        ),
                    ),
                ),
                Mistake(
                    "one row shared by all classes",
                    "Every row is the same. `[row] * k` repeats one list, and does not copy it.",
                    {"[true, guess]": "[:, guess]"},
                ),
                Mistake(
                    "labels used as positions",
                    "`for i in y` gives the labels themselves, not their positions 0, 1, 2 and so on.",
                    {"zip(y, predicted)": "zip(y[y], predicted[y])"},
                ),
                Mistake(
                    "every label paired with every prediction",
                    "Each label belongs with the prediction for the same sample: "
                    "one loop, not one inside another.",
                    {"zip(y, predicted)": "[(t, g) for t in y for g in predicted]"},
                ),
            ],
        ),
        Stage(
            [
                case(y=[0, 2], predicted=[2, 1], n_classes=3),
                case(y=[0, 1, 1], predicted=[1, 1, 1], n_classes=3),
                case(y=[3, 0, 2, 2, 1], predicted=[3, 2, 0, 0, 1], n_classes=4),
            ],
            [
                Mistake(
                    "classes counted from the labels",
                    "A class may be absent and still needs its row and column. Let `n_classes` decide.",
                    *each(
                        "counts = np",
                        *(
                            f"n_classes = {k}; counts = np"
                            for k in (
                                "len(set(y))",
                                "max(y) + 1",
                                "max(*y, *predicted) + 1",
                                "len({*y, *predicted})",
                            )
                        ),
                    ),
                ),
                Mistake(
                    "two classes assumed",
                    "The table has a row and a column for each of the `n_classes` classes.",
                    {"(n_classes, n_classes)": "(2, 2)"},
                    {"return counts": "return counts[:2, :2]"},
                ),
            ],
            "Your code is right for two classes, but not for more.",
        ),
    ],
)

PRECISION = "share(tp, tp + fp)"
RECALL = "share(tp, tp + fn)"

PRECISION_RECALL = Exercise(
    metrics.precision_recall,
    returns=["precision", "recall"],
    hints=[
        "Both have the same top: the samples that are class 1 and were predicted as class 1. Precision asks "
        "what share that is of everything flagged. "
        "Recall asks what share it is of everything that should have been.",
        "`(predicted == 1) & (y == 1)` marks the true positives, and needs its brackets. `np.sum` counts the "
        "True entries. Look at each denominator before you divide by it.",
    ],
    draft=f"""
        def precision_recall(y, predicted):
            share = lambda part, whole: part / whole if whole else 0
            tp, fp = np.sum((y == 1) & (predicted == 1)), np.sum((y == 0) & (predicted == 1))
            fn, tn = np.sum((y == 1) & (predicted == 0)), np.sum((y == 0) & (predicted == 0))
            return {PRECISION}, {RECALL}
    """,
    stages=[
        Stage(
            PREDICTIONS,
            [
                Mistake(
                    "precision and recall swapped",
                    "Precision comes first, and is about the samples that were flagged. Check the order, "
                    "and which errors you call false positives.",
                    {f"{PRECISION}, {RECALL}": f"{RECALL}, {PRECISION}"},
                ),
                Mistake(
                    "same denominator for both",
                    "One is a share of the samples predicted as 1, and the other of those that really are 1.",
                    {RECALL: PRECISION},
                    {PRECISION: RECALL},
                ),
                Mistake(
                    "class 0 taken as positive",
                    "These are the figures for class 0. "
                    "In a confusion matrix, the true positives are in row 1, column 1.",
                    {"share = ": "y, predicted = 1 - y, 1 - predicted; share = "},
                    {"return ": "tp = tn; return "},
                ),
                Mistake(
                    "true negatives counted as hits",
                    "A true positive is predicted rightly and is also class 1.",
                    *some_of({PRECISION: "share(tp + tn, tp + fp)", RECALL: "share(tp + tn, tp + fn)"}),
                    {"return ": "tp = tp + tn; return "},
                    *some_of({PRECISION: "share(tp + tn, len(y))", RECALL: "share(tp + tn, len(y))"}),
                ),
                Mistake(
                    "wrong denominator",
                    "Each denominator is the true positives plus one kind of error: false "
                    "alarms for one, misses for the other.",
                    *some_of({"tp + fp": "len(y)", "tp + fn": "len(y)"}),
                    *some_of({"tp + fp": "fp", "tp + fn": "fn"}),
                    *some_of({"tp + fp": "tp + tn", "tp + fn": "tp + tn"}),
                    *some_of({"tp + fp": "tp + fp + fn", "tp + fn": "tp + fp + fn"}),
                    {"tp + fp": "tp + fp + 1", "tp + fn": "tp + fn + 1"},
                ),
                Mistake(
                    "brackets missing from the denominator",
                    "Python divides before it adds. How much of your expression is under the fraction bar?",
                    *some_of({PRECISION: "tp / tp + fp", RECALL: "tp / tp + fn"}),
                ),
                Mistake(
                    "not a fraction between 0 and 1",
                    "Each is a part divided by its whole, with `/`, and not a percentage.",
                    *each("part / whole", "100 * part / whole", "part // whole", "whole / part", "part"),
                ),
            ],
        ),
        Stage(
            [
                case(y=[1, 0], predicted=[0, 0]),
                case(y=[0, 0], predicted=[1, 0]),
                case(y=[0, 0], predicted=[0, 0]),
            ],
            [
                Mistake(
                    "division by zero",
                    "With nothing flagged, or nothing to find, a denominator is 0. "
                    "The docstring says what to return then.",
                    *each(" if whole else 0", "", " if whole else 1"),
                    telltale=lambda got, expected: all(
                        value.ndim == 0 and (value in (0, 1) or np.isnan(value)) for value in got.values()
                    ),
                )
            ],
            "Your code is right on ordinary labels, but not when nothing is flagged or nothing is class 1.",
        ),
    ],
)
