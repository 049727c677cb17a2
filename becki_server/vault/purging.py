"""Counting what a project or a vault holds, and emptying a project."""

from sqlalchemy import ColumnElement, delete, func, select

from becki_core.model.kinds import PASSAGE_KINDS
from becki_server.database.scrubs import ask_for_scrub
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.removal import delete_rows, remove_sources
from becki_server.vault.rows import find_rows
from becki_server.vault.skills import latest_versions
from becki_server.vault.sources import find_sources
from becki_server.vault.tables import (
    note_versions,
    project_aliases,
    project_folders,
    projects,
    rows,
    rules,
    sources,
    tree_heads,
)

# So that one step holds the vault's lock for about a second.
_AT_ONCE = 300


def count_contents(transaction: VaultTransaction, project: int | None = None) -> dict[str, int]:
    """Sources by kind, and entries by whether the user stated them. Of one project.

    Without one it counts the whole vault, and its skills too.
    """
    kinds = select(sources.c.kind, func.count())
    entries = select(rows.c.inferred, func.count()).where(rows.c.kind.not_in(PASSAGE_KINDS))
    if project is not None:
        kinds, entries = kinds.filter_by(project=project), entries.filter_by(project=project)
    counted = transaction.execute(entries.group_by(rows.c.inferred))
    contents = dict(transaction.execute(kinds.group_by(sources.c.kind)).all()) | {
        "inferred" if inferred else "stated": count for inferred, count in counted
    }
    if project is None and (skills := latest_versions(transaction)):
        contents["skill"] = len(skills)
    return contents


def purge_some(write: VaultWrite, project: int, kind: str | None = None) -> bool:
    """All that it holds, or its sources of one kind. Returns whether there may be more."""
    entries = [] if kind else find_rows(write, _is_entry_of(project), order=(), limit=_AT_ONCE)
    of_kind = [sources.c.kind == kind] if kind else []
    if entries:
        delete_rows(write, entries, Action.REMOVED)
    elif going := find_sources(write, sources.c.project == project, *of_kind, limit=_AT_ONCE):
        remove_sources(write, going)
    else:
        heads = delete(tree_heads).where(tree_heads.c.project == project)
        write.execute(heads.where(tree_heads.c.kind == kind) if kind else heads)
        if not kind:
            write.execute(delete(note_versions).where(note_versions.c.project == project))
        return False
    with write.as_service() as connection:
        ask_for_scrub(connection, write.vault)
    return True


def drop_if_unused(write: VaultWrite, project: int) -> None:
    """One that was named only to be switched off, perhaps by a slip of the finger."""
    keys = select(project_aliases.c.project).where(project_aliases.c.kind != "name")
    users = (select(table.c.project) for table in (rows, sources, rules, project_folders))
    unused = [~own.where(own.selected_columns[0] == project).exists() for own in (keys, *users)]
    dropped = delete(projects).where(projects.c.id == project, *unused)
    for public_id in write.execute(dropped.returning(projects.c.public_id)).scalars():
        write.record(public_id, Action.REMOVED)


def _is_entry_of(project: int) -> ColumnElement[bool]:
    return (rows.c.project == project) & rows.c.kind.not_in(PASSAGE_KINDS)
