"""A stored source in a new version. What stayed the same keeps its ids, vectors and entries."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from datetime import datetime

from sqlalchemy import delete, func, update

from becki_core.model.kinds import PASSAGE_KINDS, SourceKind
from becki_core.model.sources import Passage, Source
from becki_server.vault.entries import change_row
from becki_server.vault.indexes import Document, reindex
from becki_server.vault.intake.batch import Batch, require_next_part
from becki_server.vault.intake.retranscribing import Retranscription
from becki_server.vault.labels import Label, set_labels
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.removal import delete_rows, let_go
from becki_server.vault.rows import StoredRow, find_rows, load_rows
from becki_server.vault.sources import StoredSource
from becki_server.vault.tables import labels, rows, sources
from becki_server.vault.tombstones import lineage_of


def revise(
    batch: Batch, stored: StoredSource, source: Source, since: datetime | None = None
) -> None:
    """A part replaces the passages at its own positions, and the last part all that follow too.

    Passages from before `since` are left as they are.
    """
    write = batch.write
    require_next_part(source, stored.next_position)
    source, wanted = batch.remembered(source, lineage_of(stored))
    columns = batch.source_columns(source)
    window = [rows.c.position >= source.first_position]
    if since:
        window.append(rows.c.occurred_at >= since)
    if not source.complete:
        window.append(rows.c.position < columns["next_position"])
    old = find_rows(write, rows.c.source == stored.id, *window, order=[rows.c.position])
    entries = find_rows(write, rows.c.passage == func.any([row.id for row in old]), order=())
    # An earlier part of what is already whole: only the later parts can tell if more has changed.
    is_repeat = stored.complete and not source.complete and not source.digest
    if is_repeat and stored.modified_at == columns["modified_at"] and stored.ref == source.ref:
        columns |= {"complete": True, "next_position": stored.next_position}
    if any(getattr(stored, name) != value for name, value in columns.items()):
        write.execute(update(sources).where(sources.c.id == stored.id).values(columns))
        write.record(stored.public_id, Action.CHANGED)

    paired = _pair(old, wanted)
    kept = {row.id for row in paired.values()}
    write.execute(delete(labels).where(labels.c.row == func.any(list(kept))))
    for position, row in paired.items():
        _change_passage(batch, row, wanted[position], position, source.occurred_at)
        batch.add_labels(source, wanted[position], row.id, is_first=position == min(wanted))
    batch.add_passages(source, stored.id, {p: own for p, own in wanted.items() if p not in paired})
    batch.flush()

    dropped = [row for row in old if row.id not in kept]
    if entries:
        staying = rows.c.id != func.all([row.id for row in dropped])
        homes = find_rows(
            write, rows.c.source == stored.id, rows.c.kind.in_(PASSAGE_KINDS), staying
        )
        if source.kind == SourceKind.MEETING:
            anew = Retranscription(write, old, homes, source.occurred_at - stored.occurred_at)
            rehome(write, anew.place_kept(entries), homes)
            anew.follow_turns(entries)
        else:
            rehome(write, entries, homes)
        for entry in load_rows(write, (entry.id for entry in entries)):
            _follow_source(batch, entry, stored, source, old)
    delete_rows(write, dropped, Action.REMOVED)
    before = {row.id: Document.of(row) for row in (*old, *entries)}
    reindex(write, [row for row in load_rows(write, before) if Document.of(row) != before[row.id]])
    batch.touched.append(stored.id)


def rehome(write: VaultWrite, entries: Sequence[StoredRow], homes: Sequence[StoredRow]) -> None:
    """Give each entry the passage that now holds its quote, however that is wrapped."""
    by_id, homeless = {home.id: home for home in homes}, []
    for entry in entries:
        quote, own = entry.quote or "", by_id.get(entry.passage or 0)
        if own and quote in own.content:
            continue
        words = re.compile(r"\s+".join(map(re.escape, quote.split())))
        for home in homes:
            if found := words.search(home.content):
                # No reading of another source would find it, so none may take it away.
                extractor = entry.extractor if home.source == entry.source else None
                place = {"source": home.source, "passage": home.id, "quote": found[0]}
                change_row(write, entry, extractor=extractor, **place)
                break
        else:
            homeless.append(entry)
    let_go(write, homeless)


def _pair(old: Sequence[StoredRow], wanted: dict[int, Passage]) -> dict[int, StoredRow]:
    """The stored row for each position: one with the same text, or else the same title."""
    paired: dict[int, StoredRow] = {}

    def pair_by(old_key: Callable[[StoredRow], object], key: Callable[[Passage], object]) -> None:
        taken, free = (
            {row.id for row in paired.values()},
            defaultdict[object, deque[StoredRow]](deque),
        )
        for row in old:
            if row.id not in taken:
                free[old_key(row)].append(row)
        for position, passage in wanted.items():
            if position not in paired and free[key(passage)]:
                paired[position] = free[key(passage)].popleft()

    pair_by(lambda row: row.content, lambda passage: passage.text)
    pair_by(lambda row: (row.title, row.speaker), lambda passage: (passage.title, passage.speaker))
    return paired


def _change_passage(
    batch: Batch, row: StoredRow, passage: Passage, position: int, at: datetime
) -> None:
    columns = batch.passage_columns(passage, position)
    if passage.occurred_at or passage.text != row.content:
        columns["occurred_at"] = passage.occurred_at or at
    if any(getattr(row, name) != value for name, value in columns.items()):
        change_row(batch.write, row, **columns)


def _follow_source(
    batch: Batch, entry: StoredRow, stored: StoredSource, source: Source, old: Sequence[StoredRow]
) -> None:
    """In whatever the entry merely had from its source, and was not given by the user."""
    if entry.source is None:
        return
    changes: dict[str, object] = {}
    if entry.project == stored.project != batch.project:
        changes["project"] = batch.project
    if entry.inferred and entry.owner and entry.owner == stored.author != source.author:
        changes["owner"] = source.author
    if entry.paths == old[0].paths != source.paths:
        set_labels(batch.write, entry.id, {Label.PATH: source.paths})
    if changes:
        change_row(batch.write, entry, **changes)
    elif (stored.ref, stored.branch) != (source.ref, source.branch):
        batch.write.record(entry.public_id, Action.CHANGED)
