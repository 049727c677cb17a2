"""Invitations to a vault: links that work once, for whichever user has one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from becki_core.model.errors import NotFoundError, QuotaExceededError
from becki_server.accounts.caller import Membership, Role, User
from becki_server.accounts.invitations import LIFETIME
from becki_server.accounts.members import Team, members_of
from becki_server.accounts.tables import vault_invitations
from becki_server.accounts.vaults import add_member, free_name, require_room
from becki_server.database.ids import hash_secret, new_id, new_secret

_MOST_MEMBERS = 200
_MOST_INVITATIONS = 50
_SECRET = re.compile(r"becki_vi_[A-Za-z0-9]+")
_is_unexpired = vault_invitations.c.expires_at > func.now()
_is_unused = vault_invitations.c.used_by.is_(None)


class Invitation(NamedTuple):
    id: str
    secret: str
    expires_at: datetime


class Offer(NamedTuple):
    """What a link would give one user, or what they have already."""

    invitation: str
    inviter: str
    membership: Membership
    is_member: bool


def invite(connection: Connection, team: Team, owner: User, role: Role) -> Invitation:
    """An open one holds a place, so that whoever is invited finds room."""
    waiting = len(open_invitations(connection, team.vault))
    if waiting >= _MOST_INVITATIONS:
        raise QuotaExceededError(
            f"The vault has {_MOST_INVITATIONS} open invitations.", "Withdraw one first."
        )
    if len(team.members) + waiting >= _MOST_MEMBERS:
        raise QuotaExceededError(
            f"A vault can have {_MOST_MEMBERS} members, counting those who are invited.",
            "Remove one, or withdraw an invitation.",
        )
    secret = new_secret("vi")
    made = insert(vault_invitations).values(
        id=new_id("i"),
        hash=hash_secret(secret),
        vault=team.vault,
        role=role,
        invited_by=owner.id,
        expires_at=func.now() + LIFETIME,
    )
    stored = connection.execute(made.returning(vault_invitations)).one()
    return Invitation(stored.id, secret, stored.expires_at)


def open_invitations(connection: Connection, vault: int) -> Sequence[Row[*tuple[Any, ...]]]:
    own = select(vault_invitations).filter_by(vault=vault).where(_is_unexpired, _is_unused)
    return connection.execute(own.order_by(vault_invitations.c.expires_at)).all()


def withdraw_invitation(connection: Connection, vault: int, invitation: str) -> None:
    own = delete(vault_invitations).filter_by(vault=vault, id=invitation).where(_is_unused)
    if not connection.execute(own).rowcount:
        raise NotFoundError(
            "There is no such open invitation.", "Take its `id` from the list of members."
        )


def read_offer(connection: Connection, link: str, user: User) -> Offer:
    secret = match[0] if (match := _SECRET.search(link)) else ""
    own = select(vault_invitations).filter_by(hash=hash_secret(secret)).where(_is_unexpired)
    found = connection.execute(own).first()
    members = {own.user_id: own for own in members_of(connection, found.vault)} if found else {}
    if not found or found.used_by not in (None, user.id) or found.invited_by not in members:
        raise NotFoundError(
            "This invitation is used, expired or withdrawn, or is for another server.",
            "Check that you have the whole link, or ask for a new one.",
        )
    inviter = members[found.invited_by]
    if member := members.get(user.id):
        return Offer(found.id, inviter.login, member.membership, is_member=True)
    name, sealed = inviter.membership.name, inviter.membership.sealed
    offered = Membership(found.vault, name, Role(found.role), personal=False, sealed=sealed)
    return Offer(found.id, inviter.login, offered, is_member=False)


def join(connection: Connection, link: str, user: User, name: str, most_vaults: int) -> Membership:
    """A member keeps their role, and leaves the link for whom it was meant."""
    Team(connection, read_offer(connection, link, user).membership.vault)
    # Again, now that nobody else can use or withdraw it.
    offer = read_offer(connection, link, user)
    if not offer.is_member:
        offered = offer.membership
        require_room(connection, user.id, most_vaults)
        name = free_name(connection, user.id, name or offered.name)
        add_member(connection, offered.vault, user.id, name, offered.role)
        connection.execute(
            update(vault_invitations).filter_by(id=offer.invitation).values(used_by=user.id)
        )
        return replace(offered, name=name)
    return offer.membership
