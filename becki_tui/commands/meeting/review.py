"""`becki meeting review`: keeping, correcting and dropping what was heard."""

from typing import Annotated

import typer

from becki_core.client.api import Api, Json
from becki_core.meetings import library
from becki_core.meetings.folder import State
from becki_core.model.errors import BeckiError, ConflictError, NotFoundError
from becki_core.model.kinds import LIVE, TASK_KINDS
from becki_tui.commands import options
from becki_tui.commands.meeting.transcribing import wait_for_items
from becki_tui.commands.options import can_ask, connect_in_person, report, wants_json
from becki_tui.phrases import harmless, plural
from becki_tui.printing.meetings import show_item, show_summary
from becki_tui.printing.terminal import out, show_error

MeetingId = Annotated[
    str, typer.Argument(metavar="ID", help="A meeting's id, the start of it, or `last`.")
]

_QUESTION = "[k]eep, [c]orrect, [d]rop, [s]kip or [q]uit"
_ANSWERS = ("keep", "correct", "drop", "skip", "quit")
_NONE = "-"
_NOT_STORED = {
    State.RECORDING: "It is still being recorded.",
    State.TRANSCRIBING: "It is still being transcribed.",
    State.FAILED: "It could not be transcribed.",
}


def review(
    context: typer.Context,
    meeting_id: MeetingId,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="ROW_ID", help="Keep this item; repeatable.")
    ] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="ROW_ID", help="Drop this item; repeatable.")
    ] = None,
    keep_all: Annotated[
        bool, typer.Option("--keep-all", help="Keep all that are not dropped.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Keep, correct or drop a meeting's items. A task is due only once it is kept."""
    kept, dropped, as_json = _ids(keep), _ids(drop), wants_json(context, as_json)
    if set(kept) & set(dropped):
        raise typer.BadParameter("An item cannot be both kept and dropped.")
    api = connect_in_person()
    meeting = wait_for_items(api, library.find_meeting_id(api, meeting_id))
    _require_stored(meeting)
    if kept or dropped or keep_all:
        _require_items_of(meeting, [*kept, *dropped])
        offered = [own["row_id"] for own in _offered(meeting)] if keep_all else []
        kept = [own for own in dict.fromkeys([*kept, *offered]) if own not in dropped]
        done = library.keep_items(api, kept) | library.drop_items(api, dropped)
    else:
        done = {"kept": [], "dropped": []}
        if not as_json:
            show_summary(meeting)
            _go_through(api, meeting, done)
    after = library.show_meeting(api, meeting["meeting_id"])
    shown = ("meeting_id", "to_review", "items")
    left: Json = {name: after[name] for name in shown if name in after}
    # As it was before: an item that has just been corrected waits too, but only for its vector.
    left |= {"pending": meeting["pending"]} if "pending" in meeting else {}
    report(left | done, as_json, _show_done)


def _ids(given: list[str] | None) -> list[str]:
    return list(dict.fromkeys(" ".join(given or []).replace(",", " ").split()))


def _offered(meeting: Json) -> list[Json]:
    return [own for own in meeting["items"] if own.get("inferred") and own["status"] in LIVE]


def _require_stored(meeting: Json) -> None:
    if meeting["state"] != State.STORED:
        why = meeting.get("why_local") or _NOT_STORED[meeting["state"]]
        raise ConflictError(
            f"This meeting is not in the vault, where its items are found. {why}",
            f"`becki meeting show {meeting['meeting_id']}` shows how it stands.",
        )


def _require_items_of(meeting: Json, row_ids: list[str]) -> None:
    for row_id in set(row_ids) - {own["row_id"] for own in meeting["items"]}:
        raise NotFoundError(
            f'This meeting has no item "{row_id[:64]}", so nothing was changed.',
            f"`becki meeting show {meeting['meeting_id']}` lists its items.",
        )


def _go_through(api: Api, meeting: Json, done: Json) -> None:
    for item in _offered(meeting):
        out.print()
        show_item(meeting, item)
        while can_ask():
            typed = typer.prompt(_QUESTION, default="s").strip().casefold()
            answer = next((own for own in _ANSWERS if typed and own.startswith(typed)), None)
            if answer == "quit":
                return
            try:
                if answer:
                    _decide(api, item, answer, done)
                    break
            except BeckiError as error:
                show_error(error)


def _decide(api: Api, item: Json, answer: str, done: Json) -> None:
    own = [item["row_id"]]
    if answer == "correct":
        api.tool("becki_update", row_id=item["row_id"], confirmed=True, **_corrections(item))
        done["kept"] += own
    elif answer == "keep":
        done["kept"] += library.keep_items(api, own)["kept"]
    elif answer == "drop":
        done["dropped"] += library.drop_items(api, own)["dropped"]


def _corrections(item: Json) -> Json:
    questions = {"content": "Text"}
    if item["kind"] in TASK_KINDS:
        questions |= {"owner": f"Owner ({_NONE} for none)", "due": f"Due ({_NONE} for none)"}
    changes = {}
    for name, question in questions.items():
        present = harmless(item.get(name, _NONE))
        if (typed := typer.prompt(f"  {question}", default=present).strip()) != present:
            changes[name] = "" if typed == _NONE else typed
    return changes


def _show_done(reply: Json) -> None:
    if reply["kept"] or reply["dropped"]:
        out.print(f"Kept {plural(len(reply['kept']), 'item')}, dropped {len(reply['dropped'])}.")
    if reply["to_review"]:
        left = plural(reply["to_review"], "item")
        out.print(f"{left} left to review. Without a terminal, use --keep, --drop or --keep-all.")
    elif reply.get("pending"):
        out.print("It has not been read for items yet; `becki status` says why.")
    else:
        out.print("Nothing is left to review.")
