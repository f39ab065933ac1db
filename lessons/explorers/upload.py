"""A file chooser that cannot fail silently.

Jupyter drops its connection, without a word, when a message passes 10 MiB. ipywidgets' FileUpload sends
whatever it is given, so this one checks the size in the browser and sends only the name of a large file.
"""

import base64
import json
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

MAX_UPLOAD = 7_000_000  # bytes; as base64 they grow by a third

_CHOOSER = """
<button class="jupyter-button mod-primary" onclick="this.nextElementSibling.click()">Upload a file</button>
<input type="file" hidden onchange="
  const file = this.files[0], mailbox = this.closest('.lessons-upload').querySelector('input[type=text]')
  const send = url => {
    mailbox.value = JSON.stringify({name: file.name, size: file.size, url})
    mailbox.dispatchEvent(new Event('change', {bubbles: true}))
    this.value = ''
  }
  const reader = new FileReader()
  reader.onloadend = () => send(reader.result)
  if (file) file.size > LIMIT ? send(null) : reader.readAsDataURL(file)
">""".replace("LIMIT", str(MAX_UPLOAD))


def uploader(receive: Callable[[str, Callable[[], bytes]], object]) -> Any:
    """Calls `receive` with the file's name and a function that returns its bytes, or raises ValueError."""
    mailbox = widgets.Text(layout={"display": "none"})

    def deliver(change: dict[str, Any]) -> None:
        if change["new"]:
            mailbox.value = ""  # so that the same file can be chosen again
            file = json.loads(change["new"])
            receive(file["name"], lambda: _content(**file))

    mailbox.observe(deliver, "value")
    return widgets.HBox([widgets.HTML(_CHOOSER), mailbox], layout={"flex": "none"}).add_class(
        "lessons-upload"
    )


def _content(name: str, size: int, url: str | None) -> bytes:
    if url is None:
        limit = f"is {size / 1e6:,.1f} MB, and an upload can carry {MAX_UPLOAD / 1e6:.0f} MB"
        raise ValueError(
            f"{name} {limit if size > MAX_UPLOAD else 'could not be read by the browser'}. "
            "Drag it into JupyterLab's file list, beside this notebook, and type its name in the path box."
        )
    return base64.b64decode(url.partition(",")[2])
