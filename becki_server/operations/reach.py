"""Which vaults one call may see, and which of them takes a project's memory.

The personal vault lists the user's projects, also those whose memory goes elsewhere. So a project
has one name for its user, and a rule for its remote or folder holds when only that name is given.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from becki_core.model.errors import ForbiddenError
from becki_core.model.projects import ProjectIdentity
from becki_core.model.routes import PERSONAL, Route, route_for
from becki_core.model.rules import Rules
from becki_core.model.text import normalise
from becki_server.accounts.caller import Caller, Membership, Role
from becki_server.accounts.grants import named_vault
from becki_server.database.transactions import Database, Veil
from becki_server.vault.known_projects import (
    KnownProject,
    KnownProjects,
    known_projects,
    note_folder,
)
from becki_server.vault.ledger import writing
from becki_server.vault.projects import ensure_project, find_project
from becki_server.vault.rules import load_rules


@dataclass(frozen=True)
class Reach:
    caller: Caller
    # It names each row's vault, and hides what lies on the other side of a seal.
    database: Database
    # The personal one first.
    vaults: Sequence[Membership]
    # The sealed vault that the caller works in.
    inside: Membership | None = None
    projects: KnownProjects = field(default_factory=KnownProjects)
    # The one that the caller works in, as the personal vault has it.
    workplace: KnownProject | None = None
    # The personal vault's, which hold for what the user writes in any other.
    rules: Rules = field(default_factory=Rules)
    # Those of `projects` that lie on the other side of a seal.
    hidden: Collection[int] = ()

    def named(self, name: str) -> Membership:
        return named_vault(self.vaults, name)

    @property
    def default(self) -> Membership:
        if self.inside and self.inside in self.vaults:
            return self.inside
        if not self.vaults:
            raise ForbiddenError(
                "This token is limited to vaults that are closed to it here.",
                "Work in a folder of such a vault, or use another token.",
            )
        return self.vaults[0]

    @property
    def personal(self) -> Membership:
        for vault in self.vaults:
            if vault.personal:
                return vault
        raise ForbiddenError(
            "This belongs in the personal vault, which this token does not reach.",
            "Use a token that is not limited to other vaults.",
        )

    @property
    def keeps_workplace(self) -> bool:
        """Whether the personal vault has the caller's project, and no rule sends it elsewhere."""
        route = _workplace_route(self)
        return self.workplace is not None and (not route or route.vault == PERSONAL)

    def routes_workplace_to(self, vault: Membership) -> bool:
        route = _workplace_route(self)
        return route is not None and route.vault == vault.name

    def identity(self, name: str) -> ProjectIdentity:
        """The keys of the project that the user knows by this name."""
        if known := self.known(name):
            return known.identity
        return self._own(name) or ProjectIdentity(name)

    def personal_identity(self, name: str) -> ProjectIdentity:
        """Its name, unless a project across a seal has taken that of the caller's own."""
        known = self._named(name)
        return (known and known.id in self.hidden and self._own(name)) or ProjectIdentity(name)

    def require_behind_seal(self, name: str) -> None:
        """For a personal row, which only its project keeps from being seen outside."""
        if self.inside is None or (name and self.known(name)):
            return
        route = _workplace_route(self)
        is_own = self._own(name) if name else self.caller.project
        if not (is_own and route and route.vault == self.inside.name):
            raise ForbiddenError(
                "Inside a sealed vault, what is personal must be in a project routed to it.",
                "Name such a project, or for a preference leave `project` out.",
            )

    def destination(self, project: str) -> Membership:
        """Where the memory of the named project goes, or of the one that the caller works in."""
        routed = self.inside or self._routed(project)
        if routed is None:
            return self.default
        if routed not in self.vaults:
            # Never to another vault instead: that is what the rule is there to prevent.
            raise ForbiddenError(
                "This project's memory goes to a vault that is closed to you here.",
                "Work in the project's folder, with a token that reaches its vault.",
            )
        is_kept = routed.role == Role.READER and self.caller.personal in self.vaults
        return self.personal if is_kept else routed

    def source(self, project: str) -> Membership:
        """The vault that has most of that project's memory, among those that may be read."""
        routed = self.inside or self._routed(project)
        return routed if routed and routed in self.vaults else self.default

    def list_workplace(self) -> bool:
        """Before its memory goes elsewhere, so that its name alone will lead there too.

        Returns whether there was anything new to list.
        """
        identity, folder, known = self.caller.project, self.caller.folder, self.workplace
        if identity is None or self.rules.stops(identity) or not _workplace_route(self):
            return False
        wanted = {identity.remote, identity.root, folder} - {None}
        if known is None or not wanted <= {*known.remotes, *known.roots, *known.folders}:
            with writing(self.database, self.caller.personal.vault) as write:
                project = ensure_project(write, identity)
                if folder:
                    note_folder(write, project.id, folder)
            return True
        return False

    def known(self, name: str) -> KnownProject | None:
        """Two clients may each have an `api`, and neither's keys are to reach the other's vault."""
        known = self._named(name)
        if known is None or known.id not in self.hidden:
            return known
        if self._own(name):
            return self.workplace
        # From outside it stays known, so that a write to it is refused.
        return None if self.inside else known

    def _named(self, name: str) -> KnownProject | None:
        name = normalise(name)
        return next((own for own in self.projects if name in own.names), None)

    def _own(self, name: str) -> ProjectIdentity | None:
        own = self.caller.project
        return own if own and normalise(own.name) == normalise(name) else None

    def _routed(self, project: str) -> Membership | None:
        routes, known, own = self.caller.routes, self.known(project), self.caller.project
        is_own = self._own(project) is not None
        if not project or (known is self.workplace if known else is_own):
            route = _workplace_route(self)
        elif known:
            route = known.route(routes)
        else:
            route = route_for(routes, [project]) or self._route_of_a_teams(project)
            # A new topic, named from a folder that is no repository.
            route = route or (None if own else _workplace_route(self))
        return self.caller.vault_of(route) if route else None

    def _route_of_a_teams(self, name: str) -> Route | None:
        """A colleague has registered it, and the user knows it by no more than its name."""
        routed_to = {route.vault for route in self.caller.routes}
        for vault in (own for own in self.vaults if own.name in routed_to and not own.personal):
            with self.database.vault(vault.vault) as transaction:
                for known in known_projects(transaction):
                    if normalise(name) in known.names:
                        return known.route(self.caller.routes)
        return None


def find_reach(database: Database, caller: Caller) -> Reach:
    reach = Reach(caller, database, caller.memberships)
    if len(caller.every_membership) == 1:
        return reach
    with database.vault(caller.personal.vault, whole=True) as transaction:
        projects = known_projects(transaction)
        here = caller.project and find_project(transaction, caller.project)
        rules = load_rules(transaction)
    workplace = next((own for own in projects if here and own.id == here.id), None)
    reach = replace(reach, projects=projects, workplace=workplace, rules=rules)
    names = {own.vault: own.name for own in caller.memberships if not own.personal}
    if caller.opens_seals:
        return replace(reach, database=database.seen_as(names))

    inside = _sealed_workplace(reach)
    behind = [
        known.id
        for known, route in projects.routed(caller.routes)
        if route and route.sealed and (inside is None or route.vault == inside.name)
    ]
    veil = Veil(caller.personal.vault, behind, inside is not None) if inside or behind else None
    vaults = [
        own
        for own in caller.memberships
        if own.personal or (own == inside if inside else not own.sealed)
        # One client's token, in another client's folder, sees nothing of either.
        if caller.confined_to in (None, inside)
    ]
    hidden = {known.id for known in projects} - set(behind) if inside else set(behind)
    seen = database.seen_as(names, veil)
    return replace(reach, database=seen, vaults=vaults, inside=inside, hidden=hidden)


def _workplace_route(reach: Reach) -> Route | None:
    caller, known, own = reach.caller, reach.workplace, reach.caller.project
    names = [*(known.names if known else ()), *([own.name] if own else ())]
    remotes = [*(known.remotes if known else ()), *([own.remote] if own and own.remote else ())]
    folders = [*(known.folders if known else ()), *([caller.folder] if caller.folder else ())]
    return route_for(caller.routes, names, remotes, folders)


def _sealed_workplace(reach: Reach) -> Membership | None:
    """A connector has no folder, and is inside a sealed vault only by its consent."""
    caller = reach.caller
    route = None if caller.is_connector else _workplace_route(reach)
    if route and route.sealed:
        return caller.vault_of(route)
    return caller.confined_to
