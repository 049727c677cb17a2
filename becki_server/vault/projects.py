"""Finding a project by any of its aliases, and making one."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from sqlalchemy import bindparam, insert, select
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.errors import NotFoundError
from becki_core.model.projects import ProjectIdentity
from becki_core.model.text import normalise
from becki_server.database.ids import new_id
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.tables import project_aliases, projects

_NAME, _REMOTE = "name", "remote"
_MOST_NAMES_SUGGESTED = 20
_WITH_ALIAS = (
    select(projects.c.id, projects.c.name)
    .join(project_aliases)
    .where(project_aliases.c.kind == bindparam("kind"))
    .where(project_aliases.c.value == bindparam("value"))
)
_ADD_ALIAS = upsert(project_aliases).on_conflict_do_nothing()


class Project(NamedTuple):
    id: int
    name: str


def find_project(transaction: VaultTransaction, identity: ProjectIdentity) -> Project | None:
    for kind, value in identity.aliases():
        project = _with_alias(transaction, kind, value)
        if project and (
            kind == _REMOTE or not _only_shares_a_start(transaction, project, identity)
        ):
            return project
    named = _with_alias(transaction, _NAME, normalise(identity.name))
    # Two repositories may share a name. One adopts a project only if that has no key yet.
    if named and identity.aliases() and _has_key(transaction, named):
        return None
    return named


def get_project(transaction: VaultTransaction, name: str) -> Project:
    if project := find_project(transaction, ProjectIdentity(name)):
        return project
    raise no_such_project(name, (project.name for project in all_projects(transaction)))


def no_such_project(name: str, others: Iterable[str]) -> NotFoundError:
    known = list(dict.fromkeys(others))[:_MOST_NAMES_SUGGESTED]
    choice = f", or name one of: {', '.join(known)}" if known else "; there are none yet"
    return NotFoundError(f'There is no project "{name}".', f"Leave `project` out{choice}.")


def all_projects(transaction: VaultTransaction) -> list[Project]:
    found = transaction.execute(select(projects.c.id, projects.c.name).order_by(projects.c.name))
    return [Project(*project) for project in found]


def ensure_project(write: VaultWrite, identity: ProjectIdentity) -> Project:
    """The project with this identity, made if it is new, and from now on known by its keys."""
    project = find_project(write, identity) or _create(write, identity.name)
    for kind, value in identity.aliases():
        _add_alias(write, project, kind, value)
    return project


def free_name(transaction: VaultTransaction, wanted: str) -> str:
    """Suffixed if a project has it, or has had it."""
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(name for name in names if not _with_alias(transaction, _NAME, normalise(name)))


def _create(write: VaultWrite, wanted: str) -> Project:
    name = free_name(write, wanted)
    public_id = new_id("j")
    project = Project(write.record(public_id, Action.STORED), name)
    write.execute(
        insert(projects).values(vault=write.vault, id=project.id, public_id=public_id, name=name)
    )
    _add_alias(write, project, _NAME, normalise(name))
    return project


def _add_alias(write: VaultWrite, project: Project, kind: str, value: str) -> None:
    alias = {"vault": write.vault, "kind": kind, "value": value, "project": project.id}
    write.execute(_ADD_ALIAS, alias)


def _with_alias(transaction: VaultTransaction, kind: str, value: str) -> Project | None:
    found = transaction.execute(_WITH_ALIAS, {"kind": kind, "value": value}).first()
    return Project(*found) if found else None


def _only_shares_a_start(
    transaction: VaultTransaction, project: Project, identity: ProjectIdentity
) -> bool:
    """A fork or a move keeps a name. One begun from a template has another remote and name."""
    own = transaction.execute(
        select(project_aliases.c.kind, project_aliases.c.value).where(
            project_aliases.c.project == project.id
        )
    ).all()
    if not identity.remote or all(kind != _REMOTE for kind, _ in own):
        return False
    names = {value.rpartition("/")[2] for _, value in own}
    return names.isdisjoint({normalise(identity.name), identity.remote.rpartition("/")[2]})


def _has_key(transaction: VaultTransaction, project: Project) -> bool:
    keys = select(project_aliases).where(
        project_aliases.c.project == project.id, project_aliases.c.kind != _NAME
    )
    return transaction.execute(keys.limit(1)).first() is not None
