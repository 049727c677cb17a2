"""Finding rows by their meaning."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Float,
    Select,
    Table,
    Text,
    bindparam,
    cast,
    func,
    null,
    select,
)

from becki_server.database.transactions import VaultTransaction
from becki_server.language.embedder import Vectors
from becki_server.recall.filters import Condition, passing
from becki_server.recall.words import CANDIDATES
from becki_server.vault.index_tables import vectors
from becki_server.vault.indexes import MEMORY, Index, as_text

# In a larger vault, only the parts whose sketches are nearest have their vectors read.
_SCANNED_WHOLE = 2_000
_SKETCHED = 500
# A long row has many parts, and must not crowd the others out.
_PARTS_READ = 3 * CANDIDATES
# Against e5's cosine, between what it weighs in a text's score and in a turn's.
_GIST_WEIGHT = 0.25


class Nearness(NamedTuple):
    cosine: float
    # Where the nearest part starts in the row's searchable text.
    start: int
    # The cosine of the gists, if the embedder makes them.
    gist: float | None


class Probe:
    """A text's vectors, to hold against those of an index."""

    def __init__(
        self, model: str, vector: Vectors, gist: Vectors | None = None, index: Index = MEMORY
    ) -> None:
        self._table, self._has_gist = index.vectors, gist is not None
        self._given = {"model": model, "vector": as_text(vector)}
        self._given |= {} if gist is None else {"gist": as_text(gist)}

    def nearest(
        self, transaction: VaultTransaction, conditions: Sequence[Condition], vault_rows: int = 0
    ) -> dict[int, Nearness]:
        """A scan of this vault alone. A shared approximate index starves small vaults."""
        row = self._table.c.row
        wanted = passing(row, conditions)
        if self._has_gist and vault_rows > _SCANNED_WHOLE:
            likeliest = _BY_SKETCH.where(*wanted).limit(_SKETCHED).scalar_subquery()
            wanted = [row == func.any(func.array(likeliest))]
        parts = _nearest_first(self._table, self._has_gist).where(*wanted).limit(_PARTS_READ)
        return _by_row(transaction.execute(parts, self._given).all(), CANDIDATES)

    def nearness_of(self, transaction: VaultTransaction, ids: Iterable[int]) -> dict[int, Nearness]:
        if not (ids := list(ids)):
            return {}
        parts = _of_rows(self._table, self._has_gist)
        return _by_row(transaction.execute(parts, {**self._given, "ids": ids}).all(), len(ids))


def _by_row(parts: Sequence[Any], limit: int) -> dict[int, Nearness]:
    best: dict[int, Nearness] = {}
    for row, cosine, start, gist in parts:
        if row not in best and len(best) < limit:
            best[row] = Nearness(cosine, start, gist)
    return best


def _given(name: str) -> ColumnElement[Any]:
    # As a subquery it is parsed once, and not for every row.
    return select(cast(bindparam(name, type_=Text), HALFVEC())).scalar_subquery()


@cache
def _nearest_first(table: Table, has_gist: bool) -> Select[Any, Any, Any, Any]:
    cosine = func.inner_product(table.c.embedding, _given("vector"), type_=Float)
    gist = func.inner_product(table.c.gist, _given("gist"), type_=Float) if has_gist else null()
    both = cosine + _GIST_WEIGHT * gist if has_gist else cosine
    parts = select(table.c.row, cosine, table.c.start, gist)
    return parts.where(table.c.model == bindparam("model")).order_by(both.desc().nulls_last())


@cache
def _of_rows(table: Table, has_gist: bool) -> Select[Any, Any, Any, Any]:
    named = table.c.row == func.any(bindparam("ids", type_=ARRAY(BigInteger)))
    return _nearest_first(table, has_gist).where(named)


_BY_SKETCH = (
    select(vectors.c.row)
    .where(vectors.c.sketch.is_not(None))
    .order_by(
        vectors.c.sketch.op("<~>")(select(func.binary_quantize(_given("gist"))).scalar_subquery())
    )
    .correlate(None)
)
