"""Calling a tool, for the proxy and the commands alike, with or without the server."""

from contextlib import suppress
from typing import Any

from becki_core.client.background import wake_agent
from becki_core.client.connection import Connection, encode
from becki_core.client.offline.answers import answer_offline
from becki_core.client.offline.mirror_store import drop_forgotten
from becki_core.client.offline.outbox import Queued, catch_up, send_or_queue
from becki_core.client.offline.outbox_items import INGEST
from becki_core.client.offline.tool_arguments import read_arguments
from becki_core.client.rules import fetch_rules, known_rules, refresh_rules, refusal_of_entry
from becki_core.model.errors import BeckiError, ConflictError, UnauthorizedError, UnavailableError
from becki_core.model.own_output import strip_own_output

Json = dict[str, Any]


def call_tool(connection: Connection, name: str, arguments: Json) -> Json:
    """The arguments come as the caller gave them. Those that are None are left out."""
    if name == "becki_guard":
        from becki_core.client.guard import guard_tool

        return guard_tool(connection, arguments)
    prepared = _prepare(connection, arguments)
    if name == "becki_ingest":
        return _ingest(connection, prepared)
    if name == "becki_write_page" and (reason := _refusal(connection, prepared)):
        raise ConflictError(reason, "The page was not written. Tell the user.")
    if name == "becki_context":
        return _context(connection, f"tools/{name}", prepared)
    reply = _call(connection, f"tools/{name}", prepared)
    if name == "becki_forget":
        # The agent's next sync does the same, and reports what keeps it from doing so.
        with suppress(BeckiError):
            drop_forgotten(connection.settings.home, reply.get("forgotten", []))
    return reply


def peek(connection: Connection, arguments: Json) -> Json:
    return _context(connection, "peek", _prepare(connection, arguments))


def _prepare(connection: Connection, arguments: Json) -> Json:
    return connection.prepare({key: value for key, value in arguments.items() if value is not None})


def _call(connection: Connection, route: str, prepared: Json, has_fallback: bool = False) -> Json:
    # So that it finds what was queued. Any other failure the call meets and reports by itself.
    try:
        catch_up(connection)
    except UnavailableError:
        if has_fallback:
            raise
    except BeckiError:
        pass
    path = f"/api/v1/{route}"
    return dict(connection.send("POST", path, prepared, has_fallback=has_fallback).body)


def _context(connection: Connection, route: str, prepared: Json) -> Json:
    try:
        return _call(connection, route, prepared, has_fallback=True)
    except UnavailableError:
        answer = answer_offline(connection, read_arguments("becki_context", prepared))
        if answer is None:
            raise
        return answer


def _ingest(connection: Connection, prepared: Json) -> Json:
    encode(prepared)
    read = read_arguments("becki_ingest", prepared)
    if not strip_own_output(read["content"]):
        return {"status": "ignored", "note": "This is Becki's own output."}
    if reason := _refusal(connection, read):
        return {"status": "ignored", "note": reason}
    outcome = send_or_queue(connection, INGEST, prepared)
    if not isinstance(outcome, Queued):
        return outcome
    # It is safe in the outbox, and the next call sends it if no agent does.
    with suppress(BeckiError, OSError):
        wake_agent(connection.settings)
    return {"status": "queued", "note": _queued_note(outcome.failure)}


def _refusal(connection: Connection, read: Json) -> str | None:
    home = connection.settings.home
    reason = refusal_of_entry(known_rules(home), connection, read)
    with suppress(BeckiError):
        # The copy may be stale. But the server's rules are, while a change to them is queued.
        if reason and catch_up(connection):
            is_guest = (login := connection.login) and login.is_guest
            fresh = fetch_rules(connection) if is_guest else refresh_rules(connection, home)
            return refusal_of_entry(fresh, connection, read)
    return reason


def _queued_note(failure: BeckiError | None) -> str:
    kept = "It is kept on this machine, and will be sent"
    if failure is None:
        return f"{kept} after the items that wait before it."
    if isinstance(failure, UnauthorizedError):
        return f"{failure.cause} {kept} once you sign in again with `becki login`."
    return f"{failure.cause} {kept} when the server is back; `becki status` says more."
