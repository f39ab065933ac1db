"""New features that give the same model, for when the given ones would drown it in rounding error."""

import numpy as np

from lessons.notation import Array

BLOCK_ROWS = 4096


def blocks(X: Array) -> list[Array]:
    """X in slices of rows, so that work on a large table needs no second copy of it."""
    return [X[start : start + BLOCK_ROWS] for start in range(0, len(X), BLOCK_ROWS)]


def is_well_conditioned(X: Array, l2: float) -> bool:
    """Whether no column is huge, tiny, or close to a blend of the others and the constant 1."""
    m, n = X.shape
    if n > m:
        return False
    gram = np.ones((n + 1, n + 1))
    with np.errstate(all="ignore"):
        gram[:n, :n] = X.T @ X / m + l2 * np.eye(n)
        gram[n, :n] = np.ones(m) @ X / m
    sizes = gram.diagonal()
    if not 1e-100 < sizes.min() <= sizes.max() < 1e100:
        return False
    try:  # this succeeds only if, with the columns scaled alike, every eigenvalue is above 1e-9
        np.linalg.cholesky(gram - np.diag(1e-9 * sizes))
    except np.linalg.LinAlgError:
        return False
    return True


def has_wild_values(X: Array, ratio: float = 1e4) -> bool:
    """Whether a column holds a value `ratio` times the size of most others, such as 999999 for "unknown"."""
    largest = np.maximum(X.max(axis=0), -X.min(axis=0))
    sizes = np.abs(X[:: 1 + len(X) // 500])
    return bool(np.any(np.sum(sizes > largest / ratio, axis=0) < np.sum(sizes > 0, axis=0) / 2))


def whiten(X: Array, l2: float) -> tuple[Array, Array, Array, Array]:
    """Uncorrelated features U = (X - centre) @ basis. Return U, centre, basis and an l2 for each column of U.

    Weights v on U are weights basis @ v on X, with the same penalty.
    Constant and repeated columns add nothing to U.
    """
    m, n = X.shape
    low, high = X.min(axis=0), X.max(axis=0)
    centre = np.clip(np.full(m, 1 / m) @ X, low, high)  # the mean, and exactly so in a constant column
    U = X - centre
    if l2 and n > m:  # the best penalised weights are a blend of the rows, so m directions are enough
        row_space = np.linalg.qr(U.T)[0]
        U, shift, basis, penalties = whiten(U @ row_space, l2)
        return U, centre + row_space @ shift, row_space @ basis, penalties

    scale = np.where(low < high, np.hypot(high - low, np.sqrt(l2)), np.inf)
    U /= scale
    # QR keeps twice the digits that U.T @ U would. The penalty counts as n more rows.
    rows = [np.linalg.qr(block, mode="r") / np.sqrt(m) for block in blocks(U)]
    rows += [np.diag(np.sqrt(l2) / scale)] if l2 else []
    _, spread, directions = np.linalg.svd(np.vstack(rows), full_matrices=False)
    # A spread this small could come from rounding the entries of X.
    rounding = np.abs(directions) @ (np.maximum(-low, high) / scale) * 1e-15 + spread[0] * 1e-13
    basis = directions[spread > rounding].T / spread[spread > rounding]

    charged = np.sqrt(l2) * basis / scale[:, None]
    penalties, turn = np.linalg.eigh(charged.T @ charged)  # turn until each weight has a penalty of its own
    basis = basis @ turn
    rank = basis.shape[1]
    for block in blocks(U):
        block[:, :rank] = block @ basis
    return U[:, :rank], centre, basis / scale[:, None], np.maximum(penalties, 0)
