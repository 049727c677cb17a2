"""A meeting's audio goes with the meeting, by whichever way that leaves the vault."""

import json
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from becki_core.model.home import Home
from becki_core.model.text import normalise


def delete_folders_of(home: Home, ids: Collection[str]) -> None:
    """Of the meetings whose sources are among these ids."""
    for meeting in meetings_of(home, ids):
        shutil.rmtree(home.meetings / meeting, ignore_errors=True)


def meetings_of(home: Home, ids: Collection[str]) -> dict[str, str]:
    """Those here whose sources are among these ids, each with its source."""
    folders = _folders(home) if any(own.startswith("s_") for own in ids) else ()
    return {folder.name: own["source_id"] for folder, own in folders if own.get("source_id") in ids}


def unsent_folders(home: Home, project: str) -> list[Path]:
    """Not one that is being recorded."""
    recording = home.recorder.read().get("meeting") if home.recorder.is_running() else None
    return [
        folder
        for folder, details in _folders(home)
        if normalise(str(details.get("project"))) == normalise(project)
        and not (details.get("source_id") or folder.name == recording)
    ]


def _folders(home: Home) -> Iterator[tuple[Path, dict[str, Any]]]:
    for file in home.meetings.glob("m_*/meeting.json"):
        with suppress(OSError, ValueError, TypeError):
            yield file.parent, dict(json.loads(file.read_bytes()))
