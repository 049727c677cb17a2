"""Loads the text models in the background, so that the server answers without them meanwhile."""

import threading
from pathlib import Path
from typing import Literal

import structlog

from becki_core.model.errors import BeckiError
from becki_core.model.hub import BuildCancelledError, build_in_child, is_intact
from becki_server.language.catalogue import (
    EMBEDDING_MODEL,
    MULTILINGUAL_MODEL,
    PARAPHRASE_MODEL,
    RERANKING_MODEL,
    HubModel,
)
from becki_server.language.embedder import E5Embedder, Embedder, PairedEmbedder
from becki_server.language.encoder import Encoder
from becki_server.language.endpoint import Endpoint, EndpointError
from becki_server.language.endpoint_embedder import EndpointEmbedder, Identify
from becki_server.language.llm import Llm
from becki_server.language.multilingual import MultilingualEmbedder
from becki_server.language.on_demand import OnDemand
from becki_server.language.reranker import Reranker

log = structlog.get_logger()

_FIRST_RETRY_SECONDS = 2
_LONGEST_RETRY_SECONDS = 180
_CLOSE_SECONDS = 10


class Models:
    """`embedder` and `reranker` are None until loaded; `problem` says why while "failed".

    An endpoint's embedder is None again for as long as it fails.
    """

    def __init__(self, cache: Path, *, multilingual: bool = False) -> None:
        self.embedder: Embedder | None = None
        self.reranker: Reranker | None = None
        self.state: Literal["loading", "downloading", "ready", "failed"] = "loading"
        self.problem: str | None = None
        self.llm: Llm | None = None
        self._cache = cache
        self._multilingual = multilingual
        self._e5_for_jobs = E5Embedder(
            EMBEDDING_MODEL.name, OnDemand(self, EMBEDDING_MODEL, Encoder).get
        )
        self._embedding: tuple[Endpoint, Identify] | None = None
        self._connected: EndpointEmbedder | None = None
        self._disturbed = threading.Event()
        self._rest_seconds = 0
        self._settled = threading.Event()
        self._closed = threading.Event()
        self._loader = threading.Thread(target=self._keep_trying, name="becki-models", daemon=True)

    @property
    def embeds_elsewhere(self) -> bool:
        return self._embedding is not None

    @property
    def local_embedder(self) -> Embedder | None:
        """The one that the fitted heads know, and that sends nothing anywhere.

        If questions go to another, it is in memory only while jobs use it.
        """
        return self._e5_for_jobs if self.embeds_elsewhere or self._multilingual else self.embedder

    def embed_at(self, endpoint: Endpoint, identify: Identify) -> None:
        """Before `start`."""
        self._embedding = endpoint, identify

    def start(self) -> None:
        if self._loader.ident is None:
            self._loader.start()

    def wait(self, timeout: float | None = None) -> bool:
        """Wait until the models are ready, have failed or are closed. True if ready."""
        self._settled.wait(timeout)
        return self.state == "ready"

    def close(self) -> None:
        """Stop downloading and retrying. Models that are loaded stay usable."""
        self._closed.set()
        self._disturbed.set()
        self.hang_up()
        if self._loader.is_alive():
            self._loader.join(_CLOSE_SECONDS)
        self._settled.set()

    def hang_up(self) -> None:
        """End the calls to endpoints, which would hold up a stop."""
        if self._embedding:
            self._embedding[0].close()
        if self.llm:
            self.llm.endpoint.close()

    def built(self, model: HubModel) -> Path:
        """Its folder, once it is downloaded and built. For a model that is loaded on demand."""
        folder = model.folder(self._cache)
        if not is_intact(folder):
            self._build_in_child(model)
        return folder

    def _keep_trying(self) -> None:
        delay = _FIRST_RETRY_SECONDS
        while not self._closed.is_set():
            try:
                self._load()
            except BuildCancelledError:
                return
            except Exception as error:  # onnxruntime and tokenizers raise bare exceptions.
                self.problem, self.state = self._explain(error), "failed"
                self._settled.set()
                log.warning("models.failed", problem=self.problem, retry_seconds=delay)
                self._closed.wait(delay)
                delay = min(delay * 2, _LONGEST_RETRY_SECONDS)
            else:
                self.state, self.problem = "ready", None
                self._settled.set()
                if not self.embeds_elsewhere:
                    return
                self._disturbed.wait()
                delay = _FIRST_RETRY_SECONDS
                self._closed.wait(self._rest_seconds)

    def _load(self) -> None:
        if self.embedder is None:
            self.embedder = self._own_embedder()
        if self.reranker is None:
            self.reranker = Reranker(Encoder(self._fetched(RERANKING_MODEL)))
        if self._embedding:
            self._connected = self._connected or EndpointEmbedder.connect(
                *self._embedding, self._lose_embedder
            )
            self._connected.check()
            self._disturbed.clear()
            if self._closed.is_set():
                raise BuildCancelledError
            self.embedder = self._connected

    def _own_embedder(self) -> Embedder | None:
        # Whichever embeds, jobs read with e5, and must not find it missing.
        e5 = self._fetched(EMBEDDING_MODEL)
        if self.embeds_elsewhere:
            return None
        if self._multilingual:
            encoder = Encoder(self._fetched(MULTILINGUAL_MODEL))
            return MultilingualEmbedder(MULTILINGUAL_MODEL.name, encoder)
        paraphraser = Encoder(self._fetched(PARAPHRASE_MODEL))
        return PairedEmbedder(EMBEDDING_MODEL.name, Encoder(e5), paraphraser)

    def _lose_embedder(self, error: EndpointError) -> None:
        """Until it answers again, nobody waits for it and no row fails by it."""
        self.embedder, self.problem, self.state = None, self._explain(error), "failed"
        self._rest_seconds = max(error.pause, _FIRST_RETRY_SECONDS)
        self._disturbed.set()

    def _fetched(self, model: HubModel) -> Path:
        folder = model.folder(self._cache)
        if not is_intact(folder):
            self._report("downloading")
            self._build_in_child(model)
            self._report("loading")
        return folder

    def _report(self, state: Literal["loading", "downloading"]) -> None:
        if self.state != "failed":
            self.state = state

    def _build_in_child(self, model: HubModel) -> None:
        build_in_child("becki_server.language.build", self._cache, model.name, self._closed)

    def _explain(self, error: Exception) -> str:
        if isinstance(error, BeckiError):
            return f"{error.cause} {error.next_step} Becki keeps trying."
        return (
            f"Could not load the text models ({type(error).__name__}: {error}). "
            f"Delete {self._cache / 'models'}, and reinstall Becki if that does not help."
        )
