"""The app's first frame. The panes follow it, as they and their imports would hold it up."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from becki_tui.phrases import describe_memory
from becki_tui.screens.page import Page
from becki_tui.widgets.text import MUTED, line, text

# The one user of the server on this machine, until git has given their name.
_NAMELESS = "me"


class HomeScreen(Page):
    CSS_PATH = "home.tcss"
    AUTO_FOCUS = ""

    def compose_body(self) -> ComposeResult:
        yield Static(self._greeting(), id="greeting")

    def on_mount(self) -> None:
        self.watch(self.app, "health", self._greet, init=False)

    def reload(self) -> None:
        from becki_tui.screens.home.panes import Panes

        if panes := self.query(Panes):
            panes.first().reload()
        else:
            self.query_one("#body").mount(Panes(self.complain_if_news))

    def _greet(self) -> None:
        self.query_one("#greeting", Static).update(self._greeting())

    def _greeting(self) -> Content:
        if not (memory := self.app.health.status.get("memory")):
            return text("Hello.", "bold")
        name = next(iter(memory["user"].split()), _NAMELESS)
        hello = "Hello." if name == _NAMELESS or "@" in name else f"Hello, {name}."
        return line(hello, "bold") + " " + line(f"Becki holds {describe_memory(memory)}.", MUTED)
