"""What entries are about, as unit vectors whose cosine is near zero between unrelated texts."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import LargeBinary, func, select

from becki_server.database.transactions import VaultTransaction
from becki_server.graph.tables import any_of
from becki_server.language.catalogue import EMBEDDING_MODEL
from becki_server.language.embedder import Vectors
from becki_server.language.scale import unit
from becki_server.recall.stored_vectors import unpacked
from becki_server.vault.index_tables import vectors

_PACKED = func.halfvec_send(func.coalesce(vectors.c.gist, vectors.c.embedding), type_=LargeBinary)


def subjects_of(transaction: VaultTransaction, ids: Iterable[int]) -> dict[str, dict[int, Vectors]]:
    """By model, and then by row. A long row is known by its opening part."""
    has_gist = vectors.c.gist.is_not(None)
    found = transaction.execute(
        select(vectors.c.model, vectors.c.row, has_gist, _PACKED)
        # The default embedder's own cosines say nearly as much of style as of subject.
        .where(vectors.c.row == any_of(ids), has_gist | (vectors.c.model != EMBEDDING_MODEL.name))
        .order_by(vectors.c.start.desc())
    )
    by_model: dict[str, dict[int, Vectors]] = defaultdict(dict)
    for model, row, is_gist, packed in found:
        own = unpacked(packed)
        # Any other model's vectors are centred already, but for the dimension that `Scale` adds.
        by_model[model][row] = own if is_gist else unit(own[:-1])
    return by_model
