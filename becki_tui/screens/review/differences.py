"""Which words of two texts differ, in any script, in time that grows with their length."""

import unicodedata
from difflib import SequenceMatcher
from typing import NamedTuple

Span = tuple[int, int]

# Up to so many pairs of words they are aligned. Past it that could take minutes.
_MOST_PAIRS = 150 * 150
# There a word counts as shared if it is in a run of so many that both texts have.
_RUN = 5
# Thai and Lao, Myanmar, and Khmer, which like Chinese and Japanese put no space between words.
_UNSPACED = (range(0x0E00, 0x0F00), range(0x1000, 0x10A0), range(0x1780, 0x1800))
_JOINER = "\u200d"


class _Word(NamedTuple):
    start: int
    end: int
    folded: str


def differences(older: str, newer: str) -> tuple[list[Span], list[Span]]:
    """The stretches of each that the other lacks. Case and spacing are no difference."""
    words = _words(older), _words(newer)
    first, second = ([word.folded for word in own] for own in words)
    head = _common_start(first, second)
    tail = _common_start(first[head:][::-1], second[head:][::-1])
    first, second = first[head : len(first) - tail], second[head : len(second) - tail]
    compare = _aligned if len(first) * len(second) <= _MOST_PAIRS else _in_shared_runs
    shared = compare(first, second)
    return (
        _stretches(words[0][head : head + len(first)], shared[0]),
        _stretches(words[1][head : head + len(second)], shared[1]),
    )


def _words(text: str) -> list[_Word]:
    """A mark of punctuation is a word too, and so is each letter of a script without spaces."""
    spans: list[Span] = []
    was_letter = False
    for place, character in enumerate(text):
        sort = unicodedata.category(character)[0]
        touches = bool(spans) and spans[-1][1] == place
        if character.isspace():
            continue
        if touches and (sort == "M" or _JOINER in text[place - 1 : place + 1]):
            spans[-1] = (spans[-1][0], place + 1)
            continue
        is_letter = sort in "LN" and not _stands_alone(character)
        spans.append((spans.pop()[0] if touches and is_letter and was_letter else place, place + 1))
        was_letter = is_letter
    return [
        _Word(start, end, unicodedata.normalize("NFKC", text[start:end]).casefold())
        for start, end in spans
    ]


def _stands_alone(letter: str) -> bool:
    if letter.isascii():
        return False
    is_wide = unicodedata.east_asian_width(letter) == "W"
    return is_wide or any(ord(letter) in script for script in _UNSPACED)


def _common_start(first: list[str], second: list[str]) -> int:
    unlike = (at for at, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1])
    return next(unlike, min(len(first), len(second)))


def _aligned(first: list[str], second: list[str]) -> tuple[set[int], set[int]]:
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return (
        {block.a + step for block in blocks for step in range(block.size)},
        {block.b + step for block in blocks for step in range(block.size)},
    )


def _in_shared_runs(first: list[str], second: list[str]) -> tuple[set[int], set[int]]:
    runs = [
        [tuple(own[start : start + _RUN]) for start in range(len(own) - _RUN + 1)]
        for own in (first, second)
    ]
    both = set(runs[0]) & set(runs[1])
    older, newer = (
        {start + step for start, run in enumerate(own) if run in both for step in range(_RUN)}
        for own in runs
    )
    return older, newer


def _stretches(words: list[_Word], shared: set[int]) -> list[Span]:
    spans: list[Span] = []
    for place, word in enumerate(words):
        if place not in shared:
            goes_on = place > 0 and place - 1 not in shared
            spans.append((spans.pop()[0] if goes_on else word.start, word.end))
    return spans
