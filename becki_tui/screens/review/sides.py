"""The two rows of a proposal, side by side."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content, Span
from textual.widgets import Static

from becki_core.model import limits
from becki_core.model.errors import BeckiError
from becki_core.model.rows import Row
from becki_tui.app.becki import BeckiApp
from becki_tui.phrases import day, describe_author, describe_source, harmless, unwrapped
from becki_tui.screens.review.differences import differences
from becki_tui.widgets.row_window import RowWindow
from becki_tui.widgets.rows import facts, mark_of
from becki_tui.widgets.text import MUTED, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

Pair = tuple[Row, Row]

# Underlined, so that colour is not all that tells.
_MARKS = ("underline $error on $error 12%", "underline $success on $success 12%")
# Proposals that are only passed over are not asked about.
_REST_SECONDS = 0.1


class Side(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Open", show=False, tooltip="Show this side's row in full")
    ]

    def __init__(self, name: str) -> None:
        super().__init__(name=name, classes="pane")
        self._row: Row | None = None
        self._facts, self._words = Static(classes="facts"), Static(classes="words")
        self._origin = Static()

    def compose(self) -> ComposeResult:
        yield from (self._facts, self._words, self._origin)

    def show(self, row: Row, words: Content) -> None:
        if self._row is None or row["row_id"] != self._row["row_id"]:
            self.scroll_home(animate=False, immediate=True)
        self._row = row
        self.border_title = text(f"{self.name} · {day(row['occurred_at'])}")
        undisputed = row.copy()
        undisputed.pop("disputed_by", None)
        self._facts.update(mark_of(row) + " " + facts(undisputed))
        self._words.update(words)
        by = describe_author(row["origin"])
        origin = f"From {describe_source(row['source'])}" if "source" in row else f"Stated by {by}"
        self._origin.update(line(origin, MUTED))

    def action_open(self) -> None:
        if self._row:
            self.app.push_screen(RowWindow(self._row, ()))


class Sides(Horizontal):
    app = getters.app(BeckiApp)

    def __init__(self) -> None:
        super().__init__()
        self.panes = (Side("Older"), Side("Newer"))
        self._pair: Pair | None = None

    def compose(self) -> ComposeResult:
        yield from self.panes

    def show(self, pair: Pair) -> None:
        """At once as they were listed, and whole once the server has told the rest."""
        if pair == self._pair:
            return
        self._pair = pair
        self.workers.cancel_node(self)
        self._draw(pair, _marked(pair))

        def fetch(api: "Api") -> list[Content]:
            older, newer = (_whole(api, row) for row in pair)
            return _marked((older, newer))

        def failed(_: BeckiError) -> None:
            # The next reload tries again, and meanwhile the texts show where they were cut.
            self._pair = None

        if any(row.get("truncated") for row in pair):
            self.app.read(
                self, fetch, lambda whole: self._draw(pair, whole), failed, delay=_REST_SECONDS
            )

    def _draw(self, pair: Pair, marked: list[Content]) -> None:
        for pane, row, words in zip(self.panes, pair, marked, strict=True):
            pane.show(row, words)


def _whole(api: "Api", row: Row) -> Row:
    return api.tool("becki_why", row_id=row["row_id"])["row"] if row.get("truncated") else row


def _marked(pair: Pair) -> list[Content]:
    """Each part is held against its like. One that the other row lacks is left plain."""
    parts = [dict(_parts(row)) for row in pair]
    shown: list[list[Content]] = [[], []]
    for name in ("Title", "", "Why"):
        texts = [own.get(name, "") for own in parts]
        found = differences(*texts) if all(texts) else ([], [])
        for side, words, spans, style in zip(shown, texts, found, _MARKS, strict=True):
            marked = Content(words, [Span(start, end, style) for start, end in spans])
            if words and name == "Why":
                side.append(text("\nWhy  ", "bold $primary") + marked)
            elif words:
                side.append(marked.stylize_before("bold") if name else marked)
    return [lines(side) for side in shown]


def _parts(row: Row) -> Iterator[tuple[str, str]]:
    words = row["content"][: limits.ENTRY_CHARACTERS]
    words += "…" * (words != row["content"])
    is_commit = row["kind"] == "passage" and row["source"]["kind"] == "commit"
    yield "", harmless(unwrapped(words) if is_commit else words)
    for name, more in (("Title", row.get("title")), ("Why", row.get("why"))):
        if more and more not in words:
            yield name, harmless(more)
