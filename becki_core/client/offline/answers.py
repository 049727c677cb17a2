"""`becki_context` without the server: by words, over the mirror and the queued entries."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Any

from becki_core.client.connection import Connection
from becki_core.client.offline.mirror_store import (
    MirrorStore,
    Position,
    open_mirror,
    terms_of,
    vault_of,
)
from becki_core.client.offline.queued_rows import is_preference, queued_rows
from becki_core.client.offline.routing import Whereabouts
from becki_core.client.rules import known_rules
from becki_core.model.kinds import LIVE
from becki_core.model.projects import ProjectIdentity
from becki_core.model.routes import PERSONAL
from becki_core.model.terms import query_terms
from becki_core.model.text import normalise
from becki_core.model.times import timestamp

Json = dict[str, Any]

_MOST_TERMS = 32
# The share of a question's weight that the first row must have to count as its answer.
_FOUND = 0.6
_SHORTEST_TEXT = 80
_INSIDE = (
    "Server unreachable, and a sealed vault has no local copy: searched only the preferences and"
    " what was queued from here, by words."
)
_NOT_SEALED = " Sealed vaults are not in it."


def answer_offline(connection: Connection, asked: Json) -> Json | None:
    """None if this machine holds nothing of the present server's, or of the vault that is named."""
    home, destination = connection.settings.home, connection.destination
    if not home.state.exists():
        return None
    rules, named = known_rules(home), normalise(asked.get("vault", ""))
    inside = None if connection.opens_seals else Whereabouts.of(connection.labels()).seal(rules)
    with open_mirror(home) as mirror:
        # The mirror may not yet have followed a sealing.
        sealed = {route.vault for route in rules.routes if route.sealed}
        feeds = {
            vault: own
            for vault, own in mirror.positions.items()
            if own.destination == destination and vault not in sealed
        }
    queued = queued_rows(connection, rules, feeds)
    readable = [PERSONAL, inside] if inside else [PERSONAL, *feeds]
    if not (feeds or queued or inside) or (named and named not in map(normalise, readable)):
        return None

    @cache
    def is_behind_seal(project: str) -> bool:
        return bool(project and Whereabouts(ProjectIdentity(project)).seal(rules))

    def is_seen(row: Json) -> bool:
        vault = vault_of(row)
        if named and normalise(vault) != named:
            return False
        if row in queued:
            return True
        is_hidden = vault == PERSONAL and is_behind_seal(row.get("project", ""))
        return vault in feeds and (is_preference(row) if inside else not is_hidden)

    own_project = connection.workplace and normalise(connection.workplace.project.name)
    terms = query_terms(asked["query"])[:_MOST_TERMS]
    with open_mirror(home) as mirror:
        held, total = _holding(mirror, terms) if feeds else ([], 0)
        held += [(terms_of(row), row) for row in queued]
        held = [(own, row) for own, row in held if is_seen(row)]
        matches = [
            own for own in _shares(terms, held, total + len(queued)) if _passes(own[1], asked)
        ]
        matches.sort(key=lambda match: _rank(match[0], match[1], own_project), reverse=True)
        found: dict[str, Json] = {}
        for _, row in matches[: asked["limit"]]:
            for shown in filter(is_seen, (*_standing_for(mirror, row), row)):
                found.setdefault(shown["row_id"], _with_replaced(mirror, shown))
    status = "nothing" if not found else "found" if matches[0][0] >= _FOUND else "unsure"
    note = _INSIDE if inside else _note(list(feeds.values()))
    note += _NOT_SEALED if connection.opens_seals and sealed else ""
    reply = {"status": status, "results": [], "note": f"{note} `becki status` says why."}
    return _within_budget(reply, list(found.values())[: asked["limit"]], asked["max_tokens"])


def _holding(mirror: MirrorStore, terms: list[str]) -> tuple[list[tuple[str, Json]], int]:
    """The rows with any of the terms, and how many there are in all."""
    having = " or ".join(["false", *("instr(terms, ?)" for _ in terms)])
    query = f"select terms, row from mirrored where {having}"
    found = mirror.state.execute(query, [f" {term} " for term in terms])
    held = [(own, json.loads(row)) for own, row in found]
    return held, mirror.state.execute("select count(*) from mirrored").fetchone()[0]


def _shares(
    terms: list[str], held: list[tuple[str, Json]], total: int
) -> Iterator[tuple[float, Json]]:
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
    project = normalise(row.get("project", ""))
    return (
        ("expires_at" not in row or row["expires_at"] > timestamp(datetime.now(UTC)))
        and (is_preference(row) or project == normalise(asked.get("project", project)))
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
            "select row from mirrored where row_id = ? and vault = ?", (successor, vault_of(row))
        ):
            last = json.loads(text)
    return [last] if last and _passes(last, {}) else []


def _with_replaced(mirror: MirrorStore, row: Json) -> Json:
    """The feed names only the older of two rows when one comes to replace the other."""
    query = "select row_id from mirrored where superseded_by = ? and vault = ?"
    older = [own for (own,) in mirror.state.execute(query, (row["row_id"], vault_of(row)))]
    return {name: value for name, value in (row | {"replaces": older}).items() if value}


def _note(feeds: list[Position]) -> str:
    if not feeds:
        return "Server unreachable: searched only the queued entries, by words."
    oldest = min(own.synced_at or 0 for own in feeds)
    at = oldest and timestamp(datetime.fromtimestamp(oldest, UTC))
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
