"""A short log for each user of what their agents wrote and were given. It holds ids, never text."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, cast

from sqlalchemy import delete, func, select, text, update

from becki_core.model.activity import Day, Deed, Event
from becki_core.model.times import timestamp
from becki_server.database.ids import new_id
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.entries import Author
from becki_server.vault.rows import NEWEST_FIRST, without_empty
from becki_server.vault.tables import projects, rows, sources
from becki_server.vault.usage_tables import activity, activity_days

EVENTS_KEPT = 500
DAYS_KEPT = 30
_ROWS_NAMED = 50
_SOURCES_NAMED = 10
# Captures that follow each other so closely are one event.
_ONE_CAPTURE = timedelta(hours=1)

# An answer waits for this log neither on the disk nor for long on a lock.
_UNIMPORTANT = text("set local synchronous_commit = off; set local lock_timeout = '1s'")
# It also makes a user's calls take turns, so that each trims what the last has left.
_COUNT = text("""
    insert into activity_days as days (vault, user_id, day, reads, writes)
    values (:vault, :user, :day, :reads, 1 - :reads)
    on conflict (vault, user_id, day)
    do update set reads = days.reads + excluded.reads, writes = days.writes + excluded.writes
""")
# Room is made at the cost of the agent that has most, so that none can push out another's.
# Its parts do not see each other's work, so one fewer is kept than there will be.
_LOG = text(f"""
    with trimmed as (
        delete from activity where user_id = :user and at = any(array(
            select at from activity where user_id = :user
            order by row_number() over (partition by agent order by at desc), at desc
            offset {EVENTS_KEPT - 1}
        ))
    )
    insert into activity (
        vault, user_id, at, public_id, agent, tool, action,
        verdict, count, row_ids, project, source_kind
    ) values (
        :vault, :user, clock_timestamp(), :public_id, :agent, :tool, :action,
        :verdict, :count, :row_ids, :project, :source_kind
    ) on conflict do nothing
""")


@dataclass(frozen=True)
class Trace:
    """What one call did: to rows, or for a capture to new sources."""

    deed: Deed
    row_ids: Sequence[str] = ()
    verdict: str | None = None
    sources: Sequence[int] = ()


def log_trace(
    transaction: VaultTransaction, author: Author, today: date, tool: str, trace: Trace
) -> None:
    """In a transaction of its own. It takes no lock that a write of memory holds."""
    transaction.execute(_UNIMPORTANT)
    event: dict[str, Any] = {"vault": transaction.vault, "user": author.user_id}
    event |= {"agent": author.agent, "tool": tool, "action": trace.deed, "verdict": trace.verdict}
    event |= {"day": today, "reads": int(trace.deed == Deed.READ)}
    if trace.deed == Deed.CAPTURED:
        new = _unsummed_captures(transaction, author, trace.sources)
    else:
        ids = list(dict.fromkeys(trace.row_ids))
        new = [
            {"count": len(ids), "row_ids": ids[:_ROWS_NAMED], "project": None, "source_kind": None}
        ]
    for details in new:
        transaction.execute(_COUNT, event)
        transaction.execute(_LOG, event | details | {"public_id": new_id("a")})


def _unsummed_captures(
    transaction: VaultTransaction, author: Author, ids: Sequence[int]
) -> list[dict[str, Any]]:
    """Those that could not be added to an event of the last hour."""
    alike = sources.c["project", "kind"]
    grouped = select(*alike, func.array_agg(sources.c.id)).where(sources.c.id == func.any(ids))
    new = []
    for project, kind, own in transaction.execute(grouped.group_by(*alike).order_by(*alike)).all():
        firsts = select(rows.c.public_id).where(
            rows.c.source == func.any(own), rows.c.position == 0
        )
        same = (
            activity.c.user_id == author.user_id,
            activity.c.agent.is_not_distinct_from(author.agent),
            activity.c.at > func.now() - _ONE_CAPTURE,
            activity.c.project == project,
            activity.c.source_kind == kind,
        )
        last = transaction.execute(select(activity).where(*same).limit(1).with_for_update()).first()
        named = [*transaction.execute(firsts).scalars(), *(last.row_ids if last else ())]
        newest = select(rows.c.public_id).where(rows.c.public_id == func.any(named))
        named = list(transaction.execute(newest.order_by(*NEWEST_FIRST)).scalars())[:_SOURCES_NAMED]
        if last:
            summed = update(activity).where(*same, activity.c.at == last.at)
            more = {"count": activity.c.count + len(own), "row_ids": named}
            transaction.execute(summed.values(at=func.clock_timestamp(), **more))
        else:
            new.append(
                {"count": len(own), "row_ids": named, "project": project, "source_kind": kind}
            )
    return new


def recent_events(transaction: VaultTransaction, user_id: int, limit: int) -> list[Event]:
    found = transaction.execute(
        select(activity, projects.c.name)
        .outerjoin(projects)
        .where(activity.c.user_id == user_id)
        .order_by(activity.c.at.desc())
        .limit(limit)
    )
    events = []
    for own in found.mappings():
        event = {"id": own["public_id"], "at": timestamp(own["at"])}
        event |= {name: own[name] for name in ("tool", "action", "count", "row_ids")}
        event |= without_empty(**{name: own[name] for name in ("agent", "verdict", "source_kind")})
        events.append(cast(Event, event | without_empty(project=own["name"])))
    return events


def daily_counts(transaction: VaultTransaction, user_id: int, today: date) -> list[Day]:
    found = transaction.execute(select(activity_days).where(activity_days.c.user_id == user_id))
    counts = {own.day: (own.reads, own.writes) for own in found}
    days = []
    for back in reversed(range(DAYS_KEPT)):
        day = today - timedelta(days=back)
        reads, writes = counts.get(day, (0, 0))
        days.append(Day(day=day.isoformat(), reads=reads, writes=writes))
    return days


def prune_activity(transaction: VaultTransaction) -> None:
    oldest = func.now() - timedelta(days=DAYS_KEPT)
    transaction.execute(delete(activity_days).where(activity_days.c.day < func.date(oldest)))
    transaction.execute(delete(activity).where(activity.c.at < oldest))
