"""Checking the graph against the rows and their vectors.

Which neighbours an entry chose depends on what was there at the time, so they are not chosen again
to compare. A lost edge shows in the scores of its ends, which count their edges.
"""

from collections.abc import Collection

import numpy as np
from sqlalchemy import func, select, union

from becki_core.model.kinds import Kind
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.graph.neighbours import LEAST_LIKENESS
from becki_server.graph.nodes import is_graph_kind, need, nodes_of, tally
from becki_server.graph.progress import ask_for_work, last_change
from becki_server.graph.rare_words import MOST_ADDED
from becki_server.graph.sketches import sketch
from becki_server.graph.subjects import subjects_of
from becki_server.graph.tables import EdgeType, Need, any_of, edges, nodes, sketches, states
from becki_server.graph.ties import ties_of
from becki_server.graph.upkeep import TURN_CHANGES, VERSION, GraphKeeper, follow, rebuild
from becki_server.recall.filters import is_entry
from becki_server.vault.index_tables import pending
from becki_server.vault.repair.span import Span, Tally
from becki_server.vault.tables import ledgers, rows

_ENTRIES = 300
# Weights are rounded to hundredths.
_ROUNDING = 0.02


def check_graph(
    database: Database, vault: int, after: int, found: Tally
) -> tuple[int | None, bool]:
    """The id to go on after, or None at the end; and whether the graph must be made again."""
    keeper = GraphKeeper(database)
    with database.vault(vault) as transaction:
        if _has_lost_its_place(transaction):
            found.mended["graph"] += 1
            return None, True
    with keeper.holding(vault) as transaction:
        if _catch_up(transaction) == TURN_CHANGES:
            return after, False
    with keeper.holding(vault) as transaction:
        # For this moment no write may come between the graph and its rows.
        transaction.execute(select(ledgers.c.vault).with_for_update())
        _catch_up(transaction)
        span = Span.of(transaction, after, _ENTRIES, is_entry)
        listed = select(rows.c.id).where(span.holds(rows.c.id), is_entry)
        ids = set(transaction.execute(listed).scalars())
        unsketched, misdrawn = _check_sketches(transaction, span, ids)
        need(transaction, unsketched, Need.SKETCH)
        checked, misplaced = _check_nodes(transaction, span, ids)
        wrong = misdrawn | misplaced | _check_edges(transaction, span, ids)
        found.note("graph", checked, wrong | unsketched)
    return span.until, bool(wrong)


def finish_graph(database: Database, vault: int, is_damaged: bool, found: Tally) -> None:
    """Edges depend on each other, so a damaged graph is made again whole."""
    with GraphKeeper(database).holding(vault) as transaction:
        if is_damaged:
            rebuild(transaction)
            return
        leaders = select(*nodes.c["row", "lead"]).where(nodes.c.lead != 0).order_by(nodes.c.row)
        summary = (select(states.c.counts), leaders)
        before = [transaction.execute(own).all() for own in summary]
        tally(transaction)
        is_at_rest = not ask_for_work(transaction)
        if is_at_rest and before != [transaction.execute(own).all() for own in summary]:
            found.mended["graph"] += 1


def _catch_up(transaction: VaultTransaction) -> int:
    if followed := follow(transaction):
        tally(transaction)
    return followed


def _has_lost_its_place(transaction: VaultTransaction) -> bool:
    is_sound = select((states.c.version == VERSION) & states.c.seen.between(0, last_change))
    is_empty = ~union(select(nodes.c.row).limit(1), select(edges.c.row).limit(1)).exists()
    known = select(func.coalesce(is_sound.scalar_subquery(), is_empty))
    return not transaction.execute(known).scalar_one()


def _check_sketches(
    transaction: VaultTransaction, span: Span, ids: Collection[int]
) -> tuple[set[int], set[int]]:
    """The nodes that have lost theirs with their vector, and the rows that have a wrong one."""
    of_its_kinds = select(rows.c.id, rows.c.kind).where(rows.c.id == any_of(ids), is_graph_kind)
    kinds = dict(transaction.execute(of_its_kinds).all())
    wanted = {
        row: (model, kinds[row] == Kind.DEAD_END, bits.tobytes())
        for model, own in subjects_of(transaction, kinds).items()
        for row, bits in zip(own, sketch(np.array(list(own.values()))), strict=True)
    }
    drawn = select(*sketches.c["row", "model", "is_dead_end", "bits"])
    stored = {
        row: tuple(own)
        for row, *own in transaction.execute(drawn.where(span.holds(sketches.c.row)))
    }
    awaited = transaction.execute(select(pending.c.row).where(pending.c.row == any_of(kinds)))
    lacking = {*wanted, *awaited.scalars()} - stored.keys()
    unaware = select(nodes.c.row).where(
        nodes.c.row == any_of(lacking), nodes.c.need < Need.SKETCH.value
    )
    wrong = {row for row, own in stored.items() if own != wanted.get(row)}
    return set(transaction.execute(unaware).scalars()), wrong


def _check_nodes(
    transaction: VaultTransaction, span: Span, ids: Collection[int]
) -> tuple[int, set[int]]:
    """How many there should be, and the rows whose node is missing, wrong or one too many."""
    # The score of an entry from the future moves with the clock.
    is_ahead = (rows.c.occurred_at > rows.c.stored_at).label("is_ahead")
    wanted = {own.row: own for own in transaction.execute(nodes_of(ids).add_columns(is_ahead))}
    stored = {
        own.row: own for own in transaction.execute(select(nodes).where(span.holds(nodes.c.row)))
    }
    wrong = wanted.keys() ^ stored.keys()
    for row in wanted.keys() & stored.keys():
        compared = ["public_id", "project"]
        if stored[row].need == Need.NOTHING and not wanted[row].is_ahead:
            compared += ["score", "is_orphan"]
        is_same = all(getattr(stored[row], own) == getattr(wanted[row], own) for own in compared)
        if not is_same or stored[row].need not in tuple(Need):
            wrong.add(row)
    return len(wanted), wrong


def _check_edges(transaction: VaultTransaction, span: Span, ids: Collection[int]) -> set[int]:
    """The rows from which an edge is missing, or a wrong one leads."""
    stored = transaction.execute(select(edges).where(span.holds(edges.c.row))).all()
    tied = {(own.row, own.target, own.type) for own in stored if own.type != EdgeType.SIMILAR}
    wanted = {tie for tie in ties_of(transaction, ids) if tie[0] in ids}
    wrong = {row for row, _, _ in tied ^ wanted}

    similar = [own for own in stored if own.type == EdgeType.SIMILAR]
    ends = any_of({end for own in similar for end in (own.row, own.target)})
    present = select(rows.c.id).where(rows.c.id == ends, is_graph_kind)
    known = set(transaction.execute(present).scalars())
    # One whose vector is new has no sketch, and will choose again.
    sketched = transaction.execute(select(sketches.c.row).where(sketches.c.row == ends)).scalars()
    by_model = subjects_of(transaction, sketched.all()).values()
    for edge in similar:
        likeness = (edge.weight or 0) / 100
        added = [
            likeness - float(own[edge.row] @ own[edge.target])
            for own in by_model
            if edge.row in own and edge.target in own
        ]
        is_fitting = all(-_ROUNDING < own < MOST_ADDED + _ROUNDING for own in added)
        if not (is_fitting and likeness >= LEAST_LIKENESS and {edge.row, edge.target} <= known):
            wrong.add(edge.row)
    return wrong
