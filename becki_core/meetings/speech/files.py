"""Transcribes a file, or a meeting's kept audio once more, in the calling process."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from becki_core.client.api import Api
from becki_core.meetings.delivery import send_meeting
from becki_core.meetings.folder import Details, MeetingFolder, State, Track
from becki_core.meetings.speech.catalogue import WEIGHTS_FILE, chosen_language, chosen_model
from becki_core.meetings.tracks import TrackWriter
from becki_core.model.errors import (
    ConflictError,
    InvalidInputError,
    NotFoundError,
    UnavailableError,
)
from becki_core.model.meetings import DEFAULT_PROJECT, meeting_id_of
from becki_core.model.secrets import blank_secrets
from becki_core.model.text import clean_text

if TYPE_CHECKING:
    from becki_core.meetings.speech.media import Media

# Seconds done, and seconds in all.
OnProgress = Callable[[float, float], None]


def transcribe_file(
    api: Api,
    path: Path,
    *,
    title: str | None = None,
    project: str | None = None,
    speakers: int | None = None,
    model: str | None = None,
    language: str | None = None,
    started_at: datetime | None = None,
    on_progress: OnProgress | None = None,
) -> MeetingFolder:
    """The same file is the same meeting. Its transcript, which the user may have corrected, is
    replaced only if `speakers`, `model` or `language` is given.

    Once its sound is copied, the agent finishes what an interruption leaves.
    """
    from becki_core.meetings.speech.media import Media, open_media

    choices = _choices(api, speakers, model, language)
    with open_media(path) as file:
        folder = MeetingFolder(
            api.home, meeting_id_of(hashlib.file_digest(file, "sha256").digest())
        )
        with closing(Media(file, path)) as media, _claimed(folder):
            is_new = not MeetingFolder.find(api.home, folder.id)
            if is_new or choices or not _is_transcribed(api, folder):
                start = (started_at or media.started_at()).astimezone()
                details = Details(
                    started_at=start.isoformat(timespec="seconds"),
                    title=blank_secrets(clean_text(title or path.stem)),
                    project=project or DEFAULT_PROJECT,
                )
                _take_in(folder, media, details if is_new else None)
                given = {"title": title, "project": project, "started_at": started_at}
                choices |= {name: getattr(details, name) for name in given if given[name]}
                _transcribe(api, folder, choices, on_progress)
    send_meeting(api, folder)
    return folder


def transcribe_again(
    api: Api,
    folder: MeetingFolder,
    *,
    speakers: int | None = None,
    in_person: bool | None = None,
    model: str | None = None,
    language: str | None = None,
    on_progress: OnProgress | None = None,
) -> MeetingFolder:
    """What is not given stays as it was. The old transcript stands until the new one is whole."""
    choices = _choices(api, speakers, model, language)
    if in_person is not None:
        choices["in_person"] = in_person
    if folder.is_recording():
        raise ConflictError(f"{folder.id} is still being recorded.", "Stop the recording first.")
    if not folder.tracks():
        raise NotFoundError(
            f"The audio of {folder.id} is not on this machine, or no longer.",
            "Set `keep_audio_days` to keep that of later meetings for longer.",
        )
    with _claimed(folder):
        _transcribe(api, folder, choices, on_progress)
    send_meeting(api, folder)
    return folder


def _choices(
    api: Api, speakers: int | None, model: str | None, language: str | None
) -> dict[str, object]:
    """Those that were given, checked before anything is written."""
    if speakers is not None and speakers < 1:
        raise InvalidInputError(f"A meeting cannot have {speakers} speakers.", "Give 1 or more.")
    if model and os.path.isfile(Path(model, WEIGHTS_FILE)):  # noqa: PTH113
        # The agent, which may have to finish, works in another folder.
        model = str(Path(model).absolute())
    chosen_model(api.connection.settings, model)
    chosen_language(api.connection.settings, language)
    given = {"speakers": speakers, "model": model, "language": language}
    return {name: value for name, value in given.items() if value}


@contextmanager
def _claimed(folder: MeetingFolder) -> Iterator[None]:
    """Keeps the agent from launching a transcriber beside this one."""
    try:
        folder.home.create()
        for path in (folder.home.meetings, folder.path):
            path.mkdir(mode=0o700, exist_ok=True)
        lock = folder.transcriber.claim()
    except OSError as error:
        raise _unwritable(folder, error) from None
    if not lock:
        raise ConflictError(
            f"{folder.id} is being transcribed already.",
            f"`becki meeting show {folder.id}` shows how far that is.",
        )
    try:
        yield
    finally:
        lock.release()


def _is_transcribed(api: Api, folder: MeetingFolder) -> bool:
    if folder.state() != State.STORED:
        return folder.state() == State.LOCAL
    # It may have been forgotten since.
    return api.find_meeting(folder.id) is not None


def _take_in(folder: MeetingFolder, media: "Media", new: Details | None) -> None:
    audio = folder.audio(Track.FILE)
    if audio.exists() and not new:
        return
    draft = audio.with_name(f"partial-{audio.name}")
    try:
        if new:
            MeetingFolder.create(folder.home, folder.id, new)
        with closing(TrackWriter(draft)) as track:
            media.copy_sound(track)
        folder.change(warnings=media.warnings)
        draft.replace(audio)
    except BaseException as error:
        draft.unlink(missing_ok=True)
        if new:
            folder.delete()
        if isinstance(error, OSError):
            raise _unwritable(folder, error) from None
        raise


def _transcribe(
    api: Api, folder: MeetingFolder, choices: dict[str, object], on_progress: OnProgress | None
) -> None:
    from becki_core.meetings.speech.journal import drop_progress
    from becki_core.meetings.speech.transcriber import transcribe

    before = folder.details()
    after = folder.change(**choices, failure=None)
    if (before.model, before.language) != (after.model, after.language):
        drop_progress(folder)
    try:
        transcribe(api, folder, on_progress)
    finally:
        if folder.state() in (State.LOCAL, State.STORED):
            # Nobody will go on from it, and it holds text that forgetting would not reach.
            drop_progress(folder)


def _unwritable(folder: MeetingFolder, error: OSError) -> UnavailableError:
    return UnavailableError(
        f"Could not write to {folder.home.meetings} ({error.strerror}).",
        "Make room on that disk: an hour of sound takes 115 MB.",
    )
