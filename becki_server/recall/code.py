"""A question about code in, ranked functions out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from sqlalchemy import select

from becki_core.model.terms import index_terms
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.language.english import is_english
from becki_server.language.models import Models
from becki_server.language.reranker import Reranker
from becki_server.recall.code_question import SYNONYMS, CodeQuestion
from becki_server.recall.filters import Condition
from becki_server.recall.judge import Verdict
from becki_server.recall.meaning import Meaning, query_meaning
from becki_server.recall.nearness import Nearness, Probe
from becki_server.recall.search import Answer
from becki_server.recall.words import Words
from becki_server.vault.code_text import (
    TEST_TERM,
    code_meaning,
    in_name,
    is_test,
    name_term,
    own_name,
    plain_words,
    signature_line,
)
from becki_server.vault.indexes import CODE
from becki_server.vault.rows import StoredRow, load_rows
from becki_server.vault.tables import rows

# Points of score, of which a hundredth of cosine is worth 0.8.
_COSINE_WEIGHT = 80.0
_WORDS_WEIGHT = 0.1
_COVERAGE_WEIGHT = 4.5
_TITLE_WEIGHT = 2.5
_RELEVANCE_WEIGHT = 0.5
# More than all the rest together: a better match of the name always stands higher.
_MATCH_WEIGHT = 100.0
_COSINE_SPREAD = 0.025
_SHORT_CHARACTERS = 100
_RERANKED = 16
_RERANKED_CHARACTERS = 220
# On the scale of `_Hit.evidence`.
_SURE = 5.0
_RELATED = -6.0
_UNREAD = -10.0
_PARAPHRASE = -7.0
_CHANCE_COSINE = 0.83
_EVERY_WORD = 0.95
_ROWS_JUDGED = 3

# In code that has no grammar here: `def name`, `NAME = …`, or `public int name(`.
_DECLARED = re.compile(
    r"\b(?:def|defp|fun|func|function|sub|class|module|struct|interface|enum|type|const|static"
    r"|mixin|macro|define|table|view|procedure)[ \t]++(?=(?:self\.)?([\w$-]++))"
    r"|^\$?([\w-]++)[ \t]*+(?:=|:|\(\))"
    r"|^[ \t]*+(?:(?!(?:return|new|await|else|throw)\b)[\w:<>]++[ \t*&]++){1,6}"
    r"(?:\w++::)?(\w++)\(",
    re.MULTILINE | re.IGNORECASE,
)
_TYPE_WORDS = {"class", "struct", "enum", "interface", "trait", "impl", "type", "mod", "record"}


class _Match(IntEnum):
    """How well a row answers to the name that was asked for."""

    NONE = 0
    PART = 1
    WHOLE = 2
    SPELLING = 3


@dataclass
class _Hit:
    row: StoredRow
    score: float
    # The share of the query's words that the row has, itself or by a synonym.
    coverage: float
    match: _Match
    # 0 until it is embedded.
    cosine: float
    # The reranker's logit, for the rows that it read.
    relevance: float | None = None

    @property
    def evidence(self) -> float:
        return (_UNREAD if self.relevance is None else self.relevance) + 10 * self.coverage

    @property
    def is_related(self) -> bool:
        # To the embedder some code lies near any question, so the reranker has to agree.
        is_paraphrase = (
            self.relevance is not None
            and self.relevance + 100 * (self.cosine - _CHANCE_COSINE) >= _PARAPHRASE
        )
        has_words = self.match > _Match.NONE or self.coverage >= _EVERY_WORD
        return has_words or is_paraphrase or self.evidence >= _RELATED

    @property
    def is_answer(self) -> bool:
        if self.match >= _Match.WHOLE:
            return True
        return self.coverage >= _EVERY_WORD if self.relevance is None else self.evidence >= _SURE


@dataclass(frozen=True)
class CodeSearch:
    question: CodeQuestion
    conditions: Sequence[Condition]
    favoured_project: int | None
    limit: int

    def run(self, database: Database, vault: int, models: Models) -> Answer:
        """The models run outside the transaction, so that they hold no connection."""
        if not self.question.terms:
            return Answer("nothing", [], {})
        meaning = query_meaning(models.embedder, self.question)()
        with database.vault(vault) as transaction:
            hits = self._gather(transaction, meaning)
        is_named = bool(hits) and hits[0].match >= _Match.WHOLE
        if models.reranker and not is_named and is_english(self.question.text):
            hits = self._rerank(hits, models.reranker)
        verdict, hits = _judge(hits)
        best = hits[: self.limit]
        scores = {hit.row.id: hit.score for hit in best}
        return Answer(verdict, [hit.row for hit in best], {}, scores=scores)

    def _gather(self, transaction: VaultTransaction, meaning: Meaning | None) -> list[_Hit]:
        words = self._words(transaction)
        names = Words(transaction, self._name_terms(), CODE)
        scopes = self._scopes()
        by_words: dict[int, float] = {}
        ids: set[int] = set()
        for scope in [self.conditions, *scopes]:
            by_words |= words.search(transaction, scope)
            ids.update(by_words, names.search(transaction, scope))
        cosines: dict[int, float] = {}
        if meaning:
            near: dict[int, Nearness] = {}
            probe = Probe(meaning.model, meaning.vector, index=CODE)
            for scope in scopes:
                near |= probe.nearest(transaction, scope)
            near |= probe.nearness_of(transaction, ids - near.keys())
            cosines = {row: nearness.cosine for row, nearness in near.items()}
        found = load_rows(transaction, sorted(ids | cosines.keys()))
        shared = words.found_in(transaction, (row.id for row in found))
        return self._score(found, words, shared, by_words, cosines)

    def _score(
        self,
        found: list[StoredRow],
        words: Words,
        shared: dict[int, set[str]],
        by_words: dict[int, float],
        cosines: dict[int, float],
    ) -> list[_Hit]:
        best_words = max(by_words.values(), default=1.0)
        best_cosine = max(cosines.values(), default=0.0)
        hits = []
        for row in found:
            bm25 = by_words.get(row.id, 0.0)
            # A row that is not embedded yet is taken to be as near as its words suggest.
            guess = best_cosine - _COSINE_SPREAD * (1 - bm25 / best_words)
            coverage = self._coverage(words, shared.get(row.id, set()))
            match = _match(self.question.name, row) if self.question.name else _Match.NONE
            score = (
                _COSINE_WEIGHT * cosines.get(row.id, guess)
                + _WORDS_WEIGHT * bm25
                + _COVERAGE_WEIGHT * coverage
                + _TITLE_WEIGHT * self._coverage(words, set(index_terms(row.title or "")))
                + _MATCH_WEIGHT * match
                + self._standing(row, match)
            )
            hits.append(_Hit(row, score, coverage, match, cosines.get(row.id, 0.0)))
        _put_heads_first(hits)
        return sorted(hits, key=lambda hit: -hit.score)

    def _scopes(self) -> list[list[Condition]]:
        """Tests repeat the words of what they test, and other projects have the same names.

        Either could take every place in a single search.
        """
        wanted = [*self.conditions, *([] if self.question.wants_tests else [_is_no_test()])]
        if self.favoured_project and not self.conditions:
            return [wanted, [*wanted, rows.c.project == self.favoured_project]]
        return [wanted]

    def _words(self, transaction: VaultTransaction) -> Words:
        terms = self.question.terms
        synonyms = {other for term in terms for other in SYNONYMS.get(term, ())} - set(terms)
        words = Words(transaction, [*terms, *sorted(synonyms)], CODE)
        for synonym in synonyms:
            words.weights[synonym] /= 2
        return words

    def _name_terms(self) -> list[str]:
        name = self.question.name
        if name is None:
            return list(self.question.mentioned)
        parts = name.split(".")
        words = in_name(index_terms(" ".join(plain_words(parts[-1]))))
        return list({name_term(parts[-1]), name_term(".".join(parts[-2:])), *words})

    def _coverage(self, words: Words, has: set[str]) -> float:
        terms = self.question.terms
        covered = [term for term in terms if term in has or has & SYNONYMS.get(term, set())]
        return words.coverage(covered) / (words.coverage(terms) or 1)

    def _standing(self, row: StoredRow, match: _Match) -> float:
        """What a row counts for whatever it says."""
        name = own_name(row.title or "")
        is_mentioned = bool(name) and not self.question.mentioned.isdisjoint(
            map(name_term, (name, row.title or ""))
        )
        is_own = row.project is not None and row.project == self.favoured_project
        reasons = (
            (is_test(_path(row), row.title), 6.0 if self.question.wants_tests else -8.0),
            (is_own, 3.0),
            (is_own and match >= _Match.WHOLE, 1.5 * _MATCH_WEIGHT),
            (is_mentioned, 3.0),
            (not match and _is_function(row), 3.0),
            (not name, -2.5),
            # There is little in it but its name, which the models take for a close match.
            (len(row.content) < _SHORT_CHARACTERS, -3.0),
        )
        return sum(worth for holds, worth in reasons if holds)

    def _rerank(self, hits: list[_Hit], reranker: Reranker) -> list[_Hit]:
        head = hits[:_RERANKED]
        texts = [
            code_meaning(_path(hit.row), hit.row.title, hit.row.content, _RERANKED_CHARACTERS)
            for hit in head
        ]
        for hit, relevance in zip(head, reranker.score(self.question.text, texts), strict=True):
            hit.relevance = relevance
            hit.score += _RELEVANCE_WEIGHT * relevance
        return sorted(head, key=lambda hit: -hit.score) + hits[_RERANKED:]


def _judge(hits: list[_Hit]) -> tuple[Verdict, list[_Hit]]:
    # Among thousands of functions one has the words by chance, and the reranker sees through that.
    read = [hit for hit in hits if hit.relevance is not None] or hits[:_RERANKED]
    if not any(hit.is_related for hit in read):
        return "nothing", []
    shown = [hit for hit in hits if hit.coverage or hit.is_related or hit.evidence > _UNREAD]
    is_sure = any(hit.is_answer for hit in shown[:_ROWS_JUDGED])
    return "found" if is_sure else "unsure", shown


def _match(name: str, row: StoredRow) -> _Match:
    *qualifiers, last = name.split(".")
    if row.title is None:
        declared = (found[found.lastindex or 0] for found in _DECLARED.finditer(row.content))
        return _Match.WHOLE if name_term(last) in map(name_term, declared) else _Match.NONE
    *outer, own = row.title.split(".")
    around = map(name_term, [*outer, *re.split(r"[/.]", _path(row))])
    if name_term(own) == name_term(last) and set(map(name_term, qualifiers[-1:])) <= set(around):
        return _Match.SPELLING if own == last else _Match.WHOLE
    wanted, has = plain_words(name), plain_words(row.title)
    # The last of several words may be cut short.
    if len(wanted) > 1 and any(word.startswith(wanted[-1]) for word in has):
        wanted.pop()
    is_part = wanted and index_terms(" ".join(wanted)).keys() <= index_terms(" ".join(has)).keys()
    return _Match.PART if is_part else _Match.NONE


def _put_heads_first(hits: list[_Hit]) -> None:
    """Asked for by name, a class or a long function is shown from its start."""
    pieces: dict[tuple[int | None, str | None], list[_Hit]] = {}
    for hit in hits:
        if hit.match >= _Match.WHOLE:
            pieces.setdefault((hit.row.source, hit.row.title), []).append(hit)
    for group in pieces.values():
        head = min(group, key=lambda hit: hit.row.position or 0)
        head.score = max(hit.score for hit in group) + _MATCH_WEIGHT / 5


def _is_function(row: StoredRow) -> bool:
    """A type's description reads like any question about its methods, which do the work."""
    lines = row.content.split("\n")
    opening = lines[signature_line(lines)].split()[:4]
    return bool(row.title) and _TYPE_WORDS.isdisjoint(word.partition("<")[0] for word in opening)


def _is_no_test() -> Condition:
    postings = CODE.postings
    return (
        ~select(postings).where(postings.c.term == TEST_TERM, postings.c.row == rows.c.id).exists()
    )


def _path(row: StoredRow) -> str:
    return row.paths[0] if row.paths else ""
