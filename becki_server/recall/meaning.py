"""A query as the embedder sees it."""

from dataclasses import dataclass

import structlog

from becki_server.language.embedder import Embedder, Vectors, gists_of
from becki_server.language.encoder import model_threads
from becki_server.recall.question import Question

log = structlog.get_logger()


@dataclass(frozen=True)
class Meaning:
    embedder: Embedder
    vector: Vectors
    gist: Vectors | None = None

    @property
    def model(self) -> str:
        return self.embedder.name

    def understands(self, question: Question) -> bool:
        return question.is_english or self.embedder.is_multilingual

    def closeness(self, cosine: float) -> float:
        """0 for a typical unrelated text and 1 for a typical answer, whichever the model."""
        unrelated = self.embedder.unrelated
        return (cosine - unrelated) / (self.embedder.close - unrelated)


def query_meaning(embedder: Embedder | None, query: str, *, gist: bool = False) -> Meaning | None:
    if embedder is None:
        return None
    try:
        meanwhile = model_threads.submit(gist_of, embedder, query) if gist else None
        return Meaning(embedder, embedder.embed_query(query), meanwhile and meanwhile.result())
    except Exception as error:  # The words can still answer.
        log.error("search.embedding_failed", error=type(error).__name__)
        return None


def gist_of(embedder: Embedder, text: str) -> Vectors | None:
    gists = gists_of(embedder, [text])
    return None if gists is None else gists[0]
