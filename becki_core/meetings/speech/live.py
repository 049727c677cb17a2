"""What a transcriber has to show while it works."""

import json
from contextlib import suppress
from pathlib import Path

from becki_core.meetings.folder import MeetingFolder
from becki_core.model.errors import BeckiError
from becki_core.model.home import write_private
from becki_core.model.meetings import SpokenTurn


def turns_so_far(folder: MeetingFolder) -> list[SpokenTurn]:
    """Voices are not told apart yet, and the last words may still change.

    Empty again once the vault has the meeting.
    """
    try:
        return list(json.loads(_draft(folder).read_text(encoding="utf-8")))
    except (OSError, ValueError):
        return folder.transcript() or []


def show_turns(folder: MeetingFolder, turns: list[SpokenTurn]) -> None:
    with suppress(OSError):
        write_private(_draft(folder), json.dumps(turns))


def setback(folder: MeetingFolder) -> BeckiError | None:
    """Why the last transcriber gave up, if it did. Whoever waits for it should say so, and stop."""
    error = folder.transcriber.read().get("error")
    return BeckiError.from_json(error) if error else None


def _draft(folder: MeetingFolder) -> Path:
    return folder.progress / "turns.json"
