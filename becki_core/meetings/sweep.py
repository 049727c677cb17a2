"""Deleting audio once it has been kept for long enough, or its vault is deleted."""

import math
import time
from contextlib import suppress

from becki_core.client.api import Api
from becki_core.meetings.folder import MeetingFolder, State
from becki_core.model.errors import BeckiError, InvalidInputError
from becki_core.model.settings import Settings

DEFAULT_DAYS = 7
_DAY_SECONDS = 86_400


def keep_audio_days(settings: Settings) -> float:
    given = (settings.get("keep_audio_days") or str(DEFAULT_DAYS)).strip()
    if given.casefold() == "forever":
        return math.inf
    with suppress(ValueError):
        if 0 <= float(given) < math.inf:
            return float(given)
    raise InvalidInputError(
        "The setting `keep_audio_days` is not a number of days.",
        'Give a number, 0 to delete audio once it is transcribed, or "forever".',
    )


def sweep_audio(settings: Settings) -> None:
    days = keep_audio_days(settings)
    for folder in MeetingFolder.all(settings.home):
        # One that is damaged must not keep the audio of the others.
        with suppress(BeckiError, OSError):
            if folder.tracks() and not folder.transcriber.is_running():
                sweep_folder(folder, days)


def folders_in_vault(api: Api, vault: str) -> list[MeetingFolder]:
    """Asked before it is deleted, as no change feed is left to say what went with it."""
    here, held = MeetingFolder.all(api.home), Api(api.connection, vault)
    return [folder for folder in here if held.find_meeting(folder.id)]


def sweep_folder(folder: MeetingFolder, days: float) -> None:
    if folder.state() not in (State.LOCAL, State.STORED):
        return
    files = [folder.audio(track) for track in folder.tracks()]
    # From when it was written, since a file may be transcribed long after its meeting.
    written_at = max((file.stat().st_mtime for file in files), default=0)
    if not days or time.time() - written_at >= days * _DAY_SECONDS:
        for file in files:
            file.unlink(missing_ok=True)
