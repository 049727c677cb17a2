"""Saying what replaces an entry: new words, or another entry."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Input, Static

from becki_core.model.rows import Row
from becki_tui.phrases import ago, vault_of
from becki_tui.widgets.choice import STEERING
from becki_tui.widgets.dialogs import Dialog
from becki_tui.widgets.lists import Chosen, ItemList
from becki_tui.widgets.rows import headline
from becki_tui.widgets.text import MUTED, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_OFFERED = 30
_TYPING_SECONDS = 0.15


class SuccessorPicker(Dialog[Row]):
    """Gives the entry that replaces the row, or the row itself if that is yet to be written."""

    ACCEPT_KEY = "enter"
    BINDINGS: ClassVar[list[BindingType]] = STEERING

    def __init__(self, row: Row) -> None:
        super().__init__("What replaces this?", "Choose")
        self._row = row
        self._input = Input(placeholder="Find another entry by a word")
        self._list: ItemList[Row] = ItemList(lambda own: own["row_id"], self._draw)
        self._list.can_focus = False

    def compose_fields(self) -> ComposeResult:
        yield Static(headline(self._row), classes="older")
        yield self._input
        yield self._list

    def on_mount(self) -> None:
        self._list.show([self._row])
        self.on_input_changed()

    def on_input_changed(self) -> None:
        row, words = self._row, self._input.value.strip()
        alike = {} if words else {"kinds": [row["kind"]], "project": row.get("project")}

        # An entry is replaced only by one of its own vault.
        vault = vault_of(row) if self.app.vaults else None

        def find(api: "Api") -> list[Row]:
            found = api.browse(words=words, limit=_OFFERED, vault=vault, **alike)["rows"]
            return [own for own in found if own["row_id"] != row["row_id"]]

        def show(found: list[Row]) -> None:
            self._list.show([*found, row] if words else [row, *found], from_top=bool(words))
            self.remark(None)

        self.app.read(self, find, show, self.remark, delay=_TYPING_SECONDS * bool(words))

    def on_chosen(self, _: Chosen) -> None:
        self.action_accept()

    async def action_steer(self, action: str) -> None:
        await self._list.run_action(action)

    def action_accept(self) -> None:
        self.dismiss(self._list.current)

    def _draw(self, row: Row) -> Content:
        if row is self._row:
            return text("+ Write what holds now…", "bold $primary")
        return text(f"{ago(row['occurred_at']):>10} ", MUTED) + headline(row)
