from textual.app import ComposeResult
from textual.widgets import Static

from becki_tui.screens.page import Page


class AskScreen(Page):
    def compose_body(self) -> ComposeResult:
        yield Static("Ask")
