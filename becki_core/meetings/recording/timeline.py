"""Keeps a track as long as the time that has passed, however its sound arrives."""

import math

from becki_core.meetings.tracks import RATE, TrackWriter

_SAMPLE_BYTES = 2
# Sound that is later than this follows a gap, or was held up on its way.
_SLACK = RATE // 5
# It was a gap if this much more comes without catching up. A crash loses what is held meanwhile.
_PATIENCE = RATE * 6 // 10
_EARLY = RATE // 20


class Timeline:
    def __init__(self, writer: TrackWriter) -> None:
        self._writer = writer
        self._held = bytearray()
        self._least_late, self._waited = math.inf, 0
        self._is_continuous = False

    def add(self, pcm: bytes, at: float) -> None:
        """`at` is when it arrived, in seconds from the recording's start."""
        self._held += pcm
        count = len(pcm) // _SAMPLE_BYTES
        late = round(at * RATE) - self._writer.samples - len(self._held) // _SAMPLE_BYTES
        if late <= (_SLACK if self._is_continuous else 0):
            self._least_late = 0
            self._trim(-late, count)
            self.flush()
            return
        self._waited = 0 if late < self._least_late - count / 2 else self._waited + count
        self._least_late = min(self._least_late, late)
        if self._waited >= _PATIENCE:
            self.flush()

    def flush(self) -> None:
        if self._held:
            held, self._held = bytes(self._held), bytearray()
            self._write_silence(int(self._least_late))
            self._writer.write(held)
            self._least_late, self._waited, self._is_continuous = math.inf, 0, True

    def skip_to(self, at: float) -> None:
        """Nothing was heard until then."""
        self.flush()
        self._write_silence(round(at * RATE) - self._writer.samples)
        self._is_continuous = False

    def _trim(self, early: int, count: int) -> None:
        """A device whose clock is fast loses too little at a time to be heard."""
        if early > _EARLY:
            surplus = min(max(count // 100, early - RATE), count)
            del self._held[len(self._held) - surplus * _SAMPLE_BYTES :]

    def _write_silence(self, count: int) -> None:
        for done in range(0, count, RATE):
            self._writer.write(bytes(min(count - done, RATE) * _SAMPLE_BYTES))
