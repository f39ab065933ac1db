"""python -m lessons, from the checkout and from an installed package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from lessons.__main__ import main, parse
from lessons.course import lesson_paths

ROOT = Path(__file__).parents[1]
NAMES = [path.name for path in lesson_paths()]


def test_copies_have_every_cell_and_no_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["--copy-only"])
    assert sorted(os.listdir("my-notebooks")) == NAMES
    for original in lesson_paths():
        copy, cells = (
            nbformat.read(f"my-notebooks/{original.name}", 4).cells,
            nbformat.read(original, 4).cells,
        )
        assert [(cell.id, cell.source) for cell in copy] == [(cell.id, cell.source) for cell in cells]
        assert not any(cell.get("outputs") for cell in copy)


def test_a_deleted_lesson_comes_back_and_an_edited_one_stays(tmp_path):
    main([str(tmp_path), "--copy-only"])
    (tmp_path / NAMES[0]).write_bytes(b"my work")
    (tmp_path / NAMES[-1]).unlink()
    main([str(tmp_path), "--copy-only"])
    assert (tmp_path / NAMES[0]).read_bytes() == b"my work"
    assert (tmp_path / NAMES[-1]).exists()


@pytest.mark.parametrize(
    ("line", "folder", "for_jupyterlab"),
    [
        ("--port 8890", None, "--port 8890"),
        ("mine --port 8890", "mine", "--port 8890"),
        ("--port 8890 mine", "mine", "--port 8890"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port=8890 mine", "mine", "--port=8890"),
        ("--lecture 0 mine", "mine", ""),
    ],
)
def test_the_folder_is_told_from_jupyterlabs_options(line, folder, for_jupyterlab):
    options, rest = parse(line.split())
    assert (options.folder, rest) == (folder and Path(folder), for_jupyterlab.split())


def test_mistakes_on_the_command_line_are_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Name another folder"):
        main([str(tmp_path / "file"), "--copy-only"])
    with pytest.raises(SystemExit, match="Leave out the folder"):
        main([str(tmp_path), "--lecture", "0"])
    with pytest.raises(SystemExit):
        main(["--lecture", "-1"])
    assert "choose from" in capsys.readouterr().err


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_package_gives_the_whole_course(tmp_path, route):
    if route == "git" and not shutil.which("git"):
        pytest.skip("git is not installed")
    source, site, elsewhere = tmp_path / "source", tmp_path / "site", tmp_path / "别处 else"
    for folder in ("lessons", "notebooks"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, source)
    pip, offline = (sys.executable, "-m", "pip"), ("--no-deps", "--no-build-isolation", "--no-index")
    if route == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, source)
        (package,) = tmp_path.glob("*.whl")
    else:
        git = (
            "git",
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.org",
            "-c",
            "commit.gpgsign=false",
        )
        for step in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
            run(*git, *step, cwd=source)
        package = f"git+{source.as_uri()}"
    run(*pip, "install", *offline, "--target", site, package)

    elsewhere.mkdir()
    options = {"cwd": elsewhere, "env": os.environ | {"PYTHONPATH": str(site)}}
    run(sys.executable, "-m", "lessons", "--copy-only", **options)
    assert sorted(os.listdir(elsewhere / "my-notebooks")) == NAMES
    (elsewhere / "my-notebooks" / NAMES[0]).write_bytes(b"my work")
    run(sys.executable, "-m", "lessons", "--copy-only", **options)
    assert (elsewhere / "my-notebooks" / NAMES[0]).read_bytes() == b"my work"

    origin = run(sys.executable, "-c", "from lessons.course import *; print(lesson_paths()[0])", **options)
    assert os.fsencode(site.name + os.sep + "lessons") in origin
    for file in (source / "lessons").rglob("*.*"):
        assert (site / file.relative_to(source)).exists()
