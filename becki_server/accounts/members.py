"""Who belongs to a vault. Changes take turns on the vault's row, so it always keeps an owner."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, update

from becki_core.model.errors import ConflictError, NotFoundError
from becki_server.accounts.caller import Membership, Role, User
from becki_server.accounts.grants import end_confinement, withdraw_vault
from becki_server.accounts.tables import memberships, routes, users, vault_invitations, vaults
from becki_server.accounts.vaults import create_vault, free_name
from becki_server.database.scrubs import ask_for_scrub


class Member(NamedTuple):
    user_id: int
    login: str
    membership: Membership


class Team:
    """A vault's members, who stay as they are until the transaction ends."""

    def __init__(self, connection: Connection, vault: int) -> None:
        self._connection, self.vault = connection, vault
        # The weaker lock, which lets memory be written meanwhile.
        locked = select(vaults.c.sealed).where(vaults.c.id == vault).with_for_update(key_share=True)
        self.is_sealed = bool(connection.scalar(locked))
        self.members = members_of(connection, vault)

    def find(self, login: str) -> Member | None:
        return next((own for own in self.members if own.login == login.lower()), None)

    def member(self, login: str) -> Member:
        if found := self.find(login):
            return found
        raise NotFoundError(
            "That user is no member of the vault.", "Take their address from the list of members."
        )

    def set_role(self, member: Member, role: Role) -> None:
        if role != Role.OWNER:
            self._require_another_owner(member)
            self._connection.execute(
                delete(vault_invitations).filter_by(vault=self.vault, invited_by=member.user_id)
            )
        own = update(memberships).filter_by(vault=self.vault, user_id=member.user_id)
        self._connection.execute(own.values(role=role))
        self.members = members_of(self._connection, self.vault)

    def remove(self, member: Member) -> None:
        """What they wrote stays."""
        self._require_another_owner(member)
        self._keep_sealed(member)
        self._let_go(member)

    def disband(self, by: User) -> None:
        """Deletes the vault with all that it holds."""
        for member in sorted(self.members):
            if member.user_id != by.id:
                self._keep_sealed(member)
            self._let_go(member)
        _delete_vault(self._connection, self.vault)

    def depends_on(self, member: Member) -> bool:
        owners = [own for own in self.members if own.membership.role == Role.OWNER]
        return owners == [member]

    def _require_another_owner(self, member: Member) -> None:
        if self.depends_on(member):
            raise ConflictError(
                f"{member.login} is the vault's only owner.",
                "Make another member an owner first, or delete the vault.",
            )

    def _keep_sealed(self, member: Member) -> None:
        """Their rules lead to an empty sealed vault of their own from now on.

        Without rules, the client's projects would be read into their personal vault, and their
        meetings with that client be shown to every agent.
        """
        connection, own = self._connection, {"vault": self.vault, "user_id": member.user_id}
        if self.is_sealed and connection.execute(select(routes).filter_by(**own)).first():
            name = free_name(connection, member.user_id, f"{member.membership.name}-private")
            private = create_vault(connection, member.user_id, name, sealed=True)
            connection.execute(update(routes).filter_by(**own).values(vault=private.vault))

    def _let_go(self, member: Member) -> None:
        if self.is_sealed:
            end_confinement(self._connection, self.vault, member.user_id)
        withdraw_vault(self._connection, self.vault, member.user_id)
        self._connection.execute(
            delete(memberships).filter_by(vault=self.vault, user_id=member.user_id)
        )


def _delete_vault(connection: Connection, vault: int) -> None:
    connection.execute(delete(vaults).where(vaults.c.id == vault))
    ask_for_scrub(connection, vault)


def members_of(connection: Connection, vault: int) -> list[Member]:
    found = connection.execute(
        select(memberships, users.c.login, vaults.c.sealed, vaults.c.personal_of)
        .select_from(memberships.join(users))
        .join(vaults, vaults.c.id == memberships.c.vault)
        .where(memberships.c.vault == vault)
        .order_by(memberships.c.role != Role.OWNER, users.c.login)
    )
    return [
        Member(
            own.user_id,
            own.login,
            Membership(vault, own.name, Role(own.role), own.personal_of is not None, own.sealed),
        )
        for own in found
    ]


def count_members(connection: Connection, of_vaults: Collection[int]) -> dict[int, int]:
    counted = select(memberships.c.vault, func.count()).where(memberships.c.vault.in_(of_vaults))
    return dict(connection.execute(counted.group_by(memberships.c.vault)).all())


def delete_user(connection: Connection, user: User, successors: Sequence[str] = ()) -> None:
    """With their tokens, consents, browser sessions, and the vaults that are theirs alone.

    A team's vault that has no other owner passes to the first successor who is a member.
    """
    own = select(memberships.c.vault).filter_by(user_id=user.id).order_by(memberships.c.vault)
    for team in [Team(connection, vault) for vault in connection.scalars(own).all()]:
        member = team.find(user.login)
        if team.members == [member]:
            _delete_vault(connection, team.vault)
        elif member and team.depends_on(member):
            heir = next((own for own in map(team.find, successors) if own and own != member), None)
            if heir is None:
                raise ConflictError(
                    f'{user.login} is the only owner of "{member.membership.name}",'
                    " a vault that others use.",
                    "Make another member an owner first, or delete that vault.",
                )
            team.set_role(heir, Role.OWNER)
    connection.execute(delete(users).where(users.c.id == user.id))
