"""Each lesson in real JupyterLab."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from lessons.course import lesson_paths
from tools import browser

TROUBLE = (
    "[data-mime-type='application/vnd.jupyter.stderr'], [data-mime-type='application/vnd.jupyter.error']"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab") / "my 课程"


@pytest.fixture(scope="module")
def running_server(folder):
    with browser.jupyterlab(folder) as server:
        yield server


@pytest.fixture
def server(page, running_server):
    yield running_server
    running_server.stop_kernels()


@pytest.mark.parametrize("lesson", lesson_paths(), ids=lambda path: path.stem)
def test_a_lesson_runs_and_every_slider_redraws(page, server, lesson):
    browser.open_notebook(page, server, lesson.name)
    browser.run_all(page)
    stored = lesson.read_text(encoding="utf-8").count("lessons-still")
    expect(page.locator(".lessons-explorer")).to_have_count(stored, timeout=30_000)

    for explorer in browser.explorers(page):
        for handle in explorer.locator(".noUi-handle:visible").all():
            before = explorer.bounding_box()["height"]
            at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
            browser.press(page, handle, "Home" if at_end else "End")
            assert explorer.bounding_box()["height"] == before
        assert "could not be drawn" not in explorer.inner_text()
        cut_off = "all => all.filter(one => one.scrollWidth > one.clientWidth + 1).map(one => one.innerText)"
        assert explorer.locator(".widget-label, .widget-readout, .widget-button").evaluate_all(cut_off) == []

    assert page.locator(TROUBLE).all_inner_texts() == []
    page.wait_for_selector("mjx-container", state="attached")
    assert page.locator("mjx-merror, mjx-mtext[style*='red']").count() == 0
    prose = page.locator(".jp-MarkdownOutput").evaluate_all(
        """cells => cells.map(cell => {
          const copy = cell.cloneNode(true)
          copy.querySelectorAll('mjx-container, code').forEach(element => element.remove())
          return copy.textContent
        })"""
    )
    assert [text for text in prose if re.search(r"\$|\\[a-z]+|\*\*", text)] == []


def test_play_advances_the_flagship_and_a_rerun_leaves_one_copy(page, server):
    browser.open_notebook(page, server, "04_gradient_descent.ipynb")
    browser.run_all(page)
    browser.run_all(page)
    _, flagship = browser.explorers(page)
    flagship.locator(".widget-play button").first.click()
    flagship.get_by_text(re.compile(r"Step [1-9]\d:")).wait_for()
    flagship.locator(".widget-play button").nth(1).click()  # stop, which rewinds
    flagship.get_by_text("Step 0:").wait_for()
    flagship.get_by_text("+1", exact=True).click()
    flagship.get_by_text("Step 1:").wait_for()


def test_a_reopened_notebook_says_how_to_revive_its_explorers(page, server, folder):
    name = "reopened.ipynb"
    cell = nbformat.v4.new_code_cell("from lessons.explorers.descent import Path\nPath()")
    kernel = nbformat.read(lesson_paths()[0], as_version=4).metadata
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), folder / name)
    browser.open_notebook(page, server, name)
    browser.run_all(page)
    browser.command(page, "docmanager:save")
    page.goto("about:blank")
    server.stop_kernels()

    browser.open_notebook(page, server, name)
    page.get_by_text("An explorer needs a running kernel").wait_for()
    browser.run_all(page)
    assert len(browser.explorers(page)) == 1


def test_the_server_is_private_by_default(page, server):
    assert re.match(r"http://(localhost|127\.0\.0\.1):", server.url)
    assert page.request.get(server.url + "api/contents").status == 403
