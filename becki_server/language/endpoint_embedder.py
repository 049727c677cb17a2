"""Vectors from an endpoint, brought to the local embedder's scale.

Every threshold in Becki is a cosine of e5's, which gives unrelated texts about 0.75 where other
models give 0.1 or 0.9. So a model's vectors are centred and get one more dimension, which sets
their products on that scale. The order of nearness stays the model's own.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from becki_server.language.embedder import Vectors
from becki_server.language.endpoint import Endpoint, EndpointError, RefusedError, RequestError

# A change to these, or to the figures below, changes the vectors, and needs a new `_SCALE`.
_PAIRS = (
    ("Where are uploads kept?", "Files that customers send go to an S3 bucket in Frankfurt."),
    ("When do we ship?", "Releases go out every second Tuesday, after the smoke tests."),
    ("Why was the queue replaced?", "We left RabbitMQ because it lost messages under load."),
    ("Who writes the launch post?", "Amara will draft the blog announcement by Monday."),
    ("How do people log in?", "Sign-in is by a link sent to the user's email address."),
    ("What slowed the build?", "Compiling took nine minutes until the cache was turned on."),
    ("Which font does the site use?", "Headings and body text are both set in Inter."),
    ("How much is the team plan?", "The price for teams is twelve euros a seat each month."),
    ("What did the doctor say?", "The knee needs six weeks of rest and physiotherapy."),
    ("How are dates stored?", "All timestamps are saved in UTC and converted for display."),
    ("Is the flight booked?", "I have tickets to Lisbon for the ninth of May."),
    ("What crashes the phone app?", "On Android, rotating the screen during a scan kills it."),
)
_SCALE = 1
# About what e5 gives two of those answers, and a question with another's answer.
_E5_BETWEEN, _E5_UNRELATED = 0.75, 0.74
# Where a question's own answer is put: near enough to be found with no word in common.
_E5_RELATED = 0.85
# A model that hardly tells those apart must not have its noise blown up.
_LEAST_GAP = 0.15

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
    _endpoint: Endpoint
    _witness: Vectors
    _centre: Vectors
    _slope: float
    _offset: float
    _on_failure: Callable[[EndpointError], None]

    @classmethod
    def connect(
        cls,
        endpoint: Endpoint,
        identify: Identify,
        on_failure: Callable[[EndpointError], None],
    ) -> "EndpointEmbedder":
        found = _fetch(endpoint, [_WITNESS, *(text for pair in _PAIRS for text in pair)])
        witness, centre = found[0], found[1:].mean(axis=0)
        if (found[1:] @ witness).min() > _SAME_MODEL:
            raise endpoint.unusable("has the same vector for every text")
        centred = _unit(found[1:] - centre)
        cosines = centred[0::2] @ centred[1::2].T
        # Texts that had no part in the centre are at about 0 from each other.
        unrelated = float(cosines[~np.eye(len(_PAIRS), dtype=bool)].mean())
        gap = max(float(cosines.diagonal().mean()) - unrelated, _LEAST_GAP)
        slope = (_E5_RELATED - _E5_UNRELATED) / gap
        label = f"{endpoint.model}-{len(witness)}-s{_SCALE}"
        name = identify(label, lambda other: _is_same(witness, other), witness)
        return cls(name, endpoint, witness, centre, slope, _E5_UNRELATED, on_failure)

    def embed_query(self, text: str) -> Vectors:
        vector = self._centred([text[:_QUERY_CHARACTERS]], RefusedError)[0]
        scaled = vector * self._slope / math.sqrt(1 - _E5_BETWEEN)
        return np.append(scaled, self._offset / math.sqrt(_E5_BETWEEN)).astype(np.float32)

    def embed_passages(self, texts: Sequence[str]) -> Vectors:
        vectors = np.full((len(texts), len(self._centre) + 1), math.sqrt(_E5_BETWEEN), np.float32)
        for start in range(0, len(texts), _BATCH):
            batch = [text[:_PASSAGE_CHARACTERS] for text in texts[start : start + _BATCH]]
            centred = self._centred(batch, RequestError)
            vectors[start : start + _BATCH, :-1] = centred * math.sqrt(1 - _E5_BETWEEN)
        return vectors

    def _centred(self, texts: list[str], borne: type[RequestError]) -> Vectors:
        try:
            return _unit(self._coaxed(texts, borne) - self._centre)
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
    return _unit(vectors.astype(np.float32))


def _is_same(witness: Vectors, other: Vectors) -> bool:
    return witness.shape == other.shape and float(witness @ other) >= _SAME_MODEL


def _unit(vectors: Vectors) -> Vectors:
    lengths: Vectors = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.maximum(lengths, 1e-12)).astype(np.float32)
