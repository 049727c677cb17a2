"""A question in, ranked rows out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import structlog
from sqlalchemy import func, select

from becki_core.model.kinds import LIVE, Kind, Status
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.language.embedder import Embedder, Vectors
from becki_server.language.models import Models
from becki_server.language.reranker import Reranker
from becki_server.recall.candidates import Nearness, Words, nearest, nearness_of
from becki_server.recall.filters import Condition, is_entry, is_event, may_be_due
from becki_server.recall.fusion import fuse
from becki_server.recall.judge import Hit, Verdict, judge
from becki_server.recall.question import Question
from becki_server.recall.snippets import snippet
from becki_server.vault.indexes import PART_CHARACTERS
from becki_server.vault.labels import Label
from becki_server.vault.rows import (
    NEWEST_FIRST,
    StoredRow,
    find_rows,
    load_rows,
    status_now,
    successors,
)
from becki_server.vault.tables import labels, rows
from becki_server.vault.usage import last_recalled

_RERANKED = 12
_FEW_FILES = 8
_FRESH_FOR, _SINKS_OVER = timedelta(days=90), timedelta(days=640)
_DEEPEST_SINKING = 0.3
_RELEVANCE_WEIGHT = 0.3
_NUMBERED = re.compile(r"\d+(?:\.\d+)*")
_REASON = re.compile(
    r"\b(?:because|since|so that|so we|due to|in order to|to (?:avoid|prevent|allow)|otherwise"
    r"|as (?:it|we|they|this|the)|(?:this|which|that) (?:means|allows|avoids|prevents|makes|lets)"
    r"|no longer|instead|however)\b",
    re.IGNORECASE,
)

log = structlog.get_logger()


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    rows: list[StoredRow]
    # Where the nearest part of a row starts, for its snippet.
    starts: dict[int, int]


@dataclass(frozen=True)
class Search:
    question: Question
    conditions: Sequence[Condition]
    favoured_project: int | None
    limit: int

    def hits(self, database: Database, vault: int, models: Models) -> list[Hit]:
        """Best first. The models run outside the transaction, so that they hold no connection."""
        meaning = query_meaning(models.embedder, self.question.text)
        with database.vault(vault) as transaction:
            hits = self._gather(transaction, meaning)
        if models.reranker and reads_as_latin(self.question.text):
            return self._rerank(hits, models.reranker)
        return hits

    def run(self, database: Database, vault: int, models: Models) -> Answer:
        verdict, hits = judge(self.hits(database, vault, models))
        with database.vault(vault) as transaction:
            found = _fill_slots(transaction, [hit.row for hit in hits], self.limit)
        return Answer(verdict, found, {hit.row.id: hit.start for hit in hits})

    def newest(self, transaction: VaultTransaction) -> Answer:
        """For a question with no topic: live entries of its kinds, or else all that happened."""
        conditions = [*self.conditions, status_now.in_(LIVE)]
        if self.question.kinds:
            conditions.append(rows.c.kind.in_(self.question.kinds))
        if self.question.due_before:
            conditions += [rows.c.due < self.question.due_before, may_be_due]
        found = find_rows(transaction, *conditions, is_entry, limit=self.limit)
        found += find_rows(transaction, *conditions, is_event, limit=self.limit)
        found = _fill_slots(transaction, found, self.limit)
        return Answer("found" if found else "nothing", found, {})

    def _gather(
        self, transaction: VaultTransaction, meaning: tuple[str, Vectors] | None
    ) -> list[Hit]:
        words = Words(transaction, self.question.terms)
        by_words = words.search(self.conditions)
        near: dict[int, Nearness] = {}
        if meaning:
            near = nearest(transaction, *meaning, self.conditions)
            near |= nearness_of(transaction, *meaning, by_words.keys() - near.keys())
        scores = fuse(by_words, {row: nearness.cosine for row, nearness in near.items()})
        best = sorted(scores, key=lambda row: (-scores[row], row))[: 2 * self.limit + 20]
        shared = words.found_in(best)
        used = last_recalled(transaction, best)
        numbers = set(filter(_NUMBERED.fullmatch, self.question.terms))
        hits = [
            Hit(
                row,
                scores[row.id] + self._standing(row) - _staleness(row, used.get(row.id)),
                words.coverage(shared.get(row.id, ())),
                numbers <= shared.get(row.id, set()),
                near[row.id].cosine if row.id in near else None,
                near[row.id].start if row.id in near else 0,
            )
            for row in load_rows(transaction, best)
        ]
        return sorted(hits, key=lambda hit: -hit.score)

    def _standing(self, row: StoredRow) -> float:
        """What a row counts for whatever it says, on the scale of the fused score."""
        reasons = (
            (not row.is_passage, 0.3),
            (not row.is_passage and not row.inferred, 0.4),
            (row.kind in self.question.kinds, 0.3),
            (row.project is not None and row.project == self.favoured_project, 0.5),
            (self.question.wants_reason and _gives_reason(row), 1.0),
            (row.pinned, 0.3),
            (row.status == Status.RESOLVED, -0.5),
            (row.branch is not None, -0.3),
        )
        return sum(worth for holds, worth in reasons if holds)

    def _rerank(self, hits: list[Hit], reranker: Reranker) -> list[Hit]:
        head = hits[:_RERANKED]
        terms = self.question.terms
        texts = [
            snippet(
                hit.row.text if hit.coverage else hit.row.text[hit.start :], terms, PART_CHARACTERS
            )
            for hit in head
        ]
        for hit, relevance in zip(head, reranker.score(self.question.text, texts), strict=True):
            hit.relevance = relevance
            hit.score += _RELEVANCE_WEIGHT * relevance
        return sorted(head, key=lambda hit: -hit.score) + hits[_RERANKED:]


def touching(
    transaction: VaultTransaction, conditions: Sequence[Condition], limit: int
) -> list[StoredRow]:
    """The live decisions and dead ends that pass a filter by path: stated, narrow and new first."""
    files = select(func.count()).where(labels.c.row == rows.c.id, labels.c.kind == Label.PATH)
    return find_rows(
        transaction,
        *conditions,
        rows.c.kind.in_([Kind.DECISION, Kind.DEAD_END]),
        status_now.in_(LIVE),
        order=[rows.c.inferred, files.scalar_subquery() > _FEW_FILES, *NEWEST_FIRST],
        limit=limit,
    )


def _staleness(row: StoredRow, last_used: datetime | None) -> float:
    """A guess that nobody has confirmed or needed sinks with age, to about its passage's rank."""
    if not row.inferred or row.pinned:
        return 0.0
    idle = datetime.now(UTC) - max(row.occurred_at, last_used or row.occurred_at)
    return _DEEPEST_SINKING * min(max((idle - _FRESH_FOR) / _SINKS_OVER, 0.0), 1.0)


def _gives_reason(row: StoredRow) -> bool:
    return bool(row.why or _REASON.search((row.passage_text or row.content)[:4_000]))


def query_meaning(embedder: Embedder | None, query: str) -> tuple[str, Vectors] | None:
    try:
        return (embedder.name, embedder.embed_query(query)) if embedder else None
    except Exception as error:  # The words can still answer.
        log.error("search.embedding_failed", error=type(error).__name__)
        return None


def _fill_slots(
    transaction: VaultTransaction, ranked: Sequence[StoredRow], limit: int
) -> list[StoredRow]:
    """An entry and its own passage fill one slot, and what is current stands above what is not."""
    passages = [row.id for row in ranked if row.is_passage]
    # A passage must not pass for today's truth when what was decided in it has been replaced.
    replaced = find_rows(
        transaction, rows.c.passage.in_(passages), rows.c.status == Status.SUPERSEDED
    )
    replaced_in = {entry.passage: entry for entry in replaced}
    slots: dict[int, StoredRow] = {}
    for hit in ranked:
        if len(slots) >= limit:
            break
        row = replaced_in.get(hit.id, hit)
        if current := successors(transaction, row)[-1:]:
            slots.setdefault(current[0].id, current[0])
        is_quoted = row.is_passage and any(other.passage == row.id for other in slots.values())
        if row.passage not in slots and not is_quoted:
            slots.setdefault(row.id, row)
    return list(slots.values())[:limit]


def reads_as_latin(query: str) -> bool:
    """The reranker knows English, and would bury a match in another script."""
    letters = [character for character in query if character.isalpha()]
    return sum(letter < "\u0250" for letter in letters) * 4 >= len(letters) * 3
