"""What Becki took from a meeting, for the user to keep, correct or drop."""

from typing import ClassVar, cast

from textual.binding import Binding, BindingType
from textual.content import Content

from becki_core.model.errors import BeckiError
from becki_core.model.rows import Row
from becki_tui.widgets.lists import ItemList
from becki_tui.widgets.rows import colour_of, due_of, headline, kind_of
from becki_tui.widgets.text import MUTED, dotted, line, lines, text


class Items(ItemList[Row]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "keep", "Keep", tooltip="Keep this item: only then does it count as due"),
        Binding("e", "edit", "Correct", tooltip="Correct this item, which also keeps it"),
        Binding("n", "drop", "Drop", tooltip="Drop this item; the transcript stays whole"),
        Binding("Y", "keep_all", "Keep all", tooltip="Keep all the items that are left"),
    ]

    def __init__(self) -> None:
        super().__init__(lambda row: row["row_id"], _draw)
        self.add_class("-wrapped")
        # Decisions on their way, which a reply from before them must not take back.
        self._kept: set[str] = set()
        self._dropped: set[str] = set()

    @property
    def offered(self) -> list[Row]:
        return [row for row in self.items if row.get("inferred")]

    def offer(self, rows: list[Row], *, from_top: bool = False) -> None:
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
            "keep_all": len(self.offered) > 1,
        }.get(action, True)

    def action_keep(self) -> None:
        assert self.current
        self._decide([self.current], keeps=True)

    def action_keep_all(self) -> None:
        self._decide(self.offered, keeps=True)

    def action_drop(self) -> None:
        assert self.current
        self._decide([self.current], keeps=False)

    def action_edit(self) -> None:
        from becki_tui.widgets.entry_form import EntryForm

        self.app.push_screen(EntryForm(self.current))

    def _decide(self, rows: list[Row], *, keeps: bool) -> None:
        from becki_core.meetings.library import drop_items, keep_items

        ids, before, place = [row["row_id"] for row in rows], self.items, self.highlighted or 0
        decided, act = (self._kept, keep_items) if keeps else (self._dropped, drop_items)

        def failed(error: BeckiError) -> None:
            decided.difference_update(ids)
            if ids[0] in (row["row_id"] for row in self.items) or not keeps:
                self.offer(before)
            self.app.complain(error)

        decided.update(ids)
        self.offer(before)
        onward = [*self.items[place:], *self.items[:place]]
        if following := next((row for row in onward if row.get("inferred")), None):
            self.go_to(following["row_id"])
        self.app.write(lambda api: act(api, ids), failed=failed)


def _draw(row: Row) -> Content:
    state = text("new", "bold $accent") if row.get("inferred") else text("kept", "$success")
    who = line(row["owner"]) if "owner" in row else line(row.get("speaker", ""), MUTED)
    facts = [state, text(kind_of(row), colour_of(row)), who, due_of(row)]
    return lines([headline(row), Content("  ") + dotted(facts)])
