"""One opening of one device, seen from outside the listener that holds it."""

import json
import os
import subprocess
import sys
import threading
from base64 import b64decode
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from becki_core.meetings.folder import Track
from becki_core.meetings.recording.devices import RESTART, SETTINGS
from becki_core.model.errors import BeckiError, InvalidInputError, UnavailableError
from becki_core.model.settings import Settings

OPEN_SECONDS = 30


class Piece(NamedTuple):
    # When it arrived, by `clock.now`.
    at: float
    peak: int
    pcm: bytes


class Feed:
    def __init__(self, track: Track, name: str, *, first: str = "", is_opened: bool = True) -> None:
        """`first` is the device with which the track began, if it is opened again."""
        self.track, self.name = track, name
        self.device = ""
        self.pieces: deque[Piece] = deque()
        # Why it has ended, if it has.
        self.error: BeckiError | None = None
        self.ended = threading.Event()
        order = json.dumps([track, name, first, is_opened])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.listener", order],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            # A signal to the recorder's group must leave it time to take the last sound.
            start_new_session=True,
        )
        threading.Thread(target=self._read, name=str(track), daemon=True).start()

    def close(self) -> None:
        self._process.kill()
        # One that is stuck in a driver cannot even be killed.
        self.ended.wait(1)

    def _read(self) -> None:
        error: BeckiError = UnavailableError("The sound system failed.", RESTART)
        with self._process as process, suppress(ValueError):
            for line in process.stdout or ():
                said = json.loads(line)
                if "pcm" in said:
                    self.pieces.append(Piece(said["at"], said["peak"], b64decode(said["pcm"])))
                elif "error" in said:
                    error = BeckiError.from_json(said["error"])
                else:
                    self.device = said["device"]
        self.error = error
        self.ended.set()


def chosen_devices(settings: Settings) -> dict[Track, str]:
    """The name of each track's device, which is empty for the default. None that is off."""
    names = {track: (settings.get(name) or "").strip() for track, name in SETTINGS.items()}
    for track, name in names.items():
        if len(name) > 1000:
            raise InvalidInputError(f"{SETTINGS[track]} is no device's name.", "Unset it.")
    return {
        track: "" if name.casefold() in ("on", "true") else name
        for track, name in names.items()
        if name.casefold() not in ("off", "false")
    }


def name_device(track: Track, name: str) -> str:
    """Which device would be recorded. It is not opened."""
    feed = Feed(track, name, is_opened=False)
    has_answered = feed.ended.wait(OPEN_SECONDS)
    feed.close()
    if feed.device:
        return feed.device
    raise feed.error if has_answered and feed.error else no_answer()


def no_answer() -> BeckiError:
    return UnavailableError("The sound system does not answer.", RESTART)
