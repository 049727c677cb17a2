"""What lies in the outbox."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from becki_core.client.state import open_state
from becki_core.model.errors import NotFoundError
from becki_core.model.home import Home
from becki_core.model.routes import Route
from becki_core.model.text import normalise

INGEST = "tools/becki_ingest"


class Item(NamedTuple):
    destination: str
    route: str
    # The headers of its first try, which every later one repeats.
    labels: dict[str, str]
    queued_at: float
    body: dict[str, Any]
    # 0 until it is queued.
    id: int = 0
    failures: int = 0
    problem: str | None = None
    # The routing rule that was to take it when it was queued.
    routed_by: Route | None = None


def add(home: Home, item: Item) -> None:
    body, labels = json.dumps(item.body, ensure_ascii=False), json.dumps(item.labels)
    with open_state(home) as state:
        state.execute(
            "insert into outbox (destination, route, labels, queued_at, body, routed_by)"
            " values (?, ?, ?, ?, ?, ?)",
            (item.destination, item.route, labels, item.queued_at, body, _rule_of(item)),
        )


def first_waiting(home: Home, destination: str) -> Item | None:
    return next(_items(home, "destination = ? and problem is null", destination), None)


def waiting_entries(home: Home, destination: str) -> list[Item]:
    return list(
        _items(home, "destination = ? and problem is null and route = ?", destination, INGEST)
    )


def all_items(home: Home) -> Iterator[Item]:
    return _items(home, "true")


def named_items(home: Home, ids: Sequence[int]) -> list[Item]:
    found = {item.id: item for own in ids for item in _items(home, "id = ?", str(own))}
    if missing := [own for own in ids if own not in found]:
        raise NotFoundError(f"The outbox has no item {missing[0]}.", "`becki outbox` lists them.")
    return list(found.values())


def counts(home: Home) -> list[tuple[str, bool, int]]:
    """How many there are for each destination, parked and not."""
    if not home.state.exists():
        return []
    with open_state(home) as state:
        query = "select destination, problem is not null, count(*) from outbox group by 1, 2"
        return state.execute(query).fetchall()


def save(home: Home, item: Item) -> None:
    with open_state(home) as state:
        state.execute(
            "update outbox set destination = ?, failures = ?, problem = ?, routed_by = ?"
            " where id = ?",
            (item.destination, item.failures, item.problem, _rule_of(item), item.id),
        )


def remove(home: Home, ids: Sequence[int]) -> None:
    with open_state(home) as state:
        state.executemany("delete from outbox where id = ?", [(own,) for own in ids])


def remove_parked_copies(home: Home, forgotten: Collection[str]) -> None:
    """The server judges those that wait. It never sees a parked one again."""
    said = set(map(normalise, forgotten))
    parked = _items(home, "problem is not null and route = ?", INGEST) if said else ()
    if copies := [item.id for item in parked if normalise(str(item.body["content"])) in said]:
        remove(home, copies)


def _rule_of(item: Item) -> str | None:
    return json.dumps(asdict(item.routed_by)) if item.routed_by else None


def _items(home: Home, condition: str, *values: str) -> Iterator[Item]:
    """One at a time, as a capture may be megabytes."""
    query = f"select {', '.join(Item._fields)} from outbox where {condition} and id > ? order by id"
    after = 0
    while home.state.exists():
        with open_state(home) as state:
            found = state.execute(f"{query} limit 1", (*values, after)).fetchone()
        if found is None:
            return
        destination, route, labels, queued_at, body, *rest, rule = found
        item = Item(destination, route, json.loads(labels), queued_at, json.loads(body), *rest)
        after = item.id
        yield item._replace(routed_by=Route(**json.loads(rule))) if rule else item
