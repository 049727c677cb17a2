"""The agent's part in meetings. It loads no sound library: other processes record and listen."""

import time
from datetime import UTC, datetime

from becki_core.agent.changes import Pace
from becki_core.client.api import Api
from becki_core.client.rules import known_rules
from becki_core.meetings.calls.notifications import notify
from becki_core.meetings.calls.offer import Offer
from becki_core.meetings.calls.watch import CallWatch, detects_calls
from becki_core.meetings.delivery import send_meeting
from becki_core.meetings.folder import Details, MeetingFolder, State
from becki_core.meetings.recording.control import launch_recorder, start_recording
from becki_core.meetings.recording.request import requested_meetings, wanted_request
from becki_core.meetings.speech.process import launch_transcriber
from becki_core.meetings.sweep import sweep_audio
from becki_core.model.errors import BeckiError
from becki_core.model.home import Home
from becki_core.model.settings import Settings

_CUT_SHORT = "The recording was cut short."
_SWEEP_SECONDS = 3600
_FIRST_RESEND_SECONDS = 10
_LONGEST_RESEND_SECONDS = 300


class Requests:
    """Launches a recorder for whoever is waiting for one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._served: set[str] = set()

    def serve(self) -> None:
        home = self._settings.home
        for meeting in requested_meetings(home):
            request = wanted_request(home, meeting)
            if request and not request.is_foreground and meeting not in self._served:
                launch_recorder(self._settings, meeting)
                self._served.add(meeting)


class Calls:
    """Offers to record each call. Only the user's answer starts a recording."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._offer = Offer(home, _record_call)
        self._watch: CallWatch | None = None

    def configure(self, settings: Settings) -> None:
        is_on = False
        try:
            is_on = detects_calls(settings)
        finally:
            if is_on:
                self._watch = self._watch or CallWatch()
            elif self._watch:
                self._watch.close()
                self._watch = None

    def look(self) -> None:
        self._offer.update(self._watch, lambda: known_rules(self._home).paused)


class Upkeep:
    """Sees every meeting through to the vault, whatever crashed or was away."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._looks = Pace(0)
        self._local: list[MeetingFolder] = []
        # For each meeting that stayed local: when it is next sent, and the last pause.
        self._resends: dict[str, tuple[float, float]] = {}
        self._swept_at = 0.0

    def look(self) -> None:
        if not self._looks.is_due:
            return
        with self._looks.timing():
            _report_crash(self._api.home)
            states = {folder: _state(folder) for folder in MeetingFolder.all(self._api.home)}
            self._local = [folder for folder, state in states.items() if state == State.LOCAL]
            for folder, state in states.items():
                if state in (State.RECORDING, State.TRANSCRIBING):
                    launch_transcriber(self._api.connection.settings, folder)

    def resend(self) -> None:
        for folder in self._local:
            due, pause = self._resends.get(folder.id, (0, 0))
            if time.monotonic() < due or folder.transcriber.is_running():
                continue
            pause = min(2 * pause or _FIRST_RESEND_SECONDS, _LONGEST_RESEND_SECONDS)
            self._resends[folder.id] = (time.monotonic() + pause, pause)
            send_meeting(self._api, folder)

    def hurry(self) -> None:
        """The rules or the server have changed, so what was held back may go now."""
        self._resends = {}

    def sweep(self) -> None:
        # By the calendar: a laptop is asleep for most of it.
        if abs(time.time() - self._swept_at) > _SWEEP_SECONDS:
            # Afresh, since the user may have asked to keep it for longer.
            sweep_audio(Settings.load())
            self._swept_at = time.time()


def _state(folder: MeetingFolder) -> State | None:
    """One damaged folder does not hold up the others."""
    try:
        return folder.state()
    except BeckiError:
        return None


def _report_crash(home: Home) -> None:
    """The user believes that a recorder which died is still recording."""
    recorder = home.recorder
    if "warnings" not in recorder.read() or recorder.is_running():
        return
    # Read again, since it may have ended well meanwhile. Claiming clears it.
    record = recorder.read()
    if "warnings" not in record or not (lock := recorder.claim()):
        return
    lock.release()
    if folder := MeetingFolder.find(home, record["meeting"]):
        folder.change(warnings=[*folder.details().warnings, _CUT_SHORT])
        notify("Becki has stopped recording", f"{_CUT_SHORT} Start it again to record the rest.")


def _record_call(call: str) -> None:
    try:
        start_recording(Settings.load(), Details(datetime.now(UTC).isoformat(), title=call))
    except BeckiError as error:
        notify("Becki is not recording", f"{error.cause} {error.next_step}")
