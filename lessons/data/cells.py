"""What the cells of one column mean: numbers, categories or nothing."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from lessons.notation import Array

MISSING = {"", "?", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
NO_NUMBER = MISSING | {"None", "none", "-", "--", "."}  # among words, these can be categories

# For each decimal mark, a number written with it, with or without separators between the thousands.
_NUMBER = r"[-+]?(?=\{0}?\d)(\d*|[1-9]\d{{0,2}}([{1} '’]\d{{3}})+)(\{0}\d*)?([eE][-+]?\d+)?"
_WRITTEN_WITH = {".": re.compile(_NUMBER.format(".", ",")), ",": re.compile(_NUMBER.format(",", "."))}
_PLAIN = str.maketrans("\N{MINUS SIGN}－．，０１２３４５６７８９", "--.,0123456789")
_ACCOUNTING_MINUS = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")


@dataclass
class Column:
    """`values` holds numbers, or positions in `levels` for a column of text. NaN is an unusable cell."""

    name: str
    values: Array
    levels: list[str] | None = None
    notes: list[str] = field(default_factory=list)


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number: '1,234' has two, '1,5' one."""
    cell = cell.translate(_PLAIN)
    if negative := _ACCOUNTING_MINUS.fullmatch(cell):
        cell = "-" + (negative[1] or negative[2])
    return {
        mark: float(re.sub(rf"[^\d{mark}eE+-]", "", cell).replace(",", "."))
        for mark, pattern in _WRITTEN_WITH.items()
        if pattern.fullmatch(cell)
    }


def decimal_mark(numbers: Iterable[dict[str, float]]) -> str | None:
    """The mark that these readings prove, if they prove just one."""
    proven = {mark for number in numbers if len(number) == 1 for mark in number}
    return proven.pop() if len(proven) == 1 else None


def tidy(text: str) -> str:
    return " ".join(text.split())


def folded(text: str) -> str:
    """The same for spellings that differ only in letter case, spaces or how Unicode stores a letter."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def listing(items: Iterable[object], most: int = 6) -> str:
    items = list(items)
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(repr(item) for item in items[:most]) + more


def rows_named(rows: Array) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {listing(rows.tolist())}"


def read_column(name: str, cells: pd.Series, mark: str | None) -> Column:
    """Interpret cells, indexed by row number, in a file whose decimal mark is `mark` (None if unknown)."""
    if cells.dtype.kind in "iuf" and not np.isinf(values := cells.to_numpy(float)).any():
        return Column(name, values)
    # Each distinct spelling is read once, however many rows hold it, and pandas reads the plain ones.
    codes, found = pd.factorize(cells, use_na_sentinel=False)
    distinct, counts, rows = np.asarray(found, dtype=object), np.bincount(codes), cells.index.to_numpy()
    unsafe = bool if mark == "." else bool | str  # pandas would take True for 1, and any point for a decimal
    plain = [np.nan if isinstance(cell, unsafe) else cell for cell in distinct]
    values = np.array(pd.to_numeric(plain, errors="coerce"), dtype=float)
    texts = {k: _text(distinct[k]) for k in np.flatnonzero(~np.isfinite(values))}
    unit = _unit([text for text in texts.values() if text not in NO_NUMBER], np.isfinite(values).sum())
    numbers = {k: readings(text.replace(unit, "").strip()) for k, text in texts.items()}
    mark, notes = decimal_mark(numbers.values()) or mark, []
    for k, number in numbers.items():
        values[k] = number.get(mark or ".", max(number.values(), default=np.nan))
    values[np.isinf(values)] = np.nan
    words = [k for k, text in texts.items() if np.isnan(values[k]) and text not in NO_NUMBER]
    if not _words_are_strays(counts[~np.isnan(values)], counts[words]):
        return _categories(name, [_text(cell) for cell in distinct], counts, codes)

    for k in [k for k, number in numbers.items() if len(set(number.values())) > 1][:1]:
        if not mark:
            small, large = sorted(numbers[k].values(), key=abs)
            raise ValueError(
                f"In row {rows[codes == k][0]}, {name!r} is {texts[k]}, which could mean {small:g} or "
                f"{large:g}. Save the file without thousands separators or, if these are decimals, "
                "write this one with a fourth decimal place."
            )
        notes.append(f"In {name!r}, numbers such as {texts[k]} are read as {values[k]:.15g}.")
    if words:
        strays, where = listing(texts[k] for k in words), rows_named(rows[np.isin(codes, words)])
        notes.append(f"{name!r} holds numbers, so {strays} ({where}) counts as missing.")
    return Column(name, values[codes], notes=notes)


def _text(cell: object) -> str:
    return "" if pd.isna(cell) else f"{cell:.15g}" if isinstance(cell, float) else tidy(str(cell))


def _unit(texts: list[str], n_plain: int) -> str:
    """The currency or per cent sign that most cells carry, if there is one."""
    return next((sign for sign in "$€£¥%" if 2 * sum(sign in t for t in texts) > len(texts) + n_plain), "")


def _words_are_strays(numbers: Array, words: Array) -> bool:
    """Given how often each number and each word occurs: slips among numbers, or categories like '3+'?"""
    if len(numbers) > 10 and 4 * words.sum() <= numbers.sum():
        return True
    return numbers.sum() > 2 * words.sum() and words.max(initial=0) <= 2


def _categories(name: str, texts: list[str], counts: Array, codes: Array) -> Column:
    present = {text for text in texts if text not in MISSING}
    if present & {"EU", "EMEA", "APAC"}:
        present.add("NA")  # North America
    if len({folded(text) for text in present}) == 1:
        present.add("null")  # the only alternative to, say, "effect"
    spelling: dict[str, str] = {}
    for k in np.argsort(-counts, kind="stable"):  # the commonest spelling names the category
        if texts[k] in present:
            spelling.setdefault(folded(texts[k]), texts[k])
    position = {key: k for k, key in enumerate(sorted(spelling))}
    values = np.array([position[folded(text)] if text in present else np.nan for text in texts], dtype=float)
    merged = sorted((present & set(texts)) - set(spelling.values()))
    notes = [f"In {name!r}, {text!r} is read as {spelling[folded(text)]!r}." for text in merged[:6]]
    return Column(name, values[codes], [spelling[key] for key in position], notes)
