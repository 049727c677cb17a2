"""The outbox as the user is shown it."""

from datetime import UTC, datetime
from itertools import islice

from becki_core.client.api import Json
from becki_core.client.connection import Connection
from becki_core.client.outbox_items import INGEST, Item, all_items
from becki_core.client.tool_arguments import timestamp


def list_outbox(connection: Connection, most: int | None = None) -> list[Json]:
    """Oldest first. Each one's `state` is waiting, parked or elsewhere."""
    present = connection.destination
    return [_describe(own, present) for own in islice(all_items(connection.settings.home), most)]


def _describe(item: Item, present: str) -> Json:
    state = "parked" if item.problem else "waiting" if item.destination == present else "elsewhere"
    described = {
        "id": item.id,
        "state": state,
        "server": item.destination,
        "route": item.route,
        "queued_at": timestamp(datetime.fromtimestamp(item.queued_at, UTC)),
        "project": item.body.get("project"),
        "arguments": item.body if item.route == INGEST else None,
        "problem": item.problem,
    }
    return {name: value for name, value in described.items() if value}
