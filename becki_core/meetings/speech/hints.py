"""Spells the names that the vault knows.

A prompt full of names makes Whisper hear them in noise, and changes other words too. So it first
listens without one. It is then asked again about names that resemble a word it was unsure of, and
only that word may change.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher

from becki_core.meetings.speech.words import Word, letters

_SURE = 0.9
_ALIKE = 0.6
_SHORTEST_NAME = 4
_LONGEST_RUN = 3
_MOST_NAMES = 8


def suspected_names(words: Sequence[Word], chances: Sequence[float], names: list[str]) -> list[str]:
    runs = {
        letters(_text(words[first : first + count]))
        for first in range(len(words))
        for count in range(1, _LONGEST_RUN + 1)
        if min(chances[first : first + count]) < _SURE
    }
    likeness = {}
    for name in names:
        if len(wanted := letters(name)) >= _SHORTEST_NAME:
            likeness[name] = max((_likeness(run, wanted) for run in runs - {wanted}), default=0)
    return sorted(filter(likeness.get, likeness), key=lambda name: -likeness[name])[:_MOST_NAMES]


def respelled(words: Sequence[Word], prompted: Sequence[str], names: list[str]) -> list[Word]:
    """`prompted` are the words heard once Whisper was given the names."""
    spellings = {letters(part) for name in names for part in (name, *name.split())}
    before, after = [letters(word.text) for word in words], list(map(letters, prompted))
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    result = list(words)
    for kind, first, last, new_first, new_last in reversed(changes):
        if kind != "replace":
            continue
        runs = [(first, last, new_first, new_last)]
        if last - first == new_last - new_first:
            shift = new_first - first
            runs = [(n, n + 1, n + shift, n + shift + 1) for n in range(first, last)]
        for start, end, new_start, new_end in runs:
            name = "".join(after[new_start:new_end])
            if name in spellings and _likeness("".join(before[start:end]), name):
                text = "".join(prompted[new_start:new_end])
                result[start:end] = [Word(words[start].start, words[end - 1].end, text)]
    return result


def _text(words: Sequence[Word]) -> str:
    return "".join(word.text for word in words)


def _likeness(heard: str, name: str) -> float:
    """Zero if they are not alike."""
    if sum(letter in name for letter in heard) < _ALIKE * (len(heard) + len(name)) / 2:
        return 0
    ratio = SequenceMatcher(None, heard, name).ratio()
    return ratio if ratio >= _ALIKE else 0
