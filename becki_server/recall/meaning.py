"""A query as the embedder sees it."""

from collections.abc import Callable
from dataclasses import dataclass

import structlog

from becki_server.language.embedder import Embedder, Vectors, gists_of
from becki_server.language.encoder import model_threads
from becki_server.recall.code_question import CodeQuestion
from becki_server.recall.hits import Hit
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

    def understands(self, *texts: Question | Hit) -> bool:
        """An English model takes any two texts that it cannot read for the same."""
        return self.embedder.is_multilingual or all(own.is_english for own in texts)

    def closeness(self, cosine: float) -> float:
        """0 for a typical unrelated text and 1 for a typical answer, whichever the model."""
        unrelated = self.embedder.unrelated
        return (cosine - unrelated) / (self.embedder.close - unrelated)


def query_meaning(
    embedder: Embedder | None, question: Question | CodeQuestion, *, with_gist: bool = False
) -> Callable[[], Meaning | None]:
    """Starts the models, and gives the function that waits for them."""
    if embedder is None:
        return lambda: None
    query, begun = question.text, question.embedded
    if query not in begun:
        begun[query] = (
            model_threads.submit(embedder.embed_query, query),
            model_threads.submit(gist_of, embedder, query) if with_gist else None,
        )
    vector, gist = begun[query]

    def wait() -> Meaning | None:
        try:
            return Meaning(embedder, vector.result(), gist.result() if gist else None)
        except Exception as error:  # The words can still answer.
            log.error("search.embedding_failed", error=type(error).__name__)
            return None

    return wait


def gist_of(embedder: Embedder, text: str) -> Vectors | None:
    gists = gists_of(embedder, [text])
    return None if gists is None else gists[0]
