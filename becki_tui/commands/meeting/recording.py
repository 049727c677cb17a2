"""`becki meeting record` and `stop`."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Annotated

import typer

from becki_core.client.api import Api, Json
from becki_core.meetings import library
from becki_core.meetings.calls.offer import CONSENT
from becki_core.meetings.folder import Details, MeetingFolder
from becki_core.meetings.readiness import require_ready
from becki_core.meetings.recording import control
from becki_core.model.errors import ConflictError, NotFoundError
from becki_tui.commands import options
from becki_tui.commands.meeting.transcribing import (
    Language,
    Project,
    Speakers,
    Title,
    going_on_in_background,
    wait_for_items,
    wait_for_transcript,
)
from becki_tui.commands.meeting.watching import watch
from becki_tui.commands.options import connect_in_person, report, wants_json
from becki_tui.printing.meetings import show_outcome, show_summary
from becki_tui.printing.terminal import err, out


def record(
    context: typer.Context,
    title: Title = None,
    project: Project = None,
    speakers: Speakers = None,
    in_person: Annotated[
        bool, typer.Option("--in-person", help="Everybody speaks into the microphone.")
    ] = False,
    language: Language = None,
    foreground: Annotated[
        bool,
        typer.Option(
            "--foreground", help="Record with this terminal's permissions, and end with it."
        ),
    ] = False,
    background: Annotated[
        bool, typer.Option("--background", help="Return once it is recording.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Record the microphone and system audio until Ctrl-C, or watch the present recording."""
    if foreground and background:
        raise typer.BadParameter("Give --foreground or --background, and not both.")
    api, as_json = connect_in_person(), wants_json(context, as_json)
    settings = api.connection.settings
    given = library.checked_details(title=title, project=project)
    given |= {name: own for name, own in (("speakers", speakers), ("in_person", in_person)) if own}
    if under_way := control.recording_now(api.home):
        folder = under_way.folder
        _refuse_changes(folder.details(), given | ({"language": language} if language else {}))
        err.print("This meeting is being recorded already.")
    else:
        require_ready(api, language)
        details = Details(datetime.now().astimezone().isoformat(), language=language, **given)
        err.print(CONSENT, style="yellow")
        if foreground:
            folder = control.record_here(settings, details, partial(watch, as_json=as_json))
        else:
            folder = control.start_recording(settings, details)
    if background:
        report(library.show_meeting(api, folder.id), as_json, _show_started)
        return
    try:
        watch(folder, as_json=as_json)
    except KeyboardInterrupt:
        err.print("Stopping…", style="dim")
        # It may have ended at the same moment.
        with suppress(NotFoundError):
            control.stop_recording(api.home)
    _finish(api, folder, as_json)


def stop(
    context: typer.Context,
    speakers: Speakers = None,
    background: Annotated[
        bool, typer.Option("--background", help="Do not wait for the transcript.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Stop the recording, and show what was heard."""
    api, as_json = connect_in_person(), wants_json(context, as_json)
    folder = control.stop_recording(api.home, speakers)
    if background:
        report(library.show_meeting(api, folder.id), as_json, show_summary)
    else:
        _finish(api, folder, as_json)


def _refuse_changes(details: Details, given: Json) -> None:
    changed = [name for name, own in given.items() if getattr(details, name) != own]
    if changed:
        flags = ", ".join(f"--{name.replace('_', '-')}" for name in changed)
        raise ConflictError(
            f"A meeting is being recorded already, and {flags} would change it.",
            "End it with `becki meeting stop`, or watch it with `becki meeting record` alone. "
            "`becki meeting rename` and `move` change its title and project.",
        )


def _finish(api: Api, folder: MeetingFolder, as_json: bool) -> None:
    with going_on_in_background(api):
        wait_for_transcript(api, folder)
        meeting = wait_for_items(api, folder.id)
    report(meeting, as_json, show_outcome)


def _show_started(meeting: Json) -> None:
    show_summary(meeting)
    out.print("`becki meeting record` watches it, and `becki meeting stop` ends it.", style="dim")
