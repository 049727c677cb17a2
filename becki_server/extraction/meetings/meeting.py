"""A meeting as the heads read it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from becki_server.extraction.finding import Turn
from becki_server.extraction.meetings.features import general_words, subject_words, words_of
from becki_server.extraction.meetings.people import People
from becki_server.extraction.meetings.speech import REACH, remarks_of

_NEAREST_REMARKS = 6


@dataclass(frozen=True)
class Wording:
    words: list[str]
    general: list[str]
    subjects: set[str]


class Meeting:
    def __init__(self, turns: Sequence[Turn], vocabulary: Collection[str]) -> None:
        self.people = People(turn.speaker for turn in turns)
        self.remarks = remarks_of(turns)
        self._vocabulary = vocabulary
        self.wordings = [self.wording(remark.text) for remark in self.remarks]

    def wording(self, text: str) -> Wording:
        words = words_of(text, self.people)
        known = self._vocabulary
        return Wording(words, general_words(words, known), subject_words(words, known))

    def before(self, at: int) -> list[int]:
        """The remarks just before this one that may lend it words, nearest first."""
        first = self.remarks[at].turn - REACH
        nearest = range(at - 1, max(at - 1 - _NEAREST_REMARKS, -1), -1)
        return [other for other in nearest if self.remarks[other].turn >= first]

    def after(self, at: int) -> list[int]:
        last = self.remarks[at].turn + REACH
        nearest = range(at + 1, min(at + 1 + _NEAREST_REMARKS, len(self.remarks)))
        return [other for other in nearest if self.remarks[other].last_turn <= last]

    def reply(self, at: int) -> list[int]:
        """The remarks of whoever speaks next."""
        asked, reply = self.remarks[at], list[int]()
        for other in self.after(at):
            remark = self.remarks[other]
            if reply and remark.speaker != self.remarks[reply[0]].speaker:
                break
            if remark.speaker != asked.speaker or (not asked.speaker and remark.turn > asked.turn):
                reply.append(other)
        return reply
