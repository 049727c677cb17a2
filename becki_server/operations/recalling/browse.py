"""What a person leafs through: entries a page at a time, the ledger, and the projects' names."""

from datetime import date
from typing import NotRequired

from pydantic import Field
from sqlalchemy import literal, tuple_
from typing_extensions import TypedDict

from becki_core.model.kinds import TASK_KINDS, Status
from becki_core.model.rows import Row
from becki_server.accounts.caller import Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.operations.arguments import Arguments, Name, Paths
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.operations.recalling.list_entries import ListArguments, count_rows, listed_by
from becki_server.operations.recalling.paging import (
    newest_page,
    older_than,
    read_time_cursor,
    time_cursor,
    unknown_cursor,
)
from becki_server.recall import filters
from becki_server.recall.budget import LISTED_SIZE, abridge
from becki_server.vault.projects import all_projects
from becki_server.vault.rows import NEWEST_FIRST, StoredRow, find_rows
from becki_server.vault.tables import rows

_BY_DUE = (rows.c.due, rows.c.occurred_at, rows.c.id)
# In the cursor of a ledger's page that ends on an item with a date.
_AFTER_DAY = "."


class BrowseArguments(ListArguments):
    words: Name = Field("", description="All of them must occur. The last may be unfinished.")
    paths: Paths = Field(default_factory=list, description="About these files or folders.")
    ledger: bool = Field(
        False, description="Only open commitments and open loops, the earliest due first."
    )


class BrowseReply(TypedDict):
    rows: list[Row]
    next_cursor: NotRequired[str]


def browse(call: Call, arguments: BrowseArguments) -> BrowseReply:
    found = [
        (part.rank, row)
        for part in call.across(arguments.project)
        for row in _next_rows(part, arguments)
    ]
    dated = sorted(
        (own for own in found if arguments.ledger and own[1].due),
        key=lambda own: (own[1].due, own[1].occurred_at, own[0], own[1].id),
    )
    others, _ = newest_page(found, len(found))
    ordered = [*dated, *(own for own in others if not (arguments.ledger and own[1].due))]
    page = ordered[: arguments.limit]
    reply = BrowseReply(rows=[abridge(row, LISTED_SIZE) for _, row in page])
    if len(found) > len(page):
        rank, last = page[-1]
        day = f"{last.due}{_AFTER_DAY}" if arguments.ledger and last.due else ""
        reply["next_cursor"] = day + time_cursor(rank, last)
    call.gave(reply["rows"])
    return reply


def _next_rows(call: Call, arguments: BrowseArguments) -> list[StoredRow]:
    cursor, wanted = arguments.cursor, arguments.limit + 1
    with call.read() as transaction:
        conditions = _conditions(call, transaction, arguments)
        found: list[StoredRow] = []
        if arguments.ledger and (not cursor or _AFTER_DAY in cursor):
            dated = (*conditions, rows.c.due.is_not(None), *_due_after(cursor, call.rank))
            found = find_rows(transaction, *dated, order=_BY_DUE, limit=wanted)
            cursor = ""
        if len(found) < wanted:
            rest = [*conditions, *older_than(rows, cursor, call.rank)]
            rest += [rows.c.due.is_(None)] if arguments.ledger else []
            # Those have no date, but naming it lets Postgres walk the same index backwards.
            order = [own.desc() for own in _BY_DUE] if arguments.ledger else NEWEST_FIRST
            found += find_rows(transaction, *rest, order=order, limit=wanted - len(found))
    return found


class CountReply(TypedDict):
    total: int


def count(call: Call, arguments: BrowseArguments) -> CountReply:
    total = 0
    for part in call.across(arguments.project):
        with part.read() as transaction:
            total += count_rows(transaction, _conditions(part, transaction, arguments))
    return CountReply(total=total)


def _conditions(
    call: Call, transaction: VaultTransaction, arguments: BrowseArguments
) -> list[filters.Condition]:
    conditions = listed_by(call, transaction, arguments) + filters.matching(paths=arguments.paths)
    if arguments.words:
        conditions.append(filters.has_words(transaction, arguments.words))
    if arguments.ledger:
        conditions += [rows.c.kind.in_(TASK_KINDS), rows.c.status == Status.OPEN]
        conditions += [filters.may_be_due, filters.is_no_history]
    return conditions


def _due_after(cursor: str, rank: int) -> list[filters.Condition]:
    if not cursor:
        return []
    day, _, rest = cursor.partition(_AFTER_DAY)
    try:
        place = (date.fromisoformat(day), *read_time_cursor(rest, rank))
    except ValueError:
        raise unknown_cursor() from None
    return [tuple_(*_BY_DUE) > tuple_(*map(literal, place))]


class ProjectsArguments(Arguments):
    vault: Name = ""


class ProjectsReply(TypedDict):
    projects: list[str]
    # The one that the caller works in, if the vault knows it.
    current: NotRequired[str]
    # The names of the projects in each vault but the personal one.
    vaults: NotRequired[dict[str, list[str]]]


def list_projects(call: Call, _: ProjectsArguments) -> ProjectsReply:
    reply = ProjectsReply(projects=[])
    for part in call.across():
        with part.read() as transaction:
            names = dict(all_projects(transaction))
            own = part.own_project(transaction)
        reply["projects"] = sorted({*reply["projects"], *names.values()}, key=str.casefold)
        if own in names:
            reply.setdefault("current", names[own])
        if not part.membership.personal:
            reply.setdefault("vaults", {})[part.membership.name] = list(names.values())
    return reply


BROWSE = Operation(
    name="entries/list",
    title="A page of entries",
    description="As `becki_list`, and by words, by paths or as a ledger. It does not count them.",
    arguments=BrowseArguments,
    reply=BrowseReply,
    scope=Scope.READ,
    perform=browse,
)

COUNT = Operation(
    name="entries/count",
    title="Count entries",
    description="How many `entries/list` has on all its pages.",
    arguments=BrowseArguments,
    reply=CountReply,
    scope=Scope.READ,
    perform=count,
)

LIST_PROJECTS = Operation(
    name="projects/list",
    title="List the projects",
    description="The name of every project in your vaults, and of the one that you work in.",
    arguments=ProjectsArguments,
    reply=ProjectsReply,
    scope=Scope.READ,
    perform=list_projects,
)
