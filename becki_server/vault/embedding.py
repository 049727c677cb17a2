"""Embeds a new entry while it is being stored."""

import structlog

from becki_server.language.embedder import Embedder, Vectors, gists_of
from becki_server.language.encoder import model_threads
from becki_server.vault.indexes import Embedded, parts_of

log = structlog.get_logger()


class Embedding:
    """Starts each model on a thread of its own. Reading a result waits for it."""

    def __init__(self, embedder: Embedder, searchable: str) -> None:
        self._model = embedder.name
        self._parts = parts_of(searchable)
        texts = list(self._parts.values())
        self._vectors = model_threads.submit(embedder.embed_passages, texts)
        self._gists = model_threads.submit(gists_of, embedder, texts)

    def wait(self) -> None:
        """Until each model has finished or failed."""
        self._vectors.exception()
        self._gists.exception()

    def soonest(self) -> Vectors | Embedded | None:
        """The gists, which are ready well before the rest. The whole, if there are none."""
        gists = None if self._gists.exception() else self._gists.result()
        return self.whole() if gists is None else gists

    def whole(self) -> Embedded | None:
        # The text is stored whatever a model does; a job tries again.
        if error := self._vectors.exception() or self._gists.exception():
            log.error("ingest.embedding_failed", error=type(error).__name__)
            return None
        vectors, gists = self._vectors.result(), self._gists.result()
        return Embedded(self._model, list(self._parts), vectors, gists)
