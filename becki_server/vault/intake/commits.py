"""Commits. However often one is amended, rebased, picked or squashed, it is one source."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update

from becki_core.model.kinds import SourceKind
from becki_core.model.sources import Source
from becki_server.vault.intake.batch import Batch
from becki_server.vault.intake.revising import rehome, revise
from becki_server.vault.ledger import Action
from becki_server.vault.removal import remove_sources
from becki_server.vault.rows import find_rows
from becki_server.vault.sources import StoredSource, by_alias
from becki_server.vault.tables import rows, source_aliases, sources


def store_commits(batch: Batch, given: Sequence[Source]) -> None:
    every_key = [key for commit in given for key in _keys(commit)]
    taken = set(_stored(batch, every_key))
    buried = batch.tombstones.buried_refs(SourceKind.COMMIT, every_key)
    for commit in given:
        keys = _keys(commit)
        if taken.isdisjoint(keys) and buried.isdisjoint(keys):
            batch.add_source(commit)
        else:
            batch.flush()
            _meet_again(batch, commit, is_buried=not buried.isdisjoint(keys))
        taken.update(keys, commit.absorbs)
        if commit.absorbs:
            batch.flush()
            _absorb(batch, commit)


def _keys(commit: Source) -> list[str]:
    return [commit.ref, *commit.aliases]


def _stored(batch: Batch, keys: Sequence[str]) -> dict[str, StoredSource]:
    return by_alias(batch.write, batch.project, SourceKind.COMMIT, keys)


def _meet_again(batch: Batch, commit: Source, *, is_buried: bool) -> None:
    known = _stored(batch, _keys(commit))
    own = next((known[key] for key in _keys(commit) if key in known), None)
    if own is None:
        if is_buried:
            batch.tombstones.bury_refs(batch.write, SourceKind.COMMIT, _keys(commit))
        elif not commit.first_position:
            batch.add_source(commit)
        return
    is_merged_now = own.branch and not commit.branch
    # Merged is for good: a clone that lags behind must not make it a branch's again.
    if commit.branch and not own.branch:
        takes_over = False
    elif commit.ref == own.ref:
        takes_over = not own.complete or _is_described_anew(own, commit)
    elif commit.ref in known:
        # Not if it was squashed into this one, of which it is only a part.
        takes_over = is_merged_now and any(alias in known for alias in commit.aliases)
    else:
        is_later = (commit.modified_at or commit.occurred_at) >= (
            own.modified_at or own.occurred_at
        )
        takes_over = is_merged_now or is_later
    if takes_over:
        revise(batch, own, commit)
    if commit.ref == own.ref or commit.ref not in known:
        batch.add_aliases(commit, own.id, [key for key in _keys(commit) if key not in known])


def _is_described_anew(own: StoredSource, commit: Source) -> bool:
    described = ("branch", "author", "author_email")
    return any(getattr(own, name) != getattr(commit, name) for name in described)


def _absorb(batch: Batch, commit: Source) -> None:
    """Its message holds theirs, so their hashes and entries become its own."""
    write, known = batch.write, _stored(batch, [commit.ref, *commit.absorbs])
    if (own := known.get(commit.ref)) is None:
        return
    batch.add_aliases(commit, own.id, [ref for ref in commit.absorbs if ref not in known])
    for part in {part.id: part for part in known.values() if part.id != own.id}.values():
        present = find_rows(write, rows.c.source == own.id)
        said = {row.fingerprint: row for row in present if not row.is_passage}
        moving = find_rows(write, rows.c.source == part.id, rows.c.passage.is_not(None))
        homes = [row for row in present if row.is_passage]
        rehome(write, [row for row in moving if row.fingerprint not in said], homes)
        # Its other keys go, or a rebased copy of the part would pass for the whole.
        of_part = source_aliases.c.source == part.id
        write.execute(delete(source_aliases).where(of_part, source_aliases.c.ref.contains(":")))
        write.execute(update(source_aliases).where(of_part).values(source=own.id))
        remove_sources(write, write.execute(select(sources).where(sources.c.id == part.id)).all())
        write.record(own.public_id, Action.CHANGED)
