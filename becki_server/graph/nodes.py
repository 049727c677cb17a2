"""Which entries are nodes, and which of them tell most."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Integer,
    Select,
    case,
    cast,
    delete,
    func,
    or_,
    select,
    text,
    update,
)
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.kinds import LIVE, TASK_KINDS, Kind
from becki_server.database.transactions import VaultTransaction
from becki_server.graph.tables import NO_PROJECT, Need, any_of, edges, nodes, sketches, states
from becki_server.recall.filters import is_entry, is_no_history
from becki_server.vault.tables import links, rows

GRAPH_KINDS = (Kind.DECISION, Kind.DEAD_END, *TASK_KINDS)
_LEADERS_OF_A_PROJECT = 10
_YEAR = 365
_MOST_EDGES_COUNTED = 10

is_graph_kind = rows.c.kind.in_(GRAPH_KINDS)
_older = rows.alias("older")


def _count(*conditions: ColumnElement[bool]) -> ColumnElement[int]:
    """Of the rows that match, up to a few. As a subquery it is one index probe for each row."""
    few = select(1).where(*conditions).correlate(rows).limit(_MOST_EDGES_COUNTED).subquery()
    return select(func.count()).select_from(few).scalar_subquery()


_in_chain = rows.c.superseded_by.is_not(None) | (_count(_older.c.superseded_by == rows.c.id) > 0)
_is_linked = _count(links.c.row == rows.c.id) + _count(links.c.target == rows.c.id) > 0
_degree = _count(edges.c.row == rows.c.id) + _count(edges.c.target == rows.c.id)
_stands = rows.c.status.in_(LIVE) & (rows.c.kind.not_in(TASK_KINDS) | is_no_history)
# In days: each merit makes an entry so much younger. So no score goes out of date as time passes.
_SCORE = (
    cast(func.extract("epoch", func.least(rows.c.occurred_at, func.now())) / 86_400, Integer)
    + case((rows.c.pinned, 2_000 * _YEAR), else_=0)
    + case((~rows.c.inferred, 4 * _YEAR), else_=0)
    + case((_in_chain, 3 * _YEAR), else_=0)
    + case((_stands, 2 * _YEAR), else_=0)
    + case((rows.c.kind == Kind.DEAD_END, _YEAR), else_=0)
    + func.least(_degree, _MOST_EDGES_COUNTED) * (_YEAR // 4)
)
_APPOINT_LEADERS = text("""
    with best as (
        select "row", cast(:most + 1 - row_number() over (
            partition by own.project order by score desc, "row" desc
        ) as smallint) as lead
        from unnest(cast(:projects as bigint[])) as own(project), lateral (
            select "row", score from graph_nodes where project = own.project
            order by score desc, "row" desc limit :most
        ) few
    ),
    wanted as (
        select "row", max(lead) as lead from (
            select "row", lead from best
            union all select "row", 0 from graph_nodes where lead > 0
        ) both_sorts group by "row"
    )
    update graph_nodes set lead = wanted.lead from wanted
    where graph_nodes."row" = any(array(select "row" from wanted))
        and graph_nodes."row" = wanted."row" and graph_nodes.lead <> wanted.lead
""")


def nodes_of(ids: Collection[int]) -> Select[Any]:
    """These rows' nodes, as the rows and their edges now stand."""
    wanted = {
        "vault": rows.c.vault,
        "row": rows.c.id,
        "public_id": rows.c.public_id,
        "project": func.coalesce(rows.c.project, NO_PROJECT),
        "score": _SCORE,
        "is_orphan": (_degree == 0) & (_count(sketches.c.row == rows.c.id) > 0),
        "need": case((is_graph_kind, Need.SKETCH.value), else_=Need.NOTHING.value),
    }
    return select(*(value.label(name) for name, value in wanted.items())).where(
        rows.c.id == any_of(ids), is_entry, or_(is_graph_kind, _in_chain, _is_linked)
    )


def place(transaction: VaultTransaction, ids: Collection[int]) -> None:
    """Make, score anew or remove these rows' nodes.

    That of a deleted row stays until the feed tells of it, as only the node leads to its edges.
    """
    belonging = nodes_of(ids)
    adding = upsert(nodes).from_select(belonging.selected_columns.keys(), belonging)
    anew = {name: adding.excluded[name] for name in ("project", "score", "is_orphan")}
    placed = transaction.execute(
        adding.on_conflict_do_update(nodes.primary_key, set_=anew).returning(nodes.c.row)
    )
    if gone := list(set(ids).difference(placed.scalars().all())):
        present = select(rows.c.id).where(rows.c.id == any_of(gone)).scalar_subquery()
        transaction.execute(delete(nodes).where(nodes.c.row == func.any(func.array(present))))


def need(transaction: VaultTransaction, ids: Collection[int], what: Need) -> None:
    """For nodes of the graph's own kinds. One that needs more already is left as it is."""
    own = select(rows.c.id).where(rows.c.id == any_of(ids), is_graph_kind)
    named = nodes.c.row == func.any(func.array(own.scalar_subquery()))
    transaction.execute(
        update(nodes).where(named, nodes.c.need < what.value).values(need=what.value)
    )


def tally(transaction: VaultTransaction) -> None:
    """Count each project's nodes, and put its best few before all others."""
    counted = select(nodes.c.project, func.count()).group_by(nodes.c.project)
    counts = dict(transaction.execute(counted).all())
    transaction.execute(update(states).values(counts=counts))
    transaction.execute(_APPOINT_LEADERS, {"projects": list(counts), "most": _LEADERS_OF_A_PROJECT})
