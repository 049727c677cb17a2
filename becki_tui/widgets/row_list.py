"""A list of rows, with the keys that change the one under the cursor."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets.option_list import Option

from becki_core.model.errors import BeckiError
from becki_core.model.kinds import (
    LIVE,
    PASSAGE_KINDS,
    SPOKEN_KINDS,
    TASK_KINDS,
    Kind,
    SourceKind,
    Status,
)
from becki_core.model.rows import Row
from becki_tui.phrases import describe_source, vault_of
from becki_tui.widgets.dialogs import Confirm, Prompt
from becki_tui.widgets.lists import Chosen, ItemList
from becki_tui.widgets.row_detail import RowDetail, is_queued
from becki_tui.widgets.rows import headline, two_lines
from becki_tui.widgets.text import line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_SUPERSEDE = "Supersede by new words or another entry"
_KEYS = [
    Binding("e", "edit", "Edit", tooltip="Correct this entry"),
    Binding("x", "finish", "Done", tooltip="Mark this entry as done"),
    Binding("x", "resolve", "Resolve", show=False, tooltip="Resolve: it no longer applies"),
    Binding("o", "reopen", "Reopen", tooltip="Reopen this entry"),
    Binding("t", "date", "Due", tooltip="Change the day that it is due"),
    Binding("s", "supersede", "Supersede", tooltip=_SUPERSEDE),
    # A task's keys leave the footer no room for it.
    Binding("s", "supersede_task", "Supersede", show=False, tooltip=_SUPERSEDE),
    Binding("c", "confirm", "Confirm", tooltip="Confirm that this inferred entry is right"),
    Binding("p", "pin", "Pin", show=False, tooltip="Pin to the briefing, or unpin"),
    Binding("v", "source", "Source", tooltip="Read the source around the quote"),
    Binding("M", "move", "Move", show=False, tooltip="Move this to another vault"),
    Binding("d", "forget", "Forget", show=False, tooltip="Forget this for good"),
]
_NO_DATE = "none"


class _Step(NamedTuple):
    tool: str
    arguments: dict[str, Any]

    def take(self, api: "Api", row: Row) -> Row:
        return cast(Row, api.tool(self.tool, row_id=row["row_id"], **self.arguments)["row"])


class RowList(ItemList[Row]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *_KEYS,
        Binding("u", "undo", "Undo", tooltip="Undo the last change that was made from this list"),
        Binding("enter", "select", "Open", show=False, tooltip="Show this row in full"),
    ]

    def __init__(self, draw: Callable[[Row], Content] = two_lines) -> None:
        super().__init__(lambda row: row["row_id"], draw)
        self._ways_back: list[tuple[Row, _Step]] = []
        self._awaited: str | None = None
        self._drawn: dict[str, tuple[Row, Option]] = {}

    @property
    def in_sight(self) -> list[Row]:
        top = int(self.scroll_y)
        seen = self._lines[top : top + self.scrollable_content_region.height]
        entries = self._entries[seen[0][0] : seen[-1][0] + 1] if seen else []
        return [own for own in entries if not isinstance(own, Content)]

    def show(
        self,
        entries: Sequence[Row | Content],
        empty: Content | None = None,
        *,
        from_top: bool = False,
    ) -> None:
        ids = {own["row_id"] for own in entries if not isinstance(own, Content)}
        self._drawn = {key: drawn for key, drawn in self._drawn.items() if key in ids}
        super().show(entries, empty, from_top=from_top)
        if self._awaited in ids:
            self.go_to(self._awaited)
            self._awaited = None

    def redraw(self) -> None:
        for place, own in enumerate(self._entries):
            if not isinstance(own, Content):
                self.replace_option_prompt_at_index(place, self._draw(own))

    def await_row(self, row: Row | None) -> None:
        """The cursor goes to it, once the list has it, unless the user has moved on."""
        self._awaited = row["row_id"] if row else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "undo":
            return bool(self._ways_back)
        if all(own.action != action for own in _KEYS):
            return True
        if (row := self.current) is None or is_queued(row):
            return False
        is_entry, is_task = row["kind"] not in PASSAGE_KINDS, row["kind"] in TASK_KINDS
        is_live = is_entry and row["status"] in LIVE
        return {
            "edit": is_entry,
            "finish": is_live and is_task,
            "resolve": is_live and not is_task,
            "reopen": is_entry and not is_live,
            "supersede": is_live and not is_task,
            "supersede_task": is_live and is_task,
            "date": is_live and is_task,
            "confirm": is_live and bool(row.get("inferred")),
            "source": "source" in row,
            "move": bool(self.app.vaults) and _is_movable(row),
            "forget": True,
        }.get(action, is_live)

    def on_key(self) -> None:
        self._awaited = None

    def on_chosen(self, event: Chosen) -> None:
        if beside := [pane for pane in self.screen.query(RowDetail) if pane.region.area]:
            beside[0].focus()
            return
        from becki_tui.widgets.row_window import RowWindow

        row = cast(Row, event.item)

        async def act(action: str | None) -> None:
            self.go_to(row["row_id"])
            if action and self.current and self.current["row_id"] == row["row_id"]:
                self.focus()
                await self.run_action(action)

        keys = [own for own in _KEYS if self.check_action(own.action, ())]
        self.app.push_screen(RowWindow(row, keys), act)

    def action_edit(self) -> None:
        from becki_tui.widgets.entry_form import EntryForm

        self.app.push_screen(EntryForm(self._row))

    def action_finish(self) -> None:
        self.action_resolve("Done.")
        self.action_cursor_down()

    def action_resolve(self, said: str = "Resolved.") -> None:
        # At once, so that the next key meets the list as it is about to be.
        self._change(_resolve(), _resolve(reopen=True), said, status=Status.RESOLVED)

    def action_reopen(self) -> None:
        row = self._row
        back = _resolve(superseded_by=row.get("superseded_by"), note=row.get("note"))
        self._change(_resolve(reopen=True), back, "Reopened.")

    def action_pin(self) -> None:
        was = bool(self._row.get("pinned"))
        said = "Unpinned." if was else "Pinned to the briefing."
        self._change(_update(pinned=not was), _update(pinned=was), said, pinned=not was)

    def action_confirm(self) -> None:
        self._change(_update(confirmed=True), None, "Confirmed.", inferred=False)

    def action_date(self) -> None:
        row = self._row

        def move(api: "Api", due: str) -> Row:
            return _update(due="" if due.casefold() == _NO_DATE else due).take(api, row)

        def moved(saved: Row | None) -> None:
            if saved:
                self._ways_back.append((row, _update(due=row.get("due", ""))))
                self.app.say(f"Due on {saved['due']}." if "due" in saved else "It has no date now.")
                self.refresh_bindings()

        hint = f'A date, words such as "Friday" or "next week", or "{_NO_DATE}".'
        self.app.push_screen(Prompt("Due", move, hint=hint, value=row.get("due", "")), moved)

    def action_supersede(self) -> None:
        from becki_tui.widgets.entry_form import EntryForm
        from becki_tui.widgets.successor import SuccessorPicker

        row = self._row

        def chosen(newer: Row | None) -> None:
            if newer is row:
                self.app.push_screen(EntryForm(row, replacing=True), self.await_row)
            elif newer:
                step = _resolve(superseded_by=newer["row_id"])
                self._change(step, _resolve(reopen=True), "Superseded.", row)

        self.app.push_screen(SuccessorPicker(row), chosen)

    action_supersede_task = action_supersede

    def action_source(self) -> None:
        from becki_tui.widgets.source_reader import SourceReader

        self.app.push_screen(SourceReader(self._row))

    def action_move(self) -> None:
        from becki_tui.widgets.moving import move_by_hand

        row = self._row
        if row["kind"] in PASSAGE_KINDS:
            what = line(f"All of this {row['source']['kind']}, with what was inferred from it.")
            move_by_hand(self.app, row["source"]["id"], what, vault_of(row))
        else:
            alone = text("Its source and its quote stay behind.") if "source" in row else None
            move_by_hand(self.app, row["row_id"], lines([headline(row), alone]), vault_of(row))

    def action_forget(self) -> None:
        row = self._row

        def forget(api: "Api") -> None:
            api.tool("becki_forget", row_ids=[row["row_id"]])

        def forgotten(_: None) -> None:
            self._ways_back = [own for own in self._ways_back if own[0]["row_id"] != row["row_id"]]
            self.app.say("Forgotten.")

        def answered(is_sure: bool | None) -> None:
            if is_sure:
                self.app.write(forget, forgotten)

        detail = lines([headline(row), Content(), text(_what_goes(row))])
        self.app.push_screen(Confirm("Forget this for good?", detail, "Forget"), answered)

    def action_undo(self) -> None:
        row, back = way = self._ways_back.pop()

        def undone(saved: Row) -> None:
            self.await_row(saved)
            self.app.clear_notifications()
            self.app.say("Undone.")

        def failed(error: BeckiError) -> None:
            if error.retry_after:
                self._ways_back.append(way)
            self.app.complain(error)

        self.app.write(lambda api: back.take(api, row), undone, failed)
        self.refresh_bindings()

    @property
    def _row(self) -> Row:
        assert self.current
        return self.current

    def _change(
        self, step: _Step, back: _Step | None, said: str, row: Row | None = None, /, **shown: object
    ) -> None:
        """`shown` is how the row looks while the server has yet to agree."""
        before = row or self._row
        way = (before, back) if back else None

        def done(_: Row) -> None:
            self.app.clear_notifications()
            self.app.say(f"{said} u undoes it." if way in self._ways_back else said)

        def failed(error: BeckiError) -> None:
            self._ways_back = [own for own in self._ways_back if own is not way]
            self._swap(before)
            self.app.complain(error)

        self._ways_back += [way] if way else []
        self._swap(cast(Row, before | shown))
        self.app.write(lambda api: step.take(api, before), done, failed)
        self.refresh_bindings()

    def _swap(self, row: Row) -> None:
        def is_it(own: Row | Content) -> bool:
            return not isinstance(own, Content) and own["row_id"] == row["row_id"]

        if self.is_attached and self._entries:
            self.show([row if is_it(own) else own for own in self._entries])

    def _option(self, entry: Row | Content) -> Option:
        """A long list is filled anew often, and most of its rows are the very same."""
        if isinstance(entry, Content):
            return super()._option(entry)
        drawn = self._drawn.get(entry["row_id"])
        if drawn is None or drawn[0] is not entry:
            drawn = self._drawn[entry["row_id"]] = (entry, super()._option(entry))
        return drawn[1]


def _resolve(**arguments: object) -> _Step:
    return _Step("becki_resolve", arguments)


def _update(**arguments: object) -> _Step:
    return _Step("becki_update", arguments)


def _is_movable(row: Row) -> bool:
    """Commits, notes and code go only with their project."""
    if row["kind"] in PASSAGE_KINDS:
        return row["source"]["kind"] in SPOKEN_KINDS
    is_notes = "source" in row and row["source"]["kind"] == SourceKind.NOTE
    return row["kind"] != Kind.PREFERENCE and not is_notes


def _what_goes(row: Row) -> str:
    if "source" not in row:
        return "The entry goes, with its earlier wordings and proposals. This cannot be undone."
    source = describe_source(row["source"])
    goes = (
        f"This passage of {source} goes, with all that was inferred from it."
        if row["kind"] in PASSAGE_KINDS
        else f"The entry goes, and any other with its quote, which is blanked in {source}."
    )
    return f"{goes} Your files stay as they are. This cannot be undone, not even by a sync."
