"""Finds the speech on a track, and gathers as much as Whisper hears at once."""

import os
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from faster_whisper.vad import VadOptions, get_speech_timestamps
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from becki_core.meetings.tracks import RATE

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

Sound = NDArray[np.float32]

_VOICE = VadOptions(
    threshold=0.3,
    min_speech_duration_ms=100,
    max_speech_duration_s=20,
    min_silence_duration_ms=130,
    speech_pad_ms=0,
)
_PADDING = RATE * 3 // 10
_BLOCK = 30 * RATE
_CHUNK = 29 * RATE
# Between padded pieces. Nobody is in the middle of a sentence after so long.
_LONG_PAUSE = RATE * 6 // 10
# A word may be beginning in the last of what looks like silence.
_MARGIN = RATE // 2
# So that a long silence neither hides the progress nor holds up the other track.
_FARTHEST = 300 * RATE
# An average over this many samples holds what is below the voice.
_RUMBLE = 65
_LEVEL_FRAME = RATE // 10
_LEVEL_REACH = 10
_LEVEL, _MOST_GAIN = 0.1, 100


class Piece(NamedTuple):
    """Speech from one pause to the next. Places on a track count samples."""

    start: int
    sound: Sound
    # Without the silence at its ends.
    speech: tuple[int, int]

    @property
    def end(self) -> int:
        return self.start + len(self.sound)


class Chunk(NamedTuple):
    pieces: list[Piece]
    # All speech before this place is in the pieces.
    end: int
    # Waiting would add nothing to it.
    is_full: bool
    # Its last sentence may go on.
    is_open: bool


def gather(read: Callable[[int, int], Sound], start: int, length: int, is_whole: bool) -> Chunk:
    """The next speech from `start`, on a track that has `length` samples so far."""
    pieces: list[Piece] = []
    at, room = start, _CHUNK
    while True:
        end = min(at + _BLOCK, length)
        found = _find_pieces(read(at, end), at)
        if end < length and found and found[-1].end > end - _MARGIN and found[-1].start > at:
            at = found.pop().start
        else:
            at = max(at, end - _MARGIN, *(piece.end for piece in found))
        for piece in found:
            if (room := room - len(piece.sound)) < 0:
                is_open = piece.start - pieces[-1].end < _LONG_PAUSE
                return Chunk(pieces, piece.start, is_full=True, is_open=is_open)
            pieces.append(piece)
        if end == length and is_whole:
            return Chunk(pieces, length, is_full=True, is_open=False)
        if end == length or at - start > _FARTHEST:
            reached = end if end == length else at
            is_open = bool(pieces) and reached - pieces[-1].end < _LONG_PAUSE
            return Chunk(pieces, at, is_full=end < length, is_open=is_open)


def _find_pieces(sound: Sound, offset: int) -> list[Piece]:
    if not sound.any():
        return []
    spans = get_speech_timestamps(_levelled(sound), _VOICE)
    cuts = [0, *((one["end"] + other["start"]) // 2 for one, other in pairwise(spans)), len(sound)]
    pieces = []
    for span, (earliest, latest) in zip(spans, pairwise(cuts), strict=False):
        start, end = max(span["start"] - _PADDING, earliest), min(span["end"] + _PADDING, latest)
        speech = offset + span["start"], offset + span["end"]
        pieces.append(Piece(offset + start, sound[start:end].copy(), speech))
    return pieces


def _levelled(sound: Sound) -> Sound:
    """The detector misses quiet speech, such as that of somebody far from the microphone."""
    # Rumble hides it too, and would set the level.
    around = np.pad(sound, _RUMBLE // 2, "edge")
    sound = sound - np.convolve(around, np.full(_RUMBLE, 1 / _RUMBLE, np.float32), "valid")
    frames = np.pad(sound, (0, -len(sound) % _LEVEL_FRAME)).reshape(-1, _LEVEL_FRAME)
    levels = np.pad(frames.std(axis=1), _LEVEL_REACH)
    nearby = sliding_window_view(levels, 2 * _LEVEL_REACH + 1).max(axis=1)
    gains = _LEVEL / np.maximum(nearby, _LEVEL / _MOST_GAIN)
    gain = np.interp(np.arange(len(sound)) / _LEVEL_FRAME - 0.5, np.arange(len(gains)), gains)
    return np.asarray(sound * gain, np.float32)
