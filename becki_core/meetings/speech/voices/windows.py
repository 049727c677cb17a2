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

_HOP = 40


class Windows(NamedTuple):
    # The start and end of each, in seconds of the meeting.
    times: Floats
    vectors: Floats


def embed_speech(audio: Floats, spans: Sequence[tuple[float, float]], offset: float) -> Windows:
    """`spans` are the seconds of `audio` that hold speech; it begins `offset` into the meeting."""
    bands, power = spectrum(audio)
    places = []
    for span in spans:
        start, end = (min(round(time * FRAMES_PER_SECOND), len(power)) for time in span)
        length = min(end - start, CLIP_FRAMES)
        steps = math.ceil((end - start - length) / _HOP)
        for first in np.linspace(start, end - length, steps + 1).astype(int):
            if power[first : first + length].any():
                places.append((first, first + length))
    times = np.array(places).reshape(-1, 2) / FRAMES_PER_SECOND + offset
    return Windows(times.astype(np.float32), encode([(bands[a:b], power[a:b]) for a, b in places]))
