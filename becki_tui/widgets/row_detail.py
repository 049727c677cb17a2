"""A row in full: its why, its quote, where it came from, and what it replaced or gave way to."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from becki_core.model import limits
from becki_core.model.errors import BeckiError
from becki_core.model.kinds import LIVE, PASSAGE_KINDS
from becki_core.model.rows import Row
from becki_tui.app.becki import BeckiApp
from becki_tui.phrases import day, describe_author, describe_source, unwrapped
from becki_tui.widgets.rows import due_of, facts, headline
from becki_tui.widgets.text import MUTED, dotted, line, lines, text

# Rows that the cursor only passes over are not asked about.
_REST_SECONDS = 0.12
_STEPS_SHOWN = 30
_RELATED_SHOWN = 5
_PATHS_SHOWN = 5


def is_queued(row: Row) -> bool:
    """It is in this machine's outbox, and the server does not know it yet."""
    return row["row_id"].startswith("queued_")


class RowDetail(VerticalScroll):
    app = getters.app(BeckiApp)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_down", show=False),
        Binding("k", "scroll_up", show=False),
    ]

    def __init__(self, *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.row: Row | None = None
        self._parts = {name: Static(classes=name) for name in ("said", "quote", "about", "steps")}

    def compose(self) -> ComposeResult:
        yield from self._parts.values()

    def show(self, row: Row | None) -> None:
        """At once with what the row holds, and with the rest when the server has told it."""
        if row is None or self.row is None or row["row_id"] != self.row["row_id"]:
            self._draw(row and {"row": row})
            self.scroll_home(animate=False, immediate=True)
        self.row = row
        self._ask()

    def on_show(self) -> None:
        self._ask()

    def _ask(self) -> None:
        self.workers.cancel_node(self)
        if (row := self.row) is None or is_queued(row) or not self.display:
            return

        def failed(error: BeckiError) -> None:
            self._draw({"row": row, "problem": error.cause})

        self.app.read(
            self,
            lambda api: api.tool("becki_why", row_id=row["row_id"]),
            self._draw,
            failed,
            delay=_REST_SECONDS,
        )

    def _draw(self, why: dict[str, Any] | None) -> None:
        drawers = (_said, _quote, _about, _steps)
        for part, draw in zip(self._parts.values(), drawers, strict=True):
            drawn = lines(draw(why) if why else ())
            part.display = bool(drawn)
            if not (isinstance(part.content, Content) and drawn.is_same(part.content)):
                part.update(drawn)


def _said(why: dict[str, Any]) -> Iterator[Content]:
    row: Row = why["row"]
    yield facts(row)
    yield Content()
    if "title" in row:
        yield text(row["title"], "bold")
    words = row["content"][: limits.ENTRY_CHARACTERS]
    is_commit = row["kind"] == "passage" and row["source"]["kind"] == "commit"
    yield text(unwrapped(words) if is_commit else words)
    if words != row["content"]:
        yield text("… The rest is in the form that edits it.", MUTED)
    for name, more in (("Why", row.get("why")), ("Note", row.get("note"))):
        if more and more not in words:
            yield Content("\n") + text(f"{name}  ", "bold $primary") + text(more)


def _quote(why: dict[str, Any]) -> Iterator[Content]:
    if why["row"]["kind"] not in PASSAGE_KINDS:
        for evidence in why.get("evidence", []):
            yield text(unwrapped(evidence["quote"]), "italic")


def _about(why: dict[str, Any]) -> Iterator[Content]:
    row: Row = why["row"]
    moment = datetime.fromisoformat(row["occurred_at"]).astimezone()
    how = "inferred for" if row.get("inferred") else "kept by" if "source" in row else "stated by"
    due = due_of(row)
    details = {
        "Source": "source" in row and line(describe_source(row["source"])),
        "Vault": line(row.get("vault", "")),
        "Origin": line(f"{how} {describe_author(row['origin'])}"),
        "When": text(f"{moment:%Y-%m-%d %H:%M}"),
        "Due": "due" in row and dotted([text(row["due"]), due]),
        "Expires": "expires_at" in row and text(day(row["expires_at"])),
        "To": line(row.get("to", "")),
        "Tags": line(", ".join(row.get("tags", []))),
        "Paths": _paths(row.get("paths", [])),
        "Id": line(row["row_id"], MUTED),
    }
    yield from (text(f"{name:<8}", MUTED) + value for name, value in details.items() if value)
    if "disputed_by" in row:
        yield text("A newer entry may replace this. Decide in Review (key 4).", "$warning")
    if outdated := row.get("outdated_cites"):
        yield text(f"It cites what has been superseded: {', '.join(outdated)}.", "$warning")
    if "problem" in why:
        yield line(f"Its quote and history are not to be had. {why['problem']}", "$warning")


def _paths(paths: list[str]) -> Content:
    shown = [line(path) for path in paths[:_PATHS_SHOWN]]
    more = [text(f"and {len(paths) - len(shown):,} more", MUTED)] * (len(paths) > len(shown))
    return Content("\n" + " " * 8).join([*shown, *more])


def _steps(why: dict[str, Any]) -> Iterator[Content]:
    row: Row = why["row"]
    history: list[Row] = why.get("history", [])
    ids = [own["row_id"] for own in history]
    place = ids.index(row["superseded_by"]) if row.get("superseded_by") in ids else len(ids)
    if history:
        yield text("Timeline", "bold $primary")
        if (left_out := place - _STEPS_SHOWN) > 0:
            yield text(f"┆ {left_out:,} earlier", MUTED)
        for step in (*history[:place][-_STEPS_SHOWN:], row, *history[place:][-_STEPS_SHOWN:]):
            yield _step(step, row)
    if related := why.get("related"):
        yield text("\n" * bool(history) + "Related", "bold $primary")
        yield from map(headline, related[:_RELATED_SHOWN])


def _step(step: Row, row: Row) -> Content:
    is_wording = step is not row and step["row_id"] == row["row_id"]
    state = "reworded" if is_wording else step["status"]
    style = "$success" if state in LIVE else MUTED
    head = text("● " if step is row else "○ ", "$primary" if step is row else MUTED)
    head += text(f"{day(step['occurred_at'])} ", MUTED) + text(f"{state:<11}", style)
    return head + line(step["content"], "bold" if step is row else "")
