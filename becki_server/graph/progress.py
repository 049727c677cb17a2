"""How far the job has come, and calling on it. No write does: a write never pays for the graph."""

from sqlalchemy import func, select
from typing_extensions import TypedDict

from becki_server.database.jobs import defer
from becki_server.database.transactions import VaultTransaction
from becki_server.graph.tables import Need, nodes, states
from becki_server.vault.tables import ledgers

GRAPH_TASK = "graph"

seen = func.coalesce(select(states.c.seen).scalar_subquery(), 0)
last_change = func.coalesce(select(ledgers.c.last_change).scalar_subquery(), 0)
_waiting = select(nodes.c.row).where(nodes.c.need > Need.NOTHING.value)


class GraphStatus(TypedDict):
    # Changes that the job has yet to follow, and entries that await their neighbours.
    left: int


def graph_status(transaction: VaultTransaction) -> GraphStatus:
    waiting = _waiting.with_only_columns(func.count()).scalar_subquery()
    return GraphStatus(left=transaction.execute(select(last_change - seen + waiting)).scalar_one())


def ask_for_work(transaction: VaultTransaction) -> bool:
    """Queue the job if it has anything to do, and say whether it has."""
    is_due = transaction.execute(select((seen < last_change) | _waiting.exists())).scalar_one()
    if is_due:
        defer(transaction, GRAPH_TASK)
    return bool(is_due)
