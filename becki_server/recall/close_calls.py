"""The reranker costs more than all the rest of a search, so it settles only a close call."""

from becki_server.language.reranker import Reranker
from becki_server.recall.hits import Hit
from becki_server.recall.question import Question
from becki_server.vault.indexes import speaker_lead

MOST_REREAD = 3
_CLOSE = 0.7
_RELEVANCE_WEIGHT = 0.15


def settle(question: Question, hits: list[Hit], reranker: Reranker) -> list[Hit]:
    rivals = [hit for hit in hits[:MOST_REREAD] if hit.score > hits[0].score - _CLOSE]
    # What was said around a turn has ranked it as well as the reranker would.
    if len(rivals) < 2 or all(hit.is_turn for hit in rivals):
        return hits
    # It knows English alone, and would bury a match in any other language.
    if not (question.is_english and all(hit.is_english for hit in rivals)):
        return hits
    texts = [_reading(hit) for hit in rivals]
    for hit, relevance in zip(rivals, reranker.score(question.text, texts), strict=True):
        hit.score += _RELEVANCE_WEIGHT * relevance
    return sorted(rivals, key=lambda hit: -hit.score) + hits[len(rivals) :]


def _reading(hit: Hit) -> str:
    return speaker_lead(hit.row.speaker) + hit.part if hit.is_turn else hit.part
