"""python -m lessons: copy the course to a folder of your own and open it in JupyterLab."""

import argparse
import sys
from pathlib import Path

from lessons.course import copy_missing, lesson_paths


def parse(argv: list[str]) -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="python -m lessons",
        usage="%(prog)s [FOLDER] [--copy-only] [--lecture N] [JupyterLab options]",
        description="Copy the lessons that FOLDER (default: my-notebooks) lacks, and open JupyterLab on the first.",
        epilog="Other options, such as --port 8890 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("--copy-only", action="store_true", help="stop after the copy")
    parser.add_argument("--lecture", type=int, metavar="N", help="open lesson N cut down for a projector")
    options, rest = parser.parse_known_args(argv)
    # Only a word ahead of JupyterLab's options is the folder: in `--port 8890`, 8890 is not one.
    options.folder = Path(rest.pop(0)).expanduser() if rest and not rest[0].startswith("-") else None
    return options, rest


def main(argv: list[str]) -> None:
    options, lab_options = parse(argv)
    folder = (options.folder or Path("my-notebooks")).resolve()
    try:
        copied = copy_missing(folder)
    except OSError as error:
        sys.exit(f"Could not copy the lessons to {folder}: {error.strerror}. Name another folder.")
    print(f"Your lessons are in {folder} ({len(copied)} newly copied).", flush=True)
    if not options.copy_only:
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance(
            [str(folder / lesson_paths()[0].name), f"--ServerApp.root_dir={folder}", *lab_options]
        )


if __name__ == "__main__":
    main(sys.argv[1:])
