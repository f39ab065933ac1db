"""What the exercises that must survive extreme scores have in common."""

import numpy as np

from lessons.exercises.exercise import Edit, Mistake, Values

COST_SECTION = '"When the formula breaks" in lesson 2'
SOFTMAX_SECTION = '"The shift" in lesson 6'


def breaks(section: str) -> str:
    return (
        f"Your code is right on ordinary scores but breaks on extreme ones. The section {section} repairs it."
    )


def overflow(nudge: str, *edits: Edit) -> Mistake:
    def not_finite(got: Values, expected: Values) -> bool:
        return not all(np.isfinite(value).all() for value in got.values())

    return Mistake("overflow or log of zero", nudge, *edits, telltale=not_finite)


def hidden_loss(*edits: Edit) -> Mistake:
    return Mistake(
        "large loss hidden",
        "The cost is finite but too small. An epsilon, a clip or a skipped nan puts a ceiling on the loss, "
        "so a disastrous prediction looks merely bad. Work from the score, and no ceiling is needed.",
        *edits,
        telltale=lambda got, expected: got["J"].ndim == 0 and -1e-3 < got["J"] < expected["J"],
    )
