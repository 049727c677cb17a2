"""The job that follows a write: embed the new rows, and read passages for entries."""

import time
from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

import structlog
from sqlalchemy import delete, func, select, update
from typing_extensions import TypedDict

from becki_core.model.kinds import TASK_KINDS, SourceKind
from becki_server.accounts.users import all_vaults, time_zones, vault_exists
from becki_server.database.jobs import defer
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.extraction.commits import find_in_commit
from becki_server.language.dates import find_due
from becki_server.language.embedder import Embedder
from becki_server.language.models import Models
from becki_server.vault.entries import Entry, is_inferred_already, store_inferred
from becki_server.vault.indexes import (
    CODE,
    CODE_TIME,
    DIGEST_TASK,
    MEMORY,
    Document,
    Embedded,
    digest_unembedded,
    embed,
    store_vectors,
)
from becki_server.vault.ledger import VaultWrite, writing
from becki_server.vault.rows import StoredRow, load_rows, searchable_text
from becki_server.vault.tables import pending
from becki_server.vault.tombstones import FORGOTTEN

# A vault's turn. It then goes to the back of the queue, so a backfill starves nobody.
_TURN_SECONDS = 2.0
_TURN_ROWS = 200
_MOST_FAILURES = 3

log = structlog.get_logger()


class Backlog(TypedDict):
    pending: int
    # How many of those are code, which comes last.
    pending_code: int
    # Rows that are findable by their words alone. They are tried again at the next start.
    failed: int
    oldest_seconds: int


@dataclass(frozen=True)
class _Digest:
    row: StoredRow
    embedded: Embedded
    # Each entry with its quote and its vectors.
    inferred: list[tuple[Entry, str, Embedded]]


@dataclass(frozen=True)
class Digester:
    database: Database
    models: Models

    def take_turn(self, vault: int) -> None:
        embedder = self.models.embedder
        with self.database.service() as connection:
            if not vault_exists(connection, vault):
                return
        with writing(self.database, vault) as write:
            waiting = _waiting(write, _TURN_ROWS)
            if waiting and embedder is None:
                defer(write, DIGEST_TASK, delay=timedelta(seconds=2))
        if not waiting or embedder is None:
            return
        with self.database.vault(vault) as transaction:
            batch = load_rows(transaction, waiting)
        digests, failed = self._digest_for_a_turn(batch, embedder)
        with writing(self.database, vault) as write:
            _store(write, digests)
            write.execute(
                update(pending)
                .where(pending.c.row.in_(failed))
                .values(failures=pending.c.failures + 1)
            )
            if _waiting(write, 1):
                defer(write, DIGEST_TASK)

    def catch_up(self, model: str) -> None:
        """Queue what has no vector from this model: the model changed, or the row failed."""
        with self.database.service() as connection:
            vaults = all_vaults(connection)
        for vault in vaults:
            with writing(self.database, vault) as write:
                digest_unembedded(write, model)

    def _digest_for_a_turn(
        self, batch: list[StoredRow], embedder: Embedder
    ) -> tuple[list[_Digest], list[int]]:
        with self.database.service() as connection:
            zones = time_zones(connection, {row.user_id for row in batch})
        digests, failed = [], []
        deadline = time.monotonic() + _TURN_SECONDS
        for row in batch:
            try:
                digests.append(_digest(row, embedder, zones.get(row.user_id, ZoneInfo("UTC"))))
            except Exception as error:  # One odd text must not hold up the rest.
                log.error("digest.failed", row=row.public_id, error=type(error).__name__)
                failed.append(row.id)
            if time.monotonic() > deadline:
                break
        return digests, failed


def backlog(transaction: VaultTransaction) -> Backlog:
    is_waiting = pending.c.failures < _MOST_FAILURES
    waiting, code, failed, age = transaction.execute(
        select(
            func.count().filter(is_waiting),
            func.count().filter(is_waiting, pending.c.occurred_at == CODE_TIME),
            func.count().filter(~is_waiting),
            func.now() - func.min(pending.c.since).filter(is_waiting),
        )
    ).one()
    return Backlog(
        pending=waiting,
        pending_code=code,
        failed=failed,
        oldest_seconds=int(age.total_seconds()) if age else 0,
    )


def _waiting(transaction: VaultTransaction, limit: int) -> list[int]:
    """Newest first: today's work matters more than the far end of a backfill."""
    found = transaction.execute(
        select(pending.c.row)
        .where(pending.c.failures < _MOST_FAILURES)
        .order_by(pending.c.occurred_at.desc())
        .limit(limit)
    )
    return list(found.scalars())


def _digest(row: StoredRow, embedder: Embedder, zone: ZoneInfo) -> _Digest:
    inferred = []
    if row.is_passage and row.source_kind == SourceKind.COMMIT:
        for finding in find_in_commit(row.content, embedder):
            if FORGOTTEN in finding.quote:
                continue
            is_task = finding.kind in TASK_KINDS
            entry = Entry(
                kind=finding.kind,
                content=finding.content,
                why=finding.why,
                occurred_at=row.occurred_at,
                owner=row.source_author if is_task else None,
                due=find_due(finding.quote, row.occurred_at.astimezone(zone)) if is_task else None,
                paths=row.paths,
            )
            text = searchable_text(row.source_title, entry.content, entry.why)
            inferred.append((entry, finding.quote, embed(embedder, text)))
    return _Digest(row, Document.of(row).embed(embedder), inferred)


def _store(write: VaultWrite, digests: list[_Digest]) -> None:
    """Only for rows that were neither corrected nor forgotten while the models ran."""
    now = {row.id: row for row in load_rows(write, (digest.row.id for digest in digests))}
    fresh = [d for d in digests if d.row.id in now and now[d.row.id].text == d.row.text]
    for index in (MEMORY, CODE):
        own = {d.row.id: d.embedded for d in fresh if Document.of(d.row).index is index}
        store_vectors(write, own, index)
    for digest in fresh:
        for entry, quote, embedded in digest.inferred:
            if not is_inferred_already(write, entry.kind, quote, passage := now[digest.row.id]):
                store_inferred(write, entry, quote, passage, embedded)
    write.execute(delete(pending).where(pending.c.row.in_([digest.row.id for digest in fresh])))
