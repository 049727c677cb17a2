"""Which entries one reply shows. The work follows its limit, and not the size of the vault."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, literal, or_, select, tuple_

from becki_server.database.transactions import VaultTransaction
from becki_server.graph.nodes import GRAPH_KINDS
from becki_server.graph.progress import last_change, seen
from becki_server.graph.tables import NO_PROJECT, any_of, edges, nodes, states
from becki_server.recall.filters import is_entry
from becki_server.vault.tables import rows

# How far back the newest entries are looked for, while the job has yet to place them.
_UNSEEN_CHANGES = 10_000


class Chosen(NamedTuple):
    ids: list[int]
    total: int
    # How many entries each project has, shown or not.
    counts: Counter[int]
    # The rank of the last, if more follow it.
    last: Sequence[int] | None = None


def most_telling(
    transaction: VaultTransaction, project: int | None, after: Sequence[int] | None, limit: int
) -> Chosen:
    """In the order of `nodes.place`. What was stored a moment ago joins the first page."""
    counts = _counts(transaction)
    unseen = _unseen(transaction, project)
    counts.update(unseen.values())
    total = counts[project] if project else counts.total()
    room = 0 if after else max(limit // 10, limit - (total - len(unseen)))
    fresh = list(unseen)[:room]

    rank = [nodes.c.score, nodes.c.row] if project else [nodes.c.lead, nodes.c.score, nodes.c.row]
    ranked = select(nodes.c.lead, nodes.c.score, nodes.c.row).order_by(*(c.desc() for c in rank))
    if project:
        ranked = ranked.where(nodes.c.project == project)
    if after:
        ranked = ranked.where(tuple_(*rank) < tuple_(*map(literal, after[-len(rank) :])))
    room = limit - len(fresh)
    found = transaction.execute(ranked.limit(room + 1)).all()
    last = tuple(found[room - 1]) if 0 < room < len(found) else None
    ids = list(dict.fromkeys([*(own.row for own in found[:room]), *fresh]))
    return Chosen(ids, max(total, len(ids)), counts, last)


def around(transaction: VaultTransaction, row: int, limit: int) -> Chosen:
    """A passage is no node, and stands for what was inferred from it."""
    own = select(rows.c.id).where(or_(rows.c.id == row, rows.c.passage == row), is_entry)
    centres = list(transaction.execute(own).scalars())
    here = any_of(centres)
    ends = (
        select(edges.c.target, edges.c.weight)
        .where(edges.c.row == here)
        .union_all(select(edges.c.row, edges.c.weight).where(edges.c.target == here))
    )
    nearest_first = ends.order_by(ends.selected_columns.weight.desc().nulls_first())
    others = transaction.execute(nearest_first.limit(2 * limit)).scalars()
    ids = list(dict.fromkeys([*centres, *others]))
    return Chosen(ids[:limit], len(ids), _counts(transaction))


def _counts(transaction: VaultTransaction) -> Counter[int]:
    stored = transaction.execute(select(states.c.counts)).scalar() or {}
    return Counter({int(project): count for project, count in stored.items()})


def _unseen(transaction: VaultTransaction, project: int | None) -> dict[int, int]:
    """Newest first, with their projects."""
    since = transaction.execute(select(func.greatest(seen, last_change - _UNSEEN_CHANGES)))
    found = transaction.execute(
        select(rows.c.id, func.coalesce(rows.c.project, NO_PROJECT))
        .where(rows.c.id > since.scalar_one(), rows.c.kind.in_(GRAPH_KINDS))
        .where(*([rows.c.project == project] if project else []))
        .order_by(rows.c.id.desc())
    )
    return dict(found.all())
