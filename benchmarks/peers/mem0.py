"""mem0 as a library, with BM25 and spaCy. Its calls are timed inside its own process."""

from collections.abc import Sequence
from pathlib import Path

import psutil

from becki_server.database.embedded.packages import Pin
from benchmarks.peers.endpoint import PASSAGE, QUERY
from benchmarks.peers.environments import PEERS, python_with, variables
from benchmarks.peers.locomo import Turn
from benchmarks.peers.product import RESULTS, Model
from benchmarks.peers.stdio import Speaker

_VERSION = "2.2.1"
_REQUIREMENTS = [f"mem0ai[nlp]=={_VERSION}", "fastembed==0.10.0", "spacy==3.8.21"]
# It is not on PyPI.
_SPACY_MODEL = Pin(
    name="spacy-model-en_core_web_sm",
    version="3.8.0",
    build="pyhd8ed1ab_0",
    subdir="noarch",
    file="spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
    sha256="27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
)
_AT_ONCE = 200


class Mem0:
    # A download that failed is not waited for again with each store.
    _has_own_stop_words = True

    def __init__(self, folder: Path, model: Model) -> None:
        self._model = model
        python = python_with("mem0", _REQUIREMENTS, [_SPACY_MODEL])
        env = variables(folder)
        env |= {"MEM0_TELEMETRY": "False", "FASTEMBED_CACHE_PATH": str(PEERS / "fastembed")}
        command = [python, "-I", Path(__file__).with_name("mem0_worker.py")]
        self._worker = Speaker(command, env, folder)
        embedding = {"url": model.url, "dimensions": model.dimensions}
        prefixes = {"query": QUERY, "passage": PASSAGE}
        Mem0._has_own_stop_words = self._worker.request(
            "open", **embedding, **prefixes, download=Mem0._has_own_stop_words
        )

    def load_turns(self, turns: Sequence[Turn]) -> None:
        self._load([turn.in_full for turn in turns], [turn.ref for turn in turns])

    def load_entries(self, entries: Sequence[str]) -> None:
        self._load(entries, [None] * len(entries))

    def _load(self, texts: Sequence[str], refs: Sequence[str | None]) -> None:
        for first in range(0, len(texts), _AT_ONCE):
            part = slice(first, first + _AT_ONCE)
            vectors = self._model.embedder.embed_passages(texts[part]).tolist()
            self._worker.request("load", texts=texts[part], refs=refs[part], vectors=vectors)

    def search(self, question: str) -> tuple[list[str | None], float]:
        refs, seconds = self._worker.request("search", question=question, limit=RESULTS)
        return refs, seconds

    def write(self, text: str) -> float:
        return self._worker.request("write", text=text)

    def facts(self) -> dict[str, object]:
        note = "Its list of stop words could not be downloaded, so its BM25 had spaCy's."
        return {"version": _VERSION, "notes": [] if self._has_own_stop_words else [note]}

    def processes(self) -> list[psutil.Process]:
        return [self._worker.process]

    def close(self) -> None:
        self._worker.close()
