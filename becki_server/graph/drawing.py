"""The chosen entries as the page draws them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NotRequired, cast

from sqlalchemy import Row, func, select, text
from typing_extensions import TypedDict

from becki_core.model.kinds import Kind
from becki_core.model.times import timestamp
from becki_server.database.transactions import VaultTransaction
from becki_server.graph.clusters import Cluster, clusters_of
from becki_server.graph.selection import Chosen
from becki_server.graph.tables import EdgeType, Need, any_of, nodes
from becki_server.vault.entities import entities_of
from becki_server.vault.rows import status_now, without_empty
from becki_server.vault.tables import projects, rows

_LABEL_CHARACTERS = 140
_MOST_ENTITIES = 300
# Among so few entries, an entity is shown even if it joins none to another.
_FEW_ENTRIES = 30
# Row by row, whatever Postgres believes of a table that the job has only just filled.
_LEAVING = text("""
    select "row", target, type, weight from unnest(cast(:ids as bigint[])) as shown(id),
        lateral (select * from graph_edges where "row" = shown.id offset 0) own
""")


class Node(TypedDict):
    id: str
    kind: str
    label: str
    status: NotRequired[str]
    project: NotRequired[str]
    at: NotRequired[str]
    inferred: NotRequired[bool]
    pinned: NotRequired[bool]
    orphan: NotRequired[bool]
    # A project's entries in the vault, or an entity's in this reply.
    count: NotRequired[int]


class Edge(TypedDict):
    source: str
    target: str
    type: EdgeType
    weight: NotRequired[float]


class Graph(TypedDict):
    nodes: list[Node]
    edges: list[Edge]
    dead_end_clusters: list[Cluster]
    total: int
    next_cursor: NotRequired[str]
    # The job is behind, so edges and orphans are still to come.
    building: NotRequired[bool]


def draw(transaction: VaultTransaction, chosen: Chosen, *, with_entities: bool) -> Graph:
    found = _load(transaction, chosen.ids)
    anchors = _anchors(transaction, found, chosen.counts)
    entries = {own.id: _entry(own, anchors.get(own.project)) for own in found}
    drawn = _edges(transaction, {row: node["id"] for row, node in entries.items()})
    dead_ends = {
        own["id"]: own["label"] for own in entries.values() if own["kind"] == Kind.DEAD_END
    }
    pairs = [
        (edge["source"], edge["target"], edge.get("weight", 1))
        for edge in drawn
        if edge["source"] in dead_ends and edge["target"] in dead_ends
    ]
    entities, mentions = _entities(transaction, entries) if with_entities else ([], [])
    return Graph(
        nodes=[*anchors.values(), *entries.values(), *entities],
        edges=[*drawn, *mentions],
        dead_end_clusters=clusters_of(pairs, dead_ends),
        total=chosen.total,
    )


def _load(transaction: VaultTransaction, ids: list[int]) -> list[Row[*tuple[Any, ...]]]:
    is_alone = nodes.c.is_orphan & (nodes.c.need == Need.NOTHING.value)
    found = transaction.execute(
        select(
            *rows.c["id", "public_id", "kind", "project", "occurred_at", "inferred", "pinned"],
            status_now.label("status"),
            func.left(func.coalesce(rows.c.title, rows.c.content), 400).label("opening"),
            select(is_alone).where(nodes.c.row == rows.c.id).scalar_subquery().label("orphan"),
        ).where(rows.c.id == any_of(ids))
    )
    by_id = {own.id: own for own in found.all()}
    return [by_id[row] for row in ids if row in by_id]


def _entry(own: Row[*tuple[Any, ...]], anchor: Node | None) -> Node:
    node = without_empty(
        id=own.public_id,
        kind=own.kind,
        status=own.status,
        project=anchor and anchor["label"],
        at=timestamp(own.occurred_at),
        inferred=own.inferred,
        pinned=own.pinned,
        orphan=own.orphan,
    )
    return cast(Node, node | {"label": _label(own.opening)})


def _label(opening: str) -> str:
    line = " ".join(opening.split())
    if len(line) <= _LABEL_CHARACTERS:
        return line
    whole_words = line[:_LABEL_CHARACTERS].rpartition(" ")[0]
    is_long_enough = len(whole_words) > _LABEL_CHARACTERS // 2
    return (whole_words if is_long_enough else line[: _LABEL_CHARACTERS - 1]) + "…"


def _anchors(
    transaction: VaultTransaction, found: Sequence[Row[*tuple[Any, ...]]], counts: Counter[int]
) -> dict[int, Node]:
    shown = Counter(own.project for own in found if own.project)
    named = transaction.execute(
        select(projects).where(projects.c.id == any_of(shown)).order_by(projects.c.id)
    )
    at_least = counts | shown
    return {
        own.id: Node(id=own.public_id, kind="project", label=own.name, count=at_least[own.id])
        for own in named
    }


def _edges(transaction: VaultTransaction, shown: dict[int, str]) -> list[Edge]:
    """Those that leave the entries shown, wherever they lead. One for a pair: a tie comes first."""
    found = transaction.execute(_LEAVING, {"ids": list(shown)}).all()
    beyond = list({target for _, target, _, _ in found}.difference(shown))
    named = select(rows.c.id, rows.c.public_id).where(rows.c.id == any_of(beyond))
    ids = shown | dict(transaction.execute(named).all())
    drawn: dict[tuple[int, int], Edge] = {}
    for wanted in (EdgeType.SUPERSEDES, EdgeType.LINK, EdgeType.SIMILAR):
        for row, target, kind, weight in found:
            pair = (row, target) if row > target else (target, row)
            if kind != wanted or target not in ids or pair in drawn:
                continue
            if weight is None:
                drawn[pair] = {"source": ids[row], "target": ids[target], "type": wanted}
            else:
                # The same way round in every reply, whichever of the two chose the other.
                newer, older = ids[pair[0]], ids[pair[1]]
                drawn[pair] = Edge(source=newer, target=older, type=wanted, weight=weight / 100)
    return list(drawn.values())


def _entities(
    transaction: VaultTransaction, entries: dict[int, Node]
) -> tuple[list[Node], list[Edge]]:
    by_row = entities_of(transaction, entries)
    names = {entity.key: entity.name for own in by_row.values() for entity in own}
    counts = Counter(entity.key for own in by_row.values() for entity in own)
    least = 1 if len(entries) <= _FEW_ENTRIES else 2
    kept = {key: count for key, count in counts.most_common(_MOST_ENTITIES) if count >= least}
    mentions = [
        Edge(source=entries[row]["id"], target=f"entity:{entity.key}", type=EdgeType.MENTIONS)
        for row, own in by_row.items()
        for entity in own
        if entity.key in kept
    ]
    return [
        Node(id=f"entity:{key}", kind="entity", label=names[key], count=count)
        for key, count in kept.items()
    ], mentions
