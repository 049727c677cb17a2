"""What an operation is, and how a request is admitted to a vault for it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Generic, TypeVar

import structlog

from becki_core.model.activity import Deed
from becki_core.model.arguments import screen_arguments
from becki_core.model.headers import AGENT_NAME
from becki_server.accounts.caller import Caller, Scope
from becki_server.operations.arguments import Arguments
from becki_server.operations.call import Call, Services
from becki_server.operations.placing import follow_routes, outdated
from becki_server.operations.reach import find_reach
from becki_server.vault.activity import Trace, log_trace

A = TypeVar("A", bound=Arguments)

# They give only counts, ids and projects' names, and an app asks for them every few seconds.
_POLLED = frozenset({"status", "changes", "projects/list"})
# An operation on one of these takes place in the vault that has it.
_IDS = ("row_id", "id", "source_id", "proposal_id", "meeting_id", "around")

log = structlog.get_logger()


class Place(Enum):
    """Where an operation takes place, if the caller names neither a vault nor a row."""

    # Where the project's memory goes. A read may go on to other vaults.
    PROJECT = auto()
    # The same, and a read too, so that the user's machine compares with where it will write.
    CAPTURE = auto()
    # The personal vault, or the one to which the caller is confined.
    DEFAULT = auto()
    PERSONAL = auto()
    # In no vault.
    ACCOUNT = auto()


def admit(
    services: Services, caller: Caller, arguments: Arguments, scope: Scope, place: Place, name: str
) -> Call:
    reach = find_reach(services.database, caller)
    if outdated(caller, reach.projects, reach.rules):
        follow_routes(services.database, caller)
    request = f"{name} {arguments.model_dump_json(exclude_unset=True)}"
    call = Call(replace(services, database=reach.database), caller, reach, caller.personal, request)
    if place == Place.ACCOUNT:
        return call.at(caller.memberships[0])
    project, vault = getattr(arguments, "project", ""), getattr(arguments, "vault", "")
    public_id = next(filter(None, (getattr(arguments, own, "") for own in _IDS)), None)
    if vault:
        call = replace(call, membership=reach.named(vault), is_chosen=True)
    elif public_id:
        call = call.at(reach.source(""))
        holder = call.holder(public_id) if len(reach.vaults) > 1 else None
        call = replace(call, membership=holder or call.membership, is_chosen=True)
    elif place == Place.PROJECT and scope == Scope.READ:
        call = call.at(reach.source(project))
    elif place in (Place.PROJECT, Place.CAPTURE):
        call = call.at(reach.destination(project))
    else:
        call = call.at(reach.personal if place == Place.PERSONAL else reach.default)
    if scope == Scope.ADMIN:
        call.membership.require(scope)
    elif scope == Scope.WRITE and place != Place.CAPTURE and reach.list_workplace():
        follow_routes(services.database, caller)
    return call


@dataclass(frozen=True)
class Operation(Generic[A]):
    """Something a caller can do. MCP tools and HTTP routes are thin faces on these."""

    name: str
    title: str
    description: str
    arguments: type[A]
    reply: type
    scope: Scope
    perform: Callable[[Call, A], Any]
    destructive: bool = False
    # Some of its actions write, and need that scope as well.
    may_write: bool = False
    place: Place | Callable[[A], Place] = Place.PROJECT

    def run(self, services: Services, caller: Caller, given: object) -> dict[str, Any]:
        caller.require(self.scope)
        arguments = self.arguments.parse(given)
        # Sources and imported records are blanked rather than refused, where they are stored.
        unscreened = {"sources", "records", *arguments.never_kept}
        screen_arguments(arguments.model_dump(mode="json", exclude=unscreened, exclude_unset=True))
        place = self.place if isinstance(self.place, Place) else self.place(arguments)
        call = admit(services, caller, arguments, self.scope, place, self.name)
        reply = dict(self.perform(call, arguments))
        if caller.is_connector and self._read_untold(call):
            call.trace(Trace(Deed.READ, list(_rows_in(reply))))
        _log_activity(call, self.name)
        return reply

    def _read_untold(self, call: Call) -> bool:
        """The routes of Becki's own programs tell of no read, but a connector can call them too."""
        return self.scope == Scope.READ and not call.traces and self.name not in _POLLED


def _rows_in(part: object) -> Iterator[str]:
    """The ids of a reply's rows, and of its graph's entries."""
    match part:
        case {"row_id": str(row_id)} | {"id": str(row_id), "label": _, "status": _}:
            yield row_id
        case dict():
            yield from _rows_in(list(part.values()))
        case list():
            for own in part:
                yield from _rows_in(own)


def _log_activity(call: Call, tool: str) -> None:
    """Of Becki's own programs only what they add: the rest the user did, and knows."""
    caller = call.caller
    is_own = caller.agent == AGENT_NAME and not caller.is_connector
    for vault, trace in call.traces:
        if not is_own or trace.deed in (Deed.STORED, Deed.CAPTURED):
            try:
                with call.services.database.vault(vault, whole=True) as transaction:
                    log_trace(transaction, call.author, caller.user.now().date(), tool, trace)
            except Exception as error:  # The reply matters more.
                log.warning("activity.dropped", error=type(error).__name__)
