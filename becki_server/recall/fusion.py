"""One score from the searches by words and by meaning: a weighted sum, and not one of ranks."""

from collections.abc import Mapping
from typing import NamedTuple


class Signals(NamedTuple):
    bm25: float
    # None until the row is embedded; the gists' cosine also with an embedder that makes none.
    closeness: float | None
    gist: float | None


class Weights(NamedTuple):
    bm25: float
    closeness: float
    gist: float


FOR_TEXT = Weights(bm25=0.125, closeness=1.0, gist=8.0)
# Speech is asked about in its own words more often, and the gist of a short turn says little.
FOR_TURNS = Weights(bm25=0.27, closeness=3.3, gist=2.0)
# To an English model, texts in another language are all much alike.
FOR_WORDS = Weights(bm25=0.5, closeness=0.5, gist=1.0)

# What the gists' cosine typically gains as closeness goes from 0 to 1.
_GIST_PER_CLOSENESS = 0.5
_CLOSENESS_SPREAD = 0.55


def fuse(found: Mapping[int, Signals], weights: Weights) -> dict[int, float]:
    """A row that is not embedded yet is taken to be as near as its words suggest."""

    def by_meaning(closeness: float, gist: float | None) -> float:
        gist = _GIST_PER_CLOSENESS * closeness if gist is None else gist
        return weights.closeness * closeness + weights.gist * gist

    known = {
        row: by_meaning(closeness, gist)
        for row, (_, closeness, gist) in found.items()
        if closeness is not None
    }
    best = max(known.values(), default=0.0)
    best_bm25 = max((own.bm25 for own in found.values()), default=0.0) or 1.0

    def guess(bm25: float) -> float:
        return best - by_meaning(_CLOSENESS_SPREAD * (1 - bm25 / best_bm25), None)

    return {
        row: weights.bm25 * own.bm25 + (known[row] if row in known else guess(own.bm25))
        for row, own in found.items()
    }
