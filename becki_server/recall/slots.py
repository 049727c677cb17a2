"""From ranked rows to results: what is current stands above what is not, and nothing twice."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ARRAY, BigInteger, bindparam, func, select

from becki_core.model.kinds import Status
from becki_core.model.terms import query_terms
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.same_wording import Wording
from becki_server.vault.rows import StoredRow, load_rows
from becki_server.vault.tables import rows

_GLANCE = 600
_OUTDATED = select(rows.c.id).where(
    rows.c.passage == func.any(bindparam("ids", type_=ARRAY(BigInteger))),
    rows.c.status == Status.SUPERSEDED,
)


class Lineage:
    """What has become of some rows."""

    def __init__(self, transaction: VaultTransaction, found: Sequence[StoredRow]) -> None:
        passages = [row.id for row in found if row.is_passage]
        outdated = transaction.execute(_OUTDATED, {"ids": passages}).scalars() if passages else ()
        replaced = load_rows(transaction, outdated)
        self._replaced_in = {entry.passage: entry for entry in replaced}
        self._rows = {row.id: row for row in (*found, *replaced)}
        while newer := {row.superseded_by or row.id for row in self._rows.values()} - {*self._rows}:
            loaded = load_rows(transaction, newer)
            if not loaded:
                break
            self._rows |= {row.id: row for row in loaded}

    def shown_for(self, row: StoredRow) -> StoredRow:
        """A passage must not pass for today's truth when what it decided has been replaced."""
        return self._replaced_in.get(row.id, row)

    def standing(self, row: StoredRow, before: datetime | None = None) -> StoredRow:
        """What stands in its place today, or stood there then."""
        while newer := self._rows.get(row.superseded_by or 0):
            if before and newer.occurred_at >= before:
                break
            row = newer
        return row


def fill_slots(
    ranked: Sequence[StoredRow],
    lineage: Lineage,
    limit: int,
    as_of: datetime | None = None,
) -> list[StoredRow]:
    """A question about an earlier time gets what held then, and what replaced it after that."""
    slots: list[_Slot] = []
    for hit in ranked:
        if len(slots) >= limit:
            break
        row = lineage.shown_for(hit)
        line = (lineage.standing(row, as_of), lineage.standing(row), row)
        for own in {own.id: own for own in line}.values():
            slot = _Slot(own)
            if not any(slot.repeats(earlier) for earlier in slots):
                slots.append(slot)
    return [slot.row for slot in slots[:limit]]


class _Slot:
    def __init__(self, row: StoredRow) -> None:
        self.row = row
        self._words = set(row.content[:_GLANCE].casefold().split())

    def repeats(self, earlier: "_Slot") -> bool:
        row, other = self.row, earlier.row
        if row.id in (other.id, other.passage) or row.passage == other.id:
            return True
        if (row.speaker, row.is_live) != (other.speaker, other.is_live):
            return False
        # Most pairs differ at a glance, and reading them closely would slow every search.
        if 3 * len(self._words & earlier._words) < len(self._words):
            return False
        return Wording.of(row).repeats(Wording.of(other)) and _said(row) <= _said(other)


def _said(row: StoredRow) -> set[str]:
    return set(query_terms(f"{row.title or ''} {row.content} {row.why or ''}"))
