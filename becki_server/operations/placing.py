"""Noticing that a project's memory goes to another vault from now on, and starting its move.

Every call of the user's looks, so it does not matter what made the change: a rule, a new remote
or folder, or a new role.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from becki_core.model.rules import Rules
from becki_server.accounts.caller import Caller, Membership, Role
from becki_server.accounts.moves import set_moves
from becki_server.accounts.tokens import in_person
from becki_server.database.jobs import defer
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.vault.known_projects import KnownProject, KnownProjects, Placement, known_projects
from becki_server.vault.ledger import VaultWrite, writing
from becki_server.vault.moving.projects import counterpart, note_placement
from becki_server.vault.moving.selection import count_movable
from becki_server.vault.rules import load_rules

MOVING_TASK = "moving"


@dataclass(frozen=True)
class Placing:
    project: KnownProject
    # None if no rule matches.
    target: Membership | None

    @property
    def placement(self) -> Placement | None:
        return _placement(self.target) if self.target else None

    @property
    def shared_target(self) -> int | None:
        """The vault that must have the project, as the user's machine will look for it there."""
        own = self.target
        return own.vault if own and own.role != Role.READER and not own.personal else None


def placings(caller: Caller, projects: KnownProjects, rules: Rules) -> list[Placing]:
    return [Placing(*own) for own in _targets(caller, projects, rules)]


def outdated(caller: Caller, projects: KnownProjects, rules: Rules) -> list[Placing]:
    """Every call asks, so no more is made than is returned."""
    placed = {own.vault: _placement(own) for own in caller.every_membership}
    return [
        Placing(own, target)
        for own, target in ([] if rules.paused else _targets(caller, projects, rules))
        if own.placement != (target and placed[target.vault])
    ]


def _targets(
    caller: Caller, projects: KnownProjects, rules: Rules
) -> list[tuple[KnownProject, Membership | None]]:
    """Of a project that is switched off, not even the name goes anywhere."""
    vaults, off = {own.name: own for own in caller.every_membership}, set(rules.projects)
    return [
        (own, vaults.get(route.vault) if route else None)
        for own, route in projects.routed(caller.routes)
        if own.name not in off
    ]


def _placement(target: Membership) -> Placement:
    return Placement(target.vault, target.role != Role.READER)


def read_registry(personal: VaultTransaction) -> tuple[KnownProjects, Rules]:
    return known_projects(personal), load_rules(personal)


def follow_routes(database: Database, caller: Caller) -> None:
    personal = caller.personal.vault

    def due(transaction: VaultTransaction) -> list[Placing]:
        # The rules that came with the caller may be a moment old.
        with transaction.as_service() as connection:
            now = in_person(connection, caller.user)
        return outdated(now, *read_registry(transaction))

    with database.vault(personal, whole=True) as transaction:
        prepared = due(transaction)
    if not prepared:
        return
    make_counterparts(database, prepared)
    with writing(database, personal) as write:
        for own in (own for own in due(write) if own in prepared):
            before = own.project.placement
            # What falls from one rule to a wider one was never meant for that one's vault.
            is_meant = own.shared_target and (not before or before.target == own.shared_target)
            has_memory = is_meant and count_movable(write, own.project.id)
            place(write, caller, own, [personal] if has_memory else [])


def make_counterparts(database: Database, due: Sequence[Placing]) -> None:
    for own in due:
        if own.shared_target:
            with writing(database, own.shared_target) as write:
                counterpart(write, own.project)


def place(personal: VaultWrite, caller: Caller, own: Placing, origins: Sequence[int]) -> None:
    note_placement(personal, own.project.id, own.placement)
    target = own.target or caller.personal
    with personal.as_service() as connection:
        set_moves(connection, caller.user.id, own.project.id, origins, target.vault)
    if origins:
        defer(personal, MOVING_TASK)
