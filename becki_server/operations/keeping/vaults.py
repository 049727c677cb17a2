"""Listing, making, naming, sealing and deleting vaults."""

import unicodedata
from collections import Counter
from typing import Annotated, NotRequired

from pydantic import AfterValidator, Field
from sqlalchemy import Connection
from typing_extensions import TypedDict

from becki_core.model.errors import ForbiddenError, InvalidInputError, NotFoundError
from becki_core.model.headers import SEALS
from becki_core.model.text import normalise
from becki_server.accounts import vaults
from becki_server.accounts.caller import Caller, Membership, Scope
from becki_server.accounts.grants import named_vault
from becki_server.accounts.members import Team, count_members
from becki_server.database.deadlocks import again_after_deadlock
from becki_server.operations.arguments import Arguments, Name, at_most
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.vault.known_projects import KnownProject
from becki_server.vault.ledger import writing
from becki_server.vault.purging import count_contents
from becki_server.vault.rules import RuleKind, add_rule

NAME_CHARACTERS = 60


def _one_line(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not normalise(name) or any(unicodedata.category(own) == "Cc" for own in name):
        raise InvalidInputError("That cannot be a vault's name.", "Use letters, digits and spaces.")
    return name


VaultName = Annotated[str, at_most(NAME_CHARACTERS), AfterValidator(_one_line)]


class OneVault(Arguments):
    vault: Name = Field(min_length=1)


def shared_vault(call: Call, name: str, deed: str) -> Membership:
    vault = named_vault(call.reach.vaults, name)
    if vault.personal:
        raise InvalidInputError(
            f"The personal vault cannot be {deed}.", "Make another with `becki vaults create`."
        )
    return vault


def hold_team(connection: Connection, call: Call, vault: Membership, needs: Scope) -> Team:
    """The caller's role is read again, since two owners may be removing each other."""
    team = Team(connection, vault.vault)
    own = team.find(call.caller.user.login)
    if own is None:
        raise NotFoundError("You are no longer a member of that vault.", "Ask for an invitation.")
    own.membership.require(needs)
    return team


def require_unlimited(caller: Caller) -> None:
    if caller.only_vaults is not None:
        raise ForbiddenError(
            "This token is limited to some vaults, so it cannot add one.",
            "Use a token that is not, or the account page.",
        )


def require_in_person(caller: Caller, deed: str) -> None:
    if not caller.opens_seals:
        raise ForbiddenError(
            f"Only the user in person may {deed}.",
            f"Use `becki vaults` or the account page, or send `{SEALS}: open`.",
        )


class RoutingRule(TypedDict):
    kind: str
    value: str


class VaultSummary(TypedDict):
    name: str
    role: str
    personal: NotRequired[bool]
    sealed: NotRequired[bool]
    members: int
    # The caller's own.
    routes: list[RoutingRule]


class VaultList(TypedDict):
    vaults: list[VaultSummary]


def list_vaults(call: Call, _: Arguments) -> VaultList:
    with call.services.database.service() as connection:
        sizes = count_members(connection, [vault.vault for vault in call.reach.vaults])
    summaries = []
    for vault in call.reach.vaults:
        summary = VaultSummary(
            name=vault.name,
            role=vault.role,
            members=sizes.get(vault.vault, 0),
            routes=[
                RoutingRule(kind=route.kind, value=route.value)
                for route in call.caller.routes
                if route.vault == vault.name
            ],
        )
        if vault.personal:
            summary["personal"] = True
        if vault.sealed:
            summary["sealed"] = True
        summaries.append(summary)
    return VaultList(vaults=summaries)


class CreateArguments(Arguments):
    name: VaultName
    sealed: bool = Field(False, description="Only an agent that works in it sees it.")


class NamedVault(TypedDict):
    vault: str


def create_vault(call: Call, arguments: CreateArguments) -> NamedVault:
    require_unlimited(call.caller)
    user = call.caller.user.id
    with call.services.database.service() as connection:
        vaults.require_room(connection, user, call.services.configuration.user_vaults)
        vaults.create_vault(connection, user, arguments.name, sealed=arguments.sealed)
    return NamedVault(vault=arguments.name)


class UpdateArguments(OneVault):
    name: VaultName | None = Field(None, description="The caller's own name for it.")
    sealed: bool | None = Field(None, description="For every member. It needs an owner.")


def update_vault(call: Call, arguments: UpdateArguments) -> NamedVault:
    vault, sealed = shared_vault(call, arguments.vault, "renamed or sealed"), arguments.sealed
    with call.services.database.service() as connection:
        team = hold_team(connection, call, vault, Scope.READ if sealed is None else Scope.ADMIN)
        if team.is_sealed and sealed is False:
            require_in_person(call.caller, "unseal a vault")
        if arguments.name:
            vaults.rename_vault(connection, vault.vault, call.caller.user.id, arguments.name)
        if sealed is not None:
            vaults.set_seal(connection, vault.vault, sealed=sealed)
    return NamedVault(vault=arguments.name or vault.name)


class DeleteArguments(OneVault):
    confirmed: bool = Field(False, description="Without it, nothing is deleted.")


class Deletion(TypedDict):
    vault: str
    # Sources by kind, `stated` and `inferred` entries, and `skill`.
    contents: dict[str, int]
    members: int
    deleted: bool
    # The caller's projects in a sealed vault. They would else be read into the personal one.
    switched_off: NotRequired[list[str]]
    # What the personal vault has of those projects. It stays, and every agent then sees it.
    unsealed: NotRequired[dict[str, int]]


@again_after_deadlock
def delete_vault(call: Call, arguments: DeleteArguments) -> Deletion:
    vault, database = shared_vault(call, arguments.vault, "deleted"), call.services.database
    vault.require(Scope.ADMIN)
    with database.vault(vault.vault) as transaction:
        contents = count_contents(transaction)
    with database.service() as connection:
        members = count_members(connection, [vault.vault]).get(vault.vault, 0)
    reply = Deletion(
        vault=vault.name, contents=contents, members=members, deleted=arguments.confirmed
    )
    behind = _behind_seal(call, vault)
    if behind:
        reply["switched_off"] = sorted(project.name for project in behind)
        with database.vault(call.caller.personal.vault, whole=True) as transaction:
            kept = (Counter(count_contents(transaction, project.id)) for project in behind)
            if unsealed := sum(kept, Counter[str]()):
                require_in_person(call.caller, "take their own meetings from behind a seal")
                reply["unsealed"] = dict(unsealed)
    if arguments.confirmed:
        if behind:
            with writing(database, call.caller.personal.vault) as write:
                for project in behind:
                    add_rule(write, RuleKind.PROJECT, project.name, project.id)
        # Under the vault's lock, so that no write is caught half way.
        with writing(database, vault.vault) as write, write.as_service() as connection:
            hold_team(connection, call, vault, Scope.ADMIN).disband(call.caller.user)
    return reply


def _behind_seal(call: Call, vault: Membership) -> list[KnownProject]:
    return [
        project
        for project in call.reach.projects
        if (route := project.route(call.caller.routes))
        and route.sealed
        and route.vault == vault.name
    ]


LIST_VAULTS = Operation(
    name="vaults",
    title="List vaults",
    description="Those that this call sees, each with the caller's role and routing rules.",
    arguments=Arguments,
    reply=VaultList,
    scope=Scope.READ,
    perform=list_vaults,
    place=Place.ACCOUNT,
)

CREATE_VAULT = Operation(
    name="vaults/create",
    title="Make a vault",
    description="An empty one, for a team or a client. The caller is its owner.",
    arguments=CreateArguments,
    reply=NamedVault,
    scope=Scope.ADMIN,
    perform=create_vault,
    place=Place.ACCOUNT,
)

UPDATE_VAULT = Operation(
    name="vaults/update",
    title="Rename or seal a vault",
    description="The name changes for the caller alone, and the seal for every member.",
    arguments=UpdateArguments,
    reply=NamedVault,
    scope=Scope.ADMIN,
    perform=update_vault,
    place=Place.ACCOUNT,
)

DELETE_VAULT = Operation(
    name="vaults/delete",
    title="Delete a vault",
    description="Count what it holds, or delete it for every member. For its owners.",
    arguments=DeleteArguments,
    reply=Deletion,
    scope=Scope.ADMIN,
    perform=delete_vault,
    place=Place.ACCOUNT,
    destructive=True,
)
