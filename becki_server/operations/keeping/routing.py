"""Adding and removing the rules that send a project's memory to a vault."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model.errors import ConflictError, ForbiddenError
from becki_core.model.headers import SEALS
from becki_core.model.routes import Route, RouteKind, route_value
from becki_server.accounts.caller import Role, Scope
from becki_server.accounts.grants import named_vault
from becki_server.accounts.moves import is_unshared, moves_of
from becki_server.accounts.routes import add_route, remove_route, require_room
from becki_server.operations.arguments import Arguments, Name, one_of
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.operations.placing import (
    Placing,
    follow_routes,
    make_counterparts,
    place,
    placings,
)
from becki_server.vault.ledger import writing
from becki_server.vault.moving.departures import inherit_forgetting
from becki_server.vault.moving.selection import count_movable
from becki_server.vault.projects import find_project
from becki_server.vault.rules import load_rules


class RouteArguments(Arguments):
    kind: Annotated[RouteKind, one_of("kind of routing rule", tuple(RouteKind))]
    value: Name = Field(
        min_length=1, description="A remote or its first parts, an absolute folder, or a pattern."
    )


class AddArguments(RouteArguments):
    vault: Name = Field(min_length=1)
    confirmed: bool = Field(False, description="Without it, nothing is added or moved.")


class Affected(TypedDict):
    project: str
    # What moves, unless an ignore rule keeps it: sources by kind, `stated` and `inferred` entries.
    contents: dict[str, int]


class AddReply(TypedDict):
    vault: str
    kind: str
    value: str
    projects: list[Affected]
    added: bool


@dataclass(frozen=True)
class _Plan:
    placing: Placing
    # What would leave each vault.
    contents: dict[int, dict[str, int]]

    def shown(self) -> Affected:
        total: dict[str, int] = {}
        for kind, count in (own for held in self.contents.values() for own in held.items()):
            total[kind] = total.get(kind, 0) + count
        return Affected(project=self.placing.project.name, contents=total)


def add(call: Call, arguments: AddArguments) -> AddReply:
    caller, target = call.caller, named_vault(call.reach.vaults, arguments.vault)
    _require_whole_view(call)
    value = route_value(arguments.kind, arguments.value)
    rule = Route(arguments.kind, value, target.name, target.sealed)
    others = [own for own in caller.routes if (own.kind, own.value) != (rule.kind, rule.value)]
    require_room(len(others))
    after = replace(caller, routes=[*others, rule])
    plans = [
        _plan(call, own)
        for own in placings(after, call.reach.projects, call.reach.rules)
        if own.project.route(after.routes) == rule
    ]
    if arguments.confirmed:
        _apply(call, rule, target.vault, plans)
    return AddReply(
        vault=target.name,
        kind=rule.kind,
        value=value,
        projects=sorted((plan.shown() for plan in plans), key=lambda own: own["project"]),
        added=arguments.confirmed,
    )


def _plan(call: Call, placing: Placing) -> _Plan:
    """From the personal vault, and from one that had the project and that nobody else is in."""
    caller, database, known = call.caller, call.services.database, placing.project
    if placing.target is None or placing.target.role == Role.READER:
        return _Plan(placing, {})
    route = known.route(caller.routes)
    former = route and caller.vault_of(route)
    with database.service() as connection:
        origins = {caller.personal.vault, *([former.vault] if former else [])}
        origins |= {
            own.origin for own in moves_of(connection, caller.user.id) if own.project == known.id
        }
        origins = {own for own in origins - {placing.target.vault} if is_unshared(connection, own)}
    contents = {}
    for origin in origins:
        with database.vault(origin) as transaction:
            if origin == caller.personal.vault:
                contents[origin] = count_movable(transaction, known.id)
            elif there := find_project(transaction, known.identity):
                contents[origin] = count_movable(transaction, there.id)
    return _Plan(placing, contents)


def _apply(call: Call, rule: Route, target: int, plans: list[_Plan]) -> None:
    caller, database, personal = call.caller, call.services.database, call.caller.personal.vault
    if any(held for plan in plans for held in plan.contents.values()):
        with database.vault(target) as transaction:
            if call.reach.rules.paused or load_rules(transaction).paused:
                raise ConflictError(
                    "Nothing can move while Becki, or that vault, is paused.",
                    "Run `becki resume`, and add the rule again.",
                )
    make_counterparts(database, [plan.placing for plan in plans])
    for origin in {own for plan in plans for own in plan.contents} - {personal}:
        inherit_forgetting(database, origin, personal)
    with writing(database, personal) as write:
        with write.as_service() as connection:
            add_route(connection, caller.user.id, rule, target)
        for plan in plans:
            held = dict(plan.contents)
            if personal in held:  # A write may have come since it was counted.
                held[personal] = count_movable(write, plan.placing.project.id)
            place(write, caller, plan.placing, [own for own in held if held[own]])


class RemoveReply(TypedDict):
    removed: bool


def remove(call: Call, arguments: RouteArguments) -> RemoveReply:
    _require_whole_view(call)
    caller, database = call.caller, call.services.database
    value = route_value(arguments.kind, arguments.value)
    with database.service() as connection:
        removed = remove_route(connection, caller.user.id, arguments.kind, value)
    follow_routes(database, caller)
    return RemoveReply(removed=removed)


def _require_whole_view(call: Call) -> None:
    """One rule can take a project from another, and so from a vault that is not seen here."""
    if call.caller.confined_to or len(call.reach.vaults) < len(call.caller.every_membership):
        raise ForbiddenError(
            "Only a caller that reaches all of the user's vaults may change the routing rules.",
            f"Use `becki vaults`, or send `{SEALS}: open` with a token that is not limited.",
        )


ADD_ROUTE = Operation(
    name="routes/add",
    title="Add a routing rule",
    description=(
        "Count what the matching projects would bring, or send their memory to this vault from now"
        " on and begin to move what they have. A rule of the same kind and value is replaced."
    ),
    arguments=AddArguments,
    reply=AddReply,
    scope=Scope.ADMIN,
    perform=add,
    place=Place.ACCOUNT,
)

REMOVE_ROUTE = Operation(
    name="routes/remove",
    title="Remove a routing rule",
    description="What it has sent to its vault stays there.",
    arguments=RouteArguments,
    reply=RemoveReply,
    scope=Scope.ADMIN,
    perform=remove,
    place=Place.ACCOUNT,
)
