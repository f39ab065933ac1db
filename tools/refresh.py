"""Run notebooks afresh and store them in a form that a second run leaves unchanged.

python tools/refresh.py                                 every lesson
python tools/refresh.py notebooks/01_sigmoid.ipynb      just these
"""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from lessons.course import lesson_paths

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    options: dict[str, Any] = {"kernel_name": "python3", "record_timing": False, "coalesce_streams": True}
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}, **options).execute()
    notebook.metadata = nbformat.from_dict(
        {**METADATA, "title": notebook.cells[0].source.split("\n")[0].lstrip("# ")}
    )
    for cell in notebook.cells:
        cell.metadata = {key: value for key, value in cell.metadata.items() if key in ("slideshow", "tags")}
        for output in cell.get("outputs", []):
            # Without its kernel the widget is an error message; the picture beside it needs nothing.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    path.write_text(nbformat.writes(nbformat.from_dict(notebook)) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or lesson_paths():
        print(path.name)
        refresh(path)
