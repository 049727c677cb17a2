"""Keeps what the loudspeaker plays out of the microphone's transcript.

It is taken out of the sound where it can be found there, and out of the words where it could not.
Only magnitudes are compared, since rooms, small loudspeakers and drifting clocks all spoil phase.
"""

from bisect import bisect_left
from collections.abc import Sequence
from statistics import median

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from becki_core.meetings.speech.words import Word, letters
from becki_core.meetings.tracks import RATE

Floats = NDArray[np.float32]

_HOP = 256
_WINDOW = np.sqrt(np.hanning(2 * _HOP + 1)[:-1]).astype(np.float32)
# Seconds by which an echo may lag. It may seem early, as the tracks' clocks differ a little.
_EARLIEST, _LATEST = -0.3, 0.6
_CHANCE_LAGS = 100
# How far the likeness at one lag must stand out from that at the others.
_PROMINENCE = 6
_BANDS = 64
# What is left of a sound in the room one frame later.
_DECAY = 0.8
_HEADROOM = 3
_NOISE_OVER_LOWEST = 2
_OWN_OVER_ECHO = 2
_OWN_REACH = 12

_SHORTEST_ECHO = 3
_MOST_MISHEARD = 2
_TIMING_ERROR = 0.3


def without_echo(microphone: Floats, system: Floats) -> Floats:
    """The two start at the same moment."""
    system = np.pad(system, (0, len(microphone) - len(system)))
    if len(microphone) < RATE or not system.any() or not microphone.any():
        return microphone
    spectrum = _spectrum(microphone)
    heard, played = np.abs(spectrum), np.abs(_spectrum(system))
    lag = _lag(heard, played)
    if lag is None:
        return microphone
    noise = np.quantile(heard, 0.1, axis=0) * _NOISE_OVER_LOWEST
    expected = np.maximum(_expected_echo(heard, _delayed(played, lag)), noise)
    is_own = heard > _HEADROOM * expected
    own, rest = ((power**2).sum(axis=1) for power in (heard * is_own, expected))
    speaks = _around(own > _OWN_OVER_ECHO * rest, 3).mean(axis=1) > 0.5
    kept = np.where(is_own, 1, 0.1) * _around(speaks, _OWN_REACH).any(axis=1, keepdims=True)
    frames = np.fft.irfft(spectrum * kept) * _WINDOW
    sound = frames[1:, :_HOP] + frames[:-1, _HOP:]
    return np.asarray(sound.ravel()[: len(microphone)], np.float32)


def _spectrum(sound: Floats) -> NDArray[np.complex64]:
    padded = np.pad(sound, (_HOP, _HOP + -len(sound) % _HOP))
    frames = sliding_window_view(padded, 2 * _HOP)[::_HOP]
    return np.asarray(np.fft.rfft(frames * _WINDOW), np.complex64)


def _lag(heard: Floats, played: Floats) -> int | None:
    """In frames, or None if the microphone does not hear the loudspeaker."""
    size = 1 << (len(heard) + _CHANCE_LAGS).bit_length()
    ours, theirs = (np.fft.rfft(_changes(own), size, axis=0) for own in (heard, played))
    likeness = np.fft.irfft((ours * theirs.conj()).sum(axis=1))
    lags = np.arange(round(_EARLIEST * RATE / _HOP), round(_LATEST * RATE / _HOP))
    lag = int(lags[likeness[lags].argmax()])
    chance = 1.5 * np.median(np.abs(likeness[np.arange(-_CHANCE_LAGS, _CHANCE_LAGS)]))
    return lag if likeness[lag] > _PROMINENCE * chance else None


def _changes(magnitudes: Floats) -> Floats:
    """How each frequency of a voice rises and falls against the rest, however loud it is."""
    levels = np.log(magnitudes[:, 4:128] + magnitudes.mean() / 100)
    changes = levels[2:] - levels[:-2]
    return np.asarray(changes - changes.mean(axis=1, keepdims=True))


def _delayed(frames: Floats, lag: int) -> Floats:
    padded = np.pad(frames, ((max(lag, 0), max(-lag, 0)), (0, 0)))
    return padded[max(-lag, 0) :][: len(frames)]


def _expected_echo(heard: Floats, played: Floats) -> Floats:
    echo = np.maximum(played, _delayed(played, -1))
    for number in range(1, len(echo)):
        np.maximum(echo[number], _DECAY * echo[number - 1], out=echo[number])
    for band in np.array_split(np.arange(heard.shape[1]), _BANDS):
        source = played[:, band]
        loud = source > np.quantile(source, 0.9)
        # Below the middle, since the user may be speaking as well.
        echo[:, band] *= np.quantile(heard[:, band][loud] / source[loud], 0.4) if loud.any() else 0
    return echo


def _around(values: NDArray[np.generic], reach: int) -> Floats:
    return sliding_window_view(np.pad(values.astype(np.float32), reach), 2 * reach + 1)


def unechoed_words(microphone: Sequence[Word], system: Sequence[Word]) -> list[Word]:
    """Without the runs of words that the other side said at the same moment."""
    ends = [word.end for word in system]
    runs: list[list[tuple[int, float]]] = []
    for number, word in enumerate(microphone):
        first = bisect_left(ends, word.end - _LATEST - _TIMING_ERROR)
        near = system[first : bisect_left(ends, word.end - _EARLIEST + _TIMING_ERROR)]
        lags = [word.end - own.end for own in near if letters(own.text) == letters(word.text)]
        if not lags:
            continue
        last = runs[-1][-1][0] if runs else None
        if last is None or number - last > _MOST_MISHEARD + 1 or _apart(microphone[last], word):
            runs.append([])
        runs[-1].append((number, min(lags, key=abs)))
    echoed: set[int] = set()
    for run in runs:
        if len(run) >= _SHORTEST_ECHO and _EARLIEST < median(lag for _, lag in run) < _LATEST:
            echoed.update(range(run[0][0], run[-1][0] + 1))
    return [word for number, word in enumerate(microphone) if number not in echoed]


def _apart(earlier: Word, later: Word) -> bool:
    return later.start - earlier.end > 2
