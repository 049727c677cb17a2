"""One meeting's folder on this machine: its audio, and its text until the vault has that.

The recorder, the transcriber and whoever watches share nothing but these files, so any of them
can die without the others, and the work goes on from what is on disk.
"""

import shutil
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from filelock import FileLock

from becki_core.model.errors import NotFoundError
from becki_core.model.home import BackgroundProcess, Home
from becki_core.model.meetings import DEFAULT_PROJECT, SpokenTurn, is_meeting_id
from becki_core.model.stored import read_stored, require_not_newer, write_stored

# Of the details and the transcript.
_VERSION = 1


class Track(StrEnum):
    MICROPHONE = "microphone"
    SYSTEM = "system"
    # An audio or video file's sound.
    FILE = "file"


class State(StrEnum):
    RECORDING = "recording"
    TRANSCRIBING = "transcribing"
    # Its audio is kept, and `failure` says why it has no transcript.
    FAILED = "failed"
    # Transcribed, but the server is away or may not have it.
    LOCAL = "local"
    STORED = "stored"


@dataclass(frozen=True)
class Details:
    # ISO, with its offset. Every track starts at this moment.
    started_at: str
    title: str = ""
    project: str = DEFAULT_PROJECT
    # How many people speak, the user included.
    speakers: int | None = None
    # Everybody speaks into the one microphone.
    in_person: bool = False
    # In place of the settings.
    model: str | None = None
    language: str | None = None
    # What went wrong while it was recorded, as whole sentences.
    warnings: list[str] = field(default_factory=list)
    # A BeckiError's JSON.
    failure: dict[str, str] | None = None
    # Once the vault has it.
    source_id: str | None = None
    # ISO. When its folder was made.
    added_at: str | None = None


class MeetingFolder:
    def __init__(self, home: Home, meeting_id: str) -> None:
        self.home, self.id = home, meeting_id
        self.path = home.meetings / meeting_id
        self.transcriber = home.transcriber(meeting_id)
        # Where the transcriber keeps its place. It holds text, and goes once that is whole.
        self.progress = self.path / "progress"
        self._details = self.path / "meeting.json"
        self._transcript = self.path / "transcript.json"

    @classmethod
    def create(cls, home: Home, meeting_id: str, details: Details) -> "MeetingFolder":
        folder = cls(home, meeting_id)
        home.create()
        for path in (home.meetings, folder.path):
            path.mkdir(mode=0o700, exist_ok=True)
        folder._write(replace(details, added_at=datetime.now(UTC).isoformat()))
        return folder

    @classmethod
    def find(cls, home: Home, meeting_id: str) -> "MeetingFolder | None":
        folder = cls(home, meeting_id)
        return folder if is_meeting_id(meeting_id) and folder._details.exists() else None

    @classmethod
    def all(cls, home: Home) -> "list[MeetingFolder]":
        return [cls(home, own.parent.name) for own in home.meetings.glob("m_*/meeting.json")]

    def audio(self, track: Track) -> Path:
        return self.path / f"{track}.wav"

    def tracks(self) -> list[Track]:
        return [track for track in Track if self.audio(track).exists()]

    def details(self) -> Details:
        try:
            stored = read_stored(self._details, _VERSION)
            return Details(**{f.name: stored[f.name] for f in fields(Details) if f.name in stored})
        except (OSError, ValueError, KeyError, TypeError):
            raise NotFoundError(
                f"{self._details} is missing or damaged.",
                "Give the audio beside it to `becki meeting transcribe`.",
            ) from None

    def change(self, **changes: Any) -> Details:
        with FileLock(self.path / "meeting.lock", mode=0o600):
            details = replace(self.details(), **changes)
            self._write(details)
        return details

    def transcript(self) -> list[SpokenTurn] | None:
        """None before it is whole, and again once the vault has it."""
        try:
            return list(read_stored(self._transcript, _VERSION)["turns"])
        except FileNotFoundError:
            return None

    def transcribed_at(self) -> datetime | None:
        """When the transcript was last saved, while there is one."""
        try:
            return datetime.fromtimestamp(self._transcript.stat().st_mtime, UTC)
        except FileNotFoundError:
            return None

    def save_transcript(self, turns: list[SpokenTurn]) -> None:
        """The turns must have passed the secret screen."""
        write_stored(self._transcript, _VERSION, {"turns": turns})
        shutil.rmtree(self.progress, ignore_errors=True)

    def forget_transcript(self) -> None:
        """All that was said in it has been forgotten before."""
        write_stored(self._transcript, _VERSION, {"turns": [], "forgotten": True})

    def is_forgotten(self) -> bool:
        try:
            return "forgotten" in read_stored(self._transcript, _VERSION)
        except FileNotFoundError:
            return False

    def drop_transcript(self) -> None:
        self._transcript.unlink(missing_ok=True)

    def is_recording(self) -> bool:
        recorder: BackgroundProcess = self.home.recorder
        return recorder.read().get("meeting") == self.id and recorder.is_running()

    def state(self) -> State:
        if self.is_recording():
            return State.RECORDING
        if self._transcript.exists():
            require_not_newer(self._details, _VERSION)
            return State.LOCAL
        details = self.details()
        if details.source_id:
            return State.STORED
        return State.FAILED if details.failure else State.TRANSCRIBING

    def delete(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)

    def _write(self, details: Details) -> None:
        write_stored(self._details, _VERSION, asdict(details))
