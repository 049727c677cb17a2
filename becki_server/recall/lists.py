"""Questions that a list answers better than a search: by kind, time, person, path or commit."""

from collections.abc import Sequence

from sqlalchemy import false, func, or_, select

from becki_core.model.kinds import LIVE, TASK_KINDS, Kind, SourceKind, Status
from becki_core.model.projects import ProjectIdentity
from becki_server.accounts.caller import User
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.filters import (
    Condition,
    has_status,
    is_entry,
    is_event,
    may_be_due,
    mentions,
    owned_by,
)
from becki_server.recall.question import Question
from becki_server.recall.slots import Lineage, fill_slots
from becki_server.vault.labels import Label
from becki_server.vault.projects import find_project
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
    wanted = [*conditions, *asked_for(question, user)]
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
    if not (question.wants_items or (question.kinds and len(question.topic.split()) == 1)):
        return []
    ways = [mentions(question.topic)] if question.wants_items else []
    # "What is open in infra?"
    if not question.wants_reason and (
        project := find_project(transaction, ProjectIdentity(question.topic))
    ):
        ways.append(rows.c.project == project.id)
    wanted = (*conditions, *asked_for(question, user), or_(false(), *ways))
    order = [rows.c.inferred, *NEWEST_FIRST]
    return find_rows(transaction, *wanted, order=order, limit=limit) if ways else []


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


def asked_for(question: Question, user: User) -> list[Condition]:
    """Its kinds and their state, owner and day."""
    tasks = question.tasks
    wanted = [has_status([Status.RESOLVED] if tasks.are_done else LIVE)]
    if question.kinds:
        wanted.append(rows.c.kind.in_(question.kinds))
    if tasks.due:
        wanted += [rows.c.due >= tasks.due[0], rows.c.due < tasks.due[1], may_be_due]
    if tasks.owner:
        wanted.append(owned_by(tasks.owner, user))
    return wanted


def not_ruled_out(question: Question, user: User) -> list[Condition]:
    """For a search. Another's promise is no answer, however alike its words."""
    owner = question.tasks.owner
    if not owner:
        return []
    # Often the name is in the text alone.
    may_be_theirs = rows.c.owner.is_(None) & mentions(owner)
    return [rows.c.kind.not_in(TASK_KINDS) | owned_by(owner, user) | may_be_theirs]
