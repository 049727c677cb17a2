"""Which entries get recalled. One that does keeps its rank, and scratch its life."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from sqlalchemy import func, literal, select
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.kinds import LIFETIMES, Kind
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.entries import change_row
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.rows import StoredRow, load_rows
from becki_server.vault.tables import rows
from becki_server.vault.usage_tables import recalls

_RECALLS_TO_KEEP = 2
_LONGEST_KEPT = timedelta(days=30)
_SLACK = timedelta(minutes=1)
_KEPT = "Kept, since it is still being recalled."


def note_recalls(transaction: VaultTransaction, ids: Sequence[int]) -> dict[int, int]:
    """How often each has now been recalled. It takes no lock that a write waits for."""
    present = select(rows.c.vault, rows.c.id, literal(1)).where(rows.c.id == func.any(list(ids)))
    counted = (
        upsert(recalls)
        .from_select(
            ["vault", "row", "count"],
            present.order_by(rows.c.id).with_for_update(
                read=True, key_share=True, skip_locked=True
            ),
        )
        .on_conflict_do_update(
            index_elements=["vault", "row"], set_={"count": recalls.c.count + 1, "at": func.now()}
        )
    )
    return dict(transaction.execute(counted.returning(recalls.c.row, recalls.c.count)).all())


def last_recalled(transaction: VaultTransaction, ids: Sequence[int]) -> dict[int, datetime]:
    found = select(recalls.c.row, recalls.c.at).where(recalls.c.row == func.any(list(ids)))
    return dict(transaction.execute(found).all())


def is_fleeting(row: StoredRow) -> bool:
    """Scratch that was given no time of its own, or has been kept since."""
    if row.kind != Kind.SCRATCH or row.expires_at is None:
        return False
    given = (
        row.expires_at - start - LIFETIMES[Kind.SCRATCH]
        for start in (row.stored_at, row.occurred_at)
    )
    return row.note == _KEPT or any(abs(off) < _SLACK for off in given)


def keep_scratch(write: VaultWrite, counts: dict[int, int]) -> None:
    """From its second recall on it lasts a day from now for each."""
    for row in load_rows(write, counts):
        until = datetime.now(UTC) + min(LIFETIMES[Kind.SCRATCH] * counts[row.id], _LONGEST_KEPT)
        is_short = row.expires_at is not None and row.expires_at < until
        if counts[row.id] >= _RECALLS_TO_KEEP and row.is_live and is_fleeting(row) and is_short:
            change_row(write, row, expires_at=until, note=_KEPT)
