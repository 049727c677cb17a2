"""Whether the best rows answer the question.

There are three answers because a hard cut loses right rows: doubtful ones are returned as
`unsure`, and only the plainly unrelated give `nothing`.
"""

import json
import math
import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal

from becki_core.model.terms import is_stop_term, query_terms, term_spans
from becki_server.language.names.entity import EntityKind
from becki_server.language.names.finding import names_in
from becki_server.recall.hits import Hit
from becki_server.recall.meaning import Meaning, gist_of
from becki_server.recall.question import Question
from becki_server.recall.scopes import is_about_another_scope

Verdict = Literal["found", "unsure", "nothing"]

# Fitted by `training/fit_verdict.py`.
WEIGHTS_PATH = Path(__file__).with_name("verdict_weights.json")
ROWS_JUDGED = 2
_SURE_CHANCE = 0.5
# Where the fitted weights do not apply: with no gists, or in another language.
_SURE_COVERAGE, _SURE_FOREIGN_COVERAGE = 0.8, 0.55
_SURE_CLOSENESS = 1.0
# On the scale of `Judge._kinship`. The more rows, the nearer is the nearest by chance.
_RELATED, _MORE_FOR_TENFOLD_ROWS, _FEW_ROWS = 0.19, 0.07, 30
_WORTH_SHOWING = 0.15

_ASKS_FOR_A_VALUE = re.compile(r"(?:which|who|when|how (?:long|often|many|much))\b", re.IGNORECASE)
_ASKS_OPENLY = re.compile(r"(?:why|do|does|did|is|are|can|should)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Judge:
    question: Question
    meaning: Meaning | None
    rows_searched: int
    # The question's words that the vault knows as names of services.
    services: Set[str]

    def judge(self, hits: Sequence[Hit]) -> tuple[Verdict, list[Hit]]:
        """The verdict, and the hits that are worth showing."""
        specifics = self.question.specifics
        shown = [
            hit
            for hit in hits
            if (hit.is_turn or self._kinship(hit) >= _WORTH_SHOWING)
            and not specifics.are_mistaken_in(hit.row.text, hit.shared)
        ]
        related = _RELATED + _MORE_FOR_TENFOLD_ROWS * math.log10(
            max(self.rows_searched / _FEW_ROWS, 1)
        )
        if not any(self._kinship(hit) >= related for hit in shown):
            return "nothing", []
        first = shown[:ROWS_JUDGED]
        # Two rows may tell of two codes.
        codes = {term for hit in first for term in hit.shared & specifics.identifiers}
        is_spread = len(codes) > 1 and codes == specifics.identifiers and first[0].shared & codes
        return "found" if is_spread or any(map(self._answers, first)) else "unsure", shown

    def features(self, hit: Hit) -> dict[str, float] | None:
        """What the fitted weights read, where they apply."""
        question, meaning = self.question, self.meaning
        if hit.gist is None or hit.gist_cosine is None or not (meaning and self._understands(hit)):
            return None
        words = question.text.rstrip("?").split()
        kept = [word for word in words if _is_matched(word, hit.shared)]
        rest = gist_of(meaning.embedder, " ".join(kept) + "?") if kept != words else None
        without = hit.gist_cosine if rest is None else float(rest @ hit.gist)
        return {
            "gist": hit.gist_cosine,
            "closeness": hit.closeness or 0.0,
            "coverage": hit.coverage,
            "entities": question.specifics.share_in(hit.shared),
            # If the words that the row lacks lead away from it, they ask for something else.
            "nearer_without_the_rest": without - hit.gist_cosine,
            "has_another_in_its_place": _has_another_in_its_place(words, kept, hit),
            "length_of_question": math.log(len(question.terms) or 1),
            "asks_for_a_value": bool(_ASKS_FOR_A_VALUE.match(question.text)),
            "asks_openly": bool(_ASKS_OPENLY.match(question.text)),
        }

    def _answers(self, hit: Hit) -> bool:
        question = self.question
        if not question.specifics.are_all_in(hit.shared) or self._has_another_subject(hit):
            return False
        if all(map(is_stop_term, question.terms)):
            return bool(hit.shared) and question.text.casefold() in hit.part.casefold()
        if hit.shared >= set(question.terms):
            return True
        # A lone word that the row lacks may be one that the models do not know.
        if len(question.terms) == 1:
            return False
        if features := self.features(hit):
            return chance(features, _weights()) >= _SURE_CHANCE
        if not self._understands(hit):
            if question.is_english and hit.is_english:
                return hit.coverage >= _SURE_COVERAGE
            return hit.coverage >= _SURE_FOREIGN_COVERAGE and question.specifics.nouns <= hit.shared
        by_both = (hit.closeness or 0.0) + hit.coverage / 2
        return hit.coverage >= _SURE_COVERAGE or by_both >= _SURE_CLOSENESS

    def _has_another_subject(self, hit: Hit) -> bool:
        asked = {term for own in self.services for term in query_terms(own)}
        is_of_a_service = (own.kind == EntityKind.SERVICE for own in names_in(hit.part))
        if asked and not asked & hit.shared and any(is_of_a_service):
            return True
        # It is about that service, and about nothing else that was asked.
        if hit.shared and hit.shared <= asked < set(self.question.terms):
            return True
        return is_about_another_scope(hit.part, self.question.text)

    def _kinship(self, hit: Hit) -> float:
        """About 0.1 for an unrelated row, and over 0.4 for most answers."""
        if hit.closeness is None:
            # Before a row is embedded, any shared word is reason enough to show it.
            return float(hit.coverage > 0)
        if not self._understands(hit):
            return 1.5 * hit.coverage
        by_meaning = hit.closeness / 2 if hit.gist_cosine is None else hit.gist_cosine
        has_identifier = bool(self.question.specifics.identifiers & hit.shared)
        return by_meaning + 0.4 * hit.coverage + has_identifier

    def _understands(self, hit: Hit) -> bool:
        return self.meaning is not None and self.meaning.understands(self.question, hit)


def chance(features: dict[str, float], weights: dict[str, float]) -> float:
    odds = weights["bias"] + sum(weights[name] * value for name, value in features.items())
    return 1 / (1 + math.exp(-odds))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_PATH.read_text(encoding="utf-8"))
    return weights


def _is_matched(word: str, shared: set[str]) -> bool:
    return all(term in shared or is_stop_term(term) for term in query_terms(word) if term.isalnum())


def _has_another_in_its_place(words: list[str], kept: list[str], hit: Hit) -> bool:
    """The question's one missing word says which thing, and the row says another there."""
    if len(words) - len(kept) != 1:
        return False
    place = next(at for at, word in enumerate(words) if word not in kept)
    following = query_terms(" ".join(words[place + 1 : place + 2]))[:1]
    terms = [term for term, _ in term_spans(hit.part)]
    return any(
        [thing] == following and not (is_stop_term(thing) or is_stop_term(which))
        for which, thing in pairwise(terms)
        if which not in hit.shared
    )
