"""What every face does with an HTTP request: know the caller, read the body, run the operation."""

import asyncio
import ipaddress
import json
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import parse_qs, unquote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse

from becki_core.model import headers, limits
from becki_core.model.errors import (
    BeckiError,
    ForbiddenError,
    InvalidInputError,
    UnauthorizedError,
)
from becki_core.model.projects import ProjectIdentity
from becki_core.model.secrets import blank_secrets
from becki_core.model.text import clean_json, clean_text
from becki_server.accounts.caller import Caller
from becki_server.accounts.tokens import authenticate
from becki_server.api.faults import log_fault
from becki_server.api.metrics import OPERATIONS
from becki_server.database.counters import Limit
from becki_server.oauth.metadata import challenge
from becki_server.operations.call import Services
from becki_server.operations.operation import Operation

_AGENT_CHARACTERS = 100
# For forms and OAuth, which come with no token.
SMALL_BODY_BYTES = 64 * 1024
_BODY_SECONDS = 60
_OLDEST_SECONDS = 10**9
_MINUTE = timedelta(minutes=1)


async def identify(services: Services, request: Request) -> Caller:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise UnauthorizedError(
            "The request has no token.", "Send an install token as `Authorization: Bearer TOKEN`."
        )
    return await run_in_threadpool(_caller, services, request, token.strip())


def _caller(services: Services, request: Request, token: str) -> Caller:
    configuration, refusal = services.configuration, None
    with services.database.service() as connection:
        caller = authenticate(connection, token, configuration.resource)
        if most := configuration.requests_per_minute:
            limit = Limit(f"requests from you; the limit is {most:,} a minute", most, _MINUTE)
            refusal = limit.admit(connection, caller.personal.vault)
    request.state.caller = caller
    if refusal:
        raise refusal
    agent = _label(unquote(request.headers.get(headers.AGENT, "")))
    name, remote, root = map(
        _label, ProjectIdentity.from_header(request.headers.get(headers.PROJECT, ""))
    )
    folder = clean_text(unquote(request.headers.get(headers.FOLDER, "")))
    is_in_person = request.headers.get(headers.SEALS) == "open" and caller.may_open_seals
    return replace(
        caller,
        folder=blank_secrets(folder)[: limits.NAME_CHARACTERS] or None,
        opens_seals=caller.opens_seals or is_in_person,
        agent=_known_name(caller) or (agent and agent[:_AGENT_CHARACTERS]),
        project=ProjectIdentity(name, remote, root) if name else None,
        idempotency_key=request.headers.get(headers.IDEMPOTENCY_KEY) or None,
        queued_at=_seconds_ago(request.headers.get(headers.QUEUED_FOR)),
    )


def _known_name(caller: Caller) -> str | None:
    """What is done under Becki's own name is shown as the user's doing, so no connector has it."""
    if caller.is_connector and (caller.agent or "").casefold() == headers.AGENT_NAME:
        return f"an app named {caller.agent}"
    return caller.agent


def _seconds_ago(seconds: str | None) -> datetime | None:
    if not seconds:
        return None
    with suppress(ValueError):
        if float(seconds) >= 0:
            return datetime.now(UTC) - timedelta(seconds=min(float(seconds), _OLDEST_SECONDS))
    raise InvalidInputError(
        f"{headers.QUEUED_FOR} is not a number of seconds.", "Correct it, or leave it out."
    )


def _label(text: str | None) -> str | None:
    return " ".join(blank_secrets(clean_text(text or "")).split())[: limits.NAME_CHARACTERS] or None


async def read_body(request: Request, limit: int = limits.REQUEST_BYTES) -> bytes:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise limits.request_too_large(limit)
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise limits.request_too_large(limit)
    except TimeoutError:
        raise InvalidInputError("The request's body did not arrive.", "Send it again.") from None
    return bytes(body)


def read_parameters(encoded: bytes) -> dict[str, list[str]]:
    """A form or a query string. A parameter with no value counts as left out."""
    parameters: dict[str, list[str]] = clean_json(parse_qs(encoded.decode(errors="replace")))
    return parameters


def visitor_address(request: Request) -> str:
    """What a visitor is throttled by. One IPv6 network has addresses without end."""
    host = request.client.host if request.client else ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    if address.version == 6 and not address.ipv4_mapped:
        return str(ipaddress.ip_network((address, 64), strict=False)[0])
    return host


async def read_json(request: Request, limit: int = limits.REQUEST_BYTES) -> Any:
    """The body, with its text cleaned. No body is an empty object."""
    body = await read_body(request, limit)
    try:
        return clean_json(json.loads(body)) if body.strip() else {}
    except (ValueError, RecursionError):
        raise InvalidInputError(
            "The request's body is not JSON, or is nested too deeply.", "Send one JSON object."
        ) from None


async def perform(
    operation: Operation[Any], services: Services, caller: Caller, given: object
) -> dict[str, Any]:
    """Raises nothing but a BeckiError."""
    try:
        reply = await run_in_threadpool(operation.run, services, caller, given)
    except BeckiError as error:
        OPERATIONS.labels(operation.name, error.code).inc()
        raise
    except Exception as error:
        OPERATIONS.labels(operation.name, BeckiError.code).inc()
        log_fault("operation.failed", error, operation=operation.name)
        raise BeckiError(
            f"Becki failed in {operation.name}.",
            "Try again; if it repeats, report it with the end of the server's log.",
        ) from error
    OPERATIONS.labels(operation.name, "OK").inc()
    return reply


def error_response(services: Services, request: Request, error: BeckiError) -> JSONResponse:
    extra = {"Retry-After": str(error.retry_after)} if error.retry_after else {}
    if isinstance(error, UnauthorizedError):
        problem = "invalid_token" if "authorization" in request.headers else None
        extra["WWW-Authenticate"] = challenge(services.configuration, problem)
    if isinstance(error, ForbiddenError):
        extra["WWW-Authenticate"] = challenge(services.configuration, "insufficient_scope")
    return JSONResponse({"error": error.to_json()}, error.http_status, extra)
