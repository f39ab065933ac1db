"""Find the lessons, and give a student copies to work in."""

import os
from pathlib import Path

import nbformat
from nbformat import NotebookNode


def lesson_paths() -> list[Path]:
    """The originals, in order: in the checkout, or inside an installed package."""
    installed = Path(__file__).parent / "notebooks"
    folder = installed if installed.is_dir() else Path(__file__).parents[1] / "notebooks"
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def without_outputs(path: Path) -> NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def copy_missing(folder: Path) -> list[Path]:
    """Copy the lessons that the folder lacks, and return the new files. Nothing is ever overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [original for original in lesson_paths() if not os.path.lexists(folder / original.name)]
    for original in missing:
        # A half-written copy must not pass for the student's work on the next run.
        unfinished = folder / f".{original.name}.part"
        nbformat.write(without_outputs(original), unfinished)
        unfinished.rename(folder / original.name)
    return [folder / original.name for original in missing]
