"""Runs a built BERT model: text to tokens, and tokens to the graph's output."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from becki_server.language.catalogue import GRAPH_FILE
from becki_server.language.vocabulary import load_vocabulary

_Result = TypeVar("_Result")

# Far above any real text's average. It only keeps a huge text from being tokenised whole.
_CHARACTERS_PER_TOKEN = 32
_ERRORS_ONLY = 3

# Two for each thread that serves requests, so that no request waits for another's text.
model_threads = ThreadPoolExecutor(80, thread_name_prefix="becki-model")


class Encoder:
    """Safe to share between threads.

    Each text runs alone on one thread. Activations are quantised per call, so a batch would make
    a text's output depend on the others; and with no shared pool, a query never queues.
    """

    def __init__(self, folder: Path) -> None:
        # Read on import. Without it onnxruntime keeps a device id and reports to Microsoft.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        options.log_severity_level = _ERRORS_ONLY
        # An arena would hold on to the memory of the longest text ever read.
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            str(folder / GRAPH_FILE), options, providers=["CPUExecutionProvider"]
        )
        self._encode, self._start, self._separator = load_vocabulary(folder)

    def tokens(self, text: str, limit: int) -> list[int]:
        # The tokenizer refuses lone surrogates.
        text = text[: limit * _CHARACTERS_PER_TOKEN].encode("utf-8", "replace").decode("utf-8")
        return self._encode(text)[:limit]

    def run(self, first: list[int], second: list[int] | None = None) -> NDArray[np.float32]:
        opening = [self._start, *first, self._separator]
        closing = [] if second is None else [*second, self._separator]
        inputs = {
            "ids": np.array(opening + closing, dtype=np.int64),
            "segments": np.array([0] * len(opening) + [1] * len(closing), dtype=np.int64),
        }
        output: NDArray[np.float32] = self._session.run(None, inputs)[0]
        return output

    def unit_vector(self, text: str, limit: int) -> NDArray[np.float32]:
        vector = self.run(self.tokens(text, limit))
        return vector / np.linalg.norm(vector)


def map_on_cores(
    work: Callable[[str], _Result], texts: Sequence[str], *, share: float
) -> list[_Result]:
    """Spread the texts over this share of the machine's cores, and never more than four."""
    threads = min(int((os.cpu_count() or 1) * share), len(texts), 4)
    if threads <= 1:
        return [work(text) for text in texts]
    with ThreadPoolExecutor(threads, thread_name_prefix="becki-encoder") as pool:
        return list(pool.map(work, texts))
