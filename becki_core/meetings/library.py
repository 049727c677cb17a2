"""Every meeting, whether it is in the vault or so far only on this machine."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from becki_core.client.api import Api, Json
from becki_core.client.offline.outbox import is_passing
from becki_core.meetings.delivery import holding, send_meeting, why_local
from becki_core.meetings.folder import MeetingFolder, State
from becki_core.meetings.speech.live import turns_so_far
from becki_core.meetings.tracks import RATE, count_samples
from becki_core.model.arguments import screen_arguments
from becki_core.model.errors import BeckiError, ConflictError, InvalidInputError, NotFoundError
from becki_core.model.limits import LABELS_PER_ROW, NAME_CHARACTERS, require_length
from becki_core.model.meetings import is_meeting_id
from becki_core.model.speakers import new_labels
from becki_core.model.text import normalise
from becki_core.model.times import timestamp

_LAST = "last"
_MOST_SUGGESTED = 5
_LONGEST_PAGE = 200


def list_meetings(api: Api, project: str | None = None, cursor: str | None = None) -> Json:
    """Newest first. While the server is away, this machine's own, and a `problem`."""
    local = [own for own in _local_summaries(api) if not project or _same(own["project"], project)]
    waiting = {own["meeting_id"]: own for own in local if own["state"] != State.STORED}
    try:
        page = api.meetings("list", project=project, cursor=cursor)
    except BeckiError as error:
        if is_passing(error) and not cursor:
            return {"meetings": _newest_first(local), "problem": str(error)}
        if not (isinstance(error, NotFoundError) and waiting):
            raise
        page = {"meetings": []}
    stored = [_from_vault(own) for own in page["meetings"] if own["meeting_id"] not in waiting]
    return page | {"meetings": _newest_first([*stored, *([] if cursor else waiting.values())])}


def may_be_id(given: str) -> bool:
    return given == _LAST or (given.startswith(("m_", "s_")) and given[2:].isalnum())


def checked_details(**given: str | None) -> Json:
    """A title or project as it may be kept, less what is None."""
    return {name: _checked(name, text) for name, text in given.items() if text is not None}


def require_past(start: datetime) -> None:
    if start > datetime.now(UTC):
        raise InvalidInputError(
            f"{start.astimezone():%Y-%m-%d %H:%M} is in the future.",
            "Give the date on which the meeting began.",
        )


def find_meeting_id(api: Api, given: str) -> str:
    """From either of its ids or the start of one, its name in a turns file, or `last` added."""
    given = given.strip()
    if is_meeting_id(given):
        return given
    if given == _LAST:
        found = _last_added(api)
    else:
        listed = _starting_with(api, given) if given else []
        found = list(dict.fromkeys(str(own["meeting_id"]) for own in listed))
    if len(found) > 1:
        raise InvalidInputError(
            f"The ids of several meetings start so: {', '.join(found[:_MOST_SUGGESTED])}.",
            "Give more of the id.",
        )
    if not found:
        raise NotFoundError("There is no such meeting.", "`becki meeting list` lists them.")
    return found[0]


def show_meeting(api: Api, meeting_id: str) -> Json:
    meeting_id = find_meeting_id(api, meeting_id)
    folder = MeetingFolder.find(api.home, meeting_id)
    if folder is None:
        return _read(api, meeting_id)
    # The turns first: the other way round, the vault could take them in between.
    turns = turns_so_far(folder)
    summary, details = _summary(api, folder), folder.details()
    warnings = {"warnings": details.warnings} if details.warnings else {}
    if summary["state"] == State.STORED:
        return _read(api, meeting_id) | warnings
    speakers = list(dict.fromkeys(turn["speaker"] for turn in turns if turn["speaker"]))
    failure = {"failure": details.failure} if summary["state"] == State.FAILED else {}
    return summary | {"speakers": speakers, "turns": turns, "items": []} | warnings | failure


def label_speaker(
    api: Api, meeting_id: str, name: str, *, speaker: str | None = None, turns: Sequence[int] = ()
) -> Json:
    """All of a speaker's turns, or those with these numbers, from 1. Returns the meeting."""
    meeting_id, name = find_meeting_id(api, meeting_id), _checked("name", name)
    if folder := MeetingFolder.find(api.home, meeting_id):
        if folder.state() not in (State.LOCAL, State.STORED):
            raise ConflictError(
                "This meeting has no transcript yet.", "Name its speakers once it has one."
            )
        with holding(folder):
            if (said := folder.transcript()) is not None:
                speakers = [turn["speaker"] for turn in said]
                for place, new in new_labels(speakers, name, speaker=speaker, turns=turns).items():
                    said[place]["speaker"] = new
                folder.save_transcript(said)
                return show_meeting(api, meeting_id)
    api.meetings("label", meeting_id=meeting_id, name=name, speaker=speaker, turns=list(turns))
    return show_meeting(api, meeting_id)


def move_meeting(api: Api, meeting_id: str, project: str) -> Json:
    return _edit(api, meeting_id, "move", "project", project)


def rename_meeting(api: Api, meeting_id: str, title: str) -> Json:
    return _edit(api, meeting_id, "rename", "title", title)


def keep_items(api: Api, row_ids: Sequence[str]) -> Json:
    kept = (api.tool("becki_update", row_id=own, confirmed=True) for own in row_ids)
    return {"kept": [reply["row"]["row_id"] for reply in kept]}


def drop_items(api: Api, row_ids: Sequence[str]) -> Json:
    """The transcript stays whole."""
    dropped = []
    for start in range(0, len(row_ids), LABELS_PER_ROW):
        some = list(row_ids[start : start + LABELS_PER_ROW])
        dropped += api.meetings("drop", row_ids=some)["dropped"]
    return {"dropped": dropped}


def delete_meeting(api: Api, meeting_id: str) -> Json:
    """Forget it, with its items and its audio."""
    meeting_id = find_meeting_id(api, meeting_id)
    folder = MeetingFolder.find(api.home, meeting_id)
    if folder is None:
        source_id = api.meetings("read", meeting_id=meeting_id)["source_id"]
        return {"meeting_id": meeting_id, **api.tool("becki_forget", row_ids=[source_id])}
    if folder.is_recording():
        raise ConflictError("This meeting is being recorded.", "Run `becki meeting stop` first.")
    with holding(folder):
        stored = _in_vault(api, folder)
        reply = api.tool("becki_forget", row_ids=[stored["source_id"]]) if stored else {}
        folder.delete()
    return {"meeting_id": meeting_id, "forgotten": reply.get("forgotten", [])}


def _edit(api: Api, meeting_id: str, route: str, field: str, value: str) -> Json:
    meeting_id, change = find_meeting_id(api, meeting_id), {field: _checked(field, value)}
    if folder := MeetingFolder.find(api.home, meeting_id):
        with holding(folder):
            if _in_vault(api, folder):
                change[field] = api.meetings(route, meeting_id=meeting_id, **change)[field]
            folder.change(**change)
        # What kept it back may have been its project or title.
        send_meeting(api, folder)
    else:
        api.meetings(route, meeting_id=meeting_id, **change)
    return show_meeting(api, meeting_id)


def _in_vault(api: Api, folder: MeetingFolder) -> Json | None:
    """The server's absence matters only for a meeting that it is known to have."""
    was_stored = False
    with suppress(NotFoundError):
        was_stored = folder.details().source_id is not None
    try:
        return api.find_meeting(folder.id)
    except BeckiError as error:
        if was_stored or not is_passing(error):
            raise
        return None


def _checked(field: str, text: str) -> str:
    require_length(field, text, NAME_CHARACTERS)
    if tidy := " ".join(screen_arguments({field: text})[field].split()):
        return tidy
    raise InvalidInputError(f"The {field} is empty.", "Give one.")


def _read(api: Api, meeting_id: str) -> Json:
    whole = api.meetings("read", meeting_id=meeting_id)
    while cursor := whole.pop("next_cursor", None):
        page = api.meetings("read", meeting_id=meeting_id, cursor=cursor)
        whole |= {"turns": whole["turns"] + page["turns"], "next_cursor": page.get("next_cursor")}
    return _from_vault(whole)


def _from_vault(meeting: Json) -> Json:
    return meeting | {"state": State.STORED.value}


def _last_added(api: Api) -> list[str]:
    """One that was made here counts from then, however late the vault got it."""
    here = {}
    for folder in MeetingFolder.all(api.home):
        with suppress(NotFoundError, ConflictError):
            here[folder.id] = folder.details()
    added = {key: own.added_at or own.started_at for key, own in here.items()}
    try:
        page = api.meetings("list", last_added=True, limit=min(len(here) + 1, _LONGEST_PAGE))
    except BeckiError as error:
        if not (is_passing(error) and here):
            raise
        here = {}
    else:
        added = {own["meeting_id"]: own["added_at"] for own in page["meetings"]} | added
    for key in sorted(added, key=lambda own: datetime.fromisoformat(added[own]), reverse=True):
        # It may have been forgotten from another machine.
        if key not in here or not here[key].source_id or api.find_meeting(key):
            return [key]
    return []


def _starting_with(api: Api, start: str) -> list[Json]:
    prefix = start if "_" in start else f"m_{start}"
    local = [
        own
        for own in _local_summaries(api)
        if own["meeting_id"].startswith(prefix) or own.get("source_id", "").startswith(prefix)
    ]
    try:
        named = api.meetings("list", id_prefix=start)["meetings"] if prefix != start else []
        return named or [*local, *api.meetings("list", id_prefix=prefix)["meetings"]]
    except BeckiError as error:
        if local and is_passing(error):
            return local
        raise


def _local_summaries(api: Api) -> list[Json]:
    found = []
    for folder in MeetingFolder.all(api.home):
        # It was deleted meanwhile, or is damaged; showing it says so.
        with suppress(NotFoundError, ConflictError):
            found.append(_summary(api, folder))
    return found


def _summary(api: Api, folder: MeetingFolder) -> Json:
    turns, state, details = folder.transcript() or [], folder.state(), folder.details()
    lengths = [count_samples(folder.audio(track)) / RATE for track in folder.tracks()]
    summary: Json = {
        "meeting_id": folder.id,
        "title": details.title,
        "project": details.project,
        "started_at": timestamp(datetime.fromisoformat(details.started_at)),
        "seconds": round(max([0, *lengths, *(turn["end"] for turn in turns)]), 3),
        "state": state.value,
        "speakers": list(dict.fromkeys(turn["speaker"] for turn in turns if turn["speaker"])),
        "to_review": 0,
    }
    if details.source_id:
        summary["source_id"] = details.source_id
    if state == State.LOCAL:
        summary["why_local"] = why_local(api, folder, turns)
    return summary


def _same(project: str, other: str) -> bool:
    return normalise(project) == normalise(other)


def _newest_first(meetings: list[Json]) -> list[Json]:
    return sorted(meetings, key=lambda own: own["started_at"], reverse=True)
