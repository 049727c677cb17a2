"""The outbox as the user is shown it."""

from datetime import UTC, datetime
from itertools import islice

from becki_core.client.api import Json
from becki_core.client.connection import Connection
from becki_core.client.offline.outbox_items import INGEST, Item, all_items
from becki_core.client.offline.routing import Whereabouts
from becki_core.client.rules import known_rules
from becki_core.model import headers
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rules import Rules
from becki_core.model.text import normalise
from becki_core.model.times import timestamp


def list_outbox(connection: Connection, most: int | None = None) -> list[Json]:
    """Oldest first. Each one's `state` is waiting, parked or elsewhere.

    One that lies across a seal from the caller is `withheld`, and comes without its words.
    """
    home, present = connection.settings.home, connection.destination
    rules, here = known_rules(home), Whereabouts.of(connection.labels())
    return [
        _describe(own, present, connection.opens_seals or _is_on_this_side(own, here, rules))
        for own in islice(all_items(home), most)
    ]


def _is_on_this_side(item: Item, here: Whereabouts, rules: Rules) -> bool:
    if item.route == INGEST:
        there, route = Whereabouts.of(item.labels), item.routed_by
        # Whatever has become of its rule.
        if there == here and not item.labels.get(headers.SEALS):
            return True
    else:
        there, route = Whereabouts(ProjectIdentity(item.body.get("project") or "")), None
    bound = normalise(str(item.body.get("vault") or (route.vault if route else "")))
    known = [*rules.routes, *([route] if route else [])]
    sealed = (own.vault for own in known if own.sealed and normalise(own.vault) == bound)
    return next(sealed, there.seal(rules)) == here.seal(rules)


def _describe(item: Item, present: str, is_shown: bool) -> Json:
    state = "parked" if item.problem else "waiting" if item.destination == present else "elsewhere"
    described: Json = {
        "id": item.id,
        "state": state,
        "server": item.destination,
        "route": item.route,
        "queued_at": timestamp(datetime.fromtimestamp(item.queued_at, UTC)),
    }
    words = {
        "project": item.body.get("project"),
        "arguments": item.body if item.route == INGEST else None,
        "problem": item.problem,
    }
    described |= words if is_shown else {"withheld": True}
    return {name: value for name, value in described.items() if value}
