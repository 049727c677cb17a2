"""becki_list: entries by their fields, newest first."""

from typing import Annotated, NotRequired

from pydantic import Field, WithJsonSchema
from sqlalchemy import func, select
from typing_extensions import TypedDict

from becki_core.model.kinds import LIVE, Status
from becki_core.model.rows import Row
from becki_server.accounts.caller import Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.operations.arguments import (
    Kinds,
    Name,
    Scoped,
    Since,
    Tags,
    Until,
    listed,
    one_of,
    read_due,
    read_time,
)
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.operations.recalling.paging import newest_page, older_than
from becki_server.recall import filters
from becki_server.recall.budget import LISTED_SIZE, abridge
from becki_server.vault.entities import about
from becki_server.vault.rows import find_rows
from becki_server.vault.tables import rows

_ALL = "all"
_STATUSES = (*Status, _ALL)

Statuses = Annotated[
    list[Annotated[str, one_of("status", _STATUSES)]],
    listed,
    WithJsonSchema({"type": "string", "enum": list(_STATUSES)}),
]


class ListArguments(Scoped):
    kinds: Kinds = Field(default_factory=list)
    status: Statuses = Field(default_factory=list, description="Default: open and current.")
    tags: Tags = Field(default_factory=list)
    entity: Name = Field("", description="A person, service, library or file that it names.")
    owner: Name = Field("", description='A name, or "me".')
    since: Since = ""
    until: Until = ""
    due_before: Name = Field("", description="Due on or before this date.")
    limit: int = Field(20, ge=1, le=200)
    cursor: Name = ""


class ListReply(TypedDict):
    rows: list[Row]
    total: int
    next_cursor: NotRequired[str]


def list_entries(call: Call, arguments: ListArguments) -> ListReply:
    found, total = [], 0
    for part in call.across(arguments.project):
        with part.read() as transaction:
            conditions = listed_by(part, transaction, arguments)
            total += count_rows(transaction, conditions)
            conditions += older_than(rows, arguments.cursor, part.rank)
            own = find_rows(transaction, *conditions, limit=arguments.limit + 1)
        found += [(part.rank, row) for row in own]
    page, cursor = newest_page(found, arguments.limit)
    reply = ListReply(rows=[abridge(row, LISTED_SIZE) for _, row in page], total=total)
    if cursor:
        reply["next_cursor"] = cursor
    call.gave(reply["rows"])
    return reply


def count_rows(transaction: VaultTransaction, conditions: list[filters.Condition]) -> int:
    counted = select(func.count()).select_from(rows).where(*conditions)
    return int(transaction.execute(counted).scalar_one())


def listed_by(
    call: Call, transaction: VaultTransaction, arguments: ListArguments
) -> list[filters.Condition]:
    user = call.caller.user
    conditions = filters.matching(
        project=call.named_project(transaction, arguments.project),
        kinds=arguments.kinds,
        tags=arguments.tags,
        since=read_time("since", arguments.since, user.zone),
        until=read_time("until", arguments.until, user.zone, whole_day=True),
    )
    if not arguments.kinds:
        conditions.append(filters.is_entry)
    if _ALL not in arguments.status:
        conditions.append(filters.has_status(arguments.status or LIVE))
    if arguments.entity:
        conditions.append(about(arguments.entity))
    if arguments.owner:
        conditions.append(filters.owned_by(arguments.owner, user))
    if due := read_due("due_before", arguments.due_before, user.now()):
        conditions += [rows.c.due <= due, filters.may_be_due]
    return conditions


LIST = Operation(
    name="becki_list",
    title="List entries",
    description=(
        "List entries by kind, status, owner, date or tag, newest first. Call it when you need all"
        " of something, such as every open commitment or this month's decisions. To answer a"
        " question, use becki_context."
    ),
    arguments=ListArguments,
    reply=ListReply,
    scope=Scope.READ,
    perform=list_entries,
)
