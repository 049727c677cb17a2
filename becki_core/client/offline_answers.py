"""`becki_context` without the server: by words, over the mirror and the queued entries."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote

from becki_core.client.connection import Connection
from becki_core.client.mirror_store import MirrorStore, Position, open_mirror, terms_of
from becki_core.client.outbox_items import Item, waiting_entries
from becki_core.client.tool_arguments import read_arguments, timestamp
from becki_core.model import headers
from becki_core.model.kinds import LIFETIMES, LIVE, Kind, live_status
from becki_core.model.projects import ProjectIdentity
from becki_core.model.terms import query_terms
from becki_core.model.text import normalise

Json = dict[str, Any]

_MOST_TERMS = 32
# The share of a question's weight that the first row must have to count as its answer.
_FOUND = 0.6
_SHORTEST_TEXT = 80


def answer_offline(connection: Connection, asked: Json) -> Json | None:
    """None if this machine holds nothing of the present server's."""
    home, destination = connection.settings.home, connection.destination
    if not home.state.exists() or normalise(asked.get("vault", "personal")) != "personal":
        return None
    queued = [_queued_row(item) for item in waiting_entries(home, destination)]
    own_project = connection.workplace and normalise(connection.workplace.project.name)
    terms = query_terms(asked["query"])[:_MOST_TERMS]
    with open_mirror(home) as mirror:
        position = mirror.position
        if position and position.destination != destination:
            position = None
        if not (position or queued):
            return None
        held, total = _holding(mirror, terms) if position else ([], 0)
        held += [(terms_of(row), json.dumps(row)) for row in queued]
        matches = [
            (share, row)
            for share, text in _shares(terms, held, total + len(queued))
            if _passes(row := json.loads(text), asked)
        ]
        matches.sort(key=lambda match: _rank(match[0], match[1], own_project), reverse=True)
        found: dict[str, Json] = {}
        for _, row in matches[: asked["limit"]]:
            for shown in (*_standing_for(mirror, row), row):
                found.setdefault(shown["row_id"], _with_replaced(mirror, shown))
    status = "nothing" if not found else "found" if matches[0][0] >= _FOUND else "unsure"
    reply = {"status": status, "results": [], "note": _note(position)}
    return _within_budget(reply, list(found.values())[: asked["limit"]], asked["max_tokens"])


def _holding(mirror: MirrorStore, terms: list[str]) -> tuple[list[tuple[str, str]], int]:
    """The rows with any of the terms, and how many there are in all."""
    having = " or ".join(["false", *("instr(terms, ?)" for _ in terms)])
    query = f"select terms, row from mirrored where {having}"
    held = mirror.state.execute(query, [f" {term} " for term in terms]).fetchall()
    return held, mirror.state.execute("select count(*) from mirrored").fetchone()[0]


def _shares(
    terms: list[str], held: list[tuple[str, str]], total: int
) -> Iterator[tuple[float, str]]:
    """How much of the question each row has, a rare term weighing more."""
    having = [([term for term in terms if f" {term} " in own], row) for own, row in held]
    rows_with = Counter(term for own, _ in having for term in own)
    weights = {term: math.log(1 + total / max(rows_with[term], 1)) for term in terms}
    whole = sum(weights.values())
    return ((sum(weights[term] for term in own) / whole, row) for own, row in having if own)


def _rank(share: float, row: Json, own_project: str | None) -> tuple[object, ...]:
    is_own = normalise(row.get("project", "")) == own_project
    return share, row["status"] in LIVE, is_own, "inferred" not in row, row["occurred_at"]


def _passes(row: Json, asked: Json) -> bool:
    is_global = row["kind"] == Kind.PREFERENCE and "project" not in row
    project = normalise(row.get("project", ""))
    return (
        ("expires_at" not in row or row["expires_at"] > timestamp(datetime.now(UTC)))
        and (is_global or project == normalise(asked.get("project", project)))
        and row["kind"] in asked.get("kinds", [row["kind"]])
        and ("tags" not in asked or not set(asked["tags"]).isdisjoint(row.get("tags", [])))
        and ("paths" not in asked or _touches(row.get("paths", []), asked["paths"]))
        and asked.get("since", "") <= row["occurred_at"] < asked.get("until", "9")
    )


def _touches(paths: list[str], wanted: list[str]) -> bool:
    """The path itself, anything inside it, or a folder that holds it."""
    pairs = ((f"{own}/", f"{other}/") for own in paths for other in wanted)
    return any(own.startswith(other) or other.startswith(own) for own, other in pairs)


def _standing_for(mirror: MirrorStore, row: Json) -> list[Json]:
    """What has replaced it in the end, if anything has."""
    last, seen = None, set()
    # Halfway through a sync, the links may form a loop.
    while (successor := (last or row).get("superseded_by")) and successor not in seen:
        seen.add(successor)
        for (text,) in mirror.state.execute(
            "select row from mirrored where row_id = ?", (successor,)
        ):
            last = json.loads(text)
    return [last] if last and _passes(last, {}) else []


def _with_replaced(mirror: MirrorStore, row: Json) -> Json:
    """The feed names only the older of two rows when one comes to replace the other."""
    query = "select row_id from mirrored where superseded_by = ?"
    older = [own for (own,) in mirror.state.execute(query, (row["row_id"],))]
    return {name: value for name, value in (row | {"replaces": older}).items() if value}


def _queued_row(item: Item) -> Json:
    said = read_arguments("becki_ingest", item.body)
    kind, at = said["kind"], datetime.fromtimestamp(item.queued_at, UTC)
    own_project = ProjectIdentity.from_header(item.labels[headers.PROJECT]).name
    agent = unquote(item.labels[headers.AGENT])
    row = {
        "row_id": f"queued_{item.id}",
        "project": None if kind == Kind.PREFERENCE else own_project,
        "status": live_status(kind),
        "occurred_at": timestamp(at),
        "expires_at": kind in LIFETIMES and timestamp(at + LIFETIMES[kind]),
        "origin": {"user": "me"} | ({"agent": agent} if agent else {}),
        **said,
        "related_to": None,
    }
    return {name: value for name, value in row.items() if value}


def _note(position: Position | None) -> str:
    if position is None:
        return "Server unreachable: searched only the queued entries, by words."
    at = position.synced_at and timestamp(datetime.fromtimestamp(position.synced_at, UTC))
    state = f"last synced {at}" if at else "not yet complete"
    return f"Server unreachable: searched the local mirror by words, {state}."


def _within_budget(reply: Json, rows: list[Json], max_tokens: int) -> Json:
    """A row is cut only if it would take more than half of the room that is left."""
    room = 4 * max_tokens - _cost(reply | {"omitted": 99})
    for place, row in enumerate(rows, 1):
        size, share = max(_cost(row), _SHORTEST_TEXT), room if place == len(rows) else room // 2
        while _cost(shown := _cut(row, size)) > share and size > _SHORTEST_TEXT:
            size = max(size * 3 // 4, _SHORTEST_TEXT)
        if _cost(shown) > room:
            return reply | {"omitted": len(rows) - len(reply["results"])}
        reply["results"].append(shown)
        room -= _cost(shown)
    return reply


def _cut(row: Json, size: int) -> Json:
    texts = (name for name in ("content", "why", "note", "title") if len(row.get(name, "")) > size)
    cut = {name: f"{row[name][:size]}…" for name in texts}
    labels = (name for name in ("paths", "tags") if _cost(row.get(name)) > size)
    cut |= {name: row[name][:3] for name in labels if len(row[name]) > 3}
    return row | cut | {"truncated": True} if cut else row


def _cost(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False)) + len(", ")
