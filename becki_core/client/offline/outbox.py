"""Writes that outlast the server's absence: queued durably, then sent in order and once."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from becki_core.client.connection import (
    OUTSIDE_SEALS,
    PAST_SEALS,
    Connection,
    destination_of,
    encode,
)
from becki_core.client.credentials import current_login
from becki_core.client.offline import outbox_items as items
from becki_core.client.offline.outbox_items import INGEST, Item
from becki_core.client.offline.routing import route_of_entry
from becki_core.client.offline.tool_arguments import read_arguments
from becki_core.client.rules import fetch_rules, known_rules
from becki_core.model.errors import BeckiError, ForbiddenError, InvalidInputError
from becki_core.model.home import Home
from becki_core.model.kinds import SourceKind
from becki_core.model.settings import Settings

Json = dict[str, Any]

_CATCH_UP_SECONDS = 2
# An item that the server itself fails on so often is the cause, and must not hold up the rest.
_MOST_FAILURES = 8


class Queued(NamedTuple):
    # None if it only stands behind earlier items.
    failure: BeckiError | None


def deliver(connection: Connection, route: str, body: Json) -> Json | None:
    """The reply to a screened write of Becki's own, or None once it is safe in the outbox."""
    outcome = send_or_queue(connection, route, body)
    return None if isinstance(outcome, Queued) else outcome


def send_or_queue(connection: Connection, route: str, body: Json) -> Json | Queued:
    encode(body)  # What is too large to send is refused now, and not parked later.
    home, labels = connection.settings.home, connection.labels()
    labels |= {} if route == INGEST else PAST_SEALS
    item = Item(connection.destination, route, labels, time.time(), body)
    failure = None
    try:
        if catch_up(connection):
            return _post(connection, item, has_fallback=True)
    except BeckiError as error:
        if not is_passing(error):
            raise
        failure = error
    if route == INGEST:
        said = read_arguments("becki_ingest", body)
        item = item._replace(routed_by=route_of_entry(known_rules(home), labels, said))
    items.add(home, item)
    return Queued(failure)


def drain(connection: Connection) -> None:
    """Send all that waits for the present server. Raises the failure that stops it."""
    home = connection.settings.home
    while items.first_waiting(home, connection.destination):
        with _turn(home, seconds=-1):
            _send_first(connection, has_fallback=False)


def catch_up(connection: Connection) -> bool:
    """Drain for a moment. True if nothing waits any more."""
    if not _is_any_waiting(connection):
        return True
    # Or the moment would pass while the local server starts, and a read would overtake a write.
    connection.await_local_server()
    home, deadline = connection.settings.home, time.monotonic() + _CATCH_UP_SECONDS
    while _is_any_waiting(connection):
        if (left := deadline - time.monotonic()) <= 0:
            return False
        with suppress(TimeoutError), _turn(home, left):
            _send_first(connection, has_fallback=True)
    return True


def is_passing(error: BeckiError) -> bool:
    """Whether the same request may succeed later."""
    return error.http_status in (401, 429) or error.http_status >= 500


def outbox_status(home: Home) -> Json:
    """`elsewhere` counts what waits for a server that this home does not use now."""
    status = {"waiting": 0, "parked": 0, "elsewhere": 0}
    for destination, is_parked, count in items.counts(home):
        is_here = destination == destination_of(current_login(Settings.load()))
        status["parked" if is_parked else "waiting" if is_here else "elsewhere"] += count
    return status


def unpark(connection: Connection, ids: Sequence[int], here: bool = False) -> None:
    """These items, or else all of this server's. `here` hands it the entries of another too.

    It also frees a named one from the vault that it was bound for.
    """
    home, present = connection.settings.home, connection.destination
    chosen = []
    for item in items.named_items(home, ids) if ids else items.all_items(home):
        if here and ids and item.destination == present:
            item = item._replace(routed_by=None)
        if item.destination == present or (here and item.route == INGEST):
            chosen.append(item._replace(destination=present, failures=0, problem=None, body={}))
        elif ids:
            raise InvalidInputError(
                f"Item {item.id} belongs to another server ({item.destination}).",
                "Add --here to store it in this one."
                if item.route == INGEST
                else "Switch back to that server, or drop the item.",
            )
    for item in chosen:
        items.save(home, item)


def _is_any_waiting(connection: Connection) -> bool:
    # A damaged file must not keep a call from a server that is well. `drain` reports it.
    with suppress(BeckiError):
        return items.first_waiting(connection.settings.home, connection.destination) is not None
    return False


@contextmanager
def _turn(home: Home, seconds: float) -> Iterator[None]:
    from filelock import FileLock

    with FileLock(home.folder / "outbox.lock", timeout=seconds, mode=0o600):
        yield


def _send_first(connection: Connection, has_fallback: bool) -> None:
    home = connection.settings.home
    item = items.first_waiting(home, connection.destination)
    if item is None:
        return
    try:
        _require_still_allowed(connection, item)
        _require_same_route(connection, item, has_fallback)
        reply = _post(connection, item, has_fallback)
    except BeckiError as error:
        if error.code == BeckiError.code and not has_fallback:
            item = item._replace(failures=item.failures + 1)
            items.save(home, item)
        if is_passing(error) and item.failures < _MOST_FAILURES:
            raise
        items.save(home, item._replace(problem=str(error)))
        return
    if reply.get("status") == "ignored" and not reply.get("forgotten"):
        items.save(home, item._replace(problem=reply.get("note", "The server ignored it.")))
    else:
        items.remove(home, [item.id])


def _require_still_allowed(connection: Connection, item: Item) -> None:
    """The user may have switched a kind off since it was queued."""
    withheld = set(login.withheld) if (login := connection.login) else set()
    if item.body.get("project") in known_rules(connection.settings.home).code:
        withheld.discard(SourceKind.CODE)
    for source in item.body.get("sources", []):
        if source["kind"] in withheld:
            raise ForbiddenError(
                f"Sources of the kind {source['kind']} are no longer sent to this server.",
                "Switch that on with `becki login --send`, or drop the item.",
            )


def _require_same_route(connection: Connection, item: Item, has_fallback: bool) -> None:
    """A member's rules go when they are removed, and the server would then store it elsewhere."""
    if (rule := item.routed_by) is None:
        return
    present = fetch_rules(connection, has_fallback=has_fallback).routes
    if not any((own.kind, own.value) == (rule.kind, rule.value) for own in present):
        raise ForbiddenError(
            f'It was bound for the vault "{rule.vault}", which you no longer route it to, or are'
            " no longer a member of.",
            f"`becki outbox retry {item.id} --here` stores it where your rules now say.",
        )


def _post(connection: Connection, item: Item, has_fallback: bool) -> Json:
    reply = connection.send(
        "POST",
        f"/api/v1/{item.route}",
        item.body,
        OUTSIDE_SEALS | item.labels,
        has_fallback=has_fallback,
        only_to=item.destination,
        queued_at=item.queued_at if item.id else None,
    )
    return dict(reply.body)
