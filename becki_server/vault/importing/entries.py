"""Importing entries. One that says just what an entry of the vault says is that entry."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Row, func, select

from becki_core.model.exports import LEFT_OUT
from becki_core.model.kinds import LIVE, Kind, Status, live_status
from becki_server.vault.entries import (
    Entry,
    change_row,
    fingerprint,
    inferred_fingerprint,
    live_twin,
    record_changes,
)
from becki_server.vault.importing import pages
from becki_server.vault.importing.batch import Batch, Known
from becki_server.vault.importing.records import EntryRecord
from becki_server.vault.indexes import Document, digest_later, index_words, reindex
from becki_server.vault.labels import Label, label_records
from becki_server.vault.pages.linking import index_links
from becki_server.vault.rows import load_rows, successors
from becki_server.vault.tables import labels, rows, sources
from becki_server.vault.tombstones import lineage_of
from becki_server.vault.wordings import WORDING

# What a user can do to an inferred entry.
_JUDGEMENT = {*WORDING, "version", "status", "project", "pinned", "inferred", "note"}

_LINEAGE = ("lineage", "kind", "ref", "author_email", "occurred_at")

_Passage = Row[*tuple[Any, ...]]
# An entry's source, if it has one, and its fingerprint.
_Key = tuple[int | None, bytes]


@dataclass(frozen=True)
class _Arrival:
    record: EntryRecord
    passage: _Passage | None
    columns: dict[str, Any]

    @property
    def key(self) -> _Key | None:
        """What no two entries may share. A stated entry that is no longer live has none."""
        is_unique = self.passage or self.columns["status"] in LIVE
        return (self.columns["source"], self.columns["fingerprint"]) if is_unique else None


def import_entries(batch: Batch, given: Sequence[EntryRecord]) -> None:
    unseen = batch.unseen(rows, list(pages.with_forks(batch, given)))
    write, arrivals = batch.write, _arrivals(batch, list(pages.with_free_titles(batch, unseen)))
    known = _twins(batch, {arrival.key for arrival in arrivals if arrival.key})
    numbers = batch.find(rows, (arrival.record.superseded_by for arrival in arrivals))
    new: list[dict[str, Any]] = []
    new_labels, twins, judged = [], {}, []
    for arrival in arrivals:
        record = arrival.record
        # Only a row that is already there can be a successor, so no new row closes a cycle.
        successor = numbers.get(record.superseded_by or "")
        if arrival.key and (row := known.get(arrival.key)):
            twins[record.id] = row.public_id
            if arrival.passage and _is_judged(arrival.columns, arrival.passage):
                judged.append((row.id, arrival, successor))
        elif _is_forgotten(batch, arrival) or batch.is_ignored(arrival.columns["project"], record):
            batch.counts[LEFT_OUT] += 1
            continue
        else:
            row = Known(batch.number(record.id), record.id)
            new.append(arrival.columns | row._asdict() | {"superseded_by": successor})
            new_labels += label_records(row.id, {Label.PATH: record.paths, Label.TAG: record.tags})
            if arrival.key:
                known[arrival.key] = row
        numbers[record.id] = row.id
    write.insert_many(rows, new)
    write.insert_many(labels, new_labels)
    record_changes(write, {own["superseded_by"] for own in new} - {own["id"] for own in new})
    stored = load_rows(write, (own["id"] for own in new))
    documents = [Document.of(row) for row in stored]
    index_links(write, stored)
    index_words(write, documents)
    digest_later(write, documents)
    batch.merge(twins)
    for twin, arrival, successor in judged:
        _carry_judgement(batch, twin, arrival, successor)


def _arrivals(batch: Batch, unseen: Sequence[EntryRecord]) -> list[_Arrival]:
    numbers = batch.find(rows, (record.passage for record in unseen))
    found = batch.write.execute(
        select(*rows.c["id", "source", "project"], *sources.c[_LINEAGE])
        .join_from(rows, sources)
        .where(rows.c.id == func.any(list(numbers.values())))
    )
    passages = {passage.id: passage for passage in found}
    arrivals = []
    for record in unseen:
        passage = passages.get(numbers.get(record.passage or ""))
        is_misplaced = record.kind == Kind.PREFERENCE and not batch.is_personal_vault
        if is_misplaced or not record.content or (record.passage and not passage):
            batch.counts[LEFT_OUT] += 1
        else:
            arrivals.append(_Arrival(record, passage, _columns(batch, record, passage)))
    return arrivals


def _columns(batch: Batch, record: EntryRecord, passage: _Passage | None) -> dict[str, Any]:
    is_global = record.kind == Kind.PREFERENCE and not record.project
    project = None if is_global else batch.project(record.project)
    said = record.model_dump(include={*WORDING, "title", "occurred_at", "expires_at"})
    said["recipient"] = record.to
    is_page = record.kind == Kind.PAGE
    if record.quote:
        own = inferred_fingerprint(record.inferred_as or record.kind, record.quote)
    else:
        own = fingerprint(Entry(**said, paths=record.paths, tags=record.tags), project)
    return (
        batch.row_columns(record)
        | said
        | ({"user_login": batch.login_of(record.origin)} if is_page else {})
        | record.model_dump(include={"pinned", "note", "quote", "inferred", "extractor"})
        | {
            "status": _status(record),
            "project": project,
            "source": passage and passage.source,
            "passage": passage and passage.id,
            "fingerprint": own,
        }
    )


def _status(record: EntryRecord) -> Status:
    if record.status not in LIVE:
        return record.status
    has_expired = record.expires_at and record.expires_at <= datetime.now(UTC)
    return Status.EXPIRED if has_expired else live_status(record.kind)


def _twins(batch: Batch, keys: set[_Key]) -> dict[_Key, Known]:
    alike = select(*rows.c["source", "fingerprint", "id", "public_id"]).where(
        rows.c.fingerprint == func.any([own for _, own in keys])
    )
    inferred = alike.where(rows.c.source == func.any([source for source, _ in keys if source]))
    twins = {(row[0], row[1]): Known(*row[2:]) for row in batch.write.execute(inferred)}
    stated = alike.where(rows.c.source.is_(None), rows.c.status.in_(LIVE))
    for row in batch.write.execute(stated).all():
        if live_twin(batch.write, row.fingerprint):
            twins[None, row.fingerprint] = Known(row.id, row.public_id)
    return twins


def _is_forgotten(batch: Batch, arrival: _Arrival) -> bool:
    record, passage = arrival.record, arrival.passage
    if passage and record.quote:
        own_lineage = lineage_of(passage)
        return batch.tombstones.holds_any_of(record.quote, own_lineage)
    return batch.tombstones.was_forgotten_here(batch.write, record.content)


def _is_judged(columns: dict[str, Any], passage: _Passage) -> bool:
    """Whether a user has done anything to this inferred entry."""
    is_as_inferred = columns["inferred"] and columns["status"] in LIVE
    is_marked = columns["pinned"] or columns["note"] or columns["project"] != passage.project
    return bool(is_marked or not is_as_inferred)


def _carry_judgement(batch: Batch, number: int, arrival: _Arrival, successor: int | None) -> None:
    """Both vaults inferred it. What the user made of it there counts, unless they did so here."""
    write = batch.write
    (twin,) = load_rows(write, [number])
    if not arrival.passage or _is_judged(vars(twin), arrival.passage):
        return
    for newer in load_rows(write, filter(None, [successor])):
        if number in (later.id for later in (newer, *successors(write, newer))):
            successor = None
    judgement = {name: arrival.columns[name] for name in _JUDGEMENT}
    change_row(write, twin, superseded_by=successor, **judgement)
    reindex(write, load_rows(write, [number]))
