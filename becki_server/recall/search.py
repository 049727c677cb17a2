"""A question in, ranked rows out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from becki_core.model.kinds import SPOKEN_KINDS
from becki_core.model.terms import index_terms
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.language.models import Models
from becki_server.recall.close_calls import MOST_REREAD, settle
from becki_server.recall.filters import Condition
from becki_server.recall.fusion import FOR_TEXT, FOR_TURNS, FOR_WORDS, Signals, fuse
from becki_server.recall.hits import Hit, absolute_scores
from becki_server.recall.judge import Judge, Verdict
from becki_server.recall.meaning import Meaning, query_meaning
from becki_server.recall.nearness import Nearness, Probe
from becki_server.recall.question import Question
from becki_server.recall.slots import Lineage, fill_slots
from becki_server.recall.snippets import richest_window
from becki_server.recall.standing import standing
from becki_server.recall.stored_vectors import gists_at
from becki_server.recall.turns import rank_turns
from becki_server.recall.words import CANDIDATES, Words
from becki_server.vault.entities import services_meant
from becki_server.vault.indexes import PART_CHARACTERS
from becki_server.vault.rows import StoredRow, load_rows
from becki_server.vault.tables import rows
from becki_server.vault.usage import last_recalled

# Rows are read whole only if they are among the best: these many more than were asked for.
_SPARE = 10
# More than are candidates by their words, since those found by meaning need a score too.
_SCORED_BY_WORDS = 250
_ALWAYS_READ_BY_WORDS = 3
_FOR_IDENTIFIERS = 2.5
_FOR_ENTITIES = 0.5
_FOR_THE_WRONG_TIME = -2.0
_TELLING_COVERAGE = 0.4


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    rows: list[StoredRow]
    # Where the nearest part of a row starts, for its snippet.
    starts: dict[int, int]
    note: str | None = None
    is_searched: bool = True
    # By which the answers of several vaults are merged.
    scores: dict[int, float] = field(default_factory=dict)

    @classmethod
    def of(cls, listed: list[StoredRow]) -> "Answer":
        return cls("found" if listed else "nothing", listed, {}, is_searched=False)


class Moment(NamedTuple):
    """The time that a question counts from, and the row that tells of it."""

    when: datetime
    is_before: bool
    row: int | None = None

    def rules_out(self, row: StoredRow) -> bool:
        return row.id != self.row and (row.occurred_at < self.when) != self.is_before

    @property
    def condition(self) -> Condition:
        is_earlier = rows.c.occurred_at < self.when
        return is_earlier if self.is_before else ~is_earlier


class Ranking(NamedTuple):
    # Best first.
    hits: list[Hit]
    judge: Judge
    lineage: Lineage


@dataclass(frozen=True)
class Search:
    question: Question
    conditions: Sequence[Condition]
    favoured_project: int | None
    limit: int
    moment: Moment | None = None

    def run(
        self, database: Database, vault: int, models: Models, leading: Sequence[StoredRow] = ()
    ) -> Answer:
        """`leading` rows are known to answer, and come first."""
        found = self.find(database, vault, models)
        verdict, hits = found.judge.judge(found.hits)
        ranked = [*leading, *(hit.row for hit in hits)]
        as_of = self.moment.when if self.moment and self.moment.is_before else None
        return Answer(
            "found" if leading else verdict,
            fill_slots(ranked, found.lineage, self.limit, as_of),
            {hit.row.id: hit.start for hit in hits},
            scores=absolute_scores(hits),
        )

    def find(self, database: Database, vault: int, models: Models) -> Ranking:
        """No transaction waits for a model, which would hold a connection."""
        awaited = query_meaning(models.embedder, self.question, with_gist=True)
        with database.vault(vault) as transaction:
            words = Words(transaction, self.question.terms)
            by_words = words.search(transaction, self.conditions, _SCORED_BY_WORDS)
            services = services_meant(transaction, self.question.text)
        meaning = awaited()
        with database.vault(vault) as transaction:
            signals, near = self._candidates(transaction, by_words, meaning, words.row_count)
            hits = self._best(transaction, words, meaning, signals, near)
            lineage = Lineage(transaction, [hit.row for hit in hits])
            first = {hit.row.id: hit.start for hit in hits[:MOST_REREAD]}
            gists = gists_at(transaction, first) if first and meaning else {}
        for hit in hits[:MOST_REREAD]:
            hit.gist = gists.get(hit.row.id)
            _look_closer(hit, words)
        if models.reranker:
            hits = settle(self.question, hits, models.reranker)
        searched = len(near) if len(near) < CANDIDATES else words.row_count
        return Ranking(hits, Judge(self.question, meaning, searched, services), lineage)

    def _candidates(
        self,
        transaction: VaultTransaction,
        by_words: dict[int, float],
        meaning: Meaning | None,
        vault_rows: int,
    ) -> tuple[dict[int, Signals], dict[int, Nearness]]:
        signals = {row: Signals(by_words[row], None, None) for row in list(by_words)[:CANDIDATES]}
        if meaning is None:
            return signals, {}
        probe = Probe(meaning.model, meaning.vector, meaning.gist)
        near = probe.nearest(transaction, self.conditions, vault_rows)
        near |= probe.nearness_of(transaction, signals.keys() - near.keys())
        for row, own in near.items():
            signals[row] = Signals(by_words.get(row, 0.0), meaning.closeness(own.cosine), own.gist)
        return signals, near

    def _best(
        self,
        transaction: VaultTransaction,
        words: Words,
        meaning: Meaning | None,
        signals: dict[int, Signals],
        near: dict[int, Nearness],
    ) -> list[Hit]:
        question = self.question
        is_understood = meaning is None or meaning.understands(question)
        scores = fuse(signals, FOR_TEXT if is_understood else FOR_WORDS)
        as_turns = fuse(signals, FOR_TURNS) if is_understood else scores
        turns = rank_turns(transaction, question, self.conditions, as_turns)
        # Among themselves turns change places; against other rows they stand as they did.
        places = sorted((scores.pop(turn) for turn in turns if turn in scores), reverse=True)
        scores |= zip(turns, [*places, *places[-1:] * len(turns)], strict=False)

        best = sorted(scores, key=lambda row: -scores[row])[: self.limit + _SPARE]
        wordiest = sorted(scores.keys() & signals.keys(), key=lambda row: -signals[row].bm25)
        best = list(dict.fromkeys([*best, *wordiest[:_ALWAYS_READ_BY_WORDS]]))
        found, shared = load_rows(transaction, best), words.found_in(transaction, best)
        inferred = [row.id for row in found if row.inferred]
        used = last_recalled(transaction, inferred) if inferred else {}
        hits = []
        for row in found:
            own, terms = signals.get(row.id, Signals(0.0, 0.0, None)), shared.get(row.id, set())
            # What was inferred from a turn takes that turn's place.
            place = row.passage if row.passage in turns else row.id
            score = scores[place or row.id] + self._fit(row, terms)
            score += standing(row, question, self.favoured_project, used.get(row.id))
            start = near[row.id].start if row.id in near else 0
            coverage = words.coverage(terms)
            hits.append(
                Hit(row, score, terms, coverage, own.closeness, own.gist, start, row.id in turns)
            )
        return sorted(hits, key=lambda hit: -hit.score)

    def _fit(self, row: StoredRow, terms: set[str]) -> float:
        """For having what the question names exactly, and being of its time."""
        specifics, moment = self.question.specifics, self.moment
        identifiers = len(specifics.identifiers & terms) / (len(specifics.identifiers) or 1)
        is_untimely = bool(moment and moment.rules_out(row))
        # A turn has been ranked by who spoke, and a name in it is mostly a greeting.
        entities = 1.0 if row.source_kind in SPOKEN_KINDS else specifics.share_in(terms)
        return (
            _FOR_IDENTIFIERS * identifiers
            + _FOR_ENTITIES * (entities - 1)
            + _FOR_THE_WRONG_TIME * is_untimely
        )


def _look_closer(hit: Hit, words: Words) -> None:
    """A long row has most words somewhere. Only those that stand together count."""
    text = hit.row.text
    if len(text) <= 2 * PART_CHARACTERS:
        return
    _, together = richest_window(text, words.weights, 2 * PART_CHARACTERS)
    everywhere = index_terms(" ".join([hit.row.title or "", *hit.row.tags, *hit.row.paths]))
    hit.shared &= together | everywhere.keys()
    hit.coverage = words.coverage(hit.shared)
    if words.coverage(together) >= _TELLING_COVERAGE or hit.closeness is None:
        hit.start = richest_window(text, words.weights, PART_CHARACTERS)[0]
