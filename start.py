"""Set up .venv if it is missing or stale, then open the lessons. `python start.py test` runs the tests."""

import hashlib
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
AGAIN = "Run the same command again to finish it."


def fingerprint(requirements: str) -> bytes:  # A SyntaxError here? The lessons need Python 3.11 or newer.
    # The folder counts too, because an environment stops working when it is moved.
    return hashlib.sha256((ROOT / requirements).read_bytes() + bytes(ROOT)).digest()


def install(requirements: str, stamp: Path, afresh: bool) -> None:
    """The stamp is written only after the install succeeds, so an interrupted one is redone."""
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == fingerprint(requirements):
        return
    print("Installing " + requirements + " into .venv. This takes a minute or two, once.", flush=True)
    if afresh and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv, then try again.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "-r", requirements], cwd=ROOT):
        sys.exit("The install failed; the reason is above (often the network). " + AGAIN)
    stamp.write_bytes(fingerprint(requirements))


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file keeps to syntax that Python 3.6 can read)
        sys.exit("The lessons need Python 3.11 or newer, but this is " + sys.version.split()[0] + ".")
    testing = arguments[:1] == ["test"]
    try:
        # Starting afresh clears half-installed packages, but must not delete the Python that is running.
        install("requirements.txt", VENV / "course.stamp", afresh=Path(sys.prefix).resolve() != VENV)
        if testing:
            install("tests/requirements.txt", VENV / "tests.stamp", afresh=False)
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. " + AGAIN)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab, which asks before it stops
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "--nbval", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "lessons", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
