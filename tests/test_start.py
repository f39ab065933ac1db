"""start.py's decisions, with the programs it calls replaced by a recorder. `.ci/run` runs it for real."""

import importlib.util
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def start(tmp_path, monkeypatch):
    clone = tmp_path / "my 课程"
    (clone / "tests").mkdir(parents=True)
    for name in ("start.py", "requirements.txt", "tests/requirements.txt"):
        shutil.copy(ROOT / name, clone / name)
    spec = importlib.util.spec_from_file_location("start", clone / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.ran, start.pip = [], lambda: 0

    def call(command, cwd=None):
        start.ran.append(command[2])
        start.arguments = command[3:]
        if command[2] == "venv":
            shutil.rmtree(start.VENV, ignore_errors=True)
            start.PYTHON.parent.mkdir(parents=True)
            start.PYTHON.touch()
        return start.pip() if command[2] == "pip" else 0

    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return start


def test_it_installs_once_and_passes_options_on(start):
    start.main([])
    start.main(["--lecture", "4"])
    assert (start.ran, start.arguments) == (["venv", "pip", "lessons", "lessons"], ["--lecture", "4"])


def test_the_test_tools_are_added_when_first_needed(start):
    for arguments in ([], ["test"], ["test"]):
        start.main(arguments)
    assert start.ran == ["venv", "pip", "lessons", "pip", "pytest", "pytest"]
    assert start.arguments == ["--nbval"]


def test_new_pins_make_the_environment_stale(start):
    start.main([])
    (start.ROOT / "requirements.txt").write_text("numpy", encoding="utf-8")
    start.main([])
    assert start.ran == ["venv", "pip", "lessons"] * 2


def interrupted():
    raise KeyboardInterrupt


@pytest.mark.parametrize(("pip", "message"), [(lambda: 1, "failed"), (interrupted, "interrupted")])
def test_the_run_after_a_broken_install_recovers(start, pip, message):
    start.pip = pip
    with pytest.raises(SystemExit, match=f"{message}.*again"):
        start.main([])
    start.pip = lambda: 0
    start.main([])
    assert start.ran == ["venv", "pip", "venv", "pip", "lessons"]


def test_an_old_python_is_told_so(start, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 or newer"):
        patch.setattr(sys, "version_info", (3, 10, 0))
        start.main([])
    assert start.ran == []
