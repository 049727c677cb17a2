"""OpenCode's database, or the rows of its three tables as JSON."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

from becki_core.model.kinds import ASSISTANT, USER
from becki_core.sources.conversations.conversation import Conversation
from becki_core.sources.conversations.fields import (
    Record,
    moment,
    parse,
    record_in,
    records_in,
    string,
)

TOOL = "opencode"
TABLES = {"session", "message", "part"}

_CHANGED_SESSIONS = """
    select * from session
    where time_updated >= :since
        or id in (select session_id from message where time_updated >= :since)
        or id in (select session_id from part where time_updated >= :since)
    order by time_created
"""
_MESSAGES = "select * from message where session_id = ?"
# Tool output is most of the file, and is left in it.
_TEXT_PARTS = """
    select * from part
    where session_id = ? and iif(json_valid(data), json_extract(data, '$.type'), '') = 'text'
"""


def is_database(path: Path) -> bool:
    with _connected(path) as database:
        return {row[0] for row in database.execute("select name from sqlite_master")} >= TABLES


def read_database(path: Path, since: datetime | None) -> Iterator[Conversation]:
    """Those with a row that changed at or after `since`."""
    with _connected(path) as database:

        def rows(query: str, values: Any) -> list[Record]:
            return [dict(row) for row in database.execute(query, values)]

        for session in rows(_CHANGED_SESSIONS, {"since": since.timestamp() * 1000 if since else 0}):
            key = [session["id"]]
            yield _conversation(session, rows(_MESSAGES, key), rows(_TEXT_PARTS, key))


def read_rows(tables: Record) -> Iterator[Conversation]:
    messages, parts = (_by("session_id", records_in(tables[name])) for name in ("message", "part"))
    for session in records_in(tables["session"]):
        key = string(session.get("id"))
        yield _conversation(session, messages[key], parts[key])


def _connected(path: Path) -> closing[sqlite3.Connection]:
    database = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)
    database.row_factory = sqlite3.Row
    database.text_factory = lambda raw: raw.decode(errors="replace")
    return closing(database)


def _conversation(session: Record, messages: list[Record], parts: list[Record]) -> Conversation:
    own = Conversation(TOOL, string(session.get("id")), string(session.get("title")))
    own.is_aside = bool(session.get("parent_id"))
    own.visit(string(session.get("directory")))
    undone = _json(session.get("revert")).get("messageID")
    parts_of = _by("message_id", sorted(parts, key=_order))
    for row in sorted(messages, key=_order):
        name, message = string(row.get("id")), _json(row.get("data"))
        if name == undone:
            break
        role = message.get("role")
        if role == USER or (role == ASSISTANT and not message.get("summary")):
            is_over = role == USER or "completed" in record_in(message, "time")
            texts = (_text(_json(part.get("data")), is_over) for part in parts_of[name])
            own.add(role, "\n\n".join(filter(None, texts)), name, moment(row.get("time_created")))
    own.touch(moment(session.get("time_updated")))
    return own


def _text(part: Record, is_over: bool) -> str:
    times = record_in(part, "time")
    is_streaming = not is_over and "start" in times and "end" not in times
    is_said = part.get("type") == "text" and not (part.get("synthetic") or part.get("ignored"))
    return string(part.get("text")) if is_said and not is_streaming else ""


def _json(column: Any) -> Record:
    return record_in(parse(column) if isinstance(column, str) else column)


def _order(row: Record) -> tuple[float, str]:
    created = moment(row.get("time_created"))
    return created.timestamp() if created else 0, string(row.get("id"))


def _by(column: str, rows: Iterable[Record]) -> dict[str, list[Record]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[string(row.get(column))].append(row)
    return grouped
