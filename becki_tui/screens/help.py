"""The keys of the screen beneath, and those that work everywhere."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from becki_tui.app.keys import own_keys
from becki_tui.app.pages import PAGES, VAULTS, VAULTS_PURPOSE
from becki_tui.widgets.dialogs import Dialog
from becki_tui.widgets.text import MUTED, lines, text

_EVERYWHERE = {
    "ctrl+k": "Ask",
    "ctrl+p": "Every command, by its name",
    f"1-{len(PAGES)} [ ]": "Go to a page, or to the one beside",
    "tab": "The next pane or field",
    "↑ ↓ j k": "Move in a list; g and G go to its ends",
    "ctrl+n": "NeuraVault: the graph, in your browser",
    "ctrl+r": "Reload",
    "ctrl+t": "Light or dark",
    "? f1": "This help",
    "q ctrl+q": "Quit. Backfills and recordings go on.",
}


class HelpScreen(Dialog[None]):
    AUTO_FOCUS = ".fields"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,q,f1,enter", "cancel")]

    def __init__(self, beneath: Screen[Any]) -> None:
        super().__init__("Keys", None)
        self._page = beneath.name or ""
        shown = beneath.app.get_key_display
        self._own = {shown(key.binding): key.meaning for key in own_keys(beneath)}

    def compose_fields(self) -> ComposeResult:
        if self._own:
            here = text(self._page.replace("_", " ").capitalize() or "Here", "bold")
            purposes = PAGES | {VAULTS: VAULTS_PURPOSE}
            purpose = text(f"  {purposes.get(self._page, '')}", MUTED)
            yield Static(lines([here + purpose, *_table(self._own), Content()]))
        yield Static(lines([text("Everywhere", "bold"), *_table(_EVERYWHERE)]))

    def on_mount(self) -> None:
        self.query_one(".fields").can_focus = True
        self.query_one(".fields").focus()


def _table(keys: dict[str, str]) -> list[Content]:
    return [text(f"{key:>10}  ", "bold $primary") + text(meaning) for key, meaning in keys.items()]
