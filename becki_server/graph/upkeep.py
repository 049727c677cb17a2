"""The job that keeps the graph in step with the vault, by following its change feed.

It never takes the vault's lock. Whatever changes under it is in the feed, and so is met again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, func, or_, select, update
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.kinds import SourceKind
from becki_server.accounts.users import all_vaults, vault_exists
from becki_server.database.jobs import defer
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.graph.edges import add, cut
from becki_server.graph.neighbours import connect, draw_sketches, next_in_need
from becki_server.graph.nodes import is_graph_kind, need, place, tally
from becki_server.graph.progress import GRAPH_TASK, ask_for_work, last_change, seen
from becki_server.graph.tables import EdgeType, Need, any_of, edges, nodes, sketches, states
from becki_server.graph.ties import ties_of
from becki_server.recall.filters import is_entry
from becki_server.vault.ledger import Action
from becki_server.vault.tables import changes, rows, sources

# Raise it when nodes, edges or sketches are made in another way, and every graph is made again.
VERSION = 2
# A turn does so much of each, and the vault goes to the back of the queue.
TURN_CHANGES = 4_000
_TURN_SKETCHES = 2_000
_TURN_CONNECTIONS = 1_000
# So many changes are a backfill, whose graph should be there when it is first looked at.
_MANY_CHANGES = 2_000


def rebuild(transaction: VaultTransaction) -> None:
    """Throw the graph away, and have the job make it again from the rows and their vectors."""
    for table in (states, nodes, edges, sketches):
        transaction.execute(delete(table))
    defer(transaction, GRAPH_TASK)


@dataclass(frozen=True)
class GraphKeeper:
    database: Database

    def take_turn(self, vault: int) -> None:
        with self.database.service() as connection:
            if not vault_exists(connection, vault):
                return
        if self.step(vault):
            with self.database.vault(vault) as transaction:
                defer(transaction, GRAPH_TASK)

    def step(self, vault: int) -> bool:
        """Returns whether there is more to do at once.

        Each stage waits for the one before, so that an entry chooses among all that there are.
        """
        with self.holding(vault) as transaction:
            followed = follow(transaction)
            if followed == TURN_CHANGES:
                tally(transaction)
                return True
        with self.holding(vault) as transaction:
            if sketched := next_in_need(transaction, Need.SKETCH, _TURN_SKETCHES):
                draw_sketches(transaction, sketched)
        with self.holding(vault) as transaction:
            is_ready = len(sketched) < _TURN_SKETCHES
            if batch := is_ready and next_in_need(transaction, Need.NEIGHBOURS, _TURN_CONNECTIONS):
                connect(transaction, batch)
            if followed or batch:
                tally(transaction)
            return not is_ready or bool(next_in_need(transaction, Need.NEIGHBOURS, 1))

    def call_where_due(self) -> None:
        """A small vault whose graph nobody has asked for costs nothing."""
        for vault in self._vaults():
            with self.database.vault(vault) as transaction:
                is_wanted = select(states).exists() | (last_change > _MANY_CHANGES)
                if transaction.execute(select(is_wanted)).scalar_one():
                    ask_for_work(transaction)

    def catch_up(self, model: str) -> None:
        """What the feed does not tell: an upgrade, another model, or a vector that came late."""
        for vault in self._vaults():
            with self.database.vault(vault) as transaction:
                version = transaction.execute(select(states.c.version).with_for_update()).scalar()
                if version == VERSION:
                    sketched = select(sketches.c.row).where(
                        sketches.c.row == nodes.c.row, sketches.c.model == model
                    )
                    lacking = transaction.execute(select(nodes.c.row).where(~sketched.exists()))
                    need(transaction, lacking.scalars().all(), Need.SKETCH)
                elif version is not None:
                    rebuild(transaction)

    def _vaults(self) -> list[int]:
        with self.database.service() as connection:
            return list(all_vaults(connection))

    @contextmanager
    def holding(self, vault: int) -> Iterator[VaultTransaction]:
        """With the graph's lock."""
        with self.database.vault(vault) as transaction:
            lock = select(states.c.vault).with_for_update()
            if not transaction.execute(lock).first():
                opening = upsert(states).values(vault=vault, version=VERSION)
                transaction.execute(opening.on_conflict_do_nothing())
                transaction.execute(lock)
            yield transaction


def follow(transaction: VaultTransaction) -> int:
    """Bring nodes and ties up to date with the next changes. Returns how many those were."""
    after, end = transaction.execute(select(seen, last_change)).one()
    until: int = min(end, after + TURN_CHANGES)
    if until <= after:
        return 0
    touched = _touched(transaction, after, until)
    here = any_of(touched)
    own = transaction.execute(select(rows.c.id).where(rows.c.id == here, is_graph_kind)).scalars()
    # Deleted, or of a kind that has no neighbours.
    apart = list(touched.difference(own))
    bereft = cut(transaction, apart, EdgeType.SIMILAR)
    for table in (sketches, nodes):
        transaction.execute(delete(table).where(table.c.row == any_of(apart)))
    untied = cut(transaction, touched, EdgeType.SUPERSEDES, EdgeType.LINK)
    ties = [tie for tie in ties_of(transaction, touched) if not touched.isdisjoint(tie[:2])]
    add(transaction, [(*tie, None) for tie in ties])
    place(transaction, touched | bereft | untied | {end for tie in ties for end in tie[:2]})
    need(transaction, touched, Need.SKETCH)
    need(transaction, bereft, Need.NEIGHBOURS)
    transaction.execute(update(states).values(seen=until))
    return int(until - after)


def _touched(transaction: VaultTransaction, after: int, until: int) -> set[int]:
    """The entries that these changes stored, changed or deleted, or whose links they may have."""

    def matching(column: ColumnElement[int], *conditions: ColumnElement[bool]) -> list[int]:
        return list(transaction.execute(select(column).where(*conditions)).scalars())

    # A row's id is the number of the change that stored it.
    touched = set(matching(rows.c.id, rows.c.id > after, rows.c.id <= until, is_entry))
    later = select(changes.c.subject).where(
        changes.c.number > after, changes.c.number <= until, changes.c.action != Action.STORED
    )
    if subjects := list(set(transaction.execute(later).scalars())):
        named = func.any(subjects)
        changed = any_of(matching(rows.c.id, rows.c.public_id == named))
        # Notes and commits may point elsewhere, and a renamed meeting's entries get new vectors.
        matters = sources.c.kind.in_((SourceKind.NOTE, SourceKind.COMMIT, SourceKind.MEETING))
        revised = any_of(matching(sources.c.id, sources.c.public_id == named, matters))
        ways = or_(rows.c.id == changed, rows.c.passage == changed, rows.c.source == revised)
        touched.update(matching(rows.c.id, ways, is_entry))
        touched.update(matching(nodes.c.row, nodes.c.public_id == named))
    return touched
