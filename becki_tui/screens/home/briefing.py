"""What is due, and the briefing that agents get."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from textual.content import Content
from textual.widgets.option_list import Option

from becki_core.model.errors import BeckiError
from becki_core.model.rows import Row
from becki_tui.phrases import ago, days_until
from becki_tui.widgets.row_list import RowList
from becki_tui.widgets.rows import due_of, gist_of, headline, two_lines
from becki_tui.widgets.text import MUTED, dotted, empty_state, failure, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_DUE_SOON = timedelta(days=7)
_MOST_DUE = 50
_TOKENS = 8_000
# About what a large window shows. Sections share it, so that none pushes the rest out of sight.
_ROWS, _LEAST_PER_SECTION = 16, 2

_FIRST_STEPS = empty_state(
    "Nothing is remembered yet.",
    "\n[b $primary]5[/]  Add a repository, and Becki reads its history."
    "\n[b $primary]7[/]  Connect your AI tools, and they remember as they work."
    "\n[b $primary]3[/]  Write something down yourself.",
)


class Briefing(RowList):
    def __init__(self, complain: Callable[[BeckiError], None]) -> None:
        super().__init__(self._draw_row)
        self._complain = complain
        self._is_tall = self._is_fetching = self._is_stale = False
        self.add_class("pane").border_title = "Briefing"

    def reload(self) -> None:
        # In a backfill the vault may change more often than a large one's briefing can be made.
        if self._is_fetching and not self.items:
            self._is_stale = True
            return
        self._is_fetching, self._is_stale = True, False
        self.app.read(self, _fetch, self._take, self._take)

    def on_resize(self) -> None:
        if (is_tall := self.screen.has_class("-tall")) != self._is_tall:
            self._is_tall = is_tall
            entries, current = self._entries, self.current
            self.show([])
            self.show(entries)
            self.go_to(current and current["row_id"])

    def _take(self, found: list[Row | Content] | BeckiError) -> None:
        self._is_fetching = False
        if not isinstance(found, BeckiError):
            self.show(found, _FIRST_STEPS)
        elif self.items:
            self._complain(found)
        else:
            self.show([], lines([failure(found), text("ctrl+r tries again.", MUTED)]))
        if self._is_stale:
            self.call_later(self.reload)

    def _option(self, entry: Row | Content) -> Option:
        if isinstance(entry, Content) and self._is_tall and entry not in self._entries[:1]:
            entry = Content("\n" * bool(self._entries)) + entry
        return super()._option(entry)

    def _draw_row(self, row: Row) -> Content:
        row = gist_of(row)
        if self._is_tall:
            return two_lines(row)
        about = [line(row.get("project", ""), MUTED), text(ago(row["occurred_at"]), MUTED)]
        doubt = "disputed" if "disputed_by" in row else "out of date" * ("outdated_cites" in row)
        if warning := text(doubt, "$warning") if doubt else due_of(row):
            # That must not be what is cut off.
            return dotted([headline(row).truncate(54, ellipsis=True), warning, about[0]])
        return dotted([headline(row), *about])


def _fetch(api: "Api") -> list[Row | Content]:
    soon = (datetime.now().astimezone() + _DUE_SOON).date().isoformat()
    ledger = api.browse(ledger=True, owner="me", due_before=soon, limit=_MOST_DUE)
    due: list[Row] = ledger["rows"]
    taken = {row["row_id"] for row in due}
    sections = {
        section["title"]: [row for row in section["rows"] if row["row_id"] not in taken]
        for section in api.tool("becki_briefing", max_tokens=_TOKENS)["sections"]
        if section["title"] != "Due"
    }
    entries: list[Row | Content] = []
    if due:
        entries += [_due_heading(due, has_more="next_cursor" in ledger), *due]
    each = _share([len(rows) for rows in sections.values()], _ROWS - len(due))
    for title, rows in sections.items():
        if rows:
            entries += [line(title, "bold $primary"), *rows[:each]]
    return entries


def _share(sizes: list[int], room: int) -> int:
    fitting = (each for each in range(_ROWS + 1) if sum(min(own, each) for own in sizes) <= room)
    return max([_LEAST_PER_SECTION, *fitting])


def _due_heading(due: list[Row], *, has_more: bool) -> Content:
    late = sum(days_until(row["due"]) < 0 for row in due)
    if has_more:
        return dotted([text("Due", "bold $primary"), text("the rest are in Memory (key 3)", MUTED)])
    return dotted([text("Due", "bold $primary"), text(f"{late} overdue" * bool(late), "$error")])
