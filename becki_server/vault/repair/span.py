"""The stretch of a vault that one step of a repair looks at, and what it has found."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, Table, and_, delete, select, true

from becki_server.database.transactions import VaultTransaction
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.rows import StoredRow, find_rows
from becki_server.vault.tables import rows


class Span(NamedTuple):
    """Of row ids. The first and the last are open at their far ends, so no stray id is missed."""

    after: int
    until: int | None

    @classmethod
    def of(
        cls, transaction: VaultTransaction, after: int, size: int, *only: ColumnElement[bool]
    ) -> Self:
        ids = select(rows.c.id).where(rows.c.id > after, *only).order_by(rows.c.id)
        return cls(after, transaction.execute(ids.offset(size - 1).limit(1)).scalar())

    def holds(self, column: ColumnElement[int]) -> ColumnElement[bool]:
        return and_(
            column > self.after if self.after else true(),
            column <= self.until if self.until else true(),
        )

    def rows(self, transaction: VaultTransaction) -> list[StoredRow]:
        return find_rows(transaction, self.holds(rows.c.id), order=[rows.c.id])


@dataclass
class Tally:
    """By part."""

    checked: Counter[str] = field(default_factory=Counter)
    mended: Counter[str] = field(default_factory=Counter)
    # Why a part could not be checked.
    skipped: dict[str, str] = field(default_factory=dict)

    def note(self, part: str, checked: int, mended: Collection[object]) -> None:
        self.checked[part] += checked
        self.mended[part] += len(mended)


def delete_records(write: VaultWrite, table: Table, ids: Collection[int]) -> None:
    write.execute(delete(table).where(table.c.row.in_(ids)))
