"""The page: meetings on the left, and the chosen one's items and transcript beside them."""

from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from becki_core.model.errors import BeckiError
from becki_tui.app.pulse import Microphone
from becki_tui.screens.meetings.items import Items
from becki_tui.screens.meetings.meeting_list import Meeting, MeetingList, title_of
from becki_tui.screens.meetings.meters import Meters
from becki_tui.screens.meetings.recording import StartDialog, StopDialog
from becki_tui.screens.meetings.transcript import Transcript
from becki_tui.screens.page import Page
from becki_tui.widgets.lists import Chosen, Moved, NearEnd
from becki_tui.widgets.text import MUTED, empty_state, failure, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_FOLLOW_SECONDS = 1
_NO_MEETINGS = empty_state(
    "No meetings yet.",
    "Press [b]r[/] to record one. It is transcribed on this machine, and its audio stays here.\n\n"
    "[b]becki meeting transcribe FILE[/] takes audio and video.\n"
    "[b]becki import FILE[/] takes Zoom, Teams, Meet, Otter and SRT transcripts.",
)


class MeetingsScreen(Page):
    CSS_PATH = "meetings.tcss"
    AUTO_FOCUS = "MeetingList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "record", "Record", tooltip="Record a meeting"),
        Binding("r", "stop", "Stop", tooltip="Stop the recording"),
        Binding("escape", "decline", "Not this call", tooltip="Do not record this call"),
        Binding("escape", "back", "Back", show=False, tooltip="Back to the list of meetings"),
        Binding("right", "app.focus_next", show=False),
        Binding("left", "app.focus_previous", show=False),
    ]

    def __init__(self, name: str) -> None:
        super().__init__(name=name)
        self._list, self._items, self._transcript = MeetingList(), Items(), Transcript()
        self._notes = Static(id="notes")
        self._pages, self._has_more = 1, False
        self._shown: str | None = None
        self._awaited: str | None = None

    def compose_body(self) -> ComposeResult:
        yield Meters(classes="pane")
        with Horizontal():
            yield self._list
            with Vertical(id="meeting"):
                yield self._notes
                yield self._items
                yield self._transcript

    def on_mount(self) -> None:
        for pane, title in ((self._list, "Meetings"), (self._items, "Items")):
            pane.border_title = title
        for own in (self._list, self._items, self._transcript):
            own.add_class("pane")
        self.query_one(Meters).border_title = "Recording"
        self.set_interval(_FOLLOW_SECONDS, self._follow)
        self.watch(self.app, "microphone", self._on_microphone, init=False)

    def reload(self) -> None:
        def offer(names: list[str]) -> None:
            self._list.projects = names

        self.app.read(self._list, lambda api: api.list_projects(), offer, bool)
        self._relist()

    def _relist(self) -> None:
        pages = self._pages
        self.app.read(self, lambda api: _listed(api, pages), self._fill, self._fail, group="list")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        own = self.app.microphone
        return {
            "record": own.meeting_id is None,
            "stop": own.meeting_id is not None,
            "decline": own.call is not None,
        }.get(action, True)

    def action_record(self) -> None:
        from becki_core.meetings.calls.offer import CONSENT

        self.app.push_screen(StartDialog(CONSENT), self._await)

    def action_stop(self) -> None:
        self.app.push_screen(StopDialog(), self._await)

    def action_decline(self) -> None:
        from becki_core.meetings.calls.offer import dismiss_call

        self.app.write(lambda api: dismiss_call(api.home), in_order=False)

    def action_back(self) -> None:
        self._list.focus()

    def on_moved(self, event: Moved) -> None:
        if event.list is self._list:
            self._open(delay=0.1)
        elif event.list is self._items and self._items.has_focus:
            self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        if self._items.has_focus and self._items.current:
            self._transcript.go_to_quote(self._items.current)

    def on_chosen(self, event: Chosen) -> None:
        has_items = event.list is self._list and self._items.items
        (self._items if has_items else self._transcript).focus()

    def on_near_end(self, _: NearEnd) -> None:
        if self._has_more and self._list.scroll_y:
            self._pages, self._has_more = self._pages + 1, False
            self.reload()

    def _await(self, meeting_id: str | None) -> None:
        self._awaited = meeting_id

    def _on_microphone(self, before: Microphone, now: Microphone) -> None:
        if (before.meeting_id, before.call) != (now.meeting_id, now.call):
            self.refresh_bindings()
            self.reload()

    def _follow(self) -> None:
        """What happens on this machine does not show in the vault's changes."""
        states = {own["state"] for own in self._list.items}
        is_waiting = any(not own.is_finished for own in self.workers if own.node is self)
        if states & {"recording", "transcribing"} and self.is_current:
            self._open()
            if not is_waiting:
                self._relist()

    def _fill(self, listed: dict[str, Any]) -> None:
        meetings, self._has_more = listed["meetings"], "next_cursor" in listed
        away = empty_state("The meetings cannot be listed.", "Recording works without the server.")
        self._list.show(meetings, away if "problem" in listed else _NO_MEETINGS)
        if any(own["meeting_id"] == self._awaited for own in meetings):
            self._list.go_to(self._awaited)
            self._awaited = None
        self.set_class(not meetings, "-empty")
        self._open()

    def _fail(self, error: BeckiError) -> None:
        if not self._list.items:
            self._list.show([], failure(error))
        self.complain_if_news(error)

    def _open(self, delay: float = 0) -> None:
        if (chosen := self._list.current) is None:
            return

        def failed(error: BeckiError) -> None:
            if self._shown != chosen["meeting_id"]:
                self._show(chosen | {"turns": [], "items": [], "failure": error.to_json()})

        def read(api: "Api") -> Meeting:
            from becki_core.meetings.library import show_meeting

            return show_meeting(api, chosen["meeting_id"])

        self.app.read(self._transcript, read, self._show, failed, delay=delay)

    def _show(self, meeting: Meeting) -> None:
        is_other, self._shown = self._shown != meeting["meeting_id"], meeting["meeting_id"]
        self._transcript.border_title = title_of(meeting)
        self._transcript.border_subtitle = line(", ".join(meeting["speakers"]))
        self._transcript.present(meeting, from_top=is_other)
        self._items.offer(meeting["items"], from_top=is_other)
        if self._items.has_focus and not meeting["items"]:
            self._list.focus()
        self._items.display = bool(meeting["items"])
        is_over = meeting["state"] != "recording"
        notes = [text(own, "$warning") for own in meeting.get("warnings", []) if is_over]
        notes += [text(meeting["why_local"], MUTED)] if meeting.get("why_local") else []
        self._notes.display = bool(notes)
        self._notes.update(lines(notes))


def _listed(api: "Api", pages: int) -> dict[str, Any]:
    from becki_core.meetings.library import list_meetings

    listed = list_meetings(api)
    for _ in range(pages - 1):
        if cursor := listed.get("next_cursor"):
            page = list_meetings(api, cursor=cursor)
            listed = page | {"meetings": listed["meetings"] + page["meetings"]}
    return listed
