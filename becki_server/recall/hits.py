"""A row that a search has found, and what speaks for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from becki_server.language.embedder import Vectors
from becki_server.language.english import is_english
from becki_server.vault.indexes import PART_CHARACTERS
from becki_server.vault.rows import StoredRow

_TELLS_THE_LANGUAGE = 300
_FOR_COVERAGE = 0.5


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

    @property
    def part(self) -> str:
        return self.row.text[self.start : self.start + PART_CHARACTERS]

    @cached_property
    def is_english(self) -> bool:
        return is_english(self.part[:_TELLS_THE_LANGUAGE])


def absolute_scores(hits: Iterable[Hit]) -> dict[int, float]:
    """A hit's own score is relative to its vault's others: the best of poor ones is high."""
    return {hit.row.id: (hit.closeness or 0.0) + _FOR_COVERAGE * hit.coverage for hit in hits}
