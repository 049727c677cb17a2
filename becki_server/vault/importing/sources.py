"""Importing sources, known by their refs, and passages, known by their places in them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select, update

from becki_core.model.exports import LEFT_OUT
from becki_core.model.kinds import Kind, SourceKind, Status
from becki_server.vault.importing.batch import Batch, Known
from becki_server.vault.importing.records import PassageRecord, SourceRecord
from becki_server.vault.indexes import Document, index_words
from becki_server.vault.labels import Label, label_records
from becki_server.vault.ledger import Action
from becki_server.vault.rows import load_rows
from becki_server.vault.sources import by_meeting_id, find_sources
from becki_server.vault.tables import labels, rows, source_aliases, sources
from becki_server.vault.tombstones import is_all_forgotten, lineage_of


class _Alias(NamedTuple):
    project: int | None
    kind: str
    ref: str


def import_sources(batch: Batch, given: Sequence[SourceRecord]) -> None:
    unseen = batch.unseen(sources, given)
    aliases_of = {
        record.id: [_Alias(batch.project(record.project), record.kind, ref) for ref in record.refs]
        for record in unseen
    }
    known = _by_alias(batch, [alias for aliases in aliases_of.values() for alias in aliases])
    buried = {
        (kind, ref)
        for kind in {record.kind for record in unseen}
        for ref in batch.tombstones.buried_refs(kind, (r for own in unseen for r in _buriable(own)))
    }
    new, new_aliases, twins = [], [], {}
    for record in unseen:
        aliases = aliases_of[record.id]
        if source := next((known[alias] for alias in aliases if alias in known), None):
            twins[record.id] = source.public_id
        elif any((record.kind, ref) in buried for ref in _buriable(record)) or _is_ignored(
            batch, record
        ):
            batch.counts[LEFT_OUT] += 1
            continue
        else:
            source = Known(batch.number(record.id), record.id)
            new.append(_source_columns(batch, record) | source._asdict())
        for alias in aliases:
            if alias not in known:
                known[alias] = source
                new_aliases.append(alias._asdict() | {"source": source.id})
    batch.write.insert_many(sources, new)
    batch.write.insert_many(source_aliases, new_aliases)
    batch.merge(twins)
    _extend_unfinished(batch, given)


def _buriable(record: SourceRecord) -> list[str]:
    return [record.digest] if record.digest else record.refs


def _is_ignored(batch: Batch, record: SourceRecord) -> bool:
    paths = [record.ref] if record.digest else []
    is_off = batch.project(record.project) in batch.projects_off
    return is_off or bool(batch.rules.refuses([record.title, record.ref], paths))


def _by_alias(batch: Batch, aliases: Sequence[_Alias]) -> dict[_Alias, Known]:
    own = source_aliases.c["project", "kind", "ref"]
    wanted = zip(own, zip(*aliases, strict=True), strict=False)
    query = select(*own, sources.c.id, sources.c.public_id).join_from(source_aliases, sources)
    query = query.where(*(column == func.any(list(set(values))) for column, values in wanted))
    found = batch.write.execute(query) if aliases else ()
    known = {_Alias(*alias[:3]): Known(*alias[3:]) for alias in found}
    spoken = [alias for alias in aliases if alias.kind == SourceKind.MEETING]
    meetings = by_meeting_id(batch.write, (alias.ref for alias in spoken))
    for alias in spoken:
        if meeting := meetings.get(alias.ref):
            known[alias] = Known(meeting.id, meeting.public_id)
    return known


def _source_columns(batch: Batch, record: SourceRecord) -> dict[str, Any]:
    own_lineage = lineage_of(record)
    return record.model_dump(exclude={"aliases", "kept_personal"}) | {
        "project": batch.project(record.project),
        "title": record.title and batch.tombstones.blank(record.title, own_lineage, record.kind),
    }


def _extend_unfinished(batch: Batch, given: Sequence[SourceRecord]) -> None:
    """Or the next sync would store again the passages that this import is about to bring."""
    numbers = batch.find(sources, (record.id for record in given))
    by_number = {numbers[record.id]: record for record in given if record.id in numbers}
    for source in find_sources(batch.write, _among(by_number), ~sources.c.complete):
        record = by_number[source.id]
        if (record.next_position, record.complete) > (source.next_position, False):
            reached = record.model_dump(include={"next_position", "complete"})
            batch.write.execute(update(sources).where(sources.c.id == source.id).values(reached))
            batch.write.record(source.public_id, Action.CHANGED)


def import_passages(batch: Batch, given: Sequence[PassageRecord]) -> None:
    """They are not queued for the job yet: it would infer their entries anew, under other ids."""
    write, unseen = batch.write, batch.unseen(rows, given)
    numbers = batch.find(sources, (record.source for record in unseen))
    by_number = {source.id: source for source in find_sources(write, _among(numbers.values()))}
    taken = _by_place(batch, by_number, (record.position for record in unseen))
    new: list[dict[str, Any]] = []
    new_labels, twins = [], {}
    for record in unseen:
        if record.source not in numbers:
            batch.counts[LEFT_OUT] += 1
            continue
        source = by_number[numbers[record.source]]
        if twin := taken.get((source.id, record.position)):
            twins[record.id] = twin
            continue
        own_lineage = lineage_of(source)
        content = batch.tombstones.blank(record.content, own_lineage, source.kind)
        if is_all_forgotten(content) or batch.is_ignored(source.project, record):
            batch.counts[LEFT_OUT] += 1
            continue
        row = batch.number(record.id)
        taken[source.id, record.position] = record.id
        new.append(
            batch.row_columns(record)
            | {
                "id": row,
                "public_id": record.id,
                "kind": Kind.PASSAGE,
                "status": Status.CURRENT,
                "project": source.project,
                "content": content,
                "source": source.id,
            }
            | record.model_dump(include={"position", "ref", "title", "speaker", "seconds"})
        )
        lists = (Label.PATH, Label.TAG, Label.LINK, Label.NAME)
        new_labels += label_records(row, {own: getattr(record, f"{own}s") for own in lists})
    write.insert_many(rows, new)
    write.insert_many(labels, new_labels)
    index_words(write, [Document.of(row) for row in load_rows(write, (own["id"] for own in new))])
    batch.merge(twins)


def _by_place(
    batch: Batch, numbers: Iterable[int], positions: Iterable[int]
) -> dict[tuple[int, int], str]:
    query = select(rows.c.source, rows.c.position, rows.c.public_id).where(
        rows.c.source == func.any(list(numbers)), rows.c.position == func.any(list(set(positions)))
    )
    return {(row.source, row.position): row.public_id for row in batch.write.execute(query)}


def _among(numbers: Iterable[int]) -> ColumnElement[bool]:
    return sources.c.id == func.any(list(numbers))
