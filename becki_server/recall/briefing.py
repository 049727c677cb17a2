"""What an agent should know before it starts work."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import zip_longest
from typing import Any

from sqlalchemy import ColumnElement, or_, select
from typing_extensions import TypedDict

from becki_core.model.kinds import LIVE, TASK_KINDS, Kind
from becki_core.model.rows import Row
from becki_server.accounts.caller import Caller
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.budget import abridge, cost
from becki_server.recall.filters import (
    Condition,
    is_entry,
    is_event,
    is_no_history,
    may_be_due,
    owned_by,
)
from becki_server.recall.handoff import last_turns
from becki_server.recall.recipients import reaches
from becki_server.vault.rows import NEWEST_FIRST, StoredRow, find_rows, status_now
from becki_server.vault.tables import rows

_ROWS_PER_SECTION = 12
_RECENT_ROWS = 3
_LAST_TURNS = 2
_TEXT_SIZE = 220
_DUE_SOON = timedelta(days=7)

RECENT = "Recent work"
_STOPPED = "Where you stopped in"


class Section(TypedDict):
    title: str
    rows: list[Row]


def gather_briefing(
    transaction: VaultTransaction,
    caller: Caller,
    conditions: Sequence[Condition],
    favoured_project: int | None,
) -> dict[str, list[StoredRow]]:
    """Each section's live rows, the most telling first. No row is in two sections."""
    own_task = [
        rows.c.kind.in_(TASK_KINDS),
        owned_by("me", caller.user),
        may_be_due,
        is_no_history,
    ]
    soon = (caller.user.now() + _DUE_SOON).date()
    elsewhere = [rows.c.project.is_distinct_from(favoured_project)] if favoured_project else []
    telling = [*elsewhere, rows.c.inferred, *NEWEST_FIRST]
    plan: dict[str, tuple[list[Condition], list[ColumnElement[Any]]]] = {
        "Preferences": ([rows.c.kind == Kind.PREFERENCE], telling),
        "Messages": (_messages_for(transaction, caller), telling),
        "Pinned": ([is_entry, rows.c.pinned], telling),
        "Due": ([*own_task, rows.c.due <= soon], [rows.c.due, *NEWEST_FIRST]),
        "Open": (own_task, telling),
        "Decisions": ([rows.c.kind == Kind.DECISION], telling),
        "Dead ends": ([rows.c.kind == Kind.DEAD_END], telling),
        "Facts and insights": ([rows.c.kind.in_([Kind.FACT, Kind.INSIGHT])], telling),
        RECENT: ([is_event], [*elsewhere, *NEWEST_FIRST]),
    }
    # In a project that the vault does not know yet, another project's conversation would mislead.
    in_own = rows.c.project.in_([favoured_project] if favoured_project else [])
    here = [in_own] if caller.project and not conditions else []
    turns = last_turns(transaction, caller.user.id, [*conditions, *here], _LAST_TURNS)
    sections = {f"{_STOPPED} {turns[0].source_author or 'a conversation'}": turns} if turns else {}
    taken = {turn.id for turn in turns}
    for title, (wanted, order) in plan.items():
        sections[title] = find_rows(
            transaction,
            *conditions,
            *wanted,
            status_now.in_(LIVE),
            rows.c.id.not_in(taken),
            order=order,
            limit=_RECENT_ROWS if title == RECENT else _ROWS_PER_SECTION,
        )
        taken |= {own for row in sections[title] for own in (row.id, row.passage) if own}
    return sections


def _messages_for(transaction: VaultTransaction, caller: Caller) -> list[Condition]:
    is_message = rows.c.kind == Kind.MESSAGE
    addressed = select(rows.c.recipient).where(is_message, status_now.in_(LIVE)).distinct()
    recipients = filter(None, transaction.execute(addressed).scalars())
    own = [name for name in recipients if reaches(name, caller.agent or "")]
    return [is_message, or_(rows.c.recipient.is_(None), rows.c.recipient.in_(own))]


def in_turns(sections: dict[str, list[StoredRow]]) -> list[tuple[str, StoredRow]]:
    """Every section's first row, then every section's second: none crowds out the rest."""
    titled = ([(title, row) for row in found] for title, found in sections.items())
    return [pair for turn in zip_longest(*titled) for pair in turn if pair]


def fit_briefing(sections: dict[str, list[StoredRow]], room: int) -> list[Section]:
    fitted = {title: Section(title=title, rows=[]) for title in sections}
    for title, row in in_turns(sections):
        shown = abridge(row, _TEXT_SIZE)
        # A commit's files would take the room of another decision.
        if row.source and shown.pop("paths", None):
            shown["truncated"] = True
        needed = cost(shown) + (0 if fitted[title]["rows"] else cost(fitted[title]))
        if needed <= room:
            fitted[title]["rows"].append(shown)
            room -= needed
    for title, section in fitted.items():
        # The last turn has the first claim to room, and is read last.
        if title.startswith(_STOPPED):
            section["rows"].reverse()
    return [section for section in fitted.values() if section["rows"]]
