"""The reranker costs more than all the rest of a search, so it settles only a close call."""

from becki_server.language.english import is_english
from becki_server.language.reranker import Reranker
from becki_server.recall.hits import Hit
from becki_server.recall.question import Question
from becki_server.vault.indexes import PART_CHARACTERS, speaker_lead

MOST_REREAD = 3
_CLOSE = 0.5
_RELEVANCE_WEIGHT = 0.2


def settle(question: Question, hits: list[Hit], reranker: Reranker) -> list[Hit]:
    rivals = [hit for hit in hits[:MOST_REREAD] if hit.score > hits[0].score - _CLOSE]
    texts = [_reading(hit) for hit in rivals]
    # It knows English alone, and would bury a match in any other language.
    if len(rivals) < 2 or not question.is_english or not all(map(is_english, texts)):
        return hits
    for hit, relevance in zip(rivals, reranker.score(question.text, texts), strict=True):
        hit.score += _RELEVANCE_WEIGHT * relevance
    return sorted(rivals, key=lambda hit: -hit.score) + hits[len(rivals) :]


def _reading(hit: Hit) -> str:
    lead = speaker_lead(hit.row.speaker) if hit.is_turn else ""
    return lead + hit.row.text[hit.start : hit.start + PART_CHARACTERS]
