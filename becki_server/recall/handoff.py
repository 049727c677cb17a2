"""Where the last conversation stopped."""

from collections.abc import Sequence

from sqlalchemy import select

from becki_core.model.kinds import SourceKind
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.filters import Condition
from becki_server.vault.rows import StoredRow, find_rows
from becki_server.vault.tables import rows, sources


def last_turns(
    transaction: VaultTransaction, user_id: int, conditions: Sequence[Condition], count: int
) -> list[StoredRow]:
    """Of the user's own latest conversation among these rows, the last turn first."""
    own = select(rows.c.id).where(rows.c.source == sources.c.id, rows.c.user_id == user_id)
    latest = transaction.execute(
        select(sources.c.id)
        .where(sources.c.kind == SourceKind.CONVERSATION, own.where(*conditions).exists())
        .order_by(sources.c.modified_at.desc().nulls_last(), sources.c.id.desc())
        .limit(1)
    ).scalar()
    turns = [rows.c.source == latest, rows.c.position.is_not(None)]
    return (
        find_rows(transaction, *turns, order=[rows.c.position.desc()], limit=count)
        if latest
        else []
    )
