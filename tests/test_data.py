"""load_data reads untidy files as it reads tidy ones, and says what it decided."""

import csv
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons import load_data
from lessons.data.loader import prepare
from lessons.data.tables import MAX_BYTES, read_table
from lessons.files import PENGUINS

HEADER = ["stem length", "mass", "soil", "kind"]
ROWS = [
    [
        f"{1.25 + 0.5 * k:.2f}",
        str(k * 37 % 23 - 5),
        ["clay", "wet sand", "peat"][k % 3],
        ["oak", "ash"][k % 2],
    ]
    for k in range(12)
]
X = [[float(row[0]), float(row[1]), row[2] == "peat", row[2] == "wet sand"] for row in ROWS]
Y = [1, 0] * 6


def written(rows, separator=",", end="\n", **options):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator=end, **options).writerows(rows)
    return stream.getvalue()


def load(text, *args, **kwargs):
    return prepare(read_table(text.encode("utf-8") if isinstance(text, str) else text), *args, **kwargs)


def beside_a_label(name, cells, separator=","):
    """A file whose first column is under test, with an ordinary feature and a label after it."""
    rows = [[cell, k * 7 % 5, "ab"[k % 2]] for k, cell in enumerate(cells)]
    return written([[name, "other", "label"], *rows] if name is not None else rows, separator)


def noted(data, *words):
    return any(all(word in note for word in words) for note in data.notes)


CLEAN = written([HEADER, *ROWS])
BODY = written(ROWS)
COMMAS = [[cell.replace(".", ",") for cell in row] for row in ROWS]
UNTIDY = {
    "clean": CLEAN,
    "no last line end": CLEAN.strip(),
    "mixed line ends": CLEAN.replace("\n", "\r").replace("\r", "\n", 1),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "all quoted": written([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "padding": CLEAN.replace(",", "  ,  ").replace("\n", " \n "),
    "aligned": written([HEADER, *ROWS], "|")
    .replace("wet sand", '"wet sand"')
    .replace("stem length", '"stem length"')
    .replace("|", " \t  "),
    "title": "Trees of the park\n\n" + CLEAN,
    "padded title": "Trees of the park,,,\n,,,\n" + CLEAN,
    "title with commas": "Trees, north side, 2020\nSurveyed:,12\n" + CLEAN,
    "title as wide as the table": "Trees, north side, by the gate, spring\n" + CLEAN,
    "separator hint": "sep=;\n" + written([HEADER, *ROWS], ";"),
    "empty rows": "\n\n" + CLEAN.replace("ash\n", "ash\n\n,,,\n   \n"),
    "empty last column": CLEAN.replace("\n", ",\n"),
    "empty last columns": CLEAN.replace("\n", ",,,\n"),
    "named empty last column": written([[*HEADER, "remarks"]]) + BODY.replace("\n", ",\n"),
    "empty first column": written(["", *row] for row in [HEADER, *ROWS]),
    "only the header ends in a comma": written([[*HEADER, ""], *ROWS]),
    "only the rows end in a comma": written([HEADER]) + BODY.replace("\n", ",\n"),
    "row of units": written([HEADER, ["cm", "kg", "", ""], *ROWS]),
    "repeated header": written([HEADER, *ROWS[:6], HEADER, *ROWS[6:]]),
    "footer": CLEAN + "\nSource: the park keeper\n",
    "index from pandas": written([["", *HEADER], *([3 * k, *row] for k, row in enumerate(ROWS))]),
    "row names from R": written([HEADER, *([k + 1, *row] for k, row in enumerate(ROWS))], " "),
    "case and spaces": CLEAN.replace("oak", " OAK ", 1).replace("wet sand", "Wet  Sand", 1),
}


@pytest.mark.parametrize("form", UNTIDY)
def test_an_untidy_file_reads_as_the_clean_one(form):
    data = load(UNTIDY[form])
    assert (data.X.tolist(), data.y.tolist(), data.X.dtype) == (X, Y, float)
    assert data.feature_names == ["stem length", "mass", "soil=peat", "soil=wet sand"]
    assert data.class_names == ["ash", "oak"]


@pytest.mark.parametrize("separator", ",;\t |")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("rows", [ROWS, COMMAS], ids=["points", "commas"])
@pytest.mark.parametrize("top", [[], [HEADER], [["Trees"], [], HEADER], [["Trees"]]], ids=len)
def test_every_separator_line_end_and_decimal_mark(separator, end, rows, top):
    data = load(written([*top, *rows], separator, end))
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)
    assert noted(data, "no header") == (HEADER not in top)


@pytest.mark.parametrize(
    ("encoding", "name", "labels"),
    [(encoding, "密度", ["否", "是"]) for encoding in ["utf-8", "utf-8-sig", "utf-16", "gbk"]]
    + [(encoding, "Größe", ["männlich", "weiblich"]) for encoding in ["utf-8", "cp1252"]],
)
def test_encodings(encoding, name, labels):
    text = CLEAN.replace("stem length", name).replace("ash", labels[0]).replace("oak", labels[1])
    data = load(text.encode(encoding))
    assert (data.X.tolist(), data.feature_names[0], data.class_names) == (X, name, labels)


@pytest.mark.parametrize("text", [BODY, UNTIDY["all quoted"], UNTIDY["empty rows"]])
def test_a_byte_order_mark_is_no_part_of_the_first_cell(text, tmp_path):
    (tmp_path / "marked.csv").write_bytes(text.encode("utf-8-sig"))
    assert load_data(tmp_path / "marked.csv").X.tolist() == X


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(*[st.floats(-1e6, 1e6).map(lambda x: round(x, 2))] * 2), min_size=4, max_size=20),
    st.sampled_from(",;\t "),
    st.booleans(),
)
def test_any_numbers_come_back(numbers, separator, header):
    rows = [[a, b, "pq"[k % 2]] for k, (a, b) in enumerate(numbers)]
    data = load(written([["u", "v", "class"]] * header + rows, separator), features=[0, 1])
    np.testing.assert_allclose(data.X, numbers, rtol=1e-15)


def test_penguins_agree_with_pandas_and_the_file_is_unchanged():
    before = PENGUINS.read_bytes()
    data, table = load_data(PENGUINS, "sex"), pd.read_csv(PENGUINS).dropna()
    expected = pd.get_dummies(table.drop(columns="sex"), drop_first=True, prefix_sep="=")
    assert sorted(data.feature_names) == sorted(expected)
    np.testing.assert_array_equal(data.X, expected[data.feature_names].to_numpy(float))
    assert [data.class_names[k] for k in data.y] == list(table["sex"])
    assert noted(data, "'species'", "first level, 'Adelie'") and noted(data, "Dropped 11", "rows 5, 10")
    assert PENGUINS.read_bytes() == before


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,kind", "Na,K,spam"])
def test_headers_that_look_like_data(header):
    data = load(header + "\n" + "".join(f"{k / 4},{k % 5},{['ham', 'spam'][k % 2]}\n" for k in range(12)))
    assert (len(data.y), data.feature_names) == (12, header.split(",")[:2])


@pytest.mark.parametrize("first", ["900,1,green,0", "0,1,red,1", "NA,1,red,0", "oops,1,red,0", ",,red,0"])
def test_first_rows_that_look_like_a_header(first):
    text = (
        first + "\n" + "".join(f"{k / 4},{k % 5},{['red', 'blue'][k % 3 > 0]},{k % 2}\n" for k in range(12))
    )
    assert len(load(text, features=[2]).y) == 13


def test_a_table_of_words_alone():
    body = "sunny,hot,no\nrainy,mild,yes\nsunny,mild,yes\nrainy,hot,no\nsunny,hot,no\n"
    assert (
        load("sky,heat,play\n" + body).X.tolist()
        == load(body).X.tolist()
        == [[1, 0], [0, 1], [1, 1], [0, 0], [1, 0]]
    )


@pytest.mark.parametrize(
    "labels",
    [
        ["-1", "1"],
        ["2", "10"],
        ["0.5", "1.5"],
        ["Mild", "None"],
        ["+", "-"],
        ["False", "True"],
        ["effect", "null"],
        ["AS", "EU", "NA"],
        ["1", "2", "3+"],
        ["apple", "Banana"],
    ],
)
def test_labels_of_any_kind_are_sorted(labels):
    data = load(written([["x", "y"], *([k / 2, labels[k % len(labels)]] for k in range(1, 13))]))
    assert (data.class_names, data.y.tolist()) == (labels, [k % len(labels) for k in range(1, 13)])


def test_one_number_spelled_several_ways_is_one_class():
    assert load("x,y\n1.5,1\n2.5,1.0\n3.5, 0\n4.5,0.00\n").y.tolist() == [1, 1, 0, 0]


def test_an_accent_stored_two_ways_is_one_class():
    assert load("x,y\n1.5,th\u00e9\n2.5,the\u0301\n3.5,eau\n4.5,eau\n").y.tolist() == [1, 1, 0, 0]


def test_columns_by_name_or_position():
    for target, features in [
        ("kind", ["mass", "stem length"]),
        (3, [1, 0]),
        (-1, np.array([1, 0])),
        (" KIND", ["Mass", 0]),
    ]:
        assert load(CLEAN, target, features).X.tolist() == [[row[1], row[0]] for row in X]
    assert load(CLEAN, features="mass").feature_names == ["mass"]
    assert load(CLEAN.replace("stem length", "mass")).feature_names[:2] == ["mass", "mass (column 1)"]


RANDOM = np.random.default_rng(0)
LEFT_OUT = {
    "row numbers": ("flower", range(1, 151)),
    "shuffled row numbers": ("passenger", RANDOM.permutation(np.arange(892, 1100))),
    "row numbers with gaps": ("entry", [k for k in range(300) if k % 7]),
    "repeated ids": ("patientID", RANDOM.integers(100, 130, 60)),
    "run-together name": ("userid", RANDOM.integers(1e4, 1e5, 60)),
    "code": ("Sample code number", RANDOM.integers(1e4, 1e5, 60)),
    "account": ("account", RANDOM.integers(1e9, 9e9, 60)),
    "no header": (None, RANDOM.integers(6e5, 2e6, 60)),
    "Chinese": ("编号", range(5, 25)),
    "names": ("who", [f"Person {k}, the elder" for k in range(30)]),
    "tickets": ("ticket", [f"PC {k}" if k % 3 == 0 else 17 * k for k in range(60)]),
    "dates": ("when", [f"2020-01-0{k % 4 + 1}" for k in range(30)]),
    "dates as numbers": ("visit_date", RANDOM.integers(44_000, 45_000, 30)),
    "mostly empty": ("cabin", ["", "B", "", "", "C"] * 6),
    "constant": ("site", [4] * 30),
}
KEPT = {
    "sorted ages": ("age", range(18, 81)),
    "years": ("year", range(1980, 2021)),
    "incomes": ("income", np.sort(RANDOM.choice(np.arange(20_000, 150_000), 500, replace=False))),
    "incomes, no header": (None, RANDOM.choice(np.arange(20_000, 150_000), 100, replace=False)),
    "prices, no header": (None, 1000 * RANDOM.choice(np.arange(500, 3000), 100, replace=False)),
    "yes or no": ("has_id", [0, 1, 1] * 10),
    "inner diameter": ("ID", RANDOM.uniform(1, 9, 30).round(2)),
} | {
    name: (name, RANDOM.choice(500, 30, replace=False))
    for name in ["width", "humid", "paid", "LIPID", "idle", "number of visits", "price index"]
}


@pytest.mark.parametrize("kind", LEFT_OUT)
def test_columns_that_describe_nothing_are_left_out_unless_asked_for(kind):
    name, cells = LEFT_OUT[kind]
    data = load(beside_a_label(name, cells))
    assert data.X.shape == (len(cells), 1) and noted(data, "Left out", name or "column 0")
    assert load(beside_a_label(name, cells), features=[0]).columns == [name or "column 0"]


@pytest.mark.parametrize("kind", KEPT)
def test_real_features_are_not_taken_for_identifiers(kind):
    name, cells = KEPT[kind]
    assert load(beside_a_label(name, cells)).X[:, 0].tolist() == list(cells)


def test_a_lone_feature_may_count_upwards():
    assert load("hours,passed\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n").feature_names == ["hours"]


@pytest.mark.parametrize(
    "cell", ["", "NA", "?", " NA ", "None", "-", "n/a", "inf", "1e999", "unknown", "#DIV/0!", "10²", "True"]
)
def test_an_unusable_cell_drops_its_row_and_the_note_counts_rows_as_the_file_does(cell):
    rows = [[cell, *row[1:]] if k == 4 else row for k, row in enumerate(ROWS)]
    data = load(written([["Trees"], [], HEADER, *rows[:2], [], *rows[2:]], end="\r\n"))
    assert data.X.tolist() == X[:4] + X[5:] and noted(data, "Dropped 1", "'stem length'", "row 9.")


@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ",")])
def test_a_stray_word_far_down_a_long_file(separator, mark, tmp_path):
    numbers = 1 + np.arange(600_000) % 4096 / 8
    cells = [str(number).replace(".", mark) for number in numbers.tolist()]
    path = tmp_path / "long.csv"
    text = "Title\n" + beside_a_label("x", [*cells, "oops"], separator).replace("a\n", "a\n\n", 1)
    path.write_bytes(text.encode("utf-8"))
    data = load_data(path)
    np.testing.assert_array_equal(data.X[:, 0], numbers)
    assert noted(data, "'oops'", "row 600004")


def test_a_common_word_among_a_few_numbers_is_a_category():
    assert load(beside_a_label("children", ["0", "1", "2", "3+"] * 5)).feature_names[:3] == [
        "children=1",
        "children=2",
        "children=3+",
    ]


@pytest.mark.parametrize(
    ("separator", "cells", "values"),
    [
        (",", ["1,234.5", "2,000", "7"], [1234.5, 2000, 7]),
        (",", ["1,234,567", "2,000", "7"], [1234567, 2000, 7]),
        (";", ["1.234,5", "2.000", "7"], [1234.5, 2000, 7]),
        (";", ["1,234", "0,500", "7"], [1.234, 0.5, 7]),
        (";", ["1.234", "2.5", "7"], [1.234, 2.5, 7]),
        (";", ["1 234,5", "1'000", "1,5e3"], [1234.5, 1000, 1500]),
        (",", ["1.234", "2.345", "7"], [1.234, 2.345, 7]),
        (",", ["$1,200.50", "$3", "-$4"], [1200.5, 3, -4]),
        (",", ["12%", "3.5 %", "0%"], [12, 3.5, 0]),
        (",", ["\N{MINUS SIGN}2", "(3.5)", "１２"], [-2, -3.5, 12]),
    ],
)
def test_ways_to_write_a_number(separator, cells, values):
    assert load(beside_a_label("x", cells * 2, separator)).X[:, 0].tolist() == values * 2


@pytest.mark.parametrize(
    ("separator", "cell"), [(",", "1,234"), ("\t", "1,234"), (";", "1,234"), (";", "1.234")]
)
@pytest.mark.parametrize("before", [5, 500])
def test_an_ambiguous_number_stops_the_load_and_the_cure_works(separator, cell, before):
    cells = [k % 9 for k in range(before)]
    with pytest.raises(ValueError, match=f"row {before + 2}, 'x' is {cell}, which could mean 1.234 or 1234"):
        load(beside_a_label("x", [*cells, cell], separator))
    assert load(beside_a_label("x", [*cells, cell + "0"], separator)).X[-1, 0] == 1.234


def workbook():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return stream.getvalue()


REFUSED = {
    "unknown target": (CLEAN, {"target": "kinds"}, "no column 'kinds'.*Did you mean 'kind'"),
    "position too large": (CLEAN, {"target": 4}, "position from 0 to 3"),
    "unknown feature": (CLEAN, {"features": ["girth"]}, "no column 'girth' to be the feature"),
    "target as a feature": (CLEAN, {"features": ["kind"]}, "'kind' is the target"),
    "no features": (CLEAN, {"features": []}, "at least one"),
    "continuous target": (CLEAN, {"target": 0}, "'stem length'.*continuous.*group its values"),
    "single class": (CLEAN.replace("ash", "oak"), {}, "'kind' has only one class, 'oak'"),
    "typing slip": (CLEAN + "3,4,clay,oakk\n", {}, "'oakk', in row 14.*slip for 'oak'"),
    "empty": (b"", {}, "empty"),
    "blank": ("\ufeff \n,,\n", {}, "empty"),
    "header only": ("a,b,c\n", {}, "no rows"),
    "one column": ("a\n1\n2\n", {}, "only one column"),
    "workbook": (workbook(), {}, "workbook.*CSV UTF-8"),
    "binary": (bytes(range(256)) * 9, {}, "binary"),
    "JSON": ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', {}, "JSON"),
    "extra cell": (CLEAN + "1,5,3,clay,oak\n", {}, "Row 14 has more cells"),
    "extra cells": ("Trees\n\n" + CLEAN + "1,5,3,5,clay,oak\n", {}, "Row 16 has more cells"),
    "extra cells at once": (written([HEADER, [1, 2, 3, 4, 5, 6], *ROWS]), {}, "Row 2 has more cells"),
    "unquoted decimal commas": ("x,y,kind\n" + "1,5,2,25,oak\n1,7,3,5,ash\n" * 3, {}, "Row 2 has more cells"),
    "open quote": ("Trees\n" + CLEAN + '1,2,"clay,oak\n3,4,clay,ash\n', {}, "Row 15 opens a quote"),
    "only identifiers": ("id,kind\n1,a\n2,b\n3,a\n4,b\n", {}, "No column is left.*'id'"),
    "no complete row": ("x,y,k\n1,,a\n,2,b\n3,,a\n,4,b\n", {}, "No row is complete"),
    "too wide": (written([range(k, k + 2500) for k in range(4)]), {}, "2,500 columns.*limit is 2,000"),
    "too wide once encoded": (
        beside_a_label("town", [f"t{k}" for k in range(2100)]),
        {"features": ["town"]},
        "2,099 columns.*'town'",
    ),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_fault_is_named_with_its_cure(fault):
    text, arguments, message = REFUSED[fault]
    with pytest.raises(ValueError, match=message):
        load(text, **arguments)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from([*',,,;\t \n\n\n\r"#.-', "1", "2,5", "a", "NA", "True", "1,a\n2,b\n"]), max_size=30
    )
)
def test_any_jumble_gives_usable_arrays_or_one_of_our_messages(pieces):
    try:
        data = load("".join(pieces))
    except ValueError as error:
        assert type(error) is ValueError and str(error).endswith(".")
    else:
        assert data.X.shape == (len(data.y), len(data.feature_names)) and np.isfinite(data.X).all()


def test_a_file_that_is_absent_or_too_large(tmp_path):
    path = tmp_path / "数据 1.csv"
    with pytest.raises(FileNotFoundError, match="数据 1.csv"):
        load_data(path)
    with path.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 100 MB"):
        load_data(str(path))
