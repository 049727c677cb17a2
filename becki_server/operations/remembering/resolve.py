"""becki_resolve: close an entry, supersede it, or open it again."""

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model.activity import Deed
from becki_core.model.errors import ConflictError, InvalidInputError
from becki_core.model.rows import Row
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Arguments, Name, Prose, RowId
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.recall.budget import LISTED_SIZE, abridge
from becki_server.vault import revisions
from becki_server.vault.idempotency import Outcome
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.rows import get_row


class ResolveArguments(Arguments):
    row_id: RowId
    superseded_by: Name = Field("", description="The newer entry's id.")
    note: Prose = Field("", description="How it ended.")
    reopen: bool = Field(False, description="Undo an earlier resolve.")


class RowReply(TypedDict):
    row: Row


def resolve(call: Call, arguments: ResolveArguments) -> RowReply:
    if arguments.reopen and arguments.superseded_by:
        raise InvalidInputError(
            "A row cannot be both reopened and superseded.", "Give `reopen` or `superseded_by`."
        )
    if arguments.superseded_by and call.held_elsewhere([arguments.superseded_by]):
        raise ConflictError(
            f"{arguments.superseded_by} is in another vault than {arguments.row_id}.",
            "Store the newer entry in the older one's vault, or resolve that with a `note`.",
        )

    def act(write: VaultWrite) -> Outcome:
        row = get_row(write, arguments.row_id)
        if arguments.reopen:
            revisions.reopen(write, row, arguments.note or None)
        else:
            newer = get_row(write, arguments.superseded_by) if arguments.superseded_by else None
            revisions.resolve(write, row, newer, arguments.note or None)
        call.did(Deed.CHANGED, row.public_id)
        return {}

    with call.write() as write:
        call.once(write, act)
        return RowReply(row=abridge(get_row(write, arguments.row_id), LISTED_SIZE))


RESOLVE = Operation(
    name="becki_resolve",
    title="Resolve or supersede",
    description=(
        "Mark an entry as done, or as replaced by a newer one. Call it when a commitment or open"
        " loop is finished, or after you have stored a decision that reverses an older one (pass"
        " the new id as `superseded_by`). The old row stays readable, and `reopen` undoes it."
    ),
    arguments=ResolveArguments,
    reply=RowReply,
    scope=Scope.WRITE,
    perform=resolve,
)
