"""Puts new rows before each judge."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sqlalchemy import func, select

from becki_core.model.kinds import LIVE, Kind
from becki_core.model.proposals import ProposalType
from becki_server.database.transactions import Database
from becki_server.language.inference import Inference
from becki_server.language.models import Models
from becki_server.language.paraphrase import Paraphrase
from becki_server.review.judges import finishing, reasons
from becki_server.review.judges.heads import fitted_heads
from becki_server.review.judges.reverts import reverted_decisions
from becki_server.review.judges.shelf import JUDGED_KINDS, load_shelf
from becki_server.review.judges.standing import StandingJudge, may_stand_for, weight
from becki_server.review.suggestion import Suggestion
from becki_server.vault.rows import load_rows, status_now
from becki_server.vault.tables import rows

_LIKELIHOOD_OF_REVERTS = 0.95


class Judges:
    def __init__(self, models: Models) -> None:
        self._paraphrase = Paraphrase(models)
        self._inference = Inference(models)

    def compare(self, database: Database, vault: int, row_ids: Sequence[int]) -> list[Suggestion]:
        """What these rows, as the older or the newer, suggest within their own projects.

        Raises UnavailableError if a model is needed and cannot be had.
        """
        with database.vault(vault) as transaction:
            found = transaction.execute(
                select(rows.c.project, rows.c.id, rows.c.kind).where(
                    rows.c.id == func.any(list(row_ids)),
                    rows.c.kind.in_([*JUDGED_KINDS, Kind.PASSAGE]),
                    status_now.in_(LIVE),
                )
            ).all()
        by_project: dict[int | None, dict[int, str]] = defaultdict(dict)
        for project, row, kind in found:
            by_project[project][row] = kind
        suggestions: list[Suggestion] = []
        for project, kinds in by_project.items():
            suggestions += self._finished(database, vault, project, list(kinds))
            if entries := {row for row, kind in kinds.items() if kind != Kind.PASSAGE}:
                suggestions += self._outdated(database, vault, project, entries)
        by_likelihood = sorted(suggestions, key=lambda own: own.likelihood)
        once = {(own.older.id, own.newer.id): own for own in by_likelihood}
        return sorted(once.values(), key=lambda own: (-own.likelihood, own.older.id, own.newer.id))

    def _finished(
        self, database: Database, vault: int, project: int | None, new: Sequence[int]
    ) -> Iterator[Suggestion]:
        with database.vault(vault, snapshot=True) as transaction:
            pairs = finishing.items_with_evidence(transaction, project, new)
        for item, evidence in pairs:
            features = finishing.finishing_features(
                finishing.item_of(finishing.promise_of(item)),
                finishing.evidence_of(evidence.content),
                self._inference,
            )
            chance = fitted_heads()["finishing"].chance(features)
            least = finishing.LEAST_CHANCE_FOR_FINDINGS if item.inferred else finishing.LEAST_CHANCE
            if chance >= least:
                reason = reasons.finished(evidence)
                yield Suggestion(
                    ProposalType.RESOLVE, item, evidence, chance * weight(item), reason
                )

    def _outdated(
        self, database: Database, vault: int, project: int | None, new: set[int]
    ) -> Iterator[Suggestion]:
        with database.vault(vault, snapshot=True) as transaction:
            shelf = load_shelf(transaction, project)
            new = new.intersection(shelf.places)
            judged = new.union(*map(shelf.later, new))
            needed = judged.union(*map(shelf.earlier, judged))
            loaded = {row.id: row for row in load_rows(transaction, needed)}
            reverted = [
                pair for row in new for pair in reverted_decisions(transaction, loaded[row])
            ]
        for decision, dead_end in reverted:
            if may_stand_for(dead_end, decision):
                likelihood = _LIKELIHOOD_OF_REVERTS * weight(decision)
                yield Suggestion(
                    ProposalType.SUPERSEDE, decision, dead_end, likelihood, reasons.REVERTED
                )
        judge = StandingJudge(shelf, loaded, self._paraphrase, self._inference)
        for row in judged:
            yield from judge.judge(loaded[row], new)
