"""`becki import`: files and folders of any format that Becki reads."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import time
from functools import cached_property, partial
from pathlib import Path

from becki_core.agent.conversations.sending import (
    CONVERSATIONS,
    MEETING_IDS,
    MEETINGS,
    OFF_RECORD,
    REPLACED,
    SKIPPED,
    TURNS,
    Sender,
)
from becki_core.agent.imported_meetings import FORGOTTEN, send_transcript
from becki_core.agent.reading import InterruptedReading
from becki_core.client.api import Api, Json
from becki_core.client.offline.outbox import is_passing
from becki_core.client.transfer import require_allowed, send_export
from becki_core.meetings.library import require_past
from becki_core.model.backups import is_backup
from becki_core.model.errors import BeckiError, ConflictError, InvalidInputError
from becki_core.model.exports import ALREADY_THERE, COUNTED, LEFT_OUT
from becki_core.model.kinds import SourceKind
from becki_core.model.projects import ProjectIdentity
from becki_core.model.sources import screen_name
from becki_core.model.text import clean_text
from becki_core.sources.conversations import ConversationFile, UnknownFormatError
from becki_core.sources.exports import looks_like_export, read_export
from becki_core.sources.meetings import Start, Transcript, is_recording, read_transcript

# The file that is being read, how much of it is done, and how much there is.
OnProgress = Callable[[Path, int, int], None]

_TALK = (CONVERSATIONS, MEETINGS, TURNS, SKIPPED, OFF_RECORD)
_COUNTS = (*map(str, COUNTED), *_TALK, ALREADY_THERE, LEFT_OUT)
_TO_REDATE = "If that is wrong, import it again with --date."
_WAS_FORGOTTEN = "A meeting in it was forgotten, so that is not stored again."
_NOT_ENTERED = {".git", "node_modules", "__MACOSX"}


def import_paths(
    api: Api,
    paths: Iterable[Path],
    project: str | None = None,
    on_progress: OnProgress = lambda *_: None,
    start: Start | None = None,
) -> Json:
    """The counts, with the `problems` of files that failed and `warnings` of those that did not.

    `start` is that of the meetings' transcripts. Only a failure of the server's is raised.
    """
    if start:
        require_past(start.moment(time.min))
    run = _Import(api, project, on_progress, start)
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112  It raises nothing.
            known = {file: run.take(file, is_named=False) for file in _files_in(path, run)}
            if not any(known.values()):
                recording = next(filter(is_recording, known), None)
                run.fail(path, _not_transcribed(recording) if recording else _nothing_in(path))
        else:
            run.take(path, is_named=True)
    listed = {
        MEETING_IDS: list(dict.fromkeys(run.meeting_ids)),
        "problems": run.problems,
        "warnings": run.warnings,
        REPLACED: run.counts[REPLACED],
        "skills": run.counts["skills"],
    }
    return {name: run.counts[name] for name in _COUNTS} | {k: v for k, v in listed.items() if v}


class _Import:
    def __init__(
        self, api: Api, project: str | None, on_progress: OnProgress, start: Start | None
    ) -> None:
        self._api, self._project, self._on_progress, self._start = api, project, on_progress, start
        self.meeting_ids: list[str] = []
        self.counts: Counter[str] = Counter()
        self.problems: list[Json] = []
        self.warnings: list[Json] = []

    def take(self, path: Path, *, is_named: bool) -> bool:
        """False for one in a folder that is in no known format: an export has many such."""
        try:
            if is_named and is_recording(path):
                self.fail(path, _not_transcribed(path))
            elif is_named and looks_like_export(path):
                advance = partial(self._on_progress, path)
                require_allowed(self._api, export := read_export(path))
                self.counts.update(send_export(self._api, export, self._project, advance))
            else:
                self._take_talk(path, is_named)
        except BeckiError as error:
            if is_passing(error):
                raise
            if isinstance(error, UnknownFormatError) and not is_named:
                return False
            self.fail(path, error)
        return True

    def fail(self, path: Path, error: BeckiError) -> None:
        self.problems.append({"path": clean_text(str(path)), **error.to_json()})

    @cached_property
    def _sender(self) -> Sender:
        self._api.refresh_rules()
        return Sender(self._api, self._project)

    def _take_talk(self, path: Path, is_named: bool) -> None:
        """A conversation may quote a transcript, so it is tried first."""
        try:
            self._take_conversations(path)
        except UnknownFormatError:
            transcript = read_transcript(path, is_named=is_named, start=self._start)
            if transcript is None:
                if is_named and is_backup(path):
                    raise InvalidInputError(
                        f"{path} is a backup.", "Give it to `becki restore`."
                    ) from None
                raise
            self._take_meeting(path, transcript)

    def _take_meeting(self, path: Path, transcript: Transcript) -> None:
        if not transcript.turns:
            self._warn(path, "It is a transcript with no speech in it.")
            return
        self._allowed_sender()
        is_given = self._start is not None
        counts = send_transcript(self._api, transcript, self._project, corrects_date=is_given)
        self.counts.update(counts)
        self._on_progress(path, 1, 1)
        if counts[MEETINGS]:
            self.meeting_ids.append(transcript.meeting_id)
        if counts[MEETINGS] and not transcript.is_dated:
            day = transcript.started_at.astimezone().date()
            self._warn(path, f"It names no date, so the file's own, {day}, stands. {_TO_REDATE}")
        elif counts[FORGOTTEN]:
            self._warn(path, _WAS_FORGOTTEN)
        elif counts[ALREADY_THERE] and is_given:
            self._warn(path, "It takes the date, unless you have changed it since.")

    def _take_conversations(self, path: Path) -> None:
        file, sender, is_understood = ConversationFile(path), None, False
        meetings = []
        try:
            try:
                for conversation in file.read():
                    sender = sender or self._allowed_sender()
                    skipped = sender.counts[SKIPPED]
                    sender.add(conversation, clean_text(path.stem))
                    if conversation.kind == SourceKind.MEETING:
                        meetings.append(screen_name(conversation.ref))
                    is_understood |= conversation.is_aside or sender.counts[SKIPPED] == skipped
                    self._on_progress(path, file.bytes_read, file.size)
            finally:
                # What came before a damaged place is whole.
                if sender:
                    sender.flush()
            if sender:
                self._count_forgotten(path, sender, meetings)
        except InterruptedReading:
            del self._sender
            raise ConflictError(
                f"The vault's rules changed while {path} was read.", "Import it again."
            ) from None
        finally:
            if sender:
                self.counts.update(sender.counts)
                self.meeting_ids += sender.meeting_ids
                sender.counts.clear()
                sender.meeting_ids.clear()
        if not is_understood:
            self._warn(path, "No turn was found in it. Its format may be newer than this Becki.")
        if file.damaged_lines:
            self._warn(path, f"Lines that are not JSON were passed over: {file.damaged_lines:,}.")

    def _count_forgotten(self, path: Path, sender: Sender, meetings: list[str]) -> None:
        """The vault wants no meeting that it has, and none that it has forgotten."""
        for ref in set(meetings) - set(sender.meeting_ids):
            if not sender.counts[ALREADY_THERE]:
                return
            if not self._api.meetings("list", id_prefix=ref, limit=1)["meetings"]:
                sender.counts.update({ALREADY_THERE: -1, LEFT_OUT: 1})
                self._warn(path, _WAS_FORGOTTEN)

    def _allowed_sender(self) -> Sender:
        sender, named = self._sender, self._project and ProjectIdentity(self._project)
        if reason := self._api.known_rules().stops(named or None):
            raise ConflictError(reason, "Then import it again.")
        return sender

    def _warn(self, path: Path, warning: str) -> None:
        self.warnings.append({"path": clean_text(str(path)), "warning": warning})


def _files_in(folder: Path, run: _Import) -> Iterator[Path]:
    """The oldest first, so that a fork is read after what it was forked from."""

    def report(error: OSError) -> None:
        cause = f"{error.filename} cannot be read: {error.strerror}."
        run.fail(Path(error.filename), InvalidInputError(cause, "Check its permissions."))

    found = []
    for top, folders, names in os.walk(folder, onerror=report):
        folders[:] = [name for name in folders if name not in _NOT_ENTERED]
        for path in (Path(top, name) for name in names):
            with suppress(OSError):
                if path.is_file():
                    found.append((path.stat().st_mtime, path))
    return (path for _, path in sorted(found))


def _not_transcribed(path: Path) -> InvalidInputError:
    return InvalidInputError(
        f"{path} is sound or video, not a transcript.", "Give it to `becki meeting transcribe`."
    )


def _nothing_in(folder: Path) -> InvalidInputError:
    return InvalidInputError(
        f"{folder} holds no conversation or transcript that Becki can import.",
        "Name a file that `becki export` wrote by itself; add notes with `becki projects add`.",
    )
