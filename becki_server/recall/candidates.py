"""The two searches that find candidates: by words (BM25) and by meaning (vectors)."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Float,
    Table,
    cast,
    column,
    func,
    literal,
    null,
    select,
)
from sqlalchemy.dialects.postgresql import BIT

from becki_server.database.transactions import VaultTransaction
from becki_server.language.embedder import Vectors
from becki_server.recall.filters import Condition
from becki_server.vault.indexes import MEMORY, Index, as_text, index_size
from becki_server.vault.tables import rows

CANDIDATES = 100
_MOST_TERMS = 48
# In a larger vault, only the parts whose sketches are nearest have their vectors read.
_SCANNED_WHOLE = 2_000
_SKETCHES_PER_CANDIDATE = 5
_PARTS_PER_CANDIDATE = 3
# Against e5's cosine, between what it weighs in a text's score and in a turn's.
_GIST_WEIGHT = 0.25
# BM25's b. In memory a longer text mostly says more, and not the same in more words.
_LENGTH_MATTERS, _LENGTH_MATTERS_IN_CODE = 0.3, 0.75
_LONGEST_IN_AVERAGES = 8

# BM25 with k1 = 1.2. A page counts as no more than a few rows long, or no word of it would.
# `offset 0` keeps each term's scan on the primary key.
_BM25 = """
    select p."row", sum(
        w.weight * p.frequency * 2.2
        / (p.frequency + :at_no_length + :per_term * least(p.length, :longest))
    ) as score
    from unnest(cast(:terms as text[]), cast(:weights as float8[])) as w(term, weight),
        lateral (
            select "row", frequency, length from {postings}
            where term = w.term collate "C" offset 0
        ) p
    group by p."row"
"""
_COUNTS = """
    select term, count(*) from {postings} where term = any(cast(:terms as text[])) group by term
"""
_SHARED = """
    select p."row", w.term from unnest(cast(:terms as text[])) as w(term), lateral (
        select "row" from {postings}
        where term = w.term collate "C" and "row" = any(cast(:ids as bigint[])) offset 0
    ) p
"""


class Nearness(NamedTuple):
    cosine: float
    # Where the nearest part starts in the row's searchable text.
    start: int
    # The cosine of the gists, if the embedder makes them.
    gist: float | None


class Words:
    """A query's terms, each weighed by how rare it is in the vault."""

    def __init__(
        self, transaction: VaultTransaction, terms: Sequence[str], index: Index = MEMORY
    ) -> None:
        self._transaction = transaction
        self._index = index
        self.row_count, term_count = index_size(transaction, index)
        self._average_length = max(term_count / max(self.row_count, 1), 1.0)
        found_in = dict(transaction.execute(index.sql(_COUNTS), {"terms": list(terms)}).all())
        self._known = list(found_in)
        self.weights = {term: _rarity(found_in.get(term, 0), self.row_count) for term in terms}
        self._searched = sorted(found_in, key=found_in.__getitem__)[:_MOST_TERMS]

    def search(self, conditions: Sequence[Condition], also: Iterable[int] = ()) -> dict[int, float]:
        """The scores of the best rows, and of those named in `also`."""
        if not self._searched:
            return {}
        bm25 = self._index.sql(_BM25).columns(column("row", BigInteger), column("score", Float))
        b = _LENGTH_MATTERS if self._index is MEMORY else _LENGTH_MATTERS_IN_CODE
        scored = bm25.bindparams(
            terms=self._searched,
            weights=[self.weights[term] for term in self._searched],
            at_no_length=1.2 * (1 - b),
            per_term=1.2 * b / self._average_length,
            longest=round(self._average_length * _LONGEST_IN_AVERAGES),
        ).subquery()
        also = list(also)
        named_first = [(scored.c.row == func.any(also)).desc()] if also else []
        best = (
            select(scored.c.row, scored.c.score)
            .where(*_passing(scored.c.row, conditions))
            .order_by(*named_first, scored.c.score.desc(), scored.c.row)
            .limit(CANDIDATES + len(also) // 2)
        )
        return dict(self._transaction.execute(best).all())

    def coverage(self, terms: Iterable[str]) -> float:
        """The share of the query that these terms are, rare ones counting for more."""
        return sum(self.weights[term] for term in terms) / (sum(self.weights.values()) or 1)

    def found_in(self, ids: Iterable[int]) -> dict[int, set[str]]:
        """For each row, the query's terms that it has."""
        shared: dict[int, set[str]] = {}
        given = {"terms": self._known, "ids": list(ids)}
        for row, term in self._transaction.execute(self._index.sql(_SHARED), given):
            shared.setdefault(row, set()).add(term)
        return shared


def nearest(
    transaction: VaultTransaction,
    model: str,
    vector: Vectors,
    conditions: Sequence[Condition],
    index: Index = MEMORY,
    *,
    gist: Vectors | None = None,
    limit: int = CANDIDATES,
) -> dict[int, Nearness]:
    """A scan of this vault alone. A shared approximate index starves small vaults of results."""
    own = index.vectors
    passing = _passing(own.c.row, conditions)
    if gist is None or index_size(transaction)[0] <= _SCANNED_WHOLE:
        return _nearest(transaction, own, model, vector, gist, passing, limit)
    signs = cast(
        literal("".join("1" if value > 0 else "0" for value in gist.tolist())), BIT(varying=True)
    )
    likeliest = (
        select(own.c.row)
        .where(own.c.sketch.is_not(None), *passing)
        .order_by(own.c.sketch.op("<~>")(select(signs).scalar_subquery()))
        .limit(limit * _SKETCHES_PER_CANDIDATE)
        .correlate(None)
    )
    sketched = own.c.row == func.any(func.array(likeliest.scalar_subquery()))
    return _nearest(transaction, own, model, vector, gist, [sketched], limit)


def nearness_of(
    transaction: VaultTransaction,
    model: str,
    vector: Vectors,
    ids: Iterable[int],
    index: Index = MEMORY,
    *,
    gist: Vectors | None = None,
) -> dict[int, Nearness]:
    if not (ids := list(ids)):
        return {}
    named = index.vectors.c.row == func.any(ids)
    return _nearest(transaction, index.vectors, model, vector, gist, [named], None)


def _nearest(
    transaction: VaultTransaction,
    vectors: Table,
    model: str,
    vector: Vectors,
    gist: Vectors | None,
    conditions: Sequence[Condition],
    limit: int | None,
) -> dict[int, Nearness]:
    cosine = _product(vectors.c.embedding, vector)
    of_gists = null() if gist is None else _product(vectors.c.gist, gist)
    # `offset 0` has each product worked out once.
    scored = select(vectors.c.row, cosine.label("cosine"), vectors.c.start, of_gists.label("gist"))
    parts = scored.where(vectors.c.model == model, *conditions).offset(0).subquery()
    both = parts.c.cosine if gist is None else parts.c.cosine + _GIST_WEIGHT * parts.c.gist
    found = select(parts).order_by(both.desc().nulls_last())
    best: dict[int, Nearness] = {}
    # A long row has many parts, and must not crowd the others out.
    for part in transaction.execute(found.limit(limit and limit * _PARTS_PER_CANDIDATE)).all():
        if part[0] not in best and len(best) != limit:
            best[part[0]] = Nearness(*part[1:])
    return best


def _product(stored: ColumnElement[Any], vector: Vectors) -> ColumnElement[float]:
    # As a subquery it is parsed once, and not for every row.
    wanted = select(cast(literal(as_text(vector)), HALFVEC())).scalar_subquery()
    return func.inner_product(stored, wanted, type_=Float)


def _passing(row: ColumnElement[Any], conditions: Sequence[Condition]) -> list[Condition]:
    unexpired = row.not_in(select(rows.c.id).where(rows.c.expires_at <= func.now()))
    if not conditions:
        return [unexpired]
    return [unexpired, row.in_(select(rows.c.id).where(*conditions))]


def _rarity(found_in: int, row_count: int) -> float:
    # A nearly empty vault cannot tell rare from common, so it is read as one of some size.
    return math.log(1 + (max(row_count, 50) - found_in + 0.5) / (found_in + 0.5))
