"""The recorder: at most one process per home, and only while somebody has asked for it."""

import signal
import threading
from contextlib import closing, suppress
from dataclasses import replace

from becki_core.meetings.calls.notifications import notify
from becki_core.meetings.calls.offer import CONSENT, dismiss_call
from becki_core.meetings.folder import Details
from becki_core.meetings.recording.control import ENDING_SIGNALS, stop_file, unwritable
from becki_core.meetings.recording.recorder import Recorder
from becki_core.meetings.recording.request import Request, lives, wanted_request
from becki_core.meetings.speech.catalogue import chosen_language, chosen_model
from becki_core.meetings.speech.process import launch_transcriber
from becki_core.model.errors import BeckiError
from becki_core.model.home import Home
from becki_core.model.settings import Settings


def run_recorder(home: Home, meeting: str) -> None:
    signalled = threading.Event()
    for ending in ENDING_SIGNALS:
        signal.signal(ending, lambda *_: signalled.set())
    request = wanted_request(home, meeting)
    if request is None or (lock := home.recorder.claim()) is None:
        return
    # Before its folder exists, so that nobody takes that for a finished meeting's.
    home.recorder.publish({"meeting": meeting})
    request.adopt_environment()
    try:
        why = _record(Settings.load(), request, signalled)
    except (BeckiError, OSError) as error:
        failure = error if isinstance(error, BeckiError) else unwritable(home, error)
        home.recorder.publish({"meeting": meeting, "error": failure.to_json()})
        return
    finally:
        lock.release()
        stop_file(home, meeting).unlink(missing_ok=True)
    notify("Becki has stopped recording", f"{why} What was recorded is being transcribed.".strip())


def _record(settings: Settings, request: Request, signalled: threading.Event) -> str:
    home, meeting = settings.home, request.meeting
    details = Details(**request.details)
    # Better refused now than after the meeting.
    chosen_model(settings, details.model)
    chosen_language(settings, details.language)
    # A transcriber that the agent launches again must not fall back on the agent's settings.
    details = replace(
        details,
        model=details.model or settings.get("speech_model"),
        language=details.language or settings.get("speech_language"),
    )

    def is_stopped() -> bool:
        is_orphan = request.is_foreground and not lives(request.pid)
        return signalled.is_set() or is_orphan or stop_file(home, meeting).exists()

    def publish(warnings: list[str]) -> None:
        home.recorder.publish({"meeting": meeting, "warnings": warnings})

    with closing(Recorder(settings, meeting)) as recorder:
        recorder.open(details, lambda: request.is_wanted(home) and not is_stopped())
        dismiss_call(home)
        with suppress(OSError):
            launch_transcriber(settings, recorder.folder)
        threading.Thread(target=notify, args=("Becki is recording", CONSENT)).start()
        why = recorder.run(is_stopped, publish)
    with suppress(OSError):
        home.recorder.publish({"meeting": meeting})
    return why
