"""How a table is laid out, judged from its first lines: the separator, the title and the header."""

import csv
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from statistics import mode

from lessons.data.cells import NO_NUMBER, decimal_mark, folded, readings, tidy

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}

_readings = lru_cache(maxsize=4096)(readings)


@dataclass
class Layout:
    separator: str
    mark: str | None  # the decimal mark, if the first lines show it
    names: list[str]  # one per column, "" where the file gives none
    numeric: list[bool]
    title_rows: list[int]  # rows are numbered from 1, as in a spreadsheet
    header_row: int | None
    first_row: int


def find_layout(lines: list[str]) -> Layout:
    splits = {separator: _split(lines, separator) for separator in SEPARATORS}
    separator = max(splits, key=lambda separator: _regularity(splits[separator]))
    rows = splits[separator]
    if not _regularity(rows)[0]:
        raise ValueError(
            "The file has only one column. It needs a target and at least one feature, "
            "separated by commas, semicolons, tabs or spaces."
        )
    width = mode(len(row) for row in rows.values() if len(row) > 1)
    body = [row for row in rows.values() if len(row) == width]
    columns = [[cell for cell in column if cell not in NO_NUMBER] for column in zip(*body, strict=True)]
    numeric = [2 * sum(bool(_readings(cell)) for cell in column) >= max(len(column), 1) for column in columns]

    first_row = next(
        (k for k, row in rows.items() if len(row) >= width and _is_data(row, columns, numeric)), None
    )
    if first_row is None:  # nothing repeats and nothing is a number, so trust the first full row
        first_row = next(k for k, row in rows.items() if len(row) == width) + 1
    above = [k for k in rows if k < first_row]
    header_row = max(
        (k for k in reversed(above) if len(rows[k]) >= width - 1 and sum(map(bool, rows[k])) > 1),
        key=lambda k: (-abs(len(_trimmed(rows[k])) - width), len(set(rows[k]) - {""})),
        default=None,
    )
    if header_row is None and above and separator != " " and len(_trimmed(rows[above[-1]])) > 2:
        header_row = above[-1]
    names = _trimmed(rows[header_row]) if header_row else []
    if header_row:
        first_row = header_row + 1
        if names[0] == "#" and separator == " " and len(names) > width:  # as NumPy writes a header
            names = names[1:]
        row_names = len(set(columns[0])) >= len(body) and any(row[-1] for row in body)
        if len(rows[header_row]) == width - 1 and row_names:  # as R writes a table
            names = ["", *names]
        if separator == " " and len(names) > width:
            raise ValueError(
                f"Row {header_row} has {len(names)} names for {width} columns. "
                "Put quotes round each name that holds a space, or delete the row if it is a title."
            )
    names += [""] * ((len(rows[header_row]) if header_row else width) - len(names))

    mark = decimal_mark(
        _readings(cell) for column, kind in zip(columns, numeric, strict=True) if kind for cell in column
    )
    titles = [k for k in above if k < (header_row or first_row)]
    return Layout(separator, mark, names, numeric, titles, header_row, first_row)


def _split(lines: list[str], separator: str) -> dict[int, list[str]]:
    """The rows that hold anything, by row number."""
    if separator == " ":
        lines = [tidy(line) + "\n" for line in lines]
    try:
        rows = enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), start=1)
        return {k: [tidy(cell) for cell in row] for k, row in rows if "".join(row).strip()}
    except csv.Error:  # a line so long that this cannot be its separator
        return {}


def _regularity(rows: dict[int, list[str]]) -> tuple[int, int]:
    """How many rows share one width and, to settle a tie, how many numbers the last of them yield."""
    widths = Counter(len(row) for row in rows.values() if len(row) > 1)
    if 2 * widths.total() <= len(rows):
        return 0, 0
    return max(widths.values()), sum(bool(_readings(c)) for row in list(rows.values())[-5:] for c in row)


def _trimmed(row: list[str]) -> list[str]:
    return row[: max(k for k, cell in enumerate(row) if cell) + 1]


def _is_data(row: list[str], columns: list[list[str]], numeric: list[bool]) -> bool:
    """Whether the row's cells resemble their columns, as a title's or a header's do not."""
    if sum(map(bool, row)) < 2:
        return False
    alike = unlike = words_over_numbers = numbers = 0
    for cell, column, holds_numbers in zip(row, columns, numeric, strict=False):
        if cell in NO_NUMBER:
            continue
        if not holds_numbers:
            seen = Counter(map(folded, column))
            alike += seen[folded(cell)] > 1
            unlike += seen[folded(cell)] <= 1 and 2 * len(seen) <= len(column) + 2
        elif _readings(cell):
            numbers += 1
            alike += _is_typical(cell, column)
        else:
            words_over_numbers += 1
    if words_over_numbers and not numbers:
        return False
    counts_columns = [cell for cell in row if cell] == [str(k) for k in range(sum(map(bool, row)))]
    if counts_columns and len(row) > 2:  # the names that pandas gives to unnamed columns
        return all(column.count(cell) > 1 for cell, column in zip(row, columns, strict=False))
    return bool(alike or numbers) and alike >= unlike + words_over_numbers


def _is_typical(cell: str, column: list[str]) -> bool:
    """False for a number that is more likely a name, such as the year 2020 above a column of lengths."""
    others = [min(_readings(other).values()) for other in column if other != cell and _readings(other)]
    if not cell.isdecimal() or column.count(cell) > 1 or not others:
        return True
    spread = max(others) - min(others)
    return min(others) - spread <= int(cell) <= max(others) + spread
