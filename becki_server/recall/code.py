"""A question about code in, ranked functions out."""

from collections.abc import Sequence

from becki_core.model.terms import query_terms
from becki_server.database.transactions import Database
from becki_server.language.models import Models
from becki_server.recall.candidates import Words
from becki_server.recall.filters import Condition
from becki_server.recall.search import Answer
from becki_server.vault.indexes import CODE
from becki_server.vault.rows import load_rows


class CodeSearch:
    def __init__(
        self, query: str, conditions: Sequence[Condition], favoured_project: int | None, limit: int
    ) -> None:
        self.terms = query_terms(query)
        self._conditions = conditions
        self._limit = limit

    def run(self, database: Database, vault: int, models: Models) -> Answer:
        with database.vault(vault) as transaction:
            scores = Words(transaction, self.terms, CODE).search(self._conditions)
            found = load_rows(transaction, list(scores)[: self._limit])
        return Answer("unsure" if found else "nothing", found, {})
