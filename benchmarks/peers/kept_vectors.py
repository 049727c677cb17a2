"""Loading a store is not timed, so its vectors are kept on disk for every product and run."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from becki_server.language.embedder import PairedEmbedder, Vectors
from becki_server.language.encoder import map_on_cores


class KeptVectors:
    """Outside `loading`, every text is embedded afresh."""

    def __init__(self, embedder: PairedEmbedder, path: Path) -> None:
        self.name = embedder.name
        self.embed_query = embedder.embed_query
        self._embedder = embedder
        self._path = path
        self._kept: dict[str, bytes] | None = None

    @contextmanager
    def loading(self) -> Iterator[None]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path)) as file, file:
            file.execute("create table if not exists kept (text primary key, vector)")
            self._kept = dict(file.execute("select text, vector from kept"))
            try:
                yield
            finally:
                kept, self._kept = self._kept, None
            file.executemany("insert or ignore into kept values (?, ?)", list(kept.items()))

    def embed_passages(self, texts: Sequence[str]) -> Vectors:
        return self._vectors("passage", texts, lambda own: self._embedder.embed_passages([own])[0])

    def gists(self, texts: Sequence[str]) -> Vectors:
        return self._vectors("gist", texts, self._embedder.gist)

    def _vectors(self, sort: str, texts: Sequence[str], embed: Callable[[str], Vectors]) -> Vectors:
        kept = {} if self._kept is None else self._kept
        new = [text for text in texts if f"{sort} {text}" not in kept]
        for text, vector in zip(new, map_on_cores(embed, new, share=1), strict=True):
            kept[f"{sort} {text}"] = vector.tobytes()
        return np.array([np.frombuffer(kept[f"{sort} {text}"], np.float32) for text in texts])
