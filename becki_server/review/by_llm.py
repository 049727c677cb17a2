"""The optional LLM's second opinion. It can only add or withhold proposals on pairs shown to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import structlog
from pydantic import Field
from sqlalchemy import func, select

from becki_core.model.kinds import TASK_KINDS
from becki_core.model.proposals import ProposalStatus, ProposalType
from becki_server.database.transactions import VaultTransaction
from becki_server.language.endpoint import EndpointError
from becki_server.language.llm import Shape
from becki_server.recall.similar import hints_for
from becki_server.review.judges.standing import may_stand_for
from becki_server.review.suggestion import Suggestion
from becki_server.vault.consulting import Consultant, Purpose, RestingError, sendable
from becki_server.vault.index_tables import vectors
from becki_server.vault.indexes import Embedded
from becki_server.vault.rows import StoredRow, load_rows
from becki_server.vault.tables import proposals

_TASK = """\
Each pair is an older and a newer record from one person's work. Say how the two relate.
- replaces: the newer changes or reverses the older, which is no longer true
- finishes: the older is something to do, and the newer shows that it was done
- repeats: both say the same thing
- none: both can stand, however near their topics are
- unsure: you cannot tell
`pair` is the pair's number. Give one verdict for each pair."""

_TYPES = {
    "replaces": ProposalType.SUPERSEDE,
    "finishes": ProposalType.RESOLVE,
    "repeats": ProposalType.MERGE,
}
# Not the model's words, which could come from another pair and outlive a forget.
_REASONS = {
    ProposalType.SUPERSEDE: "The LLM reads the newer as replacing the older.",
    ProposalType.RESOLVE: "The LLM reads the newer as showing that the older is done.",
    ProposalType.MERGE: "The LLM reads the two as saying the same thing.",
}
_CALL_PAIRS = 8
_TURN_CALLS = 3
_ROW_CHARACTERS = 400
_LIKELIHOOD = 0.6
# What the local judges are this sure of is the user's to refuse.
_BEYOND_DOUBT = 0.95

_Pair = tuple[StoredRow, StoredRow]

log = structlog.get_logger()


class _Verdict(Shape):
    pair: int
    relation: str = Field(json_schema_extra={"enum": [*_TYPES, "none", "unsure"]})


class _Verdicts(Shape):
    verdicts: list[_Verdict] = Field(json_schema_extra={"maxItems": _CALL_PAIRS})


@dataclass(frozen=True)
class SecondOpinion:
    consultant: Consultant

    def revise(
        self, vault: int, row_ids: Sequence[int], local: Sequence[Suggestion]
    ) -> list[Suggestion]:
        """Wherever the LLM says nothing usable, the local suggestions stand."""
        try:
            return self._revised(vault, row_ids, local)
        except Exception as error:  # The local judges' work must not be lost with it.
            log.error("second_opinion.failed", error=type(error).__name__)
            return list(local)

    def _revised(
        self, vault: int, row_ids: Sequence[int], local: Sequence[Suggestion]
    ) -> list[Suggestion]:
        database = self.consultant.database
        doubtful = sorted(
            (own for own in local if own.likelihood < _BEYOND_DOUBT), key=lambda s: -s.likelihood
        )
        suggested = {(own.older.id, own.newer.id) for own in local}
        with database.vault(vault) as transaction:
            near = (pair for pair in _near(transaction, row_ids) if _ids(pair) not in suggested)
            pairs = _unasked(transaction, [*((own.older, own.newer) for own in doubtful), *near])
        relations: dict[tuple[int, int], str] = {}
        for start in range(0, min(len(pairs), _CALL_PAIRS * _TURN_CALLS), _CALL_PAIRS):
            with database.vault(vault) as transaction:
                shown = _sendable_now(transaction, pairs[start : start + _CALL_PAIRS])
            try:
                relations |= self._ask(vault, shown) if shown else {}
            except (RestingError, EndpointError):
                break
        kept = [
            _weighed(own, relation)
            for own in local
            if (relation := relations.get((own.older.id, own.newer.id))) != "none"
        ]
        return kept + [
            Suggestion(kind, *pair, _LIKELIHOOD, _REASONS[kind])
            for pair in pairs
            if _ids(pair) not in suggested
            and (kind := _TYPES.get(relations.get(_ids(pair), "")))
            and _can_be(kind, *pair)
        ]

    def _ask(self, vault: int, pairs: list[_Pair]) -> dict[tuple[int, int], str]:
        numbered = dict(enumerate(pairs, 1))
        data = [
            {"pair": number, "older": _shown(older), "newer": _shown(newer)}
            for number, (older, newer) in numbered.items()
        ]
        reply = self.consultant.ask(vault, Purpose.REVIEW, _TASK, data, _Verdicts)
        return {_ids(numbered[v.pair]): v.relation for v in reply.verdicts if v.pair in numbered}


def _near(transaction: VaultTransaction, row_ids: Sequence[int]) -> Iterator[_Pair]:
    entries = [row for row in load_rows(transaction, row_ids) if row.is_live and not row.is_passage]
    own = select(vectors).where(vectors.c.row == func.any([row.id for row in entries]))
    meanings = {
        part.row: Embedded(part.model, [0], np.array([part.embedding], np.float32))
        if part.gist is None
        else np.array([part.gist], np.float32)
        for part in transaction.execute(own.where(vectors.c.start == 0))
    }
    for newer in entries:
        hints = hints_for(transaction, newer, meanings.get(newer.id))
        yield from ((older, newer) for older in (*hints.may_replace, *hints.may_close))


def _unasked(transaction: VaultTransaction, pairs: list[_Pair]) -> list[_Pair]:
    """Each once, and none that the user has been asked about."""
    asked = select(*proposals.c["older", "newer"]).where(
        proposals.c.newer == func.any([end.id for pair in pairs for end in pair]),
        proposals.c.status != ProposalStatus.LAPSED,
    )
    known = {frozenset(ends) for ends in transaction.execute(asked)} if pairs else set()
    new = []
    for pair in pairs:
        if frozenset(_ids(pair)) not in known:
            known.add(frozenset(_ids(pair)))
            new.append(pair)
    return new


def _sendable_now(transaction: VaultTransaction, pairs: list[_Pair]) -> list[_Pair]:
    """A row may have been forgotten while the judges ran."""
    now = load_rows(transaction, {end.id for pair in pairs for end in pair})
    texts = {row.id: row.text for row in sendable(transaction, now)}
    return [pair for pair in pairs if all(texts.get(end.id) == end.text for end in pair)]


def _ids(pair: _Pair) -> tuple[int, int]:
    return pair[0].id, pair[1].id


def _shown(row: StoredRow) -> dict[str, str | None]:
    return {
        "kind": row.source_kind if row.is_passage else row.kind,
        "date": row.occurred_at.date().isoformat(),
        "text": row.text[:_ROW_CHARACTERS],
    }


def _weighed(own: Suggestion, relation: str | None) -> Suggestion:
    if _TYPES.get(relation or "") != own.type:
        return own
    return replace(own, likelihood=(1 + own.likelihood) / 2, reason=f"{own.reason} The LLM agrees.")


def _can_be(kind: ProposalType, older: StoredRow, newer: StoredRow) -> bool:
    if kind != ProposalType.RESOLVE and not may_stand_for(newer, older):
        return False
    if kind == ProposalType.MERGE:
        return older.kind == newer.kind
    return (older.kind in TASK_KINDS) == (kind == ProposalType.RESOLVE)
