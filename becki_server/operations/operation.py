"""What an operation is, and what it is given to work with."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import structlog

from becki_core.model.activity import Deed
from becki_core.model.arguments import screen_arguments
from becki_core.model.headers import AGENT_NAME
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rows import Row
from becki_server.accounts.caller import Caller, Membership, Scope
from becki_server.configuration import Configuration
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.language.models import Models
from becki_server.oauth.fetching import Fetcher
from becki_server.operations.arguments import Arguments
from becki_server.vault.activity import Trace, log_trace
from becki_server.vault.entries import Author
from becki_server.vault.idempotency import Outcome, once
from becki_server.vault.ledger import VaultWrite, writing
from becki_server.vault.projects import ensure_project, find_project, get_project
from becki_server.vault.quota import within_quota

A = TypeVar("A", bound=Arguments)

# They give only counts, ids and projects' names, and an app asks for them every few seconds.
_POLLED = frozenset({"status", "changes", "projects/list"})

log = structlog.get_logger()


@dataclass(frozen=True)
class Services:
    database: Database
    models: Models
    configuration: Configuration
    fetcher: Fetcher = field(default_factory=Fetcher)


@dataclass(frozen=True)
class Call:
    """One caller's request, already admitted to one vault."""

    services: Services
    caller: Caller
    membership: Membership
    # The operation and its arguments, which a repeated idempotency key must match.
    request: str
    # For the user's activity, once the call has succeeded.
    traces: list[Trace] = field(default_factory=list)

    @property
    def author(self) -> Author:
        return Author(self.caller.user.id, self.caller.user.login, self.caller.agent)

    def read(self) -> AbstractContextManager[VaultTransaction]:
        return self.services.database.vault(self.membership.vault)

    @contextmanager
    def write(self) -> Iterator[VaultWrite]:
        self.caller.require(Scope.WRITE)
        configuration = self.services.configuration
        with (
            writing(self.services.database, self.membership.vault) as write,
            within_quota(write, configuration.vault_rows, configuration.vault_words),
        ):
            yield write

    def once(self, write: VaultWrite, act: Callable[[VaultWrite], Outcome]) -> Outcome:
        key = self.caller.idempotency_key
        return once(write, key and f"{self.caller.user.id}:{key}", self.request, act)

    def gave(self, given: Iterable[Row], verdict: str | None = None) -> None:
        self.traces.append(Trace(Deed.READ, [row["row_id"] for row in given], verdict))

    def did(self, deed: Deed, *row_ids: str) -> None:
        """Within `once`, so that a retry is not told twice."""
        self.traces.append(Trace(deed, row_ids))

    def named_project(self, transaction: VaultTransaction, name: str) -> int | None:
        return get_project(transaction, name).id if name else None

    def own_project(self, transaction: VaultTransaction) -> int | None:
        """The project that the caller works in, if the vault knows it."""
        project = self.caller.project and find_project(transaction, self.caller.project)
        return project.id if project else None

    def project_to_write(self, write: VaultWrite, name: str) -> int | None:
        identity = ProjectIdentity(name) if name else self.caller.project
        return ensure_project(write, identity).id if identity else None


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

    def run(self, services: Services, caller: Caller, given: object) -> dict[str, Any]:
        caller.require(self.scope)
        arguments = self.arguments.parse(given)
        # Sources and imported records are blanked rather than refused, where they are stored.
        screen_arguments(
            arguments.model_dump(mode="json", exclude={"sources", "records"}, exclude_unset=True)
        )
        membership = caller.membership(getattr(arguments, "vault", "") or None, self.scope)
        request = f"{self.name} {arguments.model_dump_json(exclude_unset=True)}"
        call = Call(services, caller, membership, request)
        reply = dict(self.perform(call, arguments))
        if caller.is_connector and self._read_untold(call):
            call.traces.append(Trace(Deed.READ, list(_rows_in(reply))))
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
    for trace in call.traces:
        if not is_own or trace.deed in (Deed.STORED, Deed.CAPTURED):
            try:
                with call.read() as transaction:
                    log_trace(transaction, call.author, caller.user.now().date(), tool, trace)
            except Exception as error:  # The reply matters more.
                log.warning("activity.dropped", error=type(error).__name__)
