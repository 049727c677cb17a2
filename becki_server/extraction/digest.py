"""The job that follows a write: embed the new rows, and read passages for entries."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NotRequired
from zoneinfo import ZoneInfo

import numpy as np
import structlog
from sqlalchemy import delete, func, or_, select, update
from typing_extensions import TypedDict

from becki_core.model.errors import UnavailableError
from becki_core.model.kinds import Kind, SourceKind
from becki_server.accounts.users import all_vaults, time_zones, vault_exists
from becki_server.database.jobs import defer
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.extraction.inferring import (
    EXTRACTOR,
    Inference,
    infer,
    read_passages,
    store_inferences,
    surroundings,
)
from becki_server.language.embedder import Embedder, Vectors
from becki_server.language.endpoint import EndpointError
from becki_server.language.endpoint_embedder import TextRefusedError
from becki_server.language.models import Models
from becki_server.vault.consulting import sendable
from becki_server.vault.index_tables import pending, vectors
from becki_server.vault.indexes import (
    CODE,
    CODE_TIME,
    DIGEST_TASK,
    MEMORY,
    Document,
    Embedded,
    digest_all_passages,
    digest_unembedded,
    is_awaited,
    store_vectors,
)
from becki_server.vault.ledger import VaultWrite, writing
from becki_server.vault.rows import StoredRow, load_rows, still_as_seen
from becki_server.vault.tables import ledgers

# A vault's turn. It then goes to the back of the queue, so a backfill starves nobody.
_TURN_SECONDS = 2.0
_TURN_ROWS = 200
_ROWS_PER_CALL = 32

log = structlog.get_logger()


class Backlog(TypedDict):
    pending: int
    # How many of those are code, which comes last.
    pending_code: int
    # Rows that are findable by their words alone. They are tried again at the next start.
    failed: int
    oldest_seconds: int
    # Projects whose memory is on its way to another vault. Each counts as one in `pending`.
    moving: NotRequired[int]


@dataclass(frozen=True)
class _Digest:
    row: StoredRow
    # None if it has its vectors, and was only to be read again.
    embedded: Embedded | None
    # The passages that were read with it, and what they gave.
    read: list[int]
    inferences: list[Inference]


@dataclass
class _Rehearsal:
    """Stands in for the embedder, to learn into which texts the rows are cut."""

    name: str
    asked: list[Sequence[str]]
    unrelated: float = 0
    close: float = 1
    is_multilingual: bool = False

    def embed_query(self, text: str) -> Vectors:
        return self.embed_passages([text])

    def embed_passages(self, texts: Sequence[str]) -> Vectors:
        self.asked.append(texts)
        return np.empty(0, np.float32)


@dataclass(frozen=True)
class Digester:
    database: Database
    models: Models

    def take_turn(self, vault: int) -> None:
        embedder, reader = self.models.embedder, self.models.local_embedder
        with self.database.service() as connection:
            if not vault_exists(connection, vault):
                return
        with writing(self.database, vault) as write:
            waiting = _waiting(write, _TURN_ROWS)
            # A new vault has been read by no other.
            write.execute(
                update(ledgers).where(ledgers.c.extractor.is_(None)).values(extractor=EXTRACTOR)
            )
            if waiting and embedder is None:
                defer(write, DIGEST_TASK, delay=timedelta(seconds=2))
        if not waiting or embedder is None or reader is None:
            return
        digests, failed = self._digest_for_a_turn(vault, waiting, embedder, reader)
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
        """Queue what has no vector from this model: the model changed, or the row failed.

        After an upgrade, also have every passage read again.
        """
        with self.database.service() as connection:
            vaults = all_vaults(connection)
        for vault in vaults:
            with writing(self.database, vault) as write:
                is_older = ledgers.c.extractor.is_distinct_from(EXTRACTOR)
                if write.execute(
                    update(ledgers).where(is_older).values(extractor=EXTRACTOR)
                ).rowcount:
                    digest_all_passages(write)
                digest_unembedded(write, model)

    def _digest_for_a_turn(
        self, vault: int, waiting: list[int], embedder: Embedder, reader: Embedder
    ) -> tuple[list[_Digest], list[int]]:
        is_elsewhere = self.models.embeds_elsewhere
        with self.database.vault(vault) as transaction:
            batch = load_rows(transaction, waiting[:_ROWS_PER_CALL] if is_elsewhere else waiting)
            has_vector = _embedded_already(transaction, waiting, embedder.name)
            lacking = [row for row in batch if row.id not in has_vector]
            if is_elsewhere:
                lacking = sendable(transaction, lacking)
        with self.database.service() as connection:
            zones = time_zones(connection, {row.user_id for row in batch})
        try:
            fetched = _embed_together(lacking, embedder) if is_elsewhere else {}
        except EndpointError:  # No fault of these rows, which wait for it to come back.
            return [], []
        digests, failed, wanted = [], [], {row.id for row in lacking}
        deadline = time.monotonic() + _TURN_SECONDS
        for row in batch:
            try:
                embedded = fetched.get(row.id)
                if row.id in wanted and not embedded:
                    embedded = Document.of(row).embed(embedder)
                zone = zones.get(row.user_id, ZoneInfo("UTC"))
                digests.append(_Digest(row, embedded, *self._read(vault, row, zone, reader)))
            except EndpointError:
                break
            except UnavailableError:  # No fault of this row's either. The job runs again.
                raise
            except Exception as error:  # One odd text must not hold up the rest.
                log.error("digest.failed", row=row.public_id, error=type(error).__name__)
                failed.append(row.id)
            # What was paid for is stored, however long the reading takes.
            if time.monotonic() > deadline and not fetched:
                break
        return digests, failed

    def _read(
        self, vault: int, row: StoredRow, zone: ZoneInfo, reader: Embedder
    ) -> tuple[list[int], list[Inference]]:
        if row.kind != Kind.PASSAGE:
            return [], []
        passages: list[StoredRow] | None = [row]
        # A commit stands alone, and a backfill is spared a transaction for each.
        if row.source_kind != SourceKind.COMMIT:
            with self.database.vault(vault) as transaction:
                passages = surroundings(transaction, row)
        if not passages:
            return [], []
        read = passages if row.source_kind == SourceKind.MEETING else [row]
        found = read_passages(passages, reader)
        # For an endpoint, the entries wait to go in a batch of their own.
        embedder = None if self.models.embeds_elsewhere else self.models.embedder
        return [own.id for own in read], [infer(*own, zone, embedder) for own in found]


def backlog(transaction: VaultTransaction) -> Backlog:
    waiting, code, failed, age = transaction.execute(
        select(
            func.count().filter(is_awaited),
            func.count().filter(is_awaited, pending.c.occurred_at == CODE_TIME),
            func.count().filter(~is_awaited),
            func.now() - func.min(pending.c.since).filter(is_awaited),
        )
    ).one()
    return Backlog(
        pending=waiting,
        pending_code=code,
        failed=failed,
        oldest_seconds=int(age.total_seconds()) if age else 0,
    )


def embedded_by_another(transaction: VaultTransaction, embedder: Embedder) -> int:
    """How many of the rows that wait have another model's vectors."""
    outdated = [
        select(own.c.row).where(own.c.row == pending.c.row, own.c.model != embedder.name).exists()
        for own in (MEMORY.vectors, CODE.vectors)
    ]
    counted = select(func.count()).select_from(pending).where(is_awaited, or_(*outdated))
    return int(transaction.execute(counted).scalar_one())


def _embed_together(batch: Sequence[StoredRow], embedder: Embedder) -> dict[int, Embedded]:
    """In one call rather than one for each row. Empty if some text is refused."""
    rehearsal = _Rehearsal(embedder.name, [])
    unfilled = {row.id: Document.of(row).embed(rehearsal) for row in batch}
    try:
        found = iter(embedder.embed_passages([text for own in rehearsal.asked for text in own]))
    except TextRefusedError:
        return {}
    return {
        row: own._replace(vectors=np.array([next(found) for _ in own.starts]))
        for row, own in unfilled.items()
    }


def _waiting(transaction: VaultTransaction, limit: int) -> list[int]:
    """Newest first: today's work matters more than the far end of a backfill."""
    found = transaction.execute(
        select(pending.c.row).where(is_awaited).order_by(pending.c.occurred_at.desc()).limit(limit)
    )
    return list(found.scalars())


def _embedded_already(transaction: VaultTransaction, ids: list[int], model: str) -> set[int]:
    found = select(vectors.c.row).where(vectors.c.row == func.any(ids), vectors.c.model == model)
    return set(transaction.execute(found).scalars())


def _store(write: VaultWrite, digests: list[_Digest]) -> None:
    same = still_as_seen(write, (digest.row for digest in digests))
    fresh = [digest for digest in digests if digest.row.id in same]
    write.execute(delete(pending).where(pending.c.row.in_([digest.row.id for digest in fresh])))
    for index in (MEMORY, CODE):
        own = (d for d in fresh if Document.of(d.row).index is index)
        store_vectors(write, {d.row.id: d.embedded for d in own if d.embedded}, index)
    read = [passage for digest in fresh for passage in digest.read]
    store_inferences(write, read, [own for digest in fresh for own in digest.inferences], EXTRACTOR)
