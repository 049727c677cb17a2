"""The app's first frame. The panes follow it, as they and their imports would hold it up."""

from typing import Any

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from becki_tui.phrases import describe_contents, plural
from becki_tui.screens.page import Page
from becki_tui.widgets.text import MUTED, line, text

# The one user of the server on this machine, until git has given their name.
_NAMELESS = "me"
# More projects than this are counted.
_NAMED = 2


class HomeScreen(Page):
    CSS_PATH = "home.tcss"
    AUTO_FOCUS = ""

    def compose_body(self) -> ComposeResult:
        yield Static(self._greeting(), id="greeting")

    def on_mount(self) -> None:
        self.watch(self.app, "health", self._greet, init=False)

    def on_resize(self) -> None:
        if self.app.health.status:
            self._greet()

    def reload(self) -> None:
        # The app begins, and brings a reload, once that frame is on the terminal.
        if not (self.app.revision and self.is_attached):
            return
        from becki_tui.screens.home.panes import Panes

        if not (panes := self.query(Panes)):
            self.query_one("#body").mount(Panes(self.complain_if_news))
        elif panes.first().is_mounted:
            panes.first().reload()

    def _greet(self) -> None:
        self.query_one("#greeting", Static).update(self._greeting())

    def _greeting(self) -> Content:
        if not (memory := self.app.health.status.get("memory")):
            return text("Hello.", "bold")
        name = next(iter(memory["user"].split()), _NAMELESS)
        hello = "Hello." if name == _NAMELESS or "@" in name else f"Hello, {name}."
        count = memory["project_count"]
        where = " and ".join(memory["projects"]) if count <= _NAMED else f"{count:,} projects"
        start = line(hello, "bold") + " " + line(f"Becki holds {_holdings(memory)}", MUTED)
        whole = start + text(" ") + line(f"in {where}.", MUTED)
        fits = count and whole.cell_length <= self.size.width - 2
        return whole if fits else start + text(".", MUTED)


def _holdings(memory: dict[str, Any]) -> str:
    entries = sum(memory["entries"].values())
    parts = [plural(entries, "entry", "entries")] if entries else []
    if sources := memory["sources"]:
        # Code is there to be searched, and the least of what is remembered.
        parts.append(describe_contents(dict(sorted(sources.items(), key=_is_code))))
    return ", ".join(parts) or "nothing yet"


def _is_code(counted: tuple[str, int]) -> tuple[bool, str]:
    return counted[0] == "code", counted[0]
