"""Putting a meeting right: its speakers, project, title and items."""

from collections.abc import Callable

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model.errors import ConflictError
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Arguments, Name, RowIds
from becki_server.operations.call import Call
from becki_server.operations.capturing.meetings import Meeting, MeetingArguments, summaries
from becki_server.operations.operation import Operation, Place
from becki_server.vault.idempotency import Outcome
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.meetings import items as meetings_items
from becki_server.vault.meetings import speakers as meetings_speakers
from becki_server.vault.meetings import wholes as meetings
from becki_server.vault.projects import ensure_project
from becki_server.vault.rows import get_row
from becki_server.vault.rules import is_switched_off
from becki_server.vault.sources import StoredSource


class LabelArguments(MeetingArguments):
    name: Name = Field(min_length=1, description='The new name. "me" is the user.')
    speaker: Name = Field("", description="All of this speaker's turns.")
    turns: list[int] = Field([], max_length=10_000, description="Or these turns, from 1.")


def label(call: Call, arguments: LabelArguments) -> Meeting:
    def change(write: VaultWrite, meeting: StoredSource) -> None:
        call.require_wording(write, arguments.name)
        meetings_speakers.label(write, meeting, arguments.name, arguments.speaker, arguments.turns)

    return _edit(call, arguments, change)


class MoveArguments(MeetingArguments):
    project: Name = Field(min_length=1, description="It is made if it is new.")


def move(call: Call, arguments: MoveArguments) -> Meeting:
    def change(write: VaultWrite, meeting: StoredSource) -> None:
        project = ensure_project(write, call.identity(arguments.project))
        if project.id != meeting.project and is_switched_off(write, project.id):
            raise ConflictError(
                f"{project.name} is switched off.", "`becki projects on` ends that."
            )
        meetings.move(write, meeting, project)

    return _edit(call, arguments, change)


class RenameArguments(MeetingArguments):
    title: Name = Field(min_length=1)


def rename(call: Call, arguments: RenameArguments) -> Meeting:
    def change(write: VaultWrite, meeting: StoredSource) -> None:
        call.require_wording(write, arguments.title)
        meetings.rename(write, meeting, " ".join(arguments.title.split()))

    return _edit(call, arguments, change)


class DropArguments(Arguments):
    row_ids: RowIds = Field(min_length=1)
    vault: Name = ""


class DropReply(TypedDict):
    dropped: list[str]


def drop_items(call: Call, arguments: DropArguments) -> DropReply:
    held = call.by_holder(arguments.row_ids)
    return DropReply(dropped=[own for part, ids in held for own in _drop(part, ids)])


def _drop(call: Call, row_ids: list[str]) -> list[str]:
    def act(write: VaultWrite) -> Outcome:
        call.require_own([get_row(write, own) for own in row_ids])
        return {"dropped": meetings_items.drop(write, row_ids)}

    with call.write() as write:
        return list(call.once(write, act)["dropped"])


def _edit(
    call: Call, arguments: MeetingArguments, change: Callable[[VaultWrite, StoredSource], None]
) -> Meeting:
    def act(write: VaultWrite) -> Outcome:
        meeting = meetings.get_meeting(write, arguments.meeting_id)
        call.require_own_sources(write, [meeting])
        change(write, meeting)
        return {}

    with call.write() as write:
        call.once(write, act)
        return summaries(write, [meetings.get_meeting(write, arguments.meeting_id)])[0]


LABEL = Operation(
    name="meetings/label",
    title="Name a speaker",
    description="Rename a speaker, or give some turns to another. The owners of its tasks follow.",
    arguments=LabelArguments,
    reply=Meeting,
    scope=Scope.WRITE,
    perform=label,
)

MOVE = Operation(
    name="meetings/move",
    title="Move a meeting",
    description="Put it in another project, with its turns and its entries.",
    arguments=MoveArguments,
    reply=Meeting,
    scope=Scope.WRITE,
    perform=move,
)

RENAME = Operation(
    name="meetings/rename",
    title="Rename a meeting",
    description="Give it another title.",
    arguments=RenameArguments,
    reply=Meeting,
    scope=Scope.WRITE,
    perform=rename,
)

DROP_ITEMS = Operation(
    name="meetings/drop",
    title="Drop a meeting's items",
    description="The entries go and are not inferred again. The transcript stays whole.",
    arguments=DropArguments,
    reply=DropReply,
    scope=Scope.WRITE,
    perform=drop_items,
    place=Place.DEFAULT,
    destructive=True,
)
