"""Finding sources."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from sqlalchemy import ColumnElement, Row, func, select

from becki_core.model.errors import NotFoundError
from becki_core.model.kinds import SourceKind
from becki_core.model.meetings import is_meeting_id
from becki_core.model.rows import SourceSummary
from becki_core.model.times import timestamp
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.rows import without_empty
from becki_server.vault.tables import projects, source_aliases, sources
from becki_server.vault.tombstones import Tombstones

StoredSource = Row[*tuple[Any, ...]]

_NEWEST_FIRST = (sources.c.occurred_at.desc(), sources.c.id.desc())


def own_alias(folder: str | None, ref: str) -> str:
    """A project may have a `README.md` in its repository, and another in a notes folder."""
    return f"{folder}//{ref}" if folder else ref


def unknown_refs(
    transaction: VaultTransaction, project: int, kind: str, refs: Sequence[str], *, merged: bool
) -> list[str]:
    """Those that are neither forgotten nor stored whole (and, if `merged`, as merged)."""
    stored = by_alias(transaction, project, kind, refs)
    known = {ref for ref, own in stored.items() if own.complete and not (merged and own.branch)}
    known |= Tombstones(transaction).buried_refs(kind, refs)
    return [ref for ref in refs if ref not in known]


def by_alias(
    transaction: VaultTransaction, project: int, kind: str, refs: Iterable[str]
) -> dict[str, StoredSource]:
    refs = list(refs)
    found = transaction.execute(
        select(sources, source_aliases.c.ref.label("alias"))
        .join(source_aliases)
        .where(
            source_aliases.c.project == project,
            source_aliases.c.kind == kind,
            source_aliases.c.ref == func.any(refs),
        )
    )
    here = {source.alias: source for source in found}
    return here | by_meeting_id(transaction, refs) if kind == SourceKind.MEETING else here


def by_meeting_id(transaction: VaultTransaction, refs: Iterable[str]) -> dict[str, StoredSource]:
    """In whichever project."""
    ids = list(filter(is_meeting_id, refs))
    wanted = (sources.c.kind == SourceKind.MEETING, sources.c.ref == func.any(ids))
    return {source.ref: source for source in find_sources(transaction, *wanted)} if ids else {}


def find_sources(
    transaction: VaultTransaction,
    *conditions: ColumnElement[bool],
    order: Iterable[ColumnElement[Any]] = _NEWEST_FIRST,
    limit: int | None = None,
) -> Sequence[StoredSource]:
    return transaction.execute(
        select(sources, projects.c.name.label("project_name"))
        .join(projects)
        .where(*conditions)
        .order_by(*order)
        .limit(limit)
    ).all()


def get_source(transaction: VaultTransaction, public_id: str) -> StoredSource:
    """A meeting is also found by its own id."""
    with transaction.veiled():
        meetings = by_meeting_id(transaction, [public_id]).values()
        found = meetings or find_sources(transaction, sources.c.public_id == public_id)
    for source in found:
        return source
    raise NotFoundError(
        f'There is no source "{public_id}".', "Take `source.id` from a row, or list the sources."
    )


def source_summary(source: StoredSource, vault: str | None) -> SourceSummary:
    summary = without_empty(
        id=source.public_id,
        kind=source.kind,
        ref=source.ref,
        title=source.title,
        author=source.author,
        project=source.project_name,
        vault=vault,
        occurred_at=timestamp(source.occurred_at),
    )
    return cast(SourceSummary, summary)
