"""Who is calling, and what they may do."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from becki_core.model.errors import ForbiddenError
from becki_core.model.projects import ProjectIdentity
from becki_core.model.routes import Route


class Scope(StrEnum):
    READ = "read"
    WRITE = "write"
    ADMIN = "admin"


class Role(StrEnum):
    OWNER = "owner"
    WRITER = "writer"
    READER = "reader"


@dataclass(frozen=True)
class User:
    id: int
    login: str
    zone: ZoneInfo
    names: list[str]
    emails: list[str]

    def now(self) -> datetime:
        return datetime.now(self.zone)


@dataclass(frozen=True)
class Membership:
    vault: int
    name: str
    role: Role
    personal: bool
    sealed: bool = False

    def require(self, scope: Scope) -> None:
        """A role in a vault gives what the scope of the same rank gives a token."""
        if scope == Scope.WRITE and self.role == Role.READER:
            raise ForbiddenError(
                f'You may only read the vault "{self.name}".', "Ask its owner for the writer role."
            )
        if scope == Scope.ADMIN and self.role != Role.OWNER:
            raise ForbiddenError(
                f'Only an owner of the vault "{self.name}" may do this.', "Ask one of them."
            )


@dataclass(frozen=True)
class Caller:
    user: User
    scopes: frozenset[str]
    # The personal one first.
    every_membership: list[Membership]
    routes: list[Route] = field(default_factory=list)
    # The vaults that the token is limited to, if it is.
    only_vaults: list[int] | None = None
    # The user asks in person, and not an agent that works in one place.
    opens_seals: bool = False
    # It came through OAuth, and `agent` is the name of the client that the user consented to.
    is_connector: bool = False
    # The id of the install token that it came with, if it did.
    install_token: str | None = None
    # It is the graph page.
    is_page: bool = False
    # Labels from the request. They are never rights.
    agent: str | None = None
    project: ProjectIdentity | None = None
    folder: str | None = None
    idempotency_key: str | None = None
    # When it was put in the caller's outbox, if it comes from there.
    queued_at: datetime | None = None

    def require(self, scope: Scope) -> None:
        if scope not in self.scopes:
            raise ForbiddenError(
                f"This token lacks the `{scope}` scope.", "Use a token that has it."
            )

    @property
    def memberships(self) -> list[Membership]:
        """Those that the token may reach as well."""
        only = self.only_vaults
        return [own for own in self.every_membership if only is None or own.vault in only]

    @property
    def personal(self) -> Membership:
        return self.every_membership[0]

    @property
    def confined_to(self) -> Membership | None:
        """The sealed vault that the token was made for. It is inside, wherever it is used."""
        others = [own for own in self.memberships if not own.personal]
        is_confined = self.only_vaults is not None and len(others) == 1 and others[0].sealed
        return others[0] if is_confined else None

    @property
    def may_open_seals(self) -> bool:
        return not (self.is_connector or self.confined_to)

    def vault_of(self, route: Route) -> Membership | None:
        return next((own for own in self.every_membership if own.name == route.vault), None)
