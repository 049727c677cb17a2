"""The graph's tables. They hold no text, and `upkeep.rebuild` makes them again.

Nodes and edges have no foreign key to their rows. They outlast a row until the job has seen it go,
which is how the job knows whose neighbour it was. What is served is joined to `rows`.
"""

from collections.abc import Iterable
from enum import IntEnum, StrEnum

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Text,
    func,
    literal,
    text,
)
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.types import UserDefinedType

from becki_server.database.schema import vault_table

NO_PROJECT = 0


class _Untyped(UserDefinedType[str]):
    cache_ok = True


def any_of(ids: Iterable[int]) -> ColumnElement[int]:
    """For thousands of ids. The driver is slow to send a list, and gives it the smallest type.

    Postgres hashes an array of the column's own type, and walks any other for each row.
    """
    return func.any(literal("{" + ",".join(map(str, ids)) + "}", _Untyped()))


class Need(IntEnum):
    """What the job has yet to give a node."""

    NOTHING = 0
    NEIGHBOURS = 1
    SKETCH = 2


class EdgeType(StrEnum):
    SIMILAR = "similar"
    SUPERSEDES = "supersedes"
    LINK = "link"
    # Never stored: the entity index has these.
    MENTIONS = "mentions"


states = vault_table(
    "graph_states",
    Column("version", Integer, nullable=False),
    # The last change that was followed.
    Column("seen", BigInteger, nullable=False, server_default="0"),
    # Of nodes, by their project's id.
    Column("counts", JSONB, nullable=False, server_default="{}"),
)

nodes = vault_table(
    "graph_nodes",
    Column("row", BigInteger, primary_key=True),
    Column("public_id", Text, nullable=False),
    Column("project", BigInteger, nullable=False),
    Column("score", Integer, nullable=False),
    # Above 0 for the best few of each project, which come before all others.
    Column("lead", SmallInteger, nullable=False, server_default="0"),
    Column("is_orphan", Boolean, nullable=False, server_default="false"),
    Column("need", SmallInteger, nullable=False),
    Index("graph_nodes_by_public_id", "vault", "public_id"),
    Index("graph_nodes_by_rank", "vault", "lead", "score", "row"),
    Index("graph_nodes_by_project", "vault", "project", "score", "row"),
    Index("graph_nodes_by_need", "vault", "need", "score", postgresql_where=text("need > 0")),
)

# `row` chose `target` as a neighbour, supersedes it, or links to it.
edges = vault_table(
    "graph_edges",
    Column("row", BigInteger, primary_key=True),
    Column("target", BigInteger, primary_key=True),
    Column("type", Text, primary_key=True),
    # How alike two neighbours are, in hundredths.
    Column("weight", SmallInteger),
    Index("graph_edges_by_target", "vault", "target"),
)

# A sketch goes with its vector, and so at once when its text is corrected or forgotten.
sketches = vault_table(
    "graph_sketches",
    Column("row", BigInteger, primary_key=True),
    Column("start", Integer, nullable=False),
    Column("model", Text, nullable=False),
    Column("is_dead_end", Boolean, nullable=False),
    Column("bits", LargeBinary, nullable=False),
    ForeignKeyConstraint(
        ["vault", "row", "start"],
        ["vectors.vault", "vectors.row", "vectors.start"],
        ondelete="CASCADE",
    ),
)
