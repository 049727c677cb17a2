"""Reading meetings, for Becki's own programs. Agents have becki_read."""

from collections.abc import Sequence
from datetime import UTC
from typing import Any, NotRequired, cast

from pydantic import Field
from sqlalchemy import ColumnElement, func, select
from typing_extensions import TypedDict

from becki_core.model.kinds import LIVE, SourceKind
from becki_core.model.meetings import DEFAULT_PROJECT, SpokenTurn, is_placeholder
from becki_core.model.rows import Row
from becki_core.model.times import timestamp
from becki_server.accounts.caller import Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.operations.arguments import Arguments, Name, RowId, Scoped
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.operations.recalling.paging import (
    make_cursor,
    newest_page,
    older_than,
    read_cursor,
)
from becki_server.recall.overview import overview
from becki_server.vault.index_tables import pending
from becki_server.vault.indexes import is_awaited
from becki_server.vault.meetings.wholes import get_meeting, id_of, is_meeting, is_turn
from becki_server.vault.rows import find_rows
from becki_server.vault.rules import load_rules
from becki_server.vault.sources import StoredSource, find_sources
from becki_server.vault.tables import rows, sources

_TURNS_PER_PAGE = 500
# Whisper reads only some two hundred tokens of hints.
_MOST_PEOPLE, _HINT_CHARACTERS = 24, 40
_RECENT_SOURCES = 200


class Meeting(TypedDict):
    meeting_id: str
    source_id: str
    title: str
    project: str
    vault: NotRequired[str]
    started_at: str
    # When the vault first had it.
    added_at: str
    seconds: float
    speakers: list[str]
    # Its items that are neither kept nor dropped yet.
    to_review: int
    # Only a transcript with a later one replaces it.
    modified_at: str
    # Its last part has not come.
    partial: NotRequired[bool]
    # How many of its rows are still to be embedded, or read for items.
    pending: NotRequired[int]


def summaries(transaction: VaultTransaction, found: Sequence[StoredSource]) -> list[Meeting]:
    own = rows.c.source == func.any([meeting.id for meeting in found])

    def by_meeting(value: ColumnElement[Any], *conditions: ColumnElement[bool]) -> dict[int, Any]:
        grouped = select(rows.c.source, value).where(own, *conditions).group_by(rows.c.source)
        return dict(transaction.execute(grouped).all())

    end = func.extract("epoch", rows.c.occurred_at) + func.coalesce(rows.c.seconds, 0)
    ends = by_meeting(func.max(end), is_turn)
    unreviewed = by_meeting(func.count(), rows.c.inferred, rows.c.status.in_(LIVE))
    waiting = by_meeting(func.count(), rows.c.id.in_(select(pending.c.row).where(is_awaited)))
    speakers = transaction.execute(
        select(rows.c.source, rows.c.speaker)
        .where(own, rows.c.speaker != "")
        .group_by(rows.c.source, rows.c.speaker)
        .order_by(func.min(rows.c.position))
    ).all()
    shown = []
    for meeting in found:
        seconds = float(ends.get(meeting.id, 0)) - meeting.occurred_at.timestamp()
        summary = Meeting(
            meeting_id=id_of(meeting),
            source_id=meeting.public_id,
            title=meeting.title or "",
            project=meeting.project_name,
            started_at=timestamp(meeting.occurred_at),
            added_at=meeting.stored_at.astimezone(UTC).isoformat(),
            seconds=round(max(seconds, 0), 3),
            speakers=[name for source, name in speakers if source == meeting.id],
            to_review=unreviewed.get(meeting.id, 0),
            modified_at=(meeting.modified_at or meeting.occurred_at).astimezone(UTC).isoformat(),
        )
        if transaction.name:
            summary["vault"] = transaction.name
        if not meeting.complete:
            summary["partial"] = True
        if meeting.id in waiting:
            summary["pending"] = waiting[meeting.id]
        shown.append(summary)
    return shown


class ListArguments(Scoped):
    id_prefix: Name = Field("", description="The start of either of its ids, or its whole `ref`.")
    last_added: bool = Field(False, description="One page, in the order of `added_at`.")
    limit: int = Field(50, ge=1, le=200)
    cursor: Name = ""


class MeetingsReply(TypedDict):
    meetings: list[Meeting]
    next_cursor: NotRequired[str]


def list_meetings(call: Call, arguments: ListArguments) -> MeetingsReply:
    parts = {part.rank: part for part in call.across(arguments.project)}
    found = [(rank, own) for rank, part in parts.items() for own in _meetings(part, arguments)]
    page, cursor = newest_page(found, arguments.limit)
    if arguments.last_added:
        page = sorted(found, key=lambda own: own[1].stored_at, reverse=True)[: arguments.limit]
    shown: dict[tuple[int, str], Meeting] = {}
    for rank, part in parts.items():
        with part.read() as transaction:
            summed = summaries(transaction, [own for place, own in page if place == rank])
        shown |= {(rank, own["source_id"]): own for own in summed}
    reply = MeetingsReply(meetings=[shown[rank, own.public_id] for rank, own in page])
    if cursor and not arguments.last_added:
        reply["next_cursor"] = cursor
    return reply


def _meetings(call: Call, arguments: ListArguments) -> Sequence[StoredSource]:
    conditions = [is_meeting, *older_than(sources, arguments.cursor, call.rank)]
    if prefix := arguments.id_prefix:
        named = sources.c.ref if prefix.startswith("m_") else sources.c.public_id
        conditions.append(func.starts_with(named, prefix) | (sources.c.ref == prefix))
    time = sources.c.stored_at if arguments.last_added else sources.c.occurred_at
    order = (time.desc(), sources.c.id.desc())
    with call.read() as transaction:
        if project := call.named_project(transaction, arguments.project):
            conditions.append(sources.c.project == project)
        return find_sources(transaction, *conditions, order=order, limit=arguments.limit + 1)


class MeetingArguments(Arguments):
    meeting_id: RowId = Field(description="Its own id, or its source's.")
    vault: Name = ""


class ReadArguments(MeetingArguments):
    cursor: Name = ""


class WholeMeeting(Meeting):
    turns: list[SpokenTurn]
    # In the order spoken, and on the first page only.
    items: list[Row]
    next_cursor: NotRequired[str]


def read_meeting(call: Call, arguments: ReadArguments) -> WholeMeeting:
    (after,) = read_cursor(arguments.cursor, 1) if arguments.cursor else (-1,)
    with call.read() as transaction:
        meeting = get_meeting(transaction, arguments.meeting_id)
        own = rows.c.source == meeting.id
        (summary,) = summaries(transaction, [meeting])
        found = transaction.execute(
            select(*rows.c["position", "speaker", "occurred_at", "seconds", "content"])
            .where(own, rows.c.position > min(after, 2**31 - 1))
            .order_by(rows.c.position)
            .limit(_TURNS_PER_PAGE + 1)
        ).all()
        spoken = [rows.c.occurred_at, rows.c.id]
        items = [] if arguments.cursor else find_rows(transaction, own, ~is_turn, order=spoken)
    turns = []
    for turn in found[:_TURNS_PER_PAGE]:
        start = round(max((turn.occurred_at - meeting.occurred_at).total_seconds(), 0), 3)
        end = round(start + (turn.seconds or 0), 3)
        turns.append(
            SpokenTurn(speaker=turn.speaker or "", start=start, end=end, text=turn.content)
        )
    reply = cast(WholeMeeting, {**summary, "turns": turns, "items": [own.shown() for own in items]})
    if len(found) > len(turns):
        reply["next_cursor"] = make_cursor(found[-2].position)
    return reply


class HintsArguments(Arguments):
    vault: Name = ""


class HintsReply(TypedDict):
    names: list[str]


def spelling_hints(call: Call, _: HintsArguments) -> HintsReply:
    def recent(kind: SourceKind) -> Any:
        newest = select(sources).where(sources.c.kind == kind).limit(_RECENT_SOURCES)
        return newest.order_by(sources.c.occurred_at.desc()).subquery()

    meetings, commits = recent(SourceKind.MEETING), recent(SourceKind.COMMIT)
    speakers = select(rows.c.speaker).where(rows.c.source.in_(select(meetings.c.id)))
    speakers = speakers.group_by(rows.c.speaker).order_by(func.max(rows.c.occurred_at).desc())
    authors = select(commits.c.author).group_by(commits.c.author).order_by(func.count().desc())
    with call.read() as transaction:
        recently_active = overview(transaction, call.caller.user)["projects"]
        unwanted = {DEFAULT_PROJECT, *load_rules(transaction).projects}
        known = [
            *call.caller.user.names,
            *transaction.execute(speakers).scalars(),
            *transaction.execute(authors).scalars(),
        ]
    people = [name for name in known if name and not is_placeholder(name) and "[" not in name]
    names = [*list(dict.fromkeys(people))[:_MOST_PEOPLE], *recently_active]
    usable = (own for own in names if len(own) <= _HINT_CHARACTERS and own not in unwanted)
    return HintsReply(names=list(dict.fromkeys(usable)))


LIST_MEETINGS = Operation(
    name="meetings/list",
    title="List meetings",
    description="Recorded and imported meetings, newest first.",
    arguments=ListArguments,
    reply=MeetingsReply,
    scope=Scope.READ,
    perform=list_meetings,
    place=Place.DEFAULT,
)

READ_MEETING = Operation(
    name="meetings/read",
    title="Read a meeting",
    description="Its turns, timed from its start, and the entries that were heard in it.",
    arguments=ReadArguments,
    reply=WholeMeeting,
    scope=Scope.READ,
    perform=read_meeting,
)

HINTS = Operation(
    name="meetings/hints",
    title="Spelling hints",
    description="The names of people and projects that a meeting is likely to mention.",
    arguments=HintsArguments,
    reply=HintsReply,
    scope=Scope.READ,
    perform=spelling_hints,
    place=Place.DEFAULT,
)
