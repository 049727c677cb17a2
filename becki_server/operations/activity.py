"""What the caller's own agents have written and been given."""

from pydantic import Field
from sqlalchemy import func

from becki_core.model.activity import Activity, Day
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.recall.budget import abridge
from becki_server.vault.activity import EVENTS_KEPT, daily_counts, recent_events
from becki_server.vault.rows import find_rows
from becki_server.vault.tables import rows

_ROW_SIZE = 220


class ActivityArguments(Arguments):
    limit: int = Field(30, ge=1, le=EVENTS_KEPT)
    vault: Name = ""


def activity(call: Call, arguments: ActivityArguments) -> Activity:
    user, parts = call.caller.user, call.across()
    events, counts = [], []
    for part in parts:
        with part.read() as transaction:
            events += recent_events(transaction, user.id, arguments.limit)
            counts.append(daily_counts(transaction, user.id, user.now().date()))
    events = sorted(events, key=lambda event: event["at"], reverse=True)[: arguments.limit]
    # A read is logged in one vault, whichever others its rows came from.
    named = sorted({row_id for event in events for row_id in event["row_ids"]})
    found = []
    for part in parts if named else ():
        with part.read() as transaction:
            found += find_rows(transaction, rows.c.public_id == func.any(named))
    present = {row.public_id for row in found}
    for event in events:
        event["row_ids"] = [row_id for row_id in event["row_ids"] if row_id in present]
    days = [
        Day(
            day=same[0]["day"],
            reads=sum(own["reads"] for own in same),
            writes=sum(own["writes"] for own in same),
        )
        for same in zip(*counts, strict=True)
    ]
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
    place=Place.DEFAULT,
)
