"""python -m lessons: open your own copy of the course, or a lecture view, in JupyterLab."""

import argparse
import sys
from pathlib import Path

from jupyter_server.serverapp import flags
from jupyterlab.labapp import LabApp

from lessons.course import copy_missing, lesson_paths
from lessons.lecture import present


def parse(argv: list[str]) -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="python -m lessons",
        usage="%(prog)s [FOLDER] [--copy-only | --lecture N] [JupyterLab options]",
        description="Copy the lessons that FOLDER (default: my-notebooks) lacks, and open the first.",
        epilog="Other options, such as --port 8890 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--copy-only", action="store_true", help="stop after the copy")
    mode.add_argument(
        "--lecture",
        type=int,
        choices=range(len(lesson_paths())),
        metavar="N",
        help="open lesson N cut down for a projector: the original, or your copy if you name its FOLDER",
    )
    options, rest = parser.parse_known_args(argv)
    options.folder = None
    for position, word in enumerate(rest):
        # In `--port 8890`, 8890 is not the folder; after `--no-browser` or `--port=8890`, a word is.
        before = rest[position - 1] if position else ""
        awaits_value = before.startswith("-") and "=" not in before and before.lstrip("-") not in flags
        if not word.startswith("-") and not awaits_value:
            options.folder = Path(rest.pop(position)).expanduser()
            break
    return options, rest


def main(argv: list[str]) -> None:
    options, lab_options = parse(argv)
    if options.lecture is not None:
        original = lesson_paths()[options.lecture]
        lesson = (options.folder or original.parent) / original.name
        if not lesson.is_file():
            sys.exit(f"There is no {lesson}. Leave out the folder to show the original lesson.")
        present(lesson, lab_options)
        return

    folder = (options.folder or Path("my-notebooks")).resolve()
    try:
        copied = copy_missing(folder)
    except OSError as error:
        sys.exit(f"Could not copy the lessons to {folder}: {error.strerror}. Name another folder.")
    print(f"Your lessons are in {folder} ({len(copied)} newly copied).", flush=True)
    if not options.copy_only:
        first = folder / lesson_paths()[0].name
        LabApp.launch_instance([str(first), f"--ServerApp.root_dir={folder}", *lab_options])


if __name__ == "__main__":
    main(sys.argv[1:])
