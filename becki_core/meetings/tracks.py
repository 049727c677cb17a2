"""A track on disk: a WAV file that is whole, and can be read, at every moment of its writing."""

import os
import struct
from pathlib import Path
from typing import TYPE_CHECKING

from becki_core.model.home import open_private

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# One channel of 16 bits, as Whisper hears it.
RATE = 16_000
_SAMPLE_BYTES = 2
_HEADER = struct.Struct("<4sI4s4sIHHIIHH4sI")
# Players read a file of this stated length to its end.
_UNKNOWN_LENGTH = 0xFFFF_FFFF


class TrackWriter:
    """Unbuffered, so that a killed process loses nothing that it was given."""

    def __init__(self, path: Path) -> None:
        self.samples = 0
        self._file = open(path, "wb", buffering=0, opener=open_private)  # noqa: SIM115
        self._file.write(_header(_UNKNOWN_LENGTH))

    def write(self, pcm: bytes) -> None:
        left = memoryview(pcm)
        while left:
            left = left[self._file.write(left) :]
        self.samples += len(pcm) // _SAMPLE_BYTES

    def sync(self) -> None:
        os.fsync(self._file.fileno())

    def close(self) -> None:
        with self._file as file:
            length = file.tell() - _HEADER.size
            file.seek(0)
            file.write(_header(length))


def count_samples(path: Path) -> int:
    try:
        return max(path.stat().st_size - _HEADER.size, 0) // _SAMPLE_BYTES
    except FileNotFoundError:
        return 0


def read_samples(path: Path, start: int, end: int) -> "NDArray[np.float32]":
    """Fewer, if the track ends sooner."""
    import numpy as np

    count = max(min(end, count_samples(path)) - start, 0)
    if not count:
        return np.empty(0, np.float32)
    pcm = np.fromfile(path, "<i2", count, offset=_HEADER.size + start * _SAMPLE_BYTES)
    return pcm.astype(np.float32) / np.float32(32_768)


def _header(length: int) -> bytes:
    whole = min(length + _HEADER.size - 8, _UNKNOWN_LENGTH)
    layout = (16, 1, 1, RATE, RATE * _SAMPLE_BYTES, _SAMPLE_BYTES, 8 * _SAMPLE_BYTES)
    data = min(length, _UNKNOWN_LENGTH)
    return _HEADER.pack(b"RIFF", whole, b"WAVE", b"fmt ", *layout, b"data", data)
