"""Lesson 8: the L2 penalty, alone or as the `l2` option of an earlier exercise."""

from lessons import penalty
from lessons.exercises.exercise import Exercise, Mistake, Stage, case, each, some_of

PENALTY = "l2 / 2 * np.sum(w**2)"
SLOPE = "l2 * w"
PENALTY_LEAD = "Your code is right without a penalty, but not with one."

HALF = Mistake(
    "a factor of 2 out of place",
    "The half in the penalty is there to cancel the 2 that differentiating a square brings down. "
    "Which of the two should still show it?",
    {PENALTY: f"2 * {PENALTY}"},
)
FORMULA_MISTAKES = [
    Mistake(
        "weights not squared",
        "The penalty adds up the square of each weight, so that large weights of either sign cost most.",
        *each("np.sum(w**2)", "np.sum(w)", "np.sum(w * 2)", "np.sum(np.abs(w))"),
    ),
    Mistake(
        "sum squared",
        "Weights of opposite sign cancel here. Which comes first, squaring or adding?",
        {"np.sum(w**2)": "np.sum(w) ** 2"},
    ),
    Mistake(
        "length in place of squared length",
        "`np.linalg.norm` ends with a square root, which the penalty does not have.",
        {"np.sum(w**2)": "np.linalg.norm(w)"},
    ),
    Mistake(
        "penalty not added up",
        "You have a charge for each weight. The cost needs their total, one number.",
        {"np.sum(w**2)": "w**2"},
    ),
]


def cost_penalty_mistakes(*, gradient: bool = False) -> list[Mistake]:
    """For a draft that adds PENALTY to its cost, and perhaps SLOPE to its gradient."""

    def slips(in_cost: str, in_gradient: str) -> list[dict[str, str]]:
        return some_of({PENALTY: in_cost} | ({SLOPE: in_gradient} if gradient else {}))

    on_bias = {PENALTY: f"{PENALTY} + l2 / 2 * np.sum(b**2)"} | (
        {", db, J": ", db + l2 * b, J"} if gradient else {}
    )
    return [
        Mistake(
            HALF.name,
            HALF.nudge,
            *slips(f"2 * {PENALTY}", f"2 * {SLOPE}"),
            *slips(PENALTY + " / 2", SLOPE + " / 2"),
        ),
        Mistake(
            "penalty divided by m",
            "Some courses divide the penalty by the number of samples. "
            "Here it is added to the mean as it is.",
            *slips(f"{PENALTY} / m", f"{SLOPE} / m"),
        ),
        Mistake("bias penalised", "Only the weights are charged for. The bias goes free.", *some_of(on_bias)),
        Mistake(
            "penalty subtracted", "Large weights should raise the cost.", *slips(f"-{PENALTY}", f"-{SLOPE}")
        ),
        Mistake(
            "penalty left out",
            "The function accepts `l2`, so its cost has to include the penalty.",
            {PENALTY: "0"},
            *([{PENALTY: "0", SLOPE: "0"}] if gradient else []),
        ),
        *FORMULA_MISTAKES,
    ]


GRADIENT_PENALTY_MISTAKES = [
    *cost_penalty_mistakes(gradient=True),
    Mistake(
        "penalty in the cost but not the gradient",
        "Descent follows the gradient alone, so a penalty that is missing from it shrinks nothing.",
        {SLOPE: "0"},
    ),
]

L2_PENALTY = Exercise(
    penalty.l2_penalty,
    returns=["penalty", "gradient"],
    hints=[
        "Each weight adds its own term, l2 / 2 times its square. To get the slope along one weight, "
        "differentiate that term: the others do not depend on it.",
        "`w**2` squares every entry, and `np.sum` with no axis adds them all, for a vector or a matrix. "
        "The gradient has no sum in it, so it keeps the shape of `w`.",
    ],
    draft=f"""
        def l2_penalty(w, l2):
            return {PENALTY}, {SLOPE}
    """,
    stages=[
        Stage(
            [
                case(w=[3.0, -1.0], l2=0.5),
                case(w=[0.5, -2.0, 4.0], l2=3.0),
                case(w=[1.0, 2.0, -0.3, 0.7, 1.5], l2=0.1),
            ],
            [
                Mistake(
                    HALF.name,
                    HALF.nudge,
                    *some_of({PENALTY: f"2 * {PENALTY}", SLOPE: f"2 * {SLOPE}"}),
                    *some_of({PENALTY: f"{PENALTY} / 2", SLOPE: f"{SLOPE} / 2"}),
                ),
                *FORMULA_MISTAKES,
                Mistake(
                    "penalty averaged",
                    "The penalty is a total over the weights, with no count to divide by.",
                    *some_of({"np.sum(w**2)": "np.mean(w**2)", SLOPE: f"{SLOPE} / w.size"}),
                ),
                Mistake(
                    "strength left out",
                    "`l2` sets how hard the weights are pulled in, so both "
                    "results should be in proportion to it.",
                    *some_of({"l2 / 2": "1 / 2", SLOPE: "w"}),
                    {SLOPE: "2 * w"},
                ),
                Mistake(
                    "penalty subtracted",
                    "Large weights should raise the cost, and a gradient points uphill. "
                    "The update supplies the minus.",
                    *some_of({PENALTY: f"-{PENALTY}", SLOPE: f"-{SLOPE}"}),
                ),
                Mistake(
                    "gradient added up",
                    "Each weight has a slope of its own, so the gradient has the shape of `w`.",
                    {SLOPE: "l2 * np.sum(w)"},
                ),
                Mistake(
                    "square not differentiated",
                    "What is the slope of a half of w squared? It is negative where w is, and grows with w.",
                    *each(
                        SLOPE,
                        "l2 * w**2",
                        "l2 / 2 * w**2",
                        "l2 * np.abs(w)",
                        "l2 * np.sign(w)",
                        "l2",
                        "l2 + 0 * w",
                    ),
                ),
                Mistake(
                    "first weight skipped",
                    "Some courses keep the bias in `w[0]`. "
                    "Here it is separate, so every entry of `w` is charged for.",
                    *some_of({"np.sum(w**2)": "np.sum(w[1:] ** 2)", SLOPE: "l2 * np.append(0, w[1:])"}),
                    {"np.sum(w**2)": "np.sum(w[1:] ** 2)", SLOPE: "l2 * w[1:]"},
                ),
            ],
        ),
        Stage(
            [case(w=[[1.0, -2.0, 0.5], [3.0, 0.25, -1.0]], l2=0.5)],
            [
                Mistake(
                    "matrix not fully added up",
                    "For a matrix, `@` is a matrix product and Python's `sum` adds only the rows. "
                    "You want one total of every entry's square.",
                    *each(
                        "np.sum(w**2)",
                        "sum(w**2)",
                        "(w @ w)",
                        "np.dot(w, w)",
                        "(w.T @ w)",
                        "np.sum(w**2, axis=-1)",
                    ),
                )
            ],
            "Your code is right for a vector of weights, but not for softmax's matrix.",
        ),
    ],
)
