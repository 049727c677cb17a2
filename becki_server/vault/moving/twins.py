"""What the other vault has already, as a rule because a colleague has sent the same repository."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import func, update

from becki_core.model.errors import ConflictError
from becki_core.model.kinds import SPOKEN_KINDS
from becki_core.model.text import normalise
from becki_server.vault import revisions
from becki_server.vault.importing.batch import Batch
from becki_server.vault.importing.records import EntryRecord
from becki_server.vault.moving.parcels import Piece
from becki_server.vault.rows import StoredRow, find_rows, load_rows
from becki_server.vault.sources import StoredSource, by_alias, find_sources
from becki_server.vault.tables import rows, sources
from becki_server.vault.wordings import WORDING


class Twins:
    def __init__(self, batch: Batch, pieces: Sequence[Piece]) -> None:
        self._batch = batch
        self._of = _find(batch, pieces)
        self._passages: dict[int | None, list[StoredRow]] = defaultdict(list)
        theirs = rows.c.source == func.any([own.id for own in self._of.values()])
        for row in find_rows(batch.write, theirs, rows.c.position.is_not(None), order=()):
            self._passages[row.source].append(row)

    def has(self, piece: Piece) -> bool:
        return piece.source is not None and piece.source.id in self._of

    def join(self, piece: Piece) -> bool:
        """Leave of the piece what its twin lacks. False if it only has the same name."""
        source = piece.source
        assert source
        twin = self._of[source.id]
        homes = self._passages[twin.id]
        if source.kind in SPOKEN_KINDS:
            return self._continues(piece, twin)
        same = {home.content: home.public_id for home in homes}
        # A repository has every version of its commits and notes, and a folder has not.
        if source.folder and any(own.content not in same for own in piece.passages):
            return False
        merged = {own.id: same[own.content] for own in piece.passages if own.content in same}
        merged[source.id] = twin.public_id
        self._batch.merge({own: other for own, other in merged.items() if own != other})
        piece.source, piece.passages = None, []
        piece.entries = [own for own in piece.entries if _rehome(own, homes)]
        return True

    def _continues(self, piece: Piece, twin: StoredSource) -> bool:
        """It may be the later turns of a conversation whose start was moved before."""
        said = {home.position: home.content for home in self._passages[twin.id]}
        if any(said.get(own.position, own.content) != own.content for own in piece.passages):
            return False
        reached = max(twin.next_position, piece.source.next_position if piece.source else 0)
        longer = update(sources).where(sources.c.id == twin.id).values(next_position=reached)
        self._batch.write.execute(longer)
        return True


def _find(batch: Batch, pieces: Sequence[Piece]) -> dict[str, StoredSource]:
    given = [piece.source for piece in pieces if piece.source]
    numbers = batch.find(sources, (own.id for own in given))
    by_id = find_sources(batch.write, sources.c.id == func.any(list(numbers.values())), order=())
    by_number = {own.id: own for own in by_id}
    twins = {own: by_number[number] for own, number in numbers.items()}
    for project, kind in {(own.project, own.kind) for own in given}:
        alike = [own for own in given if (own.project, own.kind) == (project, kind)]
        refs = (ref for own in alike for ref in own.refs)
        known = by_alias(batch.write, batch.project(project) or 0, kind, refs)
        for own in alike:
            if twin := next((known[ref] for ref in own.refs if ref in known), None):
                twins.setdefault(own.id, twin)
    return twins


def _rehome(entry: EntryRecord, homes: Sequence[StoredRow]) -> bool:
    words = re.compile(r"\s+".join(map(re.escape, (entry.quote or "").split())))
    for home in homes:
        if found := words.search(home.content):
            entry.passage, entry.quote = home.public_id, found[0]
            return True
    return False


def add_judgement(batch: Batch, ours: StoredRow, theirs: StoredRow, successor: int | None) -> bool:
    """What the user made of an entry, beside what a colleague did. False if both cannot hold."""
    write, wording = batch.write, {name: getattr(ours, name) for name in WORDING}
    is_corrected = ours.source is not None and ours.version > 1
    if is_corrected and theirs.source and theirs.version == 1:
        revisions.correct(write, theirs, wording, batch.importer)
        (theirs,) = load_rows(write, [theirs.id])
    marks = {"pinned": ours.pinned or theirs.pinned, "inferred": ours.inferred and theirs.inferred}
    revisions.correct(write, theirs, marks, batch.importer)
    if theirs.is_live and not ours.is_live:
        newer = next(iter(load_rows(write, filter(None, [successor]))), None)
        with suppress(ConflictError):
            revisions.resolve(write, theirs, newer, ours.note)
    (theirs,) = load_rows(write, [theirs.id])
    if is_corrected:
        is_said = all(getattr(theirs, name) == value for name, value in wording.items())
    else:
        is_said = bool(ours.source) or normalise(ours.content) == normalise(theirs.content)
    is_ended = ours.is_live or not theirs.is_live
    return is_said and is_ended and ours.note in (None, theirs.note)
