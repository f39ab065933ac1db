"""Time load_data against a plain pandas.read_csv that is told the right options.

Run: python benchmarks/loader.py
"""

import os
import platform
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lessons import load_data

REPEATS = 25


def numbers(rows: int) -> pd.DataFrame:
    """19 measurements and a label."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(rows, 19)).round(4)).add_prefix("x")
    return table.assign(label=random.choice(["yes", "no"], rows))


def mixed(rows: int) -> pd.DataFrame:
    """The same, but with row numbers, incomes, two columns of categories and some missing cells."""
    random, table = np.random.default_rng(1), numbers(rows)
    return table.assign(
        x0=np.arange(rows),
        x1=random.integers(10_000, 200_000, rows),
        x2=random.choice(["north", "south", "east", "west"], rows),
        x3=random.choice(["small", "large"], rows),
        x4=table["x4"].mask(random.random(rows) < 0.01),
    )


def accented(rows: int) -> pd.DataFrame:
    return numbers(rows).replace({"label": {"yes": "bénin", "no": "malin"}})


def stray_word(rows: int) -> pd.DataFrame:
    table = numbers(rows).astype({"x0": object})
    table.loc[rows // 2, "x0"] = "unknown"
    return table


CASES: list[tuple[str, Callable[[int], pd.DataFrame], int, dict[str, Any]]] = [
    ("Numbers and a label", numbers, 50_000, {}),
    ("Numbers and a label", numbers, 500_000, {}),
    ("Numbers and a label", numbers, 100_000, {}),
    ("Row numbers, categories, missing cells", mixed, 100_000, {}),
    (
        "Semicolons, decimal commas, CRLF",
        numbers,
        100_000,
        {"sep": ";", "decimal": ",", "lineterminator": "\r\n"},
    ),
    ("Accented labels, UTF-8", accented, 100_000, {}),
    ("Accented labels, Windows-1252", accented, 100_000, {"encoding": "cp1252"}),
    ("One stray word", stray_word, 100_000, {"na_values": ["unknown"]}),
]


def milliseconds(*readers: Callable[[], object]) -> list[float]:
    """Each reader's best time. They take turns, so that a busy moment costs them alike."""
    times = np.zeros((REPEATS, len(readers)))
    for repeat, k in np.ndindex(times.shape):
        start = time.perf_counter()
        readers[k]()
        times[repeat, k] = time.perf_counter() - start
    return list(1000 * times.min(axis=0))


def peak_megabytes(reader: Callable[[], object]) -> float:
    tracemalloc.start()
    reader()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    print(
        f"{platform.platform()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, pandas {pd.__version__}\n"
    )
    print("| File of 20 columns | Rows | MB | `read_csv`, ms | `load_data`, ms | Ratio | Peak MB traced |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, make, rows, options in CASES:
            make(rows).to_csv(path, index=False, **{k: v for k, v in options.items() if k != "na_values"})
            reading = {k: v for k, v in options.items() if k != "lineterminator"}
            plain, ours = milliseconds(partial(pd.read_csv, path, **reading), partial(load_data, path))
            print(
                f"| {name} | {rows:,} | {path.stat().st_size / 1e6:.1f} | {plain:.0f} | {ours:.0f} "
                f"| {ours / plain:.2f} | {peak_megabytes(partial(load_data, path)):.0f} |"
            )


if __name__ == "__main__":
    main()
