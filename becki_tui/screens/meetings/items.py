"""What Becki took from a meeting, for the user to keep, correct or drop."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, cast

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.timer import Timer

from becki_core.model.errors import BeckiError
from becki_core.model.rows import Row
from becki_tui.widgets.lists import ItemList
from becki_tui.widgets.rows import colour_of, due_of, headline, kind_of
from becki_tui.widgets.text import MUTED, dotted, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_UNDO_SECONDS = 15


class Items(ItemList[Row]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "keep", "Keep", tooltip="Keep this item: only then does it count as due"),
        Binding("e", "edit", "Edit", tooltip="Correct this item, which also keeps it"),
        Binding("n", "drop", "Drop", tooltip="Drop this item; the transcript stays whole"),
        Binding("u", "undo", "Undo", tooltip="Bring back the item that was just dropped"),
        Binding("Y", "keep_all", "Keep all", tooltip="Keep all the items that are left"),
    ]

    def __init__(self) -> None:
        super().__init__(lambda row: row["row_id"], _draw)
        self.add_class("-wrapped")
        # Decisions on their way, which a reply from before them must not take back.
        self._kept: set[str] = set()
        self._dropped: set[str] = set()
        self._held: list[str] = []
        self._timer: Timer | None = None
        self._rows: list[Row] = []

    @property
    def offered(self) -> list[Row]:
        return [row for row in self.items if row.get("inferred")]

    def offer(self, rows: list[Row], *, from_top: bool = False) -> None:
        self._rows = rows
        left = (row for row in rows if row["row_id"] not in self._dropped)
        kept = {"inferred": False}
        shown = [cast(Row, row | kept) if row["row_id"] in self._kept else row for row in left]
        self.show(shown, text("None is left.", MUTED), from_top=from_top)
        self.border_subtitle = f"{len(self.offered)} to review" if self.offered else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_offered = bool(self.current and self.current.get("inferred"))
        return {
            "keep": is_offered,
            "drop": is_offered,
            "edit": self.current is not None,
            "undo": bool(self._held),
            "keep_all": len(self.offered) > 1,
        }.get(action, True)

    def on_mount(self) -> None:
        self.app.before_quitting.append(self._send_drops)

    def on_blur(self) -> None:
        self._send_drops()

    def action_keep(self) -> None:
        assert self.current
        self._keep([self.current])

    def action_keep_all(self) -> None:
        self._keep(self.offered)

    def action_drop(self) -> None:
        """The vault is told a moment later, since it cannot take a drop back."""
        assert self.current
        self._held.append(self.current["row_id"])
        self._decide(self._dropped, self._held[-1:])
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_UNDO_SECONDS, self._send_drops)
        self.app.clear_notifications()
        self.app.say("Dropped. u undoes it.")

    def action_undo(self) -> None:
        self._dropped.remove(row_id := self._held.pop())
        self.offer(self._rows)
        self.go_to(row_id)
        self.app.clear_notifications()

    def action_edit(self) -> None:
        from becki_tui.widgets.entry_form import EntryForm

        self.app.push_screen(EntryForm(self.current))

    def _keep(self, rows: list[Row]) -> None:
        from becki_core.meetings.library import keep_items

        ids = [row["row_id"] for row in rows]
        self._decide(self._kept, ids)
        self._send(keep_items, self._kept, ids)

    def _send_drops(self) -> None:
        from becki_core.meetings.library import drop_items

        ids, self._held = self._held, []
        if ids:
            self._send(drop_items, self._dropped, ids)
            self.refresh_bindings()

    def _decide(self, decided: set[str], ids: list[str]) -> None:
        place = self.highlighted or 0
        decided.update(ids)
        self.offer(self._rows)
        onward = [*self.items[place:], *self.items[:place]]
        if following := next((row for row in onward if row.get("inferred")), None):
            self.go_to(following["row_id"])

    def _send(
        self, act: Callable[["Api", list[str]], object], decided: set[str], ids: list[str]
    ) -> None:
        def failed(error: BeckiError) -> None:
            decided.difference_update(ids)
            self.offer(self._rows)
            self.app.complain(error)

        self.app.write(lambda api: act(api, ids), failed=failed)


def _draw(row: Row) -> Content:
    state = text("new", "bold $accent") if row.get("inferred") else text("kept", "$success")
    who = line(row["owner"]) if "owner" in row else line(row.get("speaker", ""), MUTED)
    facts = [state, text(kind_of(row), colour_of(row)), who, due_of(row)]
    return lines([headline(row), Content("  ") + dotted(facts)])
