"""The rows that stand around a row."""

import math
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import func, or_, select

from becki_core.model.kinds import LIVE, Kind, SourceKind
from becki_server.database.transactions import VaultTransaction
from becki_server.language.names.entity import Entity, EntityKind, key_of
from becki_server.recall.filters import Condition, is_entry
from becki_server.recall.same_wording import Wording
from becki_server.vault.entities import COMMON_FROM, companions, entries_with, mention_counts
from becki_server.vault.indexes import index_size
from becki_server.vault.labels import Label
from becki_server.vault.pointers import labels_on, rows_pointing_at, sources_called
from becki_server.vault.rows import StoredRow, find_rows, load_rows, status_now
from becki_server.vault.sources import find_sources
from becki_server.vault.tables import links, rows, sources

_MOST_OF_A_SORT = 20
_MOST_KINDRED = 5
_ENTRIES_PER_ENTITY = 40
_MOST_COMPANIONS = 5
_STRONG = 0.5
_ELSEWHERE_WORTH = 0.7
_SMALLEST_VAULT = 100
# As much as one entity in common that a fifth of the rows have.
_LEAST_KINSHIP = math.log(5)


def related_rows(transaction: VaultTransaction, row: StoredRow) -> list[StoredRow]:
    """Linked rows; and for a row from a source, what that points at and what else it holds."""
    linked = select(links.c.target).where(links.c.row == row.id)
    linking = select(links.c.row).where(links.c.target == row.id)
    sorts: list[Condition] = [rows.c.id.in_(linked.union(linking))]
    for source in find_sources(transaction, sources.c.id == row.source) if row.source else ():
        names = labels_on(transaction, [row.passage or row.id], Label.LINK)
        targets = func.any(sources_called(transaction, names, source))
        pointing = func.any(rows_pointing_at(transaction, source, Label.LINK))
        # A linked note's tasks are its own affair; what a reverted commit decided is the point.
        telling = is_entry if source.kind == SourceKind.COMMIT else rows.c.kind == Kind.DECISION
        sorts += [
            (rows.c.source == targets) & or_(telling, rows.c.position == 0),
            or_(rows.c.id == pointing, (rows.c.passage == pointing) & telling),
            (rows.c.source == row.source) & or_(is_entry, rows.c.id == row.passage),
        ]
    related: dict[int, StoredRow] = {}
    for sort in sorts:
        found = find_rows(transaction, sort, rows.c.id != row.id, limit=_MOST_OF_A_SORT)
        related |= {other.id: other for other in found}
    return list(related.values())


def kindred_rows(
    transaction: VaultTransaction,
    row: StoredRow,
    entities: Sequence[Entity],
    shown: Sequence[StoredRow],
) -> list[StoredRow]:
    """A few other entries that share its rare entities, or have what mostly goes with them."""
    # Who said it is not what it is about.
    said_by = {key_of(name) for name in (row.speaker, row.source_author) if name}
    subjects = [entity for entity in entities if entity.key not in said_by]
    scores = _kinship(transaction, row, subjects) if subjects else {}
    taken = {row.id, *(other.id for other in shown)}
    best = sorted(scores.keys() - taken, key=scores.__getitem__, reverse=True)
    kindred: list[StoredRow] = []
    said = [Wording.of(other) for other in (row, *shown)]
    for other in load_rows(transaction, best[: 4 * _MOST_KINDRED]):
        own = Wording.of(other)
        has_sibling = other.source and any(other.source == kept.source for kept in kindred)
        if not (has_sibling or any(map(own.repeats, said))):
            kindred.append(other)
            said.append(own)
    return kindred[:_MOST_KINDRED]


def _kinship(
    transaction: VaultTransaction, row: StoredRow, subjects: Sequence[Entity]
) -> dict[int, tuple[bool, float, int]]:
    """For each entry that is near enough: whether it is live, how near, and how new."""
    counts = mention_counts(transaction, (entity.key for entity in subjects))
    rare = [entity for entity in subjects if counts[entity.key] < COMMON_FROM]
    ties = [(entity, 1.0) for entity in rare]
    ties += [tie for tie in companions(transaction, rare, _MOST_COMPANIONS) if tie[1] >= _STRONG]
    counts |= mention_counts(transaction, {entity.key for entity, _ in ties} - counts.keys())
    # A nearly empty vault cannot tell rare from common, so it is read as one of some size.
    size = min(max(index_size(transaction)[0], _SMALLEST_VAULT), COMMON_FROM)
    having = entries_with(transaction, [entity for entity, _ in ties], _ENTRIES_PER_ENTITY)
    states = select(rows.c.id, rows.c.project, status_now.in_(LIVE))
    named = rows.c.id == func.any([other for found in having.values() for other in found])
    state_of = {other: state for other, *state in transaction.execute(states.where(named))}
    scores: defaultdict[int, float] = defaultdict(float)
    for entity, tie in ties:
        weight = tie * max(math.log(size / max(counts[entity.key], len(having[entity]), 1)), 0)
        for other in having[entity] & state_of.keys():
            project = state_of[other][0]
            if project == row.project or not (project and row.project):
                scores[other] += weight
            # Each repository has a README.md of its own.
            elif entity.kind != EntityKind.FILE:
                scores[other] += weight * _ELSEWHERE_WORTH
    return {
        other: (state_of[other][1], score, other)
        for other, score in scores.items()
        if score >= _LEAST_KINSHIP
    }
