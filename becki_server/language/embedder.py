"""Text to unit vectors, whose dot product says how close two texts are in meaning."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from becki_server.language.encoder import Encoder, map_on_cores

Vectors = NDArray[np.float32]

DIMENSIONS = 384
QUERY_TOKENS = 128
PASSAGE_TOKENS = 510
# As many as the paraphrase model was trained on.
_GIST_TOKENS = 254


class Embedder(Protocol):
    name: str
    """Stored with each vector: vectors of different names cannot be compared."""
    unrelated: float
    """The typical product of a query and a passage that has nothing to do with it."""
    close: float
    """The typical product of a query and its answer."""
    is_multilingual: bool
    """Whether a text is near its translation."""

    def embed_query(self, text: str) -> Vectors:
        """One vector, to multiply with passages'. Over-long text is cut."""

    def embed_passages(self, texts: Sequence[str]) -> Vectors:
        """One unit row per text. Over-long text is cut."""


class E5Embedder:
    unrelated, close, is_multilingual = 0.75, 0.86, False

    def __init__(self, name: str, encoder: Callable[[], Encoder]) -> None:
        """`encoder` is asked for each text, as it may be loaded on demand."""
        self.name = name
        self._encoder = encoder

    def embed_query(self, text: str) -> Vectors:
        return self._encoder().unit_vector(f"query: {text}", QUERY_TOKENS)

    def embed_passages(self, texts: Sequence[str]) -> Vectors:
        # Half the cores stay free for questions, and for whatever else the user is doing.
        rows = map_on_cores(
            lambda text: self._encoder().unit_vector(f"passage: {text}", PASSAGE_TOKENS),
            texts,
            share=0.5,
        )
        return np.array(rows, dtype=np.float32).reshape(len(texts), DIMENSIONS)


class PairedEmbedder(E5Embedder):
    """The default. e5 finds the turn that answers a question; the paraphrase model, whose vector
    is called a gist, is far better at telling that other words say the same."""

    def __init__(self, name: str, encoder: Encoder, paraphraser: Encoder) -> None:
        super().__init__(name, lambda: encoder)
        self.paraphraser = paraphraser

    def gist(self, text: str) -> Vectors:
        return self.paraphraser.unit_vector(text, _GIST_TOKENS)


def gists_of(embedder: Embedder, texts: Sequence[str]) -> Vectors | None:
    if not isinstance(embedder, PairedEmbedder):
        return None
    return np.array(map_on_cores(embedder.gist, texts, share=0.5), dtype=np.float32)
