"""Gives each word to a voice."""

from collections.abc import Sequence

import numpy as np

from becki_core.meetings.speech.voices.encoder import unit
from becki_core.meetings.speech.voices.windows import Windows

Word = tuple[float, float, str]


def split_voices(windows: Windows, words: Sequence[Word], count: int | None) -> list[int]:
    """A speaker for each word, numbered from 0 in the order that they first speak."""
    vectors = windows.vectors
    if not len(vectors):
        return [0] * len(words)
    voices = unit(vectors.sum(axis=0, keepdims=True))
    while len(voices) < (count or 1):
        voices = np.vstack([voices, vectors[(vectors @ voices.T).max(axis=1).argmin()]])
        for _ in range(20):
            nearest = (vectors @ voices.T).argmax(axis=1)
            voices = unit(np.eye(len(voices), dtype=np.float32)[nearest].T @ vectors)
    nearest, middles = (vectors @ voices.T).argmax(axis=1), windows.times.mean(axis=1)
    said = [nearest[np.abs(middles - (start + end) / 2).argmin()] for start, end, _ in words]
    numbers = {voice: number for number, voice in enumerate(dict.fromkeys(said))}
    return [numbers[voice] for voice in said]
