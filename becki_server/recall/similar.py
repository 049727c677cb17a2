"""Live entries that a new one may replace or finish. Only hints: similar text is never merged."""

import re
from collections.abc import Sequence

import numpy as np
from sqlalchemy import or_

from becki_core.model.kinds import LIVE, TASK_KINDS, Kind
from becki_core.model.terms import query_terms
from becki_server.database.transactions import VaultTransaction
from becki_server.language.topics import has_topics, topics
from becki_server.recall.candidates import Words, nearest
from becki_server.recall.filters import Condition
from becki_server.recall.stored_vectors import vectors_of
from becki_server.vault.indexes import Embedded
from becki_server.vault.rows import StoredRow, load_rows
from becki_server.vault.tables import rows

_STANDING_KINDS = (Kind.DECISION, Kind.FACT, Kind.INSIGHT, Kind.PREFERENCE)
_HINTS = 3
_COMPARED = 8
_RESORTED = 50
_WEIGHT_OF_WORDS = 0.25
# Alike enough: by topic and words together, or by sharing this much of the shorter one's words.
_LEAST_SCORE = 0.46
_SHARED_WORDS = 0.5
# With another embedder: this near, with a word in common.
_NEAR_COSINE = 0.86
_NOT_YET = re.compile(
    r"(?:\bnot|n['’]t)\b[^.]{0,80}\byet\b|\bha(?:s|ve)(?: not|n['’]t)\b|\byet to\b"
    r"|\bstill (?:needs?|has to|have to|not|open|waiting)\b",
    re.IGNORECASE,
)


def may_replace(
    transaction: VaultTransaction, new: StoredRow, embedded: Embedded | None
) -> list[StoredRow]:
    if new.kind not in (*_STANDING_KINDS, Kind.DEAD_END):
        return []
    return _alike(transaction, new, embedded, _STANDING_KINDS)


def may_close(
    transaction: VaultTransaction, new: StoredRow, embedded: Embedded | None
) -> list[StoredRow]:
    if new.kind not in (Kind.DECISION, Kind.FACT, Kind.INSIGHT, Kind.DEAD_END):
        return []
    if _NOT_YET.search(new.content[:1_000]):
        return []
    return _alike(transaction, new, embedded, TASK_KINDS)


def _alike(
    transaction: VaultTransaction, new: StoredRow, embedded: Embedded | None, kinds: Sequence[Kind]
) -> list[StoredRow]:
    conditions: list[Condition] = [
        rows.c.kind.in_(kinds),
        rows.c.status.in_(LIVE),
        rows.c.id != new.id,
        rows.c.occurred_at <= new.occurred_at,
        or_(rows.c.project == new.project, rows.c.project.is_(None)),
    ]
    terms = query_terms(_claim(new))
    near = nearest(transaction, embedded.model, embedded.vectors[0], conditions) if embedded else {}
    by_words = list(Words(transaction, terms).search(conditions))[:_COMPARED]
    topical = _topical(transaction, embedded, [*list(near)[:_RESORTED], *by_words])
    by_meaning = sorted(near, key=lambda row: -topical.get(row, -1.0))[:_COMPARED]

    scores = {}
    found = load_rows(transaction, dict.fromkeys([*by_meaning, *by_words]))
    for old in found:
        old_terms = set(query_terms(_claim(old)))
        shared = len(old_terms.intersection(terms))
        overlap = shared / max(min(len(old_terms), len(terms)), 1)
        score = topical.get(old.id, 0.0) + _WEIGHT_OF_WORDS * overlap
        is_near = shared > 0 and old.id in near and near[old.id].cosine >= _NEAR_COSINE
        mostly_shared = shared >= 2 and overlap >= _SHARED_WORDS
        if score >= _LEAST_SCORE or mostly_shared or (is_near and old.id not in topical):
            scores[old.id] = score
    return sorted((old for old in found if old.id in scores), key=lambda o: -scores[o.id])[:_HINTS]


def _topical(
    transaction: VaultTransaction, embedded: Embedded | None, ids: Sequence[int]
) -> dict[int, float]:
    """How nearly each is on the new entry's topic, if the embedder's vectors can tell."""
    if not embedded or not ids or not has_topics(embedded.model):
        return {}
    stored = vectors_of(transaction, ids).get(embedded.model, {})
    new, *old = topics(np.array([embedded.vectors[0], *stored.values()]))
    return {row: float(own @ new) for row, own in zip(stored, old, strict=True)}


def _claim(row: StoredRow) -> str:
    return f"{row.title or ''} {row.content[:1_000]}"
