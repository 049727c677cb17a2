"""Puts new rows before each judge."""

from collections.abc import Sequence

from becki_core.model.terms import query_terms
from becki_server.database.transactions import Database
from becki_server.language.models import Models
from becki_server.recall.similar import may_close, may_replace
from becki_server.review.suggestion import ProposalType, Suggestion
from becki_server.vault.rows import StoredRow, load_rows


class Judges:
    def __init__(self, models: Models) -> None:
        self._models = models

    def compare(self, database: Database, vault: int, row_ids: Sequence[int]) -> list[Suggestion]:
        with database.vault(vault, snapshot=True) as transaction:
            return [
                Suggestion(kind, older, new, _overlap(older, new), "They share most words.")
                for new in load_rows(transaction, row_ids)
                if new.is_live
                for kind, hints in (
                    (ProposalType.SUPERSEDE, may_replace),
                    (ProposalType.RESOLVE, may_close),
                )
                for older in hints(transaction, new, None)
            ]


def _overlap(older: StoredRow, newer: StoredRow) -> float:
    first, second = set(query_terms(older.content)), set(query_terms(newer.content))
    return len(first & second) / (len(first | second) or 1)
