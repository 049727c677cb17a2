"""Keeping a note's entries in step with the note: its tasks, and the decision that it records."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, tzinfo

from sqlalchemy import func

from becki_core.model.errors import ConflictError
from becki_core.model.kinds import TASK_KINDS, SourceKind
from becki_core.model.limits import ENTRY_CHARACTERS, NAME_CHARACTERS
from becki_server.extraction.notes import find_in_note
from becki_server.extraction.notes.finding import NoteFinding
from becki_server.extraction.written.heads import fitted_heads
from becki_server.language.dates import find_due
from becki_server.vault import revisions
from becki_server.vault.entries import Entry, change_row, inferred_fingerprint, store_inferred
from becki_server.vault.indexes import reindex
from becki_server.vault.labels import Label, set_labels
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.pointers import labels_on, rows_pointing_at, sources_called
from becki_server.vault.removal import let_go
from becki_server.vault.rows import StoredRow, find_rows, load_rows
from becki_server.vault.sources import StoredSource, find_sources
from becki_server.vault.tables import rows, sources
from becki_server.vault.tombstones import FORGOTTEN, Tombstones

# Tells what a note closed, and may open again, from what the user closed.
_BY_ITS_NOTE = "Its note says so."
_MOST_FINDINGS = 500
NOTE_EXTRACTOR = "note"
_ASSIGNED = re.compile(r"@(?P<handle>\w[\w.-]{0,38}\w)\b|(?P<name>\w{2,20}) will ")


def read_notes(write: VaultWrite, source_ids: Sequence[int], zone: tzinfo = UTC) -> None:
    """Those of these sources that are whole notes. It needs no model, so it runs in the write."""
    notes = find_sources(
        write,
        sources.c.id == func.any(list(source_ids)),
        sources.c.kind == SourceKind.NOTE,
        sources.c.complete,
    )
    tombstones = Tombstones(write)
    records = [note for note in notes if _reconcile(write, note, tombstones, zone)]
    for record in records:
        _link_records(write, record)


def _reconcile(write: VaultWrite, note: StoredSource, tombstones: Tombstones, zone: tzinfo) -> bool:
    """Returns whether it records a decision."""
    own_rows = find_rows(write, rows.c.source == note.id, order=[rows.c.position])
    passages = [row for row in own_rows if row.is_passage]
    known = {row.fingerprint: row for row in own_rows if not row.is_passage}
    found = find_in_note(note.ref, note.title, [passage.content for passage in passages])
    findings = {
        inferred_fingerprint(finding.kind, finding.quote): finding
        for finding in sorted(found, key=lambda finding: finding.is_done)[:_MOST_FINDINGS]
        if FORGOTTEN not in finding.quote
    }
    for fingerprint, finding in findings.items():
        row, passage = known.pop(fingerprint, None), passages[finding.position]
        entry = _entry(note, finding, passage, row, zone)
        if row and row.inferred:
            _follow(write, row, entry)
        elif not row and not (finding.is_done and finding.kind in TASK_KINDS):
            if tombstones.holds_any_of(finding.quote, note.lineage):
                continue
            row = store_inferred(write, entry, finding.quote, passage, None, NOTE_EXTRACTOR)
        if row:
            _follow_state(write, row, finding)
    let_go(write, [row for row in known.values() if row.extractor == NOTE_EXTRACTOR])
    return any(finding.kind not in TASK_KINDS for finding in findings.values())


def _entry(
    note: StoredSource,
    finding: NoteFinding,
    passage: StoredRow,
    known: StoredRow | None,
    zone: tzinfo,
) -> Entry:
    # A task that is added to an old note today is today's.
    is_added = finding.kind in TASK_KINDS and note.modified_at > note.stored_at
    occurred_at = note.modified_at if is_added else note.occurred_at
    due, owner = finding.due, None
    if finding.kind in TASK_KINDS:
        # A file's time is a moment. The date that a note gives itself is a day in any zone.
        written_at = occurred_at.astimezone(zone if occurred_at == note.modified_at else UTC)
        if not due and (due := find_due(finding.quote, written_at)) and known:
            # "By Friday" stays the Friday after it was written, however often the note is edited.
            due = known.due
        named = _ASSIGNED.match(finding.quote)
        if named and (named["handle"] or named["name"].casefold() in fitted_heads().people):
            owner = named["handle"] or named["name"]
    return Entry(
        kind=finding.kind,
        content=finding.content[:ENTRY_CHARACTERS],
        title=finding.title and finding.title[:NAME_CHARACTERS],
        why=finding.why and finding.why[:ENTRY_CHARACTERS],
        occurred_at=occurred_at,
        due=due,
        owner=owner,
        paths=_names([*passage.paths, *finding.paths]),
        tags=_names(finding.tags),
    )


def _follow(write: VaultWrite, row: StoredRow, entry: Entry) -> None:
    wanted = {name: getattr(entry, name) for name in ("content", "title", "why", "due", "owner")}
    if entry.kind not in TASK_KINDS:
        wanted["occurred_at"] = entry.occurred_at
    is_same = all(getattr(row, name) == value for name, value in wanted.items())
    if not is_same or (row.paths, row.tags) != (entry.paths, entry.tags):
        change_row(write, row, **wanted)
        set_labels(write, row.id, {Label.PATH: entry.paths, Label.TAG: entry.tags})
        reindex(write, load_rows(write, [row.id]))


def _follow_state(write: VaultWrite, row: StoredRow, finding: NoteFinding) -> None:
    if finding.kind not in TASK_KINDS:
        others = {Label.SUPERSEDES: finding.supersedes, Label.SUPERSEDED_BY: finding.superseded_by}
        set_labels(write, row.id, {kind: _names(names) for kind, names in others.items()})
    if finding.is_done and row.is_live:
        revisions.resolve(write, row, None, _BY_ITS_NOTE)
    elif not finding.is_done and row.note == _BY_ITS_NOTE:
        revisions.reopen(write, row, None)


def _link_records(write: VaultWrite, record: StoredSource) -> None:
    """Either of two records may say that one replaces the other, and either may come first."""

    def decisions(source_ids: Sequence[int]) -> list[StoredRow]:
        of_record = rows.c.source == func.any(list(source_ids))
        return find_rows(
            write, of_record, rows.c.extractor == NOTE_EXTRACTOR, rows.c.kind.not_in(TASK_KINDS)
        )

    def named(own: StoredRow, kind: Label, seen_from_there: Label) -> list[int]:
        called = sources_called(write, labels_on(write, [own.id], kind), record)
        pointing = rows_pointing_at(write, record, seen_from_there)
        return [
            other for other in (*(r.id for r in decisions(called)), *pointing) if other != own.id
        ]

    for own in decisions([record.id]):
        pairs = [(own.id, newer) for newer in named(own, Label.SUPERSEDED_BY, Label.SUPERSEDES)[:1]]
        pairs += [(older, own.id) for older in named(own, Label.SUPERSEDES, Label.SUPERSEDED_BY)]
        for pair in pairs:
            older, newer = load_rows(write, pair)
            # Records that name each other, or one that the user has already replaced.
            with suppress(ConflictError):
                revisions.resolve(write, older, newer, older.note or _BY_ITS_NOTE)


def _names(given: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(name[:NAME_CHARACTERS] for name in given))
