"""From a CSV file to X and y, with a note of every decision taken on the way."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from numbers import Integral
from pathlib import Path

import numpy as np

from lessons.data.cells import Column, folded, listing, rows_named
from lessons.data.identifiers import why_not_a_feature
from lessons.data.tables import MAX_COLUMNS, Table, read_file, read_table
from lessons.notation import Array

MAX_NUMBERS = 100_000_000  # in X, which then takes 800 MB


@dataclass
class Data:
    X: Array = field(repr=False)  # floats, unscaled
    y: Array = field(repr=False)  # positions in class_names
    feature_names: list[str]
    class_names: list[str]
    notes: list[str]
    columns: list[str]  # the columns of the file that X was made from


def load_data(
    path: str | Path, target: str | int | None = None, features: Iterable[str | int] | None = None
) -> Data:
    """Read a table of samples. Give columns by name, or by position from 0.

    The default target is the last column, and the default features are all the others that describe a
    sample. Read `.notes` to see what was dropped or encoded, and why.
    """
    return prepare(read_table(read_file(path), path), target, features)


def prepare(
    table: Table, target: str | int | None = None, features: Iterable[str | int] | None = None
) -> Data:
    position = last_column(table) if target is None else _position(table, target, "target")
    labels, notes = table.column(position), list(table.notes)
    if target is None:
        notes.append(f"The target is {labels.name!r}, the last column that holds anything.")
    if features is None:
        columns, reasons = default_features(table, position)
        notes += reasons
        if not columns:
            raise ValueError(
                " ".join(["No column is left to be a feature.", *reasons, "Name one in features."])
            )
    else:
        columns = _chosen_features(table, position, features)

    keep = np.ones(len(table.rows), dtype=bool)
    for column in [labels, *columns]:
        notes += column.notes
        if (dropped := keep & np.isnan(column.values)).any():
            keep &= ~dropped
            notes.append(
                f"Dropped {dropped.sum():,} of the rows because {column.name!r} is missing: "
                f"{rows_named(table.rows[dropped])}."
            )
            if not keep.any():
                raise ValueError(
                    f"No row is complete: {column.name!r} is missing from all that are left. "
                    "Fill it in, or choose other columns."
                )
    kept = slice(None) if keep.all() else keep
    y, class_names = _classes(labels, kept, table.rows[kept], n_dropped=int((~keep).sum()))
    X, feature_names, encodings = _encode(columns, kept)
    return Data(X, y, feature_names, class_names, notes + encodings, [column.name for column in columns])


def last_column(table: Table) -> int:
    """The position of the last column that holds anything."""
    positions = reversed(range(len(table.names)))
    return next((k for k in positions if not np.isnan(table.column(k).values).all()), 0)


def default_features(table: Table, target: int) -> tuple[list[Column], list[str]]:
    """The columns worth learning from, and a note on each of the others."""
    columns, notes, has_header = [], [], bool(table.layout.header_row)
    for position in range(len(table.names)):
        if position != target:
            column = table.column(position)
            if reason := why_not_a_feature(column, has_header=has_header, alone=len(table.names) == 2):
                notes.append(f"Left out {column.name!r}: {reason}.")
            else:
                columns.append(column)
    return columns, notes


def _chosen_features(table: Table, target: int, features: Iterable[str | int]) -> list[Column]:
    wanted = [features] if isinstance(features, str | int) else features
    positions = dict.fromkeys(_position(table, feature, "feature") for feature in wanted)
    if not positions:
        raise ValueError("No features are chosen. Choose at least one column to learn from.")
    if target in positions:
        raise ValueError(
            f"{table.names[target]!r} is the target, so it cannot be a feature too. Leave it out."
        )
    return [table.column(position) for position in positions]


def _position(table: Table, wanted: str | int, role: str) -> int:
    names, name = table.names, str(wanted)
    if isinstance(wanted, Integral) and -len(names) <= int(wanted) < len(names):
        return int(wanted) % len(names)
    if name in names:
        return names.index(name)
    alike = [k for k, other in enumerate(names) if folded(other) in (folded(name), f"column{name}")]
    if len(alike) == 1:
        return alike[0]
    guess = "".join(f" Did you mean {close!r}?" for close in get_close_matches(name, names, n=1))
    raise ValueError(
        f"There is no column {wanted!r} to be the {role}.{guess} Choose from {listing(names, 40)}, "
        f"or give a position from 0 to {len(names) - 1}."
    )


def _levels(column: Column, kept: Array | slice) -> tuple[Array, list[str]]:
    """Each kept row's position among the values that remain, and the names of those values, in order."""
    distinct = np.unique(values := column.values[kept])
    names = [column.levels[int(value)] if column.levels else f"{value:.15g}" for value in distinct]
    return np.searchsorted(distinct, values), names


def _classes(labels: Column, kept: Array | slice, rows: Array, n_dropped: int) -> tuple[Array, list[str]]:
    y, names = _levels(labels, kept)
    target, counts = f"The target {labels.name!r}", np.bincount(y)
    after = f" once the {n_dropped:,} incomplete rows are dropped" if n_dropped else ""
    if len(names) == 1:
        raise ValueError(
            f"{target} has only one class, {names[0]!r}{after}, and a classifier needs at least two. "
            "Choose another target, or add rows of another class."
        )
    most = 100 if labels.levels else 10 if any("." in name for name in names) else 30
    if len(names) > min(most, max(3, len(y) / 2)):
        kind = "an identifier or free text" if labels.levels else "a continuous measurement"
        raise ValueError(
            f"{target} has {len(names):,} different values in {len(y):,} rows, so it looks like {kind}, not "
            "a class. Choose another target, or group its values into a few classes, such as low and high."
        )
    if counts.min() < 2:
        rare = int(counts.argmin())
        common = [name for name, count in zip(names, counts, strict=True) if count > 1]
        guess = "".join(
            f" Is it a slip for {close!r}?" for close in get_close_matches(names[rare], common, n=1)
        )
        raise ValueError(
            f"{target} has a class with only one row{after}: {names[rare]!r}, in row {rows[y == rare][0]}. "
            f"That is too few to split between training and testing.{guess} "
            "Correct the label or delete the row."
        )
    return y, names


def _encode(columns: list[Column], kept: Array | slice) -> tuple[Array, list[str], list[str]]:
    """X, the names of its columns, and a note on each column of text."""
    texts = {column.name: _levels(column, kept) for column in columns if column.levels}
    n = len(columns) + sum(len(levels) - 2 for _, levels in texts.values())
    m = len(columns[0].values[kept])
    if n > MAX_COLUMNS or m * n > MAX_NUMBERS:
        widest = sorted(texts, key=lambda name: -len(texts[name][1]))[:1]
        cause = "".join(f" {name!r} alone has {len(texts[name][1]):,} categories." for name in widest)
        raise ValueError(
            f"After encoding there would be {n:,} columns of {m:,} rows, and the limit is {MAX_COLUMNS:,} "
            f"columns or {MAX_NUMBERS:,} numbers in all.{cause} Choose fewer features."
        )
    if n == 0:
        raise ValueError(f"Every row has the same value of {listing(texts)}. Choose other features.")
    parts, names, notes = [], [], []
    for column in columns:
        if column.name not in texts:
            parts.append(column.values[kept])
            names.append(column.name)
            continue
        codes, levels = texts[column.name]
        parts += [codes == k for k in range(1, len(levels))]
        names += [f"{column.name}={level}" for level in levels[1:]]
        notes.append(
            f"{column.name!r} became indicators for {listing(levels[1:])}; its first level, {levels[0]!r}, "
            "has none."
            if len(levels) > 1
            else f"Left out {column.name!r}: it is {levels[0]!r} in every row that is kept."
        )
    return np.array(parts, dtype=float).T, names, notes
