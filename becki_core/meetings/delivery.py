"""Handing a transcript to the vault. It waits in its own folder, and not in the outbox."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from filelock import FileLock

from becki_core.client.api import Api, Json
from becki_core.meetings.folder import Details, MeetingFolder
from becki_core.meetings.sweep import keep_audio_days, sweep_folder
from becki_core.model.errors import BeckiError
from becki_core.model.kinds import SourceKind
from becki_core.model.meetings import SpokenTurn
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rules import Rules
from becki_core.model.sources import Passage, Source, screen_source

_SILENT = "No speech was heard, so there is nothing to store."
_FORGOTTEN = "All that was said in it was forgotten before, so it is not stored again."
_NOT_ALLOWED = "This server gets no meetings; `becki login --send meetings` changes that."
_IGNORED = "It matches an ignore rule; `becki ignore` lists them."


def send_meeting(api: Api, folder: MeetingFolder) -> None:
    """It stays local if it cannot or may not go. The folder of a forgotten one is deleted."""
    if not folder.transcribed_at():
        return
    with holding(folder):
        try:
            _send(api, folder)
        except BeckiError as error:
            with suppress(BeckiError, OSError):
                if folder.path.exists() and folder.details().failure != error.to_json():
                    folder.change(failure=error.to_json())
    with suppress(BeckiError, OSError):
        if not keep_audio_days(api.connection.settings):
            sweep_folder(folder, 0)


@contextmanager
def holding(folder: MeetingFolder) -> Iterator[None]:
    """Meanwhile it is not sent, so no change to it is lost on the way."""
    # Outside the folder, which taking a lock in it would make again after a forget.
    with FileLock(folder.home.meetings / "delivery.lock", mode=0o600):
        yield


def why_local(api: Api, folder: MeetingFolder, turns: list[SpokenTurn]) -> str:
    """Without asking the server."""
    if not turns:
        return _FORGOTTEN if folder.is_forgotten() else _SILENT
    details = folder.details()
    if not api.may_send(SourceKind.MEETING, details.project):
        return _NOT_ALLOWED
    rules = api.known_rules()
    if reason := rules.stops(ProjectIdentity(details.project)):
        return reason
    if (rules.patterns or rules.paths) and not _admitted(rules, _source("", details, turns, None)):
        return _IGNORED
    cause = f"{details.failure['cause']} " if details.failure else ""
    return f"{cause}It will be sent once the server takes it."


def spelling_hints(api: Api) -> list[str]:
    try:
        return list(api.meetings("hints")["names"])
    except BeckiError:
        return []


def passages_of(turns: Iterable[SpokenTurn], start: datetime) -> list[Passage]:
    return [
        Passage(
            turn["text"],
            ref=str(position),
            speaker=turn["speaker"] or None,
            occurred_at=start + timedelta(seconds=turn["start"]),
            seconds=round(max(turn["end"] - turn["start"], 0), 3),
        )
        for position, turn in enumerate(turns)
    ]


def _send(api: Api, folder: MeetingFolder) -> None:
    made_at, turns = folder.transcribed_at(), folder.transcript()
    if made_at is None or turns is None:
        return
    details = folder.details()
    if not turns and details.source_id:
        # Hearing nothing is no reason to lose what an earlier transcription heard.
        folder.drop_transcript()
    if not (turns and api.may_send(SourceKind.MEETING, details.project)):
        return
    rules = api.refresh_rules()
    if (earlier := api.find_meeting(folder.id)) and earlier["project"] != details.project:
        details = folder.change(project=earlier["project"])
    source = _admitted(rules, _source(folder.id, details, turns, made_at))
    if source is None or rules.stops(ProjectIdentity(details.project)):
        return
    api.store_sources(details.project, [source])
    stored = api.find_meeting(folder.id)
    if stored and _is_whole(stored, made_at):
        kept = {"source_id": stored["source_id"], "project": stored["project"]}
        folder.change(**kept, failure=None)
        if folder.transcribed_at() == made_at:
            folder.drop_transcript()
    elif stored is None and api.refresh_rules() == rules:
        # No rule kept it out, so it was forgotten: as a whole, or sentence by sentence.
        if api.unknown_refs(details.project, SourceKind.MEETING, [folder.id]):
            folder.forget_transcript()
        else:
            folder.delete()


def _is_whole(stored: Json, made_at: datetime) -> bool:
    return not stored.get("partial") and datetime.fromisoformat(stored["modified_at"]) >= made_at


def _admitted(rules: Rules, source: Source) -> Source | None:
    left = rules.admit(screen_source(source))
    return left if left and any(passage.text for passage in left.passages) else None


def _source(
    meeting_id: str, details: Details, turns: list[SpokenTurn], made_at: datetime | None
) -> Source:
    start = datetime.fromisoformat(details.started_at)
    passages, title = passages_of(turns, start), details.title or None
    return Source(SourceKind.MEETING, meeting_id, start, passages, title, modified_at=made_at)
