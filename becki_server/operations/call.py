"""One caller's request, and what it may do in the vault that it was admitted to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Self

from sqlalchemy import func

from becki_core.model.activity import Deed
from becki_core.model.errors import ConflictError, ForbiddenError, UnavailableError
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rows import Row
from becki_core.model.rules import Rules
from becki_server.accounts.caller import Caller, Membership, Role, Scope
from becki_server.accounts.routes import routes_of
from becki_server.configuration import Configuration
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.language.models import Models
from becki_server.oauth.fetching import Fetcher
from becki_server.operations.reach import Reach
from becki_server.vault.activity import Trace
from becki_server.vault.entries import Author
from becki_server.vault.holding import holds, was_forgotten
from becki_server.vault.idempotency import Outcome, once
from becki_server.vault.known_projects import note_folder
from becki_server.vault.ledger import VaultWrite, writing
from becki_server.vault.moving.selection import keep_personal
from becki_server.vault.projects import (
    Project,
    all_projects,
    ensure_project,
    find_project,
    no_such_project,
)
from becki_server.vault.quota import within_quota
from becki_server.vault.rows import SEVERAL_USERS, StoredRow, find_rows
from becki_server.vault.rules import load_rules, refusal
from becki_server.vault.sources import StoredSource
from becki_server.vault.tables import rows

# For a named project that is another vault's. No row is in it.
_NO_PROJECT = -1


@dataclass(frozen=True)
class Services:
    database: Database
    models: Models
    configuration: Configuration
    fetcher: Fetcher = field(default_factory=Fetcher)


@dataclass(frozen=True)
class Call:
    services: Services
    caller: Caller
    reach: Reach
    membership: Membership
    # The operation and its arguments, which a repeated idempotency key must match.
    request: str
    # The caller has named the vault, or a row of it.
    is_chosen: bool = False
    # It is one of several that are read for one reply.
    is_part: bool = False
    # For the user's activity, once the call has succeeded. Each has its vault.
    traces: list[tuple[int, Trace]] = field(default_factory=list)

    @property
    def author(self) -> Author:
        return Author(self.caller.user.id, self.caller.user.login, self.caller.agent)

    @property
    def may_write(self) -> bool:
        return Scope.WRITE in self.caller.scopes and self.membership.role != Role.READER

    @property
    def rank(self) -> int:
        """Of its vault among the user's. It orders rows that are otherwise level."""
        return self.caller.every_membership.index(self.membership)

    def at(self, membership: Membership) -> Self:
        return replace(self, membership=membership)

    def across(self, project: str = "") -> list[Self]:
        """This call in each vault that it reads, its own first. One must have the named project."""
        others = [own for own in self.reach.vaults if own != self.membership]
        if self.is_chosen or not others:
            return [self]
        parts = [replace(self, membership=own, is_part=True) for own in (self.membership, *others)]
        if project and not any(part.has_project(project) for part in parts):
            raise no_such_project(project, (name for own in parts for name in own.project_names()))
        return parts

    def holder(self, public_id: str) -> Membership | None:
        """The vault that has this row, source or proposal, among all that the caller sees."""
        vaults = sorted(self.reach.vaults, key=lambda own: own != self.membership)
        # The retry of a forgetting must come to where its first try did.
        for has, vault in product((holds, was_forgotten), vaults):
            with self.at(vault).read() as transaction:
                if has(transaction, public_id):
                    return vault
        return None

    def by_holder(self, public_ids: Iterable[str]) -> list[tuple[Self, list[str]]]:
        """An id that no vault has stays with this call, which will not find it."""
        held: dict[Membership, list[str]] = {}
        is_alone = self.is_chosen or len(self.reach.vaults) == 1
        for own in public_ids:
            holder = None if is_alone else self.holder(own)
            held.setdefault(holder or self.membership, []).append(own)
        return [(self.at(vault), ids) for vault, ids in held.items()]

    def held_elsewhere(self, public_ids: Iterable[str]) -> list[str]:
        """Rows of two vaults cannot refer to each other."""
        if len(self.reach.vaults) == 1:
            return []
        return [own for own in public_ids if self.holder(own) not in (None, self.membership)]

    def read(self) -> AbstractContextManager[VaultTransaction]:
        return self.services.database.vault(self.membership.vault)

    @contextmanager
    def write(self) -> Iterator[VaultWrite]:
        self.caller.require(Scope.WRITE)
        self.membership.require(Scope.WRITE)
        configuration = self.services.configuration
        with (
            writing(self.services.database, self.membership.vault) as write,
            within_quota(write, configuration.vault_rows, configuration.vault_words),
        ):
            is_routed = self.membership.personal and len(self.caller.every_membership) > 1
            if is_routed and not self.is_chosen:
                self._require_same_routes(write)
            yield write
            if self.membership.personal and self.is_chosen:
                keep_personal(write)

    def _require_same_routes(self, write: VaultWrite) -> None:
        """A write that was under way when a rule came would be left behind by its move."""
        with write.as_service() as connection:
            now = routes_of(connection, self.caller.user.id)
        if now != self.caller.routes:
            raise UnavailableError("The routing rules have just changed.", "Try again.")

    def once(self, write: VaultWrite, act: Callable[[VaultWrite], Outcome]) -> Outcome:
        key = self.caller.idempotency_key
        return once(write, key and f"{self.caller.user.id}:{key}", self.request, act)

    def trace(self, trace: Trace) -> None:
        self.traces.append((self.membership.vault, trace))

    def gave(self, given: Iterable[Row], verdict: str | None = None) -> None:
        self.trace(Trace(Deed.READ, [row["row_id"] for row in given], verdict))

    def did(self, deed: Deed, *row_ids: str) -> None:
        """Within `once`, so that a retry is not told twice."""
        self.trace(Trace(deed, row_ids))

    def project_names(self) -> list[str]:
        with self.read() as transaction:
            return [project.name for project in all_projects(transaction)]

    def get_project(self, transaction: VaultTransaction, name: str) -> Project:
        if project := self._find_project(transaction, name):
            return project
        with transaction.veiled():
            raise no_such_project(name, (own.name for own in all_projects(transaction)))

    def named_project(self, transaction: VaultTransaction, name: str) -> int | None:
        if name and self.is_part:
            project = self._find_project(transaction, name)
            return project.id if project else _NO_PROJECT
        return self.get_project(transaction, name).id if name else None

    def own_project(self, transaction: VaultTransaction) -> int | None:
        """The project that the caller works in, if the vault knows it."""
        project = self.caller.project and find_project(transaction, self.caller.project)
        return project.id if project else None

    def project_to_write(self, write: VaultWrite, name: str) -> int | None:
        """The named one, made if it is new, or else the one that the caller works in."""
        if self.membership.personal:
            self.reach.require_behind_seal(name)
        if name and self.is_chosen and (known := self._find_project(write, name)):
            return known.id
        if (identity := self._identity(name)) is None:
            return None
        project = ensure_project(write, identity).id
        if self.membership.personal and self.caller.folder and not name:
            note_folder(write, project, self.caller.folder)
        return project

    def refusal(
        self,
        transaction: VaultTransaction,
        project: str | None,
        texts: Iterable[str | None] = (),
        paths: Iterable[str] = (),
    ) -> str | None:
        """Why a rule keeps this out, if one does. An empty `project` is the caller's own."""
        texts, paths = list(texts), list(paths)
        identity = None if project is None else self._identity(project)
        own = self.reach.rules
        return (
            None if self.membership.personal else own.stops(identity) or own.refuses(texts, paths)
        ) or refusal(transaction, identity, texts, paths)

    def require_wording(self, transaction: VaultTransaction, *texts: str | None) -> None:
        """For a correction, which goes through while Becki is paused."""
        for rules in self.rules(transaction):
            if reason := rules.refuses(texts, ()):
                raise ConflictError(reason, "Word it another way, or remove the rule.")

    def rules(self, transaction: VaultTransaction) -> list[Rules]:
        """The user's own come first, in whichever vault they write."""
        return [*([] if self.membership.personal else [self.reach.rules]), load_rules(transaction)]

    def require_own(self, found: Iterable[StoredRow]) -> None:
        """What is deleted cannot be had back, so a writer deletes nothing of a colleague's."""
        if self.membership.role == Role.OWNER:
            return
        for row in found:
            if row.user_id != self.caller.user.id:
                whose = "several people" if row.user_id == SEVERAL_USERS else row.user_login
                raise ForbiddenError(
                    f"{row.public_id} is {whose}'s.",
                    "Resolve it instead, or ask them or an owner of the vault to delete it.",
                )

    def require_own_sources(
        self, transaction: VaultTransaction, found: Iterable[StoredSource]
    ) -> None:
        """A meeting or a conversation keeps no earlier version, so to change one is to delete."""
        if self.membership.role == Role.OWNER:
            return
        passages = rows.c.source == func.any([own.id for own in found]), rows.c.position >= 0
        for row in find_rows(
            transaction, *passages, rows.c.user_id != self.author.user_id, limit=1
        ):
            raise ForbiddenError(
                f"The {row.source_kind} {row.source_id} is {row.user_login}'s.",
                "Ask them or an owner of the vault to change it.",
            )

    def identity(self, name: str) -> ProjectIdentity:
        """By which this vault finds the project that the user knows by this name."""
        reach = self.reach
        return reach.personal_identity(name) if self.membership.personal else reach.identity(name)

    def _identity(self, name: str) -> ProjectIdentity | None:
        return self.identity(name) if name else self.caller.project

    def _find_project(self, transaction: VaultTransaction, name: str) -> Project | None:
        identities = dict.fromkeys(filter(None, [self._identity(name), ProjectIdentity(name)]))
        with transaction.veiled():
            return next(filter(None, (find_project(transaction, own) for own in identities)), None)

    def has_project(self, name: str) -> bool:
        with self.read() as transaction:
            return self._find_project(transaction, name) is not None
