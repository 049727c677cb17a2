"""The two searches that find candidates: by words (BM25) and by meaning (vectors)."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pgvector import HalfVector
from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Float,
    Table,
    Text,
    cast,
    column,
    func,
    literal,
    select,
)

from becki_server.database.transactions import VaultTransaction
from becki_server.language.embedder import Vectors
from becki_server.recall.filters import Condition
from becki_server.vault.indexes import MEMORY, Index, index_size
from becki_server.vault.tables import row_terms, rows

CANDIDATES = 100
_MOST_TERMS = 48

# BM25 with k1 = 1.2 and b = 0.75. `offset 0` keeps each term's scan on the primary key.
_BM25 = """
    select p."row", sum(
        w.weight * p.frequency * 2.2
        / (p.frequency + 1.2 * (0.25 + 0.75 * cast(p.length as float8) / :average_length))
    ) as score
    from unnest(cast(:terms as text[]), cast(:weights as float8[])) as w(term, weight),
        lateral (
            select "row", frequency, length from {postings}
            where term = w.term collate "C" offset 0
        ) p
    group by p."row"
"""


class Nearness(NamedTuple):
    cosine: float
    # Where the nearest part starts in the row's searchable text.
    start: int


class Words:
    """A query's terms, each weighed by how rare it is in the vault."""

    def __init__(
        self, transaction: VaultTransaction, terms: Sequence[str], index: Index = MEMORY
    ) -> None:
        self._transaction = transaction
        self._index = index
        postings = index.postings
        row_count, term_count = index_size(transaction, index)
        self._average_length = max(term_count / max(row_count, 1), 1.0)
        counted = transaction.execute(
            select(postings.c.term, func.count())
            .where(postings.c.term == func.any(list(terms)))
            .group_by(postings.c.term)
        )
        found_in = dict(counted.all())
        self.weights = {term: _rarity(found_in.get(term, 0), row_count) for term in terms}
        self._searched = sorted(found_in, key=found_in.__getitem__)[:_MOST_TERMS]

    def search(self, conditions: Sequence[Condition]) -> dict[int, float]:
        if not self._searched:
            return {}
        bm25 = self._index.sql(_BM25).columns(column("row", BigInteger), column("score", Float))
        scored = bm25.bindparams(
            terms=self._searched,
            weights=[self.weights[term] for term in self._searched],
            average_length=self._average_length,
        ).subquery()
        best = (
            select(scored.c.row, scored.c.score)
            .where(*_passing(scored.c.row, conditions))
            .order_by(scored.c.score.desc(), scored.c.row)
            .limit(CANDIDATES)
        )
        return dict(self._transaction.execute(best).all())

    def coverage(self, terms: Iterable[str]) -> float:
        """The share of the query that these terms are, rare ones counting for more."""
        return sum(self.weights[term] for term in terms) / (sum(self.weights.values()) or 1)

    def found_in(self, ids: Iterable[int]) -> dict[int, set[str]]:
        """For each row, the query's terms that it has."""
        term = func.unnest(row_terms.c.terms).column_valued("term", joins_implicitly=True)
        shared = self._transaction.execute(
            select(row_terms.c.row, func.array_agg(cast(term, Text)))
            .where(row_terms.c.row == func.any(list(ids)), term == func.any(list(self.weights)))
            .group_by(row_terms.c.row)
        )
        return {row: set(terms) for row, terms in shared}


def nearest(
    transaction: VaultTransaction,
    model: str,
    vector: Vectors,
    conditions: Sequence[Condition],
    index: Index = MEMORY,
) -> dict[int, Nearness]:
    """An exact scan of the vault. A shared approximate index starves small vaults of results."""
    passing = _passing(index.vectors.c.row, conditions)
    return _nearest(transaction, index.vectors, model, vector, passing, CANDIDATES)


def nearness_of(
    transaction: VaultTransaction,
    model: str,
    vector: Vectors,
    ids: Iterable[int],
    index: Index = MEMORY,
) -> dict[int, Nearness]:
    named = index.vectors.c.row == func.any(list(ids))
    return _nearest(transaction, index.vectors, model, vector, [named], None)


def _nearest(
    transaction: VaultTransaction,
    vectors: Table,
    model: str,
    vector: Vectors,
    conditions: Sequence[Condition],
    limit: int | None,
) -> dict[int, Nearness]:
    # As a subquery it is parsed once, and not for every row.
    wanted = select(cast(literal(HalfVector(vector).to_text()), HALFVEC())).scalar_subquery()
    distance = vectors.c.embedding.max_inner_product(wanted).label("distance")
    parts = transaction.execute(
        select(vectors.c.row, vectors.c.start, distance)
        .where(vectors.c.model == model, *conditions)
        .order_by(distance)
        # A long row has many parts, and must not crowd the others out.
        .limit(limit and limit * 5)
    )
    best: dict[int, Nearness] = {}
    for row, start, negated_cosine in parts:
        if len(best) == limit:
            break
        best.setdefault(row, Nearness(-negated_cosine, start))
    return best


def _passing(row: ColumnElement[Any], conditions: Sequence[Condition]) -> list[Condition]:
    unexpired = row.not_in(select(rows.c.id).where(rows.c.expires_at <= func.now()))
    if not conditions:
        return [unexpired]
    return [unexpired, row.in_(select(rows.c.id).where(*conditions))]


def _rarity(found_in: int, row_count: int) -> float:
    # A nearly empty vault cannot tell rare from common, so it is read as one of some size.
    return math.log(1 + (max(row_count, 50) - found_in + 0.5) / (found_in + 0.5))
