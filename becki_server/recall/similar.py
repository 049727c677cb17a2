"""Live entries that a new one may replace or finish. Only hints: similar text is never merged."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import BigInteger, bindparam, func, or_, select
from sqlalchemy.dialects.postgresql import ARRAY

from becki_core.model.kinds import LIVE, TASK_KINDS, Kind
from becki_core.model.terms import query_terms
from becki_server.database.transactions import VaultTransaction
from becki_server.language.topics import has_topics, topics
from becki_server.recall.candidates import Words, nearest
from becki_server.recall.filters import Condition
from becki_server.recall.scopes import are_of_different_scopes
from becki_server.recall.stored_vectors import vectors_of
from becki_server.vault.entries import Entry
from becki_server.vault.indexes import Embedded
from becki_server.vault.rows import StoredRow, load_rows
from becki_server.vault.tables import rows

_STANDING_KINDS = (Kind.DECISION, Kind.FACT, Kind.INSIGHT, Kind.PREFERENCE)
_REPLACING_KINDS = (*_STANDING_KINDS, Kind.DEAD_END)
_CLOSING_KINDS = (Kind.DECISION, Kind.FACT, Kind.INSIGHT, Kind.DEAD_END)
_HINTS = 3
_COMPARED = 8
_RESORTED = 50
_CLAIM_CHARACTERS = 1_000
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
_CLAIMS = select(rows.c.id, rows.c.title, func.left(rows.c.content, _CLAIM_CHARACTERS)).where(
    rows.c.id == func.any(bindparam("ids", type_=ARRAY(BigInteger)))
)


class Hints(NamedTuple):
    may_replace: list[StoredRow]
    may_close: list[StoredRow]


class _Pool(NamedTuple):
    """The entries that one sort of hint is drawn from, and those that share the most words."""

    conditions: list[Condition]
    by_words: list[int]


class Likeness:
    """Words are weighed as it is made, which needs neither the entry's row nor its vector."""

    def __init__(
        self, transaction: VaultTransaction, new: Entry | StoredRow, project: int | None
    ) -> None:
        self._claim = _claim(new.title, new.content)
        self._terms = query_terms(self._claim)
        self._words: Words | None = None
        self._earlier = [
            rows.c.status.in_(LIVE),
            rows.c.occurred_at <= new.occurred_at,
            or_(rows.c.project == project, rows.c.project.is_(None)),
        ]
        closes = new.kind in _CLOSING_KINDS and not _NOT_YET.search(self._claim)
        self._pools = (
            self._pool(transaction, _STANDING_KINDS) if new.kind in _REPLACING_KINDS else None,
            self._pool(transaction, TASK_KINDS) if closes else None,
        )

    def hints(self, transaction: VaultTransaction, row: int, embedded: Embedded | None) -> Hints:
        """For the entry, now that it is this row."""
        alike = [self._alike(transaction, own, row, embedded) if own else [] for own in self._pools]
        return Hints(*(load_rows(transaction, ids) for ids in alike))

    def _pool(self, transaction: VaultTransaction, kinds: Sequence[Kind]) -> _Pool | None:
        conditions = [rows.c.kind.in_(kinds), *self._earlier]
        if not transaction.execute(select(rows.c.id).where(*conditions).limit(1)).first():
            return None
        self._words = self._words or Words(transaction, self._terms)
        return _Pool(conditions, list(self._words.search(conditions))[:_COMPARED])

    def _alike(
        self, transaction: VaultTransaction, pool: _Pool, new: int, embedded: Embedded | None
    ) -> list[int]:
        near = (
            nearest(transaction, embedded.model, embedded.vectors[0], pool.conditions)
            if embedded
            else {}
        )
        topical = _topical(transaction, embedded, [*list(near)[:_RESORTED], *pool.by_words])
        others = (row for row in near if row != new)
        by_meaning = sorted(others, key=lambda row: -topical.get(row, -1.0))[:_COMPARED]
        compared = list({*by_meaning, *pool.by_words} - {new})

        scores = {}
        for old, title, content in transaction.execute(_CLAIMS, {"ids": compared}):
            claim = _claim(title, content)
            old_terms = set(query_terms(claim))
            shared = len(old_terms.intersection(self._terms))
            overlap = shared / max(min(len(old_terms), len(self._terms)), 1)
            score = topical.get(old, 0.0) + _WEIGHT_OF_WORDS * overlap
            is_near = shared > 0 and old in near and near[old].cosine >= _NEAR_COSINE
            mostly_shared = shared >= 2 and overlap >= _SHARED_WORDS
            is_alike = score >= _LEAST_SCORE or mostly_shared or (is_near and old not in topical)
            if is_alike and not are_of_different_scopes(claim, self._claim):
                scores[old] = score
        return sorted(scores, key=lambda old: (-scores[old], -old))[:_HINTS]


def _topical(
    transaction: VaultTransaction, embedded: Embedded | None, ids: Sequence[int]
) -> dict[int, float]:
    """How nearly each is on the new entry's topic, if the embedder's vectors can tell."""
    if not embedded or not ids or not has_topics(embedded.model):
        return {}
    stored = vectors_of(transaction, ids).get(embedded.model, {})
    mapped = topics(np.array([embedded.vectors[0], *stored.values()]))
    return dict(zip(stored, (mapped[1:] @ mapped[0]).tolist(), strict=True))


def _claim(title: str | None, content: str) -> str:
    content = content[:_CLAIM_CHARACTERS]
    return f"{title}. {content}" if title else content
