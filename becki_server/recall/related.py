"""The rows that stand around a row."""

from sqlalchemy import func, or_, select

from becki_core.model.kinds import Kind, SourceKind
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.filters import Condition, is_entry
from becki_server.vault.labels import Label
from becki_server.vault.pointers import labels_on, rows_pointing_at, sources_called
from becki_server.vault.rows import StoredRow, find_rows
from becki_server.vault.sources import find_sources
from becki_server.vault.tables import links, rows, sources

_MOST_OF_A_SORT = 20


def related_rows(transaction: VaultTransaction, row: StoredRow) -> list[StoredRow]:
    """Linked rows; and for a row from a source, what that points at and what else it holds."""
    linked = select(links.c.target).where(links.c.row == row.id)
    linking = select(links.c.row).where(links.c.target == row.id)
    sorts: list[Condition] = [rows.c.id.in_(linked.union(linking))]
    for source in find_sources(transaction, sources.c.id == row.source) if row.source else ():
        names = labels_on(transaction, [row.passage or row.id], Label.LINK)
        targets = func.any(sources_called(transaction, names, source))
        pointing = func.any(rows_pointing_at(transaction, source, Label.LINK))
        # A linked note's tasks are its own affair; what a reverted commit decided is the point.
        telling = is_entry if source.kind == SourceKind.COMMIT else rows.c.kind == Kind.DECISION
        sorts += [
            (rows.c.source == targets) & or_(telling, rows.c.position == 0),
            or_(rows.c.id == pointing, (rows.c.passage == pointing) & telling),
            (rows.c.source == row.source) & or_(is_entry, rows.c.id == row.passage),
        ]
    related: dict[int, StoredRow] = {}
    for sort in sorts:
        found = find_rows(transaction, sort, rows.c.id != row.id, limit=_MOST_OF_A_SORT)
        related |= {other.id: other for other in found}
    return list(related.values())
