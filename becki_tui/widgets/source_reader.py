"""The source that a row came from, opened at its quote."""

from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from becki_core.model.kinds import PASSAGE_KINDS
from becki_core.model.rows import Row
from becki_tui.phrases import describe_source, harmless, unwrapped
from becki_tui.widgets.dialogs import Dialog, button
from becki_tui.widgets.text import MUTED, line, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_PARTS_SEARCHED = 100
_LINES_ABOVE = 4


class _Part(NamedTuple):
    # The cursors of all parts up to this one.
    trail: list[str | None]
    reply: dict[str, Any]
    # The passage that the row stands on, and its words there.
    passage: str = ""
    quote: str = ""


class _Words(Static):
    class LaidOut(Message):
        """Only now has it a place to scroll to. On a busy machine a refresh can come first."""

    def on_resize(self) -> None:
        self.post_message(self.LaidOut())


class SourceReader(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v,q,enter", "cancel"),
        Binding("n,right", "turn(1)"),
        Binding("b,left", "turn(-1)"),
        Binding("j", "read_on(1)"),
        Binding("k", "read_on(-1)"),
    ]

    def __init__(self, row: Row) -> None:
        super().__init__(describe_source(row["source"]), None)
        self._row = row
        self._part: _Part | None = None
        # Two, so that the second can be scrolled to.
        self._before, self._rest = _Words(), _Words(text("Loading…", MUTED))
        self._back = button("Earlier", "turn(-1)", "b")
        self._on = button("Later", "turn(1)", "n")
        self._back.display = self._on.display = self._before.display = False

    def compose_fields(self) -> ComposeResult:
        yield self._before
        yield self._rest

    def compose_buttons(self) -> ComposeResult:
        yield from (self._back, self._on, *super().compose_buttons())

    def on_mount(self) -> None:
        fields = self.query_one(VerticalScroll)
        fields.can_focus = True
        fields.focus()
        self.app.read(self, self._find, self._show, self.remark)

    def action_turn(self, step: int) -> None:
        if (part := self._part) and (self._on if step > 0 else self._back).display:
            trail = [*part.trail, part.reply["next_cursor"]] if step > 0 else part.trail[:-1]
            self.app.read(
                self,
                lambda api: part._replace(trail=trail, reply=self._read(api, trail[-1])),
                self._show,
                self.remark,
            )

    def _read(self, api: "Api", cursor: str | None) -> dict[str, Any]:
        return api.tool("becki_read", source_id=self._row["source"]["id"], cursor=cursor)

    def _find(self, api: "Api") -> _Part:
        row, quote = self._row, ""
        if row["kind"] not in PASSAGE_KINDS:
            evidence = api.tool("becki_why", row_id=row["row_id"])["evidence"]
            quote = evidence[0]["quote"] if evidence else ""
        first = part = _Part([None], self._read(api, None))
        while True:
            for passage in part.reply["rows"]:
                is_there = passage["source"]["ref"] == row["source"]["ref"]
                is_quoted = quote and is_there and quote in passage["content"]
                if is_quoted or passage["row_id"] == row["row_id"]:
                    return part._replace(passage=passage["row_id"], quote=quote)
            cursor = part.reply.get("next_cursor")
            if not cursor or len(part.trail) == _PARTS_SEARCHED:
                return first
            part = _Part([*part.trail, cursor], self._read(api, cursor))

    def _show(self, part: _Part) -> None:
        self._part, whole, start = part, Content(), 0
        for passage in part.reply["rows"]:
            whole += "\n\n" if whole else ""
            said, is_own = harmless(passage["content"]), passage["row_id"] == part.passage
            # Unwrapping keeps every offset.
            words = text(unwrapped(said) if passage["source"]["kind"] == "commit" else said)
            start = len(whole) if is_own else start
            if heading := passage.get("speaker") or passage.get("title"):
                whole += line(heading, "bold $primary") + "\n"
            if is_own and (found := said.find(quote := harmless(part.quote))) >= 0 and quote:
                words = words.stylize("on $cursor", found, found + len(quote))
                start = len(whole) + words.plain.rfind("\n", 0, found) + 1
            elif is_own and len(part.reply["rows"]) > 1:
                words = words.stylize("on $cursor")
            whole += words
        self._before.update(whole[: max(start - 1, 0)] if start > 1 else Content())
        self._rest.update(whole[start:])
        self._before.display = start > 0
        self._back.display, self._on.display = len(part.trail) > 1, "next_cursor" in part.reply
        self.remark(None)
        self.call_after_refresh(self._scroll_to_quote)

    @on(_Words.LaidOut)
    def _scroll_to_quote(self) -> None:
        top = self._rest.virtual_region.y - _LINES_ABOVE
        self.query_one(VerticalScroll).scroll_to(y=top, animate=False, immediate=True)
