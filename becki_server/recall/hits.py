"""A row that a search has found, and what speaks for it."""

from dataclasses import dataclass

from becki_server.language.embedder import Vectors
from becki_server.vault.rows import StoredRow


@dataclass
class Hit:
    row: StoredRow
    score: float
    # The query's terms that it has, and their share of the query, rare ones counting for more.
    shared: set[str]
    coverage: float
    # As in `Signals`.
    closeness: float | None
    gist_cosine: float | None
    # Where in the row's searchable text the part starts that matches best.
    start: int
    # It was found by a turn beside it, and may have nothing of the query itself.
    is_turn: bool
    # Only for the first few.
    gist: Vectors | None = None
