"""Where the last conversation stopped."""

from collections.abc import Sequence

from sqlalchemy import select

from becki_core.model.kinds import SourceKind
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.filters import Condition
from becki_server.vault.rows import StoredRow, load_rows
from becki_server.vault.tables import rows, sources


def last_turns(
    transaction: VaultTransaction, user_id: int, conditions: Sequence[Condition], count: int
) -> list[StoredRow]:
    """Of the user's own latest conversation among these rows, the last turn first."""
    return load_rows(transaction, last_turn_ids(transaction, user_id, conditions, count))


def last_turn_ids(
    transaction: VaultTransaction,
    user_id: int,
    conditions: Sequence[Condition],
    count: int,
    project: int | None = None,
) -> list[int]:
    """Naming the project spares a look at the turns of every other project's conversations."""
    own = select(rows.c.id).where(rows.c.source == sources.c.id, rows.c.user_id == user_id)
    latest = (
        select(sources.c.id)
        .where(sources.c.kind == SourceKind.CONVERSATION, sources.c.modified_at.is_not(None))
        .where(*([sources.c.project == project] if project else []))
        .where(own.where(*conditions).limit(1).scalar_subquery().is_not(None))
        .order_by(sources.c.modified_at.desc(), sources.c.id.desc())
        .limit(1)
    )
    turns = select(rows.c.id).where(
        rows.c.source == latest.scalar_subquery(), rows.c.position.is_not(None)
    )
    return list(transaction.execute(turns.order_by(rows.c.position.desc()).limit(count)).scalars())
