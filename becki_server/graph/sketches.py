"""A subject in 256 bits, by which its likely neighbours are found without reading other vectors.

As in `vectors.sketch`, the bits are the signs of its numbers, so the share in which two differ
estimates the angle between them. These are kept apart because every embedder needs them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import LargeBinary, func, literal, select

from becki_server.database.transactions import VaultTransaction
from becki_server.graph.tables import sketches
from becki_server.language.embedder import Vectors

_BITS = 256
_WORDS = _BITS // 64
# An entry is held against this many, the last stored. Past it, the cost of one stops growing.
_MOST_COMPARED = 100_000


def sketch(subjects: Vectors) -> NDArray[np.uint8]:
    signs = subjects[:, :_BITS] > 0
    return np.packbits(np.pad(signs, ((0, 0), (0, _BITS - signs.shape[1]))), axis=1)


@dataclass(frozen=True)
class Sketchbook:
    ids: NDArray[np.int64]
    # A row for each 64 bits, and a column for each entry.
    words: NDArray[np.uint64]

    @classmethod
    def load(
        cls, transaction: VaultTransaction, model: str, *, dead_ends: bool = False
    ) -> "Sketchbook":
        """As one value: a row for each would cost the driver fifty times as much."""
        packed = func.int8send(sketches.c.row, type_=LargeBinary).concat(sketches.c.bits)
        latest = (
            select(packed.label("packed"))
            .where(sketches.c.model == model, *([sketches.c.is_dead_end] if dead_ends else []))
            .order_by(sketches.c.row.desc())
            .limit(_MOST_COMPARED)
            .subquery()
        )
        whole = select(func.string_agg(latest.c.packed, literal(b""), type_=LargeBinary))
        found = np.frombuffer(
            transaction.execute(whole).scalar() or b"", [("id", ">i8"), ("bits", "u8", _WORDS)]
        )
        return cls(found["id"].astype(np.int64), np.ascontiguousarray(found["bits"].T))

    def nearest(self, wanted: NDArray[np.uint8], most: int) -> Iterator[Sequence[int]]:
        """For each sketch, the rows of those most like it, in no order."""
        stretches = np.arange(0, len(self.ids), max(len(self.ids) // (8 * most), 1))
        for own in wanted.view(np.uint64):
            if len(self.ids) <= most:
                yield self.ids.tolist()
                continue
            distances = np.zeros(len(self.ids), np.uint16)
            for word, column in zip(own, self.words, strict=True):
                distances += np.bitwise_count(column ^ word)
            # The best of each stretch give a bound that lets few through, and spare a partition.
            bound = np.sort(np.minimum.reduceat(distances, stretches))[most - 1]
            near = np.flatnonzero(distances <= bound)
            yield self.ids[near[np.argsort(distances[near], kind="stable")[:most]]].tolist()
