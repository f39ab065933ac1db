"""Lesson 10's workbench and figures, in the kernel and in a real browser."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lessons import load_data
from lessons.course import lesson_paths
from lessons.estimator.trial import trial
from lessons.explorers.own_data import OwnData
from lessons.explorers.upload import MAX_UPLOAD
from lessons.files import PENGUINS
from lessons.plots import own_data as plot
from tests.explorer_checks import assert_in_view
from tools import browser

pytestmark = pytest.mark.filterwarnings("error:Glyph")  # matplotlib's warning that it drew a box


def table(header, labels, m=40):
    random = np.random.default_rng(0)
    rows = [
        f"{random.normal(k % len(labels)):.2f},{random.normal():.2f},{labels[k % len(labels)]}"
        for k in range(m)
    ]
    return "\n".join([header, *rows]).encode("utf-8")


def reference(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10, max_iter=1000)).fit(
        X_train, y_train
    )
    return model, confusion_matrix(y_test, model.predict(X_test))


@pytest.fixture(scope="module")
def bench():
    explorer = OwnData()
    yield explorer
    explorer.close()


def trained(bench):
    assert bench.error is None and bench.data is not None, bench.caption.value + bench.report.value
    return bench.figure.axes


def ratios(bench):
    rows = re.findall(r"<code>([^<]*)</code></td><td>(\S+)</td><td>(\S+) to (\S+?)</td>", bench.report.value)
    return {name: [float(number) for number in numbers] for name, *numbers in rows}


@pytest.mark.parametrize("example", ["Penguins", "Flippers", "Flippers and mass", "Species"])
def test_the_panels_agree_with_scikit_learn(bench, example):
    bench.example(example)
    curve, matrix, plane = trained(bench)
    X, y, K = bench.data.X, bench.data.y, len(bench.data.class_names)
    counts = reference(X, y)[1]
    assert [int(text.get_text()) for text in matrix.texts] == counts.ravel().tolist()
    assert f"({counts.trace()} of {counts.sum()})" in bench.caption.value
    assert f"baseline of {counts.sum(axis=1).max() / counts.sum():.0%}" in bench.caption.value
    costs = curve.lines[0].get_ydata()
    assert costs[0] == pytest.approx(np.log(K)) and (np.diff(costs) < 1e-12).all()

    pair = list(dict.fromkeys([bench.across.index, bench.up.index]))
    *dots, boundary = plane.lines
    for k, line in enumerate(dots):
        assert sorted(line.get_xdata()) == sorted(X[y == k, pair[0]])
        assert_in_view(line)
    small_counts = reference(X[:, pair], y)[1]
    assert plane.get_title("left").endswith(f": {small_counts.trace() / small_counts.sum():.0%} right")
    points = boundary.get_xydata()[:, : len(pair)]
    chances = np.sort(reference(X[:, pair], y)[0].predict_proba(points[~np.isnan(points[:, 0])]))
    np.testing.assert_allclose(chances[:, -1], chances[:, -2], atol=1e-4 if K == 2 else 0.05)


def test_scaling_never_sees_the_held_out_rows():
    data = load_data(PENGUINS, "sex")
    held_out = train_test_split(np.arange(len(data.y)), stratify=data.y, random_state=0)[1]
    spoiled = data.X.copy()
    spoiled[held_out] *= 1000
    np.testing.assert_array_equal(trial(spoiled, data.y).model.coef_, trial(data.X, data.y).model.coef_)


def test_what_the_lesson_says_will_happen(bench):
    bench.example("Flippers")
    assert ratios(bench)["flipper_length_mm"][0] == 1.039
    bench.example("Flippers and mass")
    ratio, _, high = ratios(bench)["flipper_length_mm"]
    assert ratio == 0.911 and high < 1

    bench.example("Penguins")
    unsettled = {name.split("=")[0] for name, (_, low, high) in ratios(bench).items() if low < 1 < high}
    assert unsettled == {"island", "flipper_length_mm", "year"}
    before = bench.trial.accuracy
    bench.features.value = [name for name in bench.features.value if name not in unsettled]
    assert len(ratios(bench)) == 5 and abs(bench.trial.accuracy - before) < 0.03

    bench.target.value = "species"
    assert "compare two classes" in bench.report.value and "sex=male" in bench.across.options
    for other in ["bill_depth_mm", "flipper_length_mm"]:
        bench.set(across="bill_length_mm", up=other)
        assert trained(bench)[2].get_ylabel() == other and bench.small.accuracy > 0.9

    birds = pd.read_csv(PENGUINS).dropna()
    depth = birds.groupby(["species", "sex"])["bill_depth_mm"].mean()
    assert depth["Gentoo", "male"] < depth["Adelie", "female"]
    assert (birds["sex"] == "male").groupby(birds["species"]).mean().between(0.48, 0.52).all()


def test_the_bell_from_the_hessian_follows_the_true_likelihood():
    data = load_data(PENGUINS, "sex", ["bill_depth_mm"])
    true, near = plot.bell(data.X, data.y).figure.axes[1].lines
    assert 0 < np.abs(true.get_ydata() - near.get_ydata()).max() < 0.02


def test_the_closing_script_stands_alone(capsys):
    (cell,) = (cell for cell in nbformat.read(lesson_paths()[10], 4).cells if cell.id == "plain")
    exec(cell.source, {})
    assert capsys.readouterr().out == cell.outputs[0].text


def test_names_stay_text_and_never_become_boxes(bench):
    bench.open("<i>.csv", lambda: table("密度,$x^$,<b>", ["_a", "<b>é", "是"]))
    plane = trained(bench)[2]
    assert [text.get_text() for text in bench.figure.legends[0].texts][:3] == ["0: <b>é", "1: _a", "class 2"]
    assert (plane.get_xlabel(), plane.get_ylabel()) == ("the Across feature", r"\$x^\$")
    for name in ["&lt;b&gt;é", "_a", "是", "&lt;i&gt;.csv"]:
        assert f"<code>{name}</code>" in bench.report.value


def test_short_labels_stand_for_themselves(bench):
    bench.open("t.csv", lambda: table("a,b,c", [2, 4]))
    assert [tick.get_text() for tick in trained(bench)[1].get_xticklabels()] == ["2", "4"]


@pytest.mark.parametrize(("n_classes", "m"), [(2, 4), (3, 6), (8, 80), (26, 260)])
def test_small_tables_and_many_classes(bench, n_classes, m):
    bench.open("t.csv", lambda: table("a,b,c", [f"kind {k}" for k in range(n_classes)], m))
    matrix = trained(bench)[1]
    assert (len(matrix.texts) or matrix.images[0].get_array().size) == n_classes**2


def test_separable_classes_are_trained_but_get_no_ratios(bench):
    bench.open("t.csv", lambda: b"Id,x,y\n" + b"".join(b"%d,%d.5,%d\n" % (k, k, k > 9) for k in range(20)))
    assert trained(bench) and "do not exist" in bench.report.value and "Left out" in bench.report.value
    bench.features.value = ["Id", "x"]
    assert bench.data.feature_names == ["Id", "x"] and "Left out" not in bench.report.value


def test_a_fault_is_put_in_words_and_the_next_choice_recovers(bench, tmp_path):
    path = tmp_path / "my 数据.csv"
    bench.path.value = str(path)
    assert "There is no file" in bench.report.value and bench.figure.axes == []
    path.write_bytes(table("a,b,c", ["p", "q"]))
    bench.path.value = f'"{path}"'
    assert trained(bench) and bench.data.class_names == ["p", "q"]
    bench.target.value = "a"
    assert "continuous" in bench.report.value and "Nothing was trained" in bench.caption.value
    bench.target.value = "c"
    bench.features.value = []
    assert "Choose at least one" in bench.report.value
    bench.features.value = ["b"]
    assert trained(bench)[2].get_xlabel() == "b"


def test_real_uploads(page, tmp_path):
    def upload(name, content):
        (tmp_path / name).write_bytes(content)
        with page.expect_file_chooser() as chooser:
            explorer.get_by_role("button", name="Upload a file").press("Enter")
        chooser.value.set_files(tmp_path / name)

    with browser.jupyterlab(tmp_path / "lessons") as server:
        browser.open_notebook(page, server, "10_your_own_data.ipynb")
        browser.run_all(page)
        (explorer,) = browser.explorers(page)
        height = explorer.bounding_box()["height"]
        assert height < 600  # what JupyterLab leaves of a screen 720 high

        upload("large.csv", b"1,2,a\n" * 2_000_000)  # more than the connection's 10 MiB
        explorer.get_by_text("large.csv is 12.0 MB, and an upload can carry 7 MB").wait_for()
        upload("empty.csv", b"")
        explorer.get_by_text("The file is empty").wait_for()
        upload("largest.csv", table("a,b,c", ["p", "q"]).ljust(MAX_UPLOAD, b"\n"))
        explorer.get_by_text("Notes on largest.csv").wait_for()

        upload("西瓜.csv", table("<b>密度,$x$,好瓜", ["_a", "是"]))
        explorer.get_by_text("Classes 0: _a, 1: 是").wait_for()
        assert explorer.locator("td:first-child").all_inner_texts() == ["<b>密度", "$x$"]
        upload("西瓜.csv", table("<b>密度,$x$,好瓜", ["_a", "否"]))  # corrected, and chosen again
        explorer.get_by_text("Classes 0: _a, 1: 否").wait_for()
        explorer.get_by_label("Features").select_option(index=1)
        explorer.locator("td", has_text="密度").wait_for(state="detached")
        assert explorer.locator("mjx-container").count() == 0
        assert explorer.bounding_box()["height"] == height
