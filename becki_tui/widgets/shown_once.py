"""A token or a link of which the server keeps no copy."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from becki_tui.widgets.dialogs import Dialog, button
from becki_tui.widgets.text import MUTED, text


class ShownOnce(Dialog[None]):
    # A second enter, meant for the form, must not close it.
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "copy", "Copy")]

    def __init__(self, title: str, advice: str, secret: str) -> None:
        super().__init__(title, None)
        self._advice, self._secret = advice, secret

    def compose_fields(self) -> ComposeResult:
        yield Static(text(self._advice))
        yield Static(text(self._secret, "bold $secondary"), classes="apart")

    def compose_buttons(self) -> ComposeResult:
        yield button("Close", "cancel", "esc")
        yield button("Copy", "copy", "c", "-main")

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._secret)
        self.remark(text("Copied, if your terminal allows that. Paste it before closing.", MUTED))
