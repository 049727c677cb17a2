"""A model that is loaded when first asked for, and gives its memory back when left idle."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from becki_core.model.errors import BeckiError, UnavailableError
from becki_server.language.catalogue import HubModel

_Loaded = TypeVar("_Loaded")

_IDLE_SECONDS = 60.0


class _Builder(Protocol):
    def built(self, model: HubModel) -> Path: ...


class OnDemand(Generic[_Loaded]):
    def __init__(
        self,
        models: _Builder,
        model: HubModel,
        load: Callable[[Path], _Loaded],
        idle_seconds: float = _IDLE_SECONDS,
    ) -> None:
        self._models = models
        self._model = model
        self._load = load
        self._idle_seconds = idle_seconds
        self._lock = threading.Lock()
        self._loaded: _Loaded | None = None
        self._used = False

    def get(self) -> _Loaded:
        """Raises UnavailableError if the model cannot be had."""
        with self._lock:
            if self._loaded is None:
                self._loaded = self._build_and_load()
                self._look_again_later()
            self._used = True
            return self._loaded

    def _build_and_load(self) -> _Loaded:
        try:
            return self._load(self._models.built(self._model))
        except BeckiError:
            raise
        except Exception as error:  # onnxruntime and tokenizers raise bare exceptions.
            raise UnavailableError(
                f"Could not load {self._model.repository} ({type(error).__name__}).",
                "Make sure that 500 MB of memory is free, then try again.",
            ) from error

    def _look_again_later(self) -> None:
        timer = threading.Timer(self._idle_seconds, self._unload_if_idle)
        timer.daemon = True
        timer.start()

    def _unload_if_idle(self) -> None:
        with self._lock:
            if self._used:
                self._used = False
                self._look_again_later()
            else:
                self._loaded = None
