"""What a vault's rejections say about the proposals that are still to come."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from becki_core.model.terms import query_terms
from becki_server.database.transactions import VaultTransaction
from becki_server.language.embedder import Vectors
from becki_server.language.topics import has_topics, topics
from becki_server.recall.stored_vectors import vectors_of
from becki_server.review.suggestion import Suggestion

_REJECTIONS = 3
# Dropping a wanted proposal is the worse mistake, as nobody sees it.
_WORTH_OF_AN_APPROVAL = 2
_LIKE_TOPIC = 0.6
# For an embedder whose scale is not known. Unrelated pairs stay below it with any.
_LIKE_COSINE = 0.92
_LIKE_WORDS = 0.4
_CHARACTERS = 600


def unwanted(
    transaction: VaultTransaction,
    pending: Sequence[Suggestion],
    rejected: Sequence[Suggestion],
    approved: Sequence[Suggestion],
) -> set[int]:
    """Indexes of the pending proposals whose like the user keeps rejecting."""
    if len(rejected) < _REJECTIONS or not pending:
        return set()
    decided = [*rejected, *approved]
    votes = np.array([1] * len(rejected) + [-_WORTH_OF_AN_APPROVAL] * len(approved))
    same_type = np.equal.outer([own.type for own in pending], [own.type for own in decided])
    alike = _alike_in_words(pending, decided) | _alike_in_meaning(transaction, pending, decided)
    return set(np.flatnonzero((same_type & alike) @ votes >= _REJECTIONS).tolist())


def _alike_in_words(
    pending: Sequence[Suggestion], decided: Sequence[Suggestion]
) -> NDArray[np.bool_]:
    others = [_common_words(own) for own in decided]
    return np.array(
        [
            [len(words & other) > max(_LIKE_WORDS * len(words | other), 1) for other in others]
            for words in map(_common_words, pending)
        ]
    )


def _common_words(pair: Suggestion) -> set[str]:
    """What the two rows have in common is what made them a pair."""
    older, newer = (query_terms(row.content[:_CHARACTERS]) for row in (pair.older, pair.newer))
    return set(older).intersection(newer)


def _alike_in_meaning(
    transaction: VaultTransaction, pending: Sequence[Suggestion], decided: Sequence[Suggestion]
) -> NDArray[np.bool_]:
    named = {row.id for own in (*pending, *decided) for row in (own.older, own.newer)}
    alike = np.zeros((len(pending), len(decided)), dtype=np.bool_)
    for model, by_row in vectors_of(transaction, named).items():
        least = _LIKE_COSINE
        if has_topics(model):
            mapped = topics(np.array(list(by_row.values())))
            least, by_row = _LIKE_TOPIC, dict(zip(by_row, mapped, strict=True))
        alike |= _centres(pending, by_row) @ _centres(decided, by_row).T >= least
    return alike


def _centres(pairs: Sequence[Suggestion], by_row: dict[int, Vectors]) -> Vectors:
    """A unit vector for each pair, or zeros where a row has none from this model."""
    centres = np.zeros((len(pairs), len(next(iter(by_row.values())))), dtype=np.float32)
    for centre, pair in zip(centres, pairs, strict=True):
        if pair.older.id in by_row and pair.newer.id in by_row:
            centre += by_row[pair.older.id] + by_row[pair.newer.id]
            centre /= np.linalg.norm(centre) or 1
    return centres
