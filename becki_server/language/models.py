"""Loads the text models in the background, so that the server answers without them meanwhile."""

import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import Literal

import structlog

from becki_core.model.errors import BeckiError, UnavailableError
from becki_server.language.catalogue import EMBEDDING_MODEL, RERANKING_MODEL, HubModel, is_intact
from becki_server.language.embedder import E5Embedder, Embedder
from becki_server.language.encoder import Encoder
from becki_server.language.reranker import Reranker

log = structlog.get_logger()

_FIRST_RETRY_SECONDS = 2
_LONGEST_RETRY_SECONDS = 180
_CLOSE_SECONDS = 10


class Models:
    """`embedder` and `reranker` are None until loaded; `problem` says why while "failed"."""

    def __init__(self, cache: Path) -> None:
        self.embedder: Embedder | None = None
        self.reranker: Reranker | None = None
        self.state: Literal["loading", "downloading", "ready", "failed"] = "loading"
        self.problem: str | None = None
        self._cache = cache
        self._settled = threading.Event()
        self._closed = threading.Event()
        self._loader = threading.Thread(target=self._keep_trying, name="becki-models", daemon=True)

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
        if self._loader.is_alive():
            self._loader.join(_CLOSE_SECONDS)
        self._settled.set()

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
            except _ClosedError:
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
                return

    def _load(self) -> None:
        if self.embedder is None:
            self.embedder = E5Embedder(EMBEDDING_MODEL.name, self._encoder(EMBEDDING_MODEL))
        if self.reranker is None:
            self.reranker = Reranker(self._encoder(RERANKING_MODEL))

    def _encoder(self, model: HubModel) -> Encoder:
        folder = model.folder(self._cache)
        if not is_intact(folder):
            self._report("downloading")
            self._build_in_child(model)
            self._report("loading")
        return Encoder(folder)

    def _report(self, state: Literal["loading", "downloading"]) -> None:
        if self.state != "failed":
            self.state = state

    def _build_in_child(self, model: HubModel) -> None:
        """Building takes several times the memory of running, and a child gives it all back."""
        # -P keeps the working folder, which may be any repository, off the import path.
        command = [sys.executable, "-P", "-m", "becki_server.language.build"]
        with subprocess.Popen(
            [*command, str(self._cache), model.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as child:
            while child.poll() is None:
                if self._closed.wait(0.1):
                    child.kill()
                    raise _ClosedError
            report, _ = child.communicate()
        if child.returncode == 0:
            return
        if report:
            raise BeckiError.from_json(json.loads(report))
        raise UnavailableError(
            f"Building {model.repository} stopped with status {child.returncode}.",
            "Make sure that 500 MB of memory is free; the server's log may say more.",
        )

    def _explain(self, error: Exception) -> str:
        if isinstance(error, BeckiError):
            return f"{error.cause} {error.next_step} Becki keeps trying."
        return (
            f"Could not load the text models ({type(error).__name__}: {error}). "
            f"Delete {self._cache / 'models'}, and reinstall Becki if that does not help."
        )


class _ClosedError(Exception):
    """The models were closed in the middle of a build."""
