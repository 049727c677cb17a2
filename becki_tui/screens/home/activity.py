"""Which agent wrote what, and which rows it was given."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Footer, Sparkline, Static

from becki_core.model.activity import Activity, Deed, Event
from becki_core.model.errors import BeckiError
from becki_core.model.headers import AGENT_NAME
from becki_core.model.rows import Row
from becki_tui.app.becki import BeckiApp
from becki_tui.phrases import ago, describe_contents, plural
from becki_tui.widgets.dialogs import Dialog
from becki_tui.widgets.lists import Chosen, ItemList
from becki_tui.widgets.row_list import RowList
from becki_tui.widgets.rows import gist_of, headline, kind_of
from becki_tui.widgets.text import MUTED, dotted, empty_state, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_ROWS_BENEATH = 2
_AGE_CELLS, _AGENT_CELLS = 12, 14
_READS = {
    "becki_context": "asked",
    "search": "searched",
    "becki_briefing": "was briefed",
    "becki_code": "looked for code",
    "becki_list": "listed",
    "becki_read": "read a source",
    "becki_why": "checked a row",
    "fetch": "checked a row",
    "continue": "carried on",
}
_NOTHING_YET = empty_state(
    "No agent has been here lately.",
    "What they store and are given shows here. [b]7[/] connects them.",
)


class _Told(NamedTuple):
    """All that decides how an event is drawn."""

    event: Event
    rows: list[Row]
    age: str
    is_tall: bool


class _Events(ItemList[_Told]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Rows", tooltip="Show the rows that were given or written")
    ]


class ActivityPane(Vertical):
    app = getters.app(BeckiApp)

    def __init__(self, complain: Callable[[BeckiError], None]) -> None:
        super().__init__(classes="pane")
        self.border_title = "Activity"
        self._complain = complain
        self._activity: Activity | None = None
        self._chart, self._sums = Sparkline(), Static(id="sums")
        self._events = _Events(lambda told: told.event["id"], _draw)

    def compose(self) -> ComposeResult:
        yield Container(self._chart, self._sums, id="chart")
        yield self._events

    def reload(self) -> None:
        self.app.read(self, lambda api: api.activity(), self._take, self._failed)

    def look_again(self) -> None:
        def fetch(api: "Api") -> Activity:
            from becki_core.client.local_server import never_starting

            with never_starting():
                return api.activity()

        if all(own.is_finished for own in self.workers if own.node is self):
            self.app.read(self, fetch, self._take, lambda _: None)

    def on_resize(self) -> None:
        self._take(None)

    def on_chosen(self, _: Chosen) -> None:
        told = self._events.current
        if told and told.rows:
            self.app.push_screen(EventWindow(told))
        elif told:
            self.app.say("Those rows are gone." if told.event["count"] else "It got no rows.")

    def _take(self, activity: Activity | None) -> None:
        self._activity = activity = activity or self._activity
        if activity is None:
            return
        days = activity["days"]
        reads, writes = sum(day["reads"] for day in days), sum(day["writes"] for day in days)
        self._chart.data = [day["reads"] + day["writes"] for day in days]
        sums = f"{plural(reads, 'read')} and {plural(writes, 'write')} in {len(days)} days"
        self._sums.update(text(sums, MUTED))
        self.set_class(bool(reads or writes), "-any")
        self._events.show(_tell(activity, self.screen.has_class("-tall")), _NOTHING_YET)

    def _failed(self, error: BeckiError) -> None:
        if self._activity:
            self._complain(error)
        else:
            self._events.show([], line(error.cause, MUTED))


class EventWindow(Dialog[None]):
    """The rows of one event, as they are now."""

    AUTO_FOCUS = "RowList"
    # The footer is for the rows' keys.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", show=False),
        Binding("ctrl+s", "accept", show=False),
    ]

    def __init__(self, told: _Told) -> None:
        super().__init__(f"{_who(told.event)} {_what(told).plain}, {told.age}", None)
        self._told, self._rows = told, RowList()

    def compose_fields(self) -> ComposeResult:
        yield self._rows
        if missing := self._told.event["count"] - len(self._told.rows):
            yield Static(text(f"{missing:,} more are not listed, or have gone since.", MUTED))

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        self._rows.show(self._told.rows)
        self.watch(self.app, "revision", self._reload, init=False)

    def _reload(self) -> None:
        def take(activity: Activity) -> None:
            for told in _tell(activity, is_tall=False):
                if told.event["id"] == self._told.event["id"]:
                    self._rows.show(told.rows, text("These rows are gone.", MUTED))

        self.app.read(self, lambda api: api.activity(), take, lambda _: None)


def _tell(activity: Activity, is_tall: bool) -> list[_Told]:
    rows = {row["row_id"]: row for row in activity["rows"]}
    return [
        _Told(event, [rows[own] for own in event["row_ids"]], ago(event["at"]), is_tall)
        for event in activity["events"]
    ]


def _who(event: Event) -> str:
    if (agent := event.get("agent", "an unnamed tool")) != AGENT_NAME:
        return agent
    return "Becki" if event["action"] == Deed.CAPTURED else "you"


def _what(told: _Told) -> Content:
    event, count = told.event, told.event["count"]
    if event["action"] == Deed.CAPTURED:
        took = describe_contents({event["source_kind"]: count})
        return line(f"took in {took} in {event['project']}")
    if event["action"] != Deed.READ:
        kind = kind_of(told.rows[0]) if told.rows and count == 1 else None
        what = f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}" if kind else plural(count, "row")
        return text(f"{event['action']} {what}")
    got = plural(count, "row") if count else "nothing"
    doubt = text(", unsure" * (event.get("verdict") == "unsure"), "$warning")
    return text(f"{_READS.get(event['tool'], 'read')}, got {got}") + doubt


def _draw(told: _Told) -> Content:
    colour = "$secondary" if told.event["action"] == Deed.READ else "$accent"
    who = line(_who(told.event), colour).truncate(_AGENT_CELLS - 1, ellipsis=True, pad=True)
    head = Content.assemble(text(told.age.ljust(_AGE_CELLS), MUTED), who, " ", _what(told))
    # The start of some file says nothing of the hundred that came with it.
    is_telling = told.event.get("source_kind") not in ("code", "note")
    rows = [gist_of(row) for row in told.rows[: _ROWS_BENEATH * is_telling]]
    if not told.is_tall:
        return dotted([head, *(line(row["content"], MUTED) for row in rows[:1])])
    beneath = (Content(" " * _AGE_CELLS) + headline(row) for row in rows)
    return lines([head, *(own.stylize_before(MUTED) for own in beneath)])
