"""Meetings as they are printed."""

from collections.abc import Sequence
from datetime import datetime
from itertools import cycle
from typing import cast

from rich.table import Table
from rich.text import Text

from becki_core.client.api import Json
from becki_core.meetings.folder import State
from becki_core.meetings.formats import UNTITLED
from becki_core.model.meetings import YOU, SpokenTurn, is_placeholder
from becki_core.model.rows import Row
from becki_tui.phrases import in_vault, plural, stopwatch
from becki_tui.printing.rows import show_behind_bar, show_heading, show_row
from becki_tui.printing.terminal import inert, one_line, out, show_cursor

_VOICES = ("cyan", "magenta", "yellow", "blue", "red")
_STATES = {
    State.RECORDING: ("recording", "bold red"),
    State.TRANSCRIBING: ("transcribing", "yellow"),
    State.FAILED: ("not transcribed", "red"),
    State.LOCAL: ("only on this machine", "yellow"),
}
_WIDEST = 110
_DOT = Text(" · ", "dim")


def show_meetings(reply: Json) -> None:
    for meeting in reply["meetings"]:
        show_summary(meeting)
        out.print()
    if problem := reply.get("problem"):
        out.print(inert(f"These are only the meetings made on this machine. {problem}", "yellow"))
    elif not reply["meetings"]:
        out.print(
            "No meetings yet. Try `becki meeting record`, or `becki meeting transcribe FILE`."
        )
    show_cursor(reply)


def show_summary(meeting: Json) -> None:
    start = datetime.fromisoformat(meeting["started_at"]).astimezone()
    heading = [
        one_line(meeting["title"] or UNTITLED, "bold"),
        Text(*_STATES[meeting["state"]]) if meeting["state"] in _STATES else None,
        Text(f"{meeting['to_review']:,} to review", "yellow") if meeting["to_review"] else None,
        Text(meeting["meeting_id"], "dim"),
    ]
    facts = [
        f"{start:%Y-%m-%d %H:%M}",
        meeting["seconds"] and stopwatch(meeting["seconds"]),
        (meeting["project"] or "") + in_vault(meeting),
        ", ".join(meeting["speakers"]),
    ]
    out.print(_DOT.join(filter(None, heading)), soft_wrap=True)
    out.print(_DOT.join(map(one_line, filter(None, facts))))
    failure = meeting.get("failure")
    for note in filter(None, [*meeting.get("warnings", []), meeting.get("why_local")]):
        out.print(inert(note, "yellow"))
    if failure:
        out.print(inert(f"{failure['cause']} {failure['next_step']}", "red"))


def show_whole(meeting: Json) -> None:
    show_summary(meeting)
    if meeting["turns"]:
        out.print()
        out.print(turns_table(meeting["turns"]), width=min(out.width, _WIDEST))
    _show_items(meeting)


def show_outcome(meeting: Json) -> None:
    """Without the transcript."""
    show_summary(meeting)
    _show_items(meeting)
    if meeting["turns"]:
        turns = plural(len(meeting["turns"]), "turn")
        out.print(f"To read its {turns}: becki meeting show {meeting['meeting_id']}", style="dim")


def turns_table(turns: Sequence[SpokenTurn], first: int = 1) -> Table:
    others = dict.fromkeys(turn["speaker"] for turn in turns if turn["speaker"] != YOU)
    colours = dict(zip(others, cycle(_VOICES))) | {YOU: "green"}
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", justify="right", no_wrap=True)
    table.add_column(style="dim", justify="right", no_wrap=True)
    table.add_column(max_width=20, overflow="fold")
    table.add_column(overflow="fold", ratio=1)
    table.expand = True
    for number, turn in enumerate(turns, first):
        speaker = one_line(turn["speaker"], f"bold {colours[turn['speaker']]}")
        table.add_row(str(number), stopwatch(turn["start"]), speaker, one_line(turn["text"]))
    return table


def show_item(meeting: Json, item: Json) -> None:
    """With when it was said, in place of the meeting that is named above it."""
    start, at = (
        datetime.fromisoformat(own) for own in (meeting["started_at"], item["occurred_at"])
    )
    said = [item.get("speaker"), f"at {stopwatch(max((at - start).total_seconds(), 0))}"]
    note = f"{'said by' if 'speaker' in item else 'said'} {' '.join(filter(None, said))}"
    left = {name: value for name, value in item.items() if name not in ("speaker", "source")}
    show_row(cast(Row, left))
    show_behind_bar([one_line(note if item.get("inferred") else f"kept · {note}", "dim")], "dim")


def _show_items(meeting: Json) -> None:
    own = meeting["meeting_id"]
    if meeting["items"]:
        out.print()
        show_heading("Items")
    for item in meeting["items"]:
        show_item(meeting, item)
    out.print()
    if meeting["to_review"]:
        out.print(f"To keep, correct or drop them: becki meeting review {own}", style="bold")
    elif meeting.get("pending"):
        out.print("It is still being read for decisions and tasks.", style="dim")
    if unnamed := [name for name in meeting["speakers"] if name != YOU and is_placeholder(name)]:
        out.print(f'To name a speaker: becki meeting label {own} "{unnamed[0]}" NAME', style="dim")
