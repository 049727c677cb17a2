"""A vector in 256 bits, by which its likely neighbours are found without reading other vectors.

Each bit says on which side of a fixed random plane it lies, so the share of bits in which two
differ estimates the angle between them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import LargeBinary, func, literal, select

from becki_server.database.transactions import VaultTransaction
from becki_server.graph.tables import sketches
from becki_server.language.embedder import Vectors
from becki_server.language.scale import unit
from becki_server.language.topics import has_topics, topics

_BITS = 256
_WORDS = _BITS // 64
# An entry is held against this many, the last stored. Past it, the cost of one stops growing.
_MOST_COMPARED = 100_000


def subjects(model: str, vectors: Vectors) -> Vectors:
    """Unit rows, with a cosine of about zero between unrelated texts."""
    # Any other model's vectors are centred already, but for the dimension that `Scale` adds.
    return topics(vectors) if has_topics(model) else unit(vectors[:, :-1])


def sketch(subject: Vectors) -> NDArray[np.uint8]:
    return np.packbits(subject @ _planes(subject.shape[1]) > 0, axis=1)


@cache
def _planes(dimensions: int) -> Vectors:
    # The legacy generator's stream is frozen, and stored sketches depend on it.
    return np.random.RandomState(0).standard_normal((dimensions, _BITS)).astype(np.float32)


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
