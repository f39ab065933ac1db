"""The notebooks as files, and with the solutions filled in. nbval runs them as shipped."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from lessons.course import lesson_paths
from lessons.exercises import solution


@pytest.fixture(params=lesson_paths(), ids=lambda path: path.stem)
def notebook(request):
    return nbformat.read(request.param, as_version=4)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_stored_form_is_normal(notebook):
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert re.fullmatch(r"[a-z][a-z0-9-]*", cell.id) and not re.fullmatch(r"[0-9a-f]{8}", cell.id)
        assert cell.metadata.slideshow.slide_type in ("slide", "-", "skip")
        assert set(cell.metadata.get("tags", [])) <= {"exercise"}
        assert "NBVAL" not in cell.source
        assert cell.cell_type == "markdown" or cell.execution_count
    for output in outputs(notebook):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert not any("widget" in kind for kind in output.get("data", {}))


def test_every_picture_has_alternative_text(notebook):
    pictures = [output for output in outputs(notebook) if "image/png" in output.get("data", {})]
    assert pictures
    assert all(picture.metadata["image/png"]["alt"] for picture in pictures)


def test_links_lead_to_lessons(notebook):
    links = {link for cell in notebook.cells for link in re.findall(r"\]\(([^)#]+\.ipynb)", cell.source)}
    assert links <= {path.name for path in lesson_paths()}


def test_every_check_passes_with_the_solutions_filled_in(notebook, tmp_path):
    names = []
    for cell in notebook.cells:
        if "exercise" in cell.metadata.get("tags", []):
            stub = re.search(r"^def (\w+)", cell.source, re.MULTILINE)
            cell.source = cell.source[: stub.start()] + solution(stub[1])
            names.append(stub[1])
    assert [f"check({name})" for name in names] == [
        c.source for c in notebook.cells if c.source.startswith("check(")
    ]
    last = f"""
from lessons.explorers.live import Explorer
assert all(check(function).status == "passed" for function in [{", ".join(names)}])
for _, explorers in Explorer._displayed.values():
    assert all(each.error is None and "not written" not in each.caption.value for each in explorers)
"""
    notebook.cells.append(nbformat.v4.new_code_cell(last))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert not [output.text for output in outputs(notebook) if output.get("name") == "stderr"]
