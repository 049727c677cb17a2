"""The entries in the outbox as rows, for a caller who may see them."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote

from becki_core.client.connection import Connection
from becki_core.client.offline.outbox_items import Item, waiting_entries
from becki_core.client.offline.routing import Whereabouts, route_of_entry
from becki_core.client.offline.tool_arguments import read_arguments
from becki_core.model import headers
from becki_core.model.kinds import LIFETIMES, Kind, live_status
from becki_core.model.routes import PERSONAL
from becki_core.model.rules import Rules
from becki_core.model.text import normalise
from becki_core.model.times import timestamp

Json = dict[str, Any]


def queued_rows(connection: Connection, rules: Rules, unsealed: Collection[str]) -> list[Json]:
    """`unsealed` are the vaults that are known to be so. Each row names the one it is bound for."""
    here = Whereabouts.of(connection.labels())
    inside, open_to_all = here.seal(rules), {PERSONAL, *map(normalise, unsealed)}
    rows = []
    for item in waiting_entries(connection.settings.home, connection.destination):
        said, there = read_arguments("becki_ingest", item.body), Whereabouts.of(item.labels)
        route = item.routed_by or route_of_entry(rules, item.labels, said)
        bound = said.get("vault") or (route.vault if route else PERSONAL)
        vault = normalise(bound)
        is_open = (not route.sealed if route else vault in open_to_all) and not there.seal(rules)
        # The rule may have been sealed since, or this machine may never have had the rules.
        is_open &= bool(rules.stamp) and not any(
            own.sealed and normalise(own.vault) == vault for own in rules.routes
        )
        if connection.opens_seals:
            is_shown = True
        elif there == here:
            # The user in person can write from here to any vault.
            is_own = not item.labels.get(headers.SEALS) or vault == normalise(inside or PERSONAL)
            is_shown = is_own or (is_open and not inside)
        else:
            is_shown = is_open and (not inside or is_preference(said))
        if is_shown:
            rows.append(_row(item, said, None if vault == PERSONAL else bound))
    return rows


def is_preference(row: Json) -> bool:
    """Of the user's, and of no project: all that is seen on both sides of a seal."""
    return bool(row["kind"] == Kind.PREFERENCE and "project" not in row)


def _row(item: Item, said: Json, vault: str | None) -> Json:
    kind, at = said["kind"], datetime.fromtimestamp(item.queued_at, UTC)
    own_project = Whereabouts.of(item.labels).project
    agent = unquote(item.labels[headers.AGENT])
    row = {
        "row_id": f"queued_{item.id}",
        "project": own_project and kind != Kind.PREFERENCE and own_project.name,
        "status": live_status(kind),
        "occurred_at": timestamp(at),
        "expires_at": kind in LIFETIMES and timestamp(at + LIFETIMES[kind]),
        "origin": {"user": "me"} | ({"agent": agent} if agent else {}),
        **said,
        "vault": vault,
        "related_to": None,
    }
    return {name: value for name, value in row.items() if value}
