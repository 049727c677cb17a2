"""Vectors from an endpoint, brought to the local embedder's scale."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from becki_core.model.secrets import blank_secrets
from becki_server.language.embedder import Vectors
from becki_server.language.endpoint import Endpoint, EndpointError, RefusedError, RequestError
from becki_server.language.scale import CLOSE, SAMPLES, SCALE_VERSION, UNRELATED, Scale, unit

# It goes with every call. If its vector moves, another model is answering under the same name.
_WITNESS = "The harbour lights were lit an hour before the ferry came in."
_SAME_MODEL = 0.98

_BATCH = 32
_QUERY_CHARACTERS = 1_000
_PASSAGE_CHARACTERS = 2_000
_SHORTEST_CUT = 200
# pgvector holds 16,000.
_MOST_DIMENSIONS = 8_192
_BYTES_PER_VECTOR = 40 * _MOST_DIMENSIONS
_SECONDS, _SECONDS_PER_TEXT = 8, 2

# Names a model, given its label, a test for its witness's vector, and that vector.
Identify = Callable[[str, Callable[[Vectors], bool], Vectors], str]


@dataclass
class EndpointEmbedder:
    name: str
    is_multilingual: bool
    _endpoint: Endpoint
    _witness: Vectors
    _scale: Scale
    _on_failure: Callable[[EndpointError], None]
    unrelated: float = UNRELATED
    close: float = CLOSE

    @classmethod
    def connect(
        cls,
        endpoint: Endpoint,
        identify: Identify,
        on_failure: Callable[[EndpointError], None],
    ) -> "EndpointEmbedder":
        found = _fetch(endpoint, [_WITNESS, *SAMPLES])
        witness, scale = found[0], Scale.fit(found[1:])
        if (found[1:] @ witness).min() > _SAME_MODEL:
            raise endpoint.unusable("has the same vector for every text")
        label = f"{endpoint.model}-{len(witness)}-s{SCALE_VERSION}"
        name = identify(label, lambda other: _is_same(witness, other), witness)
        return cls(name, scale.is_multilingual, endpoint, witness, scale, on_failure)

    def embed_query(self, text: str) -> Vectors:
        # A query or a diff is never stored, and so was not refused for a secret.
        asked = blank_secrets(text)[:_QUERY_CHARACTERS]
        return self._scale.query(self._fetched([asked], RefusedError)[0])

    def embed_passages(self, texts: Sequence[str]) -> Vectors:
        vectors = np.empty((len(texts), len(self._witness)), np.float32)
        for start in range(0, len(texts), _BATCH):
            batch = [
                blank_secrets(own)[:_PASSAGE_CHARACTERS] for own in texts[start : start + _BATCH]
            ]
            vectors[start : start + _BATCH] = self._fetched(batch, RequestError)
        return self._scale.passages(vectors)

    def _fetched(self, texts: list[str], borne: type[RequestError]) -> Vectors:
        try:
            return self._coaxed(texts, borne)
        except EndpointError as error:
            self._on_failure(error)
            raise

    def _coaxed(self, texts: list[str], borne: type[RequestError]) -> Vectors:
        """In smaller batches and then cut shorter, for as long as it fails in that way."""
        try:
            return self._witnessed(texts)
        except borne:
            # If even this fails, the texts are not at fault.
            self._witnessed([])
        if half := len(texts) // 2:
            return np.concatenate(
                [self._coaxed(own, borne) for own in (texts[:half], texts[half:])]
            )
        if len(texts[0]) > _SHORTEST_CUT:
            return self._coaxed([texts[0][: len(texts[0]) // 2]], borne)
        raise TextRefusedError

    def _witnessed(self, texts: list[str]) -> Vectors:
        # OpenAI refuses an empty text.
        found = _fetch(self._endpoint, [_WITNESS, *(text.strip() or "." for text in texts)])
        if not _is_same(self._witness, found[0]):
            raise EndpointError(
                f"{self._endpoint.setting}_URL now answers with another model"
                f" ({found.shape[1]} dimensions; it was {len(self._witness)}).",
                "Put the first one back, or restart Becki to embed everything again with this one.",
            )
        return found[1:]

    def check(self) -> None:
        """Raises unless the same model is answering."""
        self._witnessed([])


class TextRefusedError(Exception):
    """The endpoint works, and will not embed this text."""


def _fetch(endpoint: Endpoint, texts: list[str]) -> Vectors:
    seconds = _SECONDS + _SECONDS_PER_TEXT * len(texts)
    body = {"input": texts, "encoding_format": "float"}
    reply = endpoint.post("embeddings", body, seconds, _BYTES_PER_VECTOR * len(texts))
    try:
        items = sorted(reply["data"], key=lambda item: item.get("index", 0))
        vectors = np.array([item["embedding"] for item in items], dtype=np.float64)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        vectors = np.empty(0)
    is_shaped = vectors.ndim == 2 and len(vectors) == len(texts)
    is_shaped = is_shaped and 1 < vectors.shape[1] <= _MOST_DIMENSIONS
    if not (is_shaped and (np.abs(vectors) < 1e9).all() and vectors.any(axis=1).all()):
        raise endpoint.unusable("is not one vector for each text")
    return unit(vectors.astype(np.float32))


def _is_same(witness: Vectors, other: Vectors) -> bool:
    return witness.shape == other.shape and float(witness @ other) >= _SAME_MODEL
