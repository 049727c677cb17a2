"""A word as Whisper heard it."""

from typing import NamedTuple

_SENTENCE_MARKS = tuple(".?!…。？！؟।")
_CLOSERS = "\"'”’»)」』 "


class Word(NamedTuple):
    start: float
    end: float
    # With its punctuation, and a space before it in the scripts that have them.
    text: str

    @property
    def ends_sentence(self) -> bool:
        return self.text.rstrip(_CLOSERS).endswith(_SENTENCE_MARKS)


def letters(text: str) -> str:
    """What is left to compare, without case, spaces and punctuation."""
    return "".join(filter(str.isalnum, text.casefold()))
