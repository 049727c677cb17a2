"""From cues of any length to turns of a sentence or a few."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from becki_core.model.meetings import SpokenTurn
from becki_core.sources.meetings.cues import Cue

# A turn ends with the first sentence that takes it past the one, and never passes the other.
_ENOUGH_CHARACTERS = 500
LONGEST_TURN = 1_000
# The seconds of silence that end a turn: after a sentence, and within one.
_PAUSE, _LONG_PAUSE = 4, 30
_CHARACTERS_A_SECOND = 14
_SENTENCE_END = re.compile(r"(?<=[.?!…؟।]) |(?<=[。？！])")
STOPS = (*".?!…؟।。？！", '."', ".”")
# Rolling captions repeat a line or two.
_MOST_REPEATED_WORDS = 40
_NO_CHANCE_CHARACTERS = 8
_WHOLE_REPEAT_WORDS = 4


def speaking_time(text: str) -> float:
    return max(len(text) / _CHARACTERS_A_SECOND, 1)


def turns_of(cues: list[Cue]) -> list[SpokenTurn]:
    spoken = [cue._replace(text=text) for cue in cues if (text := " ".join(cue.text.split()))]
    turns: list[SpokenTurn] = []
    for cue, following in zip_longest(fresh := list(_without_repeats(spoken)), fresh[1:]):
        for at, piece in enumerate(_pieces(cue, following)):
            if turns and not (cue.is_new_voice and not at) and _goes_on(turns[-1], piece):
                turns[-1]["text"] += f" {piece['text']}"
                turns[-1]["end"] = max(turns[-1]["end"], piece["end"])
            else:
                turns.append(piece)
    return turns


def _goes_on(turn: SpokenTurn, piece: SpokenTurn) -> bool:
    text, pause = turn["text"], piece["start"] - turn["end"]
    if turn["speaker"] != piece["speaker"] or len(text) + len(piece["text"]) >= LONGEST_TURN:
        return False
    if not text.endswith(STOPS):
        return pause < _LONG_PAUSE
    # With no name to go by, what follows a question is likely somebody else's answer.
    is_answered = not turn["speaker"] and text.endswith(("?", "？"))
    return pause < _PAUSE and len(text) < _ENOUGH_CHARACTERS and not is_answered


def _pieces(cue: Cue, following: Cue | None) -> Iterator[SpokenTurn]:
    """The cue itself, or the sentences of a long one, each with its share of the time."""
    start, end = cue.start, cue.end
    if end is None:
        end = start + speaking_time(cue.text)
        if following and following.start > start:
            end = min(end, following.start)
    texts = [cue.text]
    if len(cue.text) > _ENOUGH_CHARACTERS:
        texts = [own for said in _SENTENCE_END.split(cue.text) for own in _within_limit(said)]
    pace = (end - start) / sum(map(len, texts))
    for text in texts:
        until = start + len(text) * pace
        yield SpokenTurn(speaker=cue.speaker, start=round(start, 3), end=round(until, 3), text=text)
        start = until


def _within_limit(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > LONGEST_TURN:
        space = text.rfind(" ", start + _ENOUGH_CHARACTERS, start + LONGEST_TURN)
        end = space if space > 0 else start + LONGEST_TURN
        yield text[start:end].strip()
        start = end
    if rest := text[start:].strip():
        yield rest


def _without_repeats(cues: list[Cue]) -> Iterator[Cue]:
    """People repeat themselves too, so a short repeat goes only if the whole file rolls."""
    repeats = [_repeated(before, cue) for before, cue in pairwise(cues)]
    rolled = sum(len(own) >= _NO_CHANCE_CHARACTERS for own in repeats)
    rolls = 3 * rolled >= max(len(repeats), 4)
    yield from cues[:1]
    for (before, cue), repeat in zip(pairwise(cues), repeats, strict=True):
        is_whole = repeat == before.text and len(repeat.split()) >= _WHOLE_REPEAT_WORDS
        if text := cue.text[len(repeat) :].strip() if rolls or is_whole else cue.text:
            yield cue._replace(text=text)


def _repeated(before: Cue, cue: Cue) -> str:
    """The end of one cue with which the next begins."""
    shown_until = before.start + speaking_time(before.text) if before.end is None else before.end
    if before.speaker != cue.speaker or cue.is_new_voice or cue.start - shown_until > 1:
        return ""
    text, words = f"{cue.text} ", before.text.split()
    if text.startswith(f"{before.text} "):
        return before.text
    first = text[: text.index(" ")]
    words = words[-_MOST_REPEATED_WORDS:]
    ends = (" ".join(words[at:]) for at, word in enumerate(words) if word == first)
    return next((end for end in ends if text.startswith(f"{end} ")), "")
