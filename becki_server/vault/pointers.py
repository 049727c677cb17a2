"""Following what passages point at: a note's links, and the commit that a revert undid."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Select, func, select

from becki_core.model.kinds import SourceKind
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.labels import Label
from becki_server.vault.sources import StoredSource, by_alias
from becki_server.vault.tables import labels, rows, source_aliases, sources


def sources_called(
    transaction: VaultTransaction, names: Sequence[str], seen_from: StoredSource
) -> list[int]:
    """One for each name that is known. Names repeat across folders, so the nearest is meant."""
    if seen_from.kind == SourceKind.COMMIT:
        commits = by_alias(transaction, seen_from.project, SourceKind.COMMIT, names)
        return list(dict.fromkeys(commit.id for commit in commits.values()))
    found = transaction.execute(
        _labelled_beside(seen_from, Label.NAME, names).add_columns(sources.c.id, sources.c.ref)
    ).all()
    here = seen_from.ref.rpartition("/")[0]
    farthest_first = sorted(
        found, key=lambda own: (own.ref.rpartition("/")[0] == here, -len(own.ref), own.ref)
    )
    return list(dict.fromkeys({own.value: own.id for own in farthest_first}.values()))


def rows_pointing_at(transaction: VaultTransaction, source: StoredSource, kind: Label) -> list[int]:
    if source.kind == SourceKind.COMMIT:
        names = select(source_aliases.c.ref).where(source_aliases.c.source == source.id)
    else:
        names = select(labels.c.value).join(rows)
        names = names.where(rows.c.source == source.id, labels.c.kind == Label.NAME)
    called = list(transaction.execute(names).scalars())
    found = transaction.execute(
        _labelled_beside(source, kind, called).add_columns(rows.c.id.label("row"), sources)
    ).all()
    return [own.row for own in found if source.id in sources_called(transaction, [own.value], own)]


def labels_on(transaction: VaultTransaction, ids: Iterable[int], kind: Label) -> list[str]:
    found = select(labels.c.value).where(labels.c.row == func.any(list(ids)), labels.c.kind == kind)
    return list(transaction.execute(found).scalars())


def _labelled_beside(source: StoredSource, kind: Label, values: Sequence[str]) -> Select[str]:
    """In the same notes folder, or else the same repository."""
    beside = (
        sources.c.folder == source.folder
        if source.folder
        else (sources.c.project == source.project) & sources.c.folder.is_(None)
    )
    return (
        select(labels.c.value)
        .select_from(labels.join(rows).join(sources))
        .where(labels.c.kind == kind, labels.c.value == func.any(list(values)), beside)
    )
