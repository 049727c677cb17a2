"""The entries heard in a meeting: a dropped one stays away."""

import re
from collections.abc import Sequence

from sqlalchemy import select

from becki_core.model.errors import InvalidInputError
from becki_core.model.kinds import SourceKind
from becki_core.model.terms import index_terms
from becki_core.model.text import normalise
from becki_server.language.sentences import sentence_spans
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.removal import delete_rows
from becki_server.vault.rows import StoredRow, find_rows, get_row, load_rows
from becki_server.vault.sources import StoredSource
from becki_server.vault.tables import rows, sources
from becki_server.vault.tombstones import Tombstones, lineage_of

_WORD = re.compile(r"\w+")
# "Okay, sure." beside a dropped item says nothing of the next item that it stands beside.
_TELLING_BYTES = 16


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


def pass_on_drops(write: VaultWrite, meeting: StoredSource, target: VaultWrite) -> None:
    """To the vault that the meeting moves to, which has these sentences in any case."""
    lineage = lineage_of(meeting)
    turns = find_rows(write, rows.c.source == meeting.id, rows.c.position.is_not(None), order=())
    said = (own for turn in turns for own in _sentences(turn, turn.content))
    Tombstones(target).bury_item(target, Tombstones(write).buried_items(said, lineage), lineage)


def likeness(one: str, other: str) -> float:
    """The share of their words that both have."""
    ours, theirs = index_terms(one).keys(), index_terms(other).keys()
    return len(ours & theirs) / (len(ours | theirs) or 1)


def _sentences(turn: StoredRow, quote: str) -> list[str]:
    """Those that the quote lies in, as bare words: another reading cuts and punctuates anew."""
    text, first = turn.content, turn.content.find(quote)
    spans = sentence_spans(text) if first >= 0 else []
    around = [text[start:end] for start, end in spans if start < first + len(quote) and end > first]
    return [" ".join(_WORD.findall(normalise(own))) for own in around or [quote]]


def _lineage(write: VaultWrite, turn: StoredRow) -> str:
    return lineage_of(write.execute(select(sources).where(sources.c.id == turn.source)).one())
