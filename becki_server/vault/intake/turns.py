"""Conversations and meetings, which grow at their end."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.kinds import SourceKind
from becki_core.model.sources import Passage, Source
from becki_server.vault.intake.batch import Batch
from becki_server.vault.intake.revising import revise
from becki_server.vault.ledger import keyed_hash
from becki_server.vault.meetings.wholes import read_again
from becki_server.vault.retention import oldest_kept
from becki_server.vault.rules import is_switched_off
from becki_server.vault.sources import StoredSource, by_alias
from becki_server.vault.tables import note_versions, rows, sources
from becki_server.vault.tombstones import lineage_of


def store_turns(batch: Batch, kind: str, given: Sequence[Source]) -> None:
    by_ref = {source.ref: source for source in given}
    stored = by_alias(batch.write, batch.project, kind, by_ref)
    buried = batch.tombstones.buried_refs(kind, by_ref)
    cutoff = oldest_kept(batch.write)
    for ref, source in by_ref.items():
        own = stored.get(ref)
        # One that the user has imported is kept, whether or not it is also followed.
        source = replace(source, followed=source.followed and (own is None or own.followed))
        since = cutoff if source.followed else None
        if ref in buried:
            continue
        source = _without_replayed(batch, source, own)
        if kind == SourceKind.MEETING and _is_copy(batch, own, source):
            continue
        if own is None:
            # A tail is still worth having when its start has aged out, or was replayed.
            batch.add_source(_recent(source, since), may_start_late=bool(source.author))
            batch.flush()
        elif (source.modified_at or source.occurred_at) < (own.modified_at or own.occurred_at):
            continue
        elif kind == SourceKind.MEETING:
            _revise_meeting(batch, own, source)
        else:
            revise(batch, own, _recent(source, since), since)


def _revise_meeting(batch: Batch, stored: StoredSource, source: Source) -> None:
    """Its project and title are the user's to change, and no new transcript's."""
    write, modified_at = batch.write, source.modified_at or source.occurred_at
    if is_switched_off(write, stored.project):
        return
    there = Batch(write, stored.project, batch.author)
    revise(there, stored, replace(source, title=stored.title or source.title))
    # Even if only speakers have changed, or only earlier turns.
    if source.complete and (modified_at != stored.modified_at or not stored.complete):
        read_again(write, stored.id)


def _is_copy(batch: Batch, stored: StoredSource | None, source: Source) -> bool:
    """With no times of its own it goes by its file's, which touching or copying makes new.

    Labels change the stored speakers, so each version is noted here as it was sent.
    """
    if source.modified_at != source.occurred_at or any(own.occurred_at for own in source.passages):
        return False
    write, said = batch.write, [(own.ref, own.speaker, own.text) for own in source.passages]
    version = keyed_hash(write.hash_key, source.ref, str(source.first_position), json.dumps(said))
    project = stored.project if stored else batch.project
    noted = upsert(note_versions).values(vault=write.vault, hash=version, project=project)
    is_new = write.execute(noted.on_conflict_do_nothing().returning(note_versions.c.hash)).first()
    if is_new or not (stored and stored.complete):
        return False
    # It may be a return to an earlier wording.
    _, wanted = batch.remembered(source, lineage_of(stored))
    window = [rows.c.source == stored.id, rows.c.position >= source.first_position]
    if not source.complete:
        window.append(rows.c.position < source.first_position + len(said))
    held = dict(write.execute(select(*rows.c["position", "content"]).where(*window)).all())
    return held == {position: own.text for position, own in wanted.items()}


def _without_replayed(batch: Batch, source: Source, stored: StoredSource | None) -> Source:
    """A tool that forks or resumes a conversation copies its turns into a new one."""
    times = [own.occurred_at for own in source.passages if own.occurred_at]
    if not (times and source.author):
        return source
    said = batch.write.execute(
        select(*rows.c["occurred_at", "ref", "content"])
        .join(sources)
        .where(rows.c.project == batch.project, rows.c.occurred_at == func.any(times))
        .where(rows.c.position.is_not(None), sources.c.author == source.author)
        .where(sources.c.id != (stored.id if stored else 0))
    )
    elsewhere = set(map(tuple, said))
    passages = [
        Passage("") if (own.occurred_at, own.ref, own.text) in elsewhere else own
        for own in source.passages
    ]
    return replace(source, passages=passages)


def _recent(source: Source, since: datetime | None) -> Source:
    """An old turn is left empty, so that the others keep their positions."""
    return replace(
        source,
        # It is often the first turn's words.
        title=None if since and source.occurred_at < since else source.title,
        passages=[
            Passage("") if since and (own.occurred_at or source.occurred_at) < since else own
            for own in source.passages
        ],
    )
