"""An embedder that puts a text near its translations, in some fifty languages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from becki_server.language.embedder import DIMENSIONS, PASSAGE_TOKENS, QUERY_TOKENS, Vectors
from becki_server.language.encoder import Encoder, map_on_cores
from becki_server.language.scale import CLOSE, SAMPLES, SCALE_VERSION, UNRELATED, Scale, unit

# Measured on other pairs, with which the fitted slope would put answers at 0.90.
_SLOPE = 0.26


class MultilingualEmbedder:
    unrelated, close, is_multilingual = UNRELATED, CLOSE, True

    def __init__(self, model: str, encoder: Encoder) -> None:
        self.name = f"{model}-s{SCALE_VERSION}"
        self._encoder = encoder
        self._scale = replace(Scale.fit(self._embed_all(SAMPLES)), slope=_SLOPE)

    def embed_query(self, text: str) -> Vectors:
        return self._scale.query(self._embed(text, QUERY_TOKENS))

    def embed_passages(self, texts: Sequence[str]) -> Vectors:
        return self._scale.passages(self._embed_all(texts))

    def _embed_all(self, texts: Sequence[str]) -> Vectors:
        rows = map_on_cores(lambda text: self._embed(text, PASSAGE_TOKENS), texts, share=0.5)
        return np.array(rows, dtype=np.float32).reshape(len(texts), DIMENSIONS)

    def _embed(self, text: str, limit: int) -> Vectors:
        return unit(self._encoder.run(self._encoder.tokens(text, limit)))
