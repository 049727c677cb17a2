"""Words with their speakers in, turns out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from becki_core.meetings.speech.words import Word
from becki_core.model.meetings import SpokenTurn
from becki_core.model.secrets import blank_spoken_secrets
from becki_core.model.text import clean_text

# The words of one track in order, each with its speaker.
Said = list[tuple[str, Word]]

_PAUSE_SECONDS = 2
_TURN_CHARACTERS = 400
_SENTENCE_CHARACTERS = 600


def make_turns(tracks: Iterable[Said]) -> list[SpokenTurn]:
    """A sentence stays whole when somebody on another track speaks into it."""
    turns: list[SpokenTurn] = []
    sentences = [sentence for said in tracks for sentence in _sentences(said)]
    for sentence in sorted(sentences, key=lambda own: own["start"]):
        last = turns[-1] if turns else None
        if last and _goes_on(last, sentence, _TURN_CHARACTERS):
            last["end"] = sentence["end"]
            last["text"] += sentence["text"]
        else:
            turns.append(sentence)
    for turn in turns:
        turn["text"] = _screened(turn["text"])
    return turns


def _sentences(said: Said) -> Iterator[SpokenTurn]:
    sentence: SpokenTurn | None = None
    for speaker, word in said:
        more = SpokenTurn(speaker=speaker, start=word.start, end=word.end, text=word.text)
        if sentence and _goes_on(sentence, more, _SENTENCE_CHARACTERS):
            sentence["end"] = word.end
            sentence["text"] += word.text
        else:
            if sentence:
                yield sentence
            sentence = more
        if word.ends_sentence:
            yield sentence
            sentence = None
    if sentence:
        yield sentence


def _goes_on(turn: SpokenTurn, more: SpokenTurn, limit: int) -> bool:
    return (
        turn["speaker"] == more["speaker"]
        and more["start"] - turn["end"] < _PAUSE_SECONDS
        and len(turn["text"]) + len(more["text"]) <= limit
    )


# The turns of a growing transcript are made again every few seconds.
@lru_cache(maxsize=8_192)
def _screened(text: str) -> str:
    return blank_spoken_secrets(clean_text(text).strip())
