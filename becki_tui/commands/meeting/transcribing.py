"""`becki meeting transcribe`, and waiting for a transcript and its items."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from becki_core.client.api import Api, Json
from becki_core.client.background import start_agent
from becki_core.client.offline.outbox import is_passing
from becki_core.meetings import library
from becki_core.meetings.delivery import send_meeting
from becki_core.meetings.folder import MeetingFolder, State
from becki_core.meetings.speech.live import setback
from becki_core.meetings.speech.process import launch_transcriber
from becki_core.meetings.sweep import keep_audio_days
from becki_core.model.errors import BeckiError, ConflictError, NotFoundError
from becki_tui.commands import options
from becki_tui.commands.options import connect_in_person, report, wants_json
from becki_tui.commands.progress import progress_bar
from becki_tui.phrases import stopwatch
from becki_tui.printing.meetings import show_whole
from becki_tui.printing.terminal import err, one_line

Title = Annotated[str | None, typer.Option(help="What to call the meeting.")]
Project = Annotated[
    str | None, typer.Option("--project", "-p", help="Its project, if not `meetings`.")
]
Speakers = Annotated[
    int | None, typer.Option(min=1, max=50, help="How many people speak, you included.")
]
Language = Annotated[
    str | None, typer.Option(help="Its language, such as en or de, if not to be detected.")
]

_POLL_SECONDS = 0.4
_YEARS = range(1971, 3000)


def transcribe(
    context: typer.Context,
    given: Annotated[
        str,
        typer.Argument(
            metavar="FILE_OR_ID", help="Audio or video; or a meeting whose audio is still kept."
        ),
    ],
    speakers: Speakers = None,
    title: Title = None,
    project: Project = None,
    model: Annotated[
        str | None, typer.Option(help="The speech model, such as tiny, base or small.")
    ] = None,
    language: Language = None,
    date: Annotated[
        str | None, typer.Option(help="When it began, as 2026-03-02 or 2026-03-02T10:15.")
    ] = None,
    background: Annotated[
        bool, typer.Option("--background", help="Do not wait for its items.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Transcribe an audio or video file on this machine, or a meeting once more."""
    api, started_at = connect_in_person(), _moment(date) if date else None
    if started_at:
        library.require_past(started_at)
    keep_audio_days(api.connection.settings)
    named = library.checked_details(title=title, project=project)
    choices = {"speakers": speakers, "model": model, "language": language}
    with going_on_in_background(api):
        folder = _transcribe(api, given, started_at, named, choices)
        if not MeetingFolder.find(api.home, folder.id):
            raise ConflictError(
                "This meeting was forgotten, so it is not stored again.",
                "State what you need of it with `becki remember`.",
            )
        remembered = _remembered(folder, choices)
        meeting = library.show_meeting(api, folder.id)
        # The vault keeps those of a meeting that it had already.
        if title and meeting["title"] != named["title"]:
            meeting = library.rename_meeting(api, folder.id, title)
        if project and meeting["project"] != named["project"]:
            meeting = library.move_meeting(api, folder.id, project)
        if meeting.get("pending") and not background:
            with _unless_away():
                meeting = wait_for_items(api, folder.id)
    _hand_over(api)
    report(meeting, wants_json(context, as_json), show_whole)
    if remembered:
        note = f"Transcribed with {remembered}, as chosen before. Give another to change that."
        err.print(one_line(note, "yellow"), soft_wrap=True)


def wait_for_transcript(api: Api, folder: MeetingFolder) -> None:
    """And for the vault to have it, if it can."""
    with progress_bar() as bar:
        task = bar.add_task("", total=None, count="")
        while (state := folder.state()) in (State.RECORDING, State.TRANSCRIBING):
            if error := setback(folder):
                raise error
            launch_transcriber(api.connection.settings, folder)
            step = folder.transcriber.read().get("step")
            bar.update(task, description=step or "Finishing the transcript")
            time.sleep(_POLL_SECONDS)
    if state == State.FAILED:
        raise BeckiError.from_json(folder.details().failure or {})
    send_meeting(api, folder)
    _hand_over(api)


def wait_for_items(api: Api, meeting_id: str) -> Json:
    """The meeting, once it has been read for items, or the models have failed."""
    meeting = library.show_meeting(api, meeting_id)
    if not (most := meeting.get("pending")):
        return meeting
    with progress_bar() as bar:
        task = bar.add_task("Looking for decisions and tasks", total=most, count="")
        while left := (api.find_meeting(meeting_id) or {}).get("pending"):
            if api.status()["models"]["state"] == "failed":
                break
            bar.update(task, completed=max(most - left, 0))
            time.sleep(_POLL_SECONDS)
    return library.show_meeting(api, meeting_id)


@contextmanager
def going_on_in_background(api: Api) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        _hand_over(api)
        err.print("Becki goes on in the background. See `becki meeting list`.")
        raise


def _transcribe(
    api: Api, given: str, started_at: datetime | None, named: Json, choices: dict[str, Any]
) -> MeetingFolder:
    from becki_core.meetings.speech.files import transcribe_again, transcribe_file

    with progress_bar() as bar:
        task = bar.add_task("Loading the speech model", total=None, count="")

        def advance(done: float, total: float) -> None:
            count = f"{stopwatch(done)} of {stopwatch(total)}"
            bar.update(task, description="Transcribing", completed=done, total=total, count=count)

        if os.path.lexists(given) or not library.may_be_id(given):
            return transcribe_file(
                api, Path(given), started_at=started_at, on_progress=advance, **named, **choices
            )
        folder = MeetingFolder.find(api.home, library.find_meeting_id(api, given))
        if folder is None:
            raise NotFoundError(
                "That meeting's audio is not on this machine.", "Give the path of its recording."
            )
        if started_at and folder.tracks() and not folder.is_recording():
            folder.change(started_at=started_at.isoformat())
        return transcribe_again(api, folder, on_progress=advance, **choices)


def _remembered(folder: MeetingFolder, choices: dict[str, Any]) -> str:
    """The options that were not given this time, and still hold."""
    used = asdict(folder.details())
    return " ".join(
        f"--{name} {used[name]}" for name in choices if used[name] and not choices[name]
    )


def _hand_over(api: Api) -> None:
    """The agent finishes what is left, and deletes the audio in its time."""
    with suppress(BeckiError, OSError):
        start_agent(api.connection.settings)


@contextmanager
def _unless_away() -> Iterator[None]:
    try:
        yield
    except BeckiError as error:
        if not is_passing(error):
            raise


def _moment(text: str) -> datetime:
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(text.strip().upper())).year in _YEARS:
            return moment.astimezone()
    raise typer.BadParameter("Write it as 2026-03-02 or 2026-03-02T10:15.", param_hint="--date")
