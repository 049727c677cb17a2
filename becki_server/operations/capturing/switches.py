"""Keeping things out of the vault: pause, ignore rules, project switches, and purging."""

import zlib
from dataclasses import asdict, replace
from typing import Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model.errors import InvalidInputError
from becki_core.model.routes import RoutedProject
from becki_core.model.rules import Rules
from becki_server.accounts.caller import Scope
from becki_server.database.jobs import defer
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.vault.idempotency import Outcome
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.projects import ensure_project
from becki_server.vault.purging import count_contents, drop_if_unused, purge_some
from becki_server.vault.retention import RETENTION_TASK
from becki_server.vault.rules import RuleKind, add_rule, load_rules, remove_rule


class ListArguments(Arguments):
    vault: Name = ""


def list_rules(call: Call, _: ListArguments) -> dict[str, Any]:
    with call.read() as transaction:
        return _shown(call, load_rules(transaction))


def _shown(call: Call, rules: Rules) -> dict[str, Any]:
    """Routing rules name sealed vaults, so only the user is told them."""
    caller = call.caller
    if not (call.membership.personal and caller.opens_seals and caller.routes):
        return asdict(rules)
    # Where a project goes has changed with them, so the user's machine must compare afresh.
    roles = [(own.vault, own.role) for own in caller.every_membership]
    mark = zlib.crc32(repr((caller.routes, roles)).encode())
    routed = [
        RoutedProject(own.name, *map(sorted, (own.remotes, own.roots, own.folders)))
        for own, route in sorted(
            call.reach.projects.routed(caller.routes), key=lambda own: own[0].id
        )
        if route
    ]
    stamp = f"{rules.stamp}.{mark:x}"
    return asdict(replace(rules, stamp=stamp, routes=caller.routes, routed=routed))


class RuleArguments(ListArguments):
    kind: RuleKind
    value: Name = Field("", description="A path, a pattern, days, or `folder/subfolder`.")
    project: Name = Field("", description="For `project`, `code` and `mapping`.")
    on: bool = Field(True, description="False removes the rule.")


def set_rule(call: Call, arguments: RuleArguments) -> dict[str, Any]:
    kind = arguments.kind
    is_switch = kind in (RuleKind.PROJECT, RuleKind.CODE)
    needs_project = is_switch or (kind == RuleKind.MAPPING and arguments.on)
    if needs_project and not arguments.project:
        raise InvalidInputError(f"A `{kind}` rule needs `project`.", "Add it.")
    if not (is_switch or kind == RuleKind.PAUSE or arguments.value):
        raise InvalidInputError(f"A `{kind}` rule needs `value`.", "Add it.")

    def act(write: VaultWrite) -> Outcome:
        value, project = "" if kind == RuleKind.PAUSE else arguments.value, None
        if needs_project:
            # A project can be switched off before anything has been read from it.
            identity = call.identity(arguments.project)
            own = (
                ensure_project(write, identity)
                if arguments.on
                else call.get_project(write, identity.name)
            )
            value, project = own.name if is_switch else value, own.id
        if arguments.on:
            add_rule(write, kind, value, project)
            if kind == RuleKind.KEEP:
                defer(write, RETENTION_TASK)
        else:
            remove_rule(write, kind, value)
            if project and kind == RuleKind.PROJECT:
                drop_if_unused(write, project)
        return {}

    with call.write() as write:
        call.once(write, act)
        with write.veiled():
            return _shown(call, load_rules(write))


class PurgeArguments(ListArguments):
    project: Name = Field(min_length=1)
    only: Literal["code"] | None = None
    confirmed: bool = Field(False, description="Without it, nothing is deleted.")


class PurgeReply(TypedDict):
    project: str
    # What it holds: sources by kind, and `stated` and `inferred` entries.
    contents: dict[str, int]
    # Each call deletes some. Call again while this is true.
    more: bool


def purge(call: Call, arguments: PurgeArguments) -> PurgeReply:
    with call.write() as write:
        project = call.get_project(write, arguments.project)
        contents = count_contents(write, project.id)
        if arguments.confirmed and not arguments.only:
            # Or another machine would fill it again.
            add_rule(write, RuleKind.PROJECT, project.name, project.id)
        more = arguments.confirmed and purge_some(write, project.id, arguments.only)
    return PurgeReply(project=project.name, contents=contents, more=more)


LIST_RULES = Operation(
    name="rules",
    title="List the rules",
    description="Whether the vault is paused, its ignore rules, and its projects' switches.",
    arguments=ListArguments,
    reply=Rules,
    scope=Scope.READ,
    perform=list_rules,
    place=Place.DEFAULT,
)

SET_RULE = Operation(
    name="rules/set",
    title="Add or remove a rule",
    description="It holds from now on, for every way in. What is already stored stays.",
    arguments=RuleArguments,
    reply=Rules,
    scope=Scope.ADMIN,
    perform=set_rule,
    place=Place.DEFAULT,
)

PURGE = Operation(
    name="projects/purge",
    title="Empty a project",
    description="Count what a project holds, or switch it off and delete that.",
    arguments=PurgeArguments,
    reply=PurgeReply,
    scope=Scope.ADMIN,
    perform=purge,
    # What a team has is deleted only by an owner who names its vault.
    place=Place.PERSONAL,
    destructive=True,
)
