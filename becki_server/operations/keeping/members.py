"""Inviting people to a vault, joining it, roles, and leaving."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model.errors import ConflictError
from becki_core.model.times import timestamp
from becki_server.accounts import joining
from becki_server.accounts.caller import Role, Scope
from becki_server.accounts.grants import named_vault
from becki_server.accounts.members import members_of
from becki_server.operations.arguments import Arguments, Name, RowId, one_of
from becki_server.operations.call import Call
from becki_server.operations.keeping.vaults import (
    OneVault,
    VaultName,
    hold_team,
    require_in_person,
    require_unlimited,
    shared_vault,
)
from becki_server.operations.operation import Operation, Place

JOIN_PATH = "/join"

_Role = Annotated[Role, one_of("role", tuple(Role))]


class MemberSummary(TypedDict):
    user: str
    role: str


class InvitationSummary(TypedDict):
    id: str
    role: str
    expires_at: str


class MemberList(TypedDict):
    members: list[MemberSummary]
    # The open ones. Only an owner is told them.
    invitations: list[InvitationSummary]


def list_members(call: Call, arguments: OneVault) -> MemberList:
    vault = named_vault(call.reach.vaults, arguments.vault)
    with call.services.database.service() as connection:
        members = members_of(connection, vault.vault)
        is_owner = vault.role == Role.OWNER
        waiting = joining.open_invitations(connection, vault.vault) if is_owner else []
    return MemberList(
        members=[MemberSummary(user=own.login, role=own.membership.role) for own in members],
        invitations=[
            InvitationSummary(id=own.id, role=own.role, expires_at=timestamp(own.expires_at))
            for own in waiting
        ],
    )


class InviteArguments(OneVault):
    role: _Role = Role.WRITER


class NewInvitation(InvitationSummary):
    url: str


def invite(call: Call, arguments: InviteArguments) -> NewInvitation:
    configuration = call.services.configuration
    vault = shared_vault(call, arguments.vault, "shared")
    if configuration.is_local:
        raise ConflictError(
            "This vault is on your own machine, where nobody else can reach it.",
            "A team needs a hosted server: sign in to one with `becki login URL`.",
        )
    with call.services.database.service() as connection:
        team = hold_team(connection, call, vault, Scope.ADMIN)
        made = joining.invite(connection, team, call.caller.user, arguments.role)
    return NewInvitation(
        id=made.id,
        url=f"{configuration.public_url}{JOIN_PATH}?invitation={made.secret}",
        role=arguments.role,
        expires_at=timestamp(made.expires_at),
    )


class UninviteArguments(OneVault):
    id: RowId


class Withdrawn(TypedDict):
    withdrawn: str


def uninvite(call: Call, arguments: UninviteArguments) -> Withdrawn:
    vault = shared_vault(call, arguments.vault, "shared")
    with call.services.database.service() as connection:
        hold_team(connection, call, vault, Scope.ADMIN)
        joining.withdraw_invitation(connection, vault.vault, arguments.id)
    return Withdrawn(withdrawn=arguments.id)


class JoinArguments(Arguments):
    meant_when_empty = ()
    # It is a secret, so it is kept from the screen that would refuse it, and from all else.
    link: Name = Field(min_length=1, exclude=True, repr=False)
    name: VaultName | None = Field(None, description="Default: what the inviter calls it.")


class Joined(TypedDict):
    vault: str
    role: str
    sealed: NotRequired[bool]


def join(call: Call, arguments: JoinArguments) -> Joined:
    caller, most = call.caller, call.services.configuration.user_vaults
    require_unlimited(caller)
    with call.services.database.service() as connection:
        vault = joining.join(connection, arguments.link, caller.user, arguments.name or "", most)
        reply = Joined(vault=vault.name, role=vault.role)
        if vault.sealed:
            require_in_person(caller, "join a sealed vault")
            reply["sealed"] = True
    return reply


class MemberArguments(OneVault):
    user: Name = Field(min_length=1, description="A member's e-mail address.")


class RoleArguments(MemberArguments):
    role: _Role


def set_role(call: Call, arguments: RoleArguments) -> MemberSummary:
    vault = shared_vault(call, arguments.vault, "shared")
    with call.services.database.service() as connection:
        team = hold_team(connection, call, vault, Scope.ADMIN)
        member = team.member(arguments.user)
        team.set_role(member, arguments.role)
    return MemberSummary(user=member.login, role=arguments.role)


class RemovedMember(TypedDict):
    removed: str


def remove_member(call: Call, arguments: MemberArguments) -> RemovedMember:
    vault = shared_vault(call, arguments.vault, "shared or left")
    is_leaving = arguments.user.lower() == call.caller.user.login
    with call.services.database.service() as connection:
        team = hold_team(connection, call, vault, Scope.READ if is_leaving else Scope.ADMIN)
        member = team.member(arguments.user)
        team.remove(member)
    return RemovedMember(removed=member.login)


LIST_MEMBERS = Operation(
    name="vaults/members",
    title="List a vault's members",
    description="With their roles, and for an owner the open invitations.",
    arguments=OneVault,
    reply=MemberList,
    scope=Scope.ADMIN,
    perform=list_members,
    place=Place.ACCOUNT,
)

INVITE = Operation(
    name="vaults/invite",
    title="Invite to a vault",
    description="The link is in this reply alone. It works once, for any user of this server.",
    arguments=InviteArguments,
    reply=NewInvitation,
    scope=Scope.ADMIN,
    perform=invite,
    place=Place.ACCOUNT,
)

UNINVITE = Operation(
    name="vaults/uninvite",
    title="Withdraw an invitation",
    description="Its link stops working at once.",
    arguments=UninviteArguments,
    reply=Withdrawn,
    scope=Scope.ADMIN,
    perform=uninvite,
    place=Place.ACCOUNT,
)

JOIN = Operation(
    name="vaults/join",
    title="Join a vault",
    description="A name that the caller has already gets a number. Joining again changes nothing.",
    arguments=JoinArguments,
    reply=Joined,
    scope=Scope.ADMIN,
    perform=join,
    place=Place.ACCOUNT,
)

SET_ROLE = Operation(
    name="vaults/role",
    title="Change a member's role",
    description="For owners. A vault always keeps one.",
    arguments=RoleArguments,
    reply=MemberSummary,
    scope=Scope.ADMIN,
    perform=set_role,
    place=Place.ACCOUNT,
)

REMOVE_MEMBER = Operation(
    name="vaults/remove",
    title="Remove a member, or leave",
    description="It holds from their next request. What they wrote stays.",
    arguments=MemberArguments,
    reply=RemovedMember,
    scope=Scope.ADMIN,
    perform=remove_member,
    place=Place.ACCOUNT,
)
