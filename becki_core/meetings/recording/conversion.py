"""Any device's sound, as a track holds it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from becki_core.meetings.recording.devices import BLOCK_SECONDS, Block
from becki_core.meetings.tracks import RATE

_PIECE = round(RATE * BLOCK_SECONDS)


def as_track(blocks: Iterable[Block]) -> Iterator[NDArray[np.int16]]:
    """One channel at the track's rate, in pieces of one length."""
    waiting = np.empty(0, np.float32)
    for rate, run in groupby(blocks, lambda block: block.rate):
        mono = (np.nan_to_num(block.frames).mean(axis=1, dtype=np.float32) for block in run)
        for samples in mono if rate == RATE else _resampled(mono, rate):
            waiting = np.concatenate([waiting, samples])
            while len(waiting) >= _PIECE:
                piece, waiting = waiting[:_PIECE], waiting[_PIECE:]
                yield np.round(piece.clip(-1, 1) * 32_767).astype(np.int16)


def _resampled(mono: Iterable[NDArray[np.float32]], rate: int) -> Iterator[NDArray[np.float32]]:
    import av

    resampler = av.AudioResampler("flt", "mono", RATE)
    for samples in filter(len, mono):
        frame = av.AudioFrame.from_ndarray(samples[np.newaxis], "flt", "mono")
        frame.sample_rate = rate
        for converted in resampler.resample(frame):
            yield converted.to_ndarray()[0].astype(np.float32)
