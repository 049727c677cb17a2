"""What is asked of each product: one fresh store, in a folder of its own."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import psutil

from benchmarks.peers.kept_vectors import KeptVectors
from benchmarks.peers.locomo import Turn

RESULTS = 10


class Model(NamedTuple):
    embedder: KeptVectors
    dimensions: int
    url: str


class Product(Protocol):
    def __init__(self, folder: Path, model: Model) -> None: ...

    def load_turns(self, turns: Sequence[Turn]) -> None: ...

    def load_entries(self, entries: Sequence[str]) -> None:
        """By any short cut that leaves the store as single writes would."""

    def search(self, question: str) -> tuple[list[str | None], float]:
        """The refs of the turns found, best first, and the seconds that it took."""

    def write(self, text: str) -> float: ...

    def facts(self) -> dict[str, object]:
        """Its version, the size of its tool list, and whatever is not as its makers advise."""

    def processes(self) -> list[psutil.Process]: ...

    def close(self) -> None: ...
