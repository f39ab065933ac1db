"""Cut a lesson down for a projector, and open it with its explorers already running."""

import json
import re
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

import nbformat
from jupyterlab.labapp import LabApp
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from lessons.course import without_outputs

_UNWRITTEN = re.compile(r"^def (\w+).*raise NotImplementedError", re.MULTILINE | re.DOTALL)


def lecture_view(lesson: Path) -> NotebookNode:
    """The cells whose slide type is not "skip" or "notes". All code still runs, since they may need it."""
    notebook = without_outputs(lesson)
    style = json.dumps(
        f"<style>{(files('lessons.files') / 'lecture.css').read_text(encoding='utf-8')}</style>"
    )
    cells = [new_code_cell(f'display({{"text/html": {style}}}, raw=True)')]
    for cell in notebook.cells:
        slide_type = cell.metadata.get("slideshow", {}).get("slide_type", "-")
        if slide_type in ("slide", "subslide"):
            cells.append(new_markdown_cell('<div class="lecture-break"></div>'))
        if slide_type not in ("skip", "notes"):
            cells.append(cell)
        elif cell.cell_type == "code":
            # With None in place of an unwritten exercise, an explorer does not ask the room to write it.
            source = _UNWRITTEN.sub(r"\1 = None", cell.source)
            cells.append(new_code_cell(f"%%capture\n{source}", id=cell.id))
    for cell in cells:  # the view is thrown away afterwards, so it must not invite work
        cell.metadata.update(editable=False, deletable=False)
    notebook.cells = cells
    return notebook


def present(lesson: Path, lab_options: list[str]) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        view, notebook = Path(scratch).resolve() / lesson.name, lecture_view(lesson)
        nbformat.write(notebook, view)
        own_layout = f"--LabApp.workspaces_dir={view.parent / '.workspaces'}"
        server = LabApp.initialize_server(
            [str(view), f"--ServerApp.root_dir={view.parent}", own_layout, *lab_options]
        )
        print(f"Running {lesson.name} ...", flush=True)
        server.io_loop.run_sync(lambda: _run_in_session(server, notebook, view.name))
        server.contents_manager.notary.sign(notebook)  # its outputs were made here, a moment ago
        nbformat.write(notebook, view)
        server.init_signal()  # nbclient drops the handlers that make Ctrl+C a clean stop
        server.start()


async def _run_in_session(server: Any, notebook: NotebookNode, name: str) -> None:
    """Run the notebook in the kernel that JupyterLab will attach to it, so that its widgets stay alive."""
    session = await server.session_manager.create_session(name, name, "notebook", "python3")
    kernel = server.kernel_manager.get_kernel(session["kernel"]["id"])
    client = NotebookClient(notebook, km=kernel, allow_errors=True)
    await client.async_execute()
    if client.kc:
        client.kc.stop_channels()
    notebook.metadata.pop("widgets", None)  # the live kernel holds the state
