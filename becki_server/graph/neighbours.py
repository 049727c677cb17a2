"""The edges between entries that are about the same thing."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import numpy as np
from sqlalchemy import delete, select, text, update

from becki_core.model.kinds import Kind
from becki_server.database.transactions import VaultTransaction
from becki_server.graph.edges import add, cut
from becki_server.graph.nodes import is_graph_kind, need, place
from becki_server.graph.rare_words import MOST_ADDED, Pair, added_by_words
from becki_server.graph.sketches import Sketchbook, sketch
from becki_server.graph.subjects import subjects_of
from becki_server.graph.tables import EdgeType, Need, any_of, edges, nodes, sketches
from becki_server.language.embedder import Vectors
from becki_server.vault.index_tables import pending, vectors
from becki_server.vault.indexes import is_awaited
from becki_server.vault.tables import rows

# A likeness is the cosine of two subjects, and what their rare words add.
LEAST_LIKENESS = 0.55
NEIGHBOURS = 3
# So many are found by their sketches, and the nearest of those have their words compared.
_CANDIDATES, _FINALISTS = 16, 8
_ADD_SKETCHES = text("""
    insert into graph_sketches (vault, model, "row", start, is_dead_end, bits)
    select :vault, :model, unnest(cast(:rows as bigint[])), unnest(cast(:starts as integer[])),
        unnest(cast(:dead_ends as boolean[])), unnest(cast(:bits as bytea[]))
""")


def next_in_need(transaction: VaultTransaction, what: Need, limit: int) -> list[int]:
    """The most telling first. One that awaits its vector is left for later."""
    awaited = select(pending.c.row).where(pending.c.row == nodes.c.row, is_awaited)
    found = transaction.execute(
        select(nodes.c.row)
        .where(nodes.c.need == what.value, awaited.scalar_subquery().is_(None))
        .order_by(nodes.c.score.desc())
        .limit(limit)
    )
    return list(found.scalars())


def draw_sketches(transaction: VaultTransaction, ids: Collection[int]) -> None:
    """For those that have none: they are new, or their words or the model have changed."""
    here = any_of(ids)
    kept = transaction.execute(select(sketches.c.row).where(sketches.c.row == here)).scalars()
    lacking = list(set(ids).difference(kept))
    need(transaction, cut(transaction, lacking, EdgeType.SIMILAR), Need.NEIGHBOURS)
    # One that a write is deleting is passed over, and comes again with that write's change.
    held = transaction.execute(
        select(vectors.c.row, vectors.c.start)
        .where(vectors.c.row == any_of(lacking))
        .order_by(vectors.c.start.desc())
        .with_for_update(read=True, key_share=True, skip_locked=True)
    )
    starts = dict(held.all())
    dead_ends = _dead_ends(transaction, starts)
    for model, stored in subjects_of(transaction, starts).items():
        drawn = sketch(np.array(list(stored.values())))
        transaction.execute(
            _ADD_SKETCHES,
            {
                "vault": transaction.vault,
                "model": model,
                "rows": list(stored),
                "starts": [starts[row] for row in stored],
                "dead_ends": [row in dead_ends for row in stored],
                "bits": [bits.tobytes() for bits in drawn],
            },
        )
    transaction.execute(update(nodes).where(nodes.c.row == here).values(need=Need.NEIGHBOURS.value))


def connect(transaction: VaultTransaction, ids: Collection[int]) -> None:
    """Each chooses its nearest few, and a dead end its nearest dead ends as well."""
    here = any_of(ids)
    chosen: dict[Pair, int] = {}
    near: set[int] = set()
    dead_ends = _dead_ends(transaction, ids)
    for model, stored in subjects_of(transaction, ids).items():
        failed = {row: subject for row, subject in stored.items() if row in dead_ends}
        for asking in (stored, failed):
            if asking:
                book = Sketchbook.load(transaction, model, dead_ends=asking is failed)
                for row, alike in _alike(transaction, model, asking, book).items():
                    chosen |= {
                        (row, other): min(round(100 * own), 100)
                        for own, other in alike[:NEIGHBOURS]
                    }
                    near.update(other for _, other in alike)
    before = transaction.execute(
        delete(edges)
        .where(edges.c.row == here, edges.c.type == EdgeType.SIMILAR)
        .returning(edges.c.target)
    ).scalars()
    touched = {*ids, *before, *(other for _, other in chosen)}
    add(transaction, [(*pair, EdgeType.SIMILAR, weight) for pair, weight in chosen.items()])
    transaction.execute(update(nodes).where(nodes.c.row == here).values(need=Need.NOTHING.value))
    place(transaction, touched)
    # It had nothing near when it chose, and now has.
    passed_over = select(nodes.c.row).where(
        nodes.c.row == any_of(near - touched), nodes.c.is_orphan
    )
    need(transaction, transaction.execute(passed_over).scalars().all(), Need.NEIGHBOURS)


def _alike(
    transaction: VaultTransaction, model: str, asking: Mapping[int, Vectors], book: Sketchbook
) -> dict[int, list[tuple[float, int]]]:
    """For each row the likenesses and rows of those that are alike enough, the most alike first."""
    own = np.array(list(asking.values()))
    candidates = list(book.nearest(sketch(own), _CANDIDATES + 1))
    stored = subjects_of(transaction, set().union(*candidates)).get(model)
    if not stored:
        return {}
    theirs = np.array(list(stored.values()))
    place_of = {row: number for number, row in enumerate(stored)}
    cosines: dict[Pair, float] = {}
    for row, subject, found in zip(asking, own, candidates, strict=True):
        others = [other for other in found if other != row and other in place_of]
        products = (theirs[[place_of[other] for other in others]] @ subject).tolist()
        for cosine, other in sorted(zip(products, others, strict=True))[-_FINALISTS:]:
            if cosine + MOST_ADDED > LEAST_LIKENESS:
                cosines[row, other] = cosine
    alike = defaultdict(list)
    for (row, other), added in added_by_words(transaction, cosines).items():
        if (likeness := cosines[row, other] + added) >= LEAST_LIKENESS:
            alike[row].append((likeness, other))
    return {row: sorted(found, reverse=True) for row, found in alike.items()}


def _dead_ends(transaction: VaultTransaction, ids: Collection[int]) -> set[int]:
    found = transaction.execute(
        select(rows.c.id, rows.c.kind).where(rows.c.id == any_of(ids), is_graph_kind)
    )
    return {row for row, kind in found if kind == Kind.DEAD_END}
