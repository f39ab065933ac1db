"""The lecture view in a browser with no network, and the decks and handouts from the same metadata."""

import html

import nbconvert
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lessons.course import lesson_paths
from lessons.lecture import lecture_view
from tools import browser

SCREENFULS = """() => {
  const screens = []
  for (const cell of document.querySelectorAll('.jp-Notebook .jp-Cell')) {
    const box = cell.getBoundingClientRect()
    if (cell.querySelector('.lecture-break')) screens.push({text: ''})
    else if (screens.length && box.height > 2) {
      const screen = screens.at(-1)
      screen.top ??= box.top
      screen.height = box.bottom - screen.top
      screen.text += cell.innerText
    }
  }
  return screens
}"""
RENDERED = "count => document.querySelectorAll('.jp-MarkdownOutput:has(*)').length === count"
ROOM = 720 - 28  # under the menu bar


def test_skipped_prose_goes_and_skipped_code_runs_unseen(tmp_path):
    def slide(kind):
        return {"slideshow": {"slide_type": kind}}

    cells = [
        new_markdown_cell("# Title", metadata=slide("slide")),
        new_markdown_cell("An aside", metadata=slide("skip")),
        new_code_cell("import a\ndef f():\n    raise NotImplementedError", metadata=slide("skip")),
        new_markdown_cell("Added by an instructor"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "lesson.ipynb")
    _, _, *kept = [cell.source for cell in lecture_view(tmp_path / "lesson.ipynb").cells]
    assert kept == ["# Title", "%%capture\nimport a\nf = None", "Added by an instructor"]


@pytest.mark.parametrize("number", range(len(lesson_paths())), ids=[path.stem for path in lesson_paths()])
def test_a_lecture_is_live_offline_and_every_screenful_fits(page, number):
    with browser.jupyterlab("--lecture", str(number)) as server:
        page.route(lambda url: not url.startswith(server.url), lambda route: route.abort())
        browser.open_notebook(page, server, lesson_paths()[number].name)
        browser.wait_for_explorers(page)
        explorer = browser.explorers(page)[0]
        if (handles := explorer.locator(".noUi-handle:visible")).count():
            browser.press(page, handles.first, "End")
        else:
            explorer.get_by_role("button", name="Flippers and mass").click()
            explorer.get_by_text("0.911").wait_for()
        # JupyterLab renders far-off cells at its leisure, and every screenful must be measured.
        cells = lecture_view(lesson_paths()[number]).cells
        page.wait_for_function(RENDERED, arg=sum(cell.cell_type == "markdown" for cell in cells))
        page.wait_for_selector("mjx-container", state="attached")
        page.evaluate("document.querySelectorAll('details').forEach(folded => folded.open = true)")

        screens = page.evaluate(SCREENFULS)
        assert [screen for screen in screens if screen["height"] > ROOM] == []
        assert all(screen["text"].count("Predict first") <= 1 for screen in screens)
        assert not any(
            word in screen["text"] for screen in screens for word in ("$", "Traceback", "not written")
        )
        assert page.locator(".jp-CodeCell .cm-editor:visible").count() == 0


@pytest.mark.parametrize("lesson", lesson_paths(), ids=lambda path: path.stem)
def test_nbconvert_gives_a_deck_and_a_handout_with_pictures(lesson):
    cells = nbformat.read(lesson, as_version=4).cells
    deck, _ = nbconvert.SlidesExporter(exclude_input_prompt=True).from_filename(lesson)
    handout, _ = nbconvert.HTMLExporter().from_filename(lesson)
    for cell in cells:
        shown = cell.metadata.slideshow.slide_type != "skip"
        for output in cell.get("outputs", []):
            if picture := output.get("data", {}).get("image/png"):
                assert picture.strip() in handout
                assert output.metadata["image/png"]["alt"] in html.unescape(handout)
                assert not shown or picture.strip() in deck
    assert "NotImplementedError" not in deck
