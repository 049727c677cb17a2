"""Sources and entries as the records of an export, and whether the rules let them through."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from sqlalchemy import func

from becki_core.model.errors import TooLargeError
from becki_core.model.exports import Section
from becki_core.model.kinds import Kind, SourceKind
from becki_core.model.rules import Rules
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.exporting import export_records
from becki_server.vault.importing.records import (
    EntryRecord,
    LinkRecord,
    PassageRecord,
    ProposalRecord,
    SourceRecord,
    WordingRecord,
)
from becki_server.vault.rows import StoredRow, find_rows
from becki_server.vault.sources import StoredSource, find_sources
from becki_server.vault.tables import rows, sources

_UNSOURCED = dict.fromkeys(("passage", "quote", "extractor", "inferred_as")) | {"inferred": False}


@dataclass
class Piece:
    """A source with all that it holds, or an entry alone. It moves whole, or stays."""

    source: SourceRecord | None = None
    passages: list[PassageRecord] = field(default_factory=list)
    entries: list[EntryRecord] = field(default_factory=list)
    wordings: list[WordingRecord] = field(default_factory=list)

    def admit(self, rules: Rules) -> bool:
        """As when it is first sent, a commit loses the paths that are ignored, if some are not."""
        if not (rules.paths or rules.patterns):
            return True
        for row in (*self.passages, *self.entries):
            left = [own for own in row.paths if not rules.refuses([own], [own])]
            is_commit = self.source and self.source.kind == SourceKind.COMMIT
            if left != row.paths and not (left and is_commit):
                return False
            row.paths = left
        return not rules.ignores_text(*self._texts())

    def _texts(self) -> list[str | None]:
        own = self.source
        texts = [own.title, own.ref, own.branch, own.author] if own else []
        for passage in self.passages:
            texts += [passage.content, passage.title, passage.ref, passage.speaker]
            texts += [*passage.tags, *passage.links, *passage.names]
        for entry in self.entries:
            texts += [entry.content, entry.title, entry.why, entry.note, entry.owner, *entry.tags]
        return [*texts, *(text for old in self.wordings for text in (old.content, old.why))]


@dataclass(frozen=True)
class Parcel:
    pieces: list[Piece]
    links: list[LinkRecord]
    proposals: list[ProposalRecord]
    # As the vault has them, by their public ids.
    sources: dict[str, StoredSource]
    rows: dict[str, StoredRow]


def pack(transaction: VaultTransaction, numbers: Collection[int]) -> Parcel:
    """An inferred entry that is named without its source goes as a stated one, less its quote."""
    given = func.any(list(numbers))
    whole = {own.id: own for own in find_sources(transaction, sources.c.id == given, order=())}
    going = {
        row.public_id: row
        for row in find_rows(transaction, (rows.c.id == given) | (rows.c.source == given), order=())
        if row.source not in whole or _goes_with(row, whole[row.source])
    }
    records = export_records(transaction, list(whole), [row.id for row in going.values()])
    piece_of = {own.public_id: own.id for own in whole.values()} | {
        own: row.source if row.source and row.source in whole else row.id
        for own, row in going.items()
    }
    grouped: dict[int, dict[Section, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for section in (Section.SOURCES, Section.PASSAGES, Section.ENTRIES, Section.EARLIER_WORDINGS):
        for record in records[section]:
            grouped[piece_of[record.get("entry") or record["id"]]][section].append(record)
    pieces = []
    for own in grouped.values():
        # What no import would take stays where it is.
        with suppress(ValidationError, TooLargeError):
            pieces.append(_piece(own))
    order = [record["id"] for record in records[Section.ENTRIES]]
    return Parcel(
        pieces,
        [LinkRecord(**own) for own in records[Section.LINKS]],
        [ProposalRecord(**own) for own in records[Section.PROPOSALS]],
        {own.public_id: own for own in whole.values()},
        {own: going[own] for own in order} | going,
    )


def entries_in_order(parcel: Parcel, pieces: Sequence[Piece]) -> list[EntryRecord]:
    """Each after the one that superseded it, as the export had them."""
    by_id = {entry.id: entry for piece in pieces for entry in piece.entries}
    return [by_id[own] for own in parcel.rows if own in by_id]


def _goes_with(row: StoredRow, source: StoredSource) -> bool:
    """Not an entry that the user has made a preference, or has put in another project."""
    return row.is_passage or (row.kind != Kind.PREFERENCE and row.project == source.project)


def _piece(records: dict[Section, list[Any]]) -> Piece:
    source = next((SourceRecord(**own) for own in records[Section.SOURCES]), None)
    return Piece(
        source,
        [PassageRecord(**own) for own in records[Section.PASSAGES]],
        [EntryRecord(**(own if source else own | _UNSOURCED)) for own in records[Section.ENTRIES]],
        [WordingRecord(**own) for own in records[Section.EARLIER_WORDINGS]],
    )
