"""Deleting the turns of followed conversations once they are as old as the user allows."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select, update

from becki_server.database.jobs import defer
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.indexes import reindex
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.removal import delete_rows, remove_sources
from becki_server.vault.rows import find_rows
from becki_server.vault.rules import load_rules
from becki_server.vault.sources import find_sources
from becki_server.vault.tables import rows, sources

RETENTION_TASK = "retention"
_AT_ONCE = 500


def oldest_kept(transaction: VaultTransaction) -> datetime | None:
    days = load_rules(transaction).keep_days
    return datetime.now(UTC) - timedelta(days=days) if days else None


def delete_old_turns(write: VaultWrite) -> None:
    """Some of them, and a job for the rest. A turn that an entry quotes stays as its evidence."""
    if (cutoff := oldest_kept(write)) is None:
        return
    entries = rows.alias()
    old = find_rows(
        write,
        rows.c.source.in_(select(sources.c.id).where(sources.c.followed)),
        rows.c.position.is_not(None),
        rows.c.occurred_at < cutoff,
        ~select(entries).where(entries.c.passage == rows.c.id).exists(),
        order=(),
        limit=_AT_ONCE,
    )
    if old:
        delete_rows(write, old, Action.REMOVED)
        touched = sources.c.id == func.any([row.source for row in old])
        # A title is often the first turn's words.
        titled = update(sources).where(touched, sources.c.title.is_not(None)).values(title=None)
        untitled = list(write.execute(titled.returning(sources.c.id)).scalars())
        reindex(write, find_rows(write, rows.c.source == func.any(untitled), order=()))
        is_empty = ~select(entries).where(entries.c.source == sources.c.id).exists()
        remove_sources(write, find_sources(write, touched, is_empty))
    if len(old) == _AT_ONCE:
        defer(write, RETENTION_TASK)
