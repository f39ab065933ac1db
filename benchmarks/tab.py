"""A Chromium tab with nothing listening in.

Playwright copies every WebSocket message to its driver. That adds a third to a slider's time, and no
student pays it, so the benchmark talks to the browser directly.
"""

import json
import os
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import websocket

from tools.browser import CHROMIUM

OPTIONS = [
    "--headless",
    "--window-size=1280,860",
    "--remote-debugging-port=0",
    "--no-first-run",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


class Tab:
    def __init__(self, port: str) -> None:
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/json") as reply:
            page = next(target for target in json.load(reply) if target["type"] == "page")
        self.socket = websocket.create_connection(page["webSocketDebuggerUrl"], 300, suppress_origin=True)
        self._call("Emulation.setFocusEmulationEnabled", enabled=True)  # JupyterLab follows the focus

    def open(self, url: str) -> None:
        self._call("Page.navigate", url=url)
        time.sleep(1)

    def evaluate(self, javascript: str) -> Any:
        reply = self._call("Runtime.evaluate", expression=javascript, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def _call(self, method: str, **parameters: Any) -> Any:
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        return json.loads(self.socket.recv())["result"]


@contextmanager
def bare_chromium() -> Iterator[Tab]:
    if CHROMIUM is None:
        raise SystemExit("Install Chromium, or set CHROMIUM to the path of a Chrome or Chromium program.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [CHROMIUM, *OPTIONS, f"--user-data-dir={profile}", "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            try:
                time.sleep(3)
                yield Tab(Path(profile, "DevToolsActivePort").read_text(encoding="utf-8").split()[0])
            finally:
                process.terminate()
