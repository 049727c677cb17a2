"""A project's live entries in order of time, and a cheap shortlist of each one's neighbours."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import func, select

from becki_core.model.kinds import LIVE, TASK_KINDS, Kind
from becki_core.model.terms import is_stop_term
from becki_server.database.transactions import VaultTransaction
from becki_server.language.embedder import Vectors
from becki_server.language.topics import has_topics, topics
from becki_server.recall.stored_vectors import vectors_of
from becki_server.vault.index_tables import row_terms
from becki_server.vault.rows import NEWEST_FIRST, status_now
from becki_server.vault.tables import rows

JUDGED_KINDS = (Kind.DECISION, Kind.FACT, Kind.INSIGHT, Kind.PREFERENCE, Kind.DEAD_END, *TASK_KINDS)
_MOST_ENTRIES = 50_000
_NEIGHBOURS = 10
_SIMULTANEOUS = 2
# A nearly empty project cannot tell what is usual in it, so it is read as one of some size.
_IMAGINED_ENTRIES = 8


class Card(NamedTuple):
    row: int
    occurred_at: datetime
    is_task: bool
    source: int | None
    terms: Sequence[str]
    vector: Vectors | None


class Neighbours(NamedTuple):
    """Rows with their likeness, the likest first."""

    earlier: dict[int, float]
    later: dict[int, float]
    # Of its likeness to all the others.
    mean: float
    spread: float


class Shelf:
    def __init__(self, cards: Sequence[Card], model: str) -> None:
        self._cards = cards = sorted(cards, key=lambda card: (card.occurred_at, card.row))
        self.places = {card.row: place for place, card in enumerate(cards)}
        self._times = np.array([card.occurred_at.timestamp() for card in cards])
        self._is_task = np.array([card.is_task for card in cards])
        self._sources = np.array([card.source or -card.row for card in cards])
        self._vectors = _centred([card.vector for card in cards], model)
        self._words = _WordLikeness([card.terms for card in cards])
        self._found: dict[int, Neighbours] = {}

    def earlier(self, row: int) -> list[int]:
        """Only those that shortlist this row too, so that a pair is found from either end."""
        return [own for own in self.neighbours(row).earlier if row in self.neighbours(own).later]

    def later(self, row: int) -> list[int]:
        return [own for own in self.neighbours(row).later if row in self.neighbours(own).earlier]

    def neighbours(self, row: int) -> Neighbours:
        if row not in self._found:
            self._found[row] = self._search(self.places[row])
        return self._found[row]

    def _search(self, place: int) -> Neighbours:
        likeness = self._vectors @ self._vectors[place] + self._words.to(place)
        others = np.flatnonzero(
            (self._is_task == self._is_task[place]) & (self._sources != self._sources[place])
        )
        after = self._times[others] - self._times[place]

        def best(among: NDArray[np.bool_], most: int) -> dict[int, float]:
            places = others[among]
            if len(places) > most:
                places = places[np.argpartition(-likeness[places], most)[:most]]
            return {self._cards[own].row: float(likeness[own]) for own in places}

        return Neighbours(
            best(after < 0, _NEIGHBOURS) | best((after == 0) & (others < place), _SIMULTANEOUS),
            best(after > 0, _NEIGHBOURS) | best((after == 0) & (others > place), _SIMULTANEOUS),
            float(likeness[others].mean()) if len(others) else 0.0,
            float(likeness[others].std()) if len(others) else 0.0,
        )


def load_shelf(transaction: VaultTransaction, project: int | None) -> Shelf:
    # As one text they cross the wire several times faster. No term holds a space.
    terms = func.array_to_string(row_terms.c.terms, " ")
    found = transaction.execute(
        select(rows.c.id, rows.c.occurred_at, rows.c.kind.in_(TASK_KINDS), rows.c.source, terms)
        .join_from(rows, row_terms)
        .where(rows.c.project == project, rows.c.kind.in_(JUDGED_KINDS), status_now.in_(LIVE))
        .order_by(*NEWEST_FIRST)
        .limit(_MOST_ENTRIES)
    ).all()
    # While the embedder is being changed, the rows with the rarer one go by their words.
    by_model = vectors_of(transaction, [own.id for own in found])
    model = max(sorted(by_model), key=lambda own: len(by_model[own]), default="")
    vectors = by_model.get(model, {})
    return Shelf(
        [
            Card(row, occurred_at, is_task, source, terms.split(), vectors.get(row))
            for row, occurred_at, is_task, source, terms in found
        ],
        model,
    )


def _centred(given: Sequence[Vectors | None], model: str) -> Vectors:
    """Less what they all share, the cosines of any embedder spread from about zero."""
    known = {place: vector for place, vector in enumerate(given) if vector is not None}
    if not known:
        return np.zeros((len(given), 1), dtype=np.float32)
    stacked = np.array(list(known.values()))
    if has_topics(model):
        stacked = topics(stacked)
    stacked -= stacked.sum(axis=0) / (len(known) + 1)
    stacked /= np.maximum(np.linalg.norm(stacked, axis=1, keepdims=True), 1e-6)
    vectors = np.zeros((len(given), stacked.shape[1]), dtype=np.float32)
    vectors[list(known)] = stacked
    return vectors


class _WordLikeness:
    """The cosine of two entries' sets of terms, rare terms counting for more."""

    def __init__(self, terms: Sequence[Sequence[str]]) -> None:
        self._terms = terms
        places: dict[str, list[int]] = {}
        for place, own in enumerate(terms):
            for term in own:
                places.setdefault(term, []).append(place)
        telling = {term: own for term, own in places.items() if not is_stop_term(term)}
        counts = np.array([len(own) for own in telling.values()], dtype=np.int64)
        weights = np.log((len(terms) + _IMAGINED_ENTRIES) / counts) ** 2
        flat = np.array([place for own in telling.values() for place in own], dtype=np.int64)
        squares = np.bincount(flat, np.repeat(weights, counts), len(terms))
        self._lengths = np.sqrt(np.maximum(squares, 1e-6))
        ends = np.cumsum(counts)
        self._postings = {
            term: (flat[end - count : end], weight)
            for term, end, count, weight in zip(telling, ends, counts, weights, strict=True)
        }

    def to(self, place: int) -> NDArray[np.float64]:
        shared = np.zeros(len(self._terms))
        for term in self._terms[place]:
            if term in self._postings:
                places, weight = self._postings[term]
                shared[places] += weight
        likeness: NDArray[np.float64] = shared / (self._lengths * self._lengths[place])
        return likeness
