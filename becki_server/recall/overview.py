"""What the vault holds, in numbers."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import func, select
from typing_extensions import TypedDict

from becki_core.model.kinds import LIVE
from becki_server.accounts.caller import User
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.filters import Condition, is_entry
from becki_server.vault.rows import status_now
from becki_server.vault.tables import projects, rows, sources

_PROJECTS_NAMED = 12


class Overview(TypedDict):
    user: str
    # The most recently active ones.
    projects: list[str]
    project_count: int
    # Live entries and sources, counted by kind.
    entries: dict[str, int]
    sources: dict[str, int]


def overview(
    transaction: VaultTransaction, user: User, conditions: Sequence[Condition] = ()
) -> Overview:
    entries = select(rows.c.kind, func.count()).where(is_entry, status_now.in_(LIVE), *conditions)
    evidence = select(sources.c.kind, func.count())
    latest = select(func.max(rows.c.occurred_at)).where(
        rows.c.project == projects.c.id, *conditions
    )
    named = select(projects.c.name).order_by(latest.scalar_subquery().desc().nulls_last())
    if conditions:
        evidence = evidence.where(sources.c.id.in_(select(rows.c.source).where(*conditions)))
        named = named.where(latest.scalar_subquery().is_not(None))
    names = transaction.execute(named).scalars().all()
    return Overview(
        user=user.names[0] if user.names else user.login,
        projects=list(names[:_PROJECTS_NAMED]),
        project_count=len(names),
        entries=dict(transaction.execute(entries.group_by(rows.c.kind)).all()),
        sources=dict(transaction.execute(evidence.group_by(sources.c.kind)).all()),
    )


def merged_overview(parts: Sequence[Overview]) -> Overview:
    """A project that several vaults have is one, as far as the names given show it."""
    named = [name for part in parts for name in part["projects"]]
    names = list(dict.fromkeys(named))
    return Overview(
        user=parts[0]["user"],
        projects=names[:_PROJECTS_NAMED],
        project_count=sum(part["project_count"] for part in parts) - len(named) + len(names),
        entries=dict(sum((Counter(part["entries"]) for part in parts), Counter())),
        sources=dict(sum((Counter(part["sources"]) for part in parts), Counter())),
    )
