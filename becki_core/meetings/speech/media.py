"""Reads the sound of an audio or video file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from io import BufferedReader
from pathlib import Path

import av
from av.container import InputContainer

from becki_core.meetings.tracks import RATE, TrackWriter
from becki_core.model.errors import InvalidInputError, TooLargeError, unreadable
from becki_core.model.limits import IMPORT_BYTES

_LONGEST_HOURS = 24
# FFmpeg is handed the open file, and may open nothing else, whatever a playlist in it names.
_NOTHING_ELSE = {"protocol_whitelist": "none"}
# Their length may be a guess from the first frames.
_UNMEASURED = ("mp3", "aac")
_SLACK_SECONDS = 1
_STREAMED_BYTES = 0x7FFF_0000


@contextmanager
def open_media(path: Path) -> Iterator[BufferedReader]:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InvalidInputError(f"{path} is not a file.", "Name one audio or video file.")
        if not size:
            raise InvalidInputError(f"{path} is empty.", "Copy or export the recording again.")
        if size > IMPORT_BYTES:
            raise TooLargeError(
                f"{path} is over the limit of {IMPORT_BYTES // 1024**3} GiB.",
                "Export its sound alone, or split it.",
            )
        file = path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from None
    with file:
        yield file


class Media:
    def __init__(self, file: BufferedReader, path: Path) -> None:
        self._path = path
        # Whole sentences.
        self.warnings: list[str] = []
        self._is_damaged = _is_shorter_than_its_header(file)
        file.seek(0)
        try:
            container = av.open(file, "r", options=_NOTHING_ELSE, metadata_errors="replace")
        except (av.FFmpegError, OSError):
            raise self._unreadable() from None
        self._container: InputContainer = container
        if not container.streams.audio:
            container.close()
            raise InvalidInputError(
                f"{path} has no sound.", "Name a recording, or give a transcript to `becki import`."
            )
        self._stream = container.streams.audio[0]
        if (count := len(container.streams.audio)) > 1:
            self.warnings.append(f"Of the file's {count} audio tracks, the first was transcribed.")

    def close(self) -> None:
        self._container.close()

    def started_at(self) -> datetime:
        with suppress(KeyError, ValueError, OverflowError):
            stated = datetime.fromisoformat(self._container.metadata["creation_time"])
            stated = stated.replace(tzinfo=stated.tzinfo or UTC)
            # A device without a clock writes the day that its calendar begins.
            if datetime(2001, 1, 2, tzinfo=UTC) < stated <= datetime.now(UTC):
                return stated.astimezone()
        return datetime.fromtimestamp(self._path.stat().st_mtime, UTC).astimezone()

    def copy_sound(self, track: TrackWriter) -> None:
        for frame in self._resampled():
            track.write(frame.to_ndarray().tobytes())
            if track.samples > _LONGEST_HOURS * 3600 * RATE:
                raise TooLargeError(
                    f"{self._path} is over the limit of {_LONGEST_HOURS} hours.", "Split it."
                )
        if not track.samples:
            raise self._unreadable()
        seconds = track.samples / RATE
        if self._is_damaged or seconds < self._stated_seconds() - _SLACK_SECONDS:
            self.warnings.append(
                f"The file is cut short or damaged: {seconds:,.0f} s of it could be read."
            )

    def _stated_seconds(self) -> float:
        container, stream = self._container, self._stream
        if container.format.name in _UNMEASURED:
            return 0
        if stream.duration and stream.time_base:
            return float(stream.duration * stream.time_base)
        # A picture may go on a little after its sound.
        return (container.duration or 0) / av.time_base * 0.9

    def _resampled(self) -> Iterator[av.AudioFrame]:
        shape, resampler = None, av.AudioResampler("s16", "mono", RATE)
        try:
            for frame in self._frames():
                # Recordings that were joined can change their format half way.
                if shape != (shape := (frame.format.name, frame.layout.name, frame.rate)):
                    yield from resampler.resample(None)
                    resampler = av.AudioResampler("s16", "mono", RATE)
                yield from resampler.resample(frame)
            yield from resampler.resample(None)
        except av.FFmpegError:
            self._is_damaged = True

    def _frames(self) -> Iterator[av.AudioFrame]:
        for packet in self._container.demux(self._stream):
            try:
                yield from self._stream.decode(packet)
            except (av.FFmpegError, ValueError):
                self._is_damaged = True

    def _unreadable(self) -> InvalidInputError:
        return InvalidInputError(
            f"{self._path} is not an audio or video file, or is damaged.",
            "Copy or export the recording again. A transcript goes to `becki import`.",
        )


def _is_shorter_than_its_header(file: BufferedReader) -> bool:
    """FFmpeg does not say so of a WAV or AVI file. One that was streamed states no real length."""
    file.seek(0)
    header = file.read(8)
    stated = int.from_bytes(header[4:], "little")
    return header.startswith(b"RIFF") and file.seek(0, os.SEEK_END) < stated < _STREAMED_BYTES
