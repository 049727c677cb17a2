"""A revert's dead end, and the decision that the reverted commit had made."""

from collections.abc import Iterator

from sqlalchemy import func

from becki_core.model.kinds import Kind, SourceKind, Status
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.labels import Label
from becki_server.vault.pointers import labels_on, rows_pointing_at, sources_called
from becki_server.vault.rows import StoredRow, find_rows, status_now
from becki_server.vault.sources import find_sources
from becki_server.vault.tables import rows, sources


def reverted_decisions(
    transaction: VaultTransaction, row: StoredRow
) -> Iterator[tuple[StoredRow, StoredRow]]:
    """Each decision with the dead end that undid it, where this row is one of the two."""
    if row.source_kind != SourceKind.COMMIT or row.kind not in (Kind.DECISION, Kind.DEAD_END):
        return
    [source] = find_sources(transaction, sources.c.id == row.source)
    current = status_now == Status.CURRENT
    if row.kind == Kind.DEAD_END:
        names = labels_on(transaction, [row.passage or row.id], Label.LINK)
        if undone := sources_called(transaction, names, source):
            made = (rows.c.source == func.any(undone)) & (rows.c.kind == Kind.DECISION)
            yield from ((decision, row) for decision in find_rows(transaction, made, current))
    elif reverts := rows_pointing_at(transaction, source, Label.LINK):
        told = (rows.c.passage == func.any(reverts)) & (rows.c.kind == Kind.DEAD_END)
        yield from ((row, dead_end) for dead_end in find_rows(transaction, told, current))
