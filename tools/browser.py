"""Drive a real JupyterLab in headless Chromium, for the tests and the README's animation."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, sync_playwright

PATIENCE = 120  # seconds
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
_NO_NEWS = "config/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"


@dataclass
class Server:
    url: str
    token: str

    def link(self, notebook: str) -> str:
        workspace = secrets.token_hex(4)  # a new one, so that no earlier notebook reopens
        return f"{self.url}lab/workspaces/{workspace}/tree/{notebook}?token={self.token}"

    def stop_kernels(self) -> None:
        for session in json.loads(self.request("GET", "api/sessions")):
            self.request("DELETE", f"api/sessions/{session['id']}")

    def request(self, method: str, path: str) -> bytes:
        headers = {"Authorization": f"token {self.token}"}
        with urllib.request.urlopen(
            urllib.request.Request(self.url + path, None, headers, method=method)
        ) as reply:
            return reply.read()


@contextmanager
def jupyterlab(*arguments: str | Path, cwd: Path | None = None) -> Iterator[Server]:
    """Run `python -m lessons ARGUMENTS` with settings of its own, leaving the user's alone."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, token = Path(scratch), secrets.token_hex(16)
        (home / _NO_NEWS).parent.mkdir(parents=True)
        (home / _NO_NEWS).write_text('{"fetchNews": "false"}', encoding="utf-8")  # its prompt covers controls
        folders = {f"JUPYTER_{kind.upper()}_DIR": str(home / kind) for kind in ("config", "data", "runtime")}
        options = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--Application.log_level=ERROR"]
        command = [sys.executable, "-m", "lessons", *map(str, arguments), *options]
        process = subprocess.Popen(command, env=os.environ | folders | {"JUPYTER_TOKEN": token}, cwd=cwd)
        try:
            yield Server(_address(process, home / "runtime"), token)
        finally:
            process.terminate()
            process.wait(PATIENCE)


def _address(process: subprocess.Popen, runtime: Path) -> str:
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        try:
            url = json.loads(next(runtime.glob("jpserver-*.json")).read_text(encoding="utf-8"))["url"]
            urllib.request.urlopen(url + "api").close()
            return url
        except (StopIteration, ValueError, OSError):
            time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start; its messages are above.")


@contextmanager
def chromium(size: Sequence[int] = (1280, 720), pixel_ratio: int = 1) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(
            viewport={"width": size[0], "height": size[1]}, device_scale_factor=pixel_ratio
        )
        page.set_default_timeout(PATIENCE * 1000)
        yield page
        browser.close()


def open_notebook(page: Page, server: Server, name: str) -> None:
    page.goto(server.link(name))
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )


def command(page: Page, name: str, **arguments: Any) -> None:
    """Carry out a JupyterLab command, such as "notebook:run-all-cells", and wait for its end."""
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
    )


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    wait_for_explorers(page)


def wait_for_explorers(page: Page) -> None:
    page.wait_for_selector(".lessons-still", state="attached")
    # JupyterLab renders cells that are out of view only when it has time to spare.
    page.wait_for_function(
        """jupyterapp.shell.currentWidget.content.widgets.every(cell => !cell.isPlaceholder())"""
    )
    page.wait_for_function(
        """[...document.querySelectorAll('.lessons-still')].every(note => !note.offsetParent)"""
    )


def explorers(page: Page) -> list[Locator]:
    return page.locator(".lessons-explorer").all()


def press(page: Page, handle: Locator, key: str) -> None:
    """Press a key on a slider's handle, and wait for its explorer to show a new picture."""
    image = handle.locator("xpath=ancestor::*[contains(@class, 'lessons-explorer')]//img").element_handle()
    before = image.get_attribute("src")
    handle.press(key)
    page.wait_for_function("([image, old]) => image.src !== old && image.complete", arg=[image, before])
