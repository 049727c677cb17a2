"""The dead ends that a change walks into, and the decisions that it touches. Precision first."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy import func, select

from becki_core.model.guard.given_up import given_up
from becki_core.model.guard.outline import Outline
from becki_core.model.kinds import LIVE, Kind, SourceKind
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.filters import Condition, has_status
from becki_server.recall.retracing import Retracing, identifiers
from becki_server.vault.labels import Label, labels_of_row
from becki_server.vault.rows import NEWEST_FIRST, StoredRow, find_rows, load_rows
from becki_server.vault.tables import labels, rows

_MOST_READ = 2_000
_FEW_FILES = 8
_SENTENCE_END = re.compile(r"(?<=[.!?])\s")


def dead_ends_met(
    transaction: VaultTransaction, outline: Outline, scope: Sequence[Condition], limit: int
) -> list[tuple[float, StoredRow]]:
    """Each with how sure the match is, the surest first."""
    if not (outline.dependencies or outline.imports or outline.new_words):
        return []
    retracing = Retracing(outline)
    fields = (rows.c.id, rows.c.title, rows.c.content, rows.c.why, rows.c.inferred)
    candidates = (
        select(*fields, labels_of_row(Label.TAG).label("tags"))
        .where(*scope, rows.c.kind == Kind.DEAD_END, has_status(LIVE))
        .order_by(rows.c.inferred, *NEWEST_FIRST)
        .limit(_MOST_READ)
    )
    sureness = {own.id: _sureness(retracing, own) for own in transaction.execute(candidates)}
    met = sorted(filter(sureness.get, sureness), key=lambda row: -sureness[row])[:limit]
    return [(sureness[row.id], row) for row in load_rows(transaction, met)]


def _sureness(retracing: Retracing, row: Any) -> float:
    said = [*given_up(row.title or ""), *given_up(row.content)]
    if retracing.is_tagged(row.tags):
        return 4
    if retracing.adds_dependency([*said, *given_up(row.why or "")]):
        return 3
    # An inferred one goes on to its reason, which names much that did not fail.
    if retracing.adds_import(said[:1] if row.inferred else said):
        return 2
    return retracing.takes_approach(said[0], is_inferred=row.inferred) if said else 0


def decisions_touched(
    transaction: VaultTransaction, outline: Outline, scope: Sequence[Condition], limit: int
) -> list[tuple[float, StoredRow]]:
    """Each with how closely it names a changed file, the closest first."""
    around = {str(own) for path in outline.paths for own in _with_folders(path)}
    labelled = select(labels.c.row).where(
        labels.c.kind == Label.PATH, labels.c.value == func.any(list(around))
    )
    found = find_rows(
        transaction,
        *scope,
        rows.c.kind == Kind.DECISION,
        has_status(LIVE),
        rows.c.id.in_(labelled),
        order=[rows.c.inferred, *NEWEST_FIRST],
        limit=_MOST_READ,
    )
    lost = set(outline.lost_words)
    touched = [(closeness, row) for row in found if (closeness := _closeness(row, around, lost))]
    return sorted(touched, key=lambda own: -own[0])[:limit]


def _closeness(row: StoredRow, around: set[str], lost: set[str]) -> float:
    own_file = (row.source_ref or "").partition("#")[0]
    depths = [path.count("/") + 1 for path in row.paths if path in around and path != own_file]
    if not depths:
        return 0
    if row.pinned or not row.inferred or row.source_kind == SourceKind.NOTE:
        return max(depths)
    # A commit's paths are only where it happened, and nearly every file has had such a commit.
    decided = _SENTENCE_END.split(row.content, maxsplit=1)[0]
    is_undone = len(row.paths) <= _FEW_FILES and not lost.isdisjoint(identifiers(decided))
    return 0.5 if is_undone else 0


def _with_folders(path: str) -> Iterator[PurePosixPath]:
    yield PurePosixPath(path)
    yield from PurePosixPath(path).parents


def superseded(transaction: VaultTransaction, cited: Iterable[str]) -> list[StoredRow]:
    is_cited = rows.c.public_id == func.any(list(cited))
    return find_rows(transaction, is_cited, rows.c.superseded_by.is_not(None), order=())
