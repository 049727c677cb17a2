"""A row in full, where there is no room for it beside its list."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from becki_core.model.rows import Row
from becki_tui.widgets.dialogs import Dialog
from becki_tui.widgets.frame import Link
from becki_tui.widgets.row_detail import RowDetail
from becki_tui.widgets.rows import kind_of
from becki_tui.widgets.text import MUTED, text

_KEYS_SHOWN = 6


class RowWindow(Dialog[str]):
    """Gives the action of the list's key that was pressed, for the list to run."""

    AUTO_FOCUS = "RowDetail"

    def __init__(self, row: Row, keys: Sequence[Binding]) -> None:
        super().__init__(kind_of(row).capitalize(), None)
        self._row, self._keys = row, {own.key: own for own in keys}

    def compose_fields(self) -> ComposeResult:
        yield RowDetail()

    def compose_buttons(self) -> ComposeResult:
        for own in sorted(self._keys.values(), key=lambda own: not own.show)[:_KEYS_SHOWN]:
            yield _link(own.key, own.description, f"dismiss('{own.action}')")
        yield _link("esc", "Close", "cancel")

    def on_mount(self) -> None:
        self.query_one(RowDetail).show(self._row)

    def on_key(self, event: events.Key) -> None:
        is_closing = event.key in ("enter", "q") and isinstance(self.focused, RowDetail)
        if self.is_current and (is_closing or event.key in self._keys):
            event.stop()
            self.dismiss(None if is_closing else self._keys[event.key].action)


def _link(key: str, meaning: str, action: str) -> Link:
    return Link(text(key, "bold $primary") + text(f" {meaning}", MUTED), f"screen.{action}")
