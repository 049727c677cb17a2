"""Starts a meeting's transcriber in the background."""

import time
from contextlib import suppress
from pathlib import Path

from becki_core.client.background import launch
from becki_core.meetings.folder import MeetingFolder, State
from becki_core.model.home import open_private
from becki_core.model.settings import Settings

_FIRST_WAIT_SECONDS = 10
_LONGEST_WAIT_SECONDS = 600


def launch_transcriber(settings: Settings, folder: MeetingFolder) -> None:
    """Unless it runs, or has nothing to do. Call it as often as you like: it backs off by itself.

    A failure that may pass (no network, no disk, a crash) leaves the meeting TRANSCRIBING, and
    each launch that gets no further doubles the wait for the next. Only what the user must
    correct makes it FAILED.
    """
    if folder.transcriber.is_running() or not is_unfinished(folder):
        return
    count, since = 0, 0.0
    with suppress(FileNotFoundError):
        seen = _launches(folder).stat()
        count, since = seen.st_size, abs(time.time() - seen.st_mtime)
    if count and since < min(_FIRST_WAIT_SECONDS << min(count - 1, 10), _LONGEST_WAIT_SECONDS):
        return
    # The count is the file's length, which even a full disk can hold.
    with open(_launches(folder), "ab", opener=open_private) as file:
        file.truncate(count + 1)
    launch(settings, folder.transcriber, "becki_core.meetings.speech", folder.id)


def is_unfinished(folder: MeetingFolder) -> bool:
    return folder.state() in (State.RECORDING, State.TRANSCRIBING) and not folder.details().failure


def forget_launches(folder: MeetingFolder) -> None:
    _launches(folder).unlink(missing_ok=True)


def _launches(folder: MeetingFolder) -> Path:
    return folder.path / "launches"
