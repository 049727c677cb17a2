"""becki_update: correct an entry."""

from typing import Any

from pydantic import Field

from becki_core.model.activity import Deed
from becki_core.model.errors import ForbiddenError, InvalidInputError
from becki_core.model.kinds import TASK_KINDS, Kind
from becki_core.model.own_output import strip_own_output
from becki_server.accounts.caller import Scope
from becki_server.language.dates import find_due
from becki_server.operations.arguments import Name, Prose, RowId, Scoped, read_due
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.operations.remembering.ingest import EntryKind, require_allowed
from becki_server.operations.remembering.resolve import RowReply
from becki_server.recall.budget import LISTED_SIZE, abridge
from becki_server.vault.idempotency import Outcome
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.pages.writing import require_base
from becki_server.vault.revisions import correct
from becki_server.vault.rows import StoredRow, get_row
from becki_server.vault.wordings import as_written

_TEXTS = ("content", "why")


class UpdateArguments(Scoped):
    meant_when_empty = ("content", "why", "owner", "due")

    row_id: RowId
    content: str | None = Field(None, min_length=1)
    why: Prose | None = None
    kind: EntryKind | None = None
    owner: Name | None = None
    due: Name | None = Field(None, description='ISO date, or words such as "Friday".')
    project: Name = Field("", description="Move it to this project.")
    pinned: bool | None = Field(None, description="Keep it in the briefing.")
    confirmed: bool | None = Field(
        None, description="The user says that an inferred entry is right."
    )
    base_version: int | None = Field(None, description="For a page.")


def update(call: Call, arguments: UpdateArguments) -> RowReply:
    if arguments.model_fields_set <= {"row_id", "vault", "base_version"}:
        raise InvalidInputError(
            "There is nothing to change.",
            "Give one of: content, why, kind, owner, due, project, pinned, confirmed.",
        )
    require_allowed(call, Kind.PAGE, arguments.content or "")

    def act(write: VaultWrite) -> Outcome:
        row = get_row(write, arguments.row_id)
        require_allowed(call, arguments.kind or row.kind, arguments.content or row.content)
        call.require_wording(write, arguments.content, arguments.why)
        _require_own_words(call, row, arguments)
        wanted = _wanted(call, write, row, arguments)
        is_rewritten = any(wanted.get(o, getattr(row, o)) != getattr(row, o) for o in _TEXTS)
        if is_rewritten and (row.kind == Kind.PAGE or arguments.base_version):
            require_base(row, arguments.base_version or None)
        correct(write, row, wanted, call.author)
        call.did(Deed.CHANGED, row.public_id)
        return {"version": row.version + 1} if is_rewritten else {}

    with call.write() as write:
        version = call.once(write, act).get("version")
        written = as_written(write, get_row(write, arguments.row_id), version)
        return RowReply(row=abridge(written, LISTED_SIZE))


def _require_own_words(call: Call, row: StoredRow, arguments: UpdateArguments) -> None:
    """It would go on standing under its author's name."""
    is_anothers = row.source is None and row.user_id != call.caller.user.id
    is_reworded = bool(arguments.model_fields_set & {"content", "why", "kind"})
    if is_anothers and is_reworded and row.kind != Kind.PAGE and not call.membership.personal:
        raise ForbiddenError(
            f"{row.public_id} is in {row.user_login}'s words.",
            "Store your own entry, and supersede theirs with it.",
        )


def _wanted(
    call: Call, write: VaultWrite, row: StoredRow, arguments: UpdateArguments
) -> dict[str, Any]:
    """The columns to set. An empty `why`, `owner` or `due` clears it."""
    wanted = arguments.model_dump(include={"kind", "pinned"}, exclude_none=True)
    if arguments.content is not None:
        wanted["content"] = strip_own_output(arguments.content) or row.content
    if arguments.why is not None:
        wanted["why"] = strip_own_output(arguments.why) or None
    if arguments.owner is not None:
        wanted["owner"] = arguments.owner or None
    if arguments.due is not None:
        wanted["due"] = read_due("due", arguments.due, call.caller.user.now())
    elif "content" in wanted and wanted.get("kind", row.kind) in TASK_KINDS:
        now = call.caller.user.now()
        # Only if the words for the date have changed: an old "Friday" still means that Friday.
        if (due := find_due(wanted["content"], now)) and due != find_due(row.content, now):
            wanted["due"] = due
    if arguments.project:
        wanted["project"] = call.project_to_write(write, arguments.project)
    elif arguments.kind == Kind.PREFERENCE != row.kind:
        wanted["project"] = None
    if arguments.confirmed:
        wanted["inferred"] = False
    return wanted


UPDATE = Operation(
    name="becki_update",
    title="Correct",
    description=(
        "Correct, pin or confirm an entry; its earlier wording is kept. Call it when the user says"
        " that a row has a mistake. If the facts have changed instead, store a new entry and"
        " supersede the old one with becki_resolve."
    ),
    arguments=UpdateArguments,
    reply=RowReply,
    scope=Scope.WRITE,
    perform=update,
)
