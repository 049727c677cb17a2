"""All that a vault's projects are known by, which is what routing rules are held against."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import CompoundSelect, literal, select, union_all
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.projects import ProjectIdentity
from becki_core.model.routes import Route, route_for
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.tables import project_aliases, project_folders, projects

_KNOWN_BY: CompoundSelect[int, str, str] = union_all(
    select(projects.c.id, literal("title"), projects.c.name),
    select(*project_aliases.c["project", "kind", "value"]),
    select(project_folders.c.project, literal("folder"), project_folders.c.folder),
)
_new = upsert(project_folders)
_NOTE_FOLDER = _new.on_conflict_do_update(
    index_elements=["vault", "folder"],
    set_={"project": _new.excluded.project},
    where=project_folders.c.project != _new.excluded.project,
)


@dataclass(frozen=True)
class KnownProject:
    id: int
    name: str
    names: list[str]
    remotes: list[str]
    roots: list[str]
    folders: list[str]

    @property
    def identity(self) -> ProjectIdentity:
        """By which another vault finds the same repository, whatever it is called there."""
        remote, root = min(self.remotes, default=None), min(self.roots, default=None)
        return ProjectIdentity(self.name, remote, root)

    def route(self, routes: Iterable[Route]) -> Route | None:
        return route_for(routes, self.names, self.remotes, self.folders)


def known_projects(transaction: VaultTransaction) -> list[KnownProject]:
    found: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for project, kind, value in transaction.execute(_KNOWN_BY):
        found[project][kind].append(value)
    return [
        KnownProject(project, by["title"][0], by["name"], by["remote"], by["root"], by["folder"])
        for project, by in found.items()
    ]


def note_folder(transaction: VaultTransaction, project: int, folder: str) -> None:
    """In the personal vault alone: it is a path on the user's machine."""
    where = {"vault": transaction.vault, "folder": folder, "project": project}
    transaction.execute(_NOTE_FOLDER, where)
