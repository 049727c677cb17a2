"""Questions that a list answers better than a search: by kind, time, person, path or commit."""

from collections.abc import Sequence

from sqlalchemy import func, or_, select

from becki_core.model.kinds import LIVE, TASK_KINDS, Kind, SourceKind
from becki_server.accounts.caller import User
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.filters import (
    Condition,
    is_entry,
    is_event,
    may_be_due,
    mentions,
    owned_by,
)
from becki_server.recall.question import Question
from becki_server.recall.slots import Lineage, fill_slots
from becki_server.vault.labels import Label
from becki_server.vault.rows import NEWEST_FIRST, StoredRow, find_rows, status_now
from becki_server.vault.tables import labels, rows, source_aliases

_FEW_FILES = 8
_MOST_HASHES = 8


def newest(
    transaction: VaultTransaction,
    question: Question,
    user: User,
    conditions: Sequence[Condition],
    limit: int,
) -> list[StoredRow]:
    """For a question with no topic: live entries of its kinds, or else all that happened."""
    wanted = [*conditions, *_asked_for(question, user)]
    if question.kinds:
        wanted.append(rows.c.kind.in_(question.kinds))
    found = find_rows(transaction, *wanted, is_entry, limit=limit)
    found += find_rows(transaction, *wanted, is_event, limit=limit)
    return fill_slots(found, Lineage(transaction, found), limit)


def named_outright(
    transaction: VaultTransaction,
    question: Question,
    user: User,
    conditions: Sequence[Condition],
    limit: int,
) -> list[StoredRow]:
    """The commits whose hashes it gives, or the open items and dead ends on its topic."""
    if hashes := sorted(question.specifics.hashes)[:_MOST_HASHES]:
        commits = select(source_aliases.c.source).where(
            source_aliases.c.kind == SourceKind.COMMIT,
            or_(*(func.starts_with(source_aliases.c.ref, own) for own in hashes)),
        )
        is_theirs = rows.c.source.in_(commits) & (rows.c.position == 0)
        return find_rows(transaction, *conditions, is_theirs, limit=limit)
    if not question.items_about:
        return []
    return find_rows(
        transaction,
        *conditions,
        *items_asked_for(question, user),
        mentions(question.items_about),
        order=[rows.c.inferred, *NEWEST_FIRST],
        limit=limit,
    )


def touching(
    transaction: VaultTransaction, conditions: Sequence[Condition], limit: int
) -> list[StoredRow]:
    """The live decisions and dead ends that pass a filter by path: stated, narrow and new first."""
    files = select(func.count()).where(labels.c.row == rows.c.id, labels.c.kind == Label.PATH)
    return find_rows(
        transaction,
        *conditions,
        rows.c.kind.in_([Kind.DECISION, Kind.DEAD_END]),
        status_now.in_(LIVE),
        order=[rows.c.inferred, files.scalar_subquery() > _FEW_FILES, *NEWEST_FIRST],
        limit=limit,
    )


def items_asked_for(question: Question, user: User) -> list[Condition]:
    kinds = question.kinds & {*TASK_KINDS, Kind.DEAD_END}
    return [rows.c.kind.in_(kinds), *_asked_for(question, user)]


def _asked_for(question: Question, user: User) -> list[Condition]:
    wanted: list[Condition] = [status_now.in_(LIVE)]
    if question.due_before:
        wanted += [rows.c.due < question.due_before, may_be_due]
    if question.promiser:
        wanted.append(owned_by(question.promiser, user))
    return wanted
