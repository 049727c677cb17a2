"""The entries heard in a meeting: a dropped one stays away, and a kept one stays."""

import re
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from becki_core.model.errors import InvalidInputError
from becki_core.model.kinds import SourceKind
from becki_core.model.terms import index_terms
from becki_core.model.text import normalise
from becki_server.language.sentences import sentence_spans
from becki_server.vault.entries import change_row
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.removal import delete_rows
from becki_server.vault.rows import StoredRow, get_row, load_rows
from becki_server.vault.tables import sources
from becki_server.vault.tombstones import Tombstones, lineage_of

_WORD = re.compile(r"\w+")
# "Okay, sure." beside a dropped item says nothing of the next item that it stands beside.
_TELLING_BYTES = 16
# A turn starts elsewhere when the voices are split anew.
_SAME_MOMENT = timedelta(minutes=5)
_SAME_WORDS = 0.6


def drop(write: VaultWrite, public_ids: Sequence[str]) -> list[str]:
    """All of them or none. Their turns stay whole."""
    items, tombstones = [get_row(write, own) for own in public_ids], Tombstones(write)
    for item in items:
        if item.source_kind != SourceKind.MEETING or item.is_passage:
            raise InvalidInputError(
                f"{item.public_id} is not an item of a meeting.", "Forget it instead."
            )
        (turn,) = load_rows(write, [item.passage or 0])
        said = _sentences(turn, item.quote or "")
        telling = [own for own in said if len(own.encode()) >= _TELLING_BYTES]
        tombstones.bury_item(write, telling or said, _lineage(write, turn))
    return delete_rows(write, items, Action.REMOVED)


def was_dropped(write: VaultWrite, turn: StoredRow, quote: str) -> bool:
    return Tombstones(write).holds_item(_sentences(turn, quote), _lineage(write, turn))


def requote_kept(
    write: VaultWrite, entries: Sequence[StoredRow], turns: Sequence[StoredRow]
) -> list[StoredRow]:
    """A new transcription spells things otherwise. What was kept follows the nearest wording."""
    for entry in entries:
        quote = entry.quote or ""
        if entry.inferred or any(quote in turn.content for turn in turns):
            continue
        wanted, length = index_terms(quote).keys(), len(sentence_spans(quote))
        best: tuple[float, StoredRow | None, str] = (_SAME_WORDS, None, "")
        for turn in turns:
            is_near = abs(turn.occurred_at - entry.occurred_at) <= _SAME_MOMENT
            for said in _runs(turn.content, length + 1) if is_near else ():
                terms = index_terms(said).keys()
                likeness = len(terms & wanted) / (len(terms | wanted) or 1)
                best = (likeness, turn, said) if likeness > best[0] else best
        if best[1]:
            change_row(write, entry, passage=best[1].id, quote=best[2])
    return load_rows(write, (entry.id for entry in entries))


def _runs(text: str, most: int) -> list[str]:
    """Each sentence, alone and with those that follow it."""
    spans = sentence_spans(text)
    return [
        text[start:end] for at, (start, _) in enumerate(spans) for _, end in spans[at : at + most]
    ]


def _sentences(turn: StoredRow, quote: str) -> list[str]:
    """Those that the quote lies in, as bare words: another reading cuts and punctuates anew."""
    text, first = turn.content, turn.content.find(quote)
    spans = sentence_spans(text) if first >= 0 else []
    around = [text[start:end] for start, end in spans if start < first + len(quote) and end > first]
    return [" ".join(_WORD.findall(normalise(own))) for own in around or [quote]]


def _lineage(write: VaultWrite, turn: StoredRow) -> str:
    meeting = write.execute(select(sources).where(sources.c.id == turn.source)).one()
    return meeting.lineage or lineage_of(meeting)
