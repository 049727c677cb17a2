"""Storing and removing edges."""

from collections.abc import Collection

from sqlalchemy import delete, text

from becki_server.database.transactions import VaultTransaction
from becki_server.graph.tables import EdgeType, any_of, edges

# Its row, target, type and weight.
StoredEdge = tuple[int, int, EdgeType, int | None]

_ADD = text("""
    insert into graph_edges (vault, "row", target, type, weight)
    select :vault, unnest(cast(:rows as bigint[])), unnest(cast(:targets as bigint[])),
        unnest(cast(:types as text[])), unnest(cast(:weights as smallint[]))
""")


def add(transaction: VaultTransaction, new: Collection[StoredEdge]) -> None:
    if new:
        columns = map(list, zip(*new, strict=True))
        given = dict(zip(("rows", "targets", "types", "weights"), columns, strict=True))
        transaction.execute(_ADD, given | {"vault": transaction.vault})


def cut(transaction: VaultTransaction, ids: Collection[int], *types: EdgeType) -> set[int]:
    """Remove these rows' edges, in either direction. Returns the rows at their other ends."""
    others: set[int] = set()
    for near, far in ((edges.c.row, edges.c.target), (edges.c.target, edges.c.row)) if ids else ():
        going = delete(edges).where(near == any_of(ids), edges.c.type.in_(types))
        others.update(transaction.execute(going.returning(far)).scalars())
    return others
