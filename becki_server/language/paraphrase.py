"""How nearly two texts are about one thing. A search embedder ranks that far less well."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from becki_server.language.catalogue import PARAPHRASE_MODEL
from becki_server.language.embedder import PairedEmbedder, Vectors
from becki_server.language.encoder import Encoder
from becki_server.language.models import Models
from becki_server.language.on_demand import OnDemand

_TOKENS = 200
# Neighbours recur from batch to batch. These go when review is idle.
_REMEMBERED = 16_384


class Paraphrase:
    def __init__(self, models: Models) -> None:
        self._embed = OnDemand(models, PARAPHRASE_MODEL, partial(_embedder, models))

    def vector(self, text: str) -> Vectors:
        """Of unit length. Raises UnavailableError if the model cannot be had."""
        return self._embed.get()(text)

    def cosine(self, first: str, second: str) -> float:
        """About 0.1 for unrelated texts."""
        return float(self.vector(first) @ self.vector(second))


def _embedder(models: Models, folder: Path) -> Callable[[str], Vectors]:
    loaded = models.embedder
    encoder = loaded.paraphraser if isinstance(loaded, PairedEmbedder) else Encoder(folder)
    return lru_cache(maxsize=_REMEMBERED)(partial(encoder.unit_vector, limit=_TOKENS))
