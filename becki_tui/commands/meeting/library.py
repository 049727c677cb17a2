"""`becki meeting`: what was said, by whom, and what came of it."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from becki_core.meetings import library
from becki_core.meetings.formats import as_markdown, as_vtt
from becki_core.model.errors import InvalidInputError
from becki_tui.commands import options
from becki_tui.commands.meeting import recording, review, transcribing
from becki_tui.commands.meeting.review import MeetingId
from becki_tui.commands.options import connect_in_person, report, wants_json
from becki_tui.phrases import harmless
from becki_tui.printing.meetings import show_meetings, show_summary, show_whole
from becki_tui.printing.terminal import out

app = typer.Typer(help="Record and transcribe meetings, and keep what was decided.")
for command in (recording.record, recording.stop, transcribing.transcribe):
    app.command()(command)


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    VTT = "vtt"


@app.callback(invoke_without_command=True)
def meetings(context: typer.Context, as_json: options.AsJson = False) -> None:
    if not context.invoked_subcommand:
        report(library.list_meetings(connect_in_person()), as_json, show_meetings)


@app.command("list")
def list_(
    context: typer.Context,
    project: options.Project = None,
    cursor: options.Cursor = None,
    as_json: options.AsJson = False,
) -> None:
    """List meetings, newest first."""
    reply = library.list_meetings(connect_in_person(), project, cursor)
    report(reply, wants_json(context, as_json), show_meetings)


@app.command()
def show(
    context: typer.Context,
    meeting_id: MeetingId,
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="How to print it.")
    ] = Format.TEXT,
    as_json: options.AsJson = False,
) -> None:
    """Show a meeting's transcript and items."""
    meeting = library.show_meeting(connect_in_person(), meeting_id)
    if form == Format.TEXT or wants_json(context, as_json):
        report(meeting, wants_json(context, as_json), show_whole)
    else:
        text = as_vtt(meeting) if form == Format.VTT else as_markdown(meeting)
        # Both formats are UTF-8, whatever the terminal is.
        sys.stdout.buffer.write(harmless(text).encode())


@app.command()
def label(
    context: typer.Context,
    meeting_id: MeetingId,
    names: Annotated[
        list[str], typer.Argument(metavar="[OLD] NEW", help='Speakers\' names, where "me" is you.')
    ],
    turns: Annotated[
        list[int] | None,
        typer.Option("--turn", help="In place of OLD, a turn as `show` numbers it; repeatable."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Name a speaker, merge two, or give a turn to another. Their tasks follow."""
    if len(names) != (1 if turns else 2):
        raise typer.BadParameter("Give OLD and NEW, or --turn and NEW. Quote a name with spaces.")
    api, speaker = connect_in_person(), None if turns else names[0]
    meeting = library.label_speaker(api, meeting_id, names[-1], speaker=speaker, turns=turns or ())
    report(meeting, wants_json(context, as_json), show_summary)


@app.command()
def move(
    context: typer.Context,
    meeting_id: MeetingId,
    project: Annotated[str, typer.Argument(help="The project, which is made if it is new.")],
    as_json: options.AsJson = False,
) -> None:
    """Put a meeting and its entries in a project."""
    meeting = library.move_meeting(connect_in_person(), meeting_id, project)
    report(meeting, wants_json(context, as_json), show_summary)


@app.command()
def rename(
    context: typer.Context,
    meeting_id: MeetingId,
    title: Annotated[str, typer.Argument(help="Its new title.")],
    as_json: options.AsJson = False,
) -> None:
    """Give a meeting another title."""
    meeting = library.rename_meeting(connect_in_person(), meeting_id, title)
    report(meeting, wants_json(context, as_json), show_summary)


app.command()(review.review)


@app.command()
def delete(
    context: typer.Context,
    meeting_id: MeetingId,
    yes: options.Yes = False,
    as_json: options.AsJson = False,
) -> None:
    """Forget a meeting for good: its transcript, its items and its audio."""
    api, as_json = connect_in_person(), wants_json(context, as_json)
    meeting_id = library.find_meeting_id(api, meeting_id)
    if not yes:
        if as_json or not options.can_ask():
            raise InvalidInputError(f"Nothing was deleted of {meeting_id}.", "Add --yes to do so.")
        show_summary(library.show_meeting(api, meeting_id))
        typer.confirm("Forget it for good, with its audio and the items you kept?", abort=True)
    reply = library.delete_meeting(api, meeting_id)
    report(reply, as_json, lambda _: out.print(f"Forgot {meeting_id}."))
