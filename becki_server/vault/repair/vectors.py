"""Repairing the vectors, and the queue of rows that await theirs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sqlalchemy import LargeBinary, Row, func, null, select
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.kinds import SourceKind
from becki_server.database.jobs import defer
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.language.embedder import Vectors
from becki_server.language.models import Models
from becki_server.vault.consulting import sendable
from becki_server.vault.index_tables import pending
from becki_server.vault.indexes import (
    CODE,
    DIGEST_TASK,
    MEMORY,
    Document,
    Embedded,
    Index,
    is_awaited,
    store_vectors,
)
from becki_server.vault.ledger import VaultWrite, writing
from becki_server.vault.repair.span import Span, Tally, delete_records
from becki_server.vault.rows import StoredRow, load_rows, still_as_seen

_ROWS = 32
# Rounding, and another processor, move a vector by less than this.
_SAME_WITHIN = 0.1
_HEADER_BYTES = 4

_Parts = Sequence[Row[Any]]


def repair_vectors(
    models: Models, database: Database, vault: int, after: int, tally: Tally
) -> int | None:
    """A stale vector is replaced at once. A row that has none is queued: it may be unread, too."""
    if (embedder := models.embedder) is None:
        reason = models.problem or "The language models are still loading."
        tally.skipped |= dict.fromkeys(("vectors", "queue"), reason)
        return None
    with database.vault(vault, snapshot=True) as transaction:
        span = Span.of(transaction, after, _ROWS)
        found = {row.id: row for row in span.rows(transaction)}
        stored = {index: _stored(transaction, index, span) for index in (MEMORY, CODE)}
        waiting = select(pending.c.row, is_awaited).where(span.holds(pending.c.row))
        queue = dict(transaction.execute(waiting).all())
        due = [row for row in found.values() if row.id not in queue]
        if models.embeds_elsewhere:
            due = sendable(transaction, due)
    strays = {
        index: {row for row in own if row not in found or _index_of(found[row]) is not index}
        for index, own in stored.items()
    }
    lacking: set[int] = set()
    stale: dict[int, Embedded] = {}
    for row in due:
        parts = stored[_index_of(row)].get(row.id, [])
        if {part.model for part in parts} != {embedder.name}:
            lacking.add(row.id)
        # An endpoint is not sent, and paid for, every row again.
        elif not models.embeds_elsewhere:
            fresh = Document.of(row).embed(embedder)
            if not _is_same(parts, fresh):
                stale[row.id] = fresh
    stuck = {row for row, is_live in queue.items() if not is_live or row not in found}
    if lacking or stale or stuck or any(strays.values()):
        with writing(database, vault) as write:
            for index, ids in strays.items():
                delete_records(write, index.vectors, ids)
            _replace(write, found, stale)
            _queue_again(write, lacking, stuck)
    if lacking or queue:
        # Its job may have been lost.
        with database.vault(vault) as transaction:
            defer(transaction, DIGEST_TASK)
    # Labelling a speaker leaves the vectors of their turns as they were, which is no damage.
    damaged = {row for row in stale if not _is_turn_of_meeting(found[row])}
    tally.note("vectors", len(found), lacking.union(damaged, *strays.values()))
    tally.note("queue", len(queue), stuck)
    return span.until


def _index_of(row: StoredRow) -> Index:
    return Document.of(row).index


def _is_turn_of_meeting(row: StoredRow) -> bool:
    return row.is_passage and row.source_kind == SourceKind.MEETING


def _stored(transaction: VaultTransaction, index: Index, span: Span) -> Mapping[int, _Parts]:
    own = index.vectors.c
    found = transaction.execute(
        select(
            *own["row", "start", "model"],
            func.halfvec_send(own.embedding, type_=LargeBinary).label("embedding"),
            (func.halfvec_send(own.gist) if index is MEMORY else null()).label("gist"),
        )
        .where(span.holds(own.row))
        .order_by(own.row, own.start)
    )
    by_row = defaultdict(list)
    for part in found:
        by_row[part.row].append(part)
    return by_row


def _is_same(parts: _Parts, fresh: Embedded) -> bool:
    gists = [None] * len(parts) if fresh.gists is None else fresh.gists
    return [part.start for part in parts] == fresh.starts and all(
        _is_near(part.embedding, vector) and _is_near(part.gist, gist)
        for part, vector, gist in zip(parts, fresh.vectors, gists, strict=True)
    )


def _is_near(packed: bytes | None, fresh: Vectors | None) -> bool:
    if packed is None or fresh is None:
        return packed is None and fresh is None
    stored = np.frombuffer(packed, ">f2", offset=_HEADER_BYTES)
    return stored.shape == fresh.shape and bool(np.linalg.norm(stored - fresh) < _SAME_WITHIN)


def _replace(write: VaultWrite, seen: Mapping[int, StoredRow], fresh: dict[int, Embedded]) -> None:
    same = still_as_seen(write, (seen[row] for row in fresh))
    for index in (MEMORY, CODE):
        own = {row: fresh[row] for row in same if _index_of(seen[row]) is index}
        store_vectors(write, own, index)


def _queue_again(write: VaultWrite, lacking: set[int], stuck: set[int]) -> None:
    delete_records(write, pending, stuck)
    # The job passes over a row that has any vector of its model.
    for index in (MEMORY, CODE):
        delete_records(write, index.vectors, lacking)
    documents = map(Document.of, load_rows(write, lacking | stuck))
    waiting = [{"row": own.row, "occurred_at": own.occurred_at} for own in documents]
    if waiting:
        write.execute(upsert(pending).values(vault=write.vault).on_conflict_do_nothing(), waiting)
