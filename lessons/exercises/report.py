"""Show a result as plain text and as HTML."""

import html
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Status = Literal["passed", "failed", "not attempted"]

# Only the bar is coloured, in tones that show on light and dark. The mark and the words say the same.
LOOKS = {
    "passed": ("&#10003;", "#2e9e6b"),
    "failed": ("&#10007;", "#d9622b"),
    "not attempted": ("&#9675;", "#8a8a8a"),
}


class Verbatim(str):
    """A block shown exactly as it is. Anything that a student wrote goes in one."""


def to_html(block: str) -> str:
    if isinstance(block, Verbatim):  # MathJax leaves <pre> and <code> alone
        style = "margin: 8px 0; padding: 6px 10px; overflow-x: auto; white-space: pre-wrap"
        return f'<pre style="{style}; background-color: rgba(128, 128, 128, 0.12)">{html.escape(block)}</pre>'
    return f'<p style="margin: 6px 0; text-align: left">{_inline(block)}</p>'


def _inline(prose: str) -> str:
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(prose, quote=False))
    return re.sub(r"^(The mistakes?: .*?\.)(?= )", r"<strong>\1</strong>", marked)


@dataclass(frozen=True, repr=False)
class Result:
    """What `check` found. `mistake` is None unless the cause is known."""

    status: Status
    blocks: Sequence[str]
    mistake: str | None = None

    @property
    def message(self) -> str:
        shown = (
            textwrap.indent(text, "    ") if isinstance(text, Verbatim) else text for text in self.blocks
        )
        return f"{self.status.capitalize()}. " + "\n\n".join(shown)

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        mark, colour = LOOKS[self.status]
        first, *rest = self.blocks
        heading = f"<strong>{mark} {self.status.capitalize()}.</strong> {_inline(first)}"
        return (
            f'<div style="border-left: 4px solid {colour}; padding: 2px 12px; max-width: 60em">'
            f'<p style="margin: 6px 0; text-align: left">{heading}</p>{"".join(map(to_html, rest))}</div>'
        )
