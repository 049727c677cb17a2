"""A restore's two ends. Between them, the backup's export is imported."""

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model.errors import ConflictError
from becki_server.accounts.caller import Scope
from becki_server.accounts.moves import end_move, moves_of
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.call import Call
from becki_server.operations.keeping.vaults import NamedVault, require_in_person
from becki_server.operations.operation import Operation, Place
from becki_server.vault.emptying import begin_epoch, empty_vault
from becki_server.vault.ledger import writing
from becki_server.vault.purging import count_contents
from becki_server.vault.rules import load_rules


class RestoreArguments(Arguments):
    vault: Name = ""


class BeginArguments(RestoreArguments):
    confirmed: bool = Field(False, description="Without it, nothing is deleted.")


class Emptying(TypedDict):
    vault: str
    # Sources by kind, `stated` and `inferred` entries, and `skill`.
    contents: dict[str, int]
    emptied: bool


def begin_restore(call: Call, arguments: BeginArguments) -> Emptying:
    # The import will need it, and by then the vault is empty.
    call.caller.require(Scope.WRITE)
    vault = call.membership
    with writing(call.services.database, vault.vault) as write:
        if write.has_veil:
            require_in_person(call.caller, "restore what lies behind a seal")
        if load_rules(write).paused:
            raise ConflictError("Becki is paused.", "Run `becki resume`, and restore again.")
        contents = count_contents(write)
        if arguments.confirmed:
            empty_vault(write)
            # They name projects by their numbers in the personal vault.
            with write.as_service() as connection:
                for move in moves_of(connection, call.caller.user.id) if vault.personal else []:
                    end_move(connection, move)
    return Emptying(vault=vault.name, contents=contents, emptied=arguments.confirmed)


def end_restore(call: Call, _: RestoreArguments) -> NamedVault:
    with writing(call.services.database, call.membership.vault) as write:
        begin_epoch(write)
    return NamedVault(vault=call.membership.name)


BEGIN_RESTORE = Operation(
    name="restore/begin",
    title="Empty a vault for a restore",
    description="Count what it holds, or delete all of that. Then import, and end the restore."
    " It needs `write` as well.",
    arguments=BeginArguments,
    reply=Emptying,
    scope=Scope.ADMIN,
    perform=begin_restore,
    place=Place.DEFAULT,
    destructive=True,
)

END_RESTORE = Operation(
    name="restore/end",
    title="End a restore",
    description="From now on, an earlier cursor of the change feed gives a full sync.",
    arguments=RestoreArguments,
    reply=NamedVault,
    scope=Scope.ADMIN,
    perform=end_restore,
    place=Place.DEFAULT,
)
