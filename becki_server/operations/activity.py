"""What the caller's own agents have written and been given."""

from pydantic import Field
from sqlalchemy import func

from becki_core.model.activity import Activity
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.operation import Call, Operation
from becki_server.recall.budget import abridge
from becki_server.vault.activity import daily_counts, recent_events
from becki_server.vault.rows import find_rows
from becki_server.vault.tables import rows

_ROW_SIZE = 220


class ActivityArguments(Arguments):
    limit: int = Field(30, ge=1, le=100)
    vault: Name = ""


def activity(call: Call, arguments: ActivityArguments) -> Activity:
    user = call.caller.user
    with call.read() as transaction:
        events = recent_events(transaction, user.id, arguments.limit)
        days = daily_counts(transaction, user.id, user.now().date())
        named = sorted({row_id for event in events for row_id in event["row_ids"]})
        found = find_rows(transaction, rows.c.public_id == func.any(named)) if named else []
    present = {row.public_id for row in found}
    for event in events:
        event["row_ids"] = [row_id for row_id in event["row_ids"] if row_id in present]
    return Activity(events=events, rows=[abridge(row, _ROW_SIZE) for row in found], days=days)


ACTIVITY = Operation(
    name="activity",
    title="Recent activity",
    description=(
        "What the user's agents wrote and which rows they were given, newest first, and how often"
        " on each of the last 30 days."
    ),
    arguments=ActivityArguments,
    reply=Activity,
    scope=Scope.READ,
    perform=activity,
)
