"""What has been heard so far, a line for each chunk, from which a killed transcriber goes on."""

import base64
import json
import os
import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from becki_core.meetings.folder import MeetingFolder, Track
from becki_core.meetings.speech.voices import Windows
from becki_core.meetings.speech.words import Word
from becki_core.model.home import open_private

_RESERVE_BYTES = 2 * 1024 * 1024


@dataclass
class Heard:
    # In samples. All speech before it is in `words`.
    place: int = 0
    words: list[Word] = field(default_factory=list)
    windows: list[Windows] = field(default_factory=list)


class Journal:
    def __init__(self, folder: MeetingFolder) -> None:
        self.heard = {track: Heard() for track in Track}
        self.languages: Counter[str] = Counter()
        self._path = folder.progress / "journal.jsonl"
        self._unwritten, self._length = b"", 0
        # A line that was cut short ends it, and is written over.
        with suppress(OSError, ValueError, KeyError), self._path.open("rb") as file:
            for line in file:
                self._take(json.loads(line[: line.index(b"\n")]))
                self._length += len(line)
        with suppress(OSError):
            folder.progress.mkdir(mode=0o700, exist_ok=True)
            with open(_reserve(folder), "wb", opener=open_private) as reserve:
                # Random, or a disk that compresses would keep no room for it.
                reserve.write(os.urandom(_RESERVE_BYTES))

    def add(self, track: Track, place: int, words: list[Word], windows: Windows) -> None:
        """What the disk has no room for is kept in memory, and written when it has."""
        vectors = base64.b64encode(windows.vectors.astype("<f2").tobytes()).decode()
        record = {"track": track, "place": place, "words": words, "languages": self.languages}
        record |= {"times": windows.times.tolist(), "vectors": vectors}
        self._take(record)
        self._unwritten += f"{json.dumps(record)}\n".encode()
        with suppress(OSError):
            with open(self._path, "ab", opener=open_private) as file:
                file.truncate(self._length)
                file.write(self._unwritten)
            self._length += len(self._unwritten)
            self._unwritten = b""

    def _take(self, record: dict[str, Any]) -> None:
        heard = self.heard[Track(record["track"])]
        heard.place = record["place"]
        heard.words += [Word(*own) for own in record["words"]]
        self.languages |= Counter(record["languages"])
        if times := record["times"]:
            vectors = np.frombuffer(base64.b64decode(record["vectors"]), "<f2").astype(np.float32)
            heard.windows.append(Windows(np.array(times, "f4"), vectors.reshape(len(times), -1)))


def release_reserve(folder: MeetingFolder) -> None:
    """Gives up the room that was kept, so that the transcript fits on a disk that has filled."""
    _reserve(folder).unlink(missing_ok=True)


def drop_progress(folder: MeetingFolder) -> None:
    shutil.rmtree(folder.progress, ignore_errors=True)


def _reserve(folder: MeetingFolder) -> Path:
    return folder.progress / "reserve"
