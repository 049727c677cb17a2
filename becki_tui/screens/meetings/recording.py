"""The questions before and after a recording."""

from datetime import datetime
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.widgets import Input, Static

from becki_core.model.meetings import DEFAULT_PROJECT
from becki_tui.widgets.dialogs import Dialog, button
from becki_tui.widgets.fields import labelled, suggesting
from becki_tui.widgets.text import text
from becki_tui.widgets.tick import Tick

if TYPE_CHECKING:
    from becki_core.client.api import Api


class StartDialog(Dialog[str]):
    """Gives the meeting's id."""

    ACCEPT_KEY = "enter"

    def __init__(self, consent: str) -> None:
        super().__init__("Record a meeting", "Record")
        self._consent = consent
        self._title = Input(placeholder="Optional")
        self._project = Input(placeholder=DEFAULT_PROJECT)
        self._speakers = _speakers_field()
        self._in_person = Tick("In person: everybody speaks into this microphone")

    def compose_fields(self) -> ComposeResult:
        yield Static(text(self._consent, "$warning"))
        yield labelled({"Title": self._title})
        yield labelled({"Project": self._project})
        yield labelled({"People": self._speakers})
        yield self._in_person

    def on_mount(self) -> None:
        self.app.read(self, lambda api: api.list_projects(), self._suggest, lambda _: None)

    def action_accept(self) -> None:
        title, project = self._title.value.strip(), self._project.value.strip()
        speakers, in_person = _count(self._speakers), self._in_person.value

        def start(api: "Api") -> str:
            from becki_core.meetings.folder import Details
            from becki_core.meetings.library import checked_details
            from becki_core.meetings.readiness import require_ready
            from becki_core.meetings.recording.control import start_recording

            require_ready(api)
            now = datetime.now().astimezone().isoformat()
            given = checked_details(title=title or None, project=project or None)
            details = Details(now, speakers=speakers, in_person=in_person, **given)
            return start_recording(api.connection.settings, details).id

        self.save(start, "Opening the microphone", in_order=False)

    def _suggest(self, projects: list[str]) -> None:
        self._project.suggester = suggesting(projects)


class StopDialog(Dialog[str]):
    """Gives the meeting's id."""

    def __init__(self) -> None:
        super().__init__("Stop recording?", "Stop")
        self._speakers = _speakers_field()

    def compose_fields(self) -> ComposeResult:
        yield Static("Voices are told apart better if Becki knows how many people spoke.")
        yield labelled({"People": self._speakers})

    def compose_buttons(self) -> ComposeResult:
        yield button("Go on", "cancel", "esc")
        yield button("Stop", "accept", "enter", "-main")

    def action_accept(self) -> None:
        speakers = _count(self._speakers)

        def stop(api: "Api") -> str:
            from becki_core.meetings.recording.control import stop_recording

            return stop_recording(api.home, speakers).id

        self.save(stop, "Stopping", in_order=False)


def _speakers_field() -> Input:
    return Input(placeholder="How many speak, you included; optional", restrict="([1-9][0-9]?)?")


def _count(field: Input) -> int | None:
    return int(field.value) if field.value else None
