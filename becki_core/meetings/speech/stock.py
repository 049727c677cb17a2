"""What Whisper writes where it hears nothing: the closing words of the videos that it learnt from.

A scrap of echo or a breath can get them even when the speech around it is heard well.
"""

from collections.abc import Sequence
from statistics import fmean

from becki_core.meetings.speech.activity import Piece
from becki_core.meetings.speech.words import Word, letters

_PHRASES = ("you", "bye", "thank you", "thanks for watching", "thank you for watching")
_STOCK = frozenset(map(letters, _PHRASES))
_NEAR_SILENCE = 10 ** (-50 / 20)
_SURE = 0.4


def is_made_up(piece: Piece, words: Sequence[Word], chances: Sequence[float]) -> bool:
    """People say them too, but aloud, and then Whisper is sure of them."""
    if letters("".join(word.text for word in words)) not in _STOCK:
        return False
    start, end = (place - piece.start for place in piece.speech)
    return bool(piece.sound[start:end].std() < _NEAR_SILENCE or fmean(chances) < _SURE)
