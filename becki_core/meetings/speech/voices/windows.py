"""Cuts speech into overlapping windows, and gives each the vector of its voice."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from becki_core.meetings.speech.voices.encoder import (
    CLIP_FRAMES,
    FRAMES_PER_SECOND,
    Floats,
    encode,
    spectrum,
)
from becki_core.meetings.tracks import RATE

_HOP_FRAMES = 40
# About the rounding of 16-bit samples.
_SILENT_POWER = 1e-10


class Windows(NamedTuple):
    # The start and end of each, in seconds of the meeting.
    times: Floats
    vectors: Floats


def embed_speech(audio: Floats, spans: Sequence[tuple[float, float]], offset: float) -> Windows:
    """`spans` are the seconds of `audio` that hold speech; it begins `offset` into the meeting.

    No window reaches across two spans, so the tighter they are, the fewer windows mix voices.
    """
    times, clips = [], []
    for span in spans:
        first, last = (max(round(time * RATE), 0) for time in span)
        bands, power = spectrum(audio[first:last])
        length = min(len(power), CLIP_FRAMES)
        hops = math.ceil((len(power) - length) / _HOP_FRAMES)
        for start in np.linspace(0, len(power) - length, hops + 1).astype(int):
            end = start + length
            if power[start:end].mean() > _SILENT_POWER:
                times.append(np.array([start, end]) / FRAMES_PER_SECOND + first / RATE + offset)
                clips.append((bands[start:end], power[start:end]))
    return Windows(np.array(times, np.float32).reshape(-1, 2), encode(clips))
