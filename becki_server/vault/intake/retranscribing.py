"""A meeting's entries when its turns are cut, spelled and given to speakers anew."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from becki_server.language.sentences import sentence_spans
from becki_server.vault.entries import change_row
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.meetings.items import likeness
from becki_server.vault.meetings.speakers import follow_new_speakers
from becki_server.vault.rows import StoredRow, load_rows

# A turn starts elsewhere when the voices are split anew.
_SAME_MOMENT = timedelta(minutes=5)
_SAME_WORDS = 0.6
# Far enough into a turn to be clear of the one before it.
_INTO_TURN_SECONDS = 2


@dataclass(frozen=True)
class Retranscription:
    write: VaultWrite
    # The turns as they were, in order, and as they are.
    old: Sequence[StoredRow]
    new: Sequence[StoredRow]
    # How far the meeting's start has moved.
    shift: timedelta

    def place_kept(self, entries: Sequence[StoredRow]) -> list[StoredRow]:
        """What the user made their own follows its words, or else its time. Returns the rest."""
        was, rest = {turn.id: turn for turn in self.old}, []
        for entry in entries:
            if not self.new or (entry.inferred and entry.is_live and not entry.pinned):
                rest.append(entry)
                continue
            turn, quote = self._place(entry, was[entry.passage or 0])
            if (turn.id, quote) != (entry.passage, entry.quote):
                change_row(self.write, entry, passage=turn.id, quote=quote)
        return rest

    def follow_turns(self, before: Sequence[StoredRow]) -> None:
        """Each entry takes the time and the speakers of the turns that it now lies in."""
        turns = {turn.id: turn for turn in self.new}
        places = {turn.id: place for place, turn in enumerate(self.old)}
        came_from = {entry.id: places[entry.passage or 0] for entry in before}
        for entry in load_rows(self.write, came_from):
            if not (turn := turns.get(entry.passage or 0)):
                continue
            is_quoted = (entry.quote or "") in turn.content
            at = turn.occurred_at if is_quoted else entry.occurred_at + self.shift
            if at != entry.occurred_at:
                change_row(self.write, entry, occurred_at=at)
            follow_new_speakers(self.write, entry, self.old, came_from[entry.id], self._speaker_of)

    def _place(self, entry: StoredRow, was: StoredRow) -> tuple[StoredRow, str]:
        quote, turns = entry.quote or "", self._nearest_first(was, entry.occurred_at)
        if holder := next((turn for turn in turns if quote in turn.content), None):
            return holder, quote
        length, best = len(sentence_spans(quote)), (_SAME_WORDS, turns[0], quote)
        for turn in turns:
            if _distance(turn, entry.occurred_at + self.shift) > _SAME_MOMENT:
                break
            for said in _runs(turn.content, length + 1):
                if (alike := likeness(said, quote)) > best[0]:
                    best = (alike, turn, said)
        return best[1:]

    def _speaker_of(self, was: StoredRow) -> str | None:
        turns = self._nearest_first(was, was.occurred_at)
        is_same = (own for own in turns if (own.id, own.content) == (was.id, was.content))
        # Without lengths, all turns may have one time.
        return (turns[0] if was.seconds else next(is_same, turns[0])).speaker

    def _nearest_first(self, was: StoredRow, at: datetime) -> list[StoredRow]:
        at += self.shift + timedelta(seconds=min((was.seconds or 0) / 2, _INTO_TURN_SECONDS))
        place = was.position or 0
        return sorted(
            self.new, key=lambda own: (_distance(own, at), abs((own.position or 0) - place))
        )


def _distance(turn: StoredRow, at: datetime) -> timedelta:
    end = turn.occurred_at + timedelta(seconds=turn.seconds or 0)
    return max(turn.occurred_at - at, at - end, timedelta())


def _runs(text: str, most: int) -> list[str]:
    """Each sentence, alone and with those that follow it."""
    spans = sentence_spans(text)
    return [
        text[start:end] for at, (start, _) in enumerate(spans) for _, end in spans[at : at + most]
    ]
