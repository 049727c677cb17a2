"""Gives each word to a voice, and prefers to change voice at a pause or a sentence's end."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from becki_core.meetings.speech.voices.clusters import find_voices
from becki_core.meetings.speech.voices.windows import Windows
from becki_core.meetings.speech.words import Word

Doubles = NDArray[np.float64]

# What a change of voice in mid-sentence must gain, in similarity times seconds.
_CHANGE_COST = 0.06
# A pause and a sentence's end each leave this much of that cost.
_DISCOUNT = 0.15
_PAUSE_SECONDS = 0.15
_SHORTEST_SECONDS = 0.05


def split_voices(
    windows: Windows, words: Sequence[tuple[float, float, str]], count: int | None
) -> list[int]:
    """A speaker for each word, numbered from 0 in the order that they first speak.

    There are at most `count` speakers. Without it, their number is estimated.
    """
    if count == 1 or not words or not len(windows.times):
        return [0] * len(words)
    said = np.array([(start, max(end, start + _SHORTEST_SECONDS)) for start, end, _ in words])
    # A window without words is a cough, music or an echo, and must not become a speaker.
    heard = _touching(windows.times.astype(np.float64), said)
    if not len(heard):
        return [0] * len(words)
    vectors, own = windows.vectors[heard], _own_times(windows.times[heard].astype(np.float64))
    voices = find_voices(vectors, np.diff(own).ravel().astype(np.float32), count)
    likeness = (voices @ vectors.T).astype(np.float64)
    evidence = np.stack([_sum_over(said, own, voice) for voice in likeness], axis=1)

    # Whisper counts a pause as part of the word after it, so it is also looked for in the sound.
    late = said @ (0.25, 0.75)
    between = np.stack([late[:-1], late[1:]], axis=1)
    silent = np.diff(late) - _sum_over(between, own, np.ones(len(own)))
    is_paused = np.maximum(silent, said[1:, 0] - said[:-1, 1]) > _PAUSE_SECONDS
    is_ended = np.array([Word(*word).ends_sentence for word in words[:-1]], int)
    path = _best_path(evidence, _CHANGE_COST * _DISCOUNT ** (is_paused + is_ended))
    numbers = {voice: number for number, voice in enumerate(dict.fromkeys(path))}
    return [numbers[voice] for voice in path]


def _touching(times: Doubles, said: Doubles) -> NDArray[np.intp]:
    """The windows that overlap a word, in the order of time."""
    order = np.argsort(times.mean(axis=1), kind="stable")
    begun = np.searchsorted(np.sort(said[:, 0]), times[order, 1])
    ended = np.searchsorted(np.sort(said[:, 1]), times[order, 0], side="right")
    return np.compress(begun > ended, order)


def _own_times(times: Doubles) -> Doubles:
    """For each window, the part of it that is nearer to its middle than to any other's."""
    middles = times.mean(axis=1)
    halfway = (middles[:-1] + middles[1:]) / 2
    overlaps = times[:-1, 1] > times[1:, 0]
    own = times.copy()
    own[:-1, 1][overlaps] = own[1:, 0][overlaps] = halfway[overlaps]
    # Windows that were given twice have no time of their own, and still need a weight.
    own[:, 1] = np.maximum(own[:, 1], own[:, 0] + 1e-6)
    return own


def _sum_over(spans: Doubles, own: Doubles, values: Doubles) -> Doubles:
    """For each span, the windows' values times the seconds that it shares with each."""
    totals = np.concatenate([[0], np.cumsum(values * np.diff(own).ravel())])
    so_far = np.interp(spans, own.ravel(), np.repeat(totals, 2)[1:-1])
    return np.asarray(so_far[:, 1] - so_far[:, 0])


def _best_path(evidence: Doubles, change_costs: Doubles) -> list[int]:
    """Viterbi's search for the voice of each word."""
    scores = evidence[0]
    leaders, stays = [], []
    for more, cost in zip(evidence[1:], change_costs, strict=True):
        leaders.append(int(scores.argmax()))
        changed = scores[leaders[-1]] - cost
        stays.append(scores >= changed)
        scores = np.maximum(scores, changed) + more
    path = [int(scores.argmax())]
    for leader, stayed in zip(reversed(leaders), reversed(stays), strict=True):
        path.append(path[-1] if stayed[path[-1]] else leader)
    return path[::-1]
