"""Finding rows by their words, with BM25."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import BigInteger, Float, Select, column, func, null, select, union_all

from becki_server.database.transactions import VaultTransaction
from becki_server.recall.filters import Condition, passing
from becki_server.vault.indexes import CODE, MEMORY, Index, index_size
from becki_server.vault.tables import rows

CANDIDATES = 100
_MOST_TERMS = 48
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


class Words:
    """A query's terms, each weighed by how rare it is in the vault."""

    def __init__(
        self, transaction: VaultTransaction, terms: Sequence[str], index: Index = MEMORY
    ) -> None:
        self._index = index
        self.row_count, term_count = index_size(transaction, index)
        self._average_length = max(term_count / max(self.row_count, 1), 1.0)
        found_in = dict(transaction.execute(index.sql(_COUNTS), {"terms": list(terms)}).all())
        self._known = list(found_in)
        self.weights = {term: _rarity(found_in.get(term, 0), self.row_count) for term in terms}
        self._searched = sorted(found_in, key=found_in.__getitem__)[:_MOST_TERMS]

    def search(
        self,
        transaction: VaultTransaction,
        conditions: Sequence[Condition],
        limit: int = CANDIDATES,
    ) -> dict[int, float]:
        """Best first."""
        if not self._searched:
            return {}
        is_code = self._index is CODE
        b = _LENGTH_MATTERS_IN_CODE if is_code else _LENGTH_MATTERS
        given = {
            "terms": self._searched,
            "weights": [self.weights[term] for term in self._searched],
            "at_no_length": 1.2 * (1 - b),
            "per_term": 1.2 * b / self._average_length,
            "longest": round(self._average_length * _LONGEST_IN_AVERAGES),
        }
        best = _among(_scored(is_code), conditions) if conditions else _scored(is_code)
        row, score = best.selected_columns
        best = best.where(*passing(row, ())).order_by(score.desc(), row).limit(limit)
        return dict(transaction.execute(best, given).all())

    def coverage(self, terms: Iterable[str]) -> float:
        """The share of the query that these terms are, rare ones counting for more."""
        return sum(self.weights[term] for term in terms) / (sum(self.weights.values()) or 1)

    def found_in(self, transaction: VaultTransaction, ids: Iterable[int]) -> dict[int, set[str]]:
        """For each row, the query's terms that it has."""
        shared: dict[int, set[str]] = {}
        given = {"terms": self._known, "ids": list(ids)}
        for row, term in transaction.execute(self._index.sql(_SHARED), given):
            shared.setdefault(row, set()).add(term)
        return shared


@cache
def _scored(is_code: bool) -> Select[Any, Any]:
    bm25 = (CODE if is_code else MEMORY).sql(_BM25)
    scored = bm25.columns(column("row", BigInteger), column("score", Float)).subquery()
    return select(scored.c.row, scored.c.score)


def _among(scored: Select[Any, Any], conditions: Sequence[Condition]) -> Select[Any, Any]:
    """By grouping. Of a project that its statistics lack, Postgres would join row by row."""
    both = union_all(scored, select(rows.c.id, null()).where(*conditions)).subquery()
    grouped = select(both.c.row, func.max(both.c.score).label("score")).group_by(both.c.row)
    return select(grouped.having(func.count() > 1).subquery())


def _rarity(found_in: int, row_count: int) -> float:
    # A nearly empty vault cannot tell rare from common, so it is read as one of some size.
    return math.log(1 + (max(row_count, 50) - found_in + 0.5) / (found_in + 0.5))
