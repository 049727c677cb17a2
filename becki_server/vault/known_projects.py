"""All that a vault's projects are known by, which is what routing rules are held against."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import CompoundSelect, Text, case, cast, func, literal, select, union_all
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.projects import ProjectIdentity
from becki_core.model.routes import Route, route_for
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.tables import placements, project_aliases, project_folders, projects

_KNOWN_BY: CompoundSelect[int, str, str] = union_all(
    select(projects.c.id, literal("title"), projects.c.name),
    select(*project_aliases.c["project", "kind", "value"]),
    select(project_folders.c.project, literal("folder"), project_folders.c.folder),
    select(
        placements.c.project,
        case((placements.c.may_write, "writes"), else_="reads"),
        cast(placements.c.target, Text),
    ),
)
_project, _kind, _value = _KNOWN_BY.subquery().c
_hash = func.hashtextextended(func.concat(_kind, " ", _value), _project)
_HASHED = select(_project, _kind, _value, _hash)
# Of the content itself, so that no write, on whichever replica, has to announce a change.
_CHECKSUM = select(func.coalesce(func.sum(_hash), 0))
_VAULTS_REMEMBERED = 256
_new = upsert(project_folders)
_NOTE_FOLDER = _new.on_conflict_do_update(
    index_elements=["vault", "folder"],
    set_={"project": _new.excluded.project},
    where=project_folders.c.project != _new.excluded.project,
)


class Placement(NamedTuple):
    target: int
    may_write: bool


@dataclass(frozen=True)
class KnownProject:
    id: int
    name: str
    names: list[str]
    remotes: list[str]
    roots: list[str]
    folders: list[str]
    placement: Placement | None

    @property
    def identity(self) -> ProjectIdentity:
        """By which another vault finds the same repository, whatever it is called there."""
        remote, root = min(self.remotes, default=None), min(self.roots, default=None)
        return ProjectIdentity(self.name, remote, root)

    def route(self, routes: Iterable[Route]) -> Route | None:
        return route_for(routes, self.names, self.remotes, self.folders)


class KnownProjects(tuple[KnownProject, ...]):
    _routed: tuple[list[Route], Sequence[tuple[KnownProject, Route | None]]] | None = None

    def routed(self, routes: Iterable[Route]) -> Sequence[tuple[KnownProject, Route | None]]:
        """Each with the rule that takes it. Every call asks, and the rules seldom change."""
        routes, last = list(routes), self._routed
        if last is None or last[0] != routes:
            last = self._routed = routes, [(own, own.route(routes)) for own in self]
        return last[1]


# With their checksums, by vault. The one that was read longest ago comes first.
_remembered: dict[int, tuple[int, KnownProjects]] = {}
_remembering = threading.Lock()


def known_projects(transaction: VaultTransaction) -> KnownProjects:
    """Read and sorted out only if they have changed."""
    last = _remembered.get(transaction.vault)
    if last and last[0] == transaction.execute(_CHECKSUM).scalar_one():
        return last[1]
    found: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    checksum = 0
    for project, kind, value, own_hash in transaction.execute(_HASHED):
        found[project][kind].append(value)
        checksum += own_hash
    known = KnownProjects(_known(project, by) for project, by in found.items())
    with _remembering:
        _remembered.pop(transaction.vault, None)
        _remembered[transaction.vault] = checksum, known
        if len(_remembered) > _VAULTS_REMEMBERED:
            del _remembered[next(iter(_remembered))]
    return known


def _known(project: int, by: dict[str, list[str]]) -> KnownProject:
    keys = (sorted(by[kind]) for kind in ("name", "remote", "root", "folder"))
    names, remotes, roots, folders = keys
    placed = (Placement(int(own), bool(by["writes"])) for own in (*by["writes"], *by["reads"]))
    return KnownProject(project, by["title"][0], names, remotes, roots, folders, next(placed, None))


def note_folder(transaction: VaultTransaction, project: int, folder: str) -> None:
    """In the personal vault alone: it is a path on the user's machine."""
    where = {"vault": transaction.vault, "folder": folder, "project": project}
    transaction.execute(_NOTE_FOLDER, where)
