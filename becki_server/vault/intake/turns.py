"""Conversations and meetings, which grow at their end."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from becki_core.model.sources import Passage, Source
from becki_server.vault.intake.batch import Batch
from becki_server.vault.intake.revising import revise
from becki_server.vault.retention import oldest_kept
from becki_server.vault.sources import by_alias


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
        if own is None:
            # A tail is still worth having when its start has aged out.
            batch.add_source(_recent(source, since), may_start_late=source.followed)
        elif (source.modified_at or source.occurred_at) >= (own.modified_at or own.occurred_at):
            revise(batch, own, _recent(source, since), since)


def _recent(source: Source, since: datetime | None) -> Source:
    """An old turn is left empty, so that the others keep their positions."""
    return replace(
        source,
        passages=[
            Passage("") if since and (own.occurred_at or source.occurred_at) < since else own
            for own in source.passages
        ],
    )
