"""Reads rows' vectors in bulk. A long row is known by its opening part."""

from collections.abc import Iterable, Mapping

import numpy as np
from sqlalchemy import LargeBinary, func, select

from becki_server.database.transactions import VaultTransaction
from becki_server.language.embedder import Vectors
from becki_server.vault.index_tables import vectors

# Parsing pgvector's text form would cost thirty times as much.
_PACKED = func.halfvec_send(vectors.c.embedding, type_=LargeBinary)
_HEADER_BYTES = 4


def vectors_of(transaction: VaultTransaction, ids: Iterable[int]) -> dict[str, dict[int, Vectors]]:
    """By model, and then by row."""
    found = transaction.execute(
        select(vectors.c.model, vectors.c.row, _PACKED)
        .where(vectors.c.row == func.any(list(ids)))
        # The opening part comes last, and so is the one kept.
        .order_by(vectors.c.start.desc())
    )
    by_model: dict[str, dict[int, Vectors]] = {}
    for model, row, packed in found:
        by_model.setdefault(model, {})[row] = unpacked(packed)
    return by_model


def gists_at(transaction: VaultTransaction, starts: Mapping[int, int]) -> dict[int, Vectors]:
    """Of the part of each row that starts there."""
    packed = func.halfvec_send(vectors.c.gist, type_=LargeBinary)
    found = transaction.execute(
        select(vectors.c.row, vectors.c.start, packed).where(
            vectors.c.row == func.any(list(starts))
        )
    )
    return {row: unpacked(own) for row, start, own in found if own and start == starts[row]}


def unpacked(packed: bytes) -> Vectors:
    """What `halfvec_send` gave."""
    return np.frombuffer(packed, dtype=">f2", offset=_HEADER_BYTES).astype(np.float32)
