"""Lesson 9: mini-batches, and one step of Newton's method."""

from typing import Any

import numpy as np

from lessons import newton, optimizers
from lessons.exercises.exercise import Case, Exercise, Mistake, Stage, Values, case, each, some_of

SIZES, ROWS, LABELS = "batch sizes", "rows, once sorted", "labels of those rows"
SHUFFLED, MIXED, FRESH = "Shuffled?", "Neighbours split up?", "A new order each time?"
ENOUGH_ROWS = 16  # with fewer, a fair shuffle could look like none


def _table(m: int, n: int, batch_size: int) -> Case:
    """The row with label i begins with 10 i, so that both can be recognised wherever they land."""
    y = np.arange(1, m + 1)
    X = 10.0 * y[:, None] + np.arange(n)
    return case(X=X, y=y, batch_size=batch_size, rng=np.random.default_rng(918_273 + m))


def _whatever_the_order(returned: Any, arguments: Case) -> dict[str, Any]:
    """What all right answers share, however they shuffle."""
    if any(not isinstance(pair, tuple | list) for pair in returned):
        raise TypeError("not pairs")
    tables, labels = ([np.asarray(part) for part in parts] for parts in zip(*returned, strict=True))
    X, y = np.concatenate(tables), np.concatenate(labels)
    keys = X.reshape(len(X), -1)[:, 0]
    order = np.argsort(keys, kind="stable")
    found = {SIZES: list(map(len, tables)), ROWS: X[order], LABELS: y[order] if len(y) == len(X) else y}
    if (m := len(arguments["y"])) < ENOUGH_ROWS:
        return found
    makers = (np.random.default_rng, np.random.RandomState)
    stale = [make(seed).permutation(m) for make in makers for seed in (0, 1, 2, 7, 42, 123, 1234)]
    return found | {
        SHUFFLED: len(set(np.sign(np.diff(keys)))) > 1,
        MIXED: any(np.ptp(table[:, 0]) >= 10 * len(table) for table in tables),
        FRESH: not any(np.array_equal(keys / 10 - 1, known) for known in stale),
    }


def _sizes_are(got: Values, sizes: Any) -> bool:
    return np.array_equal(got[SIZES], sizes)


def _same_rows(got: Values, right: Values) -> bool:
    return np.array_equal(got[ROWS], right[ROWS])


ORDER, STARTS, END = "rng.permutation(m)", "range(0, m, batch_size)", "start + batch_size]"

MINIBATCHES = Exercise(
    optimizers.minibatches,
    returns=["batches"],
    read=_whatever_the_order,
    hints=[
        "Shuffle the row numbers, not the rows. One list of numbers can then pick from both `X` and `y`, "
        "so that every flower keeps its label.",
        "`rng.permutation(m)` gives the numbers 0 to m - 1 in a random order, and `X[rows]` picks the rows "
        "with those numbers.",
        "`range(0, m, batch_size)` gives the place where each batch starts. A slice that runs past the end "
        "just stops there, which takes care of the short last batch.",
    ],
    draft=f"""
        def minibatches(X, y, batch_size, rng):
            m = len(y)
            order = {ORDER}
            batches = [order[start : {END} for start in {STARTS}]
            return [(X[rows], y[rows]) for rows in batches]
    """,
    stages=[
        Stage(
            [_table(5, 2, 2), _table(6, 2, 3), _table(11, 3, 5), _table(13, 4, 3)],
            [
                Mistake(
                    "last batch dropped",
                    "Every row belongs in a batch. When they do not divide evenly, those left over make "
                    "one more, shorter, batch.",
                    *each(
                        STARTS,
                        "range(0, m - batch_size + 1, batch_size)",
                        "range(0, m - batch_size, batch_size)",
                    ),
                    telltale=lambda got, right: _sizes_are(got, right[SIZES][:-1]),
                ),
                Mistake(
                    "empty batch",
                    "When the rows divide evenly, nothing is left over. A batch of no rows has no mean.",
                    {STARTS: "range(0, m + 1, batch_size)"},
                    telltale=lambda got, right: _sizes_are(got, [*right[SIZES], 0]),
                ),
                Mistake(
                    "only the first batch",
                    "One batch comes back. "
                    "Is the `return` inside the loop, or is the list started afresh in it?",
                    {"in batches]": "in batches[:1]]"},
                    telltale=lambda got, right: _sizes_are(got, right[SIZES][:1]),
                ),
                Mistake(
                    "slice ends in the wrong place",
                    "A slice runs from its start up to, but not including, its end. Each batch should end "
                    "`batch_size` rows after its own start.",
                    *each(END, "batch_size]", "start + batch_size - 1]", "start + batch_size + 1]"),
                    telltale=lambda got, right: (
                        len(got[SIZES]) == len(right[SIZES])
                        and (abs(got[SIZES][0] - right[SIZES][0]) == 1 or not got[SIZES][1:].any())
                        and got[SIZES].sum() != right[SIZES].sum()
                    ),
                ),
                Mistake(
                    "batches overlap",
                    "Each batch starts one row after the last one started. "
                    "It should start where that one ended.",
                    *each(STARTS, "range(m)", "range(m - batch_size + 1)", "range(m // batch_size + 1)"),
                    telltale=lambda got, right: (
                        len(np.unique(got[ROWS], axis=0))
                        == min(len(right[ROWS]), len(got[SIZES]) + right[SIZES][0] - 1)
                        and got[SIZES].sum() > right[SIZES].sum()
                    ),
                ),
                Mistake(
                    "batch size taken for the number of batches",
                    "`batch_size` says how many rows each batch holds. "
                    "The number of batches follows from it.",
                    {"return [": "batches = np.array_split(order, batch_size); return ["},
                    telltale=lambda got, right: (
                        _same_rows(got, right) and len(got[SIZES]) == right[SIZES][0] != len(right[SIZES])
                    ),
                ),
                Mistake(
                    "leftover rows shared out",
                    "Every batch but the last holds exactly `batch_size` rows, and the last holds no more. "
                    "`np.array_split`, given a number of pieces, evens out their sizes instead.",
                    {"return [": "batches = np.array_split(order, len(batches)); return ["},
                    {"return [": "batches = np.array_split(order, m // batch_size); return ["},
                    telltale=lambda got, right: (
                        _same_rows(got, right)
                        and len(right[SIZES]) - len(got[SIZES]) in (0, 1)
                        and not _sizes_are(got, right[SIZES])
                        and np.ptp(got[SIZES]) <= 1
                    ),
                ),
                Mistake(
                    "rows drawn with replacement",
                    "Some rows come twice and others never. "
                    "An epoch deals the rows out like cards, each once.",
                    *each(ORDER, "rng.integers(m, size=m)", "rng.choice(m, m)"),
                    telltale=lambda got, right: (
                        got[ROWS].shape == right[ROWS].shape
                        and len(np.unique(got[ROWS], axis=0)) < len(right[ROWS])
                        and np.isin(got[ROWS], right[ROWS]).all()
                    ),
                ),
                Mistake(
                    "rows and labels shuffled apart",
                    "Every row is there, but some have another row's label. `X` and `y` need the same order.",
                    {"m = len(y)": "m = len(y); y = rng.permutation(y)"},
                    {"m = len(y)": "m = len(y); X = rng.permutation(X)"},
                    telltale=lambda got, right: (
                        _sizes_are(got, right[SIZES])
                        and _same_rows(got, right)
                        and np.array_equal(np.sort(got[LABELS]), np.sort(right[LABELS]))
                    ),
                ),
                Mistake(
                    "labels not cut into batches",
                    "Each batch of rows comes with all the labels. It needs only its own.",
                    {"y[rows]": "y"},
                    telltale=lambda got, right: got[LABELS].shape == (len(got[SIZES]) * len(right[ROWS]),),
                ),
                Mistake(
                    "pair in the wrong order",
                    "Each pair is the rows first, then their labels.",
                    {"(X[rows], y[rows])": "(y[rows], X[rows])"},
                    telltale=lambda got, right: got[ROWS].ndim == 1 and got[LABELS].ndim == 2,
                ),
                Mistake(
                    "shuffle returns None",
                    "`rng.shuffle` rearranges an array in place and hands back nothing. "
                    "Another method of `rng` hands back a shuffled copy.",
                    {ORDER: "rng.shuffle(np.arange(m))"},
                ),
                Mistake(
                    "rows picked with None",
                    "The batches have an extra axis, as `X[None]` has. "
                    "`rng.shuffle` returns None, not an order.",
                    {"m = len(y)": "X, y = X[None], y[None]; m = 1"},
                    telltale=lambda got, right: got[ROWS].shape == (1, *right[ROWS].shape),
                ),
            ],
        ),
        Stage(
            [_table(3, 2, 8), _table(4, 2, 1)],
            [],
            "Your code is right for ordinary batches, but not for the largest or the smallest.",
        ),
        Stage(
            [_table(ENOUGH_ROWS, 1, 4)],
            [
                Mistake(
                    "not shuffled",
                    "The rows come out in order. "
                    "Iris is sorted by species, so most batches would hold just one.",
                    {ORDER: "np.arange(m)"},
                    telltale=lambda got, right: not got[SHUFFLED],
                ),
                Mistake(
                    "shuffled after cutting",
                    "Neighbouring rows still share a batch. Shuffle all the rows first, and cut afterwards.",
                    {ORDER: "np.arange(m)", "in batches]": "in map(rng.permutation, batches)]"},
                    telltale=lambda got, right: not got[MIXED],
                ),
                Mistake(
                    "same shuffle every time",
                    "A seed set inside the function gives every epoch the same batches. "
                    "Draw from the caller's `rng`.",
                    *each(
                        ORDER,
                        "np.random.default_rng(0).permutation(m)",
                        "np.random.RandomState(42).permutation(m)",
                    ),
                    telltale=lambda got, right: not got[FRESH],
                ),
            ],
            "Your batches hold the right rows, but are not properly shuffled.",
        ),
    ],
)

SOLVE, HESSIAN = "np.linalg.solve(H, g)", "hessian(w, b, X)"
AS_ONE_VECTOR = {
    "return w - step[:-1], b - step[-1]": "theta = np.append(w, b) - step; return theta[:-1], theta[-1]"
}

NEWTON_STEP = Exercise(
    newton.newton_step,
    returns=["w", "b"],
    hints=[
        "There are three moves: put the whole gradient in one vector g, find the step s for which H s = g, "
        "and subtract s from the parameters.",
        "The bias comes last in the Hessian, so it must come last in g too: `np.append(dw, db)`.",
        "`np.linalg.solve(H, g)` returns s. "
        "Its last entry, `s[-1]`, belongs to `b`, and the rest, `s[:-1]`, to `w`.",
    ],
    draft=f"""
        def newton_step(w, b, X, y):
            dw, db, J = propagate(w, b, X, y)
            g = np.append(dw, db)
            H = {HESSIAN}
            step = {SOLVE}
            return w - step[:-1], b - step[-1]
    """,
    stages=[
        Stage(
            [
                case(w=[0.5], b=-0.25, X=[[1.0], [2.0], [-1.5]], y=[0, 1, 1]),
                case(
                    w=[0.4, -0.7],
                    b=0.3,
                    X=[[1, 2], [-1, 0.5], [2, -1], [0.5, 1.5], [3, 1]],
                    y=[1, 0, 1, 1, 0],
                ),
                case(
                    w=[-0.3, 0.6, 0.2],
                    b=0.8,
                    X=[
                        [1, 0, 2],
                        [2, -1, 0.5],
                        [0, 1.5, -1],
                        [-2, 1, 1],
                        [1, 3, -2],
                        [0.5, -2, 1],
                        [3, 1, 1],
                    ],
                    y=[0, 1, 1, 0, 1, 0, 0],
                ),
            ],
            [
                Mistake(
                    "stepping uphill",
                    "Like the gradient it comes from, the solution of H s = g points uphill. "
                    "Count your minus signs.",
                    *some_of({"w - step": "w + step", "b - step": "b + step"}),
                ),
                Mistake(
                    "multiplied by the Hessian",
                    "Sharper curvature should make the step shorter. In one dimension you divide by it.",
                    *each(SOLVE, "H @ g"),
                ),
                Mistake(
                    "divided entry by entry",
                    "`/` works on each entry separately. The parameters affect each other's slopes, "
                    "so their equations have to be solved together.",
                    *each(SOLVE, "g / H", "(1 / H) @ g", "g / np.diag(H)"),
                ).also_with(AS_ONE_VECTOR),
                Mistake(
                    "* in place of @",
                    "`*` multiplies entry by entry and leaves a matrix. The step is a vector.",
                    *each(SOLVE, "np.linalg.inv(H) * g"),
                ).also_with(AS_ONE_VECTOR),
                Mistake(
                    "gradient not joined up",
                    "`dw` is an array and `db` a single number. `np.append` can join those into one vector.",
                    *each("np.append(dw, db)", "np.array([dw, db])", "np.concatenate([dw, db])"),
                ),
                Mistake(
                    "arguments of solve swapped",
                    "`np.linalg.solve` takes the matrix first, and then the right-hand side.",
                    {SOLVE: "np.linalg.solve(g, H)"},
                ),
                Mistake(
                    "curvature ignored",
                    "This is a step of plain gradient descent. Where does the Hessian come in?",
                    *each(SOLVE, "g", "0.1 * g", "0.01 * g"),
                ),
                Mistake(
                    "bias first",
                    "In the Hessian the bias has the last row and column. "
                    "The gradient and the step must match.",
                    *some_of({"(dw, db)": "(db, dw)", "step[:-1], b - step[-1]": "step[1:], b - step[0]"}),
                ),
                Mistake(
                    "bias left out of the gradient",
                    "The Hessian has n + 1 rows, one for each weight and one for the bias. "
                    "So must the gradient.",
                    *each("np.append(dw, db)", "dw", "dw + db", "np.append(dw, 0)"),
                ),
                Mistake(
                    "weights and bias solved separately",
                    "Moving `b` changes the slope along `w`, and the other way round. "
                    "One solve handles both.",
                    {SOLVE: "np.append(np.linalg.solve(H[:-1, :-1], dw), db / H[-1, -1])"},
                    {SOLVE: "np.append(np.linalg.solve(H[:-1, :-1], dw), db)"},
                    {"b - step[-1]": "b - db"},
                ),
                Mistake(
                    "bias never updated",
                    "`b` comes back as it went in. The last entry of the step is for it.",
                    {"b - step[-1]": "b"},
                    {SOLVE: "np.append(np.linalg.solve(H[:-1, :-1], dw), 0)"},
                ),
                Mistake(
                    "step split in the wrong place",
                    "The step has n + 1 entries: the first n for `w`, and the last one for `b`.",
                    *each("step[-1]", "step[0]", "step[1]"),
                    *each("step[:-1]", "step", "step[0]", "step[1:]"),
                    {"step[:-1], b - step[-1]": "step[0], b - step[1]"},
                    {"step[:-1], b - step[-1]": "step[:2], b - step[2]"},
                ),
                Mistake(
                    "step returned",
                    "This is the step itself. The caller wants to know where it lands.",
                    *each("w - step[:-1], b - step[-1]", "step[:-1], step[-1]", "-step[:-1], -step[-1]"),
                ),
            ],
        )
    ],
)
