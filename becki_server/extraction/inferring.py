"""From a passage to its inferred entries, which a later reading may better but never undo."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from sqlalchemy import func, select

from becki_core.model.kinds import ASSISTANT, TASK_KINDS, USER, SourceKind
from becki_core.model.proposals import ProposalStatus
from becki_core.model.text import normalise
from becki_server.database.transactions import VaultTransaction
from becki_server.extraction.finding import Finding, Turn
from becki_server.extraction.meetings import find_in_meeting
from becki_server.extraction.note_entries import NOTE_EXTRACTOR
from becki_server.extraction.written import find_in_commit, find_in_section, find_in_turn
from becki_server.extraction.written.reverts import find_reverted_dependency
from becki_server.language.dates import find_due
from becki_server.language.embedder import Embedder
from becki_server.vault.entries import Entry, change_row, inferred_fingerprint, store_inferred
from becki_server.vault.indexes import Embedded, embed, reindex
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.meetings.items import likeness, was_dropped
from becki_server.vault.meetings.wholes import read_again
from becki_server.vault.removal import delete_rows
from becki_server.vault.rows import StoredRow, find_rows, load_rows, searchable_text
from becki_server.vault.tables import links, proposals, rows, sources
from becki_server.vault.tombstones import FORGOTTEN

# Raise the number when the local readers change: every passage is then read again.
EXTRACTOR = "local-1"
_TURNS_BEFORE = 2
_CHANGELOG = re.compile(r"(?:\A|/)(?:change(?:log|s)|history|news|release.?notes)\b[^/]*\Z", re.I)


@dataclass(frozen=True)
class Inference:
    passage: StoredRow
    entry: Entry
    quote: str
    embedded: Embedded | None


def surroundings(transaction: VaultTransaction, row: StoredRow) -> list[StoredRow] | None:
    """The passages that this one is read with, itself last. None if it is not to be read."""
    own = rows.c.source == row.source
    if not row.is_passage or row.source_kind == SourceKind.CODE:
        return None
    if row.source_kind == SourceKind.NOTE:
        # Its commits have said all that already.
        if any(_CHANGELOG.search(path) for path in row.paths):
            return None
        record = [rows.c.extractor == NOTE_EXTRACTOR, rows.c.kind.not_in(TASK_KINDS)]
        # A decision record has said what it decides.
        return None if find_rows(transaction, own, *record, order=(), limit=1) else [row]
    if row.source_kind == SourceKind.CONVERSATION:
        near = rows.c.position.between((row.position or 0) - _TURNS_BEFORE, row.position)
        return find_rows(transaction, own, near, order=[rows.c.position])
    if row.source_kind == SourceKind.MEETING:
        # Whole, and so once: when its last turn comes up.
        last = select(func.max(rows.c.position)).where(own).scalar_subquery()
        is_over = select(sources.c.complete & (last == row.position)).where(
            sources.c.id == row.source
        )
        turns = [own, rows.c.position.is_not(None)]
        return (
            find_rows(transaction, *turns, order=[rows.c.position])
            if transaction.execute(is_over).scalar()
            else None
        )
    return [row]


def read_passages(
    passages: Sequence[StoredRow], reader: Embedder
) -> list[tuple[StoredRow, Finding]]:
    """Given its `surroundings`."""
    last, turns = passages[-1], [Turn(own.speaker, own.content) for own in passages]
    if last.source_kind == SourceKind.MEETING:
        return [(passages[place], finding) for place, finding in find_in_meeting(turns, reader)]
    if last.source_kind == SourceKind.CONVERSATION:
        found = find_in_turn(turns[-1], turns[:-1], reader)
    elif last.source_kind == SourceKind.NOTE:
        found = find_in_section(last.content, reader)
    else:
        found = find_in_commit(last.content, reader)
        found += find_reverted_dependency(last.content, last.tags, found)
    return [(last, finding) for finding in found]


def infer(
    passage: StoredRow, finding: Finding, zone: ZoneInfo, embedder: Embedder | None
) -> Inference:
    is_task = finding.kind in TASK_KINDS
    speaker = None if passage.speaker in (USER, ASSISTANT) else passage.speaker
    author = passage.source_author if passage.source_kind == SourceKind.COMMIT else speaker
    said_at = passage.occurred_at.astimezone(zone)
    entry = Entry(
        kind=finding.kind,
        content=finding.content,
        why=finding.why,
        occurred_at=passage.occurred_at,
        owner=finding.owner or author if is_task else None,
        due=find_due(finding.content, said_at) or find_due(finding.quote, said_at)
        if is_task
        else None,
        paths=passage.paths,
        tags=passage.tags,
    )
    text = searchable_text(passage.source_title, entry.content, entry.why)
    return Inference(passage, entry, finding.quote, embed(embedder, text) if embedder else None)


def store_inferences(
    write: VaultWrite, read: Sequence[int], inferences: Sequence[Inference], extractor: str
) -> None:
    """What this extractor finds in the passages that it `read`, in place of what it found before.

    An entry that the user has done anything to stays as it is, and is not made again.
    """
    now = {row.id: row for row in load_rows(write, (own.passage.id for own in inferences))}
    fresh = [
        own
        for own in inferences
        if own.passage.id in now
        and own.quote in now[own.passage.id].content
        and FORGOTTEN not in own.quote + own.entry.content
    ]
    fingerprints = [inferred_fingerprint(own.entry.kind, own.quote) for own in fresh]
    in_source = rows.c.source == func.any([own.passage.source for own in fresh])
    known = find_rows(write, rows.c.passage == func.any(list(read)), order=())
    if fresh:
        known += find_rows(write, in_source, rows.c.fingerprint == func.any(fingerprints), order=())
    family = extractor.partition("-")[0]
    earlier = [row for row in known if (row.extractor or "").partition("-")[0] == family]
    replaceable = _untouched(write, [row for row in earlier if row.passage in read])
    # Two findings of one reading may share words, such as a commit's subject.
    ours = set(replaceable)
    for own in _less_misheard(fresh, known, now):
        passage = now[own.passage.id]
        is_spoken = passage.source_kind == SourceKind.MEETING
        if is_spoken and own.passage.source_modified_at != passage.source_modified_at:
            # Its speakers were labelled while it was read.
            own = _with_present_speaker(own, passage)
            read_again(write, passage.source or 0)
        twin = next((row for row in known if _is_same(row, own, row.id in ours)), None)
        if twin is None:
            if is_spoken and was_dropped(write, passage, own.quote):
                continue
            known.append(
                store_inferred(write, own.entry, own.quote, passage, own.embedded, extractor)
            )
            ours.add(known[-1].id)
        elif replaceable.pop(twin.id, None) and (is_spoken or twin.extractor != extractor):
            _reword(write, twin, own, extractor)
    # Within one version, only a meeting can be read otherwise: it may have grown.
    outdated = [
        row
        for row in replaceable.values()
        if row.extractor != extractor or row.source_kind == SourceKind.MEETING
    ]
    delete_rows(write, outdated, Action.REMOVED)


def _less_misheard(
    fresh: Sequence[Inference], known: Sequence[StoredRow], turns: Mapping[int, StoredRow]
) -> list[Inference]:
    """A kept item whose quote is no longer in its turn stands for the likest finding there."""
    left = list(fresh)
    for row in known:
        turn, quote = turns.get(row.passage or 0), row.quote or ""
        if row.source_kind != SourceKind.MEETING or not turn or quote in turn.content:
            continue
        alike = [
            own
            for own in left
            if own.passage.id == turn.id
            and (own.entry.kind == row.kind or likeness(own.quote, quote))
            and not any(_is_same(other, own, False) for other in known if not other.inferred)
        ]
        if alike:
            likest = max(alike, key=lambda own: likeness(own.quote, quote))
            left = [own for own in left if own is not likest]
    return left


def _with_present_speaker(own: Inference, passage: StoredRow) -> Inference:
    if own.entry.owner and own.entry.owner == own.passage.speaker:
        return replace(own, entry=replace(own.entry, owner=passage.speaker))
    return own


def _untouched(write: VaultWrite, entries: Sequence[StoredRow]) -> dict[int, StoredRow]:
    if not entries:
        return {}
    ids = func.any([row.id for row in entries])
    decided = proposals.c.status.in_([ProposalStatus.APPROVED, ProposalStatus.REJECTED])
    named = (
        select(links.c.row)
        .where(links.c.row == ids)
        .union(
            select(links.c.target).where(links.c.target == ids),
            select(proposals.c.older).where(proposals.c.older == ids, decided),
            select(proposals.c.newer).where(proposals.c.newer == ids, decided),
            select(rows.c.id)
            .join(sources)
            .where(rows.c.id == ids, rows.c.project != sources.c.project),
        )
    )
    touched = set(write.execute(named).scalars())
    return {
        row.id: row
        for row in entries
        if row.inferred
        and row.is_live
        and not (row.pinned or row.note or row.replaces or row.id in touched)
    }


def _is_same(row: StoredRow, new: Inference, is_replaceable: bool) -> bool:
    """Though its quote is now longer or shorter; and, if it is to stay, of whatever kind."""
    if row.source != new.passage.source:
        return False
    if row.fingerprint == inferred_fingerprint(new.entry.kind, new.quote):
        return True
    said, words = normalise(row.quote or ""), normalise(new.quote)
    overlaps = row.passage == new.passage.id and (said in words or words in said)
    return overlaps and (row.kind == new.entry.kind or not is_replaceable)


def _reword(write: VaultWrite, row: StoredRow, new: Inference, extractor: str) -> None:
    wanted = {name: getattr(new.entry, name) for name in ("content", "why", "owner", "due")}
    changes = {name: value for name, value in wanted.items() if getattr(row, name) != value}
    quote = new.quote if row.passage == new.passage.id else row.quote
    if changes or (row.extractor, row.quote) != (extractor, quote):
        change_row(write, row, extractor=extractor, quote=quote, **changes)
    if changes:
        reindex(write, load_rows(write, [row.id]))
