"""Tell the columns that name a row from those that describe it."""

import re

import numpy as np

from lessons.data.cells import Column
from lessons.notation import Array

# Both are matched against the name in lower-case words, so "PassengerId" matches and "humid" does not.
_SURE_NAME = re.compile(
    r"\b(id|uuid|guid)\b|^(user|cust|customer|client|patient|student|subject|sample|case|order|emp|row)id$"
    r"|^(unnamed \d+|row (names?|number)|rownames?)$|编号|序号|学号"
)
_LIKELY_NAME = re.compile(
    r"\b(no|nr|num|number|code|key|serial|identifier|idx)$|^(index|row|obs|record|case|column 0)$"
)
_DATE = re.compile(r"\d{1,4}([-/.])(\d\d?|[A-Za-z]{3})\1\d{2,4}\b")


def why_not_a_feature(column: Column, *, has_header: bool, alone: bool) -> str | None:
    """The reason to leave a column out, if there is one. `alone` means that no other column could serve."""
    values = column.values[~missing] if (missing := np.isnan(column.values)).any() else column.values
    if 2 * len(values) < len(column.values):
        return f"it is mostly empty ({missing.sum():,} of {len(missing):,} cells are missing)"
    if values.min() == values.max():
        return "every row has the same value"
    name = " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name))).lower()
    if column.levels is not None:
        n_levels = len(column.levels)
        if 2 * sum(bool(_DATE.match(level)) for level in column.levels) > n_levels:
            return "it holds dates"
        rarely_repeats = n_levels > min(max(5, len(values) / 2), max(50, len(values) / 10), len(values) - 1)
        if rarely_repeats or (n_levels > 10 and _SURE_NAME.search(name)):
            return f"it looks like an identifier or free text, with {n_levels:,} different values"
    elif re.search(r"(^| )(date|timestamp)$|^date of ", name) and values.min() > 10_000:
        return "it holds dates"
    elif _whole(values[:100]) and _whole(values) and _is_identifier(values, name, has_header, alone):
        return "it looks like a row number or an identifier, which can give the label away"
    return None


def _whole(values: Array) -> bool:
    return bool((values == np.floor(values)).all())


def _is_identifier(values: Array, name: str, has_header: bool, alone: bool) -> bool:
    low, high, m = values.min(), values.max(), len(values)
    if _SURE_NAME.search(name) and high - low > 1:  # "has_id" is a yes or a no
        return True
    if low < 0 or high - low + 1 < 0.9 * m or (n_distinct := len(np.unique(values))) < 0.9 * m:
        return False
    if has_header and _LIKELY_NAME.search(name):
        return True
    if alone:  # hours of study can run 1, 2, 3, ...
        return False
    # Measurements packed this closely would repeat, unless someone listed each age or year once.
    packed = n_distinct == m and high - low < 2 * m
    ages_or_years = high <= 120 or 1800 <= low <= high <= 2100
    if packed and (not ages_or_years or (low <= 1 and high - low == m - 1)):
        return True
    # Long numbers that are not round, as sums of money tend to be.
    same_length = low >= 1e7 and len(f"{low:.0f}") == len(f"{high:.0f}")
    long = same_length or (name == "column 0" and np.median(values) >= 5e5)
    return bool(long and np.mean(values % 10 == 0) < 0.5)
