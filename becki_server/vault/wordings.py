"""What an entry said before it was corrected, or a page before it was rewritten."""

from dataclasses import replace

from sqlalchemy import func, insert, select

from becki_core.model.kinds import Kind
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.rows import StoredRow
from becki_server.vault.tables import earlier_wordings

WORDING = ("kind", "content", "why", "owner", "due")
_BYTES = func.octet_length(earlier_wordings.c.content) + func.coalesce(
    func.octet_length(earlier_wordings.c.why), 0
)
_BYTES_PER_WORD = 6
_SIGNATURE = ("user_login", "agent", "occurred_at")


def keep_wording(write: VaultWrite, row: StoredRow) -> None:
    kept = {name: getattr(row, name) for name in WORDING}
    if row.kind == Kind.PAGE:
        kept |= {name: getattr(row, name) for name in _SIGNATURE}
        kept["cites"] = list(row.cites) or None
    own = {"vault": write.vault, "row": row.id, "version": row.version}
    write.execute(insert(earlier_wordings).values(own | kept))
    write.has_added_wordings = True


def wordings_size(transaction: VaultTransaction) -> tuple[int, int]:
    """How many the vault keeps, and about how many words. Their text is not read."""
    count, size = transaction.execute(select(func.count(), func.sum(_BYTES))).one()
    return count, (size or 0) // _BYTES_PER_WORD


def earlier_versions(
    transaction: VaultTransaction,
    row: StoredRow,
    only: int | None = None,
    *,
    before: int | None = None,
    last: int | None = None,
) -> list[StoredRow]:
    """The row as it was, oldest first."""
    number = earlier_wordings.c.version
    query = select(earlier_wordings).where(earlier_wordings.c.row == row.id)
    if only:
        query = query.where(number == only)
    if before:
        query = query.where(number < before)
    versions = []
    for old in transaction.execute(query.order_by(number.desc()).limit(last)).mappings():
        names = ("version", *WORDING, *(_SIGNATURE if old["occurred_at"] else ()))
        # What it cited then may have been forgotten, or lie behind a seal.
        versions.append(replace(row, cites=(), outdated_cites=(), **{n: old[n] for n in names}))
    return versions[::-1]


def wording_sizes(
    transaction: VaultTransaction, row: StoredRow, before: int, last: int
) -> dict[int, int]:
    """In bytes, by version, newest first. Their text is not read."""
    own = earlier_wordings.c
    query = select(own.version, _BYTES).where(own.row == row.id, own.version < before)
    return dict(transaction.execute(query.order_by(own.version.desc()).limit(last)).all())


def as_written(transaction: VaultTransaction, row: StoredRow, version: int | None) -> StoredRow:
    """For a retry. Given a later version's number, its caller would write over that unseen."""
    if row.kind != Kind.PAGE or version in (None, row.version):
        return row
    return next(iter(earlier_versions(transaction, row, version)), row)
