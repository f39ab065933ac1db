"""From the bytes of a file to a table of named columns."""

import io
import re
import warnings
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer
import numpy as np
import pandas as pd

from lessons.data.cells import MISSING, Column, read_column, rows_named
from lessons.data.layout import SEPARATORS, Layout, find_layout
from lessons.notation import Array

MAX_BYTES = 100_000_000
MAX_COLUMNS = 2_000
SAMPLE_LINES = 100
ENCODINGS = ["utf_8", "utf_16", "gbk", "cp1252"]


@dataclass
class Table:
    cells: pd.DataFrame  # columns by position; the index holds each row's number in the file
    names: list[str]  # all different
    layout: Layout
    notes: list[str]

    @property
    def rows(self) -> Array:
        return self.cells.index.to_numpy()

    def column(self, position: int) -> Column:
        return read_column(self.names[position], self.cells.iloc[:, position], self.layout.mark)


def read_file(path: str | Path) -> bytes:
    path = Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}. Check the name and the folder.")
    if (size := path.stat().st_size) > MAX_BYTES:
        raise ValueError(
            f"{path.name} is too large: {size / 1e6:,.1f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB. "
            "Save a sample of its rows as a new file."
        )
    return path.read_bytes()


def read_table(content: bytes, path: str | Path | None = None) -> Table:
    """The table in `content`. Name the file that it came from, if any, and a large one is read faster."""
    utf8 = _as_utf8(content)
    layout = find_layout([line.decode("utf-8-sig") for line in islice(io.BytesIO(utf8), SAMPLE_LINES)])
    # pandas reads a file on all cores, but a stream on only one.
    cells = _cells(Path(path) if path and utf8 is content else io.BytesIO(utf8), layout)
    width = len(layout.names)
    filled = {label: _filled(cells[label]) for label in cells}
    for label in cells.columns[width:]:
        if filled[label].any():
            raise _too_many_cells(cells.index[filled[label]][0], layout)
    used = [label for label in range(width) if layout.names[label] or filled[label].any()]
    has_cells = np.any(list(filled.values()), axis=0)
    if not has_cells.any():
        raise ValueError("The file has a header but no rows of data. Add one row for each sample.")
    cells = cells[used] if has_cells.all() else cells.loc[has_cells, used]

    names: list[str] = []
    for position, label in enumerate(used):
        name = layout.names[label] or f"column {position}"
        names.append(f"{name} (column {position})" if name in names else name)
    separators = SEPARATORS[layout.separator] + (", with decimal commas" if layout.mark == "," else "")
    notes = [f"Read {len(cells):,} rows of {len(used)} columns, separated by {separators}."]
    if layout.title_rows:
        notes.append(f"Skipped {rows_named(np.array(layout.title_rows))}: a title above the table.")
    if not layout.header_row:
        notes.append(
            f"There is no header: row {layout.first_row} is data. Columns are named by position, from 0."
        )
    return Table(cells, names, layout, notes)


def _as_utf8(content: bytes) -> bytes:
    # A table of numbers looks like a mess to the library, which by default would then refuse it.
    match = charset_normalizer.from_bytes(content, threshold=1.0, cp_isolation=ENCODINGS).best()
    text = "\0" if match is None else str(match)
    if "\0" in text or text.startswith("%PDF"):
        raise ValueError(
            "This is not a text file that can be read: it may be an Excel workbook, an archive or another "
            "binary file. Open it in your spreadsheet and use Save As with the type 'CSV UTF-8'."
        )
    if not re.search(r'[^\s,;"]', text):
        raise ValueError("The file is empty. It needs one row for each sample, and a column for the target.")
    if re.match(r'\s*(\{\s*"|\[\s*[\[{]|<\?xml|<!doctype|<html)', text, re.IGNORECASE):
        raise ValueError("This is JSON, XML or a web page, not a table. Export or download the data as CSV.")
    if re.search(r"\r[^\n]", text[:100_000]):  # pandas can lose count of rows that end in a bare CR
        return text.replace("\r\n", "\n").replace("\r", "\n").encode("utf-8")
    return content if match and match.encoding == "utf_8" else text.encode("utf-8")


def _cells(source: Path | io.BytesIO, layout: Layout) -> pd.DataFrame:
    if len(layout.names) > MAX_COLUMNS + 1:
        raise ValueError(
            f"The file has {len(layout.names):,} columns, and the limit is {MAX_COLUMNS:,} features. "
            "Save the ones you need as a new file."
        )
    labels = range(max(len(layout.names), len(layout.numeric)) + 1)  # one spare, for a trailing separator
    numeric = [label for label, holds_numbers in enumerate(layout.numeric) if holds_numbers]
    try:
        # A stray word leaves a column part numbers and part text, which read_column expects.
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            cells = pd.read_csv(
                source,
                compression=None,
                sep=r"\s+" if layout.separator == " " else layout.separator,
                # Semicolons go with either decimal mark. Until one is proven, 1.234 has to stay as text.
                decimal=layout.mark or ("\x01" if layout.separator == ";" else "."),
                header=None,
                names=labels,
                skiprows=layout.first_row - 1,
                skip_blank_lines=False,
                skipinitialspace=True,
                dtype={label: "category" for label in labels if label not in numeric},
                keep_default_na=False,
                na_values=dict.fromkeys(numeric, MISSING),
            )
    except pd.errors.ParserError as error:
        if found := re.search(r"fields in line (\d+)", str(error)):
            raise _too_many_cells(int(found[1]), layout) from None
        if found := re.search(r"string starting at row (\d+)", str(error)):
            raise ValueError(
                f'Row {int(found[1]) + 1} opens a quote (") and never closes it. Close or remove it.'
            ) from None
        raise
    if not isinstance(cells.index, pd.RangeIndex):  # pandas takes a first row's extra cells for an index
        raise _too_many_cells(layout.first_row, layout)
    return cells.set_axis(cells.index + layout.first_row)


def _filled(cells: pd.Series) -> Array:
    if cells.dtype.kind in "iuf":
        return ~np.isnan(cells.to_numpy())
    return (cells.notna() & (cells != "")).to_numpy()


def _too_many_cells(row: int, layout: Layout) -> ValueError:
    return ValueError(
        f"Row {row} has more cells than the table's {len(layout.names)} columns. Give every column a name, "
        f"and put quotes round any cell that itself holds {SEPARATORS[layout.separator]}."
    )
