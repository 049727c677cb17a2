"""Who said each word, from the track that it is on and from its voice."""

from collections import Counter

import numpy as np

from becki_core.meetings.folder import Details, Track
from becki_core.meetings.speech.echo import unechoed_words
from becki_core.meetings.speech.journal import Heard
from becki_core.meetings.speech.turns import Said
from becki_core.meetings.speech.voices import Windows, split_voices
from becki_core.meetings.speech.words import Word
from becki_core.model.meetings import YOU, unnamed_speaker

_OTHERS = "Others"
# Unasked, the microphone is split only if other voices have this much of its words.
_CLEAR_WORDS, _CLEAR_SHARE = 12, 0.1


def by_track(words: dict[Track, list[Word]], details: Details) -> list[Said]:
    """All that is known while the meeting goes on."""
    labels = {Track.MICROPHONE: "" if details.in_person else YOU, Track.SYSTEM: _OTHERS}
    return [
        [(labels.get(track, ""), word) for word in own] for track, own in _unechoed(words).items()
    ]


def by_voice(heard: dict[Track, Heard], details: Details) -> list[Said]:
    words = _unechoed({track: own.words for track, own in heard.items()})
    near = Track.FILE if words[Track.FILE] else Track.MICROPHONE
    ours, theirs, count = words[near], words[Track.SYSTEM], details.speakers
    is_shared = near == Track.FILE or details.in_person
    if theirs:
        here = _split(heard[near], ours, None if is_shared else 1)
    else:
        here = _split(heard[near], ours, count)
        is_shared = is_shared or (count > 1 if count else _differ_clearly(here))
    there = _split(heard[Track.SYSTEM], theirs, count and max(count - len(set(here)), 1))

    voices = [(word.start, near, n) for word, n in zip(ours, here, strict=True) if is_shared]
    voices += [(word.start, Track.SYSTEM, n) for word, n in zip(theirs, there, strict=True)]
    in_order = dict.fromkeys((track, n) for _, track, n in sorted(voices))
    names = {voice: unnamed_speaker(number) for number, voice in enumerate(in_order, 1)}
    return [
        [(names.get((track, n), YOU), word) for word, n in zip(words[track], own, strict=True)]
        for track, own in ((near, here), (Track.SYSTEM, there))
    ]


def _unechoed(words: dict[Track, list[Word]]) -> dict[Track, list[Word]]:
    return words | {Track.MICROPHONE: unechoed_words(words[Track.MICROPHONE], words[Track.SYSTEM])}


def _split(heard: Heard, words: list[Word], count: int | None) -> list[int]:
    if count == 1 or not words or not heard.windows:
        return [0] * len(words)
    times = np.concatenate([own.times for own in heard.windows])
    vectors = np.concatenate([own.vectors for own in heard.windows])
    return split_voices(Windows(times, vectors), list(words), count)


def _differ_clearly(voices: list[int]) -> bool:
    others = len(voices) - max(Counter(voices).values(), default=0)
    return others >= max(_CLEAR_WORDS, _CLEAR_SHARE * len(voices))
