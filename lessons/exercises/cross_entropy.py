"""Lesson 2: the cost. `propagate` returns it too, and borrows these cases and mistakes."""

from lessons import logistic, public
from lessons.exercises.exercise import Exercise, Mistake, Stage, case, each
from lessons.exercises.extremes import COST_SECTION, breaks, hidden_loss, overflow
from lessons.exercises.penalty import PENALTY, PENALTY_LEAD, cost_penalty_mistakes
from lessons.exercises.probabilities import FORMULA, NO_SIGMOID, SIGMOID_TWICE
from lessons.exercises.warm_up import MODELS, SCORE_MISTAKES

LOSSES = "-(y * np.log(a) + (1 - y) * np.log(1 - a))"
MEAN = "np.sum(losses) / m"

PROBLEMS = [model | case(y=y) for model, y in zip(MODELS, [[0, 1], [1, 1, 0], [0, 1, 1, 0, 1]], strict=True)]
PENALISED = [problem | case(l2=l2) for problem, l2 in zip(PROBLEMS, [0.5, 3.0, 0.2], strict=True)]

COST_SIGN = Mistake(
    "sign of the cost",
    "A loss is positive, so there is one minus sign too few or too many. The log of a probability is "
    "negative and needs one; a loss worked out from the score is positive already.",
    {LOSSES: f"-{LOSSES}"},
)
LOG_BASE = Mistake(
    "log in the wrong base",
    "The cost uses the natural logarithm, the one that undoes `np.exp`.",
    *each("np.log(", "np.log2(", "np.log10("),
)
LOSSES_NOT_COMBINED = Mistake(
    "losses not added up",
    "You have a loss for each sample. The cost is one number that sums them all up.",
    *each(MEAN, "losses", "losses / m"),
)
COLUMN_AGAINST_ROW = Mistake(
    "column against a flat array",
    "Shape (m, 1) combined with shape (m,) broadcasts to an (m, m) table, which pairs every prediction "
    "with every label. Keep both flat.",
    {"m = len(y)": "m = len(y); y = y[:, None]"},
    {"m = len(y)": "m = len(y); y = y[:, None]", MEAN: "np.mean(losses)"},
)

LOSS_MISTAKES = [
    COST_SIGN,
    LOG_BASE,
    LOSSES_NOT_COMBINED,
    Mistake(
        "sign of one term",
        "One class gets a positive loss and the other a negative one. Does the minus sign cover both terms?",
        *each(LOSSES, "-y * np.log(a) + (1 - y) * np.log(1 - a)", "y * np.log(a) - (1 - y) * np.log(1 - a)"),
    ),
    Mistake(
        "1 - log(p) for log(1 - p)",
        "For label 0 you need the log of the probability of class 0. "
        "Which comes first, the log or the subtraction?",
        *each("np.log(1 - a)", "(1 - np.log(a))", "-np.log(a)"),
        {"(1 - y) * np.log(1 - a)": "(1 - y) * 1 - np.log(a)"},
    ),
    Mistake(
        "brackets missing round 1 - y",
        "Python multiplies before it subtracts. Which factor should switch the second term on and off?",
        {"(1 - y) *": "1 - y *"},
        {LOSSES: "-y * np.log(a) - 1 - y * np.log(1 - a)"},
    ),
    Mistake(
        "one class left out",
        "Samples of one label cost nothing here, however wrong the prediction. Each label needs a term.",
        *each(LOSSES, "-y * np.log(a)", "-(1 - y) * np.log(1 - a)"),
    ),
    Mistake(
        "same probability for both labels",
        "The label makes no difference here. "
        "A sample's loss depends on the probability given to its own class.",
        *each(LOSSES, "-np.log(a)", "-np.log(1 - a)", "-np.log(a * (1 - a))"),
    ),
    Mistake(
        "log of the label",
        "The label and the probability have changed places, and the log of a label 0 is minus infinity.",
        {LOSSES: "-(a * np.log(y) + (1 - a) * np.log(1 - y))"},
    ),
    Mistake(
        "log left out",
        "This uses the probabilities as they are. What turns a tiny probability into a huge loss?",
        *each(LOSSES, "-(y * a + (1 - y) * (1 - a))", "y * a + (1 - y) * (1 - a)"),
    ),
    Mistake(
        "a different loss",
        "This measures the distance from the label, or counts the wrong ones. Cross-entropy takes the log "
        "of the probability given to the true class.",
        *each(LOSSES, "(a - y) ** 2", "(a - y) ** 2 / 2", "np.abs(a - y)", "(a > 0.5) != y"),
    ),
    Mistake(
        "slip in the score form of the loss",
        "Test your formula one label at a time: label 1 should give ln(1 + e^-z), and label 0 ln(1 + e^z).",
        *each(
            LOSSES,
            "np.logaddexp(0, z) + y * z",
            "np.logaddexp(0, -z) - y * z",
            "np.logaddexp(0, z) - y * a",
            "np.logaddexp(0, z) - y",
            "np.logaddexp(1, z) - y * z",
            "np.logaddexp(1, np.where(y == 1, -z, z))",
            "np.logaddexp(0, -y * z)",
            "np.maximum(z, 0) - y * z",
            "np.maximum(z, 0) - y * z + np.logaddexp(0, -z)",
            "np.maximum(z, 0) - y * z + np.logaddexp(0, np.abs(z))",
            "np.maximum(z, 0) + y * z + np.logaddexp(0, -np.abs(z))",
            "np.logaddexp(0, -np.abs(z)) - y * z",
        ),
    ),
    Mistake(
        "large loss hidden",
        "The epsilon inside the log shifts every loss a little, and puts a ceiling on the large ones. "
        f"The section {COST_SECTION} shows how to do without it.",
        *({"log(a)": f"log(a + 1e-{k})", "log(1 - a)": f"log(1 - a + 1e-{k})"} for k in range(2, 7)),
    ),
]

EXTREME = Stage(
    [
        case(w=[1.0], b=0.0, X=[[40.0]], y=[0]),
        case(w=[1.0], b=0.0, X=[[-1000.0]], y=[1]),
        case(w=[1.0], b=0.0, X=[[1000.0], [-1000.0], [2.0]], y=[1, 0, 0]),
        case(w=[100.0], b=0.0, X=[[1000.0], [-1000.0]], y=[0, 1]),
    ],
    [
        overflow(
            "Far from 0, the sigmoid rounds to exactly 0 or 1 and a plain exponential overflows, so the "
            "logarithm has nothing to work with. Can you get the loss straight from the score, "
            "without ever raising e to a large power?",
            {},
            {LOSSES: "np.log(1 + np.exp(z)) - y * z"},
        ),
        hidden_loss({FORMULA: "np.clip(sigmoid(z), 1e-15, 1 - 1e-15)"}),
    ],
    breaks(COST_SECTION),
)

SUM_FOR_MEAN = ("sum in place of a mean", "Twice as many samples would double this. It should be an average.")
WRONG_COUNT = (
    "divided by the wrong count",
    "The mean is over the samples, once. Which axis of `X` counts them?",
)
WRONG_COUNTS = ("X.shape[1]", "X.size", "(2 * len(y))", "len(y) ** 2", "(len(y) - 1)", "(1 / len(y))")

COST = Exercise(
    logistic.cost,
    helpers=[logistic.cross_entropy],
    returns=["J"],
    hints=[
        "A sample's loss is minus the log of the probability that the model gave to its true class: "
        "`p` when the label is 1, and `1 - p` when it is 0. The cost is the mean of those losses.",
        "Far from 0 the probability rounds to 0 or 1, so go straight from the score. Put the sigmoid into "
        "the loss and simplify: label 1 costs ln(1 + e^-z), and label 0 costs ln(1 + e^z).",
        "`np.logaddexp(0, t)` is ln(1 + e^t), with no overflow. `np.where(y == 1, u, v)` picks from `u` or "
        "`v` for each sample. The scores and the losses have shape (m,), "
        "and `np.mean` makes them one number.",
    ],
    draft=f"""
        def cost(w, b, X, y, l2=0.0):
            m = len(y)
            z = X @ w + b
            a = {FORMULA}
            losses = {LOSSES}
            J = {MEAN}
            return J + ({PENALTY} if l2 else 0)
    """,
    stages=[
        Stage(
            PROBLEMS,
            [
                Mistake(*SUM_FOR_MEAN, {MEAN: "np.sum(losses)"}),
                Mistake(*WRONG_COUNT, *each("len(y)", *WRONG_COUNTS)),
                *LOSS_MISTAKES,
                *SCORE_MISTAKES,
                NO_SIGMOID,
                SIGMOID_TWICE,
                COLUMN_AGAINST_ROW,
                Mistake(
                    "classes swapped",
                    "Good predictions cost a lot here, and bad ones little. Check which term goes with "
                    "which label, and the sign of the score in each exponent.",
                    {FORMULA: "sigmoid(-z)"},
                ),
                Mistake(
                    "labels in place of probabilities",
                    "The predictions were rounded to 0 or 1 before the log. "
                    "The loss needs how sure the model is.",
                    {FORMULA: "1.0 * (z > 0)"},
                ),
                Mistake(
                    "only one sample counted",
                    "Is the `return` inside a loop, or does each pass overwrite the total?",
                    *each(MEAN, "losses[0]", "losses[0] / m", "losses[-1]", "losses[-1] / m"),
                ),
                Mistake(
                    "only one term averaged",
                    "Check your brackets: the division by m must cover both terms.",
                    {MEAN: "-y @ np.log(a) / m - (1 - y) @ np.log(1 - a)"},
                    {MEAN: "-y @ np.log(a) - (1 - y) @ np.log(1 - a) / m"},
                    {MEAN: "-y @ np.log(a) / m + (1 - y) @ np.log(1 - a)"},
                ),
            ],
        ),
        Stage(PENALISED, cost_penalty_mistakes(), PENALTY_LEAD, option="l2", reference=public.cost),
        EXTREME,
    ],
)
