"""Who is calling, and what they may do."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from becki_core.model.errors import ForbiddenError, NotFoundError
from becki_core.model.projects import ProjectIdentity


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


@dataclass(frozen=True)
class Caller:
    user: User
    scopes: frozenset[str]
    # The vaults that both the user and the token may reach, the personal one first.
    memberships: list[Membership]
    only_vaults: list[int] | None = None
    # It came through OAuth, and `agent` is the name of the client that the user consented to.
    is_connector: bool = False
    # The id of the install token that it came with, if it did.
    install_token: str | None = None
    # It is the graph page.
    is_page: bool = False
    # Labels from the request. They are never rights.
    agent: str | None = None
    project: ProjectIdentity | None = None
    idempotency_key: str | None = None
    # When it was put in the caller's outbox, if it comes from there.
    queued_at: datetime | None = None

    def require(self, scope: Scope) -> None:
        if scope not in self.scopes:
            raise ForbiddenError(
                f"This token lacks the `{scope}` scope.", "Use a token that has it."
            )

    def membership(self, name: str | None, scope: Scope) -> Membership:
        """The named vault, or else the default one, if the caller may use it in this way."""
        self.require(scope)
        for membership in self.memberships:
            if name is None or membership.name.casefold() == name.casefold():
                if scope != Scope.READ and membership.role == Role.READER:
                    raise ForbiddenError(
                        f'You may only read the vault "{membership.name}".',
                        "Ask its owner for the writer role.",
                    )
                return membership
        known = ", ".join(membership.name for membership in self.memberships) or "none"
        raise NotFoundError(
            "There is no such vault.", f"Leave `vault` out, or name one of: {known}."
        )
